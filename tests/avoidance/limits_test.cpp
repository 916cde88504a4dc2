// Limits of acceleration and turn rate, and units that move only along their facing.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

using namespace scenes;

namespace {

using tactica::detail::cross;
using tactica::detail::dot;

constexpr Walker horse{.radius = 0.6f,
                       .speed = 6,
                       .top_speed = 7,
                       .acceleration = 4,
                       .turn_rate = 2,
                       .moves_along_facing = true,
                       .facing = {1, 0}};

Walker horse_from(vec2 position, vec2 goal) {
    Walker made = horse;
    made.position = position;
    made.goal = goal;
    return made;
}

/// The most that any unit did in one tick.
struct Extremes {
    float acceleration = 0;
    float turn_rate = 0;
    /// Sideways or backward.
    float slip = 0;

    /// Runs until all have arrived, and says whether they did.
    bool watch(Scene& scene, float limit) {
        std::vector<Walker> before = scene.walkers;
        return scene.run_until(limit, [&] {
            for (std::size_t i = 0; i < before.size(); ++i) include(before[i], scene.walkers[i], scene.dt);
            before = scene.walkers;
            return std::all_of(before.begin(), before.end(),
                               [](const Walker& walker) { return walker.has_arrived; });
        });
    }

    void include(const Walker& was, const Walker& is, float dt) {
        acceleration = std::max(acceleration, distance(was.velocity, is.velocity) / dt);
        turn_rate = std::max(
            turn_rate, std::abs(std::atan2(cross(was.facing, is.facing), dot(was.facing, is.facing))) / dt);
        slip = std::max({slip, std::abs(cross(is.facing, is.velocity)), -dot(is.facing, is.velocity)});
    }
};

} // namespace

TEST_CASE("a unit speeds up and brakes at its acceleration") {
    Scene scene{.walkers = {{.wanted = {0, 2}, .acceleration = 4}, {.position = {50, 0}, .wanted = {0, 2}}},
                .tells_limits = true};
    for (int tick = 1; tick <= 12; ++tick) {
        scene.move();
        CHECK(scene.walkers[0].velocity.y == doctest::Approx(std::min(2.0, 0.2 * tick)));
        CHECK(scene.walkers[1].velocity == vec2(0, 2));
    }
    scene.walkers[0].wanted = vec2(0);
    scene.move();
    CHECK(scene.walkers[0].velocity.y == doctest::Approx(1.8));
}

TEST_CASE("a facing turns at its rate, and only a unit that moves along it waits for that") {
    for (const bool moves_along_facing : {false, true}) {
        Scene scene{.walkers = {{.wanted = {-2, 0},
                                 .turn_rate = std::numbers::pi_v<float>,
                                 .moves_along_facing = moves_along_facing,
                                 .facing = {3, 0}}},
                    .tells_limits = true};
        const Walker& walker = scene.walkers[0];
        for (int tick = 0; tick < 9; ++tick) scene.move();
        CHECK(walker.facing.x == doctest::Approx(std::cos(0.45 * std::numbers::pi)).epsilon(1e-3));
        CHECK(walker.velocity == (moves_along_facing ? vec2(0) : walker.wanted));
        for (int tick = 0; tick < 12; ++tick) scene.move();
        CHECK(distance(walker.facing, vec2(-1, 0)) < 1e-5f);
        CHECK(distance(walker.velocity, walker.wanted) < 1e-5f);
    }
}

TEST_CASE("a unit at rest keeps its facing, and one with none faces its way") {
    Scene scene{
        .walkers = {{.facing = {0.6f, 0.8f}}, {.position = {9, 0}, .wanted = {0, -2}, .turn_rate = 0.1f}},
        .tells_limits = true};
    for (int tick = 0; tick < 50; ++tick) scene.move();
    CHECK(distance(scene.walkers[0].facing, vec2(0.6f, 0.8f)) < 1e-6f);
    CHECK(scene.walkers[1].facing == vec2(0, -1));
}

TEST_CASE("limits of 0 change no result") {
    Scene plain;
    plain.add_circle(12, 4);
    Scene told = plain;
    told.tells_limits = true;
    plain.run(4);
    told.run(4);
    for (std::size_t i = 0; i < 12; ++i) CHECK(told.walkers[i].position == plain.walkers[i].position);
}

TEST_CASE("a rider brakes in time for its goal, wherever that lies") {
    for (const vec2 goal : {vec2(30, 0), vec2(-20, 0), vec2(1, 3), vec2(0, -15)}) {
        Scene scene{.walkers = {horse_from(vec2(0), goal)}, .tells_goals = true, .tells_limits = true};
        CHECK(Extremes().watch(scene, 9));
        float furthest = 0;
        scene.run_until(3, [&] {
            furthest = std::max(furthest, distance(scene.walkers[0].position, goal));
            return false;
        });
        CHECK(furthest <= horse.radius);
        CHECK(scene.fastest() < 0.01f);
    }
}

TEST_CASE("cavalry rides through cavalry within its limits, and neither slides nor overlaps") {
    for (const float spacing : {1.5f, 2.0f, 3.0f}) {
        Scene scene{.tells_goals = true, .tells_limits = true};
        Walker westward = horse;
        westward.facing = {-1, 0};
        scene.add_block({-15 - 2 * spacing, 0}, 3, 6, spacing, horse, {50, 0});
        scene.add_block({15, 0}, 3, 6, spacing, westward, {-50, 0});
        Extremes seen;
        CHECK(seen.watch(scene, 45));
        CHECK(seen.acceleration == doctest::Approx(horse.acceleration).epsilon(1e-3));
        CHECK(seen.turn_rate < horse.turn_rate * 1.001f);
        CHECK(seen.slip < 1e-5f);
        CHECK(scene.worst_overlap < 0.25f);
    }
}

TEST_CASE("riders stop short of a line that they cannot get round") {
    Scene scene{.tells_limits = true};
    scene.add_block({-30, -3}, 3, 4, 2, horse, {60, 0});
    scene.add_block({0, -20}, 1, 40, 1, {.speed = 0, .team = 1});
    scene.run(8);
    CHECK(scene.worst_overlap < 0.2f);
    for (std::size_t i = 0; i < 12; ++i) CHECK(std::abs(scene.walkers[i].position.x + 5) < 5);
}

TEST_CASE("a rider brakes for a wall within its limits, and goes on along it") {
    for (const float clearance : {0.0f, 0.6f}) {
        for (const float slant : {0.0f, 20.0f, 100.0f}) {
            Scene scene{
                .walkers = {horse_from(vec2(0), {40, slant})}, .tells_goals = true, .tells_limits = true};
            const tactica::Wall wall{{20 - clearance, -500}, {20 - clearance, 500}, clearance};
            support::require(scene.walls.assign({&wall, 1}));
            Extremes seen;
            CHECK_FALSE(seen.watch(scene, 25));
            CHECK(seen.acceleration < horse.acceleration * 1.001f);
            CHECK(seen.slip < 1e-5f);
            CHECK(distance(scene.walkers[0].position, vec2(19.4f, slant)) < 2);
        }
    }
}

TEST_CASE("walls win over limits") {
    const std::vector<vec2> rooms = two_rooms();
    tactica::Random random(9);
    for (const float dt : {0.05f, 0.5f}) {
        Scene scene{.walls = support::must(avoidance::Walls::create(outline(rooms, 0.35f))),
                    .dt = dt,
                    .tells_limits = true};
        scene.add_block({-11, -5}, 6, 6, 1.9f, {.radius = 0.35f, .speed = 6, .top_speed = 7, .turn_rate = 1});
        for (Walker& walker : scene.walkers) {
            walker.goal = {random.uniform(-40, 40), random.uniform(-40, 40)};
            walker.velocity = tactica::detail::limited(walker.goal, 7.0f);
            walker.acceleration = random.uniform(0.1f, 5);
            walker.moves_along_facing = random.chance(0.5f);
        }
        float deepest = 0;
        scene.run_until(10, [&] {
            for (const Walker& walker : scene.walkers)
                deepest = std::max(deepest, depth_outside(rooms, walker.position));
            return false;
        });
        CHECK(deepest < 0.001f);
    }
}

TEST_CASE("riders file through a door") {
    Scene scene{.walls = support::must(avoidance::Walls::create(outline(two_rooms(), 0.6f))),
                .tells_limits = true};
    scene.add_block({-10, -3}, 3, 4, 2, horse);
    CHECK(scene.run_until(60, [&] {
        for (Walker& walker : scene.walkers)
            walker.goal = walker.position.x < 0.9f ? vec2(std::max(0.0f, walker.position.x + 1), 0)
                                                   : vec2(11, 1.5f * walker.position.y);
        return std::all_of(scene.walkers.begin(), scene.walkers.end(),
                           [](const Walker& walker) { return walker.position.x > 0.85f; });
    }));
    CHECK(scene.worst_overlap < 0.25f);
}
