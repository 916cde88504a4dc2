#pragma once

// How members keep out of each other's way. Two whose ways cross trade slots, which always shortens the
// walks, and so does one that is held up by a neighbour. Where roles or sizes forbid a trade, those in the
// way step aside to open a lane.

#include <tactica/formation/detail/move/targets.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Visits the members whose turn it is in this review.
void for_each_reviewed(FormationData& formation, const auto& visit) {
    const std::span<Member> members = formation.members();
    const std::size_t stride = 1 + members.size() / tuning::members_per_review;
    for (std::size_t i = formation.reviews.count % stride; i < members.size(); i += stride) visit(members[i]);
}

[[nodiscard]] inline bool can_trade(const FormationData& formation, const Member& a,
                                    const Member& b) noexcept {
    const SlotTable& table = formation.table;
    if (a.body.radius > b.assigned.radius || b.body.radius > a.assigned.radius) return false;
    if (priority_of(table, a) == priority_of(table, b)) return true;
    return a.headway.stalled > tuning::roles_yield_after * formation.settings.patience &&
           !is_at_head(table, a) && !is_at_head(table, b);
}

/// Whether `other` stands in the way of a member, and is not about to move on.
[[nodiscard]] inline bool is_in_way(const Member& member, const Member& other, float unit_width) noexcept {
    const auto way_of = [](const Member& walker) {
        const glm::vec2 next = walker.goes_straight() ? walker.target.point : walker.detour.corner;
        return direction_or(next - walker.body.position, glm::vec2(0));
    };
    const glm::vec2 between = other.body.position - member.body.position;
    const float distance = detail::length(between);
    if (distance > member.body.radius + other.body.radius + tuning::in_way_gap * unit_width) return false;
    const float least_cosine = member.headway.stalled > tuning::wedged_time ? 0 : tuning::in_way_cosine;
    if (detail::dot(way_of(member), between) < least_cosine * distance) return false;
    return other.distance_to_go() < tuning::on_target * unit_width ||
           detail::dot(way_of(other), between) < -tuning::in_way_cosine * distance;
}

inline void trade_slots_and_targets(Member& a, Member& b) noexcept {
    std::swap(a.target.point, b.target.point);
    std::swap(a.target.along, b.target.along);
    std::swap(a.target.across, b.target.across);
    trade_slots(a, b);
}

inline void trade_crossed_slots(const Tick& tick) {
    FormationData& formation = tick.formation;
    const float unit_width = formation.unit_width();
    const auto can_move = [&](const Member& member) {
        return (member.target.is_final || !formation.queue.is_formed()) && member.body.is_present &&
               member.body.speed > 0 && !member.has_given_up() && !member.is_apart();
    };
    for_each_reviewed(formation, [&](Member& member) {
        const float own_width = formation.width_of(member);
        if (!can_move(member) || member.distance_to_go() < tuning::worth_trading * own_width) return;
        const bool is_held_up = member.headway.stalled >= tuning::held_up_time &&
                                member.distance_to_go() > tuning::held_up_distance * own_width;
        for (Member& other : formation.members()) {
            const bool is_crossed = detail::dot(member.body.position - other.body.position,
                                                member.target.point - other.target.point) <
                                    -tuning::crossing_margin * squared(unit_width);
            if (!(is_crossed || is_held_up) || &other == &member) continue;
            if (!can_move(other) || !can_trade(formation, member, other)) continue;
            if (is_crossed && tick.is_direct(member.body.position, other.target.point) &&
                tick.is_direct(other.body.position, member.target.point)) {
                trade_slots_and_targets(member, other);
            } else if (is_held_up && is_in_way(member, other, unit_width)) {
                trade_slots_and_targets(member, other);
                check_sight(tick, member);
                check_sight(tick, other);
                return;
            }
        }
    });
}

/// From a member to its slot, which on the march may lie beyond its target.
[[nodiscard]] inline glm::vec2 way_to_slot(const FormationData& formation, const Member& member) noexcept {
    const bool is_in_corridor = !member.target.is_final && formation.rotates();
    const float beyond =
        is_in_corridor ? (std::max)(slot_along(formation, member) - member.target.along, 0.0f) : 0;
    return member.target.point + formation.leader.facing * beyond - member.body.position;
}

/// Opens a lane for a member that has `trip` to go to its slot. Those beside the lane close up to make room.
inline void open_lane(const Tick& tick, const Member& crosser, glm::vec2 trip) {
    const Extent& extent = tick.formation.extent();
    const float length = detail::length(trip);
    const glm::vec2 way = trip / length;
    const float margin = tuning::lane_margin * extent.unit_width;
    const float run = tick.catch_up_speed * tuning::lane_reviews * tuning::review_period;
    const float ahead = (std::min)(length - margin, tuning::lane_length * extent.unit_width + run);
    const float give = (std::max)(1 - extent.tight_width / extent.unit_width, tuning::least_give);
    const auto for_each_bystander = [&](const auto& visit) {
        for (Member& member : tick.formation.members()) {
            const glm::vec2 seen = in_frame(member.target.point - crosser.body.position, way);
            if (seen.x < -margin || seen.x > ahead || &member == &crosser || member.is_apart()) continue;
            if (length_squared(way_to_slot(tick.formation, member)) >= squared(extent.unit_width)) continue;
            visit(member, seen.y < 0, std::abs(seen.y));
        }
    };
    float to_left = 0;
    float to_right = 0;
    for_each_bystander([&](const Member& member, bool is_right, float off_line) {
        const float shortfall = (member.body.radius + crosser.body.radius) * tuning::elbow_room - off_line;
        float& push = is_right ? to_right : to_left;
        if (shortfall > 0) push = (std::max)(push, shortfall + give * off_line);
    });
    for_each_bystander([&](Member& member, bool is_right, float off_line) {
        const float step = (is_right ? to_right : to_left) - give * off_line;
        if (step <= 0 || squared(step) <= length_squared(member.aside)) return;
        const glm::vec2 side = is_right ? -left_of(way) : left_of(way);
        member.aside = side * tick.terrain.room(member.target.point, side, step);
        if (member.is_resting()) member.wake();
    });
}

inline void open_lanes(const Tick& tick) {
    FormationData& formation = tick.formation;
    for (Member& member : formation.members()) member.aside = glm::vec2(0);
    if (formation.queue.is_formed() || formation.halt.is_abandoned) return;
    for_each_reviewed(formation, [&](const Member& member) {
        if (!member.body.is_present || !member.is_active() || !member.goes_straight() || member.is_apart())
            return;
        const glm::vec2 trip = way_to_slot(formation, member);
        if (member.headway.stalled < tuning::lane_timeout &&
            length_squared(trip) > squared(formation.unit_width()))
            open_lane(tick, member, trip);
    });
}

} // namespace TACTICA_NAMESPACE::formation::detail
