// Bodies that attract one another, and grains that only feel them.

#include "tests/gravity/fixtures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace {

using namespace fixtures;

TEST_CASE("attractors and grains in any order move as RK4 over all pairs says") {
    using Vec = glm::dvec3;
    Random random(1);
    auto settings = busy_settings<Vec>(random);
    set_moving(settings, random);
    settings.mutual_softening = 2;
    auto field = field_of(settings);
    const auto wind = [](const Vec& p, const Vec&, double time) { return Vec(p.y) * time * 0.01; };
    for (const float share : {0.0f, 0.03f, 0.6f, 1.0f}) {
        constexpr std::size_t count = 261;
        auto bodies = random_bodies<Vec>(random, count);
        std::vector<double> strengths;
        std::vector<Vec> state;
        std::vector<Vec> thrusts;
        for (const auto& [position, velocity] : bodies) {
            strengths.push_back(random.chance(share) ? random.uniform(-20, 90) : 0);
            thrusts.push_back(random_vector<Vec>(random, 2));
            state.insert(state.end(), {position, velocity});
        }
        state = gravity::rk4(state, 3, 0.1, [&](const std::vector<Vec>& now, double time) {
            std::vector<Vec> rates;
            for (std::size_t i = 0; i < count; ++i) {
                const Vec position = now[2 * i];
                const Vec velocity = now[2 * i + 1];
                Vec sum = field(position, velocity, time) + thrusts[i] + wind(position, velocity, time);
                for (std::size_t j = 0; j < count; ++j) {
                    const Vec offset = now[2 * j] - position;
                    sum += offset * strengths[j] / std::pow(detail::length_squared(offset) + 4, 1.5);
                }
                rates.insert(rates.end(), {velocity, sum});
            }
            return rates;
        });
        const auto views = views_of(bodies);
        REQUIRE(field.step({views.positions, views.velocities, thrusts, strengths, wind, 3}, 0.1,
                           support::ShuffledExecutor()));
        for (std::size_t i = 0; i < count; ++i) {
            REQUIRE(detail::distance(bodies[i].position, state[2 * i]) < 1e-11);
            REQUIRE(detail::distance(bodies[i].velocity, state[2 * i + 1]) < 1e-11);
        }
    }
}

TEST_CASE_TEMPLATE("an attractor moves with the bits of a grain in its place, though it shares its roots",
                   Vec, glm::vec2, glm::vec3) {
    Random random(4);
    auto settings = busy_settings<Vec>(random);
    for (const std::size_t count : {129U, 256U, 405U}) {
        // Without softening, a body's least distance depends on its strength, and no root is shared.
        settings.mutual_softening = count == 256 ? 0 : 2;
        for (const auto method : {gravity::Method::rk4, gravity::Method::leapfrog}) {
            settings.method = method;
            auto bodies = random_bodies<Vec>(random, 2 * count);
            bodies[1] = {Vec(1e-10f)};
            bodies[count - 1] = {};
            std::vector<float> strengths(2 * count);
            for (std::size_t i = 0; i < count; ++i) {
                bodies[count + i] = bodies[i];
                strengths[i] = random.uniform(1, 90);
            }
            auto views = views_of(bodies);
            views.strengths = strengths;
            views.thrusts = Vec(1);
            views.custom = [](const Vec& p, const Vec& v, float) { return p - v; };
            REQUIRE(field_of(settings).step(views, 0.1f, support::ShuffledExecutor()));
            for (std::size_t i = 0; i < count; ++i) REQUIRE(same_bits(bodies[i], bodies[count + i]));
        }
    }
}

TEST_CASE("the limit is on pairs, so ten suns pull 100,000 grains") {
    using Vec = glm::vec2;
    auto field = field_of<Vec>({.method = gravity::Method::leapfrog});
    std::vector<gravity::Body<Vec>> bodies(100'010, {{100, 0}});
    std::vector<float> strengths(bodies.size());
    for (std::size_t i = 0; i < 10; ++i) {
        bodies[i * 9000] = {};
        strengths[i * 9000] = 1000;
    }
    auto views = views_of(bodies);
    views.strengths = strengths;
    REQUIRE(field.step(views, 1));
    CHECK(bodies.back().velocity.x == doctest::Approx(-1));
    CHECK(bodies[9000].velocity == Vec(0));

    const auto before = bodies.back();
    std::fill_n(strengths.begin() + 1, 158, 1.0f);
    CHECK(support::refused_with(field.step(views, 1), "168 of 100010 bodies attract"));
    CHECK(same_bits(bodies.back(), before));
}

TEST_CASE("a broken attractor or grain is left alone and harms no other") {
    using Vec = glm::vec3;
    Random random(2);
    for (const float tolerance : {0.0f, 1e-3f}) {
        auto field = field_of<Vec>({.mutual_softening = 1, .tolerance = tolerance});
        auto bodies = random_bodies<Vec>(random, 9);
        const std::array<float, 9> strengths{90, 0, 90, 0, 90, support::nan, 90, 0, support::infinity};
        auto sound = bodies;
        sound.resize(5);
        bodies[6].position.x = bodies[7].velocity.y = support::nan;
        const auto before = bodies;
        const auto tick = [&](auto& some) {
            auto views = views_of(some);
            views.strengths = std::span(strengths).first(some.size());
            return support::must(field.step(views, 0.1f)).skipped;
        };
        CHECK(tick(bodies) == 4);
        CHECK(tick(sound) == 0);
        for (std::size_t i = 0; i < 9; ++i) CHECK(same_bits(bodies[i], i < 5 ? sound[i] : before[i]));
    }
}

TEST_CASE("with a tolerance, two stars pass each other as Kepler says") {
    using Vec = glm::dvec2;
    const auto error_with = [](const gravity::Settings<Vec>& settings, std::size_t capped) {
        const auto [apart, closing] = on_ellipse(1e4, 100, 0.97, -0.2);
        std::vector<gravity::Body<Vec>> stars{{apart * -0.25, closing * -0.25},
                                              {apart * 0.75, closing * 0.75}};
        const std::array strengths{7500.0, 2500.0};
        auto views = views_of(stars);
        views.strengths = strengths;
        CHECK(support::must(field_of(settings).step(views, 0.5)).capped == capped);
        CHECK(detail::length(Vec(stars[0].velocity * 3.0 + stars[1].velocity)) < 1e-9);
        return detail::distance(Vec(stars[1].position - stars[0].position),
                                on_ellipse(1e4, 100, 0.97, 0.3).position);
    };
    CHECK(error_with({}, 0) > 1);
    CHECK(error_with({.tolerance = 1e-5, .most_substeps = 4096}, 0) < 5e-5);
    CHECK(error_with({.tolerance = 1e-5, .most_substeps = 8}, 2) > 1e-3);
}

TEST_CASE("a grain's close pass of a falling sun is Kepler's, and costs no other body a substep") {
    using Vec = glm::dvec2;
    auto field = field_of<Vec>({.tolerance = 1e-5, .most_substeps = 4096});
    const Vec drift(40, 5);
    const auto start = on_ellipse(1e4, 100, 0.97, -0.2);
    std::vector<gravity::Body<Vec>> bodies{
        {start.position, start.velocity + drift}, {Vec(0), drift}, {Vec(1e5, 0)}};
    const std::array strengths{0.0, 1e4, 0.0};
    int far_evaluations = 0;
    auto views = views_of(bodies);
    views.strengths = strengths;
    views.time = 100;
    views.custom = [&](const Vec& position, const Vec&, double time) {
        if (position.x > 1e4) ++far_evaluations;
        return Vec(0, 48 * (time - 100)); // It moves everything by 1 in half a second.
    };
    CHECK(support::must(field.step(views, 0.5)).capped == 0);
    CHECK(detail::distance(bodies[1].position, Vec(20, 3.5)) < 1e-9);
    CHECK(detail::distance(Vec(bodies[0].position - bodies[1].position),
                           on_ellipse(1e4, 100, 0.97, 0.3).position) < 5e-5);
    CHECK(far_evaluations == 12);
}

TEST_CASE(
    "with a tolerance, grains among attractors and moving sources go where many short steps take them") {
    using Vec = glm::dvec3;
    Random random(3);
    gravity::Settings<Vec> settings{
        .point_masses = {{.strength = 900, .softening = 3}, {.strength = 100, .softening = 3}},
        .mutual_softening = 3};
    set_moving(settings, random);
    auto expected = random_bodies<Vec>(random, 40);
    auto bodies = expected;
    std::vector<double> strengths(40);
    for (std::size_t i = 0; i < 40; i += 7) strengths[i] = 5000;
    const auto run = [&](auto& some, int steps) {
        auto field = field_of(settings);
        auto views = views_of(some);
        views.strengths = strengths;
        for (int i = 0; i < steps; ++i) {
            views.time = 7 + 2.0 * i / steps;
            REQUIRE(support::must(field.step(views, 2.0 / steps)).capped == 0);
        }
    };
    run(expected, 1000);
    settings.tolerance = 1e-5;
    settings.most_substeps = 4096;
    run(bodies, 1);
    for (std::size_t i = 0; i < 40; ++i)
        CHECK(detail::distance(bodies[i].position, expected[i].position) < 1e-3);
}

} // namespace
