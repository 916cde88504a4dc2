#pragma once

// The small map on which the tests of crowds play, and their checks.

#include "tests/rts/crowds.hpp"

#include <doctest/doctest.h>
#include <tactica/navigation.hpp>
#include <tactica/rts/detail/gatherings.hpp>
#include <tactica/rts/detail/invariants.hpp>

namespace crowd_test {

using namespace crowds;
using navigation::Cells;
using tactica::detail::distance;

inline constexpr float radius = 0.35f;
inline constexpr float speed = 3;
inline constexpr rts::KindSettings footman{.radius = radius, .speed = speed, .damage = 0};
inline constexpr rts::KindSettings rider{
    .radius = radius, .speed = 5, .acceleration = 4, .turn_rate = 2, .moves_along_facing = true, .damage = 0};
inline constexpr std::uint8_t road = 2;

/// A map of 100 by 60, on which every unit is updated in every step.
struct Field : Game, Tally {
    using Tally::tick;

    explicit Field(std::initializer_list<Cells> walls = {}, const rts::KindSettings& kind = footman,
                   const rts::Settings& settings = {})
        : Game(settings) {
        dt = 0.05f;
        const std::vector<std::uint8_t> grass(std::size_t{100} * 60, 1);
        map = sure(navigation::Map::create({100, 60, grass}));
        for (const Cells& wall : walls) sure(map->paint(wall, 0));
        sure(map->add_kind({.radius = radius}));
        add_kind(kind);
    }

    Ids crowd_at(glm::vec2 place, std::size_t count) {
        return spawn_packed(*this, {.position = place}, count);
    }
    void send(const Ids& ids, glm::vec2 goal) { sure(world.order(ids, rts::Move{.goal = goal})); }
    void run(float time) { run_for(*this, time); }
    void finish(std::size_t count, float time) { run_until_ended(*this, count, time); }
    void edit(tactica::Result<navigation::MapChange> change) {
        sure(world.map_changed(sure(std::move(change))));
    }

    [[nodiscard]] const rts::detail::State& state() const { return rts::detail::WorldAccess::state(world); }

    /// Runs until these many orders have ended, and returns the lowest and highest y at which units cross
    /// `x`.
    std::pair<float, float> crossings(float x, std::size_t count, float time) {
        std::pair range(1e9f, -1e9f);
        for (const float end = seconds + time; arrived + blocked < count && seconds < end; tick(*this)) {
            for (const Unit& unit : units) {
                if (std::abs(unit.position.x - x) < 0.5f)
                    range = {std::min(range.first, unit.position.y), std::max(range.second, unit.position.y)};
            }
        }
        return range;
    }

    /// Bodies that were pressed together take a while to part.
    void check_at_rest() {
        for (int second = 0; second < 15 && (second < 2 || fastest_speed(*this) > 0.005f * speed); ++second)
            run(1);
        run(1);
        CHECK(fastest_speed(*this) < 0.01f * speed);
        CHECK(deepest_in_wall(*this) < 0.01f * radius);
        CHECK(rts::detail::validate(state()).has_value());
        CHECK(state().crowds.ways.in_use() == 0);
    }

    void check_gathered(glm::vec2 goal, float looseness = 1.75f) {
        check_at_rest();
        CHECK(furthest_on_foot(*this, goal) <= looseness * packed_distance(*map, goal, units.size()));
    }
};

/// A wall from the bottom edge, with 30 m of free ground above it.
inline constexpr Cells spur{48, 0, 4, 30};
inline constexpr glm::vec2 west(15, 12);
inline constexpr glm::vec2 east(85, 15);

} // namespace crowd_test
