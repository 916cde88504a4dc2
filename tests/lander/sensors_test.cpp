#include "examples/lander/rays.hpp"
#include "examples/lander/sensors.hpp"
#include "tests/lander/scenes.hpp"

#include <cmath>

namespace {

using namespace scenes;
using doctest::Approx;

TEST_CASE("rays measure the target and obstacles apart, up to 50 away") {
    const float sixty = std::numbers::pi_v<float> / 3;
    const World<vec2> world(
        {planet_of_size<vec2>({0, -45}, 40), planet_of_size(direction_at(sixty) * 60.0f, 40),
         planet_of_size(direction_at(sixty) * 15.0f, 10), planet_of_size<vec2>({0, 71}, 40)});
    const auto rays = cast_rays(world, {}, 0, 0);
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

    Rocket<vec2> turned;
    turned.attitude.turn({sixty});
    CHECK(cast_rays(world, turned, 0, 0)[2].target == Approx(0.5));
    CHECK(cast_rays(world, turned, 1, 0)[0].target == Approx(0.8));
}

TEST_CASE("instruments are read in the rocket's frame") {
    const World<vec2> world({planet_of_size<vec2>({0, -40.5f}, 40), planet_of_size<vec2>({140.5f, 0}, 40),
                             planet_of_size<vec2>({0, 900}, 40)});
    const Rocket<vec2> rocket{.body = {{0, 0}, {10, 5}}};
    const Inputs inputs =
        to_inputs(read_instruments(world, rocket, 0), read_radar(world, rocket, 0), {0, 1}, {1, 0});
    // 20 of the radar's 25 metres up, so the lowness is 0.2 squared.
    const Inputs expected{1, 2, -1, 0, -1, 0, 0, 0.25f, 0.5f, 0, 0, 0, 0, -0.08f, 0, 0.08f, 0.16f};
    for (std::size_t i = 0; i < inputs.size(); ++i) CHECK(inputs[i] == Approx(expected[i]));
}

TEST_CASE("rays see an asteroid where it has moved to") {
    const World<vec2> world(row_of_planets(), {{{-40, 27}, {20, 0}, 2}});
    CHECK(cast_rays(world, {}, 0, 0)[0].obstacle == unseen);
    CHECK(cast_rays(world, {}, 0, 100)[0].obstacle == Approx(0.5));
}

TEST_CASE_TEMPLATE("the radar reports the nearest and soonest pass", Vec, vec2, vec3) {
    // Far from gravity. The first has gone by, and the others cross x = 0 after 1.7 and 3 seconds.
    const World<Vec> world(row_of_planets<Vec>(), {{point<Vec>(10, 0), point<Vec>(20, 0), 2},
                                                   {point<Vec>(-34, 3.5f), point<Vec>(20, 0), 2},
                                                   {point<Vec>(60, -2.5f), point<Vec>(-20, 0), 2}});
    const Approach<Vec> still = worst_approach(world.asteroids, {}, 0);
    CHECK(still.asteroid == 1);
    CHECK(still.threat == Approx(0.5 * 0.8).epsilon(0.03));
    CHECK(still.bearing.y > 0.95f);
    CHECK(worst_approach(world.asteroids, {}, 125).asteroid == 2);
    CHECK(worst_approach(world.asteroids, {}, 200).threat == 0);
    CHECK(worst_approach(world.asteroids, {Vec(0), point<Vec>(0, 4)}, 0).bearing.y < -0.9f);

    const Radar<Vec> radar = read_radar(world, {}, 0);
    const Inputs inputs = to_inputs(Instruments<Vec>{}, radar, point<Vec>(-1, 0), point<Vec>(0, 1));
    CHECK(inputs[10] == Approx(5 * 0.4).epsilon(0.05));
    CHECK(inputs[12] == 0);
}

TEST_CASE_TEMPLATE("the radar agrees with looking at every asteroid at every step", Vec, vec2, vec3) {
    const World world = make_world<Vec>(2, Purpose::training, 20);
    const Asteroids<Vec>& asteroids = world.asteroids;
    tactica::Random random(1);
    int threats = 0;
    for (std::size_t trial = 0; trial < 200; ++trial) {
        const auto step = static_cast<int>(random.below(29'000));
        const auto meeting = static_cast<int>(random.below(220));
        const Vec velocity = random_direction<Vec>(random) * 12.0f;
        const Vec place = asteroids.at(step + meeting)[trial % 20] + random_direction<Vec>(random) * 6.0f;
        const gravity::Body<Vec> rocket{place - velocity * (static_cast<float>(meeting) * dt), velocity};
        float expected = 0;
        for (int ahead = 0; ahead < radar_steps; ++ahead) {
            const float seconds = static_cast<float>(ahead) * dt;
            for (std::size_t i = 0; i < asteroids.size(); ++i) {
                const float gap =
                    length(asteroids.at(step + ahead)[i] - rocket.position - velocity * seconds) -
                    asteroids.radius(i) - 0.5f;
                expected = std::max(expected, (1 - seconds / 3.4f) * (1 - gap / 5));
            }
        }
        threats += expected > 0.1f ? 1 : 0;
        CHECK(std::abs(worst_approach(asteroids, rocket, step).threat - expected) < 0.05f);
    }
    CHECK(threats > 80);
}

} // namespace
