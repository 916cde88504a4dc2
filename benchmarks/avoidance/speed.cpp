#include "benchmarks/avoidance/workload.hpp"

namespace crowding {
namespace {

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
const bench::Timed without_giant("avoidance/20000/tactica", time_crowd(20'000));
const bench::Timed with_giant("avoidance/giant/tactica", time_crowd(20'000, nullptr, 30));
const bench::Timed among_pillars("avoidance/pillars/tactica", time_crowd(1000, pillars));
const bench::Timed wall_index("avoidance/wall_index/tactica", time_wall_index);
const bench::Once overlaps("avoidance/overlap/tactica", [](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["avoidance.overlap"] = play(counterflow::timed_count).overlap;
});

const bench::Counted overlap("avoidance.overlap", "avoidance/overlap/tactica");
const bench::Ratio growth("avoidance.growth", "avoidance/100000/tactica", "avoidance/10000/tactica");
const bench::Ratio giant("avoidance.giant", "avoidance/giant/tactica", "avoidance/20000/tactica");
const bench::Nanoseconds unit_time("avoidance.unit_ns", "avoidance/1000/tactica");
const bench::Nanoseconds walled_time("avoidance.unit_among_walls_ns", "avoidance/pillars/tactica");
const bench::Nanoseconds index_time("avoidance.wall_index_ns", "avoidance/wall_index/tactica");

} // namespace
} // namespace crowding
