// Walls that stop only some units.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/navigation.hpp>

#include <cstdint>
#include <vector>

using namespace scenes;

namespace {

/// Whether a unit with these layers gets across x = 0.
bool crosses(const avoidance::Walls& walls, std::uint32_t layers) {
    // Its companion has every layer, so that walls are looked up for both at once.
    Scene scene{.walkers = {{.position = {-2, 0}, .goal = {2, 0}, .layers = layers},
                            {.position = {-2, 2}, .speed = 0, .layers = ~0U}},
                .walls = walls};
    return scene.all_arrive(3);
}

} // namespace

TEST_CASE("a gate stops only the layers that it is given") {
    const std::vector<tactica::Wall> gate{{{0, -9}, {0, 9}}};
    avoidance::Walls walls;
    support::require(walls.assign_tile(0, gate, 0b110));
    CHECK(crosses(walls, 0b001));
    CHECK(crosses(walls, 0));
    CHECK_FALSE(crosses(walls, 0b010));
    CHECK_FALSE(crosses(walls, 0b101));

    SUBCASE("other layers have tiles of their own") {
        support::require(walls.assign_tile(0, gate, 0b001));
        CHECK(walls.size() == 2);
        support::require(walls.assign_tile(0, {}, 0b110));
        CHECK(crosses(walls, 0b010));
        CHECK_FALSE(crosses(walls, 0b001));
    }
    SUBCASE("assign replaces all, and stops even a unit with no layer") {
        support::require(walls.assign(gate));
        CHECK(walls.size() == 1);
        CHECK_FALSE(crosses(walls, 0));
    }
}

TEST_CASE("each team keeps to its own ground of a map") {
    namespace navigation = tactica::navigation;
    const std::vector<std::uint8_t> areas(800, 1);
    navigation::Map map = support::must(navigation::Map::create({.width = 40, .height = 20, .areas = areas}));
    const auto kind = support::must(map.add_kind({.radius = 0.5f}));
    const navigation::RotatedRectangle gate{.centre = {16, 10}, .size = {2, 40}, .facing = {1, 0}};
    REQUIRE(map.place(1, gate, 1U << 1));
    navigation::MapPathfinder finder(map);
    Scene scene;
    for (const std::uint32_t team : {0U, 1U}) {
        support::require(finder.set_traveller({.kind = kind, .team = team}));
        for (std::uint32_t tile = 0; tile < map.tile_count(); ++tile)
            support::require(scene.walls.assign_tile(tile, finder.walls(tile), 1U << team));
        scene.add_block({10, 5 + 6 * team}, 2, 2, 1.5f, {.layers = 1U << team, .mask = 3, .team = team},
                        {40, 0});
    }
    scene.run(18);
    for (const Walker& walker : scene.walkers) {
        // The gate stops one team, and the edge of the map the other.
        CHECK(walker.position.x < (walker.team == 0 ? 14.51f : 39.51f));
        CHECK(walker.position.x > (walker.team == 0 ? 11 : 36));
    }
}
