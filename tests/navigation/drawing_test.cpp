#include "map_scenes.hpp"
#include "tests/support/sketch.hpp"

#include <tactica/navigation.hpp>

#include <array>
#include <set>
#include <utility>

namespace {

using support::Category;
using support::Sketch;
using support::sketch_of;

tactica::navigation::Mesh rocky_mesh() {
    tactica::Random random(2);
    const reference::CostGrid grid = reference::rocky(random, 40, 30, 12, 5);
    return support::must(tactica::navigation::Mesh::from_grid(
        {.width = grid.width, .height = grid.height, .walkable = grid.areas, .agent_radius = 0.3f}));
}

} // namespace

TEST_CASE("a mesh draws its walls, and each side between two triangles once") {
    tactica::navigation::Mesh mesh = rocky_mesh();
    Sketch expected;
    expected.walls(mesh.walls());
    std::set<std::array<float, 4>> sides;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const std::array<glm::vec2, 3> corners = mesh.triangle(i);
        for (std::size_t side = 0; side < 3; ++side) {
            const glm::vec2 from = corners[side];
            const glm::vec2 to = corners[(side + 1) % 3];
            if (sides.contains({to.x, to.y, from.x, from.y})) expected.line(Category::mesh, from, to);
            sides.insert({from.x, from.y, to.x, to.y});
        }
    }
    CHECK(expected.count(Category::mesh) > 50);
    CHECK(sketch_of(mesh) == expected);
    CHECK(sketch_of(tactica::navigation::Mesh(std::move(mesh))) == expected);
    CHECK(sketch_of(mesh).is_empty()); // NOLINT(bugprone-use-after-move)
}

TEST_CASE("a path and a follower draw their legs") {
    const tactica::navigation::Mesh mesh = rocky_mesh();
    tactica::navigation::Pathfinder finder(mesh);
    tactica::navigation::Follower follower{.goal = {39, 29}};
    tactica::Path path;
    Sketch drawn;
    draw(path, drawn);
    CHECK(drawn.is_empty());
    CHECK(sketch_of(follower).is_empty());

    REQUIRE(finder.find_path({1, 1}, follower.goal, path) != tactica::Reach::absent);
    REQUIRE(path.points.size() > 2);
    Sketch expected;
    expected.path(path.points);
    draw(path, drawn);
    CHECK(drawn == expected);

    REQUIRE(tactica::navigation::follow(follower, {1, 1}, 0.1f, finder, path));
    Sketch ahead;
    ahead.path(follower.points_ahead());
    CHECK(ahead.count(Category::path) >= 2);
    CHECK(sketch_of(follower) == ahead);
}

TEST_CASE("a map's finder draws the walls that its own team meets") {
    tactica::Random random(4);
    reference::Map map = reference::map_for(reference::rocky(random, 70, 50, 10, 6), {.radius = 0.4f});
    REQUIRE(map.place(1, tactica::navigation::Cells{10, 20, 40, 2}, 1));
    std::array<Sketch, 2> expected;
    for (const std::uint32_t team : {0U, 1U}) {
        reference::MapPathfinder finder = reference::finder_for(map, {.team = team});
        for (std::uint32_t tile = 0; tile < map.tile_count(); ++tile)
            expected[team].walls(finder.walls(tile));
        CHECK(sketch_of(finder) == expected[team]);
    }
    CHECK(expected[0] != expected[1]);

    const reference::MapPathfinder finder(map);
    const reference::Map moved = std::move(map);
    CHECK(sketch_of(finder).is_empty());
    CHECK(sketch_of(reference::MapPathfinder(moved)) == expected[0]);
}
