#include "flying.hpp"

#include <cmath>
#include <numbers>

using doctest::Approx;

TEST_CASE("a turret is on target when it said it would be, and never turns faster than its rate") {
    tactica::Random random(6);
    constexpr float dt = 1.0f / 60;
    for (int i = 0; i < 60; ++i) {
        intercept::Problem<glm::vec3> problem{.speed = 90, .gravity = {0, -9.81f, 0}};
        problem.target = flying::draw_vector<glm::vec3>(random, 60);
        problem.target_velocity = flying::draw_vector<glm::vec3>(random, 15);
        intercept::Turret<glm::vec3> turret{.facing = flying::draw_vector<glm::vec3>(random, 1),
                                            .turn_rate = 1.5f};
        float promised = 0;
        for (int tick = 0;; ++tick) {
            REQUIRE(tick < 130);
            const glm::vec3 before = turret.facing;
            const intercept::Tracking<glm::vec3> tracking =
                support::must(intercept::track(problem, turret, dt));
            REQUIRE(tracking.shot);
            CHECK(flying::is_unit(turret.facing));
            CHECK(flying::angle_between(before, turret.facing) <= 1.5 / 60 + 1e-6);
            if (tick == 0) promised = tracking.wait;
            if (tracking.is_on_target) {
                CHECK(std::abs(static_cast<float>(tick) * dt - promised) <= 1.01f * dt);
                CHECK(flying::angle_between(turret.facing, tracking.shot->direction) < 1e-6);
                CHECK(flying::hits(problem, *tracking.shot));
                CHECK(support::must(intercept::track(problem, turret, 0)).is_on_target);
                break;
            }
            problem.target += problem.target_velocity * dt;
        }
    }
}

TEST_CASE("a turret turns the other way to meet a target that circles faster than it turns") {
    // The solution starts 1 radian ahead and runs on at 4 a second; turning back at 1 a second meets it
    // soonest.
    constexpr double dt = 0.001;
    double now = 0;
    const auto circle = [&](double time) {
        return glm::dvec2(std::cos(0.6 + 4 * (now + time)), std::sin(0.6 + 4 * (now + time))) * 10.0;
    };
    intercept::Turret<glm::dvec2> turret{.turn_rate = 1, .tolerance = 0.005};
    const auto track = [&] { return support::must(intercept::track({.speed = 100}, circle, turret, dt)); };
    const double meeting = (2 * std::numbers::pi - 1) / 5;
    CHECK(track().wait == Approx(meeting).epsilon(0.002));
    CHECK(turret.facing.y < 0);
    do {
        now += dt;
    } while (now < 3 && !track().is_on_target);
    CHECK(now == Approx(meeting).epsilon(0.005));
}

TEST_CASE("a turret facing dead away still turns, and one with no shot follows the target") {
    intercept::Turret<glm::vec3> turret{.turn_rate = 1};
    const auto tracking = support::must(intercept::track({.target = {-9, 0, 0}}, turret, 0.5f));
    CHECK(tracking.wait == Approx(std::numbers::pi - 0.5));
    CHECK(turret.facing.x == Approx(std::cos(0.5)));

    const auto lost =
        support::must(intercept::track({.target = {0, 0, 9}, .target_velocity = {0, 0, 2}}, turret, 9));
    CHECK_FALSE(lost.is_on_target);
    CHECK_FALSE(lost.shot);
    CHECK(turret.facing == glm::vec3(0, 0, 1));
}

TEST_CASE("a turret's tolerance lets it fire early, and bad settings change nothing") {
    const intercept::Problem<glm::vec2> problem{.target = {10, 1}};
    intercept::Turret<glm::vec2> turret;
    CHECK_FALSE(intercept::track(problem, turret, 0)->is_on_target);
    turret.tolerance = 0.1f;
    CHECK(intercept::track(problem, turret, 0)->is_on_target);

    CHECK(support::refused_with(intercept::track(problem, turret, -1), "dt"));
    CHECK(support::refused_with(intercept::track({.speed = 0}, turret, 1), "speed"));
    CHECK(support::refused_with(intercept::track(problem, {}, turret, 1), "path"));
    turret.turn_rate = 0;
    CHECK(support::refused_with(intercept::track(problem, turret, 1), "turn_rate"));
    CHECK(turret.facing == glm::vec2(1, 0));
    turret = {.facing = {0, 0}};
    CHECK(support::refused_with(intercept::track(problem, turret, 1), "facing"));
}
