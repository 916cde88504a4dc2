#include "reference.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

using namespace tactica;
using navigation::Mesh;
using navigation::Pathfinder;

namespace {

/// Rooms of 8 by 8 cells, with a door in most walls.
example::GridMap rooms(Random& random, int count) {
    const int side = 8 * count;
    example::GridMap map{side, side};
    for (int cell = 0; cell < side * side; ++cell) {
        const bool is_wall = cell % side % 8 == 0 || cell / side % 8 == 0;
        map.walkable.push_back(!is_wall || random.chance(0.15f) ? 1 : 0);
    }
    return map;
}

/// The most triangles that are tested to find any of these points.
int most_tested(const Mesh& mesh, const std::vector<glm::vec2>& points) {
    int most = 0;
    for (const glm::vec2& point : points) {
        int tested = 0;
        navigation::detail::MeshAccess::data_of(mesh).buckets.for_each_near(
            glm::dvec2(point), 0, [&](std::uint32_t) { return ++tested > 0; });
        most = std::max(most, tested);
    }
    return most;
}

} // namespace

TEST_CASE("rows of trees get round triangles, and nearly shortest paths for a few steps a triangle") {
    for (const glm::ivec2& size : {glm::ivec2(1024, 24), glm::ivec2(24, 1024)}) {
        const Mesh mesh = reference::mesh_of(reference::orchard(size.x, size.y), 0.35f);
        // Between trees no side is longer than their spacing's diagonal; only the map's corners fan out.
        const auto is_by_trees = [&](glm::vec2 point) {
            return point.x < static_cast<float>(size.x - 1) && point.y < static_cast<float>(size.y - 1) &&
                   std::min(point.x, point.y) > 0.5f;
        };
        float longest = 0;
        for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
            const auto [a, b, c] = mesh.triangle(index);
            if (is_by_trees(a) && is_by_trees(b) && is_by_trees(c)) {
                longest = std::max(
                    {longest, detail::distance(a, b), detail::distance(b, c), detail::distance(c, a)});
            }
        }
        CHECK(longest < 5.66f);

        Pathfinder finder{mesh};
        Path path;
        const glm::vec2 from = glm::vec2(3.5f, 3.25f);
        const glm::vec2 to = glm::vec2(size) - 4.5f;
        CHECK(finder.find_path(from, to, path) == Reach::complete);
        CHECK(finder.work_done() < 12 * mesh.triangle_count());
        navigation::SharedSearch exhaustive{mesh};
        REQUIRE(exhaustive.set_goal(to));
        exhaustive.advance();
        CHECK(reference::length_of(path) ==
              doctest::Approx(exhaustive.next_corner(from).value().distance_to_goal).epsilon(3e-3));
    }
}

TEST_CASE("paths through rows of trees are as short as a visibility graph's") {
    Random random(24);
    const auto map = reference::orchard(40, 16);
    Path path;
    for (const float radius : {0.0f, 0.25f}) {
        const Mesh mesh = reference::mesh_of(map, radius);
        Pathfinder finder{mesh};
        for (int query = 0; query < 15; ++query) {
            const glm::vec2 from(4 * random.below(2) + 3, random.below(14) + 1);
            const glm::vec2 to(4 * random.below(3) + 31, random.below(14) + 1);
            finder.find_path(from, to, path);
            CHECK(reference::length_of(path) ==
                  doctest::Approx(reference::shortest_length(mesh.walls(), from, to)).epsilon(1e-7));
        }
    }
}

TEST_CASE("a point among thousands of slivers is found by testing a few") {
    // Slivers fan out from the far corners to one row of trees.
    auto map = reference::orchard(4096, 4);
    map.height = 64;
    map.walkable.resize(4096 * 64, 1);
    const Mesh mesh = reference::mesh_of(map);
    Random random(25);
    std::vector<glm::vec2> points(3000);
    for (glm::vec2& point : points) {
        point = reference::random_point(random, map);
        if (random.chance(0.5f)) point = glm::vec2(0, 64) + (point - glm::vec2(0, 64)) * 0.01f;
        if (reference::clearance(map, glm::dvec2(point), 1) > 0) {
            CHECK(mesh.contains(point));
        }
    }
    CHECK(mesh.triangle_count() > 6000);
    CHECK(most_tested(mesh, points) < 100);
}

TEST_CASE("landmarks leave every length as it was, and save work among rooms") {
    Random random(26);
    Path path;
    Path plain_path;
    std::uint64_t plain_work = 0;
    std::uint64_t work = 0;
    for (int trial = 0; trial < 24; ++trial) {
        CAPTURE(trial);
        const bool has_rooms = trial % 2 == 0;
        const auto map = has_rooms ? rooms(random, 20)
                                   : reference::random_map(random, 70, 70, random.uniform(0.01f, 0.38f));
        const Mesh plain = reference::mesh_of(map, trial % 3 == 0 ? 0.3f : 0);
        Mesh mesh = plain;
        REQUIRE(mesh.set_landmarks(has_rooms ? 12 : 1 + random.below(5)));
        Pathfinder plain_finder{plain};
        Pathfinder finder{mesh};
        finder.reserve();
        path.points.reserve(500);
        for (int query = 0; query < 100; ++query) {
            const glm::vec2 from = reference::random_point(random, map);
            const glm::vec2 anywhere = reference::random_point(random, map);
            const glm::vec2 to = query % 2 == 0 ? anywhere : glm::vec2(glm::ivec2(anywhere));
            const Reach reach = plain_finder.find_path(from, to, plain_path);
            CHECK(support::runs_cleanly([&] { CHECK(finder.find_path(from, to, path) == reach); }));
            CHECK(reference::length_of(path) ==
                  doctest::Approx(reference::length_of(plain_path)).epsilon(1e-7));
            plain_work += has_rooms ? plain_finder.work_done() : 0;
            work += has_rooms ? finder.work_done() : 0;
        }
    }
    CHECK(3 * work < 2 * plain_work);
}

TEST_CASE("landmarks are limited in number, and can be taken away") {
    Mesh mesh = reference::mesh_of(reference::map_of({"..#.", ".#.."}));
    const std::size_t bare = mesh.memory_used();
    REQUIRE(mesh.set_landmarks(64));
    const std::size_t full = mesh.memory_used();
    CHECK(full > bare);
    CHECK(support::refused_with(mesh.set_landmarks(65), "at most 64, got 65"));
    CHECK(mesh.memory_used() == full);
    REQUIRE(mesh.set_landmarks(0));
    CHECK(mesh.memory_used() == bare);
    CHECK(Mesh().set_landmarks(4));
}

TEST_CASE("the validator names what is broken in a mesh") {
    namespace inner = navigation::detail;
    const Mesh mesh = reference::mesh_of(reference::map_of({"....", ".#..", "...."}));
    const auto finds = [&](const auto& damage, std::string_view cause) {
        inner::MeshData data = inner::MeshAccess::data_of(mesh);
        damage(data.surface);
        return support::refused_with(inner::validate(data), cause);
    };
    CHECK(finds([](inner::Surface& surface) { surface.triangles[0].across = surface.triangles[1].across; },
                "triangle 0"));
    CHECK(finds([](inner::Surface& surface) { surface.triangles[0].through_sides = 0; }, "dead end"));
    CHECK(finds([](inner::Surface& surface) { surface.twins[0] = 1; }, "twin"));
    CHECK(finds([](inner::Surface& surface) { surface.fans.pop_back(); }, "differ in length"));
    CHECK(finds(
        [](inner::Surface& surface) {
            for (glm::vec2& point : surface.points) point.x = -point.x;
        },
        "clockwise"));
}
