#include "tests/gravity/fixtures.hpp"

#include <cstdint>

namespace {

using namespace fixtures;
using doctest::Approx;
using support::must;
using support::refused_with;

std::uint64_t count_of(const gravity::Steps& steps) {
    return steps.end - steps.begin;
}

TEST_CASE("the clock hands out whole steps and blends the rest") {
    auto clock = must(gravity::Clock::create({.dt = 0.25}));
    CHECK(count_of(must(clock.advance(0.125))) == 0);
    CHECK(clock.blend() == 0.5f);
    CHECK(count_of(must(clock.advance(0.6875))) == 3);
    CHECK(clock.blend() == 0.25f);
    CHECK(count_of(must(clock.advance(5, 0))) == 0);
    CHECK(must(clock.advance(0.25)).begin == 3);
}

TEST_CASE("frames as long as a step owe exactly one each") {
    auto clock = must(gravity::Clock::create({.dt = 1.0 / 60}));
    for (int frame = 0; frame < 10'000; ++frame) REQUIRE(count_of(must(clock.advance(1.0 / 60))) == 1);
}

TEST_CASE("a stall is capped and forgotten, and fast-forward raises the cap") {
    auto clock = must(gravity::Clock::create({.dt = 0.25, .most_steps = 4}));
    CHECK(!must(clock.advance(1)).is_capped);
    for (const double stall : {1.25, 3600.0, 1.7e308}) {
        const gravity::Steps steps = must(clock.advance(stall));
        CHECK((steps.is_capped && count_of(steps) == 4));
        CHECK(count_of(must(clock.advance(0.25))) == 1);
    }
    CHECK(count_of(must(clock.advance(0.25, 100))) == 100);
    CHECK(count_of(must(clock.advance(1.7e308, 100))) == 400);
}

TEST_CASE("lag and fast-forward never change a result") {
    const auto after_500_steps = [](float longest_frame, double speed) {
        Random random(1);
        auto clock = must(gravity::Clock::create());
        const double dt = clock.settings().dt;
        gravity::Body<glm::dvec2> body{{1, 0}, {0, 1}};
        const auto driven = [](glm::dvec2 p, glm::dvec2, double time) { return glm::dvec2(time, 0) - p; };
        while (clock.state().steps < 500) {
            const gravity::Steps steps = must(clock.advance(random.uniform(0, longest_frame), speed));
            for (auto i = steps.begin; i < steps.end && i < 500; ++i) {
                body = gravity::step(body, static_cast<double>(i) * dt, dt, driven);
            }
        }
        return body;
    };
    const auto smooth = after_500_steps(0.01f, 1);
    CHECK(smooth.position.y == Approx(std::sin(10.0)));
    CHECK(same_bits(smooth, after_500_steps(2, 1)));
    CHECK(same_bits(smooth, after_500_steps(0.03f, 40)));
}

TEST_CASE("a clock resumes from its state, and keeps it under new settings") {
    auto clock = must(gravity::Clock::create({.dt = 1}, gravity::ClockState{.steps = 7, .blend = 0.5}));
    REQUIRE(clock.set_settings(gravity::ClockSettings{.dt = 2}));
    CHECK(must(clock.advance(1)).end == 8);
}

TEST_CASE("a clock refuses bad numbers and stays as it was") {
    CHECK(refused_with(gravity::Clock::create({.dt = 0}), "dt"));
    CHECK(refused_with(gravity::Clock::create({.most_steps = 0}), "most_steps"));
    CHECK(refused_with(gravity::Clock::create({}, {.blend = 1}), "blend"));
    CHECK(refused_with(gravity::Clock::create({}, {.blend = support::nan}), "blend"));
    auto clock = must(gravity::Clock::create());
    CHECK(refused_with(clock.set_settings({.dt = support::nan}), "dt"));
    CHECK(refused_with(clock.advance(-1), "seconds"));
    CHECK(refused_with(clock.advance(support::infinity), "seconds"));
    CHECK(refused_with(clock.advance(1, -1), "speed"));
    CHECK(clock.settings().dt == 0.02);
    CHECK(clock.state().steps == 0);
}

} // namespace
