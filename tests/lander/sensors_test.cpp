#include "examples/lander/sensors.hpp"
#include "tests/lander/scenes.hpp"

#include <cmath>

namespace {

using namespace scenes;
using doctest::Approx;

TEST_CASE("rays measure the target and obstacles apart, up to 50 away") {
    const float sixty = std::numbers::pi_v<float> / 3;
    const World world =
        make_world({planet_of_size({0, -45}, 40), planet_of_size(direction_at(sixty) * 60.0f, 40),
                    planet_of_size(direction_at(sixty) * 15.0f, 10), planet_of_size({0, 71}, 40)});
    const auto rays = cast_rays(world, {}, 0);
    for (std::size_t i = 0; i < ray_count; ++i) {
        CAPTURE(i);
        CHECK(length(rays[i].direction - direction_at(sixty * static_cast<float>(i))) < 1e-6f);
        CHECK(rays[i].alignment == Approx(-std::cos(sixty * static_cast<float>(i))));
        CHECK(rays[i].target == Approx(i == 3 ? 0.5 : -1));
        CHECK(rays[i].obstacle == Approx(i == 1 ? 0.2 : -1));
    }
    CHECK(to_inputs(rays)[3 * 3] == rays[3].target);
    CHECK(to_inputs(rays)[3 * 1 + 1] == rays[1].obstacle);
    CHECK(to_inputs(rays)[2] == -1);

    const Rocket turned{.heading = sixty, .nose = direction_at(sixty)};
    CHECK(cast_rays(world, turned, 0)[2].target == Approx(0.5));
    CHECK(cast_rays(world, turned, 1)[0].target == Approx(0.8));
}

TEST_CASE("instruments are read in the rocket's frame") {
    const World world = make_world(
        {planet_of_size({0, -40.5f}, 40), planet_of_size({140.5f, 0}, 40), planet_of_size({0, 900}, 40)});
    const Rocket rocket{.body = {{0, 0}, {10, 5}}, .nose = {1, 0}};
    const InstrumentInputs inputs = to_inputs(read_instruments(world, rocket, 0), rocket.left(), rocket.nose);
    const InstrumentInputs expected{1, 2, -1, 0, -1, 0, 0, 0.25f, 0.5f};
    for (std::size_t i = 0; i < inputs.size(); ++i) CHECK(inputs[i] == Approx(expected[i]));
}

} // namespace
