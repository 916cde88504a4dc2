#include "tests/lander/scenes.hpp"

#include <cmath>

namespace {

using namespace scenes;
using doctest::Approx;

Rocket after(Rocket rocket, const World& world, const Throttles& throttles, int seconds) {
    for (int i = 0; i < seconds * steps_per_second; ++i) rocket.step(world, throttles);
    return rocket;
}

TEST_CASE("the main thruster works against drag, and burns half a unit a second") {
    const Rocket rocket = after({}, make_world(row_of_planets()), {.main = 1}, 1);
    CHECK(rocket.body.velocity.y == Approx(std::sqrt(200.0) * std::tanh(std::sqrt(2.0))));
    CHECK(rocket.body.position.x == 0);
    CHECK(rocket.fuel == Approx(199.5));
}

TEST_CASE("the side thrusters turn it by their difference, and burn by their sum") {
    const Rocket rocket = after({}, make_world(row_of_planets()), {.left = 1, .right = 0.25f}, 3);
    CHECK(rocket.nose.x == Approx(-1));
    CHECK(rocket.body.position == glm::vec2(0));
    CHECK(rocket.fuel == Approx(200 - 3 * 0.25 * 1.25));
}

TEST_CASE("the last of the fuel gives its share of thrust, and then none") {
    const World world = make_world(row_of_planets());
    Rocket rocket{.fuel = 0.005f};
    rocket.step(world, {.main = 1});
    CHECK(rocket.is_dry());
    CHECK(rocket.body.velocity.y == Approx(0.2).epsilon(1e-3));
    rocket = after(rocket, world, {1, 1, 0}, 1);
    CHECK(rocket.body.velocity.y < 0.2f);
    CHECK(rocket.heading == 0);
    CHECK(rocket.fuel == 0);
}

TEST_CASE("only a slow, upright touch of a planet is survived") {
    std::vector<Planet> planets = row_of_planets();
    planets.push_back({.centre = {0, 500}, .pull = 0, .solid_radius = 3});
    const World world = make_world(planets);
    const auto survives = [&](std::size_t planet, float speed, float tilt) {
        Rocket rocket = about_to_touch(world, planet, speed, tilt);
        REQUIRE(rocket.step(world, {}));
        return !rocket.is_destroyed;
    };
    CHECK(survives(0, 2.98f, 0));
    CHECK(!survives(0, 3.01f, 0));
    CHECK(survives(1, 1, std::acos(0.901f)));
    CHECK(!survives(1, 1, -std::acos(0.899f)));
    CHECK(!survives(0, 500, 0));
    CHECK(!survives(planet_count, 1, 0));
}

TEST_CASE("a landed rocket stays until its thrust outweighs gravity") {
    const World world = make_world(row_of_planets());
    const Rocket landed = after(about_to_touch(world, 0, 1), world, {}, 1);
    const Rocket straining = after(landed, world, {.main = 0.48f, .left = 1}, 5);
    CHECK(straining.body.position == landed.body.position);
    CHECK(straining.nose == landed.nose);
    CHECK(straining.fuel < landed.fuel);
    const Rocket lifted = after(landed, world, {.main = 0.5f}, 5);
    CHECK(!lifted.ground);
    CHECK(lifted.body.position.y > landed.body.position.y + 1);
}

TEST_CASE("only a landing on the target counts, and each gives 120 seconds more") {
    const World world = make_world(row_of_planets());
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

TEST_CASE("a leg records its distances and fuel") {
    const World world = make_world(row_of_planets());
    Flight flight(world);
    for (int i = 0; i < 100; ++i) flight.step(world, {.main = 1});
    const Leg& leg = flight.legs[0];
    CHECK(leg.least_distance == 1020);
    CHECK(leg.distance == Approx(1020 + 10 * std::log(std::cosh(2 * std::sqrt(2.0)))));
    CHECK(leg.greatest_distance == leg.distance);
    CHECK(leg.fuel_used == Approx(1).epsilon(1e-3));
}

} // namespace
