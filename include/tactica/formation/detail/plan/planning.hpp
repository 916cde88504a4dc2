#pragma once

// The plan phase acts on all that changed since the last step: new members and layouts, a stop, a new order
// or a new map. finding_way.hpp carries out an order.

#include <tactica/formation/detail/plan/finding_way.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Between paths, a halted formation keeps up with a goal that creeps.
inline void creep_with_goal(const Tick& tick) {
    FormationData& formation = tick.formation;
    const Orders& orders = formation.orders;
    LeaderPose& leader = formation.leader;
    const glm::vec2 before = formation.halt.point;
    const glm::vec2 shift = formation.destination() - before;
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
    begin_order(tick);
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
    formation.patience.advance.reset();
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

/// Whether a member would walk away from the goal to get to the leader.
[[nodiscard]] inline bool is_ahead_of_march(const FormationData& formation, const Member& member) noexcept {
    const glm::vec2 goal = formation.orders.planned().goal;
    const glm::vec2 leader = formation.leader.position;
    return member.body.is_present &&
           detail::distance(member.body.position, leader) > 2 * group_radius(formation.extent()) &&
           detail::distance(member.body.position, goal) < formation.traffic.outlook.way_left;
}

/// Acts on a stop, and on new members, a new layout or a new leading unit.
inline void take_changes(const Tick& tick) {
    FormationData& formation = tick.formation;
    const bool may_have_new_members = formation.table.is_stale();
    if (may_have_new_members) take_in_new_members(formation);
    if (formation.orders.take_stop()) stop_here(tick);
    if (formation.table.is_stale()) reassign_slots(tick);
    if (!may_have_new_members) return;
    for (Member& member : formation.members()) {
        const bool is_new = std::exchange(member.is_new, false);
        if (is_new && formation.progress.is_marching() && is_ahead_of_march(formation, member))
            formation.orders.start_afresh();
    }
}

/// Whether the ground under the formation can still be walked.
[[nodiscard]] inline bool is_corridor_open(const Tick& tick) {
    const FormationData& formation = tick.formation;
    const Terrain walls = tick.terrain.without_obstacles();
    const std::span<const Section> sections = formation.corridor.sections();
    const std::size_t last = last_used_section(formation);
    for (std::size_t i = formation.corridor.index_at(tail_of(formation)); i < last; ++i) {
        if (!walls.sees(sections[i].centre, sections[i + 1].centre)) return false;
    }
    return true;
}

/// A march keeps the corridor under its feet if it can, and wheels from there onto the best way.
inline void check_map(const Tick& tick) {
    FormationData& formation = tick.formation;
    formation.traffic.gaps = {};
    formation.traffic.claim.moves = 0;
    if (formation.traffic.claim.shortfall != glm::vec2(0)) formation.traffic.claim = {};
    if (!formation.progress.is_marching() || !is_corridor_open(tick)) return formation.orders.start_afresh();
    tick.corridor_builder().measure_again();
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
    if (orders.take_map_check()) check_map(tick);
    // A short order is carried out as a halt, and the next follows once the leader is there.
    if (progress.is_halting() && orders.has_next() && !orders.needs_path() &&
        formation.leader.position == formation.halt.point)
        orders.drop_current();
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
