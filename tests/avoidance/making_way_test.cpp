// Idle units in the way, obstacles beside walls, and units of very different sizes.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

using namespace scenes;

TEST_CASE("idle units let a wide column through, and are not carried along") {
    for (const std::int32_t priority : {0, 1}) {
        Scene scene{.settings = {.horizon = 0.5f, .range = 3}};
        scene.add_block({3, -6.8f}, 4, 15, 1, {.radius = 0.35f, .speed = 0, .top_speed = 4});
        scene.add_block({-4, -3}, 4, 7, 1,
                        {.radius = 0.35f, .speed = 3, .top_speed = 4, .priority = priority});
        const auto column = scene.walkers.begin() + 60;
        CHECK(scene.run_until(15, [&] {
            // Each keeps to its file.
            for (auto walker = column; walker != scene.walkers.end(); ++walker)
                walker->goal.x = walker->position.x + 1;
            return std::all_of(column, scene.walkers.end(),
                               [](const Walker& walker) { return walker.position.x > 15; });
        }));
        for (auto idler = scene.walkers.begin(); idler != column; ++idler)
            CHECK(distance(idler->position, idler->goal) < 5);
        CHECK(scene.worst_overlap < 0.2f);
    }
}

TEST_CASE("an idle unit walks out of a passage in which it cannot step aside") {
    Scene scene{.walkers = {{.speed = 0}, {.position = {-2, 0}, .goal = {12, 0}}}};
    const std::vector<tactica::Wall> sides{{{-5, 0.6f}, {6, 0.6f}}, {{-5, -0.6f}, {6, -0.6f}}};
    support::require(scene.walls.assign(sides));
    CHECK(scene.all_arrive(12)); // 7 with nobody in the way
    CHECK(scene.walkers[0].position.x < 9);
}

TEST_CASE("a walker gets round an obstacle that stands against a wall") {
    const std::vector<Walker> obstacles{{.radius = 0.5f, .speed = 0, .top_speed = 0},
                                        {.radius = 3, .speed = 0, .priority = avoidance::immovable},
                                        {.radius = 1, .speed = 0, .holds_ground = true},
                                        {.radius = 1, .speed = 0, .team = 1}};
    for (Walker obstacle : obstacles) {
        for (const float clearance : {0.0f, 0.5f}) {
            for (const float heading : {1.0f, -1.0f}) {
                for (const float gap : {0.0f, 0.8f}) {
                    INFO(obstacle.radius, " ", clearance, " ", heading, " ", gap);
                    obstacle.position = {0, obstacle.radius + gap};
                    Scene scene{
                        .walkers = {obstacle,
                                    {.position = {-8 * heading, 0.55f}, .goal = {8 * heading, 0.55f}}}};
                    const tactica::Wall wall{{-20, clearance}, {20, clearance}, clearance};
                    support::require(scene.walls.assign({&wall, 1}));
                    CHECK(scene.all_arrive(15));
                    CHECK(scene.worst_overlap < 0.02f);
                }
            }
        }
    }
}

TEST_CASE("a walker takes a gap by the wall that is wide enough") {
    Scene scene{.walkers = {{.position = {0, 3.2f}, .radius = 2, .top_speed = 0},
                            {.position = {-8, 1}, .goal = {8, 1}}}};
    const tactica::Wall wall{{-20, 0}, {20, 0}};
    support::require(scene.walls.assign({&wall, 1}));
    REQUIRE(scene.run_until(6, [&] { return scene.walkers[1].position.x > 0; }));
    CHECK(scene.walkers[1].position.y < 1);
}

TEST_CASE("a walker gets round a short line that holds its ground") {
    for (const int count : {2, 3, 4}) {
        for (const float aside : {0.0f, 0.3f, -0.6f}) {
            Scene scene{.walkers = {{.position = {-5, aside}, .goal = {5, aside}}}};
            scene.add_block({0, -0.6f * static_cast<float>(count - 1)}, 1, count, 1.2f,
                            {.speed = 0, .holds_ground = true});
            CHECK(scene.all_arrive(10));
        }
    }
}

TEST_CASE("nobody sinks into a giant") {
    constexpr float radius = 30;
    for (const bool giant_walks : {false, true}) {
        Scene scene{.walkers = {{.goal = {giant_walks ? 99 : 0, 0}, .radius = radius}}};
        scene.add_block({radius + 1, -5}, 8, 10, 1.1f, {.speed = giant_walks ? 0.0f : 2.0f}, {-60, 0});
        float deepest = 0;
        scene.run_until(6, [&] {
            for (std::size_t i = 1; i < scene.walkers.size(); ++i)
                deepest = std::max(
                    deepest, radius + 0.5f - distance(scene.walkers[i].position, scene.walkers[0].position));
            return false;
        });
        CHECK(deepest > -0.05f);
        CHECK(deepest < 0.25f);
    }
}
