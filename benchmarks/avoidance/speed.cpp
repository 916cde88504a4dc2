#include "benchmarks/support/counterflow.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/avoidance.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace {

namespace avoidance = tactica::avoidance;
namespace counterflow = bench::counterflow;
using counterflow::Unit;

[[nodiscard]] bool run_steps(avoidance::Crowd& crowd, std::vector<Unit>& units,
                             const avoidance::Walls& walls) {
    const avoidance::Units views{.positions = tactica::view(units, &Unit::position),
                                 .velocities = tactica::view(units, &Unit::velocity),
                                 .wanted_velocities = tactica::view(units, &Unit::wanted_velocity),
                                 .radii = tactica::view(units, &Unit::radius),
                                 .top_speeds = tactica::view(units, &Unit::top_speed)};
    for (int step = 0; step < counterflow::steps; ++step) {
        if (!crowd.step(views, counterflow::dt, walls)) return false;
        for (Unit& unit : units) unit.position += unit.velocity * counterflow::dt;
    }
    return true;
}

[[nodiscard]] bench::Body time_crowd(std::size_t count,
                                     std::vector<tactica::Wall> (*make_walls)() = nullptr) {
    return [=](benchmark::State& state) {
        auto crowd =
            avoidance::Crowd::create({.horizon = 2, .range = counterflow::range, .neighbour_cap = 10});
        const auto walls =
            avoidance::Walls::create(make_walls != nullptr ? make_walls() : std::vector<tactica::Wall>());
        if (!bench::require(state, crowd && walls, "the settings or walls were refused")) return;
        crowd->reserve(count);
        const std::vector<Unit> start = counterflow::units(count);
        std::vector<Unit> units = start;
        for ([[maybe_unused]] const auto iteration : state) {
            units = start;
            if (!bench::require(state, run_steps(*crowd, units, *walls), "a step was refused")) return;
        }
        if (!bench::require(state, counterflow::is_plausible(start, units),
                            "units stood still or ignored each other"))
            return;
        state.SetItemsProcessed(state.iterations() * counterflow::steps * static_cast<std::int64_t>(count));
    };
}

/// 10,000 walls: a small square pillar every 8 metres, midway between units.
[[nodiscard]] std::vector<tactica::Wall> pillars() {
    std::vector<tactica::Wall> walls;
    for (int row = 0; row < 50; ++row) {
        for (int column = 0; column < 50; ++column) {
            const glm::vec2 centre(1 + 8 * column, 1 + 8 * row);
            glm::vec2 corner(0.75f, 0.75f);
            for (int side = 0; side < 4; ++side) {
                const glm::vec2 next(corner.y, -corner.x);
                walls.push_back({centre + corner, centre + next, counterflow::radius});
                corner = next;
            }
        }
    }
    return walls;
}

void time_wall_index(benchmark::State& state) {
    const std::vector<tactica::Wall> list = pillars();
    avoidance::Walls walls;
    for ([[maybe_unused]] const auto iteration : state) {
        if (!bench::require(state, walls.assign(list).has_value(), "the walls were refused")) return;
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(list.size()));
}

const bench::Timed thousand("avoidance/1000/tactica", time_crowd(1000));
const bench::Timed ten_thousand("avoidance/10000/tactica", time_crowd(10'000));
const bench::Timed hundred_thousand("avoidance/100000/tactica", time_crowd(100'000));
const bench::Timed among_pillars("avoidance/pillars/tactica", time_crowd(1000, pillars));
const bench::Timed wall_index("avoidance/wall_index/tactica", time_wall_index);

const bench::Ratio growth("avoidance.growth", "avoidance/100000/tactica", "avoidance/10000/tactica");
const bench::Nanoseconds unit_time("avoidance.unit_ns", "avoidance/1000/tactica");
const bench::Nanoseconds walled_time("avoidance.unit_among_walls_ns", "avoidance/pillars/tactica");
const bench::Nanoseconds index_time("avoidance.wall_index_ns", "avoidance/wall_index/tactica");

} // namespace
