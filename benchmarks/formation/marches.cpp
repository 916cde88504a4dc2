// 30 marches on each reference map.

#include "benchmarks/formation/march.hpp"
#include "benchmarks/support/figures.hpp"

#include <algorithm>
#include <string_view>

namespace {

void march_on_every_map(benchmark::State& state) {
    marches::Tally all;
    double worst_shape = 1;
    for ([[maybe_unused]] auto iteration : state) {
        for (const std::string_view name : bench::shared_maps) {
            const auto path = bench::reference_file(state, bench::map_file(name));
            if (!path) return;
            const auto read = bench::read_map_scenarios(*path);
            if (!bench::require(state, read.has_value(), read.error().message)) return;
            const marches::World world(read->map);
            const marches::Tally before = all;
            for (const bench::Scenario& scenario : marches::draw(read->scenarios, 30, 1)) {
                marches::March(world, scenario).run(all);
            }
            const double shape =
                (all.ticks_in_shape - before.ticks_in_shape) / (all.marching_ticks - before.marching_ticks);
            // Its doors take one unit at a time.
            if (name != "16room_000") worst_shape = std::min(worst_shape, shape);
        }
    }
    state.counters["formation.arrivals"] = all.arrivals / all.marches;
    state.counters["formation.in_walls"] = all.unit_ticks_in_walls;
    state.counters["formation.overlap"] = all.unit_ticks_overlapping / all.unit_ticks;
    state.counters["formation.shape"] = worst_shape;
}

const bench::Once all_marches("formation/marches", march_on_every_map);

const bench::Counted arrivals("formation.arrivals", "formation/marches");
const bench::Counted in_walls("formation.in_walls", "formation/marches");
const bench::Counted overlap("formation.overlap", "formation/marches");
const bench::Counted shape("formation.shape", "formation/marches");

} // namespace
