#pragma once

// The reference maps and their published journeys.

#include "examples/support/grid_map.hpp"

#include <tactica/core/result.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bench {

inline constexpr std::array<std::string_view, 3> rts_maps{"BigGameHunters", "Aftershock", "gardenofwar"};
inline constexpr std::array<std::string_view, 7> shared_maps{
    "BigGameHunters", "Aftershock", "gardenofwar", "arena", "den520d", "16room_000", "maze512-32-0"};

/// The name to give `reference_file` for one of `shared_maps`.
[[nodiscard]] inline std::string map_file(std::string_view name) {
    return "maps/" + std::string(name) + ".map";
}

struct Scenario {
    /// On a grid, the centres of two cells.
    glm::vec2 start = glm::vec2(0);
    glm::vec2 goal = glm::vec2(0);
    /// The true shortest length for a point; below 0 if an end is not walkable.
    double optimal_length = 0;

    [[nodiscard]] bool is_walkable() const { return optimal_length >= 0; }
};

/// The rows of a .scen file as they stand.
[[nodiscard]] inline tactica::Result<std::vector<Scenario>> read_scenario_rows(const std::string& path) {
    std::ifstream file(path);
    std::string line;
    if (!std::getline(file, line)) return tactica::make_error("cannot read ", path);
    std::vector<Scenario> scenarios;
    for (int number = 2; std::getline(file, line); ++number) {
        std::istringstream fields(line);
        std::string unused;
        if (!(fields >> unused)) continue;
        Scenario row;
        if (!(fields >> unused >> unused >> unused >> row.start.x >> row.start.y >> row.goal.x >>
              row.goal.y >> row.optimal_length)) {
            return tactica::make_error("line ", number, ": expected 9 fields, in ", path);
        }
        scenarios.push_back(row);
    }
    return scenarios;
}

struct MapScenarios {
    example::GridMap map{};
    std::vector<Scenario> scenarios{};
};

/// A .map file, with the journeys of the .scen file beside it and the lengths of the .anyangle file.
[[nodiscard]] inline tactica::Result<MapScenarios> read_map_scenarios(const std::filesystem::path& path) {
    auto map = example::read_grid_map(path);
    if (!map) return map.error();
    auto scenarios = read_scenario_rows(path.string() + ".scen");
    if (!scenarios) return scenarios.error();
    std::ifstream lengths(path.string() + ".anyangle");
    for (Scenario& scenario : *scenarios) {
        scenario.start += 0.5f;
        scenario.goal += 0.5f;
        if (!(lengths >> scenario.optimal_length)) {
            return tactica::make_error("expected ", scenarios->size(), " lengths in ", path.string(),
                                       ".anyangle");
        }
    }
    return MapScenarios{*std::move(map), *std::move(scenarios)};
}

} // namespace bench
