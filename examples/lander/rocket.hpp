#pragma once

// The rocket's physics, and the rule for touching ground.

#include "examples/lander/attitude.hpp"
#include "examples/lander/world.hpp"

#include <cstddef>
#include <numbers>
#include <optional>

namespace lander {

inline constexpr float rocket_radius = 0.5f;
inline constexpr float full_thrust = 20;
inline constexpr float turn_rate = 40 * std::numbers::pi_v<float> / 180;
inline constexpr float full_tank = 200;
inline constexpr float main_burn = 0.5f;
inline constexpr float side_burn = 0.25f;

inline constexpr float safe_speed = 3;
inline constexpr float safe_uprightness = 0.9f;

/// Each from 0 to 1. Of the two thrusters on a side axis, one turns the nose toward that side and one away.
template <class Vec>
struct Throttles {
    float main = 0;
    PerSide<Vec> toward{};
    PerSide<Vec> away{};
};

struct Touch {
    /// Into the world's planets.
    std::size_t planet = 0;
    float speed = 0;
    /// The cosine of the tilt from upright.
    float uprightness = 1;

    [[nodiscard]] bool is_safe() const { return speed <= safe_speed && uprightness >= safe_uprightness; }
};

template <class Vec>
struct Rocket {
    gravity::Body<Vec> body{};
    Attitude<Vec> attitude{};
    float fuel = full_tank;
    /// While it stands on a planet, the ground's normal.
    std::optional<Vec> ground{};
    bool is_destroyed = false;

    [[nodiscard]] bool is_dry() const { return fuel <= 0; }

    std::optional<Touch> step(const gravity::Field<Vec>& field, const Throttles<Vec>& asked,
                              float seconds = dt) {
        if (is_destroyed) return std::nullopt;
        const float share = burn(asked, seconds);
        const float thrust = full_thrust * (asked.main * share);
        if (ground) {
            if (dot(attitude.nose * thrust + field(body.position), *ground) <= 0) return std::nullopt;
            ground.reset();
        }
        PerSide<Vec> radians{};
        for (std::size_t side = 0; side < side_count<Vec>; ++side)
            radians[side] = turn_rate * seconds * (asked.toward[side] * share - asked.away[side] * share);
        attitude.turn(radians);
        return move(field, attitude.nose * thrust, seconds);
    }

private:
    /// Returns the share of the throttles that the fuel allows.
    float burn(const Throttles<Vec>& asked, float seconds) {
        float sideways = 0;
        for (std::size_t side = 0; side < side_count<Vec>; ++side)
            sideways += asked.toward[side] + asked.away[side];
        const float needed = (main_burn * asked.main + side_burn * sideways) * seconds;
        if (needed < fuel) {
            fuel -= needed;
            return 1;
        }
        const float share = needed > 0 ? fuel / needed : 0;
        fuel = 0;
        return share;
    }

    std::optional<Touch> move(const gravity::Field<Vec>& field, Vec thrust, float seconds) {
        const gravity::Body<Vec> before = body;
        body = gravity::step(before, 0, seconds, [&](Vec position, Vec velocity, float) {
            return field(position, velocity) + thrust;
        });
        const auto impact = field.first_impact(before, body, seconds, rocket_radius);
        if (!impact) return std::nullopt;

        const Touch touch{impact->index, length(impact->velocity), dot(attitude.nose, impact->normal)};
        body = {impact->position, Vec(0)};
        ground = impact->normal;
        is_destroyed = !touch.is_safe();
        return touch;
    }
};

} // namespace lander
