// A company at drill: it forms up, changes layout on the move, turns about, passes a gate and takes losses.

#include "examples/support/arguments.hpp"
#include "scene.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>

#include <cstdio>
#include <optional>
#include <vector>

namespace {

namespace avoidance = tactica::avoidance;
namespace formation = tactica::formation;
namespace navigation = tactica::navigation;
using formation::Shape;

constexpr float dt = 1.0f / 30;
constexpr float speed = 3;

/// One part of the drill.
struct Exercise {
    const char* name = "";
    formation::Layout layout{};
    std::optional<formation::Order> order{};
    /// How long until the next begins; without it, until the company stands still.
    std::optional<float> seconds{};
    bool is_under_fire = false;
};

std::vector<Exercise> drill() {
    const formation::Layout wedge{.units_per_line = 9, .stagger = 0.8f};
    return {
        {.name = "Fall in"},
        {.name = "Forward in ranks", .order = {{.goal = {62, 23}}}, .seconds = 3},
        {.name = "Form a wedge", .layout = wedge, .seconds = 4},
        {.name = "Form three lines", .layout = {.units_per_line = 14}, .seconds = 4},
        {.name = "Form ranks", .seconds = 4},
        {.name = "Wheel left", .order = {{.goal = {52, 42}}}},
        {.name = "About turn", .order = {{.goal = {52, 23}, .facing = {1, 0}}}},
        {.name = "Through the gate", .order = {{.goal = {92, 23}}}},
        {.name = "Advance under fire", .order = {{.goal = {112, 23}}}, .is_under_fire = true},
        {.name = "Form square", .layout = {.shape = Shape::hollow_square}},
        {.name = "Withdraw in a circle", .layout = {.shape = Shape::circle}, .order = {{.goal = {96, 34}}}},
    };
}

struct World {
    navigation::Pathfinder finder;
    avoidance::Walls walls;
    avoidance::Crowd crowd = *avoidance::Crowd::create({.horizon = 0.5f, .range = 3});
    formation::Formation company = *formation::Formation::create();
    std::vector<Soldier> soldiers{};

    /// The formation says where each wants to go, avoidance makes that safe, and the engine moves them.
    tactica::Result<> tick() {
        using tactica::view;
        const auto steered = company.step({.ids = view(soldiers, &Soldier::id),
                                           .positions = view(soldiers, &Soldier::position),
                                           .radii = view(soldiers, &Soldier::radius),
                                           .speeds = speed,
                                           .wanted_velocities = view(soldiers, &Soldier::wanted_velocity),
                                           .facings = view(soldiers, &Soldier::facing)},
                                          dt, finder);
        if (!steered) return steered.error();
        const auto avoided = crowd.step({.positions = view(soldiers, &Soldier::position),
                                         .velocities = view(soldiers, &Soldier::velocity),
                                         .wanted_velocities = view(soldiers, &Soldier::wanted_velocity),
                                         .radii = view(soldiers, &Soldier::radius),
                                         .top_speeds = speed * company.settings().catch_up},
                                        dt, walls);
        if (!avoided) return avoided.error();
        for (Soldier& soldier : soldiers) soldier.position += soldier.velocity * dt;
        return {};
    }

    tactica::Result<> begin(const Exercise& exercise) {
        if (const auto changed = company.set_layout(exercise.layout); !changed) return changed;
        return exercise.order ? company.move_to(*exercise.order) : tactica::Result<>();
    }

    /// The formation needs no telling: it finds the id gone.
    Soldier lose_one(tactica::Random& random) {
        Soldier& hit = soldiers[random.below(static_cast<std::uint32_t>(soldiers.size()))];
        const Soldier fallen = hit;
        hit = soldiers.back();
        soldiers.pop_back();
        return fallen;
    }
};

} // namespace

int main(int argc, char** argv) {
    int gate_width = 3;
    example::Arguments arguments("march",
                                 "A company changes layout, turns about, passes a gate and takes losses.");
    arguments.number("--gate", gate_width, 1, 20, "the gate's width in metres");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    const example::GridMap map = parade_ground(gate_width);
    const auto mesh = navigation::Mesh::from_grid({.width = map.width,
                                                   .height = map.height,
                                                   .walkable = map.walkable,
                                                   .agent_radius = Soldier{}.radius});
    if (!mesh) return arguments.refuse(mesh.error().message);
    World world{.finder = navigation::Pathfinder(*mesh), .walls = *avoidance::Walls::create(mesh->walls())};
    tactica::Random random(arguments.seed);
    for (std::uint64_t id = 0; id < 40; ++id) {
        const float x = random.uniform(3, 17);
        const float y = random.uniform(16, 30);
        world.soldiers.push_back({.id = id, .position = {x, y}});
        if (const auto added = world.company.add(id); !added) return arguments.refuse(added.error().message);
    }

    Scene scene(map);
    int ticks = 0;
    for (const Exercise& exercise : drill()) {
        if (const auto begun = world.begin(exercise); !begun) return arguments.refuse(begun.error().message);
        const int began = ticks;
        for (bool is_done = false; !is_done; ++ticks) {
            if (exercise.is_under_fire && ticks % 30 == 0) scene.add_fallen(world.lose_one(random));
            if (const auto ticked = world.tick(); !ticked) return arguments.refuse(ticked.error().message);
            if (ticks % 2 == 0)
                scene.draw(static_cast<float>(ticks) * dt, exercise.name, world.soldiers, world.company);
            const formation::State state = world.company.state();
            if (state == formation::State::blocked) return arguments.refuse("the company was blocked");
            is_done = exercise.seconds ? static_cast<float>(ticks - began) * dt >= *exercise.seconds
                                       : state == formation::State::arrived;
        }
        std::printf("%5.1f s to %5.1f s  %-22s %zu soldiers\n", began * double{dt}, ticks * double{dt},
                    exercise.name, world.company.size());
    }
    if (const auto saved = scene.replay.save(arguments.out); !saved)
        return arguments.refuse(saved.error().message);
    return 0;
}
