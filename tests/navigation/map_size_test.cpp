// Ground that makes searches slow. Work is counted, not timed.

#include "map_scenes.hpp"

#include <cmath>
#include <vector>

namespace {

using namespace tactica;
using namespace reference;
using glm::vec2;
using navigation::Cells;
using navigation::MapChange;
using navigation::Pathfinder;

/// Passages one cell wide through all the cells with two odd coordinates, with one way between any two.
CostGrid maze(Random& random, int width, int height) {
    CostGrid grid = meadow(width, height);
    std::fill(grid.areas.begin(), grid.areas.end(), 0);
    std::vector<glm::ivec2> trail{{1, 1}};
    while (!trail.empty()) {
        const glm::ivec2 cell = trail.back();
        grid.areas[grid.index_of(cell)] = grass;
        std::vector<glm::ivec2> choices;
        for (const glm::ivec2& step :
             {glm::ivec2(2, 0), glm::ivec2(-2, 0), glm::ivec2(0, 2), glm::ivec2(0, -2)}) {
            const glm::ivec2 next = cell + step;
            const bool is_inside = next.x > 0 && next.y > 0 && next.x < width && next.y < height;
            if (is_inside && grid.cost_of(next) == 0) choices.push_back(next);
        }
        if (choices.empty()) {
            trail.pop_back();
            continue;
        }
        trail.push_back(choices[random.below(static_cast<std::uint32_t>(choices.size()))]);
        grid.areas[grid.index_of((cell + trail.back()) / 2)] = grass;
    }
    return grid;
}

/// Holds seeded paths against a mesh's, which are the shortest. The map's may be `stretch` times as long, and
/// must take less work than the map has cells.
void check_paths_on(const CostGrid& grid, double stretch) {
    Random random(61);
    const Mesh mesh = mesh_of({grid.width, grid.height, grid.areas}, 0.35f);
    const Map map = map_for(grid, {.radius = 0.35f});
    MapPathfinder finder{map};
    Pathfinder exact{mesh};
    Path path;
    Path shortest;
    for (int query = 0; query < 12; ++query) {
        const vec2 from = *mesh.nearest_point(random_point(random, map));
        const vec2 to = *mesh.nearest_point(random_point(random, map));
        const Reach reach = finder.find_path(from, to, path);
        REQUIRE(reach == exact.find_path(from, to, shortest));
        CHECK(finder.work_done() < grid.areas.size());
        CHECK(is_walkable_throughout(finder, path));
        CHECK(tactica::detail::distance(path.points.back(), to) ==
              doctest::Approx(tactica::detail::distance(shortest.points.back(), to)).epsilon(1e-3));
        if (reach == Reach::complete) CHECK(length_of(path) < stretch * length_of(shortest) + 0.1);
    }
}

TEST_CASE("a map's paths through an orchard are nearly shortest") {
    check_paths_on({400, 48, orchard(400, 48).walkable}, 1.05);
}

TEST_CASE("a map's paths through a maze are the shortest, and end as near as they can once it is cut") {
    Random random(62);
    CostGrid grid = maze(random, 301, 71);
    check_paths_on(grid, 1.0001);
    for (int y = 0; y < grid.height; ++y) grid.areas[grid.index_of({150, y})] = 0;
    check_paths_on(grid, 1.0001);
}

TEST_CASE("on a map of 2,048 a side, neither a long detour nor a goal out of reach takes much work") {
    constexpr int side = 2048;
    Map map = support::must(Map::create({side, side, meadow(side, side).areas}));
    // Three fences, open at opposite ends.
    for (const int fence : {1, 2, 3}) {
        REQUIRE(map.place(static_cast<std::uint64_t>(fence),
                          Cells{fence == 2 ? 8 : 0, 512 * fence, side - 8, 1}));
    }
    REQUIRE(map.add_kind({}));
    MapPathfinder finder{map};
    Path path;
    REQUIRE(finder.find_path({8, 1}, {8, side}, path) == Reach::complete);
    CHECK(length_of(path) == doctest::Approx(4 * std::hypot(side - 16, 511) + 3).epsilon(1e-5));
    CHECK(finder.work_done() < side * side / 4);

    const MapChange change = support::must(map.place(4, Cells{0, 1024, 8, 1}));
    CHECK(change.tiles.size() <= 4);
    REQUIRE(finder.find_path({8, 1000}, {30, side}, path) == Reach::partial);
    CHECK(tactica::detail::distance(path.points.back(), vec2(30, 1024)) < 0.01f);
    CHECK(finder.work_done() < 1000);
}

} // namespace
