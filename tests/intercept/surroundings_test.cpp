#include "flying.hpp"
#include "reachable.hpp"

#include <cmath>
#include <utility>

using doctest::Approx;

TEST_CASE("reachable targets are hit through drag and wind, on both arcs") {
    tactica::Random random(31);
    for (int i = 0; i < 80; ++i) {
        INFO("case ", i);
        auto [problem, around] = reachable::draw_in_air(random);
        const auto direct = intercept::solve_through(problem, around);
        REQUIRE(reachable::miss_of(problem, around, direct) < 0.02);
        problem.arc = intercept::Arc::high;
        const auto lob = intercept::solve_through(problem, around);
        // A target that sinks faster than the shell can has no lob.
        if (!lob && problem.target_velocity.y < -25) continue;
        REQUIRE(reachable::miss_of(problem, around, lob) < 0.02);
        CHECK(lob->time > direct->time);
    }
}

TEST_CASE("reachable targets are hit past two planets, by shots that clear the ground") {
    tactica::Random random(32);
    const reachable::TwoPlanets planets;
    for (int i = 0; i < 80; ++i) {
        INFO("case ", i);
        const auto [problem, around] = planets.draw(random);
        std::optional<reachable::Shot> shot;
        CHECK(support::runs_cleanly(
            [&, &one = problem, &space = around] { shot = intercept::solve_through(one, space); }));
        REQUIRE(reachable::miss_of(problem, around, shot) < 0.02);
        CHECK(reachable::flown(problem, around, *shot, shot->time));
    }
}

TEST_CASE_TEMPLATE("a uniform acceleration gives the closed form's shots", Vec, glm::vec3, glm::dvec2) {
    tactica::Random random(33);
    int shots = 0;
    for (int i = 0; i < 120; ++i) {
        INFO("case ", i);
        auto problem = flying::draw_problem<Vec>(random, i % 2 == 0 ? 0.01 : 1e5);
        problem.arc = intercept::Arc::low;
        const auto expected = intercept::solve(problem);
        const Vec pull = std::exchange(problem.gravity, Vec(0));
        const auto shot = intercept::solve_through<Vec>(
            problem, {.acceleration = [pull](auto&&...) { return pull; }, .budget = 5'000});
        REQUIRE(shot.has_value() == expected.has_value());
        if (!shot) continue;
        ++shots;
        CHECK(flying::angle_between(shot->direction, expected->direction) < 1e-4);
    }
    CHECK(shots > 50);
}

TEST_CASE("drag alone follows its formula, and a tail wind as fast as the shot cancels it") {
    // x = log(1 + drag * speed * t) / drag
    const intercept::Problem<glm::dvec2> problem{
        .target = {300, 0}, .speed = 100, .arc = intercept::Arc::high};
    const auto shot = intercept::solve_through(problem, {.drag = 0.01});
    REQUIRE(shot);
    CHECK(shot->time == Approx(std::exp(3.0) - 1).epsilon(1e-4));
    CHECK(support::must(intercept::position_at(problem, {.drag = 0.01}, *shot, 2)).x ==
          Approx(100 * std::log(3.0)));
    CHECK(intercept::solve_through(problem, {.drag = 0.01, .wind = {100, 0}})->time == Approx(3));
}

TEST_CASE("a target behind a planet is hit by way of an orbit, and one beside the gun by a lob") {
    const auto pull = [](const glm::dvec2& at, const glm::dvec2&, double) {
        return at * (-40'000 / std::pow(glm::length(at), 3));
    };
    const auto is_clear = [](const glm::dvec2&, const glm::dvec2& to, double) {
        return glm::length(to) > 60;
    };
    const intercept::Surroundings<glm::dvec2> space{.acceleration = pull, .is_clear = is_clear};
    // At the speed of a circular orbit, the circle itself leads there.
    const auto around =
        intercept::solve_through<glm::dvec2>({.shooter = {100, 0}, .target = {-60, 80}, .speed = 20}, space);
    REQUIRE(around);
    CHECK(around->time == Approx(5 * std::acos(-0.6)).epsilon(1e-4));
    CHECK(std::abs(around->direction.x) < 1e-4);

    intercept::Problem<glm::dvec2> beside{.shooter = {100, 0}, .target = {96, 28}, .speed = 15};
    const auto direct = intercept::solve_through(beside, space);
    beside.arc = intercept::Arc::high;
    const auto lob = intercept::solve_through(beside, space);
    REQUIRE((direct && lob));
    CHECK(lob->time > 3 * direct->time);
    CHECK(glm::distance(support::must(intercept::position_at(beside, space, *lob, lob->time)),
                        beside.target) < 0.001);
}

TEST_CASE("a wall turns a shot through air into a lob, and a roof too leaves none") {
    const reachable::Problem problem{.target = {100, 0, 0}, .speed = 50, .gravity = {0, -9.81f, 0}};
    float roof = 1000;
    const auto is_clear = [&](const glm::vec3& from, const glm::vec3& to, float) {
        return to.y < roof && !(from.x < 50 && to.x >= 50 && to.y < 30);
    };
    const reachable::Surroundings around{.drag = 0.002f, .is_clear = is_clear};
    const auto shot = intercept::solve_through(problem, around);
    REQUIRE(reachable::miss_of(problem, around, shot) < 0.01);
    CHECK(shot->direction.y > 0.8f);
    roof = 40;
    CHECK_FALSE(intercept::solve_through(problem, around));
}

TEST_CASE("the surroundings are asked about times on the caller's clock") {
    // A push of t - 101 from t = 101 on moves the shot by t^3 / 6 to the side, which is 4.5 m after 3 s.
    const auto push = [](const glm::dvec2&, const glm::dvec2&, double time) {
        return glm::dvec2(0, time - 101);
    };
    const auto is_clear = [](const glm::dvec2& from, const glm::dvec2& to, double time) {
        CHECK(time == Approx(101 + (from.x + to.x) / 20));
        return true;
    };
    const auto shot =
        intercept::solve_through<glm::dvec2>({.target = {30, 4.5}, .speed = 10, .delay = 1},
                                             {.acceleration = push, .is_clear = is_clear, .time = 100});
    REQUIRE(shot);
    CHECK(std::abs(shot->direction.y) < 1e-5);
}

TEST_CASE("a target on a path is hit through air, and the path is asked only about the flight") {
    const reachable::Problem problem{
        .speed = 80, .gravity = {0, -9.81f, 0}, .muzzle_length = 2, .delay = 1, .longest_flight = 6};
    const auto circle = [](float time) {
        CHECK((time >= 1 && time <= 7));
        return glm::vec3(120 + 40 * std::cos(time), 30, 40 * std::sin(time));
    };
    const reachable::Surroundings around{.drag = 0.003f, .wind = {0, 0, 9}};
    const auto shot = intercept::solve_through(problem, circle, around);
    REQUIRE(shot);
    CHECK(glm::distance(*reachable::flown(problem, around, *shot, shot->time),
                        glm::dvec3(circle(1 + shot->time))) < 0.01);
    CHECK_FALSE(intercept::solve_through(problem, {}, around));
}

TEST_CASE("a target out of reach or of time has no shot, and costs no more than the budget") {
    int calls = 0;
    const auto pull = [&](auto&&...) {
        ++calls;
        return glm::vec3(0, -9.81f, 0);
    };
    for (const int budget : {1, 50, 3'000}) {
        calls = 0;
        CHECK_FALSE(intercept::solve_through<glm::vec3>(
            {.target = {240, 0, 0}, .speed = 50}, {.acceleration = pull, .drag = 0.002f, .budget = budget}));
        CHECK(calls == budget);
    }
    reachable::Problem problem{
        .target = {100, 0, 0}, .speed = 50, .gravity = {0, -9.81f, 0}, .longest_flight = 5};
    CHECK(intercept::solve_through(problem, {.drag = 0.002f}));
    problem.arc = intercept::Arc::high;
    CHECK_FALSE(intercept::solve_through(problem, {.drag = 0.002f}));
}

TEST_CASE("empty surroundings change nothing, and bad ones are named") {
    const reachable::Problem problem{.target = {100, 0, 0}, .speed = 50, .gravity = {0, -9.81f, 0}};
    const reachable::Shot shot = *intercept::solve(problem);
    CHECK(flying::are_equal(*intercept::solve_through(problem, {}), shot));
    const auto refused = [&](const reachable::Surroundings& around, const char* cause) {
        return support::refused_with(intercept::validate(problem, around), cause) &&
               support::refused_with(intercept::position_at(problem, around, shot, 1), cause) &&
               !intercept::solve_through(problem, around);
    };
    CHECK(refused({.drag = -1}, "drag"));
    CHECK(refused({.wind = {support::nan, 0, 0}}, "wind"));
    CHECK(refused({.budget = 0}, "budget"));
    CHECK(refused({.time = support::infinity}, "time"));
    CHECK(support::refused_with(intercept::position_at(problem, {.drag = 0.01f, .budget = 9}, shot, 1),
                                "budget"));
    const reachable::Surroundings broken{.acceleration = [](auto&&...) { return glm::vec3(support::nan); }};
    CHECK_FALSE(intercept::solve_through(problem, broken));
    CHECK(support::refused_with(intercept::position_at(problem, broken, shot, 1), "acceleration"));
}
