#pragma once

// The two ways onto a new path. A formation on the march wheels onto it, keeping its slots and the corridor
// under its feet. Otherwise it sets off afresh: the members take the slots nearest them in the new direction,
// so an order to the rear is an about-turn on the spot.

#include <tactica/formation/detail/move/marching.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The distance between sections that suits the formation's size and speed.
[[nodiscard]] inline float wanted_section_step(const Tick& tick) noexcept {
    const Extent& extent = tick.formation.extent();
    return (std::max)(tuning::section_step * extent.unit_width,
                      (extent.depth_with_leader() + extent.turn_radius() + tick.speed) /
                          tuning::sections_per_formation);
}

/// Puts the targets in their slots or, before a gap, beside their members and in a queue. The path
/// begins at `start` along the corridor.
inline void set_first_targets(const Tick& tick, float start) {
    FormationData& formation = tick.formation;
    float& leader = formation.march.along;
    const std::uint32_t files =
        files_between(formation, leader + formation.extent().back, narrowing_distance(tick));
    for (Member& member : formation.members()) {
        const glm::vec2 offset = member.assigned.slot.offset;
        Target& target = member.target;
        if (member.is_apart()) {
            target.along += start;
            continue;
        }
        target = {};
        member.detour.way = Way::straight;
        if (!member.is_active()) member.wake();
        if (files != 0 && put_target_beside(tick, member)) continue;
        if (files == 0) target.along = leader + offset.x;
        const Section section = formation.corridor.at(target.along);
        if (files == 0) target.across = slot_across(formation.extent(), section, offset.y, 0);
        target.point = section.point(target.across);
        if (member.body.is_present) check_sight(tick, member);
    }
    if (files == 0) return;
    form_queue(tick, files);
    leader = clamped(formation.members()[0].target.along, 0, formation.corridor.length());
}

/// How far ahead of the leader the middle of the slots is.
[[nodiscard]] inline float mean_slot_ahead(const FormationData& formation) noexcept {
    if (!formation.rotates()) return 0;
    float sum = 0;
    for (const Member& member : formation.members()) sum += member.assigned.slot.offset.x;
    return sum / static_cast<float>(formation.members().size());
}

/// `path` starts amid the members.
inline void set_off(const Tick& tick, const Path& path) {
    FormationData& formation = tick.formation;
    Corridor& corridor = formation.corridor;
    LeaderPose& leader = formation.leader;
    corridor.reset(wanted_section_step(tick));
    formation.traffic.passing = {};
    formation.traffic.outlook.is_due = true;
    formation.halt.restart_patience();
    const glm::vec2 velocity = leader.facing * (std::min)(formation.march.speed, tick.speed);
    leader.facing = tick.corridor_builder().follow(path.points, leader.facing, tick.scratch.offsets);
    if (formation.rotates()) leader.bearing = leader.facing;
    const glm::vec2 origin = formation.members()[0].body.position;
    assign_slots(formation, tick.scratch, [&](const Member& member) {
        return in_frame(member.body.position - origin, leader.bearing);
    });

    // The corridor starts far enough behind the path to hold the last line.
    const float middle = mean_slot_ahead(formation);
    const float back = formation.extent().back;
    tick.corridor_builder().begin(leader.facing, (std::max)(middle - back, -middle) +
                                                     tuning::spare_sections * corridor.step());
    const float start = corridor.length();
    formation.march = {.along = (std::max)({start - middle, -back, 0.0f}),
                       .speed = (std::max)(detail::dot(velocity, leader.facing), 0.0f),
                       .free_speed = tick.speed};
    formation.queue.dissolve();
    formation.progress.on(Event::set_off);
    extend_corridor(tick);
    formation.march.along = (std::min)(formation.march.along, corridor.length());
    set_first_targets(tick, start);
    place_leader(formation);
}

/// The last section that a new route must keep, since a slot or a target has reached it.
[[nodiscard]] inline std::size_t last_used_section(const FormationData& formation) noexcept {
    float head = formation.march.along + formation.extent().ahead();
    for (const Member& member : formation.members()) {
        if (!member.is_apart()) head = (std::max)(head, member.target.along);
    }
    return formation.corridor.index_at(head + formation.corridor.step());
}

/// `path` starts at the last used section. Returns false if it turns too sharply, and the corridor is then
/// of no more use.
[[nodiscard]] inline bool wheel_onto(const Tick& tick, const Path& path) {
    FormationData& formation = tick.formation;
    Corridor& corridor = formation.corridor;
    corridor.drop_after(last_used_section(formation));
    const glm::vec2 heading = corridor.sections().back().heading;
    const glm::vec2 turn =
        in_frame(tick.corridor_builder().follow(path.points, heading, tick.scratch.offsets), heading);
    const bool is_inside_wheel =
        turn.x < tuning::gentle_wheel_cosine &&
        length_of(corridor.route().corners) < 2 * formation.extent().turn_radius() * std::abs(turn.y);
    if (turn.x < tuning::sharpest_wheel_cosine || is_inside_wheel) return false;
    extend_corridor(tick);
    formation.march.bend = measure_bend(formation);
    return true;
}

} // namespace TACTICA_NAMESPACE::formation::detail
