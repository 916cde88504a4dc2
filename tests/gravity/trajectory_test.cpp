#include "tests/gravity/fixtures.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <vector>

namespace {

using namespace fixtures;
using doctest::Approx;
using support::refused_with;

TEST_CASE("a prediction is what the ticks then do") {
    using Vec = glm::vec2;
    Random random(1);
    auto settings = busy_settings<Vec>(random);
    const auto gust = [](const Vec&, const Vec&, float time) { return Vec(time, 0); };
    for (const auto method : {gravity::Method::rk4, gravity::Method::leapfrog}) {
        settings.method = method;
        auto field = field_of(settings);
        std::vector<gravity::Body<Vec>> bodies{{{45, 20}, {-3, 2}}};
        std::array<Vec, 30> points{};
        const gravity::Prediction<Vec> prediction = support::must(field.predict(
            {.position = {45, 20}, .velocity = {-3, 2}, .thrust = {1, 2}, .custom = gust, .time = 2}, 0.0625f,
            points));
        CHECK(prediction.count == points.size());
        CHECK(!prediction.impact);
        auto views = views_of(bodies);
        views.thrusts = Vec(1, 2);
        views.custom = gust;
        views.time = 2;
        for (const Vec point : points) {
            CHECK(same_bits(point, bodies[0].position));
            REQUIRE(field.step(views, 0.0625f));
            views.time += 0.0625f;
        }
    }
}

TEST_CASE("a prediction ends where and when the body lands") {
    const auto field = field_of<glm::vec3>({.planets = {{.pull = 10, .solid_radius = 20}}});
    std::vector<glm::vec3> points(500, glm::vec3(7));
    const auto [count, impact] =
        support::must(field.predict({.position = {0, 0, 66}, .radius = 1}, 0.007f, points));
    REQUIRE(impact);
    CHECK(count == 430);
    CHECK(impact->time == Approx(3).epsilon(1e-4));
    CHECK(impact->position.z == Approx(21));
    CHECK(impact->velocity.z == Approx(-30).epsilon(1e-4));
    CHECK(impact->normal == glm::vec3(0, 0, 1));
    CHECK(points[count - 1] == impact->position);
    CHECK(points[count] == glm::vec3(7));
}

TEST_CASE("no speed tunnels, and the nearest ground is met first") {
    const auto field = field_of<glm::vec2>({
        .planets = {{.centre = {900, 0}, .pull = 0, .solid_radius = 50}, {.centre = {100, 0}, .pull = 0}},
        .point_masses = {{.strength = 0}, {.centre = {500, 0}, .strength = 0, .solid_radius = 0.05f}},
    });
    std::array<glm::vec2, 3> points{};
    for (const float speed : {1e3f, 1e6f, 1e12f, 1e30f}) {
        const auto hit = support::must(field.predict({{0, 0.03f}, {speed, 0}}, 1, points)).impact;
        REQUIRE(hit);
        CHECK((hit->kind == gravity::SourceKind::point_mass && hit->index == 1));
        CHECK(std::abs(hit->position.x - 499.96f) < 1e-3f);
        CHECK(hit->normal.y == Approx(0.6).epsilon(0.01));
        const auto passed = support::must(field.predict({{0, 0.06f}, {speed, 0}}, 1, points)).impact;
        CHECK((passed && passed->kind == gravity::SourceKind::planet && passed->index == 0));
    }
}

TEST_CASE("a body on the ground can leave it but not sink") {
    const auto field = field_of<glm::vec2>({.planets = {{.solid_radius = 10}}});
    for (const float height : {10.0f, 9.999f, 3.0f}) {
        const gravity::Body<glm::vec2> body{{0, height}};
        CHECK(!field.first_impact(body, {{0, height + 0.001f}}, 1));
        CHECK(!field.first_impact(body, body, 1));
        const auto sinking = field.first_impact(body, {{0, height - 0.001f}}, 1);
        CHECK((sinking && sinking->time == 0 && sinking->position == body.position));
    }
}

TEST_CASE("a sweep agrees with the segment's distance from the centre") {
    using Vec = glm::dvec3;
    const Vec centre(1, 2, 3);
    const auto field = field_of<Vec>({.planets = {{.centre = centre, .solid_radius = 25}}});
    Random random(2);
    int hits = 0;
    for (int i = 0; i < 2000; ++i) {
        const auto ends = random_bodies<Vec>(random, 2);
        if (detail::distance(ends[0].position, centre) < 30) continue;
        const std::optional<gravity::Impact<Vec>> impact = field.first_impact(ends[0], ends[1], 1, 5);
        const Vec nearest = detail::nearest_on_segment(centre, ends[0].position, ends[1].position);
        REQUIRE(impact.has_value() == (detail::distance(nearest, centre) <= 30));
        if (!impact) continue;
        ++hits;
        CHECK(detail::distance(impact->position, centre) == Approx(30));
        CHECK(detail::dot(impact->normal, ends[1].position - ends[0].position) <= 0);
    }
    CHECK(hits > 200);
}

TEST_CASE("a bad launch is refused, and a small buffer is not") {
    const auto field = field_of<glm::vec2>({});
    std::array<glm::vec2, 4> points{};
    CHECK(refused_with(field.predict({}, 0, points), "dt must be above 0"));
    CHECK(refused_with(field.predict({.position = {support::nan, 0}}, 1, points), "position"));
    CHECK(refused_with(field.predict({.velocity = {support::infinity, 0}}, 1, points), "velocity"));
    CHECK(refused_with(field.predict({.radius = -1}, 1, points), "radius"));
    CHECK(refused_with(field.predict({.thrust = {0, support::nan}}, 1, points), "thrust"));
    CHECK(refused_with(field.predict({.time = support::nan}, 1, points), "time"));
    CHECK(refused_with(field.predict({.steps_per_point = 0}, 1, points), "steps_per_point"));
    CHECK(refused_with(field.predict({.steps_per_point = 65'537}, 1, points), "steps_per_point"));
    CHECK(support::must(field.predict({}, 1, {})).count == 0);
    CHECK(support::must(field.predict({}, 1, std::span(points).first(1))).count == 1);
    CHECK(support::must(field.predict({.velocity = {2e38f, 0}}, 1, points)).count == 2);
    CHECK(!field.first_impact({{support::nan, 0}}, {}, 1));
}

TEST_CASE("a prediction with several steps to a point gives every such tick, and the state at its end") {
    using Vec = glm::vec3;
    Random random(3);
    auto settings = busy_settings<Vec>(random);
    set_moving(settings, random);
    for (auto& planet : settings.planets) planet.solid_radius = 0;
    for (const float tolerance : {0.0f, 1e-5f}) {
        settings.tolerance = tolerance;
        const auto field = field_of(settings);
        gravity::Body<Vec> body{{45, 20, 3}, {-3, 2, 1}};
        std::array<Vec, 6> points{};
        const auto prediction = support::must(field.predict(
            {.position = body.position, .velocity = body.velocity, .time = 2, .steps_per_point = 3}, 0.25f,
            points));
        for (std::size_t tick = 1; tick <= 15; ++tick) {
            body = gravity::step(body, 1.75f + 0.25f * static_cast<float>(tick), 0.25f, field);
            if (tick % 3 == 0) CHECK(same_bits(points[tick / 3], body.position));
        }
        CHECK(same_bits(prediction.end, body));
        CHECK(prediction.duration == 3.75f);
    }
}

TEST_CASE("a prediction that stops between two points ends at an impact, or else at the last point") {
    const auto field = field_of<glm::vec2>({.planets = {{.centre = {26, 0}, .pull = 0, .solid_radius = 1}}});
    std::array<glm::vec2, 9> points{};
    const auto hit = support::must(field.predict({.velocity = {2, 0}, .steps_per_point = 10}, 1, points));
    CHECK(hit.count == 3);
    CHECK(points[2] == glm::vec2(25, 0));
    CHECK((hit.end.position == points[2] && hit.duration == 12.5f));
    const auto lost =
        support::must(field.predict({.velocity = {-1e38f, 0}, .steps_per_point = 2}, 1, points));
    CHECK((lost.count == 2 && lost.end.position == points[1] && lost.duration == 2));
}

} // namespace
