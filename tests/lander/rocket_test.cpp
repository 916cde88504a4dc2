#include "tests/lander/scenes.hpp"

#include <array>
#include <cmath>

namespace {

using namespace scenes;
using doctest::Approx;

template <class Vec>
Rocket<Vec> after(Rocket<Vec> rocket, const World<Vec>& world, const Throttles<Vec>& throttles, int seconds) {
    for (int i = 0; i < seconds * steps_per_second; ++i) rocket.step(world.field, throttles);
    return rocket;
}

TEST_CASE_TEMPLATE("the main thruster works against drag, and burns half a unit a second", Vec, vec2, vec3) {
    const Rocket rocket = after({}, World(row_of_planets<Vec>()), {.main = 1}, 1);
    CHECK(rocket.body.velocity.y == Approx(std::sqrt(200.0) * std::tanh(std::sqrt(2.0))));
    CHECK(rocket.body.position.x == 0);
    CHECK(rocket.fuel == Approx(199.5));
}

TEST_CASE_TEMPLATE("the side thrusters turn it by their difference, and burn by their sum", Vec, vec2, vec3) {
    const Rocket rocket = after({}, World(row_of_planets<Vec>()), {.toward = {1}, .away = {0.25f}}, 3);
    CHECK(rocket.attitude.nose.x == Approx(-1));
    CHECK(rocket.body.position == Vec(0));
    CHECK(rocket.fuel == Approx(200 - 3 * 0.25 * 1.25));
}

TEST_CASE_TEMPLATE("the last of the fuel gives its share of thrust, and then none", Vec, vec2, vec3) {
    const World world(row_of_planets<Vec>());
    Rocket<Vec> rocket{.fuel = 0.005f};
    rocket.step(world.field, {.main = 1});
    CHECK(rocket.is_dry());
    CHECK(rocket.body.velocity.y == Approx(0.2).epsilon(1e-3));
    rocket = after(rocket, world, {1, {1}}, 1);
    CHECK(rocket.body.velocity.y < 0.2f);
    CHECK(rocket.attitude.nose == point<Vec>(0, 1));
    CHECK(rocket.fuel == 0);
}

TEST_CASE_TEMPLATE("only a slow, upright touch of a planet is survived", Vec, vec2, vec3) {
    const World world(row_of_planets<Vec>());
    const auto survives = [&](std::size_t planet, float speed, float tilt) {
        Rocket rocket = about_to_touch(world, planet, speed, tilt);
        REQUIRE(rocket.step(world.field, {}));
        return !rocket.is_destroyed;
    };
    CHECK(survives(0, 2.98f, 0));
    CHECK(!survives(0, 3.01f, 0));
    CHECK(survives(1, 1, std::acos(0.901f)));
    CHECK(!survives(1, 1, -std::acos(0.899f)));
    CHECK(!survives(0, 500, 0));
}

TEST_CASE_TEMPLATE("a landed rocket stays until its thrust outweighs gravity", Vec, vec2, vec3) {
    const World world(row_of_planets<Vec>());
    const Rocket landed = after(about_to_touch(world, 0, 1), world, {}, 1);
    const Rocket straining = after(landed, world, {.main = 0.48f, .toward = {1}}, 5);
    CHECK(straining.body.position == landed.body.position);
    CHECK(straining.attitude.nose == landed.attitude.nose);
    CHECK(straining.fuel < landed.fuel);
    const Rocket lifted = after(landed, world, {.main = 0.5f}, 5);
    CHECK(!lifted.ground);
    CHECK(lifted.body.position.y > landed.body.position.y + 1);
}

TEST_CASE_TEMPLATE("only a landing on the target counts, and each gives 120 seconds more", Vec, vec2, vec3) {
    const World world(row_of_planets<Vec>());
    const auto flight_touching = [&](const std::vector<std::size_t>& planets) {
        Flight flight(world);
        for (const std::size_t planet : planets) {
            flight.rocket = about_to_touch(world, planet, 1);
            flight.step(world, {});
        }
        while (!flight.is_over()) flight.step(world, {});
        return flight;
    };
    CHECK(flight_touching({}).steps == 120 * 50);
    CHECK(flight_touching({1}).landings == 0);
    CHECK(!flight_touching({1}).legs[0].touchdown);
    const Flight two = flight_touching({0, 0, 1});
    CHECK(two.steps == 360 * 50);
    CHECK(two.target() == 2);
    CHECK(two.legs[2].start_distance == Approx(std::hypot(1000, 20.5)));
    const Flight all = flight_touching({0, 1, 2, 3, 4});
    CHECK((all.is_complete() && all.steps == 5 && all.legs.size() == 5));
}

TEST_CASE_TEMPLATE("a leg records its distances and fuel", Vec, vec2, vec3) {
    const World world(row_of_planets<Vec>());
    Flight flight(world);
    for (int i = 0; i < 100; ++i) flight.step(world, {.main = 1});
    const Leg& leg = flight.legs[0];
    CHECK(leg.least_distance == 1020);
    CHECK(leg.distance == Approx(1020 + 10 * std::log(std::cosh(2 * std::sqrt(2.0)))));
    CHECK(leg.greatest_distance == leg.distance);
    CHECK(leg.fuel_used == Approx(1).epsilon(1e-3));
}

TEST_CASE("in 3D each of the four side thrusters turns the nose its own way, at the rate of 2D") {
    const World world(row_of_planets<vec3>());
    const auto nose_after = [&](const Throttles<vec3>& throttles) {
        return after({}, world, throttles, 3).attitude.nose;
    };
    const float sine = std::sqrt(0.75f); // of 120 degrees
    CHECK(length(nose_after({.toward = {1, 0}}) - vec3(-sine, -0.5f, 0)) < 1e-4f);
    CHECK(length(nose_after({.away = {1, 0}}) - vec3(sine, -0.5f, 0)) < 1e-4f);
    CHECK(length(nose_after({.toward = {0, 1}}) - vec3(0, -0.5f, sine)) < 1e-4f);
    CHECK(length(nose_after({.away = {0, 1}}) - vec3(0, -0.5f, -sine)) < 1e-4f);
    CHECK(length(nose_after({.toward = {0.6f, 0.8f}}) - vec3(-0.6f * sine, -0.5f, 0.8f * sine)) < 1e-4f);
    CHECK(after({}, world, {.toward = {1, 1}, .away = {1, 1}}, 3).fuel == Approx(200 - 3 * 0.25 * 4));
}

TEST_CASE("the 3D axes stay square through the longest flight") {
    tactica::Random random(1);
    Attitude<vec3> attitude;
    for (int i = 0; i < 5 * steps_per_leg; ++i)
        attitude.turn({random.uniform(-0.014f, 0.014f), random.uniform(0, 0.014f)});
    const std::array axes{attitude.nose, attitude.sides[0], attitude.sides[1]};
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j)
            CHECK(std::abs(dot(axes[i], axes[j]) - (i == j ? 1.0f : 0.0f)) < 1e-6f);
    }
}

TEST_CASE("a 3D rocket that keeps to a plane flies as the 2D one") {
    const World flat({planet_of_size(vec2(60, 90), 70)}, std::vector<Asteroid<vec2>>{});
    const World deep({planet_of_size(vec3(60, 90, 0), 70)}, std::vector<Asteroid<vec3>>{});
    const Rocket in_2d = after({}, flat, {0.8f, {0.3f}, {0.1f}}, 8);
    const Rocket in_3d = after({}, deep, {0.8f, {0.3f}, {0.1f}}, 8);
    CHECK(length(in_2d.body.position) > 50);
    CHECK(length(in_3d.body.position - vec3(in_2d.body.position, 0)) < 0.01f);
    CHECK(in_3d.fuel == in_2d.fuel);
}

TEST_CASE("practice takes longer steps along nearly the same path") {
    const World world = make_world<vec3>(1);
    Flight real(world);
    Flight practice(world, Rules::practice);
    for (Flight<vec3>* flight : {&real, &practice}) {
        while (flight->steps < 250) flight->step(world, {1, {0.2f, 0.1f}});
    }
    CHECK(practice.steps == real.steps);
    CHECK(length(real.rocket.body.position) > 50);
    CHECK(length(practice.rocket.body.position - real.rocket.body.position) < 0.5f);
    CHECK(practice.rocket.fuel == Approx(real.rocket.fuel));
}

} // namespace
