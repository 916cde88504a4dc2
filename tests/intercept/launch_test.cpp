#include "flying.hpp"

#include <algorithm>
#include <cmath>

using doctest::Approx;

namespace {

template <class Vec>
void check_apex(const intercept::Problem<Vec>& problem, const intercept::Shot<Vec>& shot, double height) {
    const glm::dvec3 up = -glm::normalize(flying::widened(problem.gravity));
    const double gravity = glm::length(flying::widened(problem.gravity));
    const double rising = glm::dot(up, flying::widened(shot.velocity));
    const double damping = problem.damping;
    const double climb = damping > 0 ? std::log1p(damping * rising / gravity) / damping : rising / gravity;
    CHECK(glm::dot(up, flying::shot_at(problem, shot, climb) - flying::shot_at(problem, shot, 0)) ==
          Approx(height).epsilon(sizeof(shot.time) == 4 ? 1e-3 : 1e-9).scale(0));
    CHECK(climb <= double{shot.time} * 1.0001);
    CHECK(flying::hits(problem, shot));
}

template <class Vec>
void check_slowest(intercept::Problem<Vec> problem, const intercept::Shot<Vec>& slowest) {
    CHECK(flying::hits(problem, slowest));
    // A target that passes through the muzzle needs no speed at all.
    if (slowest.speed < problem.speed / 1000) return;
    problem.arc = intercept::Arc::low;
    problem.speed = slowest.speed;
    CHECK(intercept::solve(problem));
    problem.speed *= 0.998f;
    CHECK_FALSE(intercept::solve(problem));
}

template <class Vec>
void throw_at_every_scale() {
    using T = typename Vec::value_type;
    tactica::Random random(3);
    std::array<int, 3> found{};
    for (const double metres : {1e-3, 1.0, 1e6}) {
        for (int i = 0; i < 400; ++i) {
            INFO(metres, " m, case ", i);
            auto problem = flying::draw_problem<Vec>(random, metres);
            if (i % 3 == 0) problem = flying::damped(problem, random);
            const T time = random.uniform(0.1f, 5);
            if (const auto shot = intercept::solve_for_time(problem, time)) {
                ++found[0];
                CHECK(shot->time == time);
                CHECK(flying::hits(problem, *shot));
            }
            const auto height = static_cast<T>(metres * double{random.uniform(0.1f, 4)});
            if (const auto shot = intercept::solve_for_apex(problem, height)) {
                ++found[1];
                check_apex(problem, *shot, height);
            }
            if (const auto shot = intercept::solve_for_least_speed(problem)) {
                ++found[2];
                check_slowest(problem, *shot);
            }
        }
    }
    CHECK(found[0] > 950);
    CHECK(found[1] > 500);
    CHECK(found[2] > 900);
}

} // namespace

TEST_CASE("throws by time, apex and least speed hit, from millimetres to a thousand kilometres") {
    throw_at_every_scale<glm::vec3>();
    throw_at_every_scale<glm::dvec2>();
}

TEST_CASE("throws on level ground match the schoolbook") {
    const intercept::Problem<glm::dvec2> problem{.target = {40, 0}, .speed = 0, .gravity = {0, -10}};
    CHECK(glm::distance(intercept::solve_for_time(problem, 4)->velocity, {10, 20}) < 1e-12);
    CHECK(glm::distance(intercept::solve_for_apex(problem, 20)->velocity, {10, 20}) < 1e-12);
    const auto slowest = intercept::solve_for_least_speed(problem);
    CHECK(slowest->speed == Approx(20).epsilon(1e-12));
    CHECK(slowest->direction.x == Approx(slowest->direction.y));
}

TEST_CASE("an apex must be as high as the target") {
    const intercept::Problem<glm::vec2> ledge{.target = {6, 5}, .gravity = {0, -10}};
    CHECK_FALSE(intercept::solve_for_apex(ledge, 4.99f));
    CHECK(intercept::solve_for_apex(ledge, 5)->time == Approx(1));
    CHECK(intercept::solve_for_apex(ledge, 5.01f)->time > 1);
    CHECK_FALSE(intercept::solve_for_apex<glm::vec2>({.target = {6, 0}}, 5));
    CHECK_FALSE(intercept::solve_for_apex(ledge, -1));
    CHECK_FALSE(intercept::solve_for_time(ledge, 0));
}

TEST_CASE("without gravity the least speed is square to the line of sight, or set by the longest flight") {
    CHECK(intercept::solve_for_least_speed<glm::dvec2>({.target = {10, 0}, .target_velocity = {-4, 3}})
              ->speed == Approx(3));
    CHECK_FALSE(intercept::solve_for_least_speed<glm::dvec2>({.target = {10, 0}}));
    CHECK_FALSE(intercept::solve_for_least_speed<glm::dvec2>({.target = {10, 0}, .target_velocity = {4, 3}}));
    CHECK_FALSE(intercept::solve_for_least_speed<glm::dvec2>({.target = {10, 0}, .damping = 1}));
    CHECK(intercept::solve_for_least_speed<glm::dvec2>({.target = {10, 0}, .longest_flight = 4})->speed ==
          Approx(2.5));
}
