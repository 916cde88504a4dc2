#include "benchmarks/rts/timed_map_war.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

namespace map_war {
namespace {

/// Ten seconds of the game. In one tick every company gets an order of its own, in another each army gets
/// one, and in a third half of all units die. A tick's time includes the giving of its orders.
void find_worst_tick(benchmark::State& state) {
    constexpr int runs = 3;
    const War* const start = warm_war(state, Arms::shooters);
    if (start == nullptr) return;
    War war = *start;
    std::vector<double> least(10 * steps_a_second, 1e9);
    for ([[maybe_unused]] const auto iteration : state) {
        for (int run = 0; run < runs; ++run) {
            rewind(war, *start);
            for (std::size_t step = 0; step < least.size(); ++step) {
                if (step == 9 * steps_a_second) war.kill_half();
                const auto began = std::chrono::steady_clock::now();
                if (step == 3 * steps_a_second) war.order_everyone();
                if (step == 6 * steps_a_second) war.order_armies();
                war.tick();
                const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
                least[step] = std::min(least[step], took.count());
            }
        }
    }
    const double mean = std::accumulate(least.begin(), least.end(), 0.0) / static_cast<double>(least.size());
    state.counters["rts.worst_tick"] = *std::max_element(least.begin(), least.end()) / mean;
}

const bench::Timed shooters("rts/on_map/shooters",
                            [](benchmark::State& state) { time_war(state, Arms::shooters); });
const bench::Timed mixed("rts/on_map/mixed", [](benchmark::State& state) { time_war(state, Arms::mixed); });
const bench::Nanoseconds shooters_time("rts.tick_on_map_ns", "rts/on_map/shooters");
const bench::Nanoseconds mixed_time("rts.tick_with_melee_ns", "rts/on_map/mixed");
const bench::Once worst("rts/worst_tick", find_worst_tick);
const bench::Counted worst_tick("rts.worst_tick", "rts/worst_tick");

} // namespace
} // namespace map_war
