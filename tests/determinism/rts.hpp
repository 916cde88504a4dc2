#pragma once

#include "scenario.hpp"

#include <tactica/core/random.hpp>
#include <tactica/rts.hpp>

#include <array>
#include <vector>

namespace determinism {
namespace rts_scenario {

namespace rts = tactica::rts;
namespace navigation = tactica::navigation;

struct Unit {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    float health = 4;
};

/// A wall with two gaps, and a marsh that riders avoid.
inline navigation::Map make_map() {
    const std::vector<std::uint8_t> areas(std::size_t{64} * 48, 1);
    navigation::Map map = must(navigation::Map::create({64, 48, areas}));
    must(map.paint(navigation::Cells{22, 30, 7, 6}, 2));
    must(map.place(1, navigation::Cells{31, 0, 2, 12}));
    must(map.place(2, navigation::Cells{31, 18, 2, 12}));
    must(map.place(3, navigation::RotatedRectangle{{32, 43}, {12, 2}, {0.3f, 1}}));
    const std::array<navigation::AreaCost, 1> costs{{{2, 3}}};
    must(map.add_kind({.radius = 0.35f}));
    must(map.add_kind({.radius = 0.6f, .costs = costs}));
    return map;
}

/// Five companies a side, of swordsmen, archers and riders. Every third is loose.
inline void raise_armies(rts::World& world, std::vector<Unit>& units, tactica::Random& random) {
    const std::array kinds{must(world.add_kind({.range = 0.2f})),
                           must(world.add_kind({.turn_rate = 4, .range = 7, .cooldown = 1.5f})),
                           must(world.add_kind({.radius = 0.6f,
                                                .speed = 5,
                                                .acceleration = 6,
                                                .turn_rate = 3,
                                                .moves_along_facing = true,
                                                .map_kind = 1}))};
    for (std::uint32_t company = 0; company < 10; ++company) {
        const std::uint32_t team = company % 2;
        const std::uint32_t place = company / 2;
        const glm::vec2 corner(team == 0 ? 15 : 44, 3 + 9 * place);
        std::vector<std::uint64_t> ids;
        for (int i = 0; i < (place % 3 == 2 ? 6 : 12); ++i) {
            const int row = i / 3;
            glm::vec2 position = corner + glm::vec2(i % 3, row) * 1.5f;
            position.x += random.uniform(-0.1f, 0.1f);
            ids.push_back(1000 + 7 * units.size());
            must(world.add(ids.back(), {kinds[place % 3], team, position}));
            units.push_back({ids.back(), position});
        }
        if (company % 3 != 0) must(world.group(ids, {{.units_per_line = 4}}));
        must(world.order(ids, rts::AttackMove{{64 - corner.x, 24}}));
        must(world.queue(ids, rts::Patrol{corner}));
    }
}

} // namespace rts_scenario

/// Groups and loose units, some with limits, meet at the gaps in a wall, of which a part then falls.
inline void run_rts(Run& run) {
    using namespace rts_scenario;
    using tactica::view;
    constexpr float dt = 1.0f / 30;
    tactica::Random random(23);
    navigation::Map map = make_map();
    rts::World world =
        must(rts::World::create({.updates_per_second = 15, .planning_budget = 60, .tile_size = 16}));
    std::vector<Unit> units;
    raise_armies(world, units, random);
    std::vector<std::byte> bytes;
    for (int tick = 0; tick < 360; ++tick) {
        if (tick == 50) must(world.map_changed(must(map.remove(2))));
        if (tick % 50 == 0) random.shuffle(units);
        if (tick % 50 == 0 && run.reloads) {
            world.save(bytes);
            world = must(rts::World::load(bytes));
        }
        must(world.step({.ids = view(units, &Unit::id),
                         .positions = view(units, &Unit::position),
                         .healths = view(units, &Unit::health),
                         .velocities = view(units, &Unit::velocity),
                         .facings = view(units, &Unit::facing)},
                        dt, map, run.executor));
        for (const rts::Shot& shot : world.shots()) {
            units[shot.at_index].health -= 1;
            run.record(shot.at);
        }
        for (const rts::Event& event : world.events()) run.record(event.unit);
        for (Unit& unit : units) {
            unit.position += unit.velocity * dt;
            run.record(unit.position);
            run.record(unit.facing);
        }
        std::erase_if(units, [](const Unit& unit) { return unit.health <= 0; });
        if (tick % 20 == 0) run.record(world.hash());
    }
}

/// The same armies on open ground form a line among turned buildings, which they then knock down.
inline void run_rts_buildings(Run& run) {
    using namespace rts_scenario;
    using tactica::view;
    constexpr float dt = 1.0f / 20;
    tactica::Random random(29);
    rts::World world = must(rts::World::create({.tile_size = 16}));
    std::vector<Unit> units;
    raise_armies(world, units, random);
    const std::array<glm::vec2, 3> stroke{{{40, 4}, {36, 24}, {40, 44}}};
    std::vector<std::uint64_t> ids(30);
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = units[i].id;
    const rts::Kind house = must(world.add_kind({.speed = 0, .damage = 0, .half_extent = {3, 1.5f}}));
    for (std::uint32_t i = 0; i < 7; ++i) {
        units.push_back({i, {random.uniform(27, 33), 3 + 7 * i}});
        must(world.add(i, {house, i % 2, units.back().position, {1, random.uniform(-3, 3)}}));
    }
    std::vector<std::byte> bytes;
    for (int tick = 0; tick < 200; ++tick) {
        if (tick < 20) must(world.order(ids, rts::FormLine{stroke}));
        if (tick % 50 == 0 && run.reloads) {
            world.save(bytes);
            world = must(rts::World::load(bytes));
        }
        must(world.step({.ids = view(units, &Unit::id),
                         .positions = view(units, &Unit::position),
                         .healths = view(units, &Unit::health),
                         .velocities = view(units, &Unit::velocity)},
                        dt, {}, run.executor));
        for (const rts::Shot& shot : world.shots()) units[shot.at_index].health -= 1;
        for (Unit& unit : units) run.record(unit.position += unit.velocity * dt);
    }
    run.record(world.hash());
}

} // namespace determinism
