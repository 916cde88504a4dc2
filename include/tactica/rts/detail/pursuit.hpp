#pragma once

// Tasks that go after a unit. The pursuer takes the place where it last saw its target as a goal, and picks
// a new one whenever the target has moved too far from that.

#include <tactica/combat/detail/fog.hpp>
#include <tactica/rts/detail/kinds.hpp>
#include <tactica/rts/detail/state.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// The task's target, or `none` if that is gone, dead, skipped or hidden from this team.
[[nodiscard]] inline std::uint32_t target_of(const State& state, const Task& task,
                                             std::uint32_t team) noexcept {
    const std::uint32_t unit = state.find(task.target);
    if (unit == none || state.minds[unit].serial != task.target_serial) return none;
    const Body& body = state.bodies[unit];
    return body.is_present() && (body.team == team || combat::detail::has_team(body.seen_by, team)) ? unit
                                                                                                    : none;
}

/// A loose unit or a group.
struct Pursuer {
    glm::vec2 position;
    /// Of one unit.
    float radius;
    std::uint32_t team;
    /// Or `none`.
    std::uint32_t group = none;
};

/// The gap that a follower of this radius leaves. A small one must not press a large target, which would keep
/// making way. A large guard must still notice those who attack its target.
[[nodiscard]] inline float gap_behind(const State& state, std::uint32_t target, float radius) noexcept {
    const float widest = greater(guarding_share * state.settings.combat.engage_distance, radius);
    return lesser(following_gap * greater(radius, state.kind_of(target).radius), widest);
}

/// How far from its target's centre a follower stands.
[[nodiscard]] inline float following_distance(const State& state, std::uint32_t target,
                                              float radius) noexcept {
    return outer_radius(state.kind_of(target)) + radius + gap_behind(state, target, radius);
}

/// Returns false if the target is lost. Otherwise it may give the task a new goal, and mark it as new.
[[nodiscard]] inline bool keep_track(const State& state, Agenda& agenda, const Pursuer& pursuer) noexcept {
    Task& task = agenda.current;
    const std::uint32_t target = target_of(state, task, pursuer.team);
    // A merge may have made it one of the group.
    if (target == none || (pursuer.group != none && state.group_of[target] == pursuer.group)) return false;
    const glm::vec2 place = state.bodies[target].position;
    const float gap = task.verb == Verb::attack ? following_gap * pursuer.radius
                                                : gap_behind(state, target, pursuer.radius);
    const float allowed = greater(gap, target_drift * detail::distance(pursuer.position, place));
    if (!agenda.is_new && detail::distance(task.goal, place) <= allowed) return true;
    task.goal = task.anchor = place;
    agenda.is_new = true;
    agenda.has_caught_up = agenda.was_blocked = false;
    return true;
}

/// Whether the task is one that lasts only until there is another.
[[nodiscard]] inline bool gives_way(const Agenda& agenda) noexcept {
    const Verb verb = agenda.current.verb;
    return agenda.queued > 0 && (verb == Verb::stop || verb == Verb::hold || agenda.has_caught_up);
}

} // namespace TACTICA_NAMESPACE::rts::detail
