// Substeps by an error bound, and the predictions that use them.

#include "tests/gravity/fixtures.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

namespace {

using namespace fixtures;
using doctest::Approx;

/// 300 m from a strength of 1e4 at 20 m/s, aimed to pass 1 m from it.
gravity::Body<glm::vec3> before_close_pass() {
    const float across = std::sqrt(400 - 2e4f / 300 + 2e4f) / 300;
    return {{-300, 0, 0}, {std::sqrt(400 - across * across), across, 0}};
}

TEST_CASE("a close pass leaves at the speed at which it came") {
    const auto leaving_speed = [](float tolerance, gravity::Method method) {
        const auto field = field_of<glm::vec3>(
            {.point_masses = {{.strength = 1e4f}}, .method = method, .tolerance = tolerance});
        auto body = before_close_pass();
        for (int tick = 0; tick < 5000 && (tick == 0 || detail::length(body.position) < 300); ++tick)
            body = gravity::step(body, 0, 0.02f, field);
        return detail::length(body.velocity);
    };
    CHECK(leaving_speed(0, gravity::Method::rk4) > 100);
    CHECK(std::abs(leaving_speed(0.001f, gravity::Method::rk4) - 20) < 0.02f);
    CHECK(std::abs(leaving_speed(0.001f, gravity::Method::leapfrog) - 20) < 0.2f);
}

TEST_CASE("the default cap serves a pass whose turn takes a thousandth of the step") {
    const auto field = field_of<glm::dvec2>({.point_masses = {{.strength = 1e4}}, .tolerance = 0.001});
    gravity::Body<glm::dvec2> body{{-300, 1}, {20, 0}}; // Periapsis is at 0.02.
    for (int tick = 0; tick < 5000 && (tick == 0 || detail::length(body.position) < 300); ++tick)
        body = gravity::step(body, 0, 0.02, field);
    CHECK(std::abs(detail::length(body.velocity) - 20) < 0.5);
}

TEST_CASE("a step through periapsis, forward or back, is Kepler's to about the tolerance") {
    using Vec = glm::dvec2;
    for (const double tolerance : {1e-2, 1e-4, 1e-6, 1e-8}) {
        CAPTURE(tolerance);
        const auto field = field_of<Vec>(
            {.point_masses = {{.strength = 1e4}}, .tolerance = tolerance, .most_substeps = 65'536});
        for (const double dt : {0.5, -0.5}) {
            const auto found = gravity::step(on_ellipse(1e4, 100, 0.97, -0.4 * dt), 0, dt, field);
            const auto expected = on_ellipse(1e4, 100, 0.97, 0.6 * dt);
            // The bound is for each substep, and their errors add up.
            CHECK(detail::distance(found.position, expected.position) < 5 * tolerance);
            CHECK(detail::distance(found.velocity, expected.velocity) < 5 * tolerance);
        }
    }
}

TEST_CASE("substeps tame a drag that one step would blow up") {
    const auto field = field_of<glm::dvec2>({.linear_drag = 4, .tolerance = 1e-6});
    CHECK(gravity::step(gravity::Body<glm::dvec2>{{0, 0}, {10, 0}}, 0, 1, field).velocity.x ==
          Approx(10 * std::exp(-4.0)).epsilon(1e-5));
}

TEST_CASE("the work of a step is capped, and the report says for how many bodies") {
    using Vec = glm::dvec2;
    for (const int most : {2, 16, 31}) {
        auto field =
            field_of<Vec>({.point_masses = {{.strength = 1e4}}, .tolerance = 1e-9, .most_substeps = most});
        std::vector<gravity::Body<Vec>> bodies{
            on_ellipse(1e4, 100, 0.97, -0.2), {{1e6, 0}}, {{support::nan, 0}}};
        const int substeps = most == 2 ? 2 : 16;
        // However the fine cuts are spent, the rest of the step is still cut evenly.
        const int even_substeps = std::max(substeps / 2, 2);
        auto even = bodies[0];
        auto plain = field.settings();
        plain.tolerance = 0;
        for (int i = 0; i < even_substeps; ++i)
            even = gravity::step(even, 0, 0.5 / even_substeps, field_of(plain));

        int evaluations = 0;
        auto views = views_of(bodies);
        views.custom = [&](const Vec& position, const Vec&, double) {
            if (position.x < 1e5) ++evaluations;
            return Vec(0);
        };
        const gravity::Report report = support::must(field.step(views, 0.5));
        CHECK((report.capped == 1 && report.skipped == 1));
        CHECK(evaluations <= 12 * substeps);
        const Vec exact = on_ellipse(1e4, 100, 0.97, 0.3).position;
        CHECK(detail::distance(bodies[0].position, exact) <= 1.01 * detail::distance(even.position, exact));
    }
}

TEST_CASE("a tolerance finer than floats can hold does not use up the cap") {
    using Vec = glm::vec3;
    Random random(1);
    auto field = field_of<Vec>({.uniform = {0, -9.81f, 0}, .tolerance = 1e-4f, .most_substeps = 2});
    auto bodies = random_bodies<Vec>(random, 300);
    for (auto& body : bodies) body.position += Vec(1e5f);
    CHECK(support::must(field.step(views_of(bodies), 0.02f)).capped == 0);
}

TEST_CASE("an eccentric orbit closes in few points, and meets the ground only if it dips below it") {
    using Vec = glm::vec2;
    const double period = 2 * std::numbers::pi * std::sqrt(1050.0 * 1050 * 1050 / 1e6);
    const auto apoapsis = on_ellipse(1e6, 1050, 950.0 / 1050, period / 2); // Periapsis is at 100.
    const gravity::Launch<Vec> launch{Vec(apoapsis.position), Vec(apoapsis.velocity)};
    for (const std::size_t count : {8U, 128U, 200U}) {
        CAPTURE(count);
        std::vector<Vec> points(count);
        const auto predict = [&](float ground) {
            const auto field = field_of<Vec>({.point_masses = {{.strength = 1e6f, .solid_radius = ground}},
                                              .tolerance = 0.001f,
                                              .most_substeps = 1024});
            return support::must(
                field.predict(launch, static_cast<float>(period) / static_cast<float>(count - 1), points));
        };
        const auto clear = predict(99.95f);
        CHECK((clear.count == count && !clear.impact && !clear.is_capped));
        CHECK(detail::distance(clear.end.position, launch.position) < 0.1f);
        CHECK(detail::distance(clear.end.velocity, launch.velocity) < 0.005f);

        const auto grazed = predict(100.05f).impact;
        REQUIRE(grazed);
        CHECK(detail::length(grazed->position) == Approx(100.05));
        const auto expected =
            on_ellipse(1e6, 1050, 950.0 / 1050, static_cast<double>(grazed->time) - period / 2);
        CHECK(detail::distance(grazed->position, Vec(expected.position)) < 0.3f);
        CHECK(detail::distance(grazed->velocity, Vec(expected.velocity)) < 0.3f);
    }
}

TEST_CASE("a lob in one exact step clears what lies under its arc, and hits what lies on it") {
    using Vec = glm::dvec2;
    const auto impact_on = [](Vec rock) {
        const auto field = field_of<Vec>({.planets = {{.centre = rock, .pull = 0, .solid_radius = 1}},
                                          .uniform = {0, -10},
                                          .tolerance = 1e-3});
        std::array<Vec, 2> points{};
        return support::must(field.predict({.velocity = {10, 40}}, 8, points)).impact;
    };
    CHECK(!impact_on({40, 0}));
    CHECK(!impact_on({20, 40}));
    const auto hit = impact_on({21, 60}); // The arc reaches its rim, at (20, 60), after 2 s.
    REQUIRE(hit);
    CHECK(hit->time == Approx(2).epsilon(1e-4));
    CHECK(detail::distance(hit->position, Vec(20, 60)) < 3e-3);
    CHECK(detail::distance(hit->velocity, Vec(10, 20)) < 3e-3);
}

TEST_CASE("a hop within one step takes off and lands") {
    using Vec = glm::dvec2;
    const auto field = field_of<Vec>({.planets = {{.pull = 10, .solid_radius = 20}}, .tolerance = 1e-4});
    std::array<Vec, 2> points{};
    const auto hit = support::must(field.predict({{0, 20}, {0, 3}}, 2, points)).impact;
    REQUIRE(hit);
    CHECK(hit->time == Approx(0.6).epsilon(1e-4));
}

TEST_CASE("ground that circles is followed within a step") {
    using Vec = glm::dvec2;
    const auto field = field_of<Vec>(
        {.point_masses =
             {{.centre = {100, 0}, .strength = 0, .solid_radius = 1, .motion = {.angular_velocity = 1}}},
         .tolerance = 1e-3});
    std::array<Vec, 2> points{};
    for (const double dt : {3.0, 4 * std::numbers::pi}) {
        CHECK(!support::must(field.predict({{50, 50}}, dt, points)).impact);
        const auto hit = support::must(field.predict({{0, 100}}, dt, points)).impact;
        REQUIRE(hit);
        CHECK(hit->time == Approx(std::numbers::pi / 2 - 2 * std::asin(0.005)).epsilon(1e-4));
    }
}

} // namespace
