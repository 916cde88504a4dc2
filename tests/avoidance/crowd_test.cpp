// How crowds behave, on the scenes that lock up plain reciprocal avoidance.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

using namespace scenes;

namespace {

struct Pace {
    float horizon;
    float dt;
};

constexpr std::array<Pace, 3> paces{{{0.5f, 1.0f / 20}, {1, 1.0f / 144}, {2, 1.0f / 30}}};

Scene scene_at(const Pace& pace, std::vector<Walker> walkers = {}) {
    return {.walkers = std::move(walkers), .settings = {.horizon = pace.horizon}, .dt = pace.dt};
}

/// How far each walker strayed from the x axis on its way.
std::array<float, 2> swerves(Scene& scene) {
    std::array<float, 2> widest{};
    for (int tick = 0; tick < 160; ++tick) {
        scene.tick();
        for (std::size_t i = 0; i < 2; ++i)
            widest[i] = std::max(widest[i], std::abs(scene.walkers[i].position.y));
    }
    CHECK(scene.all_arrive(0));
    return widest;
}

std::vector<Walker> head_on(float start = 5) {
    return {{.position = {-start, 0}, .goal = {5, 0}}, {.position = {start, 0}, .goal = {-5, 0}}};
}

} // namespace

TEST_CASE("two units exactly head-on pass, each on its right") {
    for (const Pace& pace : paces) {
        for (const float start : {5.0f, 0.5f}) {
            Scene scene = scene_at(pace, head_on(start));
            REQUIRE(scene.run_until(4, [&] { return scene.walkers[0].position.x > 0; }));
            CHECK(scene.walkers[0].position.y < -0.45f);
            CHECK(scene.walkers[1].position.y > 0.45f);
            CHECK(scene.all_arrive(4));
            CHECK(scene.worst_overlap < 0.01f);
        }
    }
}

TEST_CASE("a head-on pair passes with no push and no sidestep") {
    Scene scene{.walkers = head_on(), .settings = {.push = 0, .sidestep = 0}};
    CHECK(scene.all_arrive(8));
    CHECK(scene.worst_overlap < 0.01f);
}

TEST_CASE("units on one spot separate, and then stand") {
    for (const int count : {2, 3, 11, 100}) {
        Scene scene;
        scene.add_block({3, 4}, count, 1, 0, {.speed = 0});
        CHECK(scene.run_until(8, [&] { return scene.overlap() < 0.02f && scene.fastest() < 0.01f; }));
        for (const Walker& walker : scene.walkers) {
            CHECK(distance(walker.position, vec2(3, 4)) < 0.5f + std::sqrt(static_cast<float>(count)));
        }
    }
}

TEST_CASE("a heap of units nearly on one spot separates too") {
    Scene scene;
    scene.add_block({3, 4}, 15, 15, 1e-3f, {.speed = 0});
    CHECK(scene.run_until(15, [&] { return scene.overlap() < 0.02f && scene.fastest() < 0.01f; }));
}

TEST_CASE("a unit gets through a standing crowd") {
    for (const Pace& pace : paces) {
        // At speed 2, those who are pushed aside press back to their places.
        for (const float speed : {0.0f, 2.0f}) {
            Scene scene = scene_at(pace);
            scene.add_block({0, -7.35f}, 6, 15, 1.05f, {.speed = speed});
            scene.walkers.push_back({.position = {-3, 0}, .goal = {10, 0}});
            float widest = 0;
            CHECK(scene.run_until(25, [&] {
                widest = std::max(widest, std::abs(scene.walkers.back().position.y));
                return scene.walkers.back().position.x > 9;
            }));
            CHECK(widest < 5);
            CHECK(scene.worst_overlap < 0.2f);
        }
    }
}

TEST_CASE("with no push, a standing unit is not asked to move before the other does") {
    Scene scene{.walkers = {{.position = {-1, 0}, .goal = {5, 0}}, {.speed = 0}}};
    SUBCASE("by default it makes room") {
        scene.tick();
        CHECK(length(scene.walkers[1].velocity) > 0.5f);
    }
    SUBCASE("at 0 it stands") {
        scene.settings.push = 0;
        scene.tick();
        CHECK(scene.walkers[1].velocity == vec2(0));
    }
}

TEST_CASE("a group sent to one point packs around it and stops shoving") {
    for (const Pace& pace : paces) {
        Scene scene = scene_at(pace);
        scene.tells_goals = true;
        scene.add_block({-14, -5}, 7, 7, 1.5f, {});
        for (Walker& walker : scene.walkers) walker.goal = vec2(0);
        scene.run(2);
        REQUIRE(scene.run_until(30, [&] { return scene.fastest() < 0.005f; }));
        const std::vector<Walker> rested = scene.walkers;
        scene.run(3);
        float nearest = 100;
        for (std::size_t i = 0; i < rested.size(); ++i) {
            CHECK(distance(scene.walkers[i].position, rested[i].position) < 0.02f);
            CHECK(length(rested[i].position) < 9);
            nearest = std::min(nearest, length(rested[i].position));
        }
        CHECK(nearest < 0.5f);
        CHECK(scene.overlap() < 0.02f);
    }
}

TEST_CASE("a packed group that wants nothing is exactly still") {
    Scene scene;
    scene.add_block({100, 100}, 9, 9, 0.995f, {.speed = 0});
    scene.run(1);
    CHECK(scene.fastest() == 0);
}

TEST_CASE("ranks that march together are not disturbed") {
    Scene scene;
    scene.add_block({0, 0}, 8, 5, 1, {.radius = 0.35f, .speed = 3, .top_speed = 3.9f, .velocity = {0, 3}},
                    {0, 50});
    scene.run(2);
    for (const Walker& walker : scene.walkers) CHECK(walker.velocity == walker.wanted);
}

TEST_CASE("two columns meeting in a corridor clear") {
    for (const Pace& pace : paces) {
        for (const int files : {1, 2, 3}) {
            // With 2 or 3 files, each column alone fills the corridor.
            const float half_width = files == 1 ? 1.05f : 0.6f * static_cast<float>(files) + 0.1f;
            const float side = -0.6f * static_cast<float>(files - 1);
            Scene scene = scene_at(pace);
            scene.walls = support::must(avoidance::Walls::create(
                outline({{-90, -half_width}, {90, -half_width}, {90, half_width}, {-90, half_width}}, 0)));
            scene.add_block({-12, side}, 9, files, 1.2f, {}, {70, 0});
            scene.add_block({2, side}, 9, files, 1.2f, {}, {-70, 0});
            float widest = 0;
            CHECK(scene.run_until(40, [&] {
                float last_eastward = 100;
                float last_westward = -100;
                for (const Walker& walker : scene.walkers) {
                    widest = std::max(widest, std::abs(walker.position.y));
                    if (walker.goal.x > 0) last_eastward = std::min(last_eastward, walker.position.x);
                    if (walker.goal.x < 0) last_westward = std::max(last_westward, walker.position.x);
                }
                return last_eastward > last_westward;
            }));
            CHECK(widest < half_width - 0.499f);
            CHECK(scene.worst_overlap < 0.25f);
        }
    }
}

TEST_CASE("a circle of 250 swaps sides") {
    Scene scene;
    scene.add_circle(250, 50);
    CHECK(scene.all_arrive(100));
    CHECK(scene.worst_overlap < 0.2f);
}

TEST_CASE("small, perfectly symmetric circles swap sides") {
    for (const int count : {3, 4, 6, 12}) {
        Scene scene;
        scene.add_circle(count, 5);
        CHECK(scene.all_arrive(15));
        CHECK(scene.worst_overlap < 0.1f);
    }
}

TEST_CASE("a unit of higher priority gets way made for it") {
    Scene scene{.walkers = head_on()};
    SUBCASE("equals swerve alike") {
        const auto [first, second] = swerves(scene);
        CHECK(first == doctest::Approx(second).epsilon(0.01));
    }
    SUBCASE("the lower swerves alone") {
        scene.walkers[0].priority = -1;
        const auto [lower, higher] = swerves(scene);
        CHECK(lower > 0.85f);
        CHECK(higher < 0.15f);
    }
    CHECK(scene.worst_overlap < 0.02f);
}

TEST_CASE("a unit of higher priority crosses an oncoming crowd sooner") {
    const auto crossing_time = [](std::int32_t priority) {
        Scene scene;
        scene.add_block({0, -5.5f}, 8, 11, 1.3f, {.speed = 1}, {-50, 0});
        scene.walkers.push_back({.position = {-4, 0}, .goal = {8, 0}, .priority = priority});
        CHECK(scene.run_until(40, [&] { return scene.walkers.back().position.x > 7; }));
        return scene.seconds;
    };
    CHECK(crossing_time(1) < 6.5f); // 5.5 on open ground
    CHECK(crossing_time(1) < crossing_time(0));
}

TEST_CASE("an immovable unit is walked around") {
    const Walker by_priority{.speed = 0, .priority = avoidance::immovable};
    const Walker by_speed{.speed = 0, .top_speed = 0, .priority = -5};
    for (Walker rock : {by_priority, by_speed}) {
        // The largest is wider than the default range.
        for (const float radius : {0.5f, 2.0f, 8.0f}) {
            rock.radius = radius;
            Scene scene{.walkers = {rock, {.position = {-12, 0}, .goal = {12, 0}, .priority = 1000}}};
            CHECK(scene.all_arrive(30));
            CHECK(scene.walkers[0].position == vec2(0));
            CHECK(scene.worst_overlap < 0.01f);
        }
    }
}

TEST_CASE("an immovable unit keeps its wanted velocity through a crowd") {
    Scene scene;
    scene.add_block({0, -3}, 5, 5, 1.5f, {.speed = 0});
    scene.walkers.push_back(
        {.position = {-5, 0}, .goal = {50, 0}, .radius = 1, .speed = 1, .priority = avoidance::immovable});
    for (int tick = 0; tick < 300; ++tick) {
        scene.tick();
        REQUIRE(scene.walkers.back().velocity == scene.walkers.back().wanted);
    }
    CHECK(scene.worst_overlap < 0.1f);
}

TEST_CASE("masks choose whom a unit avoids") {
    Scene scene{.walkers = head_on()};
    scene.walkers[1].layers = 1U << 31;
    SUBCASE("neither avoids the other") {
        scene.walkers[1].mask = 2;
        CHECK(swerves(scene) == std::array<float, 2>{0, 0});
    }
    SUBCASE("one that is not seen takes the whole detour") {
        const auto [blind, seeing] = swerves(scene);
        CHECK(blind == 0);
        CHECK(seeing > 0.99f);
        CHECK(scene.worst_overlap < 0.01f);
    }
    SUBCASE("the highest bit counts too") {
        scene.walkers[0].mask = 1U << 31;
        CHECK(swerves(scene)[0] > 0.45f);
    }
}

TEST_CASE("a hitch of a second does not carry two units through each other") {
    Scene scene{.walkers = head_on(2), .settings = {.horizon = 0.2f}, .dt = 1};
    for (Walker& walker : scene.walkers) walker.velocity = walker.goal * 0.4f;
    const vec2 before = scene.walkers[1].position - scene.walkers[0].position;
    scene.tick();
    const vec2 after = scene.walkers[1].position - scene.walkers[0].position;
    CHECK(length(tactica::detail::nearest_on_segment(vec2(0), before, after)) > 0.99f);
}

TEST_CASE("a world in centimetres behaves alike") {
    Scene metres;
    metres.add_circle(5, 4);
    // A power of two scales exactly.
    constexpr float scale = 128;
    Scene centimetres{.settings = avoidance::scaled({}, scale)};
    centimetres.add_circle(5, 4 * scale,
                           {.radius = 0.5f * scale, .speed = 2 * scale, .top_speed = 3 * scale});
    metres.run(4);
    centimetres.run(4);
    for (std::size_t i = 0; i < 5; ++i) {
        CHECK(distance(centimetres.walkers[i].position / scale, metres.walkers[i].position) < 1e-3f);
    }
}
