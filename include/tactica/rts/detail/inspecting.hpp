#pragma once

// What a World says and draws of its units.

#include <tactica/core/debug_shape.hpp>
#include <tactica/rts/detail/groups.hpp>
#include <tactica/rts/detail/walking.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline Order order_of(const Task& task) noexcept {
    switch (task.verb) {
    case Verb::stop: break;
    case Verb::move: return Move{task.goal, task.facing};
    case Verb::attack_move: return AttackMove{task.goal, task.facing};
    case Verb::attack: return Attack{task.target};
    case Verb::hold: return Hold{};
    case Verb::patrol: return Patrol{task.goal};
    case Verb::guard: return Guard{task.target};
    case Verb::follow: return Follow{task.target};
    }
    return Stop{};
}

[[nodiscard]] inline Activity activity_of(const State& state, std::uint32_t unit) noexcept {
    const Body& body = state.bodies[unit];
    if (!body.is_present()) return body.is_skipped ? Activity::skipped : Activity::dead;
    const Activity activity = state.motions[unit].activity;
    return activity == Activity::moving && state.minds[unit].held_up_by != combat::no_target
               ? Activity::held_up
               : activity;
}

/// Nothing if it has died or gone since.
[[nodiscard]] inline std::optional<std::uint64_t> if_alive(const State& state, std::uint64_t id) noexcept {
    const std::uint32_t unit = state.find(id);
    return unit != none && !state.bodies[unit].is_dead() ? std::optional(id) : std::nullopt;
}

[[nodiscard]] inline UnitInfo info_of(const State& state, std::uint32_t unit) noexcept {
    const Agenda& agenda = state.agenda_of(unit);
    const std::uint32_t group = state.group_of[unit];
    return {.kind = static_cast<Kind>(state.bodies[unit].kind),
            .team = state.bodies[unit].team,
            .group = group != none ? std::optional(state.groups[group].name) : std::nullopt,
            .order = order_of(agenda.current),
            .queued = agenda.queued,
            .activity = activity_of(state, unit),
            .target = if_alive(state, state.minds[unit].target),
            .held_up_by = if_alive(state, state.minds[unit].held_up_by)};
}

inline void path_of(const State& state, std::uint32_t unit, Path& path) {
    path.points.clear();
    if (state.agenda_of(unit).is_new) return;
    if (state.group_of[unit] == none) return way_of_walker(state, unit, path);
    const GroupData& group = state.groups[state.group_of[unit]];
    if (is_in_formation(group)) group.formation.path(path);
}

inline void draw_unit(const State& state, std::uint32_t unit, const DebugDraw& draw, Path& path) {
    const glm::vec2 position = state.bodies[unit].position;
    const UnitInfo info = info_of(state, unit);
    const auto point_at = [&](std::optional<std::uint64_t> id, DebugCategory category) {
        if (id) Pen{draw, category}.line(position, state.bodies[state.find(*id)].position);
    };
    point_at(info.target, DebugCategory::target);
    point_at(info.held_up_by, DebugCategory::neighbour);
    const Activity activity = info.activity;
    if (activity != Activity::idle && activity != Activity::moving && activity != Activity::fighting &&
        activity != Activity::dead)
        Pen{draw, DebugCategory::status}.label(position, name_of(activity));
    if (info.group) return;
    path_of(state, unit, path);
    for (std::size_t i = 1; i < path.points.size(); ++i)
        Pen{draw, DebugCategory::path}.line(path.points[i - 1], path.points[i]);
}

inline void draw_world(const State& state, const DebugDraw& draw) {
    Path path;
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) draw_unit(state, unit, draw, path);
    for (const GroupData& group : state.groups) {
        if (is_in_formation(group)) group.formation.draw(draw);
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
