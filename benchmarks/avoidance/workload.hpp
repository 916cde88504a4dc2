#pragma once

#include "benchmarks/support/counterflow.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/avoidance.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace crowding {

namespace avoidance = tactica::avoidance;
namespace counterflow = bench::counterflow;
using counterflow::Unit;

inline void step(avoidance::Crowd& crowd, std::vector<Unit>& units, const avoidance::Walls& walls) {
    crowd.step({.positions = tactica::view(units, &Unit::position),
                .velocities = tactica::view(units, &Unit::velocity),
                .wanted_velocities = tactica::view(units, &Unit::wanted_velocity),
                .radii = tactica::view(units, &Unit::radius),
                .top_speeds = tactica::view(units, &Unit::top_speed)},
               counterflow::dt, walls);
    for (Unit& unit : units) unit.position += unit.velocity * counterflow::dt;
}

inline constexpr avoidance::Settings settings{.horizon = 2, .range = counterflow::range, .neighbour_cap = 10};

[[nodiscard]] inline counterflow::Outcome play(std::size_t count, const avoidance::Walls& walls = {}) {
    auto crowd = avoidance::Crowd::create(settings);
    if (!crowd) return {};
    return counterflow::play(counterflow::units(count),
                             [&](std::vector<Unit>& units) { step(*crowd, units, walls); });
}

/// With `giant_radius`, one more unit of that size walks in the middle, among and on top of the others.
[[nodiscard]] inline bench::Body
time_crowd(std::size_t count, std::vector<tactica::Wall> (*make_walls)() = nullptr, float giant_radius = 0) {
    return [=](benchmark::State& state) {
        auto crowd = avoidance::Crowd::create(settings);
        const auto walls =
            avoidance::Walls::create(make_walls != nullptr ? make_walls() : std::vector<tactica::Wall>());
        if (!bench::require(state, crowd && walls, "the settings or walls were refused")) return;
        crowd->reserve(count + 1);
        if (!bench::require(state, play(counterflow::checked_count, *walls).avoids(),
                            "units stood still or walked into each other"))
            return;

        std::vector<Unit> start = counterflow::units(count);
        if (giant_radius > 0) {
            const glm::vec2 middle(std::sqrt(static_cast<float>(count)) * counterflow::spacing / 2);
            start.push_back({.position = middle,
                             .wanted_velocity = {counterflow::wanted_speed, 0},
                             .radius = giant_radius});
        }
        std::vector<Unit> units = start;
        for ([[maybe_unused]] const auto iteration : state) {
            units = start;
            for (int i = 0; i < counterflow::steps; ++i) step(*crowd, units, *walls);
        }
        state.SetItemsProcessed(state.iterations() * counterflow::steps * static_cast<std::int64_t>(count));
    };
}

} // namespace crowding
