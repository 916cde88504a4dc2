#pragma once

// A formation whose ranks are mixed with another's has *merged*. Members that held on to their slots would
// only wedge each other, so each goes along the corridor from wherever it is pushed, and avoidance packs them
// across the whole width of a gap. They still drift toward their slots, so each company stays together. It
// counts as a queue, which drains at a halt like any other (halting.hpp).

#include <tactica/formation/detail/move/queueing.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

inline void set_merged(const Tick& tick, bool is_merged) {
    FormationData& formation = tick.formation;
    if (is_merged == formation.queue.is_merged()) return;
    if (is_merged) {
        for (Member& member : formation.members()) {
            if (member.body.is_present) put_target_beside(tick, member);
        }
        return formation.queue.merge();
    }
    formation.queue.dissolve();
    const std::uint32_t files = files_between(formation, tail_of(formation), narrowing_distance(tick));
    files != 0 ? form_queue(tick, files) : assign_slots_in_corridor(tick);
}

/// A point ahead of `along`, as near `across` as leaves the way to it clear of the corridor's sides.
[[nodiscard]] inline glm::vec2 aim_in_crowd(const FormationData& formation, float along,
                                            float across) noexcept {
    const float margin = tuning::crowd_margin * formation.unit_width();
    const float lead = tuning::crowd_lead * formation.unit_width();
    Section section;
    for (const float share : {0.25f, 0.5f, 1.0f}) {
        section = formation.corridor.at(along + share * lead);
        const float kept = (std::min)(margin, section.width() / 2);
        across = clamped(across, kept - section.right, section.left - kept);
    }
    return section.point(across);
}

/// A member that has been pushed behind a gatepost joins the crowd again before the gap. By a path of its own
/// it would make for the very corner, along with all others on that side.
inline void check_sight_in_crowd(const Tick& tick, Member& member) {
    const float unit_width = tick.formation.unit_width();
    const glm::vec2 position = member.body.position;
    for (int back = 0; back <= tuning::crowd_backtrack; ++back) {
        const float along = member.target.along - static_cast<float>(back) * unit_width;
        const glm::vec2 aim = aim_in_crowd(tick.formation, along, member.target.across);
        if (back > 0 && detail::distance(position, aim) < unit_width) break;
        if (!tick.terrain.sees(position, aim)) continue;
        member.detour = {back == 0 ? Way::straight : Way::by_corner, aim,
                         detail::distance(aim, member.target.point)};
        return;
    }
    check_sight(tick, member);
}

/// Keeps a member's target beside it, and sends it on along the corridor. Returns how far the member lags.
inline float follow_crowd(const Tick& tick, Member& member) {
    const FormationData& formation = tick.formation;
    const Corridor& corridor = formation.corridor;
    const Passing& passing = formation.traffic.passing;
    const float unit_width = formation.unit_width();
    const float top_speed = tick.top_speed_of(member);
    Target& target = member.target;
    const Section section = corridor.at(target.along);
    const glm::vec2 offset = in_frame(member.body.position - section.centre, section.heading);
    // Inside a sharp bend it may never cross its own section, but it does come nearer to those ahead.
    const glm::vec2 ahead = corridor.at(target.along + tuning::crowd_lead * unit_width).point(target.across);
    const bool is_round_bend =
        distance_squared(member.body.position, ahead) < squared(tuning::crowd_lead * unit_width / 2);
    const float most = member.goes_straight() ? 2 * top_speed * tick.dt : 0;
    target.along =
        (std::min)(target.along + (is_round_bend ? most : clamped(offset.x, 0, most)), corridor.length());
    target.is_waiting = false;
    shift_target(tick.terrain, target, corridor.at(target.along), offset.y, world_limit);

    const glm::vec2 slot =
        rotated(member.assigned.slot.offset, in_frame(formation.leader.bearing, formation.leader.facing));
    const float behind = formation.march.along + slot.x - target.along;
    const float speed = tick.speed * (passing.pace + behind / (tuning::crowd_lag * unit_width));
    const float to_file = slot_across(formation.extent(), section, slot.y, passing.shift) - target.across;
    const float drift = tuning::crowd_drift * unit_width;
    const glm::vec2 aim =
        aim_in_crowd(formation, target.along, target.across + clamped(to_file, -drift, drift));
    tick.set_facing(member, direction_or(section.heading, formation.leader.facing));
    const glm::vec2 position = member.body.position;
    steer_toward(tick, member, position, limited((aim - position) * (top_speed / unit_width), top_speed),
                 clamped(speed, 0, top_speed));
    return behind;
}

inline float follow_queue_or_crowd(const Tick& tick, std::size_t index) {
    FormationData& formation = tick.formation;
    return formation.queue.is_merged() ? follow_crowd(tick, formation.members()[index])
                                       : follow_queue(tick, index);
}

} // namespace TACTICA_NAMESPACE::formation::detail
