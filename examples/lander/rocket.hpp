#pragma once

// The rocket's physics, and the rule for touching ground.

#include "examples/lander/world.hpp"

#include <cstddef>
#include <numbers>
#include <optional>

namespace lander {

inline constexpr int steps_per_second = 50;
inline constexpr float dt = 1.0f / steps_per_second;

inline constexpr float rocket_radius = 0.5f;
inline constexpr float full_thrust = 20;
inline constexpr float turn_rate = 40 * std::numbers::pi_v<float> / 180;
inline constexpr float full_tank = 200;
inline constexpr float main_burn = 0.5f;
inline constexpr float side_burn = 0.25f;

inline constexpr float safe_speed = 3;
inline constexpr float safe_uprightness = 0.9f;

/// Each from 0 to 1. The left thruster turns the nose to the left.
struct Throttles {
    float main = 0;
    float left = 0;
    float right = 0;
};

struct Touch {
    /// Into the world's planets.
    std::size_t planet = 0;
    float speed = 0;
    /// The cosine of the tilt from upright.
    float uprightness = 1;

    [[nodiscard]] bool is_safe() const {
        return planet < planet_count && speed <= safe_speed && uprightness >= safe_uprightness;
    }
};

struct Rocket {
    gravity::Body<glm::vec2> body{};
    /// Radians anticlockwise from +y, and the unit vector that they stand for.
    float heading = 0;
    glm::vec2 nose{0, 1};
    float fuel = full_tank;
    /// While it stands on a planet, the ground's normal.
    std::optional<glm::vec2> ground{};
    bool is_destroyed = false;

    [[nodiscard]] glm::vec2 left() const { return {-nose.y, nose.x}; }
    [[nodiscard]] bool is_dry() const { return fuel <= 0; }

    /// One step of `dt`.
    std::optional<Touch> step(const World& world, const Throttles& asked) {
        if (is_destroyed) return std::nullopt;
        const Throttles throttles = burn(asked);
        if (ground) {
            if (dot(nose * (full_thrust * throttles.main) + world(body.position), *ground) <= 0)
                return std::nullopt;
            ground.reset();
        }
        heading += turn_rate * dt * (throttles.left - throttles.right);
        nose = direction_at(heading);
        return move(world, nose * (full_thrust * throttles.main));
    }

private:
    /// The throttles that the fuel allows.
    Throttles burn(const Throttles& asked) {
        const float needed = (main_burn * asked.main + side_burn * (asked.left + asked.right)) * dt;
        if (needed < fuel) {
            fuel -= needed;
            return asked;
        }
        const float share = needed > 0 ? fuel / needed : 0;
        fuel = 0;
        return {asked.main * share, asked.left * share, asked.right * share};
    }

    std::optional<Touch> move(const World& world, glm::vec2 thrust) {
        const gravity::Body<glm::vec2> before = body;
        body = gravity::step(before, 0, dt, [&](glm::vec2 position, glm::vec2 velocity, float) {
            return world(position, velocity) + thrust;
        });
        const auto impact = world.first_impact(before, body, dt, rocket_radius);
        if (!impact) return std::nullopt;

        const Touch touch{impact->index, length(impact->velocity), dot(nose, impact->normal)};
        body = {impact->position, glm::vec2(0)};
        ground = impact->normal;
        is_destroyed = !touch.is_safe();
        return touch;
    }
};

} // namespace lander
