// What building a mesh and asking it cost, on a StarCraft map and on 4 by 4 copies of it, and among trees.

#include "workload.hpp"

#include <tactica/core/random.hpp>

#include <algorithm>
#include <cstdint>

namespace {

using namespace tactica;

constexpr float unit_radius = 0.35f;

void time_build(benchmark::State& state, int copies) {
    const auto map = bench::tiled_map(state, copies);
    if (!map) return;
    navigation::Mesh mesh;
    for ([[maybe_unused]] auto turn : state)
        mesh = *navigation::Mesh::from_grid(bench::grid_of(*map, unit_radius));
    state.SetItemsProcessed(state.iterations());
    state.counters["navigation.bytes_" + std::to_string(map->width)] =
        static_cast<double>(mesh.memory_used());
}

/// Times `ask(finder, from, to)` between seeded points of the ground, at most `reach` apart along each axis.
void time_queries(benchmark::State& state, int copies, float reach, const auto& ask) {
    const auto map = bench::tiled_map(state, copies);
    if (!map) return;
    const navigation::Mesh mesh = *navigation::Mesh::from_grid(bench::grid_of(*map, unit_radius));
    Random random(1);
    const auto ground_near = [&](glm::vec2 centre, float spread) {
        for (;;) {
            const float x = random.uniform(-spread, spread);
            const float y = random.uniform(-spread, spread);
            if (mesh.contains(centre + glm::vec2(x, y))) return centre + glm::vec2(x, y);
        }
    };
    const float half = static_cast<float>(map->width) / 2;
    std::vector<std::pair<glm::vec2, glm::vec2>> pairs(1000);
    for (auto& [from, to] : pairs) {
        from = ground_near(glm::vec2(half), half);
        to = ground_near(from, reach);
    }
    navigation::Pathfinder finder{mesh};
    for ([[maybe_unused]] auto turn : state) {
        for (const auto& [from, to] : pairs) benchmark::DoNotOptimize(ask(finder, from, to));
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(pairs.size()));
}

void time_long_paths(benchmark::State& state, int copies) {
    Path path;
    time_queries(
        state, copies, 512.0f * static_cast<float>(copies),
        [&](auto& finder, glm::vec2 from, glm::vec2 to) { return finder.find_path(from, to, path); });
}

void time_walks(benchmark::State& state) {
    time_queries(state, 1, 8,
                 [](auto& finder, glm::vec2 from, glm::vec2 to) { return finder.walk(from, to); });
}

void time_nearest_points(benchmark::State& state) {
    time_queries(state, 1, 8, [](auto& finder, glm::vec2 from, glm::vec2 to) {
        return finder.nearest_point(2.0f * to - from);
    });
}

/// Times `work(mesh)` on BigGameHunters.
void time_on_mesh(benchmark::State& state, const auto& work) {
    const auto map = bench::tiled_map(state, 1);
    if (!map) return;
    navigation::Mesh mesh = *navigation::Mesh::from_grid(bench::grid_of(*map, unit_radius));
    for ([[maybe_unused]] auto turn : state) benchmark::DoNotOptimize(work(mesh));
    state.SetItemsProcessed(state.iterations());
}

void time_landmarks(benchmark::State& state) {
    time_on_mesh(state,
                 [](navigation::Mesh& mesh) { return mesh.set_landmarks(bench::landmarks).has_value(); });
}

void time_shared_search(benchmark::State& state) {
    std::optional<navigation::SharedSearch> search;
    time_on_mesh(state, [&](const navigation::Mesh& mesh) {
        if (!search) search.emplace(mesh);
        return search->set_goal({256, 256}) && search->advance();
    });
}

/// One path across 2,048 by 128 cells, of which one in 16 is a tree.
void time_path_through_trees(benchmark::State& state, bool in_rows) {
    example::GridMap map{2048, 128};
    Random random(1);
    for (int cell = 0; cell < map.width * map.height; ++cell) {
        const bool is_tree = in_rows ? cell / map.width % 4 == 1 && cell % 4 == 1 : random.below(16) == 0;
        map.walkable.push_back(is_tree ? 0 : 1);
    }
    const navigation::Mesh mesh = *navigation::Mesh::from_grid(bench::grid_of(map, unit_radius));
    navigation::Pathfinder finder{mesh};
    finder.reserve();
    Path path;
    for ([[maybe_unused]] auto turn : state)
        benchmark::DoNotOptimize(finder.find_path({200, 24}, {1848, 104}, path));
    state.SetItemsProcessed(state.iterations());
}

const bench::Timed landmarks_512("navigation/landmarks", time_landmarks);
const bench::Timed shared_search("navigation/shared_search", time_shared_search);
const bench::Timed forest("navigation/path/forest",
                          [](benchmark::State& state) { time_path_through_trees(state, false); });
const bench::Timed orchard("navigation/path/orchard",
                           [](benchmark::State& state) { time_path_through_trees(state, true); });
const bench::Timed build_512("navigation/build/512", [](benchmark::State& state) { time_build(state, 1); });
const bench::Timed build_2048("navigation/build/2048", [](benchmark::State& state) { time_build(state, 4); });
const bench::Timed paths_512("navigation/path/512",
                             [](benchmark::State& state) { time_long_paths(state, 1); });
const bench::Timed paths_2048("navigation/path/2048",
                              [](benchmark::State& state) { time_long_paths(state, 4); });
const bench::Timed walks("navigation/walk", time_walks);
const bench::Timed nearest_points("navigation/nearest_point", time_nearest_points);

const bench::Nanoseconds build_512_figure("navigation.build_ns_512", "navigation/build/512");
const bench::Nanoseconds build_2048_figure("navigation.build_ns_2048", "navigation/build/2048");
const bench::Counted bytes_512_figure("navigation.bytes_512", "navigation/build/512");
const bench::Counted bytes_2048_figure("navigation.bytes_2048", "navigation/build/2048");
const bench::Nanoseconds paths_512_figure("navigation.path_ns_512", "navigation/path/512");
const bench::Nanoseconds paths_2048_figure("navigation.path_ns_2048", "navigation/path/2048");
const bench::Nanoseconds forest_figure("navigation.path_ns_forest", "navigation/path/forest");
const bench::Nanoseconds orchard_figure("navigation.path_ns_orchard", "navigation/path/orchard");
const bench::Nanoseconds landmarks_figure("navigation.landmarks_ns", "navigation/landmarks");
const bench::Nanoseconds shared_search_figure("navigation.shared_search_ns", "navigation/shared_search");
const bench::Nanoseconds walk_figure("navigation.walk_ns", "navigation/walk");
const bench::Nanoseconds nearest_figure("navigation.nearest_point_ns", "navigation/nearest_point");

} // namespace
