// Coming to rest at goals, and what each unit reports.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

using namespace scenes;

namespace {

std::ptrdiff_t arrivals(const Scene& scene) {
    return std::count_if(scene.walkers.begin(), scene.walkers.end(),
                         [](const Walker& walker) { return walker.has_arrived; });
}

} // namespace

TEST_CASE("far from their goal, units move as if they had none") {
    Scene plain{.walls = support::must(avoidance::Walls::create(outline(two_rooms(), 0.35f)))};
    plain.add_block({-6, -2}, 5, 5, 0.8f, {.radius = 0.35f});
    plain.walkers.push_back({.position = {-1.5f, 0.8f}, .radius = 0.35f, .speed = 0});
    for (Walker& walker : plain.walkers) walker.goal = {80, 0};
    Scene told = plain;
    told.tells_goals = true;
    plain.run(6);
    told.run(6);
    for (std::size_t i = 0; i < plain.walkers.size(); ++i)
        CHECK(told.walkers[i].position == plain.walkers[i].position);
    CHECK(arrivals(told) == 0);
}

TEST_CASE("units whose goals nearly coincide settle, and report that they have arrived") {
    tactica::Random random(8);
    for (const float spread : {0.0f, 0.3f, 0.6f, 1.2f}) {
        for (const int side : {2, 5}) {
            Scene scene{.settings = {.horizon = 0.5f}, .tells_goals = true};
            scene.add_block({-12, -2}, side, side, 1.2f, {.radius = 0.35f, .speed = 3, .top_speed = 4});
            for (Walker& walker : scene.walkers)
                walker.goal = {random.uniform(-spread, spread), random.uniform(-spread, spread)};
            scene.run(1);
            CHECK(arrivals(scene) == 0);
            CHECK(scene.run_until(30, [&] { return scene.fastest() < 0.001f; }));
            CHECK(arrivals(scene) == side * side);
            for (const Walker& walker : scene.walkers) CHECK(walker.held_up_by == avoidance::nobody);
            CHECK(scene.overlap() < 0.02f);
        }
    }
}

TEST_CASE("units with a place each go all the way to it") {
    Scene scene{.settings = {.horizon = 0.5f}, .tells_goals = true};
    scene.add_block({-2, -2}, 4, 4, 1, {.radius = 0.35f});
    for (Walker& walker : scene.walkers) walker.position = vec2(-6, 0) - walker.position;
    CHECK(scene.all_arrive(30));
}

TEST_CASE("a group rests round a unit that stands on its goal and will not move") {
    Scene scene{.tells_goals = true};
    scene.add_block({-14, -2}, 4, 4, 1.2f, {});
    scene.walkers.push_back({.goal = {99, 0}, .radius = 3, .top_speed = 0});
    for (std::size_t i = 0; i < 16; ++i) scene.walkers[i].goal = vec2(0);
    scene.run(1);
    CHECK(scene.run_until(30, [&] { return scene.fastest() < 0.005f; }));
    CHECK(arrivals(scene) == 16);
}

TEST_CASE("a group that a wall keeps from its goal waits, and has not arrived") {
    Scene scene{.tells_goals = true};
    scene.add_block({-8, -2}, 4, 4, 1.2f, {});
    for (Walker& walker : scene.walkers) walker.goal = {0.55f, 0};
    const tactica::Wall fence{{0, -20}, {0, 20}};
    support::require(scene.walls.assign({&fence, 1}));
    scene.run(1);
    CHECK(scene.run_until(30, [&] { return scene.fastest() < 0.005f; }));
    CHECK(arrivals(scene) == 0);

    // Nor does touching one that has, through the wall.
    for (const bool holds_ground : {false, true}) {
        scene.walkers.resize(16);
        scene.walkers.push_back({.position = {0.55f, 0}, .goal = {0.55f, 0}, .holds_ground = holds_ground});
        scene.tick();
        CHECK(arrivals(scene) == 1);
    }
}

TEST_CASE("each unit of a queue reports the one that holds it up") {
    Scene scene{.walkers = {{.position = {-4, 0}, .goal = {9, 0}},
                            {.speed = 0, .holds_ground = true},
                            {.position = {-2, 0}, .goal = {9, 0}},
                            {.position = {0, -9}, .goal = {99, -9}},
                            {.position = {0, 3}, .goal = {0, -3}}}};
    const std::vector<tactica::Wall> sides{{{-9, 0.55f}, {9, 0.55f}}, {{-9, -0.55f}, {9, -0.55f}}};
    support::require(scene.walls.assign(sides));
    scene.run(4);
    CHECK(scene.walkers[0].held_up_by == 2);
    CHECK(scene.walkers[2].held_up_by == 1);
    // One wants nothing, one walks freely, and one is stopped by a wall.
    for (const std::size_t unit : {1U, 3U, 4U}) CHECK(scene.walkers[unit].held_up_by == avoidance::nobody);
}

TEST_CASE("a group whose goals are scattered over too little ground rests soon, around them") {
    struct Trial {
        int side;
        float square;
        float dt;
        bool is_mixed;
        bool has_limits;
    };
    tactica::Random random(3);
    for (const Trial trial : {Trial{4, 2.5f, 1 / 60.0f, true, false}, Trial{10, 4, 0.05f, false, false},
                              Trial{10, 4, 0.05f, false, true}, Trial{10, 7, 0.05f, true, false},
                              Trial{12, 10, 0.05f, false, false}}) {
        CAPTURE(trial.square);
        Scene scene{.dt = trial.dt, .tells_goals = true, .tells_limits = trial.has_limits};
        const float width = 1.5f * static_cast<float>(trial.side);
        scene.add_block({-15 - width, -width / 2}, trial.side, trial.side, 1.5f,
                        {.speed = 3, .top_speed = 3.5f, .acceleration = 4});
        for (Walker& walker : scene.walkers) {
            walker.goal = vec2{random.uniform(-0.5f, 0.5f), random.uniform(-0.5f, 0.5f)} * trial.square;
            if (trial.is_mixed) walker.radius = random.uniform(0.3f, 0.7f);
        }
        scene.run(2);
        CHECK(arrivals(scene) == 0);
        CHECK(scene.run_until(22, [&] { return scene.fastest() < 0.005f; }));
        CHECK_FALSE(scene.run_until(2, [&] { return scene.fastest() > 0.05f; }));
        CHECK(arrivals(scene) == trial.side * trial.side);
        for (const Walker& walker : scene.walkers) CHECK(length(walker.position) < width);
    }
}

TEST_CASE("units pass through a resting group to places of their own just beyond it") {
    tactica::Random random(5);
    Scene scene{.tells_goals = true};
    scene.add_block({-3, -3}, 6, 6, 1.2f, {});
    for (Walker& walker : scene.walkers) walker.goal = {random.uniform(-2, 2), random.uniform(-2, 2)};
    scene.run(10);
    REQUIRE(arrivals(scene) == 36);
    scene.add_block({-10, -2}, 1, 3, 2, {}, {16, 0});
    // These two contest one goal.
    scene.add_block({-12, 0}, 1, 2, 1.2f, {});
    scene.walkers[39].goal = scene.walkers[40].goal = {9, 0};
    scene.run(30);
    for (std::size_t i = 36; i < 41; ++i)
        CHECK(distance(scene.walkers[i].position, scene.walkers[i].goal) < (i < 39 ? 0.1f : 1.5f));
    CHECK(scene.fastest() < 0.005f);
}

TEST_CASE("units that stand on each other's places, which all fit, change over") {
    Scene scene{.settings = {.horizon = 0.5f}, .tells_goals = true};
    scene.add_block({-2.6f, -2.6f}, 5, 5, 1.3f, {});
    for (Walker& walker : scene.walkers) walker.goal = -walker.position;
    CHECK(scene.all_arrive(40));
}
