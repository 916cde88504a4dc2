#include "examples/lander/commands.hpp"
#include "examples/lander/files.hpp"
#include "examples/lander/page.hpp"
#include "examples/lander/race.hpp"
#include "examples/support/arguments.hpp"

#include <cstddef>
#include <cstdio>
#include <span>
#include <string>

namespace lander {
namespace {

struct FlyOptions {
    std::string pilot;
    bool is_3d = false;
    int asteroids = 0;
    int survey = 0;
};

template <class Vec>
int fly_in(const example::Arguments& arguments, const FlyOptions& options) {
    const auto asteroids = static_cast<std::size_t>(options.asteroids);
    const tactica::Result<Pilot> pilot =
        options.pilot.empty() ? shipped_pilot(is_3d<Vec>, asteroids > 0) : load_pilot(options.pilot);
    if (!pilot) return arguments.refuse(pilot.error().message);
    const neat::Network network(pilot->genome);
    if (!cockpit_for<glm::vec2>(network)) {
        return arguments.refuse(options.pilot +
                                " is no pilot: it needs 9 or 17 inputs and 2 outputs, or 18 and 3");
    }
    if (!cockpit_for<Vec>(network))
        return arguments.refuse(options.pilot + " is a classic pilot, which flies only in 2D");

    if (options.survey > 0) {
        const Layouts layouts{Purpose::flying, static_cast<std::size_t>(options.survey), asteroids};
        const Record record = examine<Vec>(std::span(&pilot->genome, 1), layouts).front();
        const std::string setting = asteroids == 0 ? "without" : "with " + std::to_string(asteroids);
        std::printf("Landed on all five planets in %zu of %d layouts %s asteroids\n", record.complete,
                    options.survey, setting.c_str());
    }
    const World<Vec> world = make_world<Vec>(arguments.seed, Purpose::flying, asteroids);
    const auto shown =
        show_flight(*pilot, world, "Lander, layout " + std::to_string(arguments.seed), arguments.out);
    return shown ? 0 : arguments.refuse(shown.error().message);
}

} // namespace

int fly_command(int argc, const char* const* argv) {
    FlyOptions options;
    example::Arguments arguments(
        "lander", "Flies a trained pilot to the five planets of the layout that --seed picks.\n"
                  "`lander fly` does the same, and `lander train --help` tells how to train one.");
    arguments.file("--pilot", options.pilot,
                   "a pilot written by `lander train` (default: the one shipped for such a world)");
    arguments.flag("--3d", options.is_3d, "fly in three dimensions");
    arguments.number("--asteroids", options.asteroids, 0, 1000, "moving rocks that destroy the rocket");
    arguments.number("--survey", options.survey, 0, 100'000,
                     "also count the complete flights on layouts 1 to N");
    if (const auto status = arguments.parse(argc, argv)) return *status;
    return options.is_3d ? fly_in<glm::vec3>(arguments, options) : fly_in<glm::vec2>(arguments, options);
}

} // namespace lander
