#include "benchmarks/navigation/polygon_file.hpp"
#include "benchmarks/support/scenarios.hpp"
#include "reference.hpp"
#include "tests/determinism/navigation.hpp"
#include "tests/support/allocations.hpp"

#include <tactica/navigation/detail/search/path_search.hpp>

#include <cstdint>
#include <vector>

using namespace tactica;
using navigation::Mesh;
using navigation::Pathfinder;
using reference::is_walkable_throughout;

static_assert(Navigator<Pathfinder>);

namespace {

/// One square face for each walkable cell, which leaves many vertices in open ground.
Mesh mesh_of_squares(const example::GridMap& map) {
    std::vector<glm::vec2> vertices;
    std::vector<std::uint32_t> indices;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            if (!map.is_walkable(x, y)) continue;
            for (const glm::ivec2& corner :
                 {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(1, 1), glm::ivec2(0, 1)}) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.emplace_back(x + corner.x, y + corner.y);
            }
        }
    }
    const std::vector<std::uint32_t> counts(indices.size() / 4, 4);
    return reference::validated(
        Mesh::from_polygons({.vertices = vertices, .indices = indices, .corner_counts = counts}));
}

/// A point of the mesh that lies on no wall, with few enough bits for the reference to be exact.
glm::vec2 inner_point(const Mesh& mesh, const example::GridMap& map, Random& random) {
    for (;;) {
        const glm::vec2 anywhere = reference::random_point(random, map);
        const glm::vec2 point =
            glm::vec2(std::floor(anywhere.x * 4), std::floor(anywhere.y * 4)) / 4.0f + 0.125f;
        if (mesh.contains(point)) return point;
    }
}

void check_published_lengths(const Mesh& mesh, std::span<const bench::Scenario> scenarios,
                             std::size_t stride) {
    Pathfinder finder{mesh};
    Path path;
    for (std::size_t index = 0; index < scenarios.size(); index += stride) {
        const bench::Scenario& scenario = scenarios[index];
        if (!scenario.is_walkable()) continue;
        CHECK(finder.find_path(scenario.start, scenario.goal, path) == Reach::complete);
        CHECK(reference::length_of(path) == doctest::Approx(scenario.optimal_length).epsilon(1e-5));
        CHECK(is_walkable_throughout(mesh, path));
    }
}

} // namespace

TEST_CASE("a path bends round corners and nowhere else") {
    const Mesh mesh = reference::mesh_of(reference::map_of({".....", ".###.", "...#.", "...#."}));
    Pathfinder finder{mesh};
    navigation::Path path;
    CHECK(finder.find_path({2.5f, 3.5f}, {4.5f, 3.5f}, path) == navigation::Reach::complete);
    CHECK(path.points == std::vector<glm::vec2>{{2.5f, 3.5f}, {1, 2}, {1, 1}, {4, 1}, {4.5f, 3.5f}});
    finder.find_path({0, 1}, {5, 1}, path);
    CHECK(path.points == std::vector<glm::vec2>{{0, 1}, {5, 1}});
    finder.find_path({1, 1}, {1, 1}, path);
    CHECK(path.points == std::vector<glm::vec2>{{1, 1}, {1, 1}});
}

TEST_CASE("paths on random maps are as short as a visibility graph's") {
    Random random(7);
    Path path;
    int unreachable = 0;
    for (std::size_t trial = 0; trial < 150; ++trial) {
        CAPTURE(trial);
        const float radius = std::array{0.0f, 0.0f, 0.3f, 0.45f, 0.7f}[trial % 5];
        const auto map =
            reference::random_map(random, 15, 12, random.uniform(0.02f, radius > 0.5f ? 0.08f : 0.4f));
        const Mesh mesh = trial % 5 == 0 ? mesh_of_squares(map) : reference::mesh_of(map, radius);
        Pathfinder finder{mesh};
        for (int query = 0; query < 6; ++query) {
            const glm::vec2 from = inner_point(mesh, map, random);
            const glm::vec2 to = inner_point(mesh, map, random);
            const double shortest = reference::shortest_length(mesh.walls(), from, to);
            REQUIRE(finder.find_path(from, to, path) == (shortest < 0 ? Reach::partial : Reach::complete));
            if (shortest >= 0) CHECK(reference::length_of(path) == doctest::Approx(shortest).epsilon(1e-7));
            CHECK(mesh.walk(from, to).is_blocked ==
                  !reference::is_clear(mesh.walls(), glm::dvec2(from), glm::dvec2(to)));
            unreachable += shortest < 0 ? 1 : 0;
        }
    }
    CHECK(unreachable > 20);
}

TEST_CASE("paths work from and to vertices, walls and points off the mesh") {
    Random random(8);
    Path path;
    Path back;
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        const float cell = trial % 2 == 0 ? 1 : random.uniform(0.1f, 40);
        const auto map = reference::random_map(random, 30, 25, random.uniform(0.02f, 0.3f));
        const Mesh mesh = reference::mesh_of(map, trial % 3 == 0 ? 0 : random.uniform(0, 0.6f) * cell, cell);
        Pathfinder finder{mesh};
        const auto awkward_point = [&] {
            const auto corners =
                mesh.triangle(random.below(static_cast<std::uint32_t>(mesh.triangle_count())));
            const std::uint32_t kind = random.below(4);
            if (kind == 3) return reference::random_point(random, map, cell);
            return corners[0] + (corners[1] - corners[0]) * std::array{0.0f, 1e-6f, random.uniform()}[kind];
        };
        for (int query = 0; query < 50; ++query) {
            const glm::vec2 from = awkward_point();
            const glm::vec2 to = awkward_point();
            const Reach reach = finder.find_path(from, to, path);
            REQUIRE(path.points.size() >= 2);
            CHECK(path.points.front() == finder.nearest_point(from));
            CHECK((reach == Reach::complete) == (path.points.back() == to));
            CHECK(is_walkable_throughout(mesh, path));
            if (trial % 3 == 0) continue; // An end where two corners touch may be given either side.
            CHECK(finder.find_path(path.points.back(), path.points.front(), back) == Reach::complete);
            CHECK(std::abs(reference::length_of(back) - reference::length_of(path)) < 1e-4 * cell);
        }
    }
}

TEST_CASE("a goal out of reach gives a path to the nearest reachable point") {
    const Mesh mesh = reference::mesh_of(reference::map_of({"..#....", "..#.##.", "....#.#", "....#.."}));
    Pathfinder finder{mesh};
    Path path;
    CHECK(finder.find_path({0.5f, 0.5f}, {5.25f, 3.5f}, path) == Reach::partial);
    CHECK(path.points == std::vector<glm::vec2>{{0.5f, 0.5f}, {2, 2}, {4, 3.5f}});
    CHECK(finder.find_path({0.5f, 0.5f}, {2.25f, 0.5f}, path) == Reach::partial);
    CHECK(path.points.back() == glm::vec2(2, 0.5f));
    CHECK(finder.find_path({-7, 0.5f}, {1, 0.5f}, path) == Reach::complete);
    CHECK(path.points.front() == glm::vec2(0, 0.5f));

    // No search is needed to see that the goal is on another island.
    Random random(9);
    auto map = reference::random_map(random, 100, 100, 0.1f);
    std::fill_n(map.walkable.begin() + 100 * 97, 100, 0);
    std::fill_n(map.walkable.begin() + 100 * 96, 100, 1);
    const Mesh large = reference::mesh_of(map);
    Pathfinder fresh{large};
    CHECK(support::allocations_during(
              [&] { CHECK(fresh.find_path({50.5f, 97}, {50.5f, 99}, path) == Reach::partial); }) == 0);
}

TEST_CASE("a path is never cut short") {
    example::GridMap map{3, 4001};
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < 3; ++x) map.walkable.push_back(y % 2 == 0 || x == (y % 4 == 1 ? 2 : 0) ? 1 : 0);
    }
    const Mesh mesh = reference::mesh_of(map);
    Path path;
    CHECK(Pathfinder{mesh}.find_path({0.5f, 0.5f}, {2.5f, 4000.5f}, path) == Reach::complete);
    CHECK(path.points.size() == 4002);
}

TEST_CASE("paths across a field of small squares are straight") {
    Random random(10);
    const auto map = reference::random_map(random, 120, 120, 0);
    const Mesh mesh = mesh_of_squares(map);
    CHECK(mesh.triangle_count() == 4 * 120 - 2); // Only the vertices on walls are left.
    CHECK(reference::area_of(mesh) == 120 * 120);
    Pathfinder finder{mesh};
    Path path;
    for (int query = 0; query < 100; ++query) {
        const glm::vec2 from = inner_point(mesh, map, random);
        const glm::vec2 to = inner_point(mesh, map, random);
        finder.find_path(from, to, path);
        CHECK(path.points == std::vector<glm::vec2>{from, to});
    }
}

TEST_CASE("a turned and bent field of squares stays watertight") {
    Random random(16);
    Path path;
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        constexpr std::uint32_t side = 21;
        const float angle = random.uniform(0, 7);
        const float jitter = trial % 2 == 0 ? 0 : 0.2f;
        std::vector<glm::vec2> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t corner = 0; corner < side * side; ++corner) {
            const float x = random.uniform(-jitter, jitter);
            const float y = random.uniform(-jitter, jitter);
            vertices.push_back(
                tactica::detail::rotated(glm::vec2(corner % side, corner / side) + glm::vec2(x + 90, y),
                                         glm::vec2(math::cos(angle), math::sin(angle))));
            if (corner % side == 0 || corner < side || random.chance(0.1f)) continue;
            indices.insert(indices.end(), {corner, corner - 1, corner - side - 1, corner - side});
        }
        const std::vector<std::uint32_t> counts(indices.size() / 4, 4);
        const Mesh mesh = reference::validated(
            Mesh::from_polygons({.vertices = vertices, .indices = indices, .corner_counts = counts}));
        Pathfinder finder{mesh};
        for (int query = 0; query < 100; ++query) {
            const glm::vec2 from =
                vertices[indices[random.below(static_cast<std::uint32_t>(indices.size()))]];
            const glm::vec2 to = vertices[random.below(side * side)];
            finder.find_path(from, to, path);
            CHECK(path.points.front() == from);
            CHECK(is_walkable_throughout(mesh, path));
        }
    }
}

TEST_CASE("a search that has worked too long still finds a way") {
    namespace inner = navigation::detail;
    Random random(15);
    const auto map = reference::random_map(random, 40, 40, 0.2f);
    const Mesh mesh = reference::mesh_of(map);
    Pathfinder finder{mesh};
    inner::PathScratch scratch;
    Path path;
    Path shortest;
    for (int query = 0; query < 300; ++query) {
        const glm::vec2 from = reference::random_point(random, map);
        const glm::vec2 to = reference::random_point(random, map);
        inner::PathSearch search(inner::MeshAccess::data_of(mesh), scratch, {});
        CHECK(search.find_path(from, to, 0, path) == finder.find_path(from, to, shortest));
        CHECK(path.points.back() == shortest.points.back());
        CHECK(is_walkable_throughout(mesh, path));
    }
}

TEST_CASE("a finder follows its mesh through a rebuild") {
    auto map = reference::map_of({".....", ".....", "....."});
    Mesh mesh = reference::mesh_of(map);
    Pathfinder finder{mesh};
    Path path;
    finder.find_path({0.5f, 1.25f}, {4.5f, 1.25f}, path);
    CHECK(path.points.size() == 2);
    map.walkable[7] = 0;
    mesh = reference::mesh_of(map);
    finder.find_path({0.5f, 1.25f}, {4.5f, 1.25f}, path);
    CHECK(path.points == std::vector<glm::vec2>{{0.5f, 1.25f}, {2, 1}, {3, 1}, {4.5f, 1.25f}});
}

TEST_CASE("warm queries allocate nothing, raise no flag and do not depend on earlier ones") {
    Random random(11);
    const auto map = reference::random_map(random, 60, 60, 0.2f);
    Mesh mesh;
    CHECK(!support::would_trap([&] { mesh = reference::mesh_of(map, 0.3f); }));
    Pathfinder finder{mesh};
    Path path;
    Path first_time;
    path.points.reserve(200);
    finder.reserve();
    for (int query = 0; query < 300; ++query) {
        const glm::vec2 from = reference::random_point(random, map);
        const glm::vec2 to = query % 10 == 0 ? from : reference::random_point(random, map);
        const auto ask = [&] {
            finder.find_path(from, to, path);
            CHECK(finder.nearest_point(mesh.slide(finder.walk(from, to).end, to)));
        };
        CHECK(support::allocations_during(ask) == 0);
        CHECK(!support::would_trap(ask));
        Pathfinder{mesh}.find_path(from, to, first_time);
        CHECK(path.points == first_time.points);
    }
}

TEST_CASE("paths on the reference maps and mesh have the published shortest lengths" * ON_REFERENCE_DATA) {
    for (const std::string_view name : bench::shared_maps) {
        const auto file = support::reference_file(bench::map_file(name));
        const auto [map, scenarios] = support::must(bench::read_map_scenarios(file));
        Mesh mesh = reference::mesh_of(map);
        check_published_lengths(mesh, scenarios, 7);
        REQUIRE(mesh.set_landmarks(8));
        check_published_lengths(mesh, scenarios, 11);
    }
    const auto file = support::reference_file(bench::shared_mesh_file);
    check_published_lengths(support::must(bench::read_polygon_file(file)),
                            support::must(bench::read_scenario_rows(file.string() + ".scen")), 1);
}

TEST_CASE("the navigation scenario repeats, also through a rebuild") {
    determinism::Run plain;
    determinism::run_navigation(plain);
    support::ShuffledExecutor shuffled;
    determinism::Run varied{.executor = shuffled, .reloads = {true}};
    determinism::run_navigation(varied);
    CHECK(plain.hash != 0);
    CHECK(varied.hash == plain.hash);
}
