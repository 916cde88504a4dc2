#include "reference.hpp"

#include <array>
#include <cstdint>
#include <vector>

using namespace tactica;
using navigation::Mesh;

TEST_CASE("a walk stops at the first wall and gives its normal") {
    const Mesh mesh = reference::mesh_of(reference::map_of({".....", "..#..", "....."}), 0.25f);
    const navigation::Walk stopped = mesh.walk({0.5f, 1.5f}, {4.5f, 1.5f});
    CHECK(stopped.is_blocked);
    CHECK(stopped.end == glm::vec2(1.75f, 1.5f));
    CHECK(stopped.normal == glm::vec2(-1, 0));

    const Walk grazing = mesh.walk({0.5f, 0.75f}, {4.5f, 0.75f});
    CHECK(!grazing.is_blocked);
    CHECK(grazing.end == glm::vec2(4.5f, 0.75f));
    CHECK(mesh.walk({0.5f, 0.751f}, {4.5f, 0.751f}).is_blocked);
    CHECK(mesh.walk({1, 0.25f}, {9, 0.25f}).normal == glm::vec2(-1, 0));
    CHECK(mesh.walk({2.5f, 1.5f}, {2.5f, 1.5f}).is_blocked);
}

TEST_CASE("a slide goes on along a wall, and ends in a corner") {
    const Mesh mesh = reference::mesh_of(reference::map_of({".....", "....."}), 0.25f);
    CHECK(mesh.slide({1, 1}, {2, 1.5f}) == glm::vec2(2, 1.5f));
    CHECK(mesh.slide({1, 1}, {3, -4}) == glm::vec2(3, 0.25f));
    CHECK(mesh.slide({1, 1}, {30, -40}) == glm::vec2(4.75f, 0.25f));
    CHECK(mesh.slide({1, 0.25f}, {1, -1}) == glm::vec2(1, 0.25f));
}

TEST_CASE("nothing passes between cells that touch at a corner") {
    const Mesh mesh = reference::mesh_of(reference::map_of({".#", "#."}));
    glm::vec2 walker(0.5f, 0.5f);
    glm::vec2 slider(0.5f, 0.75f);
    Path path{{walker}};
    for (int tick = 0; tick < 20; ++tick) {
        walker = mesh.walk(walker, {1.5f, 1.5f}).end;
        slider = mesh.slide(slider, tick % 2 == 0 ? glm::vec2(1, 1.5f) : glm::vec2(1.5f, 1.5f));
        CHECK(navigation::Pathfinder{mesh}.find_path(path.points.back(), {1.5f, 1.5f}, path) ==
              Reach::partial);
    }
    for (const glm::vec2& end : {walker, slider, path.points.back()}) {
        CHECK(end.x + end.y < 2);
        CHECK(end.x + end.y > 1.999f);
    }
}

TEST_CASE("a line that skims a wall and ends at touching cells can be walked again") {
    // The line x = 2 has a wall on its right at the start, then one on its left, and ends between two cells.
    const Mesh mesh = reference::mesh_of(
        reference::map_of({"..#.", "....", "....", "....", "....", "....", ".#..", "....", "..##", "##.."}));
    const glm::vec2 from(2, 0);
    const Walk walk = mesh.walk(from, {2, 10});
    CHECK(walk.end.y == doctest::Approx(9));
    CHECK(!mesh.walk(from, walk.end).is_blocked);
    Path path;
    CHECK(navigation::Pathfinder{mesh}.find_path(from, {2.001f, 9.001f}, path) == Reach::partial);
    CHECK(!mesh.walk(path.points[path.points.size() - 2], path.points.back()).is_blocked);
}

TEST_CASE("a path may bend round a corner that touches other ground") {
    const std::vector<glm::vec2> vertices{{0, 0}, {4, 4}, {-4, 4}, {-4, -4}, {4, -4}, {4, -1}, {4, 1}};
    const std::vector<std::uint32_t> indices{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 5, 6};
    const Mesh mesh = support::must(Mesh::from_polygons({.vertices = vertices, .indices = indices}));
    Path path;
    CHECK(navigation::Pathfinder{mesh}.find_path({2, 3}, {2, -3}, path) == Reach::complete);
    CHECK(path.points == std::vector<glm::vec2>{{2, 3}, {0, 0}, {2, -3}});
    CHECK(!mesh.walk({0, 0}, {2, -3}).is_blocked);
    CHECK(!mesh.walk({0, 0}, {2, 0}).is_blocked);
    CHECK(mesh.walk({-2, 0}, {2, 0}).is_blocked);
}

TEST_CASE("walls, nearest points and the ends of walks and slides all count as walkable") {
    Random random(12);
    for (int trial = 0; trial < 120; ++trial) {
        CAPTURE(trial);
        const float cell = trial % 2 == 0 ? 1 : random.uniform(0.1f, 40);
        const float radius = trial % 3 == 0 ? 0 : random.uniform(0, 0.7f);
        const auto map =
            reference::random_map(random, trial % 4 == 0 ? 300 : 20, 12, random.uniform(0.02f, 0.2f));
        const Mesh mesh = reference::mesh_of(map, radius * cell, cell);
        for (const navigation::Wall& wall : mesh.walls()) {
            const glm::vec2 on_wall = wall.from + (wall.to - wall.from) * random.uniform();
            CHECK(mesh.nearest_point(on_wall) == on_wall);
            CHECK(!mesh.walk(on_wall, wall.to).is_blocked);
            CHECK(!mesh.walk(wall.to, on_wall).is_blocked);
        }
        for (int query = 0; query < 100; ++query) {
            const glm::vec2 anywhere = reference::random_point(random, map, cell);
            const glm::vec2 from = mesh.nearest_point(anywhere).value();
            CHECK(mesh.contains(from));
            float least = tactica::detail::distance(anywhere, from);
            for (const Wall& wall : mesh.walls()) {
                least =
                    std::min(least, tactica::detail::distance(anywhere, tactica::detail::nearest_on_segment(
                                                                            anywhere, wall.from, wall.to)));
            }
            CHECK(tactica::detail::distance(anywhere, from) < least + 1e-3f * cell);

            const glm::vec2 to = reference::random_point(random, map, cell);
            const Walk walk = mesh.walk(from, to);
            CHECK(!mesh.walk(from, walk.end).is_blocked);
            CHECK(!mesh.walk(walk.end, from).is_blocked);
            if (walk.is_blocked) CHECK(tactica::detail::dot(walk.normal, to - from) < 0);
            for (const float share : {0.2f, 0.5f, 0.8f, 1.0f}) {
                const glm::dvec2 point = glm::dvec2(from + (walk.end - from) * share) / double{cell};
                CHECK(reference::clearance(map, point, 1) > radius - 1e-3);
            }
        }
    }
}

TEST_CASE("a unit that slides for ever stays on its island, and never moves farther than it meant to") {
    Random random(13);
    Path path;
    for (int trial = 0; trial < 30; ++trial) {
        CAPTURE(trial);
        const auto map = reference::random_map(random, 20, 20, 0.35f);
        const Mesh mesh = reference::mesh_of(map, trial % 2 == 0 ? 0 : 0.3f);
        const glm::vec2 home = mesh.nearest_point({10.3f, 10.4f}).value();
        glm::vec2 unit = home;
        for (int tick = 0; tick < 1000; ++tick) {
            const std::uint32_t choice = random.below(49);
            const glm::vec2 move =
                (glm::vec2(choice % 7, choice / 7) - 3.0f) * (tick % 2 == 0 ? 0.25f : 0.13f);
            const glm::vec2 end = mesh.slide(unit, unit + move);
            CHECK(tactica::detail::distance(end, unit + move) < tactica::detail::length(move) + 1e-4f);
            CHECK(tactica::detail::distance(end, unit) < tactica::detail::length(move) + 1e-4f);
            unit = end;
        }
        CHECK(navigation::Pathfinder{mesh}.find_path(home, unit, path) == Reach::complete);
    }
}

TEST_CASE("huge, tiny and non-finite points give no new NaN") {
    const std::array<float, 8> values{0, 1e-42f, 1.5f, -1e9f, 3e38f, -3e38f, support::nan, support::infinity};
    Random random(14);
    Path path;
    for (const float cell : {1e-6f, 1.0f, 1e6f}) {
        const Mesh mesh = reference::mesh_of(reference::map_of({"....", ".#..", "...."}), 0.2f * cell, cell);
        navigation::Pathfinder finder{mesh};
        const auto point = [&] {
            const std::uint32_t choice = random.below(64);
            return glm::vec2(values[choice % 8], values[choice / 8]);
        };
        for (int query = 0; query < 1000; ++query) {
            const glm::vec2 from = point();
            const glm::vec2 to = point();
            const bool is_usable = tactica::detail::is_finite(from) && tactica::detail::is_finite(to);
            CHECK(mesh.nearest_point(from).has_value() == tactica::detail::is_finite(from));
            CHECK((finder.find_path(from, to, path) != Reach::absent) == is_usable);
            for (const glm::vec2& corner : path.points) CHECK(mesh.contains(corner));
            const Walk walk = mesh.walk(from, to);
            CHECK(tactica::detail::is_finite(walk.normal));
            CHECK((is_usable ? mesh.contains(walk.end) : walk.is_blocked));
            if (is_usable) CHECK(mesh.contains(mesh.slide(from, to)));
        }
    }
}
