#pragma once

// Steering for one agent (Reynolds, "Steering Behaviors for Autonomous Characters", 1999). Each behaviour
// returns an acceleration of at most the agent's top one: weight them, add them up and pass the sum to
// `advance`. An agent out of range, or any NaN or infinity, gives zero.

#include <tactica/boids/agent.hpp>
#include <tactica/boids/detail/level_probe.hpp>
#include <tactica/boids/detail/motion.hpp>
#include <tactica/boids/detail/path_follower.hpp>
#include <tactica/boids/detail/sphere_rows.hpp>
#include <tactica/boids/surroundings.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE::boids {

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
    /// The point that its present leg starts from.
    std::size_t point = 0;
    /// For how many seconds it has made no headway. It gives up on a nearby point that it is kept from.
    float held_up = 0;
};

/// A place beside a leader, and what `hold_slot` remembers between ticks.
template <GlmVector Vec>
struct Slot {
    /// From the leader, in metres: x along its facing, y to its left, and in 3D z along `up`.
    Vec offset = Vec(0);
    /// Which way is up, in 3D; any length. The world's up keeps the wing level, and the leader's own rolls
    /// the wing with it. Zero carries `last_up` along as the leader turns, so that the wing can loop.
    Vec up = Vec(0);
    /// The leader's facing at the last call, which tells how fast the slot swings. `hold_slot` writes it.
    Vec last_facing = Vec(0);
    /// The same for its up. With no `up`, set this once to the up to start from; zero picks one.
    Vec last_up = Vec(0);
};

namespace detail {

/// `offset` in the frame of a unit facing and an up that is square to it.
template <GlmVector Vec>
[[nodiscard]] Vec from_frame(const Vec& offset, const Vec& facing, [[maybe_unused]] const Vec& up) noexcept {
    if constexpr (dimensions<Vec> == 2) {
        return detail::rotated(offset, facing);
    } else {
        return facing * offset.x + detail::cross(up, facing) * offset.y + up * offset.z;
    }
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
    const auto speed =
        detail::speed_to_turn_onto(agent, way, detail::stopping_speed(agent, detail::length(way), dt));
    return detail::match(agent, Vec(detail::direction_or(way, Vec(0)) * speed), dt);
}

/// Takes up a slot beside a moving leader and stays in it, through turns too. Of the leader it reads only the
/// position, velocity and facing. Call it once a tick, before the leader or the agent moves.
template <GlmVector Vec>
[[nodiscard]] Vec hold_slot(const Agent<Vec>& agent, const Agent<Vec>& leader, Slot<Vec>& slot,
                            float dt) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::is_usable(agent) || !detail::is_time_step(dt)) return Vec(0);
    for (const Vec* given : {&leader.position, &leader.velocity, &leader.facing, &std::as_const(slot).offset,
                             &std::as_const(slot).up}) {
        if (!detail::is_finite(*given)) return Vec(0);
    }
    const Vec last_facing = detail::direction_or(slot.last_facing, Vec(0));
    const bool is_new = last_facing == Vec(0);
    const bool has_facing = is_new || leader.facing != Vec(0) || leader.velocity != Vec(0);
    const Vec facing = has_facing ? detail::facing_of(leader) : last_facing;
    Vec up = slot.up != Vec(0) ? slot.up : slot.last_up;
    if constexpr (detail::dimensions<Vec> == 3) up = detail::side_toward(facing, up);
    const Vec offset = detail::from_frame(detail::bounded(slot.offset), facing, up);
    const Vec last_offset = is_new ? offset
                                   : detail::from_frame(detail::bounded(slot.offset), last_facing,
                                                        detail::direction_or(slot.last_up, up));
    slot.last_facing = facing;
    slot.last_up = up;

    // As `arrive`, seen from the moving slot.
    const Vec slot_velocity = detail::bounded(Vec(leader.velocity + (offset - last_offset) / T(dt)));
    const Vec way = detail::way(agent.position, leader.position) + offset;
    const T braking = detail::turning_acceleration(
                          agent, (std::max)(detail::length(slot_velocity), T(agent.top_speed) / 2)) *
                      T(detail::slot_braking_share);
    const T closing =
        detail::braking_speed(detail::length(way), braking, T((std::max)(dt, agent.response_time)));
    const Vec velocity = slot_velocity + detail::direction_or(way, Vec(0)) * closing;
    return detail::match(agent, detail::limited(velocity, agent.top_speed), dt);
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

/// Follows the points in order within the path tolerance, slowing for corners, and comes to rest on the last
/// unless the path loops.
template <GlmVector Vec>
[[nodiscard]] Vec follow_path(const Agent<Vec>& agent, std::type_identity_t<std::span<const Vec>> points,
                              PathProgress& progress, float dt) noexcept {
    if (!detail::is_usable(agent) || !detail::is_time_step(dt) || points.empty()) return Vec(0);
    if (points.size() == 1) return boids::arrive(agent, points[0], dt);
    return detail::PathFollower<Vec>(agent, points, progress.loops, dt)
        .steer(progress.point, progress.held_up);
}

/// Turns away from the spheres and planes in its way, and is zero when none is. It goes round spheres that
/// are less than the clearance apart as one. Give it about three times the weight of the other behaviours. An
/// obstacle that holds a NaN or an infinity is passed over.
template <GlmVector Vec>
[[nodiscard]] Vec avoid(const Agent<Vec>& agent, std::type_identity_t<std::span<const Sphere<Vec>>> spheres,
                        std::type_identity_t<std::span<const Plane<Vec>>> planes = {}) noexcept {
    using T = ScalarOf<Vec>;
    using V = detail::LaneVector<T, detail::dimensions<Vec>>;
    if (!detail::is_usable(agent)) return Vec(0);
    const auto feeler = detail::feeler_of(agent);
    V push = V::zero();
    const Sphere<Vec>* nearest = nullptr;
    T least_gap = 0;
    for (const Sphere<Vec>& sphere : spheres) {
        if (!detail::is_solid(sphere)) continue;
        const Vec offset = detail::way(sphere.centre, agent.position);
        const V own = feeler.push_from(sphere, V::broadcast(offset));
        push += own;
        if (detail::dot(own, own) == 0) continue;
        const T gap = detail::length(offset) - sphere.radius;
        if (nearest != nullptr && gap >= least_gap) continue;
        nearest = &sphere;
        least_gap = gap;
    }
    for (const Plane<Vec>& plane : planes) {
        if (detail::is_usable(plane)) push += feeler.push_from(plane, V::broadcast(agent.position));
    }
    Vec swerve = detail::to_glm<Vec>(feeler.swerve(push));
    if (nearest != nullptr) swerve = detail::SphereRow<Vec>(agent, spheres, *nearest).lead_past(swerve);
    return swerve * T(agent.top_acceleration);
}

/// Names what is wrong with a level.
template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Level<Vec>& level) noexcept {
    return detail::validate(level);
}

/// As `avoid`, for the engine's own geometry. It makes at most `level.most_calls` calls, and gives zero if
/// `validate` refuses the level.
template <GlmVector Vec>
[[nodiscard]] Vec avoid_level(const Agent<Vec>& agent, const std::type_identity_t<Level<Vec>>& level) {
    using T = ScalarOf<Vec>;
    using V = detail::LaneVector<T, detail::dimensions<Vec>>;
    if (!detail::is_usable(agent) || !detail::validate(level)) return Vec(0);
    detail::LevelProbe<Vec> probe(level, agent.position, detail::bounded(agent.velocity),
                                  detail::heading_of(agent), agent.clearance, detail::warning_time(agent),
                                  agent.top_acceleration);
    return detail::to_glm<Vec>(detail::feeler_of(agent).swerve(V::broadcast(probe.push()))) *
           T(agent.top_acceleration);
}

/// Moves the agent on by `dt` seconds, from 0 to 1e6, within its limits on acceleration, speed and turning.
/// Unlike the behaviours, it says what is wrong with an agent.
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
    detail::accelerate(agent, change, dt);
    agent.position += agent.velocity * T(dt);
    return {};
}

} // namespace TACTICA_NAMESPACE::boids
