// An hour of game time, of which tests/rts/soak_test.cpp plays a few minutes.

#include "tests/rts/soak.hpp"
#include "benchmarks/rts/heap.hpp"

namespace long_soak {
namespace {

constexpr double hour = 3600;
constexpr double seconds_of_orders = 180;
constexpr std::size_t unit_count = 250;

void play_an_hour(benchmark::State& state) {
    if (!heap::can_be_measured(state)) return;
    for ([[maybe_unused]] const auto iteration : state) {
        const double before = heap::bytes_in_use();
        playing::Soak soak(1, unit_count);
        std::array<double, 2> most_bytes{};
        while (soak.seconds < hour) {
            double& most = most_bytes[soak.seconds < hour / 2 ? 0 : 1];
            soak.play_round(seconds_of_orders);
            most = std::max(most, heap::bytes_in_use() - before);
        }
        for (const std::string& fault : soak.faults) std::fprintf(stderr, "%s\n", fault.c_str());
        state.counters["rts.soak_faults"] = static_cast<double>(soak.faults.size());
        state.counters["rts.soak_memory_growth"] = most_bytes[1] / most_bytes[0];
        state.counters["rts.soak_longest_settling"] = soak.longest_settling;
    }
}

const bench::Once run("rts/soak", play_an_hour);
const bench::Counted faults("rts.soak_faults", "rts/soak");
const bench::Counted growth("rts.soak_memory_growth", "rts/soak");
const bench::Counted settling("rts.soak_longest_settling", "rts/soak");

} // namespace
} // namespace long_soak
