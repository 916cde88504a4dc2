#pragma once

// The plan phase acts on all that changed since the last step: new members and layouts, a stop, a new order
// or a new map. An order ends in one of three ways: a wheel onto the new path, a fresh set-off along it, or a
// halt at once if the goal is a few steps away or there is no path.

#include <tactica/formation/detail/move/halting.hpp>
#include <tactica/formation/detail/plan/setting_off.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The middle of the members, on ground that the one nearest it can walk straight to.
[[nodiscard]] inline glm::vec2 middle_of(const Tick& tick) {
    StdVector<glm::vec2>& points = tick.scratch.points;
    points.clear();
    for (const Member& member : tick.formation.members()) {
        if (member.body.is_present) points.push_back(member.body.position);
    }
    glm::vec2 middle = mean_of(points);
    if (tick.formation.settings.leader == Leader::box_middle) {
        for (int axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax_element(
                points.begin(), points.end(), [&](glm::vec2 a, glm::vec2 b) { return a[axis] < b[axis]; });
            middle[axis] = ((*low)[axis] + (*high)[axis]) / 2;
        }
    }
    const glm::vec2 nearest =
        tick.terrain.grounded(*std::min_element(points.begin(), points.end(), [&](glm::vec2 a, glm::vec2 b) {
            return distance_squared(a, middle) < distance_squared(b, middle);
        }));
    return tick.is_direct(nearest, middle) ? middle : nearest;
}

/// Halts at `point` without turning, and without waiting for a queue.
inline void halt_at(const Tick& tick, glm::vec2 point) {
    tick.formation.queue.dissolve();
    begin_halt(tick, point, tick.formation.leader.facing);
}

/// Halts at the end of a path, facing as ordered, or else `facing`.
inline void halt_as_ordered(const Tick& tick, glm::vec2 end, glm::vec2 facing) {
    FormationData& formation = tick.formation;
    if (const glm::vec2 ordered = formation.orders.planned().facing; ordered != glm::vec2(0)) {
        facing = ordered;
        if (!formation.rotates() && ordered != formation.leader.bearing) {
            formation.leader.bearing = ordered;
            formation.table.make_stale();
        }
    }
    begin_halt(tick, end, facing);
}

/// Whether a path is so short that it is walked sideways or backward, without turning.
[[nodiscard]] inline bool is_sidestep(const FormationData& formation, const Path& path) noexcept {
    const Extent& extent = formation.extent();
    const float most = clamped(extent.half_width(), tuning::least_sidestep * extent.unit_width,
                               tuning::most_sidestep * extent.unit_width);
    return !formation.orders.has_next() &&
           detail::distance(formation.leader.position, path.points.back()) <= most &&
           length_of(path.points) <= 2 * most + extent.depth() + extent.turn_radius();
}

inline void start_current_order(const Tick& tick) {
    FormationData& formation = tick.formation;
    Orders& orders = formation.orders;
    Path& path = tick.scratch.path;
    const glm::vec2 goal = orders.take_goal();
    const bool is_fresh = orders.take_fresh_start();
    const auto find_path_from = [&](glm::vec2 start) {
        orders.set_reach(tick.terrain.find_path(start, goal, path));
        return orders.reach() != Reach::absent;
    };
    for (Member& member : formation.members()) {
        if (member.has_given_up()) member.wake();
    }
    if (formation.progress.is_marching() && !is_fresh) {
        const glm::vec2 start = formation.corridor.sections()[last_used_section(formation)].centre;
        if (find_path_from(start) && wheel_onto(tick, path)) return;
    }
    if (!find_path_from(middle_of(tick))) {
        if (orders.has_next()) orders.drop_current();
        return halt_at(tick, formation.leader.position);
    }
    if (!is_sidestep(formation, path)) return set_off(tick, path);
    formation.queue.dissolve();
    halt_as_ordered(tick, path.points.back(), formation.leader.facing);
    if (is_fresh) return;
    formation.progress.on(Event::went_on);
    formation.progress.on(Event::formed_up);
}

/// Between paths, a halted formation keeps up with a goal that creeps.
inline void creep_with_goal(const Tick& tick) {
    FormationData& formation = tick.formation;
    const Orders& orders = formation.orders;
    LeaderPose& leader = formation.leader;
    const glm::vec2 before = formation.halt.point;
    const glm::vec2 shift = orders.current().goal - before;
    if (formation.queue.is_formed() || orders.has_next() || detail::length(shift) > formation.unit_width())
        return;
    if (orders.reach() != Reach::complete || !tick.terrain.sees(before, before + shift)) return;
    // The goal tows the formation round, as a hitch does a trailer.
    glm::vec2 turn(1, 0);
    if (orders.current().facing == glm::vec2(0) && shift != glm::vec2(0)) {
        leader.facing = direction_or(leader.facing * formation.extent().turn_radius() + shift, leader.facing);
        if (formation.rotates()) turn = in_frame(leader.facing, std::exchange(leader.bearing, leader.facing));
    }
    formation.halt.point += shift;
    for (Member& member : formation.members()) {
        member.assigned.place = formation.halt.point + rotated(member.assigned.place - before, turn);
        member.target.point = member.assigned.place;
        if (member.is_resting()) member.wake();
    }
}

inline void spawn_leader(const Tick& tick) {
    FormationData& formation = tick.formation;
    formation.leader.position = middle_of(tick);
    if (const auto id = formation.table.leading_unit()) {
        const Body& body = formation.members()[formation.table.index_of(*id)].body;
        if (body.is_present) formation.leader.position = tick.terrain.grounded(body.position);
    }
    formation.restart_at_leader();
}

/// How far a member at the leader's speed goes while it slows to a stand.
[[nodiscard]] inline float stopping_distance(const FormationData& formation) noexcept {
    return formation.progress.is_marching() ? formation.march.speed / tuning::steering_gain : 0;
}

inline void stop_here(const Tick& tick) {
    FormationData& formation = tick.formation;
    formation.orders.set_reach(Reach::complete);
    const glm::vec2 from = tick.terrain.grounded(formation.leader.position);
    const glm::vec2 way = formation.leader.facing;
    // No more than half way to a wall.
    halt_at(tick, from + way * (tick.terrain.room(from, way, 2 * stopping_distance(formation)) / 2));
}

inline void reassign_slots(const Tick& tick) {
    FormationData& formation = tick.formation;
    formation.progress.on(Event::reshaped);
    if (formation.progress.is_halting())
        return begin_halt(tick, formation.halt.point, formation.leader.facing);
    for (Member& member : formation.members()) {
        if (member.is_new || !formation.rotates()) put_target_beside(tick, member);
    }
    assign_slots_in_corridor(tick);
    formation.march.coasting =
        formation.queue.is_formed() ? 0 : tuning::reshaping_coast * formation.march.speed;
    place_leader(formation);
    tick.corridor_builder().measure_again();
    formation.reviews.elapsed = tuning::review_period;
}

/// Gives each new member a target to start from, until it has a slot.
inline void take_in_new_members(FormationData& formation) {
    for (Member& member : formation.members()) {
        if (!member.is_new) continue;
        if (!member.body.is_present) member.body.position = formation.leader.position;
        member.headway.from = member.body.position;
        member.target.point =
            formation.progress.is_marching() ? formation.corridor.sections()[0].centre : member.body.position;
    }
}

/// Acts on a stop, and on new members, a new layout or a new leading unit.
inline void take_changes(const Tick& tick) {
    FormationData& formation = tick.formation;
    const bool may_have_new_members = formation.table.is_stale();
    if (may_have_new_members) take_in_new_members(formation);
    if (formation.orders.take_stop()) stop_here(tick);
    if (formation.table.is_stale()) reassign_slots(tick);
    if (may_have_new_members) {
        for (Member& member : formation.members()) member.is_new = false;
    }
}

/// Whether the formation's size or speed has changed too much for the corridor's sections.
[[nodiscard]] inline bool has_outgrown_corridor(const Tick& tick) noexcept {
    const float ratio = wanted_section_step(tick) / tick.formation.corridor.step();
    return ratio > tuning::most_step_ratio || ratio < tuning::least_step_ratio;
}

inline void plan(const Tick& tick) {
    FormationData& formation = tick.formation;
    Orders& orders = formation.orders;
    const Progress& progress = formation.progress;
    choose_leading_unit(formation.table, formation.settings);
    if (progress.phase() == Phase::unplaced) spawn_leader(tick);
    take_changes(tick);
    if (progress.is_marching() && !orders.is_empty() && has_outgrown_corridor(tick)) orders.start_afresh();
    if (orders.is_path_due(formation.leader.position, progress.is_marching())) {
        start_current_order(tick);
    } else if (orders.needs_path() && progress.is_halting()) {
        creep_with_goal(tick);
    } else if (orders.take_fresh_start()) {
        halt_at(tick, tick.terrain.grounded(formation.halt.point));
    }
}

/// Once the front is at the end of the corridor, takes the next order or halts.
inline void check_arrival(const Tick& tick) {
    FormationData& formation = tick.formation;
    Orders& orders = formation.orders;
    const Corridor& corridor = formation.corridor;
    const float front = formation.march.along + formation.extent().ahead();
    const float braking = orders.has_next() ? 0 : stopping_distance(formation);
    if (!corridor.route().is_finished || front < corridor.length() - formation.unit_width() - braking) return;
    if (orders.has_next() && !orders.needs_path()) {
        orders.drop_current();
        return start_current_order(tick);
    }
    formation.progress.on(Event::formed_up);
    const glm::vec2 approach =
        corridor.sections().back().centre -
        corridor.at(corridor.length() - tuning::approach_length * formation.unit_width()).centre;
    halt_as_ordered(tick, corridor.route().corners.back(), direction_or(approach, formation.leader.facing));
}

} // namespace TACTICA_NAMESPACE::formation::detail
