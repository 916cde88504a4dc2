#include "tests/lander/scenes.hpp"

#include <cstdint>

namespace {

using namespace scenes;
using doctest::Approx;

TEST_CASE_TEMPLATE("every layout keeps the spacing rules", Vec, vec2, vec3) {
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        const auto planets = make_world<Vec>(seed).planets();
        REQUIRE(planets.size() == planet_count);
        const float from_origin = length(planets[0].centre) - planets[0].full_radius;
        CHECK((from_origin > 80 + 9.99f && from_origin < 180 + 30.01f));
        for (std::size_t i = 0; i < planet_count; ++i) {
            const float size = 2 * planets[i].solid_radius;
            CHECK((size >= 40 && size <= 90));
            CHECK(length(planets[i].centre) > 2 * size + 80);
            for (std::size_t j = 0; j < i; ++j) {
                const float gap =
                    length(planets[i].centre - planets[j].centre) - 2 * size - planets[j].full_radius;
                CHECK(gap > -0.001f);
                if (j + 1 == i) CHECK((gap > 9.99f && gap < 30.01f));
            }
        }
    }
}

TEST_CASE("gravity is 9.81 out to twice the size, and gone at three times") {
    const World<vec2> world({planet_of_size(vec2(0), 60)});
    CHECK(world.field({0, 31}).y == Approx(-9.81));
    CHECK(world.field({0, 120}).y == Approx(-9.81));
    CHECK(world.field({0, 150}).y == Approx(-9.81 / 2));
    CHECK(world.field({0, 180}).y == 0);
}

TEST_CASE("a layout follows from its seed and purpose, and asteroids leave its planets alone") {
    const auto first_centre = [](std::uint64_t seed, Purpose purpose) {
        return make_world<vec2>(seed, purpose).planets()[0].centre;
    };
    CHECK(first_centre(1, Purpose::flying) != first_centre(2, Purpose::flying));
    CHECK(first_centre(1, Purpose::flying) != first_centre(1, Purpose::training));
    CHECK(first_centre(1, Purpose::flying) != first_centre(1, Purpose::choosing));

    const World rocky = make_world<vec2>(1, Purpose::flying, 12);
    CHECK(rocky.asteroids.size() == 12);
    CHECK(rocky.planets().size() == planet_count);
    CHECK(rocky.planets()[4].centre == make_world<vec2>(1).planets()[4].centre);
}

TEST_CASE("directions in 3D cover the sphere evenly") {
    tactica::Random random(1);
    vec3 mean(0);
    vec3 mean_square(0);
    for (int i = 0; i < 10'000; ++i) {
        const auto direction = random_direction<vec3>(random);
        mean += direction / 10'000.0f;
        mean_square += direction * direction / 10'000.0f;
    }
    CHECK(length(mean) < 0.03f);
    CHECK(length(mean_square - vec3(1.0f / 3)) < 0.015f);
}

} // namespace
