#include "flying.hpp"

#include <algorithm>
#include <cmath>

using doctest::Approx;

namespace {

/// Flies the missile until it passes within `radius` of the target; gives the seconds that took, if under 60.
template <class Vec>
std::optional<float> seconds_to_hit(intercept::Missile<Vec> missile, const auto& target_at, float radius) {
    constexpr float dt = 1.0f / 32;
    const float speed = glm::length(missile.velocity);
    for (int tick = 0; tick < 60 * 32; ++tick) {
        const float now = static_cast<float>(tick) * dt;
        const Vec target = target_at(now);
        const Vec target_velocity = (target_at(now + dt) - target) / dt;
        const Vec before = missile.velocity;
        REQUIRE(intercept::guide(missile, target, target_velocity, dt));
        REQUIRE(flying::angle_between(before, missile.velocity) <= double{missile.turn_rate * dt} + 1e-6);
        REQUIRE(std::abs(glm::length(missile.velocity) - speed) < 1e-4f * speed);
        const Vec offset = target - missile.position;
        const Vec closing = (target_velocity - missile.velocity) * dt;
        if (glm::length(offset + closing * std::clamp(-glm::dot(offset, closing) / glm::dot(closing, closing),
                                                      0.0f, 1.0f)) < radius)
            return now;
        missile.position += missile.velocity * dt;
    }
    return std::nullopt;
}

} // namespace

TEST_CASE_TEMPLATE("a missile hits any steady target slower than itself, even inside its turning circle", Vec,
                   glm::vec2, glm::vec3) {
    tactica::Random random(71);
    for (int i = 0; i < 60; ++i) {
        INFO("case ", i);
        const Vec start = flying::draw_vector<Vec>(random, i % 2 == 0 ? 90 : 400);
        const Vec velocity = flying::draw_vector<Vec>(random, i % 3 == 0 ? 0 : 45);
        const intercept::Missile<Vec> missile{
            .velocity = glm::normalize(flying::draw_vector<Vec>(random, 1)) * 100.0f, .turn_rate = 1};
        CHECK(seconds_to_hit(missile, [&](float time) { return start + velocity * time; }, 0.05f));
    }
}

TEST_CASE(
    "a missile leads a crossing target, meets a faster one head on, and catches one that weaves or circles") {
    const intercept::Missile<glm::vec2> missile{.velocity = {100, 0}};
    // The straight course takes 5 s; chasing the target's tail would take 6.25.
    CHECK(seconds_to_hit(
              missile, [](float time) { return glm::vec2(400, 60 * time); }, 0.05f)
              .value_or(99) < 5.1f);
    CHECK(seconds_to_hit(
              missile, [](float time) { return glm::vec2(900 - 200 * time, 100); }, 0.05f)
              .value_or(99) < 3.2f);
    CHECK(seconds_to_hit(
              missile, [](float time) { return glm::vec2(300 + 40 * time, 30 * std::sin(time)); }, 0.5f)
              .value_or(99) < 7);
    CHECK(seconds_to_hit(
              missile,
              [](float time) { return glm::vec2(400 + 80 * std::cos(time / 2), 80 * std::sin(time / 2)); },
              0.5f)
              .value_or(99) < 6);
}

TEST_CASE("a missile chases what outruns it, and a bad one is named and left alone") {
    intercept::Missile<glm::vec2> missile{.velocity = {10, 0}};
    CHECK(support::runs_cleanly([&] { (void)intercept::guide(missile, {0, 50}, {0, 30}, 9); }));
    CHECK(missile.velocity == glm::vec2(0, 10));

    CHECK(support::refused_with(intercept::guide(missile, {support::nan, 0}, {0, 0}, 1), "target"));
    CHECK(support::refused_with(intercept::guide(missile, {9, 0}, {0, support::infinity}, 1),
                                "target_velocity"));
    CHECK(support::refused_with(intercept::guide(missile, {9, 0}, {0, 0}, -1), "dt"));
    missile.turn_rate = 0;
    CHECK(support::refused_with(intercept::guide(missile, {9, 0}, {0, 0}, 1), "turn_rate"));
    CHECK(missile.velocity == glm::vec2(0, 10));
    missile = {.velocity = {0, 0}};
    CHECK(support::refused_with(intercept::guide(missile, {9, 0}, {0, 0}, 1), "velocity must not be zero"));
}
