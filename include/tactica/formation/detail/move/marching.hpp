#pragma once

// The march. The leader moves along the corridor, and each member follows one of three things: its slot,
// which bends with the corridor; its slot held rigidly about the leader, if the layout does not turn; or the
// queue at a gap. Each reports how far it lags, and the leader sets its speed by that and by the bend.

#include <tactica/formation/detail/move/apart.hpp>
#include <tactica/formation/detail/move/giving_way.hpp>
#include <tactica/formation/detail/move/merging.hpp>
#include <tactica/formation/detail/move/patience.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Moves a member's target toward its slot in the corridor, and steers for it. Returns how far the member
/// lags.
TACTICA_DETAIL_INLINE float follow_slot(const Tick& tick, Member& member) {
    const FormationData& formation = tick.formation;
    Target& target = member.target;
    const glm::vec2 before = target.point;
    const float along = slot_along(formation, member);
    const TargetAdvance advance =
        advance_target(tick, member, along, 1 + tuning::bend_overspeed * formation.march.bend);
    const Section section = formation.corridor.at(target.along);
    const float across = slot_across(formation.extent(), section, member.assigned.slot.offset.y,
                                     formation.traffic.passing.shift);
    const float file_change = tick.speed * tick.dt * advance.slack * tuning::file_change_share;
    shift_target(tick.terrain, target, section, across, advance.distance + file_change);

    // It gets into its file before it closes up, or it could wedge behind a neighbour.
    const glm::vec2 error = in_frame(before - member.body.position, section.heading);
    const float held_back = clamped((std::min)(error.x, formation.unit_width()), 0, std::abs(error.y));
    steer_toward(tick, member, before - section.heading * held_back, (target.point - before) * tick.rate,
                 tick.top_speed_of(member));
    if (target.is_waiting) return 0;
    return along - target.along + (std::max)(advance.to_go, std::abs(across - target.across));
}

/// An offset from the leader, moved sideways as far as it must be to stay off dear ground.
[[nodiscard]] inline glm::vec2 kept_in_corridor(const FormationData& formation, glm::vec2 offset) noexcept {
    const LeaderPose& leader = formation.leader;
    const Section section = formation.corridor.at(formation.march.along + detail::dot(offset, leader.facing));
    const float across = detail::cross(section.heading, leader.position + offset - section.centre);
    return offset + left_of(section.heading) * (clamped(across, -section.right, section.left) - across);
}

/// As `follow_slot`, for a layout that keeps its bearing. The leader has just moved by `stride`.
inline float follow_leader(const Tick& tick, Member& member, glm::vec2 stride) {
    const FormationData& formation = tick.formation;
    const LeaderPose& leader = formation.leader;
    glm::vec2 offset = rotated(member.assigned.slot.offset, leader.bearing);
    if (const float length = detail::length(offset); length > 0) {
        offset *= tick.terrain.room(leader.position, offset / length, length) / length;
    }
    if (tick.terrain.has_costs()) offset = kept_in_corridor(formation, offset);
    const glm::vec2 in_corridor = in_frame(offset, leader.facing);
    member.target = {
        .point = leader.position + offset,
        .along = (std::max)(formation.march.along + in_corridor.x, formation.queue.exit().value_or(0.0f)),
        .across = in_corridor.y};
    steer_toward(tick, member, member.target.point - stride, stride / tick.dt, tick.top_speed_of(member));
    return (std::max)(member.distance_to_go() - detail::length(stride), 0.0f);
}

/// How much the outermost slot outruns the leader in the sharpest bend that the formation spans.
[[nodiscard]] inline float measure_bend(const FormationData& formation) noexcept {
    if (!formation.rotates()) return 0;
    const Corridor& corridor = formation.corridor;
    const Extent& extent = formation.extent();
    const float half_width = formation.queue.is_formed()
                                 ? static_cast<float>(formation.queue.files() - 1) * extent.unit_width / 2
                                 : extent.half_width();
    constexpr std::size_t window = tuning::bend_sections;
    const std::size_t last =
        corridor.index_at(formation.march.along + extent.front + tuning::bend_lead * extent.unit_width +
                          formation.march.speed * tuning::review_period);
    const std::span<const Section> sections = corridor.sections();
    float sharpest = 0;
    for (std::size_t i = (std::max)(corridor.index_at(tail_of(formation)), window); i <= last; ++i) {
        sharpest = (std::max)(sharpest, detail::distance(sections[i - window].heading, sections[i].heading));
    }
    const float bend = sharpest * half_width / corridor.along_at(window);
    return bend < tuning::least_bend ? 0 : (std::min)(bend, tuning::most_bend);
}

/// The most corridor that is kept behind the leader. A member that lags further finds its own way.
[[nodiscard]] inline float longest_tail(const FormationData& formation) noexcept {
    const Extent& extent = formation.extent();
    const float single_file = static_cast<float>(formation.members().size()) * extent.unit_width;
    return tuning::tail_lengths * (std::max)(extent.depth_with_leader(), single_file) +
           tuning::tail_spare * extent.unit_width;
}

/// Drops the sections that all have passed.
inline void trim_corridor(FormationData& formation) {
    float& leader = formation.march.along;
    const float tail = (std::min)(tail_of(formation), leader + formation.extent().back);
    const std::size_t passed = formation.corridor.index_at(
        (std::max)(tail - tuning::kept_behind * formation.unit_width(), leader - longest_tail(formation)));
    if (passed < tuning::least_trimmed) return;
    formation.corridor.drop_before(passed);
    const float length = formation.corridor.along_at(passed);
    leader -= length;
    formation.traffic.passing.straight_until =
        (std::max)(formation.traffic.passing.straight_until - length, 0.0f);
    if (const auto exit = formation.queue.exit()) formation.queue.set_exit((std::max)(*exit - length, 0.0f));
    for (Member& member : formation.members())
        member.target.along = (std::max)(member.target.along - length, 0.0f);
}

/// Builds as far as it can see and as `review_queue` looks, and further, since a gap narrows the sections
/// before it.
inline void extend_corridor(const Tick& tick) {
    const FormationData& formation = tick.formation;
    const float needed = formation.queue.is_formed() ? reforming_distance(tick) : narrowing_distance(tick);
    const float ahead = needed + formation.extent().turn_radius() + formation.unit_width();
    tick.corridor_builder().extend_to(formation.march.along + (std::max)(ahead, formation.extent().sight()));
}

inline void review_march(const Tick& tick, float elapsed) {
    FormationData& formation = tick.formation;
    watch_march(tick, elapsed);
    trim_corridor(formation);
    extend_corridor(tick);
    review_apart(tick);
    review_queue(tick);
    if (!formation.queue.is_formed()) trade_crossed_slots(tick);
    formation.march.bend = measure_bend(formation);
    formation.patience.advance = summed_advance(formation);
}

/// Puts the leader where its distance along the corridor says.
inline void place_leader(FormationData& formation) {
    const Section section = formation.corridor.at(formation.march.along);
    const bool leads_queue = formation.queue.is_formed() && !formation.queue.exit();
    LeaderPose& leader = formation.leader;
    leader.position = section.point(
        leads_queue ? 0 : slot_across(formation.extent(), section, 0, formation.traffic.passing.shift));
    leader.facing = direction_or(section.heading, leader.facing);
    if (formation.rotates()) leader.bearing = leader.facing;
}

/// How far behind they are, over the members that can follow.
struct Lag {
    float least = world_limit;
    float most = 0;
    float of_leading_unit = 0;
    std::size_t followers = 0;
    bool has_apart = false;
};

/// The share of its speed that keeps the leader with the foremost member.
[[nodiscard]] inline float share_at_firm_units(const FormationData& formation) noexcept {
    float foremost = -world_limit;
    for (const Member& member : formation.members()) {
        if (member.body.is_present && !member.is_apart())
            foremost = (std::max)(foremost, member.target.along - member.distance_to_go());
    }
    const float front = formation.march.along + (std::min)(formation.extent().front, 0.0f);
    const float lead = (front - foremost) / formation.unit_width();
    return clamped((tuning::firm_lead_stops - lead) / (tuning::firm_lead_stops - tuning::firm_lead_slows), 0,
                   1);
}

inline void set_leader_speed(const Tick& tick, const Lag& lag) {
    FormationData& formation = tick.formation;
    const auto share_for = [&](float behind) {
        return clamped(tuning::lag_grace - behind / (tuning::lag_range * formation.unit_width()), 0, 1);
    };
    const bool makes_room = is_making_room(formation);
    float share = share_for(lag.of_leading_unit);
    if (formation.settings.waits_for_stragglers) {
        const float for_last = makes_room || formation.queue.is_merged()
                                   ? 1
                                   : (std::max)(share_for(lag.most), tuning::crawl_share);
        share = (std::min)({share, lag.followers == 0 ? 1 : share_for(lag.least), for_last});
    }
    if (makes_room) share = (std::max)(share, tuning::making_room_share);
    if (lag.followers != 0 && is_at_firm_units(formation))
        share = (std::min)(share, share_at_firm_units(formation));
    March& march = formation.march;
    march.free_speed = (std::min)(tick.speed * share, tick.catch_up_speed / (1 + march.bend));
    const float wanted = (std::min)(march.free_speed, tick.speed * formation.traffic.passing.pace);
    const float change = tuning::acceleration * tick.speed * tick.dt;
    march.coasting = (std::max)(march.coasting - change, 0.0f);
    march.speed = lag.followers == 0 && !lag.has_apart
                      ? 0
                      : march.speed + clamped(wanted - march.speed, -tuning::braking * change, change);
}

inline void shift_aside(const Tick& tick) noexcept {
    Passing& passing = tick.formation.traffic.passing;
    const float most = tuning::shift_share * tick.speed * tick.dt;
    const float wanted = allowed_shift(passing, passing.wanted_shift, tick.formation.march.along);
    passing.shift = clamped(wanted, passing.shift - most, passing.shift + most);
}

inline void steer_march(const Tick& tick) {
    FormationData& formation = tick.formation;
    const glm::vec2 before = formation.leader.position;
    March& march = formation.march;
    march.along = (std::min)(march.along + march.speed * tick.dt, formation.corridor.length());
    shift_aside(tick);
    place_leader(formation);
    const std::span<Member> members = formation.members();
    const bool turns = formation.rotates();
    const bool has_queue = formation.queue.is_formed();
    Lag lag;
    bool is_anyone_trying = false;
    for (std::size_t index = 0; index < members.size(); ++index) {
        Member& member = members[index];
        if (!member.body.is_present) continue;
        tick.set_facing(member, formation.leader.facing);
        if (member.has_given_up()) continue;
        is_anyone_trying = true;
        if (member.is_apart()) {
            walk_apart(tick, member);
            lag.has_apart = true;
            continue;
        }
        const float behind = formation.queue.holds(member) ? follow_queue_or_crowd(tick, index)
                             : turns                       ? follow_slot(tick, member)
                                     : follow_leader(tick, member, formation.leader.position - before);
        if (member.detour.way == Way::cut_off || member.body.speed == 0) continue;
        lag.least = (std::min)(lag.least, behind);
        lag.most = (std::max)(lag.most, behind);
        if (member.id == formation.table.leading_unit() && !has_queue) lag.of_leading_unit = behind;
        ++lag.followers;
    }
    set_leader_speed(tick, lag);
    formation.progress.on(is_anyone_trying ? Event::went_on : Event::got_stuck);
    if (has_queue || lag.most < formation.unit_width()) formation.progress.on(Event::formed_up);
}

} // namespace TACTICA_NAMESPACE::formation::detail
