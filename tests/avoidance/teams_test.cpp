// Friends, enemies, and units that hold their ground.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

using namespace scenes;

namespace {

/// How far the furthest of two ranks of ten is moved when sixty others press toward a point behind them.
float ground_lost(Walker defender, Walker attacker) {
    Scene scene{.settings = {.horizon = 0.5f, .range = 3}};
    defender.radius = attacker.radius = 0.35f;
    defender.speed = 0;
    scene.add_block({5, -4.4f}, 2, 10, 1, defender);
    scene.add_block({-5, -4.5f}, 6, 10, 1, attacker);
    for (std::size_t i = 20; i < scene.walkers.size(); ++i) scene.walkers[i].goal = {9, 0};
    scene.run(12);
    CHECK(scene.worst_overlap < 0.2f);
    float furthest = 0;
    for (std::size_t i = 0; i < 20; ++i)
        furthest = std::max(furthest, distance(scene.walkers[i].position, scene.walkers[i].goal));
    return furthest;
}

} // namespace

TEST_CASE("idle units make way for friends, and block enemies of any priority") {
    CHECK(ground_lost({.team = 7}, {.team = 7}) > 1);
    CHECK(ground_lost({.team = 7}, {.team = 8}) < 0.05f);
    CHECK(ground_lost({.team = 7}, {.priority = 5, .team = 7 + (1U << 31)}) < 0.05f);
}

TEST_CASE("a unit that holds its ground is moved by nobody") {
    CHECK(ground_lost({.holds_ground = true}, {}) == 0);
    CHECK(ground_lost({.holds_ground = true}, {.priority = avoidance::immovable - 1}) == 0);
    CHECK(ground_lost({.holds_ground = true}, {.team = 1}) == 0);
    CHECK(ground_lost({.holds_ground = true}, {.holds_ground = true}) < 0.05f);
}

TEST_CASE("a walker goes round an enemy, and round a friend that holds its ground") {
    for (const Walker& post : {Walker{.speed = 0, .team = 1}, Walker{.speed = 0, .holds_ground = true}}) {
        for (const bool holds_too : {false, true}) {
            Scene scene{.walkers = {post, {.position = {-5, 0}, .goal = {5, 0}, .holds_ground = holds_too}}};
            CHECK(scene.all_arrive(8));
            CHECK(scene.walkers[0].position == vec2(0));
            CHECK(scene.worst_overlap < 0.01f);
        }
    }
}

TEST_CASE("enemies that meet head-on pass each other") {
    Scene scene{
        .walkers = {{.position = {-5, 0}, .goal = {5, 0}}, {.position = {5, 0}, .goal = {-5, 0}, .team = 1}}};
    CHECK(scene.all_arrive(8));
    CHECK(scene.worst_overlap < 0.01f);
}

TEST_CASE("an enemy plugs a corridor that a friend would clear") {
    for (const std::uint32_t team : {0U, 1U}) {
        Scene scene{.walkers = {{.speed = 0, .team = team}, {.position = {-3, 0}, .goal = {8, 0}}}};
        const std::vector<tactica::Wall> sides{{{-5, 0.7f}, {1, 0.7f}}, {{-5, -0.7f}, {1, -0.7f}}};
        support::require(scene.walls.assign(sides));
        CHECK(scene.all_arrive(15) == (team == 0));
    }
}

TEST_CASE("enemies and holders that start inside each other part") {
    for (const bool first_holds : {false, true}) {
        for (const bool second_holds : {false, true}) {
            Scene scene{
                .walkers = {{.speed = 0, .holds_ground = first_holds},
                            {.position = {0.2f, 0}, .speed = 0, .team = 1, .holds_ground = second_holds}}};
            scene.run(2);
            CHECK(scene.overlap() < 0.02f);
            CHECK((scene.walkers[0].position == vec2(0)) == (first_holds && !second_holds));
        }
    }
}

TEST_CASE("an immovable unit drives an enemy aside") {
    Scene scene{.walkers = {{.speed = 0, .team = 1},
                            {.position = {-5, 0}, .goal = {5, 0}, .priority = avoidance::immovable}}};
    CHECK(scene.all_arrive(8));
    CHECK(scene.worst_overlap < 0.02f);
}
