#include "examples/lander/fitness.hpp"
#include "tests/lander/scenes.hpp"

#include <cmath>

namespace {

using namespace scenes;
using doctest::Approx;

TEST_CASE("the fitness is the classic formula") {
    Flight flight{World(row_of_planets())};
    CHECK(log_fitness(flight) == 0);

    flight.legs = {{100, 20, 20, 110, 10, Touch{0, 1.5f, 0.9f}}, {200, 50, 40, 200, 20, Touch{1, 5, 0}}};
    const double s = 1 + (1.5 * (0.8 + 0.8) - (0.05 + 0 + 0.1)) + (1.5 * (0.75 + 0.8) - 0.1);
    const double e = 1 + (2 * 0.95 + 1 - 0.15 + (1 - 0.5)) + (2 * 0.5 + 1 - 0.5) / 2;
    CHECK(std::exp(log_fitness(flight)) == Approx(std::pow(s, e)));
    flight.rocket.is_destroyed = true;
    CHECK(std::exp(log_fitness(flight)) == Approx(std::pow(s, e) / 2));
    flight.rocket.fuel = 0;
    CHECK(std::exp(log_fitness(flight)) == Approx(std::pow(s, e) / 2));
    flight.rocket.is_destroyed = false;
    CHECK(std::exp(log_fitness(flight)) == Approx(std::pow(s, e) / 2));
}

TEST_CASE("distance lost and touchdown speed are capped") {
    CHECK(base_of({100, 900, 100, 900, 0}) == -2);
    CHECK(exponent_of({.touchdown = Touch{0, 50, 1}}) == 2);
    CHECK(exponent_of({}) == 0);
}

TEST_CASE("below a base of 1 the fitness goes on rising with both base and exponent") {
    for (int tenths = -120; tenths < 160; ++tenths) {
        const double s = tenths / 10.0;
        for (const double e : {1.0, 2.5, 8.0}) {
            CHECK(log_power(s + 0.01, e) > log_power(s, e));
            CHECK(log_power(s, e + 0.5) >= log_power(s, e));
            CHECK(math::exp(log_power(s, e)) > 0);
        }
    }
    CHECK(std::abs(log_power(1 - 1e-9, 4) - log_power(1, 4)) < 1e-8);
}

TEST_CASE("the safety score counts landings, less hits, close calls, harsh landings and time") {
    Flight flight{World(row_of_planets())};
    flight.legs.assign(5, {.touchdown = Touch{0, 0, 1}});
    flight.landings = 5;
    CHECK(safety_score(flight) == 6);
    flight.steps = 200 * 50;
    flight.legs[0].clearance = -1;
    flight.legs[1].clearance = 1.5f;
    flight.legs[2].touchdown->speed = 1.5f;
    flight.legs[3].touchdown->uprightness = 0.95f;
    CHECK(safety_score(flight) == Approx(6 - 0.1 - 1.5 - 0.75 / 4 - 1 / 16.0 - 1 / 4.0));

    Flight crashed{World(row_of_planets())};
    crashed.legs = {{100, 20, 20, 100, 0, Touch{0, 5, 1}}};
    CHECK(safety_score(crashed) == Approx((1.5 * 1.6 + 2 + 0.5) / 8));
}

} // namespace
