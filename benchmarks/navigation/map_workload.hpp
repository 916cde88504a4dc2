#pragma once

#include "tests/navigation/cell_costs.hpp"
#include "workload.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

namespace bench {

enum class Areas : std::uint8_t { plain, roads_and_swamps };

/// A reference map as an editable one, for a point, with its scenarios.
class MapJourneys {
public:
    Journeys journeys;
    reference::CostGrid grid;
    tactica::navigation::Map map;

    /// Each is made once. Null if the benchmark was skipped or has failed, and should return.
    [[nodiscard]] static MapJourneys* on(benchmark::State& state, std::string_view name, Areas areas) {
        static std::map<std::pair<std::string_view, Areas>, MapJourneys> made;
        if (const auto known = made.find({name, areas}); known != made.end()) return &known->second;
        auto read = journeys_on(state, name);
        if (!read) return nullptr;
        MapJourneys fresh;
        fresh.grid = {read->map.width, read->map.height, read->map.walkable};
        fresh.journeys = *std::move(read);
        if (!require(state, fresh.build(areas), "the map was refused")) return nullptr;
        return &(made[{name, areas}] = std::move(fresh));
    }

    /// The mean cost of `find_path(scenario)`'s points over that of Dijkstra's algorithm on the cells, for
    /// scenarios from short to long. Below 0 if a path crosses a wall or does not arrive.
    [[nodiscard]] double mean_cost_over_dijkstra(const auto& find_path) {
        double sum = 0;
        for (std::size_t i = 0; i < sample_size; ++i) {
            const Scenario& scenario =
                journeys.scenarios[(2 * i + 1) * journeys.scenarios.size() / (2 * sample_size)];
            if (i == cheapest_.size()) {
                cheapest_.push_back(grid.cheapest(glm::ivec2(scenario.start), glm::ivec2(scenario.goal)));
            }
            const std::vector<glm::vec2> points = find_path(scenario);
            const double cost = grid.cost_along(points);
            if (points.empty() || points.back() != scenario.goal || cost < 0) return -1;
            sum += cost / cheapest_[i];
        }
        return sum / sample_size;
    }

private:
    /// Dijkstra's algorithm visits most of the cells for each.
    static constexpr std::size_t sample_size = 100;

    [[nodiscard]] bool build(Areas areas) {
        tactica::navigation::UnitKind kind;
        if (areas == Areas::roads_and_swamps) {
            tactica::Random random(1);
            grid.add_roads_and_swamps(random);
            kind.costs = reference::area_costs;
        }
        auto created = tactica::navigation::Map::create({grid.width, grid.height, grid.areas});
        if (created) map = *std::move(created);
        return map.add_kind(kind).has_value();
    }

    std::vector<double> cheapest_;
};

/// Sets the counter `id` to the worst of `mean_cost(journeys)` over the RTS maps with roads and swamps.
void measure_weighted_cost(benchmark::State& state, const char* id, const auto& mean_cost) {
    double worst = 0;
    for ([[maybe_unused]] auto turn : state) {
        for (const std::string_view name : rts_maps) {
            MapJourneys* const on = MapJourneys::on(state, name, Areas::roads_and_swamps);
            if (on == nullptr) return;
            const double mean = mean_cost(*on);
            if (!require(state, mean > 0, "a path crosses a wall or does not arrive")) return;
            worst = std::max(worst, mean);
        }
    }
    state.counters[id] = worst;
}

} // namespace bench
