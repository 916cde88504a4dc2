#include "tests/lander/scenes.hpp"

#include <algorithm>
#include <cmath>

namespace {

using namespace scenes;
using doctest::Approx;

TEST_CASE_TEMPLATE("an asteroid circles a lone planet at the speed that its gravity asks for", Vec, vec2,
                   vec3) {
    const Planet<Vec> planet = planet_of_size(Vec(0), 60);
    tactica::Random random(1);
    const Asteroid<Vec> start = place_asteroid(planet, random);
    const World<Vec> world({planet}, {start});
    const float rate = std::sqrt(9.81f / length(start.position));
    for (int step = 0; step < 60 * 50; step += 7) {
        const float angle = rate * static_cast<float>(step) / 50;
        const Vec expected = start.position * std::cos(angle) + start.velocity * (std::sin(angle) / rate);
        CHECK(length(world.asteroids.at(step)[0] - expected) < 0.1f);
    }
}

TEST_CASE_TEMPLATE("a dropped asteroid falls at 9.81 and bounces back as high", Vec, vec2, vec3) {
    const float drop = 9.81f * 3.1f * 3.1f / 2;
    const World<Vec> world({planet_of_size(Vec(0), 60)}, {{point<Vec>(0, 33 + drop), Vec(0), 3}});
    CHECK(world.asteroids.at(100)[0].y == Approx(33 + drop - 9.81 * 2));
    CHECK(world.asteroids.at(310)[0].y == Approx(33 + drop).epsilon(1e-3));
}

TEST_CASE_TEMPLATE("asteroids stay in gravity, above ground and moving for the longest flight", Vec, vec2,
                   vec3) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const World world = make_world<Vec>(seed, Purpose::training, 20);
        for (std::size_t i = 0; i < 20; ++i) {
            float least_pull = 100;
            float least_altitude = 100;
            float last_minute = 0;
            for (int step = 0; step < 5 * steps_per_leg; step += 10) {
                const Vec position = world.asteroids.at(step)[i];
                least_pull = std::min(least_pull, length(world.field(position)));
                for (const Planet<Vec>& planet : world.planets())
                    least_altitude =
                        std::min(least_altitude, length(position - planet.centre) - planet.solid_radius);
                if (step >= 540 * 50) last_minute += length(world.asteroids.at(step + 10)[i] - position);
            }
            CHECK(least_pull > 0);
            CHECK(least_altitude > world.asteroids.radius(i) - 0.1f);
            CHECK(last_minute > 60 * 10);
        }
    }
}

/// A rocket waits for four seconds at the origin, far from gravity, while an asteroid of radius 2 passes.
template <class Vec>
Flight<Vec> passed_by(float offset, float speed, Rules rules = Rules::real) {
    const World<Vec> world(row_of_planets<Vec>(),
                           {{point<Vec>(-speed * 2.01f, offset), point<Vec>(speed, 0), 2}});
    Flight flight(world, rules);
    while (!flight.is_over() && flight.steps < 200) flight.step(world, {});
    return flight;
}

TEST_CASE_TEMPLATE("any touch of an asteroid destroys the rocket, however slow or brief", Vec, vec2, vec3) {
    for (const float speed : {2.0f, 30.0f, 1000.0f}) {
        CAPTURE(speed);
        CHECK(passed_by<Vec>(2.45f, speed).rocket.is_destroyed);
        const Flight missed = passed_by<Vec>(2.55f, speed);
        CHECK(!missed.rocket.is_destroyed);
        CHECK(missed.legs[0].clearance == Approx(0.05).epsilon(1e-3));
    }
    const Flight practice = passed_by<Vec>(1, 30, Rules::practice);
    CHECK((practice.is_hit() && !practice.is_over()));
    CHECK(practice.legs[0].clearance == Approx(-1.5));
}

TEST_CASE("an asteroid also destroys a rocket that stands on the ground") {
    const World<vec2> world(row_of_planets(), {{{1000, -960}, {0, 0}, 2}});
    Flight flight(world);
    flight.rocket = about_to_touch(world, 1, 1);
    while (!flight.is_over()) flight.step(world, {});
    CHECK(flight.is_hit());
    CHECK(std::abs(flight.steps - 50 * std::sqrt(2 * 37 / 9.81)) < 6);
}

TEST_CASE("a flight that skips looking at asteroids misses no close call") {
    int close_calls = 0;
    const World world = make_world<vec2>(3, Purpose::training, 20);
    tactica::Random random(1);
    for (std::size_t trial = 0; trial < 100; ++trial) {
        Flight flight(world);
        const Planet<vec2>& planet = world.planets()[trial % planet_count];
        flight.rocket.body.position =
            planet.centre + random_direction<vec2>(random) * (planet.full_radius * 0.7f);
        float expected = close_call;
        while (!flight.is_over() && flight.steps < 500) {
            flight.step(world, {.main = 0.6f});
            for (std::size_t i = 0; i < 20; ++i) {
                const vec2 offset = world.asteroids.at(flight.steps)[i] - flight.rocket.body.position;
                expected = std::min(expected, length(offset) - world.asteroids.radius(i) - rocket_radius);
            }
        }
        close_calls += expected < close_call ? 1 : 0;
        CHECK(flight.legs[0].clearance <= expected + 1e-3f);
        if (flight.steps > 1) CHECK(flight.legs[0].clearance > expected - 0.1f);
    }
    CHECK(close_calls > 20);
}

} // namespace
