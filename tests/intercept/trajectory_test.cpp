#include "flying.hpp"

#include <cmath>

using doctest::Approx;

namespace {

/// Whether a straight line passes over a wall that stands at `x`.
bool passes_over(const glm::dvec2& from, const glm::dvec2& to, double x, double height) {
    return (from.x < x) == (to.x < x) || from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x) > height;
}

} // namespace

TEST_CASE_TEMPLATE("position_at follows the laws of motion", Vec, glm::dvec3, glm::dvec2) {
    tactica::Random random(41);
    for (int i = 0; i < 200; ++i) {
        auto problem = flying::draw_problem<Vec>(random);
        if (i % 2 == 0) problem = flying::damped(problem, random);
        const auto shot = intercept::solve(problem);
        if (!shot) continue;
        for (const double time : {0.0, shot->time / 3, shot->time}) {
            const glm::dvec3 expected = flying::shot_at(problem, *shot, time);
            CHECK(glm::distance(flying::widened(support::must(intercept::position_at(problem, *shot, time))),
                                expected) < 1e-9 * (100 + glm::length(expected)));
        }
    }
}

TEST_CASE("position_at names what it cannot use") {
    const intercept::Problem<glm::vec2> problem{.gravity = {0, -9}};
    CHECK(support::refused_with(intercept::position_at(problem, {}, -1), "time"));
    CHECK(support::refused_with(intercept::position_at(problem, {}, 1e30f),
                                "time must keep the shot in range"));
    CHECK(support::refused_with(intercept::position_at(problem, {.velocity = {support::nan, 0}}, 1),
                                "velocity"));
    CHECK(support::refused_with(intercept::position_at<glm::vec2>({.damping = -1}, {}, 1), "damping"));
}

TEST_CASE("a grenade just clears a wall, however near it stands and however strong the arm") {
    for (const double speed : {25.0, 1000.0}) {
        for (const double x : {1.0, 7.0, 10.0, 18.5}) {
            const intercept::Problem<glm::dvec2> problem{
                .target = {20, 0}, .speed = speed, .gravity = {0, -10}};
            int calls = 0;
            const auto is_clear = [&](const glm::dvec2& from, const glm::dvec2& to) {
                ++calls;
                return passes_over(from, to, x, 3);
            };
            std::optional<intercept::Shot<glm::dvec2>> shot;
            CHECK(support::runs_cleanly([&] { shot = intercept::solve_lowest_clear(problem, is_clear); }));
            REQUIRE(shot);
            CHECK(flying::hits(problem, *shot));
            CHECK(shot->speed <= speed);
            const double height = flying::shot_at(problem, *shot, x / shot->velocity.x).y;
            CHECK((height > 3 && height < 3.1));
            CHECK(calls <= 624);
        }
    }
}

TEST_CASE("an open throw is the low arc, and one that needs too much speed, time or headroom has none") {
    intercept::Problem<glm::dvec2> problem{.target = {20, 0}, .speed = 20, .gravity = {0, -10}};
    const auto thrown = [&](double wall, double roof) {
        return intercept::solve_lowest_clear(problem, [=](const glm::dvec2& from, const glm::dvec2& to) {
            return to.y < roof && passes_over(from, to, 10, wall);
        });
    };
    CHECK(thrown(0, 99)->time == Approx(intercept::solve(problem)->time));
    // The lob at full speed leaves at 75 degrees, and climbs 18.66 m.
    CHECK(thrown(18.6, 99));
    CHECK_FALSE(thrown(18.7, 99));
    CHECK(thrown(4, 4.5));
    CHECK_FALSE(thrown(4, 3.9));
    problem.longest_flight = 2; // time to climb 5 m
    CHECK(thrown(4.9, 99));
    CHECK_FALSE(thrown(5.1, 99));
    CHECK_FALSE(intercept::solve_lowest_clear(problem, {}));
    problem.speed = 5;
    CHECK_FALSE(thrown(0, 99));
}
