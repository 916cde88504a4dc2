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

/// A path's length over the true optimum.
[[nodiscard]] inline double stretch_of(std::span<const glm::vec2> points, const Scenario& scenario) {
    double length = 0;
    for (std::size_t leg = 1; leg < points.size(); ++leg) {
        length += tactica::detail::distance(glm::dvec2(points[leg - 1]), glm::dvec2(points[leg]));
    }
    return scenario.optimal_length > 0 ? length / scenario.optimal_length : 1 + length;
}

} // namespace bench
