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

/// Keeps a member's target beside it, and sends it on along the corridor. Returns how far the member lags.
inline float follow_crowd(const Tick& tick, Member& member) {
    const FormationData& formation = tick.formation;
    const Corridor& corridor = formation.corridor;
    const float unit_width = formation.unit_width();
    const float top_speed = tick.top_speed_of(member);
    const glm::vec2 slot =
        rotated(member.assigned.slot.offset, in_frame(formation.leader.bearing, formation.leader.facing));
    Target& target = member.target;
    const Section was = corridor.at(target.along);
    const glm::vec2 offset = in_frame(member.body.position - was.centre, was.heading);
    if (member.goes_straight()) {
        target.along =
            (std::min)(target.along + clamped(offset.x, 0, 2 * top_speed * tick.dt), corridor.length());
    }
    const Section section = corridor.at(target.along);
    const Section ahead = corridor.at(target.along + tuning::funnel_lead * unit_width);
    const float margin = tuning::wall_margin * unit_width;
    const float across = clamped(offset.y, margin - ahead.right, ahead.left - margin);
    target.is_waiting = false;
    shift_target(tick.terrain, target, section, across, world_limit);

    const float behind = formation.march.along + slot.x - target.along;
    const float speed =
        clamped(tick.speed * (formation.traffic.passing.pace + behind / (tuning::crowd_lag * unit_width)), 0,
                top_speed);
    const float to_slot =
        slot_across(formation.extent(), section, slot.y, formation.traffic.passing.shift) - across;
    const float drift = speed * clamped(to_slot / (tuning::crowd_lag * unit_width), -tuning::crowd_drift,
                                        tuning::crowd_drift);
    tick.set_facing(member, direction_or(section.heading, formation.leader.facing));
    steer_toward(tick, member, target.point, rotated(glm::vec2(speed, drift), section.heading), top_speed);
    return behind;
}

inline float follow_queue_or_crowd(const Tick& tick, std::size_t index) {
    FormationData& formation = tick.formation;
    return formation.queue.is_merged() ? follow_crowd(tick, formation.members()[index])
                                       : follow_queue(tick, index);
}

} // namespace TACTICA_NAMESPACE::formation::detail
