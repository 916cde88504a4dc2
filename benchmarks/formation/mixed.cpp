// 30 marches of infantry, cavalry and engines in one formation, on each map that has room for the engines.

#include "benchmarks/formation/march.hpp"
#include "benchmarks/support/figures.hpp"

#include <string_view>

namespace {

constexpr float engine_radius = 1.2f;
constexpr int mixed_marches_per_map = 30;

[[nodiscard]] std::vector<float> mixed_radii(tactica::Random& random) {
    std::vector<float> radii(40, marches::radius);
    radii.insert(radii.end(), 12, 0.6f);
    radii.insert(radii.end(), 4, engine_radius);
    random.shuffle(radii);
    return radii;
}

/// Marches the first scenarios that an engine can walk from end to end. Returns whether there were enough.
[[nodiscard]] bool march_mixed(const bench::MapScenarios& read, marches::Tally& tally) {
    const marches::World world(read.map, engine_radius);
    tactica::navigation::Pathfinder finder(world.mesh);
    tactica::Random random(1);
    int marched = 0;
    for (const bench::Scenario& scenario : marches::draw(read.scenarios, read.scenarios.size(), 1)) {
        if (!world.is_clear(scenario.start, scenario.start) ||
            !world.is_clear(scenario.goal, scenario.goal) ||
            marches::on_foot(finder, scenario.start, scenario.goal) == marches::out_of_reach)
            continue;
        const std::vector<float> radii = mixed_radii(random);
        marches::March march(world, scenario, radii);
        if (march.troop().size() < radii.size()) continue;
        march.run(tally);
        if (++marched == mixed_marches_per_map) return true;
    }
    return false;
}

void march_mixed_on_maps(benchmark::State& state) {
    marches::Tally tally;
    std::vector<std::string_view> names(bench::rts_maps.begin(), bench::rts_maps.end());
    names.emplace_back("den520d");
    for ([[maybe_unused]] auto iteration : state) {
        for (const std::string_view name : names) {
            const auto path = bench::reference_file(state, bench::map_file(name));
            if (!path) return;
            const auto read = bench::read_map_scenarios(*path);
            if (!bench::require(state, read.has_value(), read.error().message)) return;
            if (!bench::require(state, march_mixed(*read, tally), "too few scenarios fit the engines"))
                return;
        }
    }
    state.counters["formation.mixed_arrivals"] = tally.arrivals / tally.marches;
}

const bench::Once mixed_marches("formation/mixed", march_mixed_on_maps);

const bench::Counted mixed_arrivals("formation.mixed_arrivals", "formation/mixed");

} // namespace
