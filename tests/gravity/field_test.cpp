#include "tests/gravity/fixtures.hpp"

#include <cmath>

namespace {

using namespace fixtures;
using doctest::Approx;
using support::refused_with;

TEST_CASE("a planet pulls fully, fades, and stops") {
    gravity::Planet<glm::vec2> planet{.centre = {5, 5}, .pull = 8, .full_radius = 10, .fade_radius = 14};
    const auto pull_at = [&](float distance) {
        return -field_of<glm::vec2>({.planets = {planet}})({5 + distance, 5}).x;
    };
    CHECK(pull_at(0) == 0);
    CHECK(pull_at(0.001f) == Approx(8));
    CHECK(pull_at(10) == Approx(8));
    CHECK(pull_at(11) == Approx(6));
    CHECK(pull_at(14) == 0);
    CHECK(pull_at(1e30f) == 0);

    planet.fade = gravity::Fade::smoothstep;
    CHECK(pull_at(11) == Approx(8 * 27.0 / 32));
    CHECK(pull_at(12) == Approx(4));

    planet.fade_radius = planet.full_radius;
    CHECK(pull_at(10) == Approx(8));
    CHECK(pull_at(10.01f) == 0);
}

TEST_CASE("a point mass follows Newton, and Plummer once softened") {
    const auto newton = field_of<glm::vec3>({.point_masses = {{.strength = 50}}});
    CHECK(newton({0, 3, 4}).z == Approx(-2 * 0.8));
    CHECK(newton(glm::vec3(0)) == glm::vec3(0));
    const auto plummer = field_of<glm::vec3>({.point_masses = {{.strength = 250, .softening = 4}}});
    CHECK(plummer({3, 0, 0}).x == Approx(-6));
    const auto sun = field_of<glm::vec3>({.point_masses = {{.strength = 1.327e20f}}});
    CHECK(sun({1.496e11f, 0, 0}).x * 1000 == Approx(-5.9294).epsilon(1e-4));
    CHECK(sun(glm::vec3(0)) == glm::vec3(0));
}

TEST_CASE("sources add up where they overlap") {
    using Vec = glm::dvec3;
    Random random(1);
    const auto settings = busy_settings<Vec>(random);
    const auto field = field_of(settings);
    for (const auto& [position, velocity] : random_bodies<Vec>(random, 100)) {
        Vec sum = settings.uniform - velocity * (0.25 + 0.125 * detail::length(velocity));
        for (const auto& planet : settings.planets) sum += field_of<Vec>({.planets = {planet}})(position);
        for (const auto& mass : settings.point_masses)
            sum += field_of<Vec>({.point_masses = {mass}})(position);
        CHECK(detail::distance(field(position, velocity), sum) < 1e-12);
    }
}

TEST_CASE("scaled settings give the same field in centimetres") {
    using Vec = glm::dvec2;
    Random random(2);
    auto settings = busy_settings<Vec>(random);
    set_moving(settings, random);
    settings.mutual_softening = 2;
    settings.tolerance = 0.5;
    const auto metres = field_of(settings);
    const auto centimetres = field_of(gravity::scaled(settings, 100));
    for (const auto& [position, velocity] : random_bodies<Vec>(random, 100)) {
        const Vec expected = metres(position, velocity, 4) * 100.0;
        CHECK(detail::distance(centimetres(position * 100.0, velocity * 100.0, 4), expected) < 1e-9);
    }
    CHECK(centimetres.settings().planets[0].solid_radius == 500);
    CHECK(centimetres.settings().point_masses[0].solid_radius == 100);
    CHECK(centimetres.settings().mutual_softening == 200);
    CHECK(centimetres.settings().tolerance == 50);
}

TEST_CASE("bad settings are refused by name and change nothing") {
    auto field = field_of<glm::vec2>({.uniform = {0, -1}});
    const auto refuses = [&](const gravity::Settings<glm::vec2>& settings, const char* cause) {
        return refused_with(field.set_settings(settings), cause) &&
               refused_with(gravity::Field<glm::vec2>::create(settings), cause);
    };
    CHECK(refuses({.planets = {{}, {.fade_radius = 3}}},
                  "planets[1].fade_radius must be at least full_radius"));
    CHECK(refuses({.planets = {{.centre = {support::nan, 0}}}}, "planets[0].centre must be finite"));
    CHECK(refuses({.planets = {{.centre = {1e30f, 0}}}}, "centre must be within"));
    CHECK(refuses({.planets = {{.pull = support::infinity}}}, "pull"));
    CHECK(refuses({.planets = {{.full_radius = -1}}}, "full_radius"));
    CHECK(refuses({.planets = {{.solid_radius = -1}}}, "solid_radius"));
    CHECK(refuses({.planets = {{.fade = static_cast<gravity::Fade>(2)}}}, "fade"));
    CHECK(refuses({.point_masses = {{.strength = support::nan}}}, "point_masses[0].strength"));
    CHECK(refuses({.point_masses = {{.softening = -1}}}, "softening"));
    CHECK(refuses({.point_masses = {{.solid_radius = -1}}}, "solid_radius"));
    CHECK(refuses({.uniform = {0, support::infinity}}, "uniform"));
    CHECK(refuses({.linear_drag = -1}, "linear_drag"));
    CHECK(refuses({.quadratic_drag = support::nan}, "quadratic_drag"));
    CHECK(refuses({.mutual_softening = -1}, "mutual_softening"));
    CHECK(refuses({.method = static_cast<gravity::Method>(7)}, "method"));
    CHECK(refuses({.planets = {{.motion = {.velocity = {support::nan, 0}}}}}, "planets[0].motion.velocity"));
    CHECK(refuses({.planets = {{.motion = {.acceleration = {1e30f, 0}}}}}, "motion.acceleration"));
    CHECK(refuses({.planets = {{.motion = {.pivot = {0, support::infinity}}}}}, "motion.pivot"));
    CHECK(refuses({.point_masses = {{.motion = {.angular_velocity = support::nan}}}},
                  "point_masses[0].motion.angular_velocity"));
    CHECK(refused_with(
        gravity::Field<glm::vec3>::create({.planets = {{.motion = {.angular_velocity = {0, 0, 1e30f}}}}}),
        "motion.angular_velocity"));
    CHECK(refuses({.point_masses = {{.motion = {.time = support::nan}}}}, "motion.time"));
    CHECK(refuses({.tolerance = -1}, "tolerance"));
    CHECK(refuses({.tolerance = support::nan}, "tolerance"));
    CHECK(refuses({.most_substeps = 1}, "most_substeps"));
    CHECK(refuses({.most_substeps = 65'537}, "most_substeps"));
    CHECK(field({1, 1}) == glm::vec2(0, -1));
    CHECK(field.settings().planets.empty());
}

} // namespace
