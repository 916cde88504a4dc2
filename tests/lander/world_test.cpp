#include "tests/lander/scenes.hpp"

#include <cstdint>

namespace {

using namespace scenes;
using doctest::Approx;

TEST_CASE("every layout keeps the spacing rules") {
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        const auto planets = make_world(seed).settings().planets;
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
    const World world = make_world({planet_of_size({0, 0}, 60)});
    CHECK(world({0, 31}).y == Approx(-9.81));
    CHECK(world({0, 120}).y == Approx(-9.81));
    CHECK(world({0, 150}).y == Approx(-9.81 / 2));
    CHECK(world({0, 180}).y == 0);
}

TEST_CASE("a layout follows from its seed and purpose, and asteroids leave its gravity alone") {
    const auto first_centre = [](std::uint64_t seed, Purpose purpose) {
        return make_world(seed, purpose).settings().planets[0].centre;
    };
    CHECK(first_centre(1, Purpose::flying) != first_centre(2, Purpose::flying));
    CHECK(first_centre(1, Purpose::flying) != first_centre(1, Purpose::training));
    CHECK(first_centre(1, Purpose::flying) != first_centre(1, Purpose::choosing));

    const World rocky = make_world(1, Purpose::flying, 12);
    REQUIRE(rocky.settings().planets.size() == 17);
    for (const Planet& rock : rocky.settings().planets)
        CHECK(rocky(rock.centre) == make_world(1)(rock.centre));
}

} // namespace
