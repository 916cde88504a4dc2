#pragma once

// Units entering and leaving the world and its groups. All input has been validated.

#include <tactica/formation/detail/plan/reserving.hpp>
#include <tactica/rts/detail/state.hpp>
#include <tactica/rts/detail/walking.hpp>

#include <algorithm>
#include <span>

namespace TACTICA_NAMESPACE::rts::detail {

/// For a call of another module whose input is known to be sound.
inline void must([[maybe_unused]] const Result<>& result) noexcept {
    TACTICA_ASSERT(result.has_value());
}

/// Brings `units` and `ids` into the order of the formation's members.
inline void list_members(const State& state, GroupData& group) {
    const auto members = group.data().members();
    const std::size_t listed = group.ids.size();
    group.units.resize(members.size());
    group.ids.resize(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (i < listed && group.ids[i] == members[i].id) continue;
        group.ids[i] = members[i].id;
        group.units[i] = state.find(members[i].id);
    }
}

[[nodiscard]] inline glm::vec2 middle_of(const State& state, std::span<const std::uint32_t> units) noexcept {
    glm::dvec2 sum(0);
    for (const std::uint32_t unit : units) sum += glm::dvec2(state.bodies[unit].position);
    const glm::vec2 middle(sum / static_cast<double>(units.size()));
    return middle;
}

[[nodiscard]] inline GroupSettings settings_of(const GroupData& group) {
    const formation::Settings& shape = group.formation.settings();
    return {shape.layout, group.selection, group.behaviour, shape.speed_share};
}

inline void apply_settings(const State& state, GroupData& group, const GroupSettings& settings) {
    if (settings.layout != group.formation.settings().layout) group.require(Need::order);
    must(group.formation.set_settings(
        {.layout = settings.layout, .speed_share = settings.speed_share, .catch_up = state.settings.sprint}));
    group.selection = settings.selection;
    group.behaviour = settings.behaviour;
}

/// Makes the entry as new, but keeps its memory.
inline void end_group(State& state, GroupData& group) {
    state.queues.clear(group.agenda);
    state.group_indices.erase(static_cast<std::uint64_t>(group.name));
    const GroupData unused;
    group = unused;
}

/// It is then a loose unit with no orders, where it stands.
inline void discharge(State& state, std::uint32_t unit) {
    state.queues.clear(state.loose[unit].agenda);
    stop_walking(state, unit);
    state.loose.release(unit);
    const std::uint32_t index = std::exchange(state.group_of[unit], none);
    if (index == none) return;

    // The formation moves its last member into the gap.
    GroupData& group = state.groups[index];
    const std::uint32_t place = group.data().table.index_of(state.ids[unit]);
    group.formation.remove(state.ids[unit]);
    group.units[place] = group.units.back();
    group.ids[place] = group.ids.back();
    group.units.pop_back();
    group.ids.pop_back();
    if (group.units.empty()) end_group(state, group);
}

/// It keeps its group's orders, but an idle one stays where it stands.
inline void make_loose(State& state, std::uint32_t unit) {
    if (state.group_of[unit] == none) return;
    Agenda agenda = state.queues.copy_of(state.agenda_of(unit));
    if (!agenda.current.has_goal()) agenda.current.goal = agenda.current.anchor = state.bodies[unit].position;
    discharge(state, unit);
    state.loose.admit(unit, state.bodies[unit].position).agenda = agenda;
}

/// Returns the index of the group. `units` is not a group's own list.
inline std::uint32_t form_group(State& state, std::span<const std::uint32_t> units,
                                const GroupSettings& settings) {
    const Agenda agenda = state.queues.copy_of(state.agenda_of(units[0]));
    for (const std::uint32_t unit : units) discharge(state, unit);

    const auto is_unused = [](const GroupData& group) { return group.units.empty(); };
    const auto index = static_cast<std::uint32_t>(
        std::find_if(state.groups.begin(), state.groups.end(), is_unused) - state.groups.begin());
    if (index == state.groups.size()) state.groups.emplace_back();
    GroupData& group = state.groups[index];
    group.name = static_cast<Group>(++state.groups_made);
    state.group_indices.insert(state.groups_made, index);
    group.team = state.bodies[units[0]].team;
    group.agenda = agenda;
    if (!agenda.current.has_goal())
        group.agenda.current.goal = group.agenda.current.anchor = middle_of(state, units);
    apply_settings(state, group, settings);
    group.data().table.reserve(units.size());
    for (const std::uint32_t unit : units) {
        must(group.formation.add(state.ids[unit], state.kind_of(unit).role));
        state.group_of[unit] = index;
    }
    list_members(state, group);
    return index;
}

inline void add_unit(State& state, std::uint64_t id, const NewUnit& unit) {
    const glm::vec2 facing = direction_or(unit.facing, glm::vec2(1, 0));
    state.unit_indices.insert(id, state.size());
    state.teams_of_kind[static_cast<std::size_t>(unit.kind)] |= 1U << unit.team;
    state.add_row();
    state.ids.back() = id;
    state.bodies.back() = {.position = unit.position,
                           .kind = static_cast<std::uint16_t>(unit.kind),
                           .team = static_cast<std::uint8_t>(unit.team)};
    state.motions.back().facing = state.easings.back().facing = state.minds.back().wanted_facing = facing;
    state.minds.back().ready_at = state.time;
    state.minds.back().serial = state.units_added++;
    state.group_of.back() = none;
    reserve_crowds(state);
}

/// Gives a Loose to each unit that needs one and has none: those that are new, or have been healed.
inline void admit_loose_units(State& state) {
    std::size_t served = state.loose.in_use();
    for (const GroupData& group : state.groups) served += group.units.size();
    for (std::uint32_t unit = 0; served < state.size() && unit < state.size(); ++unit) {
        if (state.group_of[unit] == none && !state.bodies[unit].is_dead())
            state.loose.admit(unit, state.bodies[unit].position);
    }
    reserve_crowds(state);
}

/// For a unit that has just died. If it is healed, it is loose and idle.
inline void lay_down(State& state, std::uint32_t unit) {
    discharge(state, unit);
    const glm::vec2 facing = state.motions[unit].facing;
    state.motions[unit] = {.facing = facing};
    state.easings[unit] = {.facing = facing};
    state.minds[unit] = {.ready_at = state.time, .wanted_facing = facing, .serial = state.minds[unit].serial};
    state.routes[unit] = {};
}

/// For a unit that has been moved to this index.
inline void note_index(State& state, std::uint32_t unit) noexcept {
    state.unit_indices.move(state.ids[unit], unit);
    if (state.group_of[unit] == none) return;
    GroupData& group = state.groups[state.group_of[unit]];
    group.units[group.data().table.index_of(state.ids[unit])] = unit;
}

/// The last unit takes its index.
inline void remove_unit(State& state, std::uint32_t unit) {
    discharge(state, unit);
    state.unit_indices.erase(state.ids[unit]);
    state.for_each_column([&](auto& column) {
        column[unit] = column.back();
        column.pop_back();
    });
    if (unit < state.size()) note_index(state, unit);
}

} // namespace TACTICA_NAMESPACE::rts::detail
