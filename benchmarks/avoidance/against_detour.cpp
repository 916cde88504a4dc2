#include "benchmarks/support/detour_crowd.hpp"
#include "benchmarks/support/figures.hpp"

namespace {

const bench::Timed detour("avoidance/1000/detour", bench::time_detour_crowd);
const bench::Ratio speed("avoidance.speed", "avoidance/1000/detour", "avoidance/1000/tactica");

const bench::Once overlaps("avoidance/overlap/detour", [](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["avoidance.overlap_detour"] =
            bench::DetourCrowd::play(bench::counterflow::timed_count).overlap;
});
const bench::Counted overlap("avoidance.overlap_detour", "avoidance/overlap/detour");

} // namespace
