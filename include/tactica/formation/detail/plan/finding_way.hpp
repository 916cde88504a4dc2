#pragma once

// An order ends in one of three ways: a wheel onto the new path, a fresh set-off along it, or a halt at once
// if the goal is a few steps away or there is no path.

#include <tactica/formation/detail/move/halting.hpp>
#include <tactica/formation/detail/plan/groups.hpp>
#include <tactica/formation/detail/plan/setting_off.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Forgets what it had worked out for the order before.
inline void begin_order(const Tick& tick) noexcept {
    tick.formation.traffic.forget_goal();
    tick.formation.patience = {};
    tick.formation.strangers = {};
}

/// Halts at `point` without turning, and without waiting for a queue.
inline void halt_at(const Tick& tick, glm::vec2 point) {
    tick.formation.queue.dissolve();
    begin_halt(tick, point, tick.formation.leader.facing);
}

/// Halts at the end of a path, facing as ordered, or else `facing`.
inline void halt_as_ordered(const Tick& tick, glm::vec2 end, glm::vec2 facing) {
    FormationData& formation = tick.formation;
    if (const glm::vec2 ordered = formation.final_facing(); ordered != glm::vec2(0)) {
        facing = ordered;
        if (!formation.rotates() && ordered != formation.leader.bearing) {
            formation.leader.bearing = ordered;
            formation.table.make_stale();
        }
    }
    begin_halt(tick, end, facing);
}

/// Whether a path is so short that it is walked sideways or backward, without turning.
[[nodiscard]] inline bool is_sidestep(const Tick& tick, const Path& path) noexcept {
    const FormationData& formation = tick.formation;
    const Extent& extent = formation.extent();
    float most = clamped(extent.half_width(), tuning::least_sidestep * extent.unit_width,
                         tuning::most_sidestep * extent.unit_width);
    // A march ends as the front comes to the goal. In a chase it must not start again before it is further
    // off.
    if (formation.orders.is_chasing()) most += extent.ahead() + tick.speed * tuning::review_period;
    return !formation.orders.has_next() &&
           detail::distance(formation.leader.position, path.points.back()) <= most &&
           length_of(path.points) <= 2 * most + extent.depth() + extent.turn_radius();
}

/// Fills `scratch.path` with the way to the destination, and returns whether there is one.
[[nodiscard]] inline bool find_way(const Tick& tick, glm::vec2 start) {
    FormationData& formation = tick.formation;
    const Traffic& traffic = formation.traffic;
    StdVector<glm::vec2>& points = tick.scratch.path.points;
    Path& to_gap = tick.scratch.probe;
    const bool has_via = traffic.gaps.via &&
                         tick.terrain.find_path(start, traffic.gaps.via->middle, to_gap) == Reach::complete;
    Reach reach =
        tick.terrain.find_path(has_via ? to_gap.points.back() : start, formation.destination(),
                               tick.scratch.path, formation.extent().width() * formation.extent().squeeze);
    if (has_via && reach != Reach::absent)
        points.insert(points.begin(), to_gap.points.begin(), to_gap.points.end() - 1);
    if (traffic.claim.is_moved() && traffic.claim.shortfall != glm::vec2(0))
        reach = (std::min)(reach, Reach::partial);
    formation.orders.set_reach(reach);
    return reach != Reach::absent;
}

/// Whether a member is so far from its target that it may have a better way to the goal than by the others.
[[nodiscard]] inline bool is_astray(const FormationData& formation, const Member& member) noexcept {
    return member.body.is_present &&
           (member.is_apart() || member.distance_to_go() > tuning::stray_distance * formation.unit_width());
}

/// One that is under way keeps the corridor under its feet, unless a new order finds it scattered.
[[nodiscard]] inline bool may_wheel(const FormationData& formation, bool is_new_order) noexcept {
    const auto is_far = [&](const Member& member) { return is_astray(formation, member); };
    return formation.progress.is_marching() && (formation.march.speed > 0 || formation.queue.is_formed()) &&
           !(is_new_order && std::any_of(formation.members().begin(), formation.members().end(), is_far));
}

inline void start_current_order(const Tick& tick) {
    FormationData& formation = tick.formation;
    Orders& orders = formation.orders;
    const Path& path = tick.scratch.path;
    const bool is_new_order = orders.take_order();
    const bool is_fresh = orders.take_fresh_start();
    if (is_new_order) begin_order(tick);
    if (formation.progress.is_still()) formation.patience = {};
    formation.patience.advance.reset();
    for (Member& member : formation.members()) {
        if (member.has_given_up()) member.wake();
    }
    if (!is_fresh && may_wheel(formation, is_new_order)) {
        const glm::vec2 start = formation.corridor.sections()[last_used_section(formation)].centre;
        if (find_way(tick, start) && wheel_onto(tick, path)) return;
    }
    Groups groups(tick);
    if (!find_way(tick, groups.choose_start(formation.destination()))) {
        if (orders.has_next()) orders.drop_current();
        return halt_at(tick, formation.leader.position);
    }
    if (!is_sidestep(tick, path)) {
        groups.send_to_meet(path.points);
        return set_off(tick, path);
    }
    formation.queue.dissolve();
    halt_as_ordered(tick, path.points.back(), formation.leader.facing);
    if (is_fresh) return;
    formation.progress.on(Event::went_on);
    formation.progress.on(Event::formed_up);
}

} // namespace TACTICA_NAMESPACE::formation::detail
