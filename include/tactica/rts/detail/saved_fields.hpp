#pragma once

// The lasting part of a saved World (docs/formats-rts.md): what a player would miss. Every later release
// reads it, so a change to it needs a new version of the format and a branch for the old ones.
// working_fields.hpp has the rest.

#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/formation/detail/saved_fields.hpp>
#include <tactica/rts/detail/state.hpp>

#include <algorithm>

// Each list first binds all the fields of its struct, so that it stops compiling when one is added.
namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<combat::Settings> {
    static void list(auto& settings, auto& visit) {
        auto& [engage_distance, cluster_distance, stickiness, focus_stickiness, contact_distance,
               border_margin, wall_distance, opportunity_fire, clusters_enemies, allies, nearby_keeps_to_foe,
               searches_per_tick, search_work] = settings;
        visit_each(visit, engage_distance, cluster_distance, stickiness, focus_stickiness, contact_distance,
                   border_margin, wall_distance, opportunity_fire, clusters_enemies, allies,
                   nearby_keeps_to_foe, searches_per_tick, search_work);
    }
};

template <>
struct Fields<avoidance::Settings> {
    static void list(auto& settings, auto& visit) {
        auto& [horizon, wall_horizon, range, neighbour_cap, push, sidestep] = settings;
        visit_each(visit, horizon, wall_horizon, range, neighbour_cap, push, sidestep);
    }
};

template <>
struct Fields<rts::Settings> {
    static void list(auto& settings, auto& visit) {
        auto& [fighting, avoiding, updates_per_second, planning_budget, sprint, chase_distance, tile_size] =
            settings;
        visit_each(visit, fighting, avoiding, updates_per_second, planning_budget, sprint, chase_distance,
                   tile_size);
    }
};

template <>
struct Fields<rts::KindSettings> {
    static void list(auto& kind, auto& visit) {
        auto& [radius, speed, acceleration, turn_rate, moves_along_facing, range, least_range, cooldown,
               damage, fires_over_walls, selection, behaviour, role, map_kind, half_extent] = kind;
        visit_each(visit, radius, speed, acceleration, turn_rate, moves_along_facing, range, least_range,
                   cooldown, damage, fires_over_walls, selection, behaviour, role, map_kind, half_extent);
    }
};

template <>
struct Fields<rts::detail::Task> {
    static void list(auto& task, auto& visit) {
        auto& [verb, has_layout, is_in_round, is_way_back, goal, facing, anchor, target_serial, target,
               mark] = task;
        visit_each(visit, verb, has_layout, is_in_round, is_way_back, goal, facing, anchor, target_serial,
                   target, mark);
    }
};

template <>
struct Fields<formation::Layout> {
    static void list(auto& layout, auto& visit) {
        auto& [shape, units_per_line, spacing, line_spacing, stagger, leader_offset, turns, slots] = layout;
        visit_each(visit, shape, units_per_line, spacing, line_spacing, stagger, leader_offset, turns, slots);
    }
};

} // namespace TACTICA_NAMESPACE::detail

namespace TACTICA_NAMESPACE::rts::detail {

inline constexpr ByteFormat world_format{"TRTS", 1, "world"};
/// The version of TFRM whose lasting part holds a group's formation.
inline constexpr std::uint32_t embedded_formation_version = 2;
/// In place of a member's group, until the groups have been read.
inline constexpr std::uint32_t unread_group = none - 1;

/// The current task, and the list of those that wait.
void list_tasks(auto& queues, auto& agenda, auto& visit) {
    visit("current", agenda.current);
    if constexpr (is_loading<decltype(agenda)>) {
        visit.rows(0, [&](std::size_t index) {
            visit.require(index < most_waiting_tasks, "holds too many queued orders");
            Task task;
            visit("queued", task);
            queues.push(agenda, task);
        });
    } else {
        visit("count", std::uint32_t{agenda.queued});
        queues.for_each(agenda, [&](const Task& task) { visit("queued", task); });
    }
}

void list_unit(auto& state, std::size_t unit, auto& visit) {
    constexpr bool loads = is_loading<decltype(state)>;
    if constexpr (loads) {
        visit.require(unit < most_units, "holds too many units");
        state.add_row();
    }
    auto& body = state.bodies[unit];
    auto cooldown_left =
        static_cast<float>(std::clamp(state.minds[unit].ready_at - state.time, 0.0, longest_wait));
    bool is_loose = state.group_of[unit] == none;
    visit_each(visit, state.ids[unit], state.minds[unit].serial, body.kind, body.team, body.position,
               state.motions[unit].facing, body.health, cooldown_left, is_loose);
    if constexpr (loads) {
        state.minds[unit].ready_at = static_cast<double>(cooldown_left);
        state.group_of[unit] = is_loose ? none : unread_group;
    }
    bool has_orders = state.loose.has(unit);
    if (is_loose) visit("has_orders", has_orders);
    if (!has_orders) return;
    if constexpr (loads) state.loose.admit(unit, body.position);
    list_tasks(state.queues, state.loose[unit].agenda, visit);
}

/// `list_formation(data)` visits the formation.
void list_group(auto& state, std::size_t index, auto& visit, const auto& list_formation) {
    constexpr bool loads = is_loading<decltype(state)>;
    if constexpr (loads) state.groups.emplace_back();
    auto& group = state.groups[index];
    visit_each(visit, group.name, group.selection, group.behaviour);
    list_formation(group.data());
    list_tasks(state.queues, group.agenda, visit);
    visit.rows(group.layouts.size(), [&](std::size_t line) {
        if constexpr (loads) {
            visit.require(line <= most_waiting_tasks, "holds too many queued lines");
            formation::Layout layout;
            visit("layout", layout);
            group.queue_layout(layout);
        } else {
            visit("layout", group.layouts[line]);
        }
    });
}

void list_lasting_part(auto& state, auto& visit, const auto& list_formation) {
    visit_each(visit, state.settings, state.kinds, state.groups_made, state.units_added);
    visit.rows(state.ids.size(), [&](std::size_t unit) { list_unit(state, unit, visit); });
    visit.rows(state.groups.size(),
               [&](std::size_t index) { list_group(state, index, visit, list_formation); });
}

void list_lasting_part(auto& state, auto& visit) {
    list_lasting_part(state, visit,
                      [&](auto& data) { visit.embedded("formation", data, embedded_formation_version); });
}

} // namespace TACTICA_NAMESPACE::rts::detail
