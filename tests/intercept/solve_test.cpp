#include "flying.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

using doctest::Approx;

namespace {

using Flat = intercept::Problem<glm::dvec2>;

Approx exactly(double value) {
    return Approx(value).epsilon(1e-12).scale(0);
}

/// Checks that every shot hits, that the arcs are among them, and that sampling finds no hit that they lack.
template <class Vec>
std::size_t check_all_shots(const intercept::Problem<Vec>& problem, int samples) {
    const auto shots = intercept::solve_all(problem);
    for (std::size_t i = 0; i < shots.size(); ++i) {
        CHECK(flying::hits(problem, shots[i]));
        if (i > 0) CHECK(shots[i - 1].time <= shots[i].time);
    }
    auto unlimited = problem;
    unlimited.longest_flight = intercept::Problem<Vec>().longest_flight;
    const auto every = intercept::solve_all(unlimited);
    const auto* wanted =
        every.empty() ? nullptr : &every[problem.arc == intercept::Arc::low ? 0 : every.size() - 1];
    const auto shot = intercept::solve(problem);
    CHECK(shot.has_value() == (wanted != nullptr && wanted->time <= problem.longest_flight));
    if (shot && wanted != nullptr) CHECK(flying::are_equal(*shot, *wanted));

    const double end = 12 * glm::distance(flying::widened(problem.shooter), flying::widened(problem.target)) /
                       double{problem.speed};
    const auto gap = [&](double time) {
        return flying::gap(problem, flying::target_at(problem, time), time);
    };
    for (const double time : flying::crossings(gap, end, samples)) {
        CHECK(std::any_of(every.begin(), every.end(), [&](const auto& one) {
            return std::abs(double{one.time} - time) <= 1.1 * end / samples;
        }));
    }
    return shots.size();
}

template <class Vec>
void fly_at_every_scale() {
    tactica::Random random(1);
    std::array<int, 5> by_count{};
    for (const double metres : {1e-3, 1.0, 1e3, 1e6}) {
        for (int i = 0; i < 1500; ++i)
            ++by_count[check_all_shots(flying::draw_problem<Vec>(random, metres), 60)];
        for (int i = 0; i < 150; ++i)
            check_all_shots(flying::damped(flying::draw_problem<Vec>(random, metres), random), 200);
    }
    for (const int count : by_count) CHECK(count > 0);
}

} // namespace

TEST_CASE("every shot hits and none is missed, from millimetres to a thousand kilometres") {
    fly_at_every_scale<glm::vec2>();
    fly_at_every_scale<glm::vec3>();
    fly_at_every_scale<glm::dvec2>();
    fly_at_every_scale<glm::dvec3>();
}

TEST_CASE("a shot leads a crossing target by the 3-4-5 triangle") {
    const auto shot = intercept::solve(Flat{.target = {40, 0}, .target_velocity = {0, 3}, .speed = 5});
    REQUIRE(shot);
    CHECK(shot->time == exactly(10));
    CHECK(shot->direction.x == exactly(0.8));
    CHECK(shot->velocity.y == exactly(3));
    CHECK(shot->point.y == exactly(30));
    CHECK(shot->speed == 5);
}

TEST_CASE("each field has its effect") {
    const auto time_of = [](const Flat& problem) {
        return intercept::solve(problem).value_or(intercept::Shot<glm::dvec2>{}).time;
    };
    const glm::dvec2 ahead(100, 0);
    const glm::dvec2 forward(10, 0);
    CHECK(time_of({.target = ahead, .speed = 40, .shooter_velocity = forward}) == exactly(2));
    CHECK(time_of({.target = ahead, .speed = 40, .shooter_velocity = forward, .inheritance = 0}) ==
          exactly(2.5));
    CHECK(
        time_of({.target = ahead, .speed = 40, .shooter_velocity = forward, .inheritance = 0, .delay = 2}) ==
        exactly(2));
    CHECK(time_of({.target = ahead, .speed = 40, .muzzle_length = 20}) == exactly(2));
    CHECK(time_of({.target = ahead, .speed = 40, .target_acceleration = -forward}) == exactly(2));
    CHECK(time_of({.target = ahead, .speed = 50, .longest_flight = 2.001}) == exactly(2));
    CHECK_FALSE(intercept::solve(Flat{.target = ahead, .speed = 50, .longest_flight = 1.999}));
    CHECK(time_of({.target = ahead, .speed = 200, .damping = 1}) == exactly(std::numbers::ln2));
    CHECK_FALSE(intercept::solve(Flat{.target = ahead, .speed = 99, .damping = 1}));
}

TEST_CASE("a falling target is hit by aiming straight at it") {
    const glm::dvec2 down(0, -9.81);
    const auto shot =
        intercept::solve(Flat{.target = {30, 40}, .speed = 25, .gravity = down, .target_acceleration = down});
    REQUIRE(shot);
    CHECK(shot->direction.x == exactly(0.6));
    CHECK(shot->time == exactly(2));
}

TEST_CASE("the two arcs are 15 and 75 degrees at half the greatest range, and meet at the whole") {
    Flat problem{.target = {20, 0}, .speed = 20, .gravity = {0, -10}};
    CHECK(intercept::solve(problem)->direction.y == exactly(std::sin(std::numbers::pi / 12)));
    problem.arc = intercept::Arc::high;
    CHECK(intercept::solve(problem)->direction.x == exactly(std::sin(std::numbers::pi / 12)));
    problem.longest_flight = 3;
    CHECK_FALSE(intercept::solve(problem));
    CHECK(intercept::solve_all(problem).size() == 1);

    intercept::Problem<glm::vec2> edge{
        .target = {std::nextafter(40.0f, 0.0f), 0}, .speed = 20, .gravity = {0, -10}};
    CHECK(intercept::solve_all(edge).size() == 2);
    edge.target.x = std::nextafter(40.0f, 50.0f);
    CHECK_FALSE(intercept::solve(edge));
}

TEST_CASE("a damped shot hits when stepped as a rigid body") {
    const Flat problem{.target = {80, 10},
                       .target_velocity = {-3, 1},
                       .speed = 70,
                       .gravity = {0, -9.81},
                       .shooter_velocity = {4, 0},
                       .damping = 0.4};
    const auto shots = intercept::solve_all(problem);
    REQUIRE(shots.size() == 2);
    for (const auto& shot : shots) {
        constexpr int steps = 100'000;
        const double dt = shot.time / steps;
        glm::dvec2 position(0);
        glm::dvec2 velocity = shot.velocity;
        for (int step = 0; step < steps; ++step) {
            velocity = (velocity + problem.gravity * dt) / (1 + problem.damping * dt);
            position += velocity * dt;
        }
        CHECK(glm::distance(position, problem.target + problem.target_velocity * shot.time) < 0.02);
    }
}

TEST_CASE("a target on the gun is hit at once, and one inside the barrel is not") {
    for (const double damping : {0.0, 0.5}) {
        const auto shot = intercept::solve(Flat{.gravity = {0, -10}, .damping = damping});
        REQUIRE(shot);
        CHECK(shot->time == 0);
        CHECK(flying::is_unit(shot->direction));
        CHECK_FALSE(intercept::solve(Flat{.target = {1, 0}, .muzzle_length = 2, .damping = damping}));
    }
}

TEST_CASE("units change nothing, however extreme") {
    const auto check_scaled = [](auto unit, auto tick) {
        using Vec = glm::vec<2, decltype(unit)>;
        const auto speed = unit / tick;
        const auto shots = intercept::solve_all<Vec>(
            {.target = Vec(20, 0) * unit, .speed = 20 * speed, .gravity = Vec(0, -10) * (speed / tick)});
        REQUIRE(shots.size() == 2);
        CHECK(shots[0].time / tick == Approx(4 * std::sin(std::numbers::pi / 12)).epsilon(1e-6));
        CHECK(shots[1].time / tick == Approx(4 * std::cos(std::numbers::pi / 12)).epsilon(1e-6));
        const auto straight = intercept::solve<Vec>(
            {.target = Vec(40, 0) * unit, .target_velocity = Vec(0, 3) * speed, .speed = 5 * speed});
        REQUIRE(straight);
        CHECK(straight->time / tick == Approx(10).epsilon(1e-6));
        CHECK(straight->direction.x == Approx(0.8).epsilon(1e-6));
    };
    for (int length = -66; length <= 66; ++length) {
        for (int time = -24; time <= 24; time += 2) {
            check_scaled(std::ldexp(1.0f, length), std::ldexp(1.0f, time));
            check_scaled(std::ldexp(1.0, 8 * length), std::ldexp(1.0, 8 * time));
        }
    }
}

TEST_CASE("float agrees with double on whether a shot at the edge of reach hits") {
    tactica::Random random(2);
    int edges = 0;
    for (int i = 0; i < 400; ++i) {
        auto problem = flying::draw_problem<glm::vec3>(random);
        problem = {problem.shooter, problem.target, problem.target_velocity, 1, problem.gravity};
        const auto slowest = intercept::solve_for_least_speed(problem);
        if (!slowest) continue;
        ++edges;
        for (const float share : {-1e-3f, -1e-5f, -2e-6f, -1e-6f, -5e-7f, 0.0f, 1e-6f, 1e-5f, 1e-4f, 1e-3f}) {
            problem.speed = slowest->speed * (1 + share);
            const auto shot = intercept::solve(problem);
            const auto wide = intercept::solve<glm::dvec3>(
                {glm::dvec3(problem.shooter), glm::dvec3(problem.target), glm::dvec3(problem.target_velocity),
                 problem.speed, glm::dvec3(problem.gravity)});
            CHECK(shot.has_value() == wide.has_value());
            if (shot) CHECK(flying::hits(problem, *shot));
        }
    }
    CHECK(edges > 250);
}

TEST_CASE("a field out of range is named, and gives no shot") {
    const auto refused = [](Flat problem, const char* cause) {
        problem.target.x += 5;
        return support::refused_with(intercept::validate(problem), cause) && !intercept::solve(problem) &&
               intercept::solve_all(problem).empty();
    };
    CHECK(intercept::validate(Flat{}));
    CHECK(refused({.speed = -4}, "speed must be above 0, got -4"));
    CHECK(refused({.speed = -40, .gravity = {0, -1}}, "speed"));
    CHECK(refused({.target_velocity = {-1, 0}, .speed = 0}, "speed"));
    CHECK(refused({.gravity = {0, support::nan}}, "gravity must be finite"));
    CHECK(refused({.inheritance = 2}, "inheritance"));
    CHECK(refused({.muzzle_length = -1}, "muzzle_length"));
    CHECK(refused({.delay = -1}, "delay"));
    CHECK(refused({.longest_flight = -1}, "longest_flight"));
    CHECK(refused({.damping = -1}, "damping"));
    CHECK(refused({.arc = static_cast<intercept::Arc>(2)}, "arc"));
}
