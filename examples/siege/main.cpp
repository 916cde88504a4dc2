// A siege through rts::World. Engines break the walls, riders sally from the gate, and foot and archers storm
// the keep. `tick` is all that a game does each frame; captains.hpp stands in for the two players.

#include "captains.hpp"
#include "examples/support/arguments.hpp"
#include "picture.hpp"
#include "siege.hpp"
#include "stopwatch.hpp"

#include <cstdio>
#include <string>
#include <vector>

namespace siege {
namespace {

Result<> tick(Siege& game, Stopwatch& stopwatch, Picture& picture) {
    using tactica::view;
    std::vector<Unit>& units = game.units;

    // The world decides how each unit moves, and whom it fires at.
    const auto report = game.world.step({.ids = view(units, &Unit::id),
                                         .positions = view(units, &Unit::position),
                                         .healths = view(units, &Unit::health),
                                         .velocities = view(units, &Unit::velocity)},
                                        dt, game.map, {}, [&](rts::Phase phase) { stopwatch.begin(phase); });
    if (!report) return report.error();
    stopwatch.end(*report);
    picture.record(game);

    // The game deals the damage and moves its units.
    for (const rts::Shot& shot : game.world.shots()) {
        const float damage = troop_of(units[shot.from_index].type).kind.damage;
        units[shot.at_index].health -= damage * game.random.uniform(0.5f, 1.5f);
    }
    for (Unit& unit : units) {
        unit.position += unit.velocity * dt;
        if (unit.health > 0 || !is_building(unit.type)) continue;

        // A building that falls leaves the map, and the world is told.
        const auto change = game.map.remove(unit.id);
        if (!change) return change.error();
        if (const auto told = game.world.map_changed(*change); !told) return told;
        game.ruins.push_back(unit);
    }

    // The world forgets a unit that the next step does not list.
    std::erase_if(units, [](const Unit& unit) { return unit.health <= 0; });
    ++game.ticks;
    return {};
}

void print_progress(const Siege& game) {
    const Tally now = game.tally();
    std::printf("%4d s: %d attackers, %d defenders, %d buildings\n", game.ticks / ticks_a_second,
                now.attackers, now.defenders, now.buildings);
    std::fflush(stdout);
}

void print_outcome(const Siege& game, const Tally& start) {
    const Tally end = game.tally();
    const char* const outcome = game.has_lost_keep()        ? "The keep fell"
                                : is_beaten_off(start, end) ? "The attack was beaten off"
                                                            : "The siege was still undecided";
    std::printf("%s after %.0f s.\n", outcome, static_cast<double>(game.seconds()));
    std::printf("Left standing: %d of %d attackers, %d of %d defenders, %d of %d buildings.\n", end.attackers,
                start.attackers, end.defenders, start.defenders, end.buildings, start.buildings);
}

Result<> play(const Field& field, const example::Arguments& arguments, float most_seconds) {
    Result<Siege> game = Siege::create(field, arguments.seed);
    if (!game) return game.error();
    const Tally start = game->tally();
    std::printf("The field is %d by %d m.\n", field.grid.width, field.grid.height);
    Captains captains;
    Stopwatch stopwatch;
    Picture picture(field, *game);
    while (!game->has_lost_keep() && game->seconds() < most_seconds) {
        if (game->ticks % ticks_a_second == 0) {
            if (is_beaten_off(start, game->tally())) break;
            if (const auto given = captains.give_orders(*game); !given) return given;
        }
        if (game->ticks % (30 * ticks_a_second) == 0) print_progress(*game);
        if (const auto done = tick(*game, stopwatch, picture); !done) return done;
    }
    print_outcome(*game, start);
    stopwatch.print();
    return picture.save(*game, arguments.out);
}

} // namespace
} // namespace siege

int main(int argc, char** argv) {
    int units = 4000;
    std::string map_file;
    float seconds = 900;
    example::Arguments arguments("siege",
                                 "Foot, archers, riders and engines storm a castle whose walls fall.");
    arguments.number("--units", units, 100, 200'000, "of both sides together");
    arguments.file("--map", map_file, "a Moving AI grid map to fight on, enlarged until the armies fit");
    arguments.number("--seconds", seconds, 1, 3600, "the game time after which it stops, decided or not");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    const auto grid =
        map_file.empty() ? siege::countryside(arguments.seed) : example::read_grid_map(map_file);
    if (!grid) return arguments.refuse(grid.error().message);
    const auto field = siege::plan_field(*grid, units);
    if (!field) return arguments.refuse(field.error().message);
    if (const auto played = siege::play(*field, arguments, seconds); !played)
        return arguments.refuse(played.error().message);
    return 0;
}
