#include "examples/lander/commands.hpp"
#include "examples/lander/files.hpp"
#include "examples/lander/page.hpp"
#include "examples/lander/training.hpp"
#include "examples/support/arguments.hpp"

#include <cstddef>
#include <cstdio>
#include <string>

int lander::fly_command(int argc, const char* const* argv) {
    std::string pilot_path;
    int asteroids = 0;
    int survey = 0;
    example::Arguments arguments(
        "lander", "Flies a trained pilot to the five planets of the layout that --seed picks.\n"
                  "`lander fly` does the same, and `lander train --help` tells how to train one.");
    arguments.file("--pilot", pilot_path, "a pilot written by `lander train` (default: the shipped one)");
    arguments.number("--asteroids", asteroids, 0, 200, "rocks that destroy the rocket");
    arguments.number("--survey", survey, 0, 100'000, "also count the complete flights on layouts 1 to N");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    const tactica::Result<Pilot> pilot = pilot_path.empty() ? shipped_pilot() : load_pilot(pilot_path);
    if (!pilot) return arguments.refuse(pilot.error().message);
    if (!cockpit_for(neat::Network(pilot->genome))) {
        return arguments.refuse(pilot_path + " is no pilot: it needs 9 inputs and 2 outputs, or 18 and 3");
    }

    if (survey > 0) {
        const Record record = examine(pilot->genome, Purpose::flying, static_cast<std::size_t>(survey));
        std::printf("Landed on all five planets in %zu of %d layouts without asteroids\n", record.complete,
                    survey);
    }
    const World world = make_world(arguments.seed, Purpose::flying, static_cast<std::size_t>(asteroids));
    const auto shown =
        show_flight(*pilot, world, "Lander, layout " + std::to_string(arguments.seed), arguments.out);
    return shown ? 0 : arguments.refuse(shown.error().message);
}
