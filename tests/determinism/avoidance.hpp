#pragma once

#include "tests/determinism/scenario.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace determinism {
namespace avoidance_scene {

struct Unit {
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted = glm::vec2(0);
    glm::vec2 goal = glm::vec2(0);
    float radius = 0.35f;
    float top_speed = 3;
    std::int32_t priority = 0;
    std::uint32_t layers = 1;
    std::uint32_t mask = 3;
    std::uint32_t team = 0;
    bool holds_ground = false;
    std::uint64_t id = 0;
    float acceleration = 0;
    bool moves_along_facing = false;
    glm::vec2 facing = glm::vec2(0);
    bool has_arrived = false;
    std::uint32_t held_up_by = 0;
};

inline glm::vec2 place(tactica::Random& random, float reach) {
    const float x = random.uniform(-reach, reach);
    const float y = random.uniform(-reach, reach);
    return {x, y};
}

/// Triangular rocks with borders, and loose fences.
inline std::vector<tactica::Wall> walls(tactica::Random& random) {
    std::vector<tactica::Wall> list;
    for (int i = 0; i < 21; ++i) {
        const glm::vec2 a = place(random, 22);
        const glm::vec2 b = a + glm::vec2(0, 2) + place(random, 0.5f);
        const glm::vec2 c = a + glm::vec2(2, 0) + place(random, 0.5f);
        list.push_back({a, b, i % 3 == 0 ? 0 : 0.35f});
        if (i % 3 != 0) list.insert(list.end(), {{b, c, 0.35f}, {c, a, 0.35f}});
    }
    return list;
}

inline std::vector<Unit> units(tactica::Random& random) {
    std::vector<Unit> list(701);
    for (std::size_t i = 0; i < list.size(); ++i) {
        Unit& unit = list[i];
        // Some start on one spot, some far from all others, and some share a goal.
        unit.position = i % 50 == 0 ? glm::vec2(1, 2) : place(random, i % 17 == 0 ? 200.0f : 22.0f);
        unit.goal = i % 4 == 0 ? glm::vec2(-3, 5) : -unit.position;
        if (i % 5 == 0) unit.radius = random.uniform(0.1f, 0.9f);
        if (i % 7 == 0) unit.priority = i % 91 == 0 ? tactica::avoidance::immovable : 1;
        if (i % 11 == 0) unit.layers = 2;
        if (i % 13 == 0) unit.mask = 1;
        if (i % 97 == 3) unit.top_speed = 0;
    }
    return list;
}

/// The same, with teams, limits, idlers and giants.
inline std::vector<Unit> armies(tactica::Random& random) {
    std::vector<Unit> list = units(random);
    for (std::size_t i = 0; i < list.size(); ++i) {
        Unit& unit = list[i];
        unit.id = random.below(1000) * 1000 + i;
        unit.team = random.below(2);
        unit.holds_ground = i % 19 == 0;
        unit.moves_along_facing = i % 6 < 2;
        if (i % 3 == 0) unit.acceleration = random.uniform(0.5f, 9);
        if (i % 9 == 1) unit.goal = unit.position;
        if (i % 300 == 7) unit.radius = 4;
    }
    return list;
}

} // namespace avoidance_scene

inline void run_avoidance(Run& run) {
    namespace avoidance = tactica::avoidance;
    using avoidance_scene::Unit;
    using tactica::view;
    tactica::Random random(3);
    const std::vector<tactica::Wall> list = avoidance_scene::walls(random);
    std::vector<Unit> units = avoidance_scene::units(random);
    avoidance::Walls walls = must(avoidance::Walls::create(list));
    avoidance::Crowd crowd = must(avoidance::Crowd::create());

    for (int tick = 0; tick < 70; ++tick) {
        if (tick == 25) must(crowd.set_settings({.horizon = 2, .range = 3, .neighbour_cap = 13}));
        if (tick == 35 && run.reloads) {
            crowd = must(avoidance::Crowd::create(crowd.settings()));
            walls = must(avoidance::Walls::create(list));
        }
        for (Unit& unit : units) unit.wanted = tactica::detail::limited(unit.goal - unit.position, 2.0f);
        avoidance::Units views{.positions = view(units, &Unit::position),
                               .velocities = view(units, &Unit::velocity),
                               .wanted_velocities = view(units, &Unit::wanted),
                               .radii = view(units, &Unit::radius),
                               .top_speeds = view(units, &Unit::top_speed)};
        if (tick >= 10) {
            views.priorities = view(units, &Unit::priority);
            views.layers = view(units, &Unit::layers);
            views.masks = view(units, &Unit::mask);
            views.goals = view(units, &Unit::goal);
        }
        const float dt = tick % 23 == 22 ? 1 : 0.05f;
        run.record(must(crowd.step(views, dt, walls, run.executor)).skipped);
        for (Unit& unit : units) {
            unit.position += unit.velocity * dt;
            run.record(unit.velocity);
        }
    }
}

inline void run_avoidance_armies(Run& run) {
    namespace avoidance = tactica::avoidance;
    using avoidance_scene::Unit;
    using tactica::view;
    tactica::Random random(4);
    avoidance::Walls walls = must(avoidance::Walls::create(avoidance_scene::walls(random)));
    must(walls.assign_tile(0, avoidance_scene::walls(random), 2));
    std::vector<Unit> units = avoidance_scene::armies(random);
    avoidance::Crowd crowd = must(avoidance::Crowd::create());

    for (int tick = 0; tick < 30; ++tick) {
        if (run.reloads) crowd = must(avoidance::Crowd::create());
        for (Unit& unit : units) unit.wanted = tactica::detail::limited(unit.goal - unit.position, 2.0f);
        must(crowd.step({.positions = view(units, &Unit::position),
                         .velocities = view(units, &Unit::velocity),
                         .wanted_velocities = view(units, &Unit::wanted),
                         .radii = view(units, &Unit::radius),
                         .top_speeds = view(units, &Unit::top_speed),
                         .priorities = view(units, &Unit::priority),
                         .layers = view(units, &Unit::layers),
                         .goals = view(units, &Unit::goal),
                         .teams = view(units, &Unit::team),
                         .holds_ground = view(units, &Unit::holds_ground),
                         .ids = view(units, &Unit::id),
                         .accelerations = view(units, &Unit::acceleration),
                         .turn_rates = 3.0f,
                         .moves_along_facing = view(units, &Unit::moves_along_facing),
                         .facings = view(units, &Unit::facing),
                         .arrived = view(units, &Unit::has_arrived),
                         .held_up_by = view(units, &Unit::held_up_by)},
                        0.1f, walls, run.executor));
        for (Unit& unit : units) {
            unit.position += unit.velocity * 0.1f;
            run.record(unit.velocity);
            run.record(unit.facing);
            run.record(unit.has_arrived);
            run.record(unit.held_up_by);
        }
    }
}

} // namespace determinism
