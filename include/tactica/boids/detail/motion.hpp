#pragma once

// What a single agent can do: its limits, and the velocities and accelerations that keep to them.

#include <tactica/boids/agent.hpp>
#include <tactica/boids/detail/vectors.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace TACTICA_NAMESPACE::boids::detail {

[[nodiscard]] inline bool is_within(const float& value, float low, float high) noexcept {
    return detail::is_finite(value) && value >= low && value <= high;
}

/// Calls `visit(name, value, low, high)` for each of the agent's limits.
template <GlmVector Vec, class Visit>
void for_each_limit(const Agent<Vec>& agent, const Visit& visit) noexcept {
    visit("top_speed", agent.top_speed, 0, greatest_setting);
    visit("top_acceleration", agent.top_acceleration, least_setting, greatest_setting);
    visit("response_time", agent.response_time, least_setting, greatest_setting);
    visit("clearance", agent.clearance, least_setting, greatest_setting);
    visit("look_ahead", agent.look_ahead, 0, 1000);
    visit("least_speed", agent.least_speed, 0, agent.top_speed);
    if (!is_within(agent.turn_rate, 0, 0))
        visit("turn_rate", agent.turn_rate, least_setting, greatest_setting);
    visit("path_tolerance", agent.path_tolerance, 0, greatest_setting);
}

template <GlmVector Vec>
[[nodiscard]] bool is_usable(const Agent<Vec>& agent) noexcept {
    bool holds = detail::is_finite(agent.position) && detail::is_finite(agent.velocity) &&
                 detail::is_finite(agent.facing);
    detail::for_each_limit(agent, [&](const char* /*name*/, const float& value, float low, float high) {
        holds = holds && is_within(value, low, high);
    });
    return holds;
}

/// Says why `is_usable` is false, at a greater cost.
template <GlmVector Vec>
[[nodiscard]] Validation validation(const Agent<Vec>& agent) noexcept {
    Validation rules;
    rules.finite("position", agent.position)
        .finite("velocity", agent.velocity)
        .finite("facing", agent.facing);
    detail::for_each_limit(agent, [&](const char* name, const float& value, float low, float high) {
        rules.within(name, value, low, high);
    });
    return rules;
}

[[nodiscard]] inline bool is_time_step(const float& dt) noexcept {
    return is_within(dt, static_cast<float>(shortest_dt), longest_dt);
}

/// The way that it moves. At rest, its facing or else the x axis.
template <GlmVector Vec>
[[nodiscard]] Vec heading_of(const Agent<Vec>& agent) noexcept {
    const Vec heading = detail::direction_or(agent.velocity, Vec(0));
    return heading != Vec(0) ? heading : detail::direction_or(agent.facing, detail::x_axis<Vec>());
}

template <GlmVector Vec>
[[nodiscard]] Vec facing_of(const Agent<Vec>& agent) noexcept {
    return agent.facing == Vec(0) ? detail::heading_of(agent)
                                  : detail::direction_or(agent.facing, detail::x_axis<Vec>());
}

template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> speed_of(const Agent<Vec>& agent) noexcept {
    return detail::length(detail::bounded(agent.velocity));
}

/// The hardest that it can accelerate sideways at `speed`.
template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> turning_acceleration(const Agent<Vec>& agent, ScalarOf<Vec> speed) noexcept {
    using T = ScalarOf<Vec>;
    if (agent.turn_rate == 0) return agent.top_acceleration;
    return detail::clamped(speed * T(agent.turn_rate), T(least_setting), T(agent.top_acceleration));
}

/// How long before it would have to brake it must begin to turn: a slow turner needs longer.
template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> warning_time(const Agent<Vec>& agent) noexcept {
    if (agent.turn_rate == 0) return agent.look_ahead;
    // One that cannot stop needs room for the whole width of its turn.
    return agent.look_ahead + (agent.least_speed > 0 ? 2.0f : 1.0f) / agent.turn_rate;
}

/// An agent that cannot stop must turn away, which takes twice the room.
template <GlmVector Vec>
[[nodiscard]] auto feeler_of(const Agent<Vec>& agent) noexcept {
    using AgentFeeler = Feeler<ScalarOf<Vec>, dimensions<Vec>>;
    return AgentFeeler(AgentFeeler::V::broadcast(detail::bounded(agent.velocity)), agent.clearance,
                       detail::warning_time(agent),
                       agent.least_speed > 0 ? agent.top_acceleration / 2 : agent.top_acceleration);
}

/// The acceleration that would reach `velocity` in `seconds`, or the least speed in that direction.
template <GlmVector Vec>
[[nodiscard]] Vec match(const Agent<Vec>& agent, Vec velocity, ScalarOf<Vec> seconds) noexcept {
    const ScalarOf<Vec> least = agent.least_speed;
    if (least > 0 && detail::length(detail::bounded(velocity)) < least)
        velocity = detail::direction_or(velocity, detail::heading_of(agent)) * least;
    return detail::limited(Vec(detail::way(agent.velocity, velocity) / seconds), agent.top_acceleration);
}

template <GlmVector Vec>
[[nodiscard]] Vec head_along(const Agent<Vec>& agent, const Vec& direction) noexcept {
    return detail::match(agent, Vec(direction * ScalarOf<Vec>(agent.top_speed)), agent.response_time);
}

/// The greatest speed at which a body can go on for `delay` seconds and still stop within `distance`.
template <class T>
[[nodiscard]] T braking_speed(T distance, T braking, T delay) noexcept {
    return 2 * distance / (std::sqrt(delay * delay + 2 * distance / braking) + delay);
}

/// The greatest speed at which it can go on for one step and still stop within `distance`.
template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> stopping_speed(const Agent<Vec>& agent, ScalarOf<Vec> distance,
                                           ScalarOf<Vec> dt) noexcept {
    using T = ScalarOf<Vec>;
    const T braking = T(agent.top_acceleration) * T(braking_share);
    return (std::min)(T(agent.top_speed), detail::braking_speed(distance, braking, dt));
}

/// `speed`, or less if the turn rate would then make it circle the place at `offset`.
template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> speed_to_turn_onto(const Agent<Vec>& agent, const Vec& offset,
                                               ScalarOf<Vec> speed) noexcept {
    if (agent.turn_rate == 0) return speed;
    // The arc that leaves along the heading and meets the place has a radius of distance / (2 sine).
    const auto sine =
        detail::length(detail::part_across(detail::direction_or(offset, Vec(0)), detail::heading_of(agent)));
    const auto most =
        detail::length(offset) * ScalarOf<Vec>(agent.turn_rate) * ScalarOf<Vec>(turning_share) / 2;
    return speed * sine > most ? most / sine : speed;
}

/// The unit vector `from`, turned toward the unit vector `to` by at most `angle`.
template <GlmVector Vec>
[[nodiscard]] Vec turned_toward(const Vec& from, const Vec& to, ScalarOf<Vec> angle) noexcept {
    using T = ScalarOf<Vec>;
    // Chords tell small angles apart, where cosines round to 1.
    if (angle >= std::numbers::pi_v<T> || detail::distance(from, to) <= 2 * math::sin(angle / 2)) return to;
    const Vec side = detail::side_toward(from, Vec(to - from));
    return detail::direction_or(Vec(from * math::cos(angle) + side * math::sin(angle)), from);
}

/// Where a change of velocity leads an agent that may not slow down: braking that it cannot do turns it.
template <GlmVector Vec>
[[nodiscard]] Vec above_least_speed(const Agent<Vec>& agent, const Vec& course, const Vec& change) noexcept {
    using T = ScalarOf<Vec>;
    const T least = agent.least_speed;
    const Vec wanted = detail::bounded(Vec(agent.velocity + change));
    if (detail::dot(wanted, course) >= least) return wanted;
    const T braking = (std::min)(detail::positive_part(-detail::dot(change, course)),
                                 detail::positive_part(detail::speed_of(agent) - least));
    if (detail::dot(change, course) >= 0)
        return detail::direction_or(wanted, course) * (std::max)(least, detail::length(wanted));
    const T turning = std::sqrt(detail::positive_part(detail::length_squared(change) - braking * braking));
    return detail::direction_or(Vec(course * least + detail::side_toward(course, change) * turning), course) *
           least;
}

/// Changes the velocity and the facing over `dt` seconds, as far as the limits allow.
template <GlmVector Vec>
void accelerate(Agent<Vec>& agent, const Vec& change, ScalarOf<Vec> dt) noexcept {
    using T = ScalarOf<Vec>;
    // Slower than this it is at rest, and the last corrections of `arrive` do not spin it round.
    const T creep = (std::min)(T(agent.top_speed) * T(rest_speed_share), T(agent.top_acceleration) * dt / 2);
    if (agent.least_speed == 0 && agent.turn_rate == 0) {
        agent.velocity = detail::limited(Vec(agent.velocity + change), agent.top_speed);
        const T speed = detail::length(agent.velocity);
        if (speed > (std::max)(creep, negligible<T>)) agent.facing = agent.velocity / speed;
        return;
    }
    if (dt == 0) return;
    const Vec facing = detail::facing_of(agent);
    const Vec course = detail::speed_of(agent) > creep ? detail::heading_of(agent) : facing;
    const Vec wanted = agent.least_speed > 0 ? detail::above_least_speed(agent, course, change)
                                             : detail::bounded(Vec(agent.velocity + change));
    if (agent.least_speed == 0 && detail::length(wanted) <= creep) {
        agent.velocity = wanted;
        agent.facing = facing;
        return;
    }
    const T angle = agent.turn_rate > 0 ? T(agent.turn_rate) * dt : std::numbers::pi_v<T>;
    const Vec direction = detail::turned_toward(course, detail::direction_or(wanted, course), angle);
    agent.velocity =
        direction * detail::clamped(detail::dot(wanted, direction), T(agent.least_speed), T(agent.top_speed));
    agent.facing = detail::turned_toward(facing, direction, angle);
}

} // namespace TACTICA_NAMESPACE::boids::detail
