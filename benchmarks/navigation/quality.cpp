// Path lengths against the published optima, paths against the walls, and their costs against Dijkstra's.

#include "map_workload.hpp"
#include "polygon_file.hpp"

#include <algorithm>
#include <cmath>

namespace {

using namespace tactica;

bool crosses(const Wall& wall, glm::vec2 from, glm::vec2 to) {
    const auto side = [](glm::vec2 a, glm::vec2 b, glm::vec2 point) {
        return detail::cross(glm::dvec2(b) - glm::dvec2(a), glm::dvec2(point) - glm::dvec2(a));
    };
    return side(from, to, wall.from) * side(from, to, wall.to) < 0 &&
           side(wall.from, wall.to, from) * side(wall.from, wall.to, to) < 0;
}

/// Judged from the cells alone, ten times a cell.
bool enters_blocked_cell(const example::GridMap& map, glm::vec2 from, glm::vec2 to) {
    const int steps = 1 + static_cast<int>(10 * detail::distance(from, to));
    for (int step = 0; step <= steps; ++step) {
        const glm::dvec2 point =
            glm::dvec2(from) + glm::dvec2(to - from) * (static_cast<double>(step) / steps);
        const auto is_free = [&](double x, double y) {
            return map.is_walkable(static_cast<int>(std::floor(point.x + x)),
                                   static_cast<int>(std::floor(point.y + y)));
        };
        constexpr double slack = 1e-6;
        if (!is_free(-slack, -slack) && !is_free(slack, -slack) && !is_free(-slack, slack) &&
            !is_free(slack, slack))
            return true;
    }
    return false;
}

struct Quality {
    double worst_mean_stretch = 0;
    int incomplete = 0;

    void add(auto finder, const bench::Journeys& journeys) {
        add(std::move(finder), journeys.scenarios,
            [&](glm::vec2 from, glm::vec2 to) { return enters_blocked_cell(journeys.map, from, to); });
    }

    void add(auto finder, std::span<const bench::Scenario> scenarios, const auto& is_blocked) {
        Path path;
        double total = 0;
        for (const bench::Scenario& scenario : scenarios) {
            const bool is_sound =
                finder.find_path(scenario.start, scenario.goal, path) == Reach::complete &&
                path.points.front() == scenario.start && path.points.back() == scenario.goal &&
                std::adjacent_find(path.points.begin(), path.points.end(), is_blocked) == path.points.end();
            // A path that beats the optimum has slipped through somewhere.
            const double stretch = bench::stretch_of(path.points, scenario);
            incomplete += is_sound && stretch > 1 - 1e-4 ? 0 : 1;
            total += stretch;
        }
        worst_mean_stretch = std::max(worst_mean_stretch, total / static_cast<double>(scenarios.size()));
    }
};

void measure_quality(benchmark::State& state) {
    const auto file = bench::reference_file(state, bench::shared_mesh_file);
    if (!file) return;
    const auto mesh = bench::read_polygon_file(*file);
    const auto scenarios = bench::read_scenario_rows(file->string() + ".scen");
    if (!bench::require(state, mesh && scenarios, "cannot read the reference mesh")) return;
    std::vector<bench::Journeys> maps;
    for (const std::string_view name : bench::shared_maps) {
        auto journeys = bench::journeys_on(state, name);
        if (!journeys) return;
        maps.push_back(*std::move(journeys));
    }
    Quality quality;
    for ([[maybe_unused]] auto turn : state) {
        quality.add(navigation::Pathfinder{*mesh}, *scenarios, [&](glm::vec2 from, glm::vec2 to) {
            return std::any_of(mesh->walls().begin(), mesh->walls().end(),
                               [&](const Wall& wall) { return crosses(wall, from, to); });
        });
        for (bench::Journeys& journeys : maps) {
            for (const std::uint32_t landmarks : {0U, bench::landmarks}) {
                if (!bench::require(state, journeys.mesh.set_landmarks(landmarks).has_value(),
                                    "too many landmarks"))
                    return;
                quality.add(navigation::Pathfinder{journeys.mesh}, journeys);
            }
        }
    }
    state.counters["navigation.length"] = quality.worst_mean_stretch;
    state.counters["navigation.incomplete"] = quality.incomplete;
}

/// The same two figures for the editable map, which does not promise the shortest.
void measure_map_quality(benchmark::State& state) {
    Quality quality;
    for ([[maybe_unused]] auto turn : state) {
        for (const std::string_view name : bench::shared_maps) {
            const bench::MapJourneys* const on = bench::MapJourneys::on(state, name, bench::Areas::plain);
            if (on == nullptr) return;
            quality.add(navigation::MapPathfinder{on->map}, on->journeys);
        }
    }
    state.counters["navigation.map_length"] = quality.worst_mean_stretch;
    state.counters["navigation.map_incomplete"] = quality.incomplete;
}

void measure_map_cost(benchmark::State& state) {
    bench::measure_weighted_cost(state, "navigation.weighted_cost", [](bench::MapJourneys& on) {
        navigation::MapPathfinder finder{on.map};
        return on.mean_cost_over_dijkstra([&](const bench::Scenario& scenario) {
            Path path;
            finder.find_path(scenario.start, scenario.goal, path);
            return path.points;
        });
    });
}

const bench::Once map_quality_run("navigation/map/quality", measure_map_quality);
const bench::Counted map_length_figure("navigation.map_length", "navigation/map/quality");
const bench::Counted map_incomplete_figure("navigation.map_incomplete", "navigation/map/quality");
const bench::Once map_cost_run("navigation/weighted/cost", measure_map_cost);
const bench::Counted map_cost_figure("navigation.weighted_cost", "navigation/weighted/cost");
const bench::Once quality_run("navigation/quality", measure_quality);
const bench::Counted length_figure("navigation.length", "navigation/quality");
const bench::Counted incomplete_figure("navigation.incomplete", "navigation/quality");

} // namespace
