#include "scene.hpp"
#include "tests/support/sketch.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace {

using namespace scenes;
using support::Category;
using support::Sketch;
using support::sketch_of;

/// A line from each walker to the nearest few in range that its mask takes in.
Sketch nearest_few(const Scene& scene) {
    Sketch sketch;
    for (const Walker& walker : scene.walkers) {
        std::vector<vec2> others;
        const auto gap = [&](vec2 place) { return distance(place, walker.position); };
        for (const Walker& other : scene.walkers) {
            if (&other != &walker && (walker.mask & other.layers) != 0 &&
                gap(other.position) < scene.settings.range)
                others.push_back(other.position);
        }
        std::ranges::sort(others, {}, gap);
        others.resize(std::min(others.size(), static_cast<std::size_t>(scene.settings.neighbour_cap)));
        for (const vec2 other : others) sketch.line(Category::neighbour, walker.position, other);
    }
    return sketch;
}

} // namespace

TEST_CASE("a crowd draws a line to each unit that another avoids") {
    Scene scene{.settings = {.neighbour_cap = 4}};
    tactica::Random random(5);
    for (std::uint32_t i = 0; i < 60; ++i) {
        const vec2 position{random.uniform(0, 25), random.uniform(0, 25)};
        scene.walkers.push_back({.position = position, .radius = 0.2f, .layers = i % 7 == 0 ? 2U : 1U});
    }
    scene.walkers[3].position.x = support::nan;
    CHECK(sketch_of(scene.crowd).is_empty());
    const Sketch expected = nearest_few(scene);
    REQUIRE(expected.shapes.size() > 150);
    scene.tick();
    CHECK(sketch_of(scene.crowd) == expected);

    SUBCASE("and keeps them through a pause, a refusal and other settings") {
        scene.walkers.resize(9);
        CHECK(scene.crowd.step(scene.units(), 0));
        CHECK_FALSE(scene.crowd.step(scene.units(), -1));
        CHECK(scene.crowd.set_settings({.neighbour_cap = 32}));
        scene.crowd.reserve(1000);
        CHECK(sketch_of(scene.crowd) == expected);
    }
    SUBCASE("and none for units that have left") {
        scene.walkers.resize(20);
        const Sketch fewer = nearest_few(scene);
        scene.tick();
        CHECK(sketch_of(scene.crowd) == fewer);
        scene.walkers.clear();
        scene.tick();
        CHECK(sketch_of(scene.crowd).is_empty());
    }
    SUBCASE("which a copy shares and a move takes along") {
        CHECK(sketch_of(avoidance::Crowd(scene.crowd)) == expected);
        CHECK(sketch_of(avoidance::Crowd(std::move(scene.crowd))) == expected);
        CHECK(sketch_of(scene.crowd).is_empty());
    }
}

TEST_CASE("walls draw those that stop a unit's layers") {
    const std::vector<tactica::Wall> rooms = outline(two_rooms(), 0.35f);
    const std::vector<tactica::Wall> gate{{{1e9f, -1e9f}, {1e9f, 0}}, {{3, 3}, {3, 3}}};
    avoidance::Walls walls;
    CHECK(sketch_of(walls).is_empty());
    REQUIRE(walls.assign(rooms));
    REQUIRE(walls.assign_tile(9, gate, 2));
    Sketch expected;
    expected.walls(rooms);
    CHECK(sketch_of(walls, 1U) == expected);
    expected.walls(gate);
    CHECK(sketch_of(walls, 2U) == expected);
    CHECK(sketch_of(avoidance::Walls(std::move(walls))) == expected);
    CHECK(sketch_of(walls).is_empty()); // NOLINT(bugprone-use-after-move)
}
