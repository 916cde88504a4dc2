// Sources that move.

#include "tests/gravity/fixtures.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

namespace {

using namespace fixtures;
using doctest::Approx;
using gravity::SourceKind;

TEST_CASE("a source circles its pivot while the circle is carried along") {
    constexpr double quarter = std::numbers::pi / 2;
    const auto flat = field_of<glm::dvec2>(
        {.point_masses = {{.centre = {5, 1}, .motion = {{10, 0}, {0, 2}, {2, 1}, quarter, 7}}}});
    CHECK(flat.source_at(SourceKind::point_mass, 0, 7)->position == glm::dvec2(5, 1));
    const auto later = *flat.source_at(SourceKind::point_mass, 0, 8);
    CHECK(detail::distance(later.position, glm::dvec2(12, 5)) < 1e-12);
    CHECK(detail::distance(later.velocity, glm::dvec2(10 - 3 * quarter, 2)) < 1e-12);
    CHECK(detail::distance(flat.source_at(SourceKind::point_mass, 0, 6)->position, glm::dvec2(-8, -1)) <
          1e-12);
    CHECK(!flat.source_at(SourceKind::point_mass, 1, 0));
    CHECK(!flat.source_at(SourceKind::planet, 0, 0));

    // A third of a turn about the diagonal takes x to y.
    const glm::dvec3 spin(2 * std::numbers::pi / 3 / std::numbers::sqrt3);
    const auto tilted =
        field_of<glm::dvec3>({.planets = {{.centre = {4, 0, 0}, .motion = {.angular_velocity = spin}}}});
    const auto turned = *tilted.source_at(SourceKind::planet, 0, 3001);
    CHECK(detail::distance(turned.position, glm::dvec3(0, 4, 0)) < 1e-9);
    CHECK(detail::distance(turned.velocity, detail::cross(spin, glm::dvec3(0, 4, 0))) < 1e-9);
}

TEST_CASE("a field that moves is, at each moment, a still field with its sources there") {
    using Vec = glm::vec3;
    Random random(1);
    auto still = busy_settings<Vec>(random);
    auto settings = still;
    set_moving(settings, random);
    const auto field = field_of(settings);
    for (const auto& [position, velocity] : random_bodies<Vec>(random, 50)) {
        const float time = random.uniform(-5, 5);
        for (std::size_t i = 0; i < still.planets.size(); ++i)
            still.planets[i].centre = field.source_at(SourceKind::planet, i, time)->position;
        for (std::size_t i = 0; i < still.point_masses.size(); ++i)
            still.point_masses[i].centre = field.source_at(SourceKind::point_mass, i, time)->position;
        CHECK(same_bits(field(position, velocity, time), field_of(still)(position, velocity)));
    }
    CHECK(field(Vec(1), Vec(1), support::nan) == Vec(0));
}

TEST_CASE("an orbit about a moving mass is Kepler's, carried along, to fourth order") {
    using Vec = glm::dvec2;
    const Vec drift(30, -10);
    const auto field = field_of<Vec>({.point_masses = {{.strength = 1e4, .motion = {.velocity = drift}}}});
    const auto error_with = [&](int steps) {
        const auto start = on_ellipse(1e4, 50, 0.3, 0);
        std::array<Vec, 2> points{};
        REQUIRE(field.predict(
            {.position = start.position, .velocity = start.velocity + drift, .steps_per_point = steps},
            8.0 / steps, points));
        return detail::distance(points[1], Vec(on_ellipse(1e4, 50, 0.3, 8).position + drift * 8.0));
    };
    CHECK(error_with(400) < 1e-6);
    CHECK(std::log2(error_with(200) / error_with(400)) == Approx(4).epsilon(0.05));
}

TEST_CASE("a body stays at the Lagrange point of a planet and a moon that circle each other") {
    using Vec = glm::dvec3;
    const Vec spin(0, 0, 0.1); // Kepler's third law, for strengths that add up to 1e4 and lie 100 apart
    const auto field = field_of<Vec>(
        {.point_masses = {{.centre = {-1, 0, 0}, .strength = 9900, .motion = {.angular_velocity = spin}},
                          {.centre = {99, 0, 0}, .strength = 100, .motion = {.angular_velocity = spin}}}});
    const Vec start(49, 50 * std::numbers::sqrt3, 0);
    std::array<Vec, 11> points{};
    REQUIRE(field.predict({.position = start, .velocity = detail::cross(spin, start), .steps_per_point = 100},
                          0.1, points));
    for (const std::size_t index : {0U, 1U}) {
        const Vec centre = field.source_at(SourceKind::point_mass, index, 100)->position;
        CHECK(detail::distance(points[10], centre) == Approx(100).epsilon(1e-7));
    }
}

TEST_CASE("a planet that overtakes a ship meets it at the ground") {
    using Vec = glm::vec3;
    const auto field =
        field_of<Vec>({.planets = {{.pull = 0, .solid_radius = 30, .motion = {.velocity = {30, 0, 0}}}}});
    gravity::Body<Vec> ship{{50.1f, 18, 0}, {20, 0, 0}};
    std::array<Vec, 200> points{};
    const auto predicted = support::must(field.predict({ship.position, ship.velocity}, 0.02f, points)).impact;
    std::optional<gravity::Impact<Vec>> found;
    for (int tick = 0; tick < 200 && !found; ++tick) {
        const float time = 0.02f * static_cast<float>(tick);
        const auto next = gravity::step(ship, time, 0.02f, field);
        found = field.first_impact(ship, next, 0.02f, 0, time);
        if (found) found->time += time;
        ship = next;
    }
    for (const auto& impact : {found, predicted}) {
        REQUIRE(impact);
        CHECK(impact->time == Approx(2.61).epsilon(1e-4));
        CHECK(detail::distance(impact->normal, Vec(0.8f, 0.6f, 0)) < 1e-4f);
        CHECK(impact->velocity - impact->ground_velocity == Vec(-10, 0, 0));
    }
}

TEST_CASE("ground that moves cannot jump over a body, and one that leaves is not met") {
    using Vec = glm::vec2;
    const auto field = field_of<Vec>(
        {.point_masses = {{.strength = 0, .solid_radius = 1, .motion = {.velocity = {1e4f, 0}, .time = 5}}}});
    const gravity::Body<Vec> still{{5001, 0}};
    const auto hit = field.first_impact(still, still, 1, 0, 5);
    CHECK((hit && hit->time == 0.5f && hit->normal == Vec(1, 0)));
    CHECK(!field.first_impact(still, still, 1, 0, 6));
    CHECK(!field.first_impact({{-1, 0}}, {{10, 0}}, 1, 0, 5));
    CHECK(!field.first_impact(still, still, 1, 0, support::nan));
}

TEST_CASE_TEMPLATE("with moving sources and substeps, a batch has the bits of single steps", Vec, glm::vec2,
                   glm::vec3, glm::dvec2, glm::dvec3) {
    using T = ScalarOf<Vec>;
    Random random(2);
    auto settings = busy_settings<Vec>(random);
    set_moving(settings, random);
    for (auto& planet : settings.planets) planet.solid_radius = 0;
    for (auto& mass : settings.point_masses) mass.solid_radius = 0;
    settings.most_substeps = 8;
    const auto wind = [](const Vec& p, const Vec& v, T time) {
        return Vec(p.y) * time * T(0.01) - v * T(0.5);
    };
    for (int variant = 0; variant < 4; ++variant) {
        settings.method = variant < 2 ? gravity::Method::rk4 : gravity::Method::leapfrog;
        settings.tolerance = variant % 2 == 0 ? 0 : T(0.001);
        auto field = field_of(settings);
        const auto before = random_bodies<Vec>(random, 141);
        auto plain = before;
        auto driven = before;
        auto views = views_of(plain);
        views.time = 3;
        REQUIRE(field.step(views, T(0.1), support::ShuffledExecutor()));
        views = views_of(driven);
        views.thrusts = view(before, &gravity::Body<Vec>::velocity);
        views.custom = wind;
        views.time = 3;
        const gravity::Report report = support::must(field.step(views, T(0.1)));
        std::size_t capped = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            const auto& [position, velocity] = before[i];
            std::array<Vec, 2> points{};
            const auto single =
                support::must(field.predict({position, velocity, 0, velocity, wind, 3}, T(0.1), points));
            REQUIRE(same_bits(plain[i], gravity::step(before[i], 3, T(0.1), field)));
            REQUIRE(same_bits(driven[i], single.end));
            if (single.is_capped) ++capped;
        }
        CHECK(report.capped == capped);
    }
}

} // namespace
