#pragma once

// A member is *apart* while it goes by a way of its own to meet the formation further on: because it was far
// off when the order came (plan/groups.hpp), or was sent through another gap (together/gaps.hpp). Its target
// is then the meeting place, and `along` says when the leader will be there. Nobody waits for it until then.

#include <tactica/formation/detail/move/queueing.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// `centre` moved by `offset`, or by as much of it as the ground allows.
[[nodiscard]] inline glm::vec2 spot_beside(const Tick& tick, glm::vec2 centre, glm::vec2 offset) {
    const glm::vec2 way = direction_or(offset, glm::vec2(0));
    const float length = detail::length(offset);
    const float room = length > 0 ? tick.terrain.room(centre, way, length) : 0;
    const float margin = room < length ? tuning::wall_margin * tick.formation.unit_width() : 0;
    return centre + way * (std::max)(room - margin, 0.0f);
}

inline void send_apart(const Tick& tick, Member& member, Errand errand, glm::vec2 point, float along) {
    member.target = {.point = point, .along = along, .errand = errand};
    member.detour.way = Way::straight;
    member.wake();
    check_sight(tick, member);
}

/// Sends the `count` members nearest another gap through it. The leader is at `Gaps::meeting` by `along`.
inline void send_through(const Tick& tick, const Gap& gap, std::size_t count, float along) {
    FormationData& formation = tick.formation;
    const std::span<Member> members = formation.members();
    StdVector<std::uint32_t>& order = tick.scratch.order;
    number(order, members.size());
    sort_by(order, [&](std::uint32_t i) { return distance_squared(members[i].body.position, gap.middle); });
    const std::size_t files = 1 + static_cast<std::size_t>(gap.width / formation.unit_width());
    for (std::size_t i = 0; i < count; ++i) {
        Member& member = members[order[i]];
        if (!member.body.is_present || member.is_apart() || is_at_head(formation.table, member)) continue;
        const float across = (static_cast<float>(i % files) - static_cast<float>(files - 1) / 2);
        const glm::vec2 lane = left_of(gap.heading) * (across * formation.unit_width());
        send_apart(tick, member, Errand::to_gap, spot_beside(tick, gap.middle, lane), along);
    }
}

/// Sends on those that have got to their gap, and takes back those whose meeting place the leader is near.
inline void review_apart(const Tick& tick) {
    FormationData& formation = tick.formation;
    const Extent& extent = formation.extent();
    const float soon = formation.march.along + extent.ahead() + extent.depth() + narrowing_distance(tick);
    const float at_gap =
        tuning::gap_reached * extent.unit_width + tick.catch_up_speed * tuning::review_period;
    bool has_joined = false;
    for (Member& member : formation.members()) {
        Target& target = member.target;
        if (!member.is_apart() || !member.body.is_present) continue;
        if (target.errand == Errand::to_gap) {
            if (member.distance_to_go() > at_gap && !member.has_given_up()) continue;
            const glm::vec2 offset = rotated(member.assigned.slot.offset, formation.leader.bearing);
            send_apart(tick, member, Errand::to_meeting,
                       spot_beside(tick, formation.traffic.gaps.meeting, offset), target.along);
        } else if (target.along <= soon &&
                   (member.distance_to_go() < extent.side_range() || target.along <= formation.march.along)) {
            target = {.point = formation.leader.position, .along = formation.march.along};
            put_target_beside(tick, member);
            member.wake();
            check_sight(tick, member);
            has_joined = true;
        }
    }
    if (!has_joined) return;
    const bool is_in_files =
        formation.queue.is_formed() && !formation.queue.exit() && !formation.queue.is_merged();
    is_in_files ? form_queue(tick, formation.queue.files()) : assign_slots_in_corridor(tick);
}

inline void walk_apart(const Tick& tick, Member& member) {
    steer_toward(tick, member, member.target.point, glm::vec2(0),
                 (std::min)(member.body.speed, tick.catch_up_speed));
    const glm::vec2 next = member.goes_straight() ? member.target.point : member.detour.corner;
    if (member.distance_to_go() > tick.formation.unit_width())
        tick.set_facing(member, direction_or(next - member.body.position, tick.formation.leader.facing));
}

} // namespace TACTICA_NAMESPACE::formation::detail
