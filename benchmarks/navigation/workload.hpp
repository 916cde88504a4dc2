#pragma once

#include "benchmarks/support/figures.hpp"
#include "benchmarks/support/scenarios.hpp"

#include <tactica/navigation.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace bench {

/// How many a mesh gets, where a benchmark uses landmarks.
inline constexpr std::uint32_t landmarks = 32;

/// A reference map, its mesh for a point, and the scenarios whose ends are walkable.
struct Journeys {
    example::GridMap map;
    tactica::navigation::Mesh mesh;
    std::vector<Scenario> scenarios;
};

[[nodiscard]] inline tactica::navigation::Grid grid_of(const example::GridMap& map, float agent_radius = 0) {
    return {.width = map.width, .height = map.height, .walkable = map.walkable, .agent_radius = agent_radius};
}

/// Nothing if the benchmark was skipped or has failed, and should return.
[[nodiscard]] inline std::optional<Journeys> journeys_on(benchmark::State& state, std::string_view name) {
    const auto file = reference_file(state, map_file(name));
    if (!file) return std::nullopt;
    auto read = read_map_scenarios(*file);
    if (!require(state, read.has_value(), read.error().message)) return std::nullopt;
    auto mesh = tactica::navigation::Mesh::from_grid(grid_of(read->map));
    if (!require(state, mesh.has_value(), mesh.error().message)) return std::nullopt;
    std::erase_if(read->scenarios, [](const Scenario& scenario) { return !scenario.is_walkable(); });
    return Journeys{std::move(read->map), *std::move(mesh), std::move(read->scenarios)};
}

/// Copies of BigGameHunters, with a road through the middle of each row and column of them.
[[nodiscard]] inline std::optional<example::GridMap> tiled_map(benchmark::State& state, int copies) {
    const auto journeys = journeys_on(state, "BigGameHunters");
    if (!journeys) return std::nullopt;
    const example::GridMap& tile = journeys->map;
    example::GridMap map{tile.width * copies, tile.height * copies};
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const glm::ivec2 cell(x % tile.width, y % tile.height);
            const bool is_road =
                copies > 1 && (cell.x / 8 == tile.width / 16 || cell.y / 8 == tile.height / 16);
            map.walkable.push_back(is_road || tile.is_walkable(cell.x, cell.y) ? 1 : 0);
        }
    }
    return map;
}

/// Times `find_path(scenario)`, which says whether the path is complete.
void time_scenarios(benchmark::State& state, std::span<const Scenario> scenarios, const auto& find_path) {
    bool all_complete = true;
    for ([[maybe_unused]] auto turn : state) {
        for (const Scenario& scenario : scenarios) all_complete = find_path(scenario) && all_complete;
    }
    if (!require(state, all_complete, "a scenario got no complete path")) return;
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(scenarios.size()));
}

/// A path's length over the true optimum.
[[nodiscard]] inline double stretch_of(std::span<const glm::vec2> points, const Scenario& scenario) {
    double length = 0;
    for (std::size_t leg = 1; leg < points.size(); ++leg) {
        length += tactica::detail::distance(glm::dvec2(points[leg - 1]), glm::dvec2(points[leg]));
    }
    return scenario.optimal_length > 0 ? length / scenario.optimal_length : 1 + length;
}

} // namespace bench
