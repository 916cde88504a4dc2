#include "tests/determinism/gravity.hpp"
#include "tests/gravity/fixtures.hpp"
#include "tests/support/allocations.hpp"

#include <array>
#include <vector>

namespace {

using namespace fixtures;
using doctest::Approx;
using support::refused_with;

TEST_CASE_TEMPLATE("a batch has the bits of single steps", Vec, glm::vec2, glm::vec3, glm::dvec2,
                   glm::dvec3) {
    using T = ScalarOf<Vec>;
    Random random(1);
    auto settings = busy_settings<Vec>(random);
    const auto wind = [](const Vec& p, const Vec& v, T time) { return Vec(p.y) * time - v * T(0.5); };
    for (const std::size_t count : {0U, 1U, 7U, 129U, 2051U}) {
        for (int variant = 0; variant < 4; ++variant) {
            const bool has_extras = variant % 2 == 1;
            settings.method = variant < 2 ? gravity::Method::rk4 : gravity::Method::leapfrog;
            auto field = field_of(settings);
            const auto before = random_bodies<Vec>(random, count);
            auto bodies = before;
            auto views = views_of(bodies);
            if (has_extras) {
                views.thrusts = view(before, &gravity::Body<Vec>::velocity);
                views.custom = wind;
                views.time = 3;
            }
            CHECK(support::must(field.step(views, T(0.1), support::ShuffledExecutor())).skipped == 0);
            std::size_t equal = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const auto pull = [&](const Vec& p, const Vec& v, T time) {
                    return has_extras ? field(p, v) + before[i].velocity + wind(p, v, time) : field(p, v);
                };
                equal += same_bits(bodies[i], gravity::step(before[i], 3, T(0.1), pull, settings.method));
            }
            CHECK(equal == count);
        }
    }
}

TEST_CASE("a batch reaches an engine's own vectors") {
    struct Triple {
        double x, y, z;
    };
    std::array<Triple, 1> positions{{{0, 7, 0}}};
    std::array<Triple, 1> velocities{{{1, 7, 0}}};
    auto field = field_of<glm::vec2>({.uniform = {0, -2}});
    REQUIRE(field.step({.positions = on_xz(view(positions)), .velocities = on_xz(view(velocities))}, 3));
    CHECK(positions[0].x == 3);
    CHECK(positions[0].y == 7);
    CHECK(positions[0].z == -9);
}

TEST_CASE("a body that is not finite is left alone and harms no other") {
    using Vec = glm::vec3;
    Random random(2);
    auto field = field_of(busy_settings<Vec>(random));
    const auto start = random_bodies<Vec>(random, 21);
    for (const bool is_mutual : {false, true}) {
        CAPTURE(is_mutual);
        auto bodies = start;
        std::vector<Vec> thrusts(21, Vec(0));
        bodies[18].position.z = support::nan;
        bodies[19].velocity.x = support::infinity;
        thrusts[20].y = support::nan;
        const auto spoiled = bodies;
        auto sound = start;
        sound.resize(18);
        const auto tick = [&](auto& some) {
            auto views = views_of(some);
            views.thrusts = std::span(thrusts).first(some.size());
            views.custom = [](const Vec& p, const Vec& v, float) {
                REQUIRE((detail::is_finite(p) && detail::is_finite(v)));
                return Vec(0);
            };
            if (is_mutual) views.strengths = 50.0f;
            return support::must(field.step(views, 0.1f)).skipped;
        };
        CHECK(tick(bodies) == 3);
        CHECK(tick(sound) == 0);
        for (std::size_t i = 0; i < 21; ++i) CHECK(same_bits(bodies[i], i < 18 ? sound[i] : spoiled[i]));
        CHECK(same_bits(gravity::step(spoiled[19], 0, 0.1f, field), spoiled[19]));
    }
}

TEST_CASE("bodies that attract one another keep their momentum, and pull a massless one") {
    using Vec = glm::dvec3;
    for (const auto method : {gravity::Method::rk4, gravity::Method::leapfrog}) {
        auto field = field_of<Vec>({.mutual_softening = 4, .method = method});
        std::vector<gravity::Body<Vec>> bodies{{Vec(0)}, {Vec(3, 0, 0)}, {Vec(0)}};
        const std::vector<double> strengths{125, 250, 0};
        auto views = views_of(bodies);
        views.strengths = strengths;
        REQUIRE(field.step(views, 1e-4));
        CHECK(bodies[0].velocity.x * 1e4 == Approx(6));
        CHECK(bodies[1].velocity.x * 1e4 == Approx(-3));
        CHECK(bodies[2].velocity.x * 1e4 == Approx(6));
        for (int i = 0; i < 500; ++i) REQUIRE(field.step(views, 0.02));
        CHECK(detail::length(bodies[0].velocity + bodies[1].velocity * 2.0) < 1e-11);
    }
}

TEST_CASE("a bad tick is refused and moves nothing") {
    using Vec = glm::vec2;
    auto field = field_of<Vec>({.uniform = {0, 1}});
    std::vector<Vec> positions(3, Vec(0)), velocities(3, Vec(0)), two(2, Vec(0)), many(4097, Vec(0));
    const std::vector<float> strengths(2);
    CHECK(refused_with(field.step({positions, velocities}, support::nan), "dt"));
    CHECK(refused_with(field.step({positions, two}, 1), "velocities must have 3 elements, got 2"));
    CHECK(refused_with(field.step({positions}, 1), "velocities"));
    CHECK(refused_with(field.step({positions, velocities, two}, 1), "thrusts"));
    CHECK(refused_with(field.step({positions, velocities, {}, strengths}, 1), "strengths"));
    CHECK(refused_with(field.step({.positions = two, .velocities = two, .time = support::nan}, 1), "time"));
    CHECK(refused_with(field.step({many, many, {}, 1.0f}, 1), "at most 4096 bodies"));
    const auto endless = view(std::size_t{1} << 25, [&](std::size_t) -> Vec& { return two[0]; });
    CHECK(refused_with(field.step({endless, endless}, 1), "at most 16777216"));
    CHECK(positions[0] == Vec(0));
    CHECK(field.step({}, 1));
}

TEST_CASE("a body of strength 0 moves like any other and attracts nothing") {
    using Vec = glm::vec2;
    std::vector<gravity::Body<Vec>> bodies{{}, {Vec(1, 0)}};
    const std::array strengths{0.0f, 0.0f};
    auto views = views_of(bodies);
    views.strengths = strengths;
    REQUIRE(field_of<Vec>({.uniform = {0, -2}}).step(views, 3));
    CHECK(bodies[0].position == Vec(0, -9));
    CHECK(bodies[1].position == Vec(1, -9));
}

TEST_CASE_TEMPLATE("reserved ticks and single calls allocate nothing and raise no flag", Vec, glm::vec3,
                   glm::dvec2) {
    using T = ScalarOf<Vec>;
    Random random(3);
    auto settings = busy_settings<Vec>(random);
    settings.planets.push_back({.full_radius = 0, .fade_radius = 0});
    settings.point_masses.emplace_back();
    settings.quadratic_drag = 1e-9f; // An unsoftened centre flings bodies too fast for more.
    auto original = field_of(settings);
    auto bodies = random_bodies<Vec>(random, 141);
    bodies[0] = bodies[1] = {};
    bodies[2] = {settings.planets[0].centre};
    original.reserve(bodies.size());
    auto field = original; // A copy has lost the room.
    field.reserve(bodies.size());
    auto clock = support::must(gravity::Clock::create());
    std::array<Vec, 20> points{};
    const T dt = T(0.02);
    std::vector<T> strengths(bodies.size(), 1);
    strengths[5] = strengths[50] = 0;
    const auto tick = [&] {
        for (const auto& body : bodies) {
            const auto impact = field.first_impact(body, gravity::step(body, 0, dt, field), dt, 1);
            const auto pull = [&](const Vec& velocity, T) { return field(body.position, velocity); };
            CHECK(detail::is_finite(gravity::rk4(impact ? impact->velocity : body.velocity, 0, dt, pull)));
            CHECK(!field.first_impact(body, body, 0));
        }
        auto views = views_of(bodies);
        settings.planets[1].centre.x += 1;
        const bool stepped = field.set_settings(settings) && field.step(views, dt);
        views.strengths = strengths;
        CHECK((stepped && field.step(views, dt) && field.predict({}, dt, points)));
        CHECK((clock.advance(0.05) && clock.advance(0, 0)));
    };
    for (const auto method : {gravity::Method::rk4, gravity::Method::leapfrog}) {
        settings.method = method;
        REQUIRE(field.set_settings(settings));
        CHECK(support::runs_cleanly(tick));
    }
    set_moving(settings, random);
    settings.mutual_softening = 1;
    CHECK(support::runs_cleanly(tick));
    settings.tolerance = T(0.001);
    settings.most_substeps = 8;
    REQUIRE(field.set_settings(settings));
    field.reserve(bodies.size());
    CHECK(support::runs_cleanly(tick));
}

TEST_CASE("reserve stops at the most bodies that a tick takes") {
    const auto bytes_for = [](std::size_t count) {
        return support::bytes_allocated_during([&] { field_of<glm::vec2>({}).reserve(count); });
    };
    CHECK(bytes_for(~std::size_t{0}) == bytes_for(std::size_t{1} << 24));
}

TEST_CASE("memory follows the number of bodies") {
    const auto bytes_for = [](std::size_t count) {
        std::vector<gravity::Body<glm::vec3>> bodies(count);
        auto field = field_of<glm::vec3>({});
        return support::bytes_allocated_during([&] { field.step(views_of(bodies), 1); });
    };
    CHECK(bytes_for(1000) < 40 * 1000);
    CHECK(bytes_for(10'000) <= 10 * bytes_for(1000));
}

TEST_CASE("neither the executor nor a reload changes the scenario's hash") {
    determinism::Run plain;
    determinism::run_gravity(plain);
    support::ShuffledExecutor shuffled;
    determinism::Run other{.executor = shuffled, .reloads = {true}};
    determinism::run_gravity(other);
    CHECK(plain.hash == other.hash);
}

} // namespace
