#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/navigation.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

using namespace scenes;

namespace {

const Walker soldier{.radius = 0.35f, .speed = 3, .top_speed = 3.9f};

avoidance::Walls walls_of(const std::vector<tactica::Wall>& list) {
    return support::must(avoidance::Walls::create(list));
}

Walker soldier_at(vec2 position, vec2 goal) {
    Walker walker = soldier;
    walker.position = position;
    walker.goal = goal;
    return walker;
}

/// A star-shaped room with nooks and spikes of every angle, whose long walls are cut in two.
std::vector<vec2> jagged_room(tactica::Random& random, vec2 origin) {
    std::vector<vec2> corners;
    const int count = 8 + static_cast<int>(random.below(30));
    for (int i = 0; i < count; ++i) {
        const float angle = 6.2831f * static_cast<float>(i) / static_cast<float>(count);
        const float reach = random.uniform(3, 8);
        const vec2 corner = origin + vec2(tactica::math::cos(angle), tactica::math::sin(angle)) * reach;
        if (i > 0 && distance(corners.back(), corner) > 3)
            corners.push_back((corners.back() + corner) * 0.5f);
        corners.push_back(corner);
    }
    return corners;
}

} // namespace

TEST_CASE("a fence stops a unit a radius away, from either side") {
    for (const float side : {-1.0f, 1.0f}) {
        for (const float dt : {1.0f / 144, 0.05f, 1.0f, 10.0f}) {
            Scene scene{.walkers = {{.position = {0, 3 * side}, .goal = {0, -50 * side}}},
                        .walls = walls_of({{{-5, 0}, {0, 0}}, {{0, 0}, {5, 0}}}),
                        .dt = dt};
            scene.run(20);
            CHECK(scene.walkers[0].position.y * side == doctest::Approx(0.5).epsilon(0.001));
        }
    }
}

TEST_CASE("a fence holds a unit with no radius") {
    Scene scene{.walkers = {{.position = {300, 301}, .goal = {300, 0}, .radius = 0}},
                .walls = walls_of({{{295, 300}, {300, 300}}, {{300, 300}, {305, 300}}})};
    scene.run(20);
    CHECK(scene.walkers[0].position.y > 300);
    CHECK(scene.walkers[0].position.y < 300.01f);
}

TEST_CASE("a unit slides along a fence, over its joints and around its end") {
    std::vector<tactica::Wall> pieces;
    for (float x = -10; x < 5; ++x) pieces.push_back({{x, 0}, {x + 1, 0}});
    Scene scene{.walkers = {{.position = {-8, 0.5f}, .goal = {9, -3}}}, .walls = walls_of(pieces)};
    for (int tick = 0; tick < 240; ++tick) {
        scene.tick();
        const Walker& walker = scene.walkers[0];
        const vec2 nearest = tactica::detail::nearest_on_segment(walker.position, vec2(-10, 0), vec2(5, 0));
        REQUIRE(distance(walker.position, nearest) > 0.499f);
        if (walker.position.x < 4.5f) REQUIRE(walker.velocity.x == doctest::Approx(walker.wanted.x));
    }
    CHECK(scene.all_arrive(0));
}

TEST_CASE("a fence may be a single point, and pushes out a unit that overlaps it") {
    Scene scene{.walkers = {{.position = {-3, 0.1f}, .goal = {3, 0}},
                            {.position = {20, 0.1f}, .speed = 0},
                            {.position = {30, 0}, .speed = 0}},
                .walls = walls_of({{{0, 0}, {0, 0}}, {{15, 0}, {35, 0}}})};
    for (int tick = 0; tick < 100; ++tick) {
        scene.tick();
        REQUIRE(length(scene.walkers[0].position) > 0.499f);
    }
    CHECK(scene.all_arrive(0));
    CHECK(scene.walkers[1].position.y == doctest::Approx(0.5).epsilon(0.001));
    CHECK(scene.walkers[2].position.y == doctest::Approx(0.5).epsilon(0.001));
}

TEST_CASE("a unit keeps from a border what its radius exceeds the clearance by") {
    for (const float radius : {0.2f, 0.35f, 0.5f, 2.0f}) {
        for (const float start : {3.0f, 0.0f, -0.1f}) {
            Scene scene{.walkers = {{.position = {0, start}, .goal = {0, -9}, .radius = radius}},
                        .walls = walls_of(outline({{-9, 0}, {0, 0}, {9, 0}, {0, 20}}, 0.35f))};
            scene.run(5);
            CHECK(std::abs(scene.walkers[0].position.y - std::max(0.0f, radius - 0.35f)) < 1e-3f);
        }
    }
}

TEST_CASE("a unit walks along borders and through their corners at full speed") {
    tactica::Random random(3);
    for (const vec2 origin : {vec2(0), vec2(500, 300), vec2(-2040, 2040)}) {
        for (const std::vector<vec2>& room :
             {two_rooms(origin), jagged_room(random, origin), jagged_room(random, origin)}) {
            Scene scene{.walkers = {soldier},
                        .settings = {.wall_horizon = 0},
                        .walls = walls_of(outline(room, 0.35f))};
            Walker& walker = scene.walkers[0];
            for (std::size_t i = 0; i < 2 * room.size(); ++i) {
                // Each wall in both directions, from exactly on its corner.
                walker.position = room[(i + i % 2) / 2 % room.size()];
                const vec2 corner = room[(i + 2 - i % 2) / 2 % room.size()];
                const int ticks = 1 + static_cast<int>(distance(walker.position, corner) / (3 * scene.dt));
                for (int tick = 0; tick < ticks; ++tick) {
                    walker.wanted = tactica::detail::limited((corner - walker.position) / scene.dt, 3.0f);
                    scene.move();
                }
                REQUIRE(distance(walker.position, corner) < 0.01f);
            }
        }
    }
}

TEST_CASE("a unit that aims right at a corner does not slip through it") {
    tactica::Random random(4);
    for (const vec2 origin : {vec2(0), vec2(500, 300)}) {
        for (const std::vector<vec2>& room :
             {two_rooms(origin), jagged_room(random, origin), jagged_room(random, origin)}) {
            for (const vec2 corner : room) {
                Scene scene{.walkers = {soldier_at(origin, origin + (corner - origin) * 50.0f)},
                            .walls = walls_of(outline(room, 0.35f))};
                for (int tick = 0; tick < 100; ++tick) {
                    scene.tick();
                    REQUIRE(depth_outside(room, scene.walkers[0].position) < 0.002f);
                }
            }
        }
    }
}

TEST_CASE("no unit leaves the ground in a crush, at any tick length") {
    tactica::Random random(5);
    for (int trial = 0; trial < 24; ++trial) {
        const vec2 origin = trial % 2 == 0 ? vec2(0) : vec2(700, -300);
        const std::vector<vec2> room = jagged_room(random, origin);
        // Clearances of 0.35, 0.2 and 0 leave 0, 0.15 and the whole radius to keep.
        const float clearance = trial % 4 == 2 ? 0.2f : (trial % 8 == 3 ? 0 : 0.35f);
        Scene scene{.walls = walls_of(outline(room, clearance))};
        scene.add_block(origin - vec2(1.5f), 6, 6, 0.6f, soldier);
        for (int tick = 0; tick < 200; ++tick) {
            if (tick % 50 == 0) {
                const vec2 corner = room[random.below(static_cast<std::uint32_t>(room.size()))];
                for (Walker& walker : scene.walkers) walker.goal = origin + (corner - origin) * 1.5f;
            }
            scene.dt = random.chance(0.05f) ? random.uniform(0.5f, 3) : random.uniform(0.005f, 0.1f);
            scene.tick();
            float deepest = 0;
            for (const Walker& walker : scene.walkers)
                deepest = std::max(deepest, depth_outside(room, walker.position));
            REQUIRE(deepest < 0.002f);
            REQUIRE(scene.fastest() < 3.901f);
        }
    }
}

TEST_CASE("forty units crowd through a door 0.3 wide") {
    const vec2 origin(500, 300);
    const std::vector<vec2> rooms = two_rooms(origin);
    for (const float dt : {0.05f, 1.0f / 144}) {
        Scene scene{.settings = {.horizon = 0.5f}, .walls = walls_of(outline(rooms, 0.35f)), .dt = dt};
        scene.add_block(origin + vec2(-8, -3.5f), 5, 8, 1, soldier);
        float deepest = 0;
        CHECK(scene.run_until(40, [&] {
            std::size_t through = 0;
            for (Walker& walker : scene.walkers) {
                const vec2 place = walker.position - origin;
                deepest = std::max(deepest, depth_outside(rooms, walker.position));
                walker.goal = origin + (place.x < 0.9f ? vec2(std::max(0.0f, place.x + 1), 0)
                                                       : vec2(11, 1.5f * place.y));
                through += place.x > 0.85f ? 1 : 0;
            }
            return through == scene.walkers.size();
        }));
        CHECK(deepest < 0.002f);
        // Moving the start by centimetres moves this between 0.17 and 0.27.
        CHECK(scene.worst_overlap < 0.3f);
    }
}

TEST_CASE("a unit slightly behind a border is brought back, and one far behind is left") {
    const std::vector<vec2> rooms = two_rooms();
    for (const vec2 start :
         {vec2(-5, -6.05f), vec2(-12.1f, -6.1f), vec2(-0.7f, -0.3f), vec2(0, 0.45f), vec2(-5, -6.001f)}) {
        Scene scene{.walkers = {soldier_at(start, start)}, .walls = walls_of(outline(rooms, 0.35f))};
        scene.run(0.2f);
        CHECK(depth_outside(rooms, scene.walkers[0].position) < 1e-4f);
        CHECK(distance(scene.walkers[0].position, start) < depth_outside(rooms, start) + 1e-3f);
        scene.run(1);
        CHECK(scene.fastest() < 1e-3f);
    }
    Scene scene{.walkers = {soldier_at({-5, -7}, {-5, -7})}, .walls = walls_of(outline(rooms, 0.35f))};
    scene.tick();
    CHECK(scene.fastest() == 0);
}

TEST_CASE("a unit slides around a curve of very short walls") {
    std::vector<vec2> ring;
    for (float angle = 0; angle < 6.28f; angle += 0.004f)
        ring.push_back(vec2(tactica::math::cos(angle), tactica::math::sin(angle)) * 3.0f);
    for (const float clearance : {0.0f, 0.35f}) {
        Scene scene{.walkers = {soldier_at({2.6f, 0}, {0, 100})},
                    .settings = {.wall_horizon = 0.5f},
                    .walls = walls_of(outline(ring, clearance))};
        scene.run(14);
        CHECK(distance(scene.walkers[0].position, vec2(0, 2.65f + clearance)) < 0.1f);
        CHECK(length(scene.walkers[0].position) < 2.651f + clearance);
    }
}

TEST_CASE("walls stop an immovable unit, but do not push it") {
    Scene scene{.walkers = {{.position = {0, 1}, .radius = 2, .speed = 0, .priority = avoidance::immovable},
                            {.position = {8, 3}, .goal = {8, -9}, .priority = avoidance::immovable}},
                .walls = walls_of({{{-20, 0}, {20, 0}}})};
    scene.run(5);
    CHECK(scene.walkers[0].position == vec2(0, 1));
    CHECK(scene.walkers[1].position.y == doctest::Approx(0.5).epsilon(0.001));
}

TEST_CASE("a longer wall horizon brakes earlier") {
    Scene scene{.walkers = {{.position = {0, 2.5f}, .goal = {0, -9}}},
                .settings = {.wall_horizon = 4},
                .walls = walls_of({{{-5, 0}, {5, 0}}})};
    scene.tick();
    CHECK(scene.walkers[0].velocity.y == doctest::Approx(-0.5));
}

TEST_CASE("units follow a mesh's paths without being slowed or leaving it") {
    namespace navigation = tactica::navigation;
    tactica::Random random(6);
    constexpr int side = 24;
    for (const float radius : {0.35f, 0.49f, 0.05f}) {
        std::vector<std::uint8_t> cells(std::size_t{side} * side);
        for (std::uint8_t& cell : cells) cell = random.chance(0.75f) ? 1 : 0;
        const auto mesh = support::must(navigation::Mesh::from_grid(
            {.width = side, .height = side, .walkable = cells, .agent_radius = radius}));
        navigation::Pathfinder finder{mesh};
        Scene scene{.walkers = {{.radius = radius}},
                    .walls = support::must(avoidance::Walls::create(mesh.walls()))};
        Walker& walker = scene.walkers[0];
        float shortest = 0;
        float legs = 0;
        for (int trip = 0; trip < 20; ++trip) {
            const vec2 from{random.uniform(0, side), random.uniform(0, side)};
            tactica::Path path;
            REQUIRE(finder.find_path(from, vec2(side) - from, path) != tactica::Reach::absent);
            walker.position = path.points[0];
            for (const vec2 corner : path.points) {
                shortest += distance(walker.position, corner) / walker.speed;
                ++legs;
                for (int tick = 0; tick < 400 && distance(walker.position, corner) > 0.01f; ++tick) {
                    walker.wanted =
                        tactica::detail::limited((corner - walker.position) / scene.dt, walker.speed);
                    scene.move();
                    REQUIRE(distance(walker.position, *mesh.nearest_point(walker.position)) < 1e-3f);
                }
                REQUIRE(distance(walker.position, corner) <= 0.01f);
            }
        }
        // The last tick of each leg is a short one.
        CHECK(scene.seconds < shortest + legs * scene.dt);
    }
}

TEST_CASE("bad walls are refused by number, and change nothing") {
    avoidance::Walls walls = walls_of({{{0, 0}, {1, 0}}});
    const auto with = [&](const tactica::Wall& wall) {
        return walls.assign(std::vector<tactica::Wall>{{}, {}, wall});
    };
    CHECK(support::refused_with(with({.from = {support::nan, 0}}), "wall 2 must have finite ends"));
    CHECK(support::refused_with(with({.to = {0, 2e9f}}), "wall 2 must have finite ends"));
    CHECK(support::refused_with(with({.clearance = -1}), "wall 2 must have a clearance from 0"));
    CHECK(
        support::refused_with(with({.clearance = support::infinity}), "wall 2 must have a clearance from 0"));
    CHECK(walls.size() == 1);
    CHECK(with({}));
    CHECK(walls.size() == 3);
    CHECK(walls.assign({}));
    CHECK(walls.size() == 0);
}
