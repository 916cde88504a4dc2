#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/navigation.hpp>

#include <cstdint>
#include <tuple>
#include <vector>

namespace {

using namespace scenes;
using tactica::Wall;
namespace navigation = tactica::navigation;

/// Each wall with its joints, in the caller's order.
auto joints_of(const avoidance::detail::WallTree& tree) {
    using avoidance::detail::Segment;
    std::vector<Segment> walls;
    tree.for_each(tactica::detail::Box::around(vec2(0), 1e6f), [&](const Segment& wall) {
        walls.push_back(wall);
        return true;
    });
    std::sort(walls.begin(), walls.end(),
              [](const Segment& a, const Segment& b) { return a.index < b.index; });
    std::vector<std::tuple<vec2, vec2, int, vec2, int, vec2>> joints;
    joints.reserve(walls.size());
    for (const Segment& wall : walls) {
        joints.emplace_back(wall.from, wall.to, static_cast<int>(wall.start.kind), wall.start.normal,
                            static_cast<int>(wall.end.kind), wall.end.normal);
    }
    return joints;
}

TEST_CASE("walls replaced a tile at a time are joined as if they came in one list") {
    tactica::Random random(21);
    const auto point = [&] {
        const auto x = static_cast<float>(random.below(5));
        return vec2(x, static_cast<float>(random.below(5)));
    };
    std::vector<std::vector<Wall>> tiles(37);
    avoidance::detail::WallTree tiled;
    avoidance::detail::WallTree whole;
    for (int edit = 0; edit < 400; ++edit) {
        const std::uint32_t tile = random.below(std::min(37U, 2 + static_cast<std::uint32_t>(edit) / 4));
        const vec2 offset(tile % 6 * 4, tile / 6 * 4);
        tiles[tile].resize(random.below(7));
        for (Wall& wall : tiles[tile]) wall = {offset + point(), offset + point(), random.uniform(-0.2f, 1)};
        for (Wall& wall : tiles[tile]) wall.clearance = std::max(wall.clearance, 0.0f);
        tiled.replace(tile, tiles[tile]);
        std::vector<Wall> all;
        for (const std::vector<Wall>& walls : tiles) all.insert(all.end(), walls.begin(), walls.end());
        whole.build(all);
        REQUIRE(tiled.validate());
        REQUIRE(tiled.size() == all.size());
        REQUIRE(tiled.largest_clearance() == whole.largest_clearance());
        REQUIRE((joints_of(tiled) == joints_of(whole)));
    }
}

TEST_CASE("a bad tile of walls is refused, and assign drops all tiles") {
    const std::vector<Wall> fence{{{0, 0}, {5, 0}}};
    avoidance::Walls walls;
    REQUIRE(walls.assign_tile(9, fence));
    CHECK(support::refused_with(walls.assign_tile(65'536, fence), "tile must be at most 65535"));
    CHECK(support::refused_with(walls.assign_tile(9, std::vector<Wall>{{}, {{support::nan, 0}}}),
                                "wall 1 must"));
    REQUIRE(walls.assign_tile(0, fence));
    CHECK(walls.size() == 2);
    REQUIRE(walls.assign(fence));
    CHECK(walls.size() == 1);
}

TEST_CASE("a crowd is stopped by a building on a map, across tiles, until it is removed") {
    const std::vector<std::uint8_t> cells(std::size_t{48} * 48, 1);
    navigation::Map map = support::must(navigation::Map::create({48, 48, cells}));
    REQUIRE(map.add_kind({.radius = 0.5f}));
    navigation::MapPathfinder finder{map};
    Scene scene;
    const auto run_after = [&](const navigation::MapChange& change) {
        for (const std::uint32_t tile : change.tiles)
            REQUIRE(scene.walls.assign_tile(tile, finder.walls(tile)));
        scene.run(30);
    };
    // Each slides along the wall to where two tiles meet, and gets a fifth nearer to there each second.
    for (const float y : {16.4375f, 32.4375f})
        scene.walkers.push_back({.position = {10, y - 9}, .goal = {25, y}});
    run_after(support::must(map.place(1, navigation::Cells{16, 0, 2, 48})));
    for (const Walker& walker : scene.walkers)
        CHECK(distance(walker.position, vec2(15.5f, walker.goal.y)) < 0.2f);
    run_after(support::must(map.remove(1)));
    for (const Walker& walker : scene.walkers) CHECK(distance(walker.position, walker.goal) < 0.2f);
}

} // namespace
