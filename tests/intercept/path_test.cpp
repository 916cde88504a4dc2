#include "flying.hpp"

#include <algorithm>
#include <cmath>

using doctest::Approx;

TEST_CASE("a path that is a parabola gives the shots of the plain problem") {
    tactica::Random random(4);
    for (const double metres : {1e-3, 1.0, 1e6}) {
        for (int i = 0; i < 150; ++i) {
            auto problem = flying::draw_problem<glm::dvec3>(random, metres);
            if (i % 3 == 0) problem = flying::damped(problem, random);
            const auto path = [&](double time) { return flying::target_at(problem, time - problem.delay); };
            const auto expected = intercept::solve_all(problem);
            const auto shots = intercept::solve_all(problem, path);
            REQUIRE(shots.size() == expected.size());
            for (std::size_t k = 0; k < shots.size(); ++k)
                CHECK(shots[k].time == Approx(expected[k].time).epsilon(1e-9));
        }
    }
}

TEST_CASE("the first hit on an orbit is found, even if the target is faster than the shot") {
    tactica::Random random(5);
    int several = 0;
    for (int i = 0; i < 200; ++i) {
        const float radius = random.uniform(5, 90);
        const float rate = random.uniform(0.1f, 4);
        intercept::Problem<glm::vec2> problem{.delay = 0.5f, .longest_flight = 12};
        problem.speed = random.uniform(10, 60);
        if (i % 2 == 0) problem.gravity = {0, -5};
        const auto orbit = [&](float time) {
            CHECK((time >= 0.5f && time <= 12.5f));
            return glm::vec2(100 + radius * std::cos(rate * time), radius * std::sin(rate * time));
        };
        const auto exact = [&](double time) {
            const double angle = double{rate} * (time + 0.5);
            return glm::dvec3(100, 0, 0) + glm::dvec3(std::cos(angle), std::sin(angle), 0) * double{radius};
        };
        const auto expected =
            flying::crossings([&](double time) { return flying::gap(problem, exact(time), time); }, 12, 3000);
        const auto shots = intercept::solve_all(problem, orbit);
        REQUIRE(shots.size() == std::min<std::size_t>(expected.size(), 4));
        several += expected.size() > 2;
        for (std::size_t k = 0; k < shots.size(); ++k) {
            CHECK(std::abs(double{shots[k].time} - expected[k]) < 0.0041);
            CHECK(glm::distance(flying::shot_at(problem, shots[k], shots[k].time), exact(shots[k].time)) <
                  1e-3);
        }
        const auto first = intercept::solve(problem, orbit);
        REQUIRE(first.has_value() == !shots.empty());
        if (first) CHECK(flying::are_equal(*first, shots[0]));
    }
    CHECK(several > 50);
}

TEST_CASE("the high arc on a path is the lob, or nothing if that takes too long") {
    const intercept::TargetPath<glm::vec2> still = [](float) { return glm::vec2(20, 0); };
    intercept::Problem<glm::vec2> problem{.speed = 20, .gravity = {0, -10}, .arc = intercept::Arc::high};
    CHECK(intercept::solve(problem, still)->time == Approx(3.863703));
    problem.longest_flight = 3;
    CHECK_FALSE(intercept::solve(problem, still));
    problem.gravity = {0, 0};
    CHECK(intercept::solve(problem, still)->time == Approx(1));
}

TEST_CASE("a path that is missing, not finite or out of reach gives no shot") {
    const intercept::Problem<glm::vec2> problem{.speed = 10};
    CHECK_FALSE(intercept::solve(problem, {}));
    CHECK_FALSE(
        intercept::solve(problem, [](float time) { return glm::vec2(time < 1 ? 50 : support::nan, 0); }));
    int calls = 0;
    CHECK_FALSE(intercept::solve(problem, [&](float time) {
        ++calls;
        return glm::vec2(50 + 10.5f * time, 0);
    }));
    CHECK(calls < 3000);
}
