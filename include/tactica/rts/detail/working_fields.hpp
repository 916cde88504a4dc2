#pragma once

// The working state of a saved World: all that the lasting part (saved_fields.hpp) leaves out, and that does
// not follow from the rest. With it, one release goes on bit for bit. The hash walks both parts.
//
// Each list binds all the fields of its struct, so that it stops compiling when one is added. Then:
//
//   1. visit the field here;
//   2. say in invariants.hpp which values are safe to step;
//   3. if its default does not serve once the working state is dropped, set it in `plan_anew` (saving.hpp);
//   4. if it owns memory, name it in copying.hpp;
//   5. raise `working_state_revision`, as also when the meaning of a field changes.

#include <tactica/rts/detail/crowd_fields.hpp>
#include <tactica/rts/detail/saved_fields.hpp>

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<combat::Route> {
    static void list(auto& route, auto& visit) {
        auto& [goal, corner, next_corner, age, corner_count, is_unreachable, has_substitute] = route;
        visit_each(visit, goal, corner, next_corner, age, corner_count, is_unreachable, has_substitute);
    }
};

template <>
struct Fields<rts::detail::Site> {
    static void list(auto& site, auto& visit) {
        auto& [id, position, facing, half_extent, radius] = site;
        visit_each(visit, id, position, facing, half_extent, radius);
    }
};

} // namespace TACTICA_NAMESPACE::detail

namespace TACTICA_NAMESPACE::rts::detail {

inline constexpr std::uint32_t working_state_revision = 5;
/// As it is saved, with that of the formations in it.
inline constexpr std::uint32_t saved_revision =
    working_state_revision << 16 | Fields<formation::detail::FormationData>::working_state_revision;

void list_working_agenda(auto& agenda, auto& visit) {
    auto& [current, first, last, queued, is_new, has_caught_up, was_blocked, repeated] = agenda;
    visit_each(visit, is_new, has_caught_up, was_blocked, repeated);
}

void list_working_body(auto& body, auto& visit) {
    auto& [position, velocity, health, incoming_damage, seen_by, kind, team, is_skipped] = body;
    visit_each(visit, velocity, incoming_damage, seen_by, is_skipped);
}

void list_working_motion(auto& motion, auto& visit) {
    auto& [velocity, facing, wanted_velocity, activity, holds_ground, may_be_stranded] = motion;
    visit_each(visit, velocity, wanted_velocity, activity, holds_ground, may_be_stranded);
}

void list_working_easing(auto& easing, auto& visit) {
    auto& [velocity, facing, time_left] = easing;
    visit_each(visit, velocity, facing, time_left);
}

void list_working_mind(auto& mind, auto& visit) {
    auto& [ready_at, target, held_up_by, wanted_facing, serial] = mind;
    visit_each(visit, ready_at, target, held_up_by, wanted_facing);
}

void list_working_loose(auto& loose, auto& visit) {
    auto& [agenda, walker, planned_until] = loose;
    list_working_agenda(agenda, visit);
    visit_each(visit, walker, planned_until);
}

void list_working_group(auto& group, auto& visit) {
    auto& [name, its_formation, units, ids, selection, behaviour, team, agenda, layouts, need,
           has_map_changed, retries, planned_until, fights_until, speed, catch_up_speed] = group;
    list_working_agenda(agenda, visit);
    visit_each(visit, need, has_map_changed, retries, planned_until, fights_until, speed, catch_up_speed);
    Fields<formation::detail::FormationData>::list_working_state(group.data(), visit);
    // A formation by itself reads this anew in every step, but here it is not stepped in every one.
    for (auto& member : group.data().members()) visit("is_present", member.body.is_present);
}

/// A loader has called `link` (saving.hpp), so each list has its length.
void list_working_state(auto& state, auto& visit) {
    auto& [settings, kinds, time, steps, ids, bodies, motions, easings, minds, routes, loose, group_of,
           groups, groups_made, units_added, queues, crowds, sites, teams_of_kind, unit_indices,
           group_indices] = state;
    visit_each(visit, time, steps, sites);
    for (auto& teams : teams_of_kind) visit("teams", teams);
    for (std::size_t unit = 0; unit < ids.size(); ++unit) {
        list_working_body(bodies[unit], visit);
        list_working_motion(motions[unit], visit);
        list_working_easing(easings[unit], visit);
        list_working_mind(minds[unit], visit);
        visit("route", routes[unit]);
        if (loose.has(unit)) list_working_loose(loose[unit], visit);
    }
    for (auto& group : groups) list_working_group(group, visit);
    list_working_crowds(crowds, visit);
}

} // namespace TACTICA_NAMESPACE::rts::detail
