#pragma once

// What the code relies on between calls. `load` refuses a world that breaks it, and the property tests hold
// every call to it. Each `fault_of` returns the first rule that is broken, or null.

#include <tactica/core/detail/columns/screen.hpp>
#include <tactica/formation/detail/invariants.hpp>
#include <tactica/rts/detail/crowd_invariants.hpp>
#include <tactica/rts/detail/validation.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

using formation::detail::is_direction;
using formation::detail::is_within;

template <class T>
[[nodiscard]] bool is_between(const T& value, T low, T high) noexcept {
    return detail::is_finite(value) && value >= low && value <= high;
}

/// Whether a time is one that a step can have set: not long before the game began, and not far off.
[[nodiscard]] inline bool is_timely(const State& state, const double& time) noexcept {
    return is_between(time, -longest_wait, state.time + longest_wait);
}

[[nodiscard]] inline const char* fault_of(const Task& task) noexcept {
    if (task.verb > Verb::follow) return "an order must be of a known kind";
    if (!is_within(task.goal, furthest_goal) || !is_within(task.anchor, furthest_goal))
        return "an order's goal must be in range";
    if (task.facing != glm::vec2(0) && !is_direction(task.facing))
        return "an order's facing must have a length of 0 or 1";
    if (task.is_in_round && task.verb != Verb::patrol) return "only a patrol can be part of a round";
    return task.has_layout && task.verb != Verb::move ? "only a move can form a line" : nullptr;
}

[[nodiscard]] inline const char* fault_of(const State& state, const Agenda& agenda, std::size_t layouts) {
    const char* fault = fault_of(agenda.current);
    std::size_t queued = 0;
    std::size_t lines = agenda.current.has_layout ? 1 : 0;
    state.queues.for_each(agenda, [&](const Task& task) {
        fault = fault != nullptr ? fault : fault_of(task);
        lines += task.has_layout ? 1 : 0;
        ++queued;
    });
    if (fault != nullptr) return fault;
    if (queued != agenda.queued || queued > most_waiting_tasks) return "too many orders are queued";
    if (agenda.repeated > Verb::attack_move) return "only a move can be repeated after it has ended";
    if (agenda.current.verb == Verb::patrol && !agenda.current.is_in_round)
        return "a patrol that has begun must be part of a round";
    return lines != layouts ? "there must be one layout for each line that is to be formed" : nullptr;
}

[[nodiscard]] inline bool is_sound(const Site& site) noexcept {
    return is_within(site.position, world_limit) && is_direction(site.facing) &&
           is_within(site.half_extent, largest_setting) && is_between(site.radius, 0.0f, largest_setting);
}

[[nodiscard]] inline const char* fault_of_body(const State& state, std::uint32_t unit) noexcept {
    const Body& body = state.bodies[unit];
    if (state.ids[unit] == combat::no_target || state.find(state.ids[unit]) != unit)
        return "it must have an id of its own";
    if (body.kind >= state.kinds.size()) return "its kind must be known";
    if (body.team >= combat::most_teams) return "its team must be below 32";
    if ((state.teams_of_kind[body.kind] >> body.team & 1) == 0) return "its team must be listed for its kind";
    if (!is_within(body.position, world_limit)) return "its position must be in range";
    const bool has_amounts = is_between(body.health, 0.0f, combat::detail::largest_number) &&
                             is_between(body.incoming_damage, 0.0f, combat::detail::largest_number);
    return has_amounts ? nullptr : "its health and the damage in flight must be in range";
}

/// Its Route is left out, since combat checks each before it is used.
[[nodiscard]] inline const char* fault_of_motion(const State& state, std::uint32_t unit) noexcept {
    const Motion& motion = state.motions[unit];
    const Easing& easing = state.easings[unit];
    const Mind& mind = state.minds[unit];
    if (!is_within(state.bodies[unit].velocity, largest_size) || !is_within(motion.velocity, largest_size) ||
        !is_within(motion.wanted_velocity, largest_size) || !is_within(easing.velocity, largest_size))
        return "its velocities must be in range";
    if (!is_direction(motion.facing) || !is_direction(easing.facing) || !is_direction(mind.wanted_facing))
        return "its facing must have a length of 1";
    if (motion.activity > Activity::skipped) return "its activity must be known";
    const bool has_times = is_timely(state, mind.ready_at) &&
                           is_between(static_cast<double>(easing.time_left), 0.0, longest_wait);
    return has_times ? nullptr : "its cooldown and timers must be in range";
}

[[nodiscard]] inline const char* fault_of_unit(const State& state, std::uint32_t unit) {
    if (const char* const fault = fault_of_body(state, unit)) return fault;
    if (const char* const fault = fault_of_motion(state, unit)) return fault;
    const Loose& loose = state.loose[unit];
    if (!state.loose.has(unit)) {
        const bool is_blank = loose.agenda.current.verb == Verb::stop && loose.agenda.queued == 0 &&
                              !loose.agenda.is_new && loose.planned_until == 0 &&
                              loose.walker.gathering == none;
        return is_blank ? nullptr : "the blank entry for loose units must not be changed";
    }
    if (state.group_of[unit] != none || state.bodies[unit].is_dead())
        return "only a living loose unit can have orders of its own";
    if (const char* const fault = fault_of(state, loose.agenda, 0)) return fault;
    return is_timely(state, loose.planned_until) ? fault_of(state.crowds, loose.walker)
                                                 : "its timers must be in range";
}

[[nodiscard]] inline const char* fault_of_members(const State& state, std::uint32_t index) noexcept {
    const GroupData& group = state.groups[index];
    const std::span<const formation::detail::Member> members = group.data().members();
    if (group.units.size() != members.size() || group.ids.size() != members.size())
        return "its lists of members must agree";
    for (std::size_t i = 0; i < members.size(); ++i) {
        const std::uint32_t unit = group.units[i];
        if (unit >= state.size() || state.ids[unit] != members[i].id || group.ids[i] != members[i].id)
            return "each member must be a unit of the world";
        if (state.group_of[unit] != index) return "a member cannot be loose, or in another group";
        if (state.bodies[unit].team != group.team) return "its members must be of one team";
        if (state.bodies[unit].is_dead() || state.kind_of(unit).speed == 0)
            return "each member must be alive, and able to move";
    }
    return nullptr;
}

[[nodiscard]] inline const char* fault_of_group(const State& state, std::uint32_t index) {
    const GroupData& group = state.groups[index];
    const auto name = static_cast<std::uint64_t>(group.name);
    if (const char* const fault = fault_of_members(state, index)) return fault;
    if (group.units.empty() && (name != 0 || group.agenda.queued > 0 || !group.layouts.empty() ||
                                !group.data().orders.is_empty() || group.need != Need::fresh_start))
        return "an entry with no members must be unused";
    if (!group.units.empty() && (name == 0 || name > state.groups_made || state.find(group.name) != index))
        return "it must have a number of its own";
    if (group.need > Need::fresh_start) return "what it has yet to plan must be known";
    if (!is_timely(state, group.planned_until) || !is_timely(state, group.fights_until))
        return "its timers must be in range";
    if (!is_between(group.speed, 0.0f, largest_size) || !is_between(group.catch_up_speed, 0.0f, largest_size))
        return "its speeds must be in range";
    return fault_of(state, group.agenda, group.layouts.size());
}

[[nodiscard]] inline Result<> validate_group(const State& state, std::uint32_t index) {
    const GroupData& group = state.groups[index];
    if (const char* const fault = fault_of_group(state, index)) return make_error(fault);
    Validation validation;
    validation.passes(formation::detail::validate(group.data()))
        .passes(validate(group.selection.value_or(combat::TargetSelection::nearby),
                         group.behaviour.value_or(combat::Behaviour::hold)));
    for (const formation::Layout& layout : group.layouts)
        validation.passes(formation::detail::validate(layout));
    return validation.result();
}

[[nodiscard]] inline Result<> validate(const State& state) {
    const Result<> whole = Validation()
                               .passes(validate(state.settings))
                               .at_most("the number of kinds", state.kinds.size(), most_kinds)
                               .at_most("the number of groups made", state.groups_made, most_groups_made)
                               .within("the time", state.time, 0, latest_time)
                               .that(std::all_of(state.sites.begin(), state.sites.end(),
                                                 [](const Site& site) { return is_sound(site); }),
                                     "each building must be in range")
                               .result();
    if (!whole) return whole;
    for (std::size_t kind = 0; kind < state.kinds.size(); ++kind) {
        if (const Result<> valid = validate(state.kinds[kind]); !valid)
            return make_error("kind ", kind, ": ", valid.error().message);
    }
    std::size_t grouped = 0;
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
        if (const char* const fault = fault_of_unit(state, unit))
            return make_error("unit ", state.ids[unit], ": ", fault);
        grouped += state.group_of[unit] != none ? 1U : 0U;
    }
    if (const char* const fault = fault_of_crowds(state)) return make_error(fault);
    std::size_t members = 0;
    for (std::uint32_t index = 0; index < state.groups.size(); ++index) {
        const GroupData& group = state.groups[index];
        if (const Result<> valid = validate_group(state, index); !valid)
            return make_error("group ", static_cast<std::uint64_t>(group.name), ": ", valid.error().message);
        members += group.units.size();
    }
    return Validation().that(members == grouped, "each unit must be listed by its group").result();
}

} // namespace TACTICA_NAMESPACE::rts::detail
