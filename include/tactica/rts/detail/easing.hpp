#pragma once

// Limits between updates. An update gives a unit the velocity and the facing that it can reach by the next
// one. A unit with limits gets there in even parts, so that it keeps them in every step.

#include <tactica/core/math.hpp>
#include <tactica/rts/detail/kinds.hpp>
#include <tactica/rts/detail/state.hpp>

#include <algorithm>

namespace TACTICA_NAMESPACE::rts::detail {

/// A unit that moves only forward is given any other velocity only to get it out of a wall.
[[nodiscard]] inline bool is_sideways(glm::vec2 velocity, glm::vec2 facing) noexcept {
    return detail::dot(velocity, facing) < forward_cosine * detail::length(velocity);
}

/// `velocity` and `driven_facing` are avoidance's.
inline void begin_easing(State& state, std::uint32_t unit, glm::vec2 velocity, glm::vec2 driven_facing,
                         float period) noexcept {
    const KindSettings& kind = state.kind_of(unit);
    Motion& motion = state.motions[unit];
    const glm::vec2 present =
        detail::limited(state.bodies[unit].velocity, kind.speed * state.settings.sprint);
    const bool is_sudden = kind.acceleration == 0 ||
                           (kind.moves_along_facing && is_sideways(velocity, driven_facing)) ||
                           detail::distance(present, velocity) > sudden_change * kind.acceleration * period;
    motion.velocity = is_sudden ? velocity : present;
    const bool stands =
        motion.wanted_velocity == glm::vec2(0) && velocity == glm::vec2(0) && present == glm::vec2(0);
    state.easings[unit] = {
        velocity, kind.moves_along_facing && !stands ? driven_facing : state.minds[unit].wanted_facing,
        period};
}

inline void ease(const KindSettings& kind, Easing& easing, Motion& motion, float dt) noexcept {
    // Rounding may leave a sliver of the period.
    const float share = easing.time_left > 1.01f * dt ? dt / easing.time_left : 1;
    easing.time_left = share < 1 ? easing.time_left - dt : 0;
    const bool drives = kind.moves_along_facing && !is_sideways(easing.velocity, easing.facing) &&
                        (motion.velocity != glm::vec2(0) || easing.velocity != glm::vec2(0));
    if (motion.facing != easing.facing) {
        const float angle = math::atan2(detail::cross(motion.facing, easing.facing),
                                        detail::dot(motion.facing, easing.facing));
        float turn = drives && kind.acceleration > 0 ? angle * share : angle;
        if (kind.turn_rate > 0) turn = std::clamp(turn, -kind.turn_rate * dt, kind.turn_rate * dt);
        const glm::vec2 turned = rotated(motion.facing, glm::vec2(math::cos(turn), math::sin(turn)));
        motion.facing = turn == angle ? easing.facing : direction_or(turned, easing.facing);
    }
    if (drives) {
        const float speed = detail::length(motion.velocity);
        motion.velocity = motion.facing * (speed + (detail::length(easing.velocity) - speed) * share);
    } else {
        motion.velocity =
            share < 1 ? motion.velocity + (easing.velocity - motion.velocity) * share : easing.velocity;
    }
}

inline void ease_all(State& state, float dt) noexcept {
    if (std::none_of(state.kinds.begin(), state.kinds.end(), has_limits)) return;
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
        if (state.easings[unit].time_left > 0)
            ease(state.kind_of(unit), state.easings[unit], state.motions[unit], dt);
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
