#pragma once

// Steering for one agent (Reynolds, "Steering Behaviors for Autonomous Characters", 1999). Each behaviour
// returns an acceleration of at most the agent's top one: weight them, add them up and pass the sum to
// `advance`. An agent out of range, or any NaN or infinity, gives zero.

#include <tactica/boids/detail/obstacles.hpp>
#include <tactica/boids/surroundings.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <type_traits>

namespace TACTICA_NAMESPACE::boids {

template <GlmVector Vec>
struct Agent {
    Vec position = Vec(0);
    Vec velocity = Vec(0);
    /// In metres per second; 0 to 1e9.
    float top_speed = 8;
    /// In metres per second squared; 1e-6 to 1e9.
    float top_acceleration = 20;
    /// How long it takes to make good most of a small error in velocity, in seconds; 1e-6 to 1e9. Keep it
    /// above the time step, or the agent shudders.
    float response_time = 0.2f;
    /// The gap that it likes to keep from obstacles, in metres; 1e-6 to 1e9.
    float clearance = 1.5f;
    /// How far ahead it looks for obstacles and along paths, in seconds; 0 to 1000. Longer is smoother.
    float look_ahead = 0.5f;
};

/// The same limits for an engine whose unit of length is not the metre. The position and the velocity are the
/// engine's own, and stay as they are.
template <GlmVector Vec>
[[nodiscard]] Agent<Vec> scaled(Agent<Vec> agent, float units_per_metre) noexcept {
    agent.top_speed *= units_per_metre;
    agent.top_acceleration *= units_per_metre;
    agent.clearance *= units_per_metre;
    return agent;
}

/// What `wander` remembers between ticks.
template <GlmVector Vec>
struct Wander {
    /// About how far its wish turns in a second, in radians; 0 to 1000.
    float restlessness = 1;
    /// The share of its top speed that it ambles at; 0 to 1.
    float pace = 0.5f;
    /// Where it wishes to go. Zero starts from the agent's heading.
    Vec direction = Vec(0);
};

/// What `follow_path` remembers between ticks. Reset it for a new path.
struct PathProgress {
    /// Whether the last point leads back to the first. Otherwise the agent stops there.
    bool loops = false;
    /// The last point that it has come near.
    std::size_t point = 0;
};

namespace detail {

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
}

template <GlmVector Vec>
[[nodiscard]] bool is_usable(const Agent<Vec>& agent) noexcept {
    bool holds = detail::is_finite(agent.position) && detail::is_finite(agent.velocity);
    detail::for_each_limit(agent, [&](const char* /*name*/, const float& value, float low, float high) {
        holds = holds && is_within(value, low, high);
    });
    return holds;
}

/// Says why `is_usable` is false, at a greater cost.
template <GlmVector Vec>
[[nodiscard]] Validation validation(const Agent<Vec>& agent) noexcept {
    Validation rules;
    rules.finite("position", agent.position).finite("velocity", agent.velocity);
    detail::for_each_limit(agent, [&](const char* name, const float& value, float low, float high) {
        rules.within(name, value, low, high);
    });
    return rules;
}

[[nodiscard]] inline bool is_time_step(const float& dt) noexcept {
    return is_within(dt, static_cast<float>(shortest_dt), longest_dt);
}

template <GlmVector Vec>
[[nodiscard]] Vec bounded(Vec v) noexcept {
    constexpr auto limit = vast<ScalarOf<Vec>>;
    for (int axis = 0; axis < dimensions<Vec>; ++axis) v[axis] = detail::clamped(v[axis], -limit, limit);
    return v;
}

template <GlmVector Vec>
[[nodiscard]] Vec way(const Vec& from, const Vec& to) noexcept {
    return detail::bounded(Vec(to - from));
}

/// The acceleration that would reach `velocity` in `seconds`.
template <GlmVector Vec>
[[nodiscard]] Vec match(const Agent<Vec>& agent, const Vec& velocity, ScalarOf<Vec> seconds) noexcept {
    return detail::limited(Vec(detail::way(agent.velocity, velocity) / seconds), agent.top_acceleration);
}

template <GlmVector Vec>
[[nodiscard]] Vec head_along(const Agent<Vec>& agent, const Vec& direction) noexcept {
    return detail::match(agent, Vec(direction * ScalarOf<Vec>(agent.top_speed)), agent.response_time);
}

/// The way that it moves, or the x axis at rest.
template <GlmVector Vec>
[[nodiscard]] Vec heading_of(const Agent<Vec>& agent) noexcept {
    Vec x_axis(0);
    x_axis.x = 1;
    return detail::direction_or(agent.velocity, x_axis);
}

/// The greatest speed at which it can go on for one step and still stop within `distance`.
template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> stopping_speed(const Agent<Vec>& agent, ScalarOf<Vec> distance,
                                           ScalarOf<Vec> dt) noexcept {
    using T = ScalarOf<Vec>;
    const T braking = T(agent.top_acceleration) * T(braking_share);
    return (std::min)(T(agent.top_speed), 2 * distance / (std::sqrt(dt * dt + 2 * distance / braking) + dt));
}

/// Where the leg between two offsets from the agent last lies within `lead` of it, or else its nearest point.
template <GlmVector Vec>
[[nodiscard]] Vec aim_on_leg(const Vec& from, const Vec& to, ScalarOf<Vec> lead) noexcept {
    if (detail::length(to) <= lead) return to;
    const Vec along = detail::direction_or(Vec(to - from), Vec(0));
    const auto abreast = -detail::dot(from, along);
    const auto aside_squared = detail::length_squared(Vec(from + along * abreast));
    const auto ahead = abreast + std::sqrt(detail::positive_part(lead * lead - aside_squared));
    return from + along * detail::clamped(ahead, ScalarOf<Vec>(0), detail::distance(from, to));
}

} // namespace detail

/// Flies at `target` at top speed, and so overshoots it.
template <GlmVector Vec>
[[nodiscard]] Vec seek(const Agent<Vec>& agent, const std::type_identity_t<Vec>& target) noexcept {
    if (!detail::is_usable(agent) || !detail::is_finite(target)) return Vec(0);
    return detail::head_along(agent, detail::direction_or(detail::way(agent.position, target), Vec(0)));
}

/// Flies straight away from `threat` at top speed.
template <GlmVector Vec>
[[nodiscard]] Vec flee(const Agent<Vec>& agent, const std::type_identity_t<Vec>& threat) noexcept {
    if (!detail::is_usable(agent) || !detail::is_finite(threat)) return Vec(0);
    return detail::head_along(
        agent, detail::direction_or(detail::way(threat, agent.position), detail::heading_of(agent)));
}

/// Comes to rest on `target`, without overshoot if there is room to brake. `dt` is the coming time step.
template <GlmVector Vec>
[[nodiscard]] Vec arrive(const Agent<Vec>& agent, const std::type_identity_t<Vec>& target,
                         float dt) noexcept {
    if (!detail::is_usable(agent) || !detail::is_finite(target) || !detail::is_time_step(dt)) return Vec(0);
    const Vec way = detail::way(agent.position, target);
    const auto speed = detail::stopping_speed(agent, detail::length(way), dt);
    return detail::match(agent, Vec(detail::direction_or(way, Vec(0)) * speed), dt);
}

/// Cuts off a moving target by holding its bearing steady.
template <GlmVector Vec>
[[nodiscard]] Vec pursue(const Agent<Vec>& agent, const std::type_identity_t<Vec>& target,
                         const std::type_identity_t<Vec>& target_velocity) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::is_usable(agent) || !detail::is_finite(target) || !detail::is_finite(target_velocity))
        return Vec(0);
    const Vec bearing = detail::direction_or(detail::way(agent.position, target), Vec(0));
    const Vec drift = detail::bounded(target_velocity);
    const T speed = agent.top_speed;
    const Vec across = detail::limited(Vec(drift - bearing * detail::dot(drift, bearing)),
                                       speed * T(detail::most_crossing_share));
    const T closing = std::sqrt(detail::positive_part(speed * speed - detail::length_squared(across)));
    return detail::match(agent, Vec(across + bearing * closing), agent.response_time);
}

/// Flees from where a moving threat is about to be.
template <GlmVector Vec>
[[nodiscard]] Vec evade(const Agent<Vec>& agent, const std::type_identity_t<Vec>& threat,
                        const std::type_identity_t<Vec>& threat_velocity) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::is_usable(agent) || !detail::is_finite(threat) || !detail::is_finite(threat_velocity))
        return Vec(0);
    const Vec away = detail::way(threat, agent.position);
    const Vec drift = detail::bounded(threat_velocity);
    // As long as the two would take to meet head on, so that the threat is never imagined past the agent.
    const T both_speeds = T(agent.top_speed) + detail::length(drift) + detail::negligible<T>;
    const Vec foreseen = away - drift / both_speeds * detail::length(away);
    return detail::head_along(agent, detail::direction_or(foreseen, detail::heading_of(agent)));
}

/// Ambles on a course that drifts at random, alike at any time step.
template <GlmVector Vec>
[[nodiscard]] Vec wander(const Agent<Vec>& agent, Wander<Vec>& state, Random& random, float dt) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::is_usable(agent) || !detail::is_time_step(dt) ||
        !detail::is_within(state.restlessness, 0, 1000) || !detail::is_within(state.pace, 0, 1)) {
        return Vec(0);
    }
    const Vec before = detail::direction_or(state.direction, detail::heading_of(agent));
    const float spread = state.restlessness * std::sqrt(dt / (detail::dimensions<Vec> - 1));
    Vec drifted = before;
    for (int axis = 0; axis < detail::dimensions<Vec>; ++axis) drifted[axis] += T(random.normal() * spread);
    state.direction = detail::direction_or(drifted, before);
    return detail::head_along(agent, Vec(state.direction * T(state.pace)));
}

/// Follows the points in order, rounding corners, and comes to rest on the last unless the path loops.
template <GlmVector Vec>
[[nodiscard]] Vec follow_path(const Agent<Vec>& agent, std::type_identity_t<std::span<const Vec>> points,
                              PathProgress& progress, float dt) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::is_usable(agent) || !detail::is_time_step(dt) || points.empty()) return Vec(0);
    if (points.size() == 1) return boids::arrive(agent, points[0], dt);
    const std::size_t last_leg = points.size() - (progress.loops ? 1 : 2);
    const auto way_to = [&](std::size_t point) {
        return detail::way(agent.position, points[point % points.size()]);
    };
    const auto is_sound = [&](std::size_t point) { return detail::is_finite(points[point % points.size()]); };
    const T top_speed = agent.top_speed;
    const T lead = top_speed * T((std::max)(agent.look_ahead, 2 * dt));

    // Pure pursuit (Coulter, 1992): aim where the path leaves a circle around the agent.
    std::size_t leg = (std::min)(progress.point, last_leg);
    const std::size_t furthest = progress.loops ? leg + last_leg : last_leg;
    while (leg < furthest && is_sound(leg + 1) && detail::length(way_to(leg + 1)) <= lead) ++leg;
    if (!is_sound(leg) || !is_sound(leg + 1)) return Vec(0);
    progress.point = leg % points.size();
    const Vec aim = detail::aim_on_leg(way_to(leg), way_to(leg + 1), lead);

    T speed = top_speed;
    if (!progress.loops) {
        const T enough = top_speed * (top_speed / T(agent.top_acceleration) + T(dt));
        T beyond_aim = detail::distance(aim, way_to(leg + 1));
        for (++leg; leg <= last_leg && beyond_aim < enough && is_sound(leg + 1); ++leg) {
            beyond_aim += detail::distance(way_to(leg), way_to(leg + 1));
        }
        // Not their sum, since cutting corners shortens the way.
        speed = detail::stopping_speed(agent, (std::max)(detail::length(aim), beyond_aim), dt);
    }
    return detail::match(agent, Vec(detail::direction_or(aim, Vec(0)) * speed), dt);
}

/// Turns away from the spheres and planes in its way, and is zero when none is. Give it about three times the
/// weight of the other behaviours. An obstacle that holds a NaN or an infinity is passed over.
template <GlmVector Vec>
[[nodiscard]] Vec avoid(const Agent<Vec>& agent, std::type_identity_t<std::span<const Sphere<Vec>>> spheres,
                        std::type_identity_t<std::span<const Plane<Vec>>> planes = {}) noexcept {
    using T = ScalarOf<Vec>;
    using V = detail::LaneVector<T, detail::dimensions<Vec>>;
    if (!detail::is_usable(agent)) return Vec(0);
    const detail::Feeler<T, detail::dimensions<Vec>> feeler(V::broadcast(detail::bounded(agent.velocity)),
                                                            agent.clearance, agent.look_ahead,
                                                            agent.top_acceleration);
    V push = V::zero();
    for (const Sphere<Vec>& sphere : spheres) {
        if (!detail::is_usable(sphere) || sphere.radius < 0) continue;
        push += feeler.push_from(sphere, V::broadcast(detail::way(sphere.centre, agent.position)));
    }
    for (const Plane<Vec>& plane : planes) {
        if (detail::is_usable(plane)) push += feeler.push_from(plane, V::broadcast(agent.position));
    }
    return detail::to_glm<Vec>(feeler.swerve(push) * T(agent.top_acceleration));
}

/// Moves the agent on by `dt` seconds, from 0 to 1e6, within its top acceleration and speed. Unlike the
/// behaviours, it says what is wrong with an agent.
template <GlmVector Vec>
Result<> advance(Agent<Vec>& agent, const std::type_identity_t<Vec>& acceleration, float dt) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::is_usable(agent) || !detail::is_finite(acceleration) ||
        !detail::is_within(dt, 0, detail::longest_dt)) {
        return detail::validation(agent)
            .finite("acceleration", acceleration)
            .within("dt", dt, 0, detail::longest_dt)
            .result();
    }
    const Vec change = detail::limited(acceleration, agent.top_acceleration) * T(dt);
    agent.velocity = detail::limited(Vec(agent.velocity + change), agent.top_speed);
    agent.position += agent.velocity * T(dt);
    return {};
}

} // namespace TACTICA_NAMESPACE::boids
