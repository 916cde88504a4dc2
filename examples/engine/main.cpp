// Tactica inside an engine with its own vectors, units, storage and threads. The game is saved, played to its
// end, rolled back, and played again on another number of threads.

#include "examples/engine/game.hpp"
#include "examples/support/arguments.hpp"
#include "examples/support/draw_map.hpp"

#include <cstdio>

namespace {

using namespace tactica;

constexpr int saving_tick = 200;
constexpr int last_tick = 1100;
constexpr int company_size = 50;

/// Cells of one metre: a field with a row of pillars across it.
example::GridMap make_level() {
    example::GridMap level{.width = 110, .height = 84};
    for (int y = 0; y < level.height; ++y) {
        for (int x = 0; x < level.width; ++x) {
            const bool is_pillar = x >= 52 && x < 56 && (y + 4) % 14 < 8;
            level.walkable.push_back(is_pillar ? 0 : 1);
        }
    }
    return level;
}

Result<game::World> make_world(std::uint64_t seed) {
    game::World world{.actors = {}, .companies = {}, .luck = Random(seed)};
    for (int lane = 0; lane < 6; ++lane) {
        const formation::Settings in_metres{.layout = {.units_per_line = 10}};
        auto company =
            formation::Formation::create(formation::scaled(in_metres, game::centimetres_per_metre));
        if (!company) return company.error();
        const float y = 700 + 1400 * static_cast<float>(lane);
        for (int i = 0; i < company_size; ++i) {
            engine::Actor actor{.id = world.actors.size() + 1};
            actor.location.X = world.luck.uniform(500, 1700);
            actor.location.Y = world.luck.uniform(y - 600, y + 600);
            actor.location.Z = 90; // Tactica leaves this alone
            world.actors.add(actor);
            if (const auto added = company->add(actor.id); !added) return added.error();
        }
        if (const auto sent = company->move_to({.goal = {9800, y}, .facing = {1, 0}}); !sent)
            return sent.error();
        world.companies.push_back(*company);
    }
    return world;
}

void record(example::Replay& replay, example::Pen pen, game::World& world, int ticks_played,
            const char* caption) {
    example::Drawing& frame = replay.frame(static_cast<float>(ticks_played) * game::dt,
                                           caption + (", tick " + std::to_string(world.tick)));
    for (std::size_t i = 0; i < world.actors.size(); ++i) {
        const engine::Actor& actor = world.actors[i];
        frame.unit(pen, glm::vec2(actor.location.X, actor.location.Y) / game::centimetres_per_metre,
                   actor.radius / game::centimetres_per_metre, glm::vec2(actor.forward.X, actor.forward.Y));
    }
}

} // namespace

int main(int argc, char** argv) {
    example::Arguments arguments("engine",
                                 "Six companies march inside a foreign engine, with a save and a rollback.");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    const example::GridMap level = make_level();
    const auto mesh = navigation::Mesh::from_grid({.width = level.width,
                                                   .height = level.height,
                                                   .walkable = level.walkable,
                                                   .cell_size = game::centimetres_per_metre,
                                                   .agent_radius = engine::Actor().radius});
    if (!mesh) return arguments.refuse(mesh.error().message);
    const auto walls = avoidance::Walls::create(mesh->walls());
    const auto crowd = avoidance::Crowd::create(
        avoidance::scaled({.horizon = 0.5f, .range = 3}, game::centimetres_per_metre));
    auto world = make_world(arguments.seed);
    if (!walls) return arguments.refuse(walls.error().message);
    if (!crowd) return arguments.refuse(crowd.error().message);
    if (!world) return arguments.refuse(world.error().message);
    game::Systems systems{navigation::Pathfinder(*mesh), *walls, *crowd};

    example::Replay replay({.title = "Engine", .high = glm::vec2(level.width, level.height)});
    example::draw(replay.backdrop(), replay.add({.name = "pillar", .colour = example::colour::slate}), level);
    const example::Pen first_pen = replay.add({.name = "first run", .colour = example::colour::blue});
    const example::Pen second_pen =
        replay.add({.name = "after the rollback", .colour = example::colour::green});

    int ticks_played = 0;
    const auto play = [&](int until, int threads, example::Pen pen,
                          const char* caption) -> Result<game::Save> {
        engine::JobSystem jobs(threads);
        while (world->tick < until) {
            if (const auto advanced = game::advance(*world, systems, jobs); !advanced)
                return advanced.error();
            if (++ticks_played % 4 == 0) record(replay, pen, *world, ticks_played, caption);
        }
        return game::save(*world);
    };

    const auto saved = play(saving_tick, 2, first_pen, "On 2 threads");
    if (!saved) return arguments.refuse(saved.error().message);
    const auto first_ending = play(last_tick, 2, first_pen, "On 2 threads, after saving");
    world = game::load(*saved);
    if (!world) return arguments.refuse(world.error().message);
    const auto second_ending = play(last_tick, 5, second_pen, "Rolled back, on 5 threads");

    const bool is_same = first_ending && second_ending && *first_ending == *second_ending;
    const auto arrived =
        std::count_if(world->companies.begin(), world->companies.end(),
                      [](const auto& company) { return company.state() == formation::State::arrived; });
    std::printf("%d of 6 companies arrived, with %zu of %d actors.\n", static_cast<int>(arrived),
                world->actors.size(), 6 * company_size);
    std::printf("Rolled back to tick %d, the game ended %s.\n", saving_tick,
                is_same ? "exactly as before" : "DIFFERENTLY");
    if (const auto written = replay.save(arguments.out); !written)
        return arguments.refuse(written.error().message);
    return is_same ? 0 : 1;
}
