#pragma once

#include "scenario.hpp"

#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace determinism {
namespace formation_scenario {

namespace formation = tactica::formation;

struct Soldier {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 wanted = glm::vec2(0);
    glm::vec2 facing = glm::vec2(0);
    float radius = 0;
    float speed = 0;
};

inline glm::vec2 point_in(tactica::Random& random, glm::vec2 low, glm::vec2 high) {
    const float x = random.uniform(low.x, high.x);
    const float y = random.uniform(low.y, high.y);
    return {x, y};
}

inline void run_pure_functions(Run& run, tactica::Random& random) {
    std::vector<glm::vec2> units(131, glm::vec2(0));
    for (glm::vec2& unit : units) unit = point_in(random, glm::vec2(-9), glm::vec2(9));
    const formation::Placement drawn = must(formation::drawn_line(std::span(units).first(4), units.size()));
    std::vector<glm::vec2> slots;
    for (const formation::Slot& slot : must(formation::lay_out(drawn.layout, units.size(), 0.4f))) {
        slots.push_back(slot.offset);
        run.record(slot.offset);
    }
    for (int rule = 0; rule < 4; ++rule) {
        const auto matching =
            formation::assign(units, slots, static_cast<formation::Matching>(rule), {0.6f, 0.8f});
        for (const std::uint32_t slot : must(matching)) run.record(slot);
    }
    for (const auto& joined : must(formation::closest_with_room(units, std::span(slots).first(9), 13))) {
        run.record(joined.value_or(99));
    }
}

/// Two gates in a wall, and pillars on both sides of it.
inline tactica::navigation::Mesh make_mesh() {
    std::vector<std::uint8_t> cells;
    for (int y = 0; y < 60; ++y) {
        for (int x = 0; x < 80; ++x) {
            const bool is_wall = x == 36 && y != 15 && (y < 40 || y > 42);
            cells.push_back(is_wall || (x % 13 == 1 && y % 11 == 4 && x > 20) ? 0 : 1);
        }
    }
    return must(tactica::navigation::Mesh::from_grid(
        {.width = 80, .height = 60, .walkable = cells, .agent_radius = 0.3f}));
}

inline std::vector<formation::Formation> enlist(std::vector<Soldier>& soldiers, tactica::Random& random) {
    for (std::uint64_t i = 0; i < 127; ++i) {
        const glm::vec2 position = point_in(random, glm::vec2(8, 4), glm::vec2(26, 56));
        const float speed = random.uniform(3, 4);
        soldiers.push_back(
            {.id = i << 33 | 5, .position = position, .radius = i % 17 == 0 ? 0.6f : 0.3f, .speed = speed});
    }
    std::vector<formation::Formation> formations;
    formations.reserve(5);
    for (int i = 0; i < 5; ++i) {
        formations.push_back(must(formation::Formation::create(
            {.layout = {.shape = static_cast<formation::Shape>(i), .units_per_line = 6, .stagger = 0.3f},
             .leader = static_cast<formation::Leader>(i % 4),
             .seed = 7,
             .split_size = i % 2 == 0 ? 2.5f : 0})));
    }
    const auto parts = must(formation::split(tactica::view(soldiers, &Soldier::position), formations.size()));
    for (std::size_t i = 0; i < soldiers.size(); ++i) {
        const auto role = static_cast<formation::Role>(i % 11 < 5 ? i % 11 : 0);
        must(formations[parts[i]].add(soldiers[i].id, role, static_cast<float>(i % 3)));
    }
    return formations;
}

inline void give_orders(int tick, std::vector<formation::Formation>& formations, tactica::Random& random) {
    if (tick % 330 == 20) {
        for (formation::Formation& each : formations) {
            must(each.move_to({.goal = point_in(random, glm::vec2(38, 2), glm::vec2(60, 58))}));
        }
        must(formations[1].queue({.goal = {30, 30}, .facing = {1, 2}}));
    }
    if (tick > 200 && tick < 300)
        must(formations[0].move_to({.goal = {50, 0.1f * static_cast<float>(tick)}}));
    if (tick == 150) must(formations[2].set_layout({.units_per_line = 5, .stagger = -0.5f}));
    if (tick == 260) formations[3].map_changed();
    if (tick == 400) formations[4].stop();
}

} // namespace formation_scenario

inline void run_formation(Run& run) {
    using namespace formation_scenario;
    using tactica::view;
    tactica::Random random(11);
    run_pure_functions(run, random);
    const tactica::navigation::Mesh mesh = make_mesh();
    tactica::navigation::Pathfinder finder(mesh);
    std::vector<Soldier> soldiers;
    std::vector<formation::Formation> formations = enlist(soldiers, random);
    formation::Stepper stepper;
    std::vector<std::byte> bytes;
    for (int tick = 0; tick < 600; ++tick) {
        give_orders(tick, formations, random);
        if (tick % 23 == 22) {
            soldiers[random.below(static_cast<std::uint32_t>(soldiers.size()))] = soldiers.back();
            soldiers.pop_back();
        }
        if (run.reloads && tick % 19 == 1) {
            for (formation::Formation& each : formations) {
                each.save(bytes);
                each = must(formation::Formation::load(bytes));
            }
        }
        const float dt = tick % 97 == 96 ? 0.7f : 0.08f;
        must(stepper.step(formations,
                          {.ids = view(soldiers, &Soldier::id),
                           .positions = view(soldiers, &Soldier::position),
                           .radii = view(soldiers, &Soldier::radius),
                           .speeds = view(soldiers, &Soldier::speed),
                           .wanted_velocities = view(soldiers, &Soldier::wanted),
                           .facings = view(soldiers, &Soldier::facing)},
                          dt, finder));
        for (Soldier& soldier : soldiers) {
            soldier.position = mesh.slide(soldier.position, soldier.position + soldier.wanted * dt);
            run.record(soldier.wanted);
            run.record(soldier.facing);
        }
        for (const formation::Formation& each : formations) run.record(each.state());
    }
}

/// Companies that cross, queue and divide at two gates, go round a firm line, and want one goal.
inline void run_armies(Run& run) {
    using namespace formation_scenario;
    using tactica::view;
    const tactica::navigation::Mesh mesh = make_mesh();
    tactica::navigation::Pathfinder finder(mesh);
    std::vector<Soldier> soldiers;
    const auto place = [&](int x, int y) {
        soldiers.push_back(
            {.id = soldiers.size(), .position = glm::vec2(x, y) + 0.5f, .radius = 0.3f, .speed = 3});
        return soldiers.back().id;
    };
    std::vector<formation::Formation> formations;
    for (int i = 0; i < 6; ++i) {
        const bool goes_east = i < 4;
        formations.push_back(
            must(formation::Formation::create({.layout = {.units_per_line = 5}, .may_divide = i == 1})));
        for (int member = 0; member < (i == 1 ? 40 : 15); ++member)
            must(formations.back().add(
                place((goes_east ? 12 : 72) - member / 5, 7 + 11 * (i % 4) + member % 5)));
        must(formations.back().move_to({.goal = goes_east ? glm::vec2(60, 30) : glm::vec2(12, 44)}));
    }
    must(formations[0].add(place(58, 50)));
    const std::size_t marchers = soldiers.size();
    for (int i = 0; i < 9; ++i) place(48 + i / 3, 32 + i);
    // Units that stand by, so that the formations are cut into several tasks.
    while (soldiers.size() < 2500) soldiers.push_back({.id = soldiers.size()});
    const auto is_firm = [&](std::size_t i) { return i >= marchers && i < marchers + 9; };

    formation::Stepper stepper;
    std::vector<std::byte> bytes;
    for (std::size_t tick = 0; tick < 400; ++tick) {
        if (run.reloads) {
            formations[tick % 6].save(bytes);
            formations[tick % 6] = must(formation::Formation::load(bytes));
        }
        must(stepper.step(formations,
                          {.ids = view(soldiers, &Soldier::id),
                           .positions = view(soldiers, &Soldier::position),
                           .radii = view(soldiers, &Soldier::radius),
                           .speeds = view(soldiers, &Soldier::speed),
                           .wanted_velocities = view(soldiers, &Soldier::wanted),
                           .holds_ground = view(soldiers.size(), is_firm)},
                          0.1f, finder, run.executor));
        for (Soldier& soldier : std::span(soldiers).first(marchers)) {
            soldier.position = mesh.slide(soldier.position, soldier.position + soldier.wanted * 0.1f);
            run.record(soldier.wanted);
        }
        for (const formation::Formation& each : formations) run.record(each.state());
    }
}

} // namespace determinism
