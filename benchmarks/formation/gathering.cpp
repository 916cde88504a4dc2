// 10 gatherings of 2 to 10 formations on each RTS map, at the goals of its published scenarios.

#include "benchmarks/formation/gathering.hpp"
#include "benchmarks/support/figures.hpp"

#include <cstdio>
#include <string_view>

namespace {

struct Gatherings {
    std::size_t cases = 0;
    double rested = 0;
    /// Of the ratios to the time alone. A case that fails counts as the time allowed, which is over 3 times.
    double sum = 0;
    double worst = 0;
};

/// Returns whether the map had ten cases, and the furthest formation of each arrived when alone.
[[nodiscard]] bool gather_on(const bench::MapScenarios& read, Gatherings& all) {
    const marches::World world(read.map);
    const std::size_t last = all.cases + 10;
    for (const bench::Scenario& scenario : marches::draw(read.scenarios, 100, 1)) {
        const std::size_t count = 2 + all.cases % 9;
        tactica::Random random(all.cases);
        const marches::Gathering gathering(world, scenario.goal, count, random);
        if (gathering.size() < count) continue;
        const auto alone = gathering.furthest_alone().run(gathering.limit());
        if (!alone) return false;
        marches::Field field = gathering.all();
        const auto together = field.run(gathering.limit());
        const char* const fault = together ? gathering.fault_at_end(field) : "they never rest";
        if (fault != nullptr) std::printf("gathering %zu, of %zu formations: %s\n", all.cases, count, fault);
        const double ratio = (fault == nullptr ? *together : gathering.limit()) / *alone;
        all.rested += fault == nullptr ? 1 : 0;
        all.sum += ratio;
        all.worst = std::max(all.worst, ratio);
        if (++all.cases == last) return true;
    }
    return false;
}

void gather_on_every_map(benchmark::State& state) {
    Gatherings all;
    for ([[maybe_unused]] auto iteration : state) {
        for (const std::string_view name : bench::rts_maps) {
            const auto path = bench::reference_file(state, bench::map_file(name));
            if (!path) return;
            const auto read = bench::read_map_scenarios(*path);
            if (!bench::require(state, read.has_value(), read.error().message)) return;
            if (!bench::require(state, gather_on(*read, all),
                                "too few cases, or a formation did not arrive alone"))
                return;
        }
    }
    const auto cases = static_cast<double>(all.cases);
    // All must rest, so one failure may not hide in a mean.
    state.counters["formation.gathering"] = all.rested == cases ? all.sum / cases : all.worst;
    state.counters["formation.gathering_rested"] = all.rested / cases;
}

const bench::Once gatherings("formation/gathering", gather_on_every_map);

const bench::Counted gathering_time("formation.gathering", "formation/gathering");
const bench::Counted gathering_rested("formation.gathering_rested", "formation/gathering");

} // namespace
