// Huge, tiny, coincident and non-finite input to every call.

#include "tests/gravity/fixtures.hpp"
#include "tests/support/wild.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace {

using namespace fixtures;
using support::wild_number;
using support::wild_vector;

template <class Vec, class T = ScalarOf<Vec>>
gravity::Settings<Vec> wild_settings(Random& random) {
    const T limit = sizeof(T) == 4 ? T(1e18) : static_cast<T>(1e150);
    const auto number = [&] { return std::clamp(wild_number<T>(random), -limit, limit); };
    const auto size = [&] { return std::abs(number()); };
    const auto vector = [&] { return Vec(glm::dvec3{number(), number(), number()}); };
    const T full = size();
    gravity::Settings<Vec> settings{
        {{vector(), number(), full, std::max(full, size()), size(),
          static_cast<gravity::Fade>(random.below(2))}},
        {gravity::PointMass<Vec>{vector(), wild_number<T>(random), size(), size()}},
        vector(),
        size(),
        size(),
        size(),
        static_cast<gravity::Method>(random.below(2))};
    for (auto* motion : {&settings.planets[0].motion, &settings.point_masses[0].motion}) {
        using Spin = typename gravity::Motion<Vec>::Spin;
        if (random.chance(0.3f)) *motion = {vector(), vector(), vector(), Spin(number()), number()};
    }
    if (random.chance(0.3f)) settings.tolerance = size();
    settings.most_substeps = 4;
    return settings;
}

bool is_in_order(const auto& impact) {
    return !impact || (detail::is_finite(impact->position) && detail::is_finite(impact->velocity) &&
                       detail::is_finite(impact->normal) && detail::is_finite(impact->time) &&
                       detail::is_finite(impact->ground_velocity));
}

TEST_CASE_TEMPLATE("no input gives a field, a sweep or a prediction a NaN", Vec, glm::vec2, glm::dvec3) {
    using T = ScalarOf<Vec>;
    Random random(4);
    for (int round = 0; round < 20'000; ++round) {
        CAPTURE(round);
        const auto number = [&] { return wild_number<T>(random, round % 4 == 0); };
        const auto vector = [&] { return wild_vector<Vec>(random, round % 4 == 0); };
        const auto field = field_of(wild_settings<Vec>(random));
        const gravity::Body<Vec> from{vector(), vector()};
        const gravity::Body<Vec> to{vector(), vector()};
        const T dt = number();

        const T time = number();
        const auto planet = field.source_at(gravity::SourceKind::planet, 0, time);
        REQUIRE(planet.has_value() == std::isfinite(time));
        REQUIRE((!planet || gravity::detail::is_sound(*planet)));
        const Vec pull = field(from.position, from.velocity, time);
        for (int axis = 0; axis < Vec::length(); ++axis) REQUIRE(!std::isnan(pull[axis]));
        REQUIRE(detail::is_finite(field(from.position)));
        const T radius = number();
        const auto swept = field.first_impact(from, to, dt, radius, time);
        REQUIRE(is_in_order(swept));
        REQUIRE((!swept || (radius >= 0 && std::isfinite(dt))));

        gravity::Launch<Vec> launch{from.position, from.velocity};
        const auto gust = [&](const Vec&, const Vec&, T) { return wild_vector<Vec>(random, true); };
        if (round % 2 == 0) launch = {from.position, from.velocity, radius, vector(), {}, number()};
        if (round % 3 == 0) launch.custom = gust;
        std::array<Vec, 5> points{};
        const auto prediction = field.predict(launch, dt, points);
        if (round % 2 == 1) REQUIRE(prediction.has_value() == (dt > 0));
        for (const Vec& point : points) REQUIRE(detail::is_finite(point));
        REQUIRE((!prediction || is_in_order(prediction->impact)));
        REQUIRE((!prediction ||
                 (gravity::detail::is_sound(prediction->end) && std::isfinite(prediction->duration))));
    }
}

TEST_CASE("a prediction ends before its time would overflow") {
    const auto field = field_of<glm::vec2>({.planets = {{.pull = 0, .solid_radius = 1}}});
    std::array<glm::vec2, 9> points{};
    const auto prediction = support::must(field.predict({{1e9f, 0}, {-1e-30f, 0}}, 3e38f, points));
    CHECK(prediction.count == 2);
    CHECK(!prediction.impact);
}

TEST_CASE_TEMPLATE("on any input a step leaves a body finite or as it was", Vec, glm::vec2, glm::dvec3) {
    using T = ScalarOf<Vec>;
    Random random(5);
    const auto gust = [&](const Vec&, const Vec&, T) { return wild_vector<Vec>(random, true); };
    for (int round = 0; round < 20'000; ++round) {
        CAPTURE(round);
        const auto number = [&] { return wild_number<T>(random, round % 4 == 0); };
        const auto vector = [&] { return wild_vector<Vec>(random, round % 4 == 0); };
        auto field = field_of(wild_settings<Vec>(random));
        std::vector<gravity::Body<Vec>> bodies{{vector(), vector()}, {vector(), vector()}, {}};
        const auto before = bodies;
        const auto is_right = [&](const gravity::Body<Vec>& body, std::size_t i) {
            return same_bits(body, before[i]) ||
                   (detail::is_finite(body.position) && detail::is_finite(body.velocity));
        };
        const T dt = number();
        auto views = views_of(bodies);
        views.time = number();
        const bool is_valid = std::isfinite(dt) && std::isfinite(views.time);

        const gravity::Body<Vec> single = gravity::step(before[0], views.time, dt, field);
        REQUIRE(is_right(single, 0));
        REQUIRE(is_right(gravity::step(before[0], views.time, dt, gust), 0));
        REQUIRE(field.step(views, dt).has_value() == is_valid);
        REQUIRE(same_bits(bodies[0], is_valid ? single : before[0]));

        const std::array strengths{number(), wild_number<T>(random, true), T(1)};
        if (round % 3 == 0) views.custom = gravity::CustomField<Vec>(gust);
        if (round % 5 != 0) views.strengths = strengths;
        REQUIRE(field.step(views, dt).has_value() == is_valid);
        for (std::size_t i = 0; i < bodies.size(); ++i) REQUIRE(is_right(bodies[i], i));
    }
}

TEST_CASE("RK4 keeps a state at rest over any step, apart from a broken number beside it") {
    Random random(6);
    const auto still = [](const std::vector<double>& state, double) {
        return std::vector<double>(state.size());
    };
    CHECK(gravity::rk4(std::vector<double>(), 0, 1.0, still).empty());
    for (int round = 0; round < 500; ++round) {
        const std::vector state{wild_number<double>(random), wild_number<double>(random, true)};
        const auto time = wild_number<double>(random, true);
        REQUIRE(gravity::rk4(state, time, wild_number<double>(random), still)[0] == state[0]);
    }
}

TEST_CASE("on any input a clock's steps follow on, within the cap, and its state can be resumed") {
    Random random(7);
    for (int round = 0; round < 1000; ++round) {
        CAPTURE(round);
        const gravity::ClockSettings settings{std::array{1e-9, 0.02, 1e9}[random.below(3)],
                                              random.chance(0.5f) ? 1 : 100'000};
        const std::uint64_t start = round % 2 == 0 ? 0 : ~std::uint64_t{0} - random.below(9);
        auto clock = support::must(gravity::Clock::create(settings, {start, std::nextafter(1.0, 0.0)}));
        for (int frame = 0; frame < 8; ++frame) {
            const std::uint64_t before = clock.state().steps;
            const double speed = std::array{0.0, 5e-324, 1.0, 10'000.0}[random.below(4)];
            const auto steps = clock.advance(wild_number<double>(random, true), speed);
            REQUIRE(clock.state().steps == (steps ? steps->end : before));
            REQUIRE(gravity::Clock::create(settings, clock.state()));
            if (!steps) continue;
            REQUIRE((steps->begin == before && steps->end >= before));
            REQUIRE(static_cast<double>(steps->end - before) <= settings.most_steps * std::max(speed, 1.0));
        }
    }
}

TEST_CASE("settings under a bad scale are refused") {
    // A negative scale would turn this pull into a push, and put nothing out of range.
    const gravity::Settings<glm::vec2> settings{.point_masses = {{}}};
    for (const float scale : support::bad_scales)
        CHECK(support::refused_with(gravity::Field<glm::vec2>::create(gravity::scaled(settings, scale)),
                                    "units_per_metre"));
}

TEST_CASE("a scale is blamed only if it spoils good settings") {
    using Settings = gravity::Settings<glm::vec2>;
    const auto blames = [](const Settings& settings, float scale, const char* cause) {
        return support::refused_with(gravity::Field<glm::vec2>::create(gravity::scaled(settings, scale)),
                                     cause);
    };
    CHECK(blames({.planets = {{}}}, 1e17f, "units_per_metre"));
    CHECK(blames({.planets = {{.motion = {.velocity = {1e17f, 0}}}}}, 100, "units_per_metre"));
    CHECK(blames({.quadratic_drag = 1}, 1e-30f, "units_per_metre"));
    CHECK(blames({.planets = {{.solid_radius = -1}}}, 100, "planets[0].solid_radius"));
}

} // namespace
