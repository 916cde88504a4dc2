#pragma once

// How targets move in the corridor, for members in their slots and in the queue alike. A target is tethered
// to its member: it slows as the member falls behind, so that it leads it round corners and not through them.

#include <tactica/formation/detail/assign/slot_assignment.hpp>
#include <tactica/formation/detail/move/steering.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Where a line that spans `right` to `left` puts its point `y`: moved by `shift` or as the walls demand,
/// then squeezed, to fit a section.
[[nodiscard]] TACTICA_DETAIL_INLINE float fit_across(const Section& section, float unit_width, float right,
                                                     float left, float y, float shift = 0) noexcept {
    const float margin = tuning::wall_margin * unit_width;
    const float high = section.left - margin;
    const float low = margin - section.right;
    if (high - low >= left - right) return y + clamped(shift, low - right, high - left);
    const float middle = (high + low) / 2;
    return high > low ? middle + (y - (left + right) / 2) * ((high - low) / (left - right)) : middle;
}

[[nodiscard]] TACTICA_DETAIL_INLINE float slot_across(const Extent& extent, const Section& section, float y,
                                                      float shift) noexcept {
    return fit_across(section, extent.unit_width, extent.right, extent.left, y, shift);
}

/// As much of a shift to one side as a leader at `along` can undo before the corridor bends or ends.
[[nodiscard]] inline float allowed_shift(const Passing& passing, float shift, float along) noexcept {
    const float most = tuning::shift_share * (std::max)(passing.straight_until - along, 0.0f);
    return clamped(shift, -most, most);
}

/// How far a member's slot drops back in a bend. The inside is shorter than the centre line, so a file there
/// would otherwise lose its spacing.
[[nodiscard]] inline float lost_in_bend(const FormationData& formation, const Member& member) noexcept {
    const glm::vec2 heading = formation.corridor.at(member.target.along).heading;
    const float chord = detail::distance(heading, formation.leader.facing);
    const float angle = chord + chord * chord * chord / 20; // Near enough, and cheaper than an arc sine.
    const float half_width = formation.extent().half_width();
    const float across = clamped(member.target.across, -half_width, half_width);
    const float lost = detail::cross(heading, formation.leader.facing) > 0 ? across * angle : -across * angle;
    return member.assigned.slot.offset.x < 0 ? (std::max)(lost, 0.0f) : (std::min)(lost, 0.0f);
}

/// How far along the corridor a member's slot is.
[[nodiscard]] TACTICA_DETAIL_INLINE float slot_along(const FormationData& formation,
                                                     const Member& member) noexcept {
    const float along = formation.march.along + member.assigned.slot.offset.x;
    return formation.march.bend == 0 ? along : along - lost_in_bend(formation, member);
}

struct TargetAdvance {
    /// The member's distance from its target before it moved.
    float to_go = 0;
    /// The share of its speed that the tether allows.
    float slack = 0;
    float distance = 0;
};

/// Moves a target along the corridor toward `limit`, at up to `overspeed` times its member's top speed.
[[nodiscard]] TACTICA_DETAIL_INLINE TargetAdvance advance_target(const Tick& tick, Member& member,
                                                                 float limit, float overspeed) noexcept {
    const float unit_width = tick.formation.unit_width();
    Target& target = member.target;
    const float to_go = member.distance_to_go();
    const bool is_stray = to_go > tuning::stray_distance * unit_width;
    const bool is_taut = to_go > (tuning::tether_length - 1) / tuning::tether_stiffness * unit_width;
    const float slack =
        is_taut ? clamped(tuning::tether_length - tuning::tether_stiffness * to_go / unit_width, 0, 1) : 1;
    const float most = is_stray ? world_limit : tick.top_speed_of(member) * tick.dt * slack * overspeed;
    const float distance =
        clamped(limit - target.along, tick.formation.march.coasting * tick.dt * slack, most);
    target.is_waiting = !is_stray && limit < target.along - tuning::waits_beyond * unit_width;
    target.along += distance;
    return {to_go, slack, distance};
}

/// Moves a target over its `section` toward `across`, by `most` unless it waits, and puts it on the map.
TACTICA_DETAIL_INLINE void shift_target(const Terrain& terrain, Target& target, const Section& section,
                                        float across, float most) {
    if (target.is_waiting) most = 0;
    target.across += clamped(across - target.across, -most, most);
    target.across = clamped(target.across, -section.right, section.left);
    target.point = section.point(target.across);
    if (section.is_split) target.point = terrain.grounded(target.point);
}

/// Puts a member's target beside it in the corridor, if it sees the nearest section and that is past `from`.
/// Only sections `within` a distance of its target count.
inline bool put_target_beside(const Tick& tick, Member& member, float from = -world_limit,
                              float within = world_limit) {
    if (member.is_apart()) return false;
    const Corridor& corridor = tick.formation.corridor;
    const std::span<const Section> sections = corridor.sections();
    const glm::vec2 position = member.body.position;
    std::size_t nearest = corridor.index_at(member.target.along - within);
    float least = distance_squared(position, sections[nearest].centre);
    for (std::size_t i = nearest + 1, last = corridor.index_at(member.target.along + within); i <= last;
         ++i) {
        const float distance = distance_squared(position, sections[i].centre);
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    for (int tries = 0; !tick.terrain.sees(position, sections[nearest].centre); ++tries) {
        if (tries == tuning::hidden_sections || nearest == 0) return false;
        --nearest;
    }
    if (corridor.along_at(nearest) <= from) return false;
    const Section& section = sections[nearest];
    const glm::vec2 offset = in_frame(position - section.centre, section.heading);
    Target& target = member.target;
    target.along = corridor.along_at(nearest) + clamped(offset.x, -corridor.step(), corridor.step());
    target.across = clamped(offset.y, -section.right, section.left);
    target.point = corridor.at(target.along).point(target.across);
    member.detour.way = Way::straight;
    return true;
}

/// A member's (along, across) in the corridor: its target's, less the way it has yet to go to that. One that
/// has given up or is apart counts as behind all others.
[[nodiscard]] inline glm::vec2 position_in_corridor(const FormationData& formation,
                                                    const Member& member) noexcept {
    if (member.is_apart()) return {-formation.corridor.length(), 0.0f};
    const float behind =
        (std::max)(member.distance_to_go() - tuning::on_target * formation.unit_width(), 0.0f);
    const float dropped = member.has_given_up() ? formation.corridor.length() : 0;
    return {member.target.along - behind - dropped, member.target.across};
}

/// Hands out slots by where the members are in the corridor, as if it were straight.
inline void assign_slots_in_corridor(const Tick& tick) {
    FormationData& formation = tick.formation;
    const glm::vec2 rotation = in_frame(formation.leader.facing, formation.leader.bearing);
    assign_slots(formation, tick.scratch, [&](const Member& member) {
        return rotated(position_in_corridor(formation, member), rotation);
    });
}

/// How far along the corridor the last target is.
[[nodiscard]] inline float tail_of(const FormationData& formation) noexcept {
    float tail = formation.march.along;
    for (const Member& member : formation.members()) {
        if (!member.has_given_up() && !member.is_apart()) tail = (std::min)(tail, member.target.along);
    }
    return tail;
}

} // namespace TACTICA_NAMESPACE::formation::detail
