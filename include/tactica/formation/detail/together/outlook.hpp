#pragma once

// What a formation shows to the others at each review: the ground that it covers now, will march over, and
// will rest on.

#include <tactica/formation/detail/plan/planning.hpp>
#include <tactica/formation/detail/together/neighbours.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// What the slots cover with the leader at `point`.
[[nodiscard]] inline OrientedBox ground_at(const Extent& extent, glm::vec2 point,
                                           glm::vec2 bearing) noexcept {
    const Box slots{{extent.back, extent.right}, {extent.front, extent.left}};
    return OrientedBox::of(slots, point, bearing).grown(extent.unit_width / 2);
}

/// What a marching formation covers with its leader at `along`, and `shift` to the left. Beyond the
/// corridor's end it goes straight on.
[[nodiscard]] TACTICA_DETAIL_INLINE OrientedBox body_at(const FormationData& formation, float along,
                                                        float shift) noexcept {
    const Extent& extent = formation.extent();
    const float half_depth = (extent.front + formation.traffic.outlook.behind) / 2;
    const float middle = along + extent.front - half_depth;
    const Section section = formation.corridor.at(middle);
    const glm::vec2 heading = formation.corridor.sections()[formation.corridor.index_at(middle)].heading;
    const float left = slot_across(extent, section, extent.left, shift);
    const float right = slot_across(extent, section, extent.right, shift);
    const float beyond = (std::max)(middle - formation.corridor.length(), 0.0f);
    return {section.point((left + right) / 2) + heading * beyond, heading,
            glm::vec2(half_depth, (left - right) / 2) + extent.unit_width / 2};
}

/// What it covers now.
[[nodiscard]] inline OrientedBox body_of(const FormationData& formation) noexcept {
    if (!formation.progress.is_marching()) return formation.traffic.claim.ground;
    return body_at(formation, formation.march.along, formation.traffic.passing.shift);
}

[[nodiscard]] inline std::span<const OrientedBox> firm_obstacles(const FormationData& formation) noexcept {
    return std::span(formation.traffic.obstacles.all).first(formation.traffic.obstacles.firm);
}

/// The way that the route comes up to its end.
[[nodiscard]] inline glm::vec2 approach_of(const FormationData& formation) noexcept {
    const StdVector<glm::vec2>& corners = formation.corridor.route().corners;
    const float enough = tuning::approach_length * formation.unit_width();
    std::size_t from = corners.size() - 2;
    while (from > 0 && detail::distance(corners[from], corners.back()) < enough) --from;
    return direction_or(corners.back() - corners[from], formation.leader.facing);
}

/// The frame of the slots at the end of the march.
[[nodiscard]] inline glm::vec2 final_bearing(const FormationData& formation) noexcept {
    if (const glm::vec2 facing = formation.final_facing(); facing != glm::vec2(0)) return facing;
    return formation.rotates() ? approach_of(formation) : formation.leader.bearing;
}

/// Whether it is at its last goal, or near enough to need ground there.
[[nodiscard]] inline bool is_near_goal(const FormationData& formation) noexcept {
    return !formation.orders.has_next() &&
           formation.traffic.outlook.way_left < tuning::claim_distance * formation.extent().sight();
}

inline void update_ground(FormationData& formation) noexcept {
    Claim& claim = formation.traffic.claim;
    const bool is_marching = formation.progress.is_marching();
    claim.point = is_marching ? formation.corridor.route().corners.back() : formation.halt.point;
    claim.bearing = is_marching ? final_bearing(formation) : formation.leader.bearing;
    if (is_marching) {
        claim.ground = ground_at(formation.extent(), claim.point, claim.bearing);
        return;
    }
    Box places;
    for (const Member& member : formation.members())
        places.include(in_frame(member.assigned.place - claim.point, claim.bearing));
    claim.ground = OrientedBox::of(places, claim.point, claim.bearing).grown(formation.unit_width() / 2);
}

inline void update_outlook(FormationData& formation) noexcept {
    Outlook& outlook = formation.traffic.outlook;
    outlook = {.reach = {}, .is_due = false};
    if (formation.progress.is_marching()) {
        const Corridor& corridor = formation.corridor;
        const Extent& extent = formation.extent();
        const float along = formation.march.along;
        outlook.behind = -extent.back;
        if (formation.queue.is_formed())
            outlook.behind = (std::max)(-extent.back, along - tail_of(formation));
        outlook.way_left = corridor.way_left(along);
        const float length = outlook.behind + extent.sight();
        const float width =
            extent.half_width() + extent.unit_width + std::abs(formation.traffic.passing.shift);
        for (int i = 0; i <= tuning::reach_pieces; ++i) {
            const float at = along - outlook.behind + length * static_cast<float>(i) / tuning::reach_pieces;
            outlook.reach.include(Box::around(corridor.sections()[corridor.index_at(at)].centre, width));
        }
    }
    if (formation.progress.is_halting()) {
        for (const Member& member : formation.members()) {
            if (!member.is_resting()) outlook.reach.include(member.body.position);
        }
    }
    const bool is_near = is_near_goal(formation);
    if (is_near || formation.traffic.claim.is_made || formation.progress.is_halting()) {
        update_ground(formation);
        outlook.reach.include(formation.traffic.claim.ground.grown(formation.unit_width()).bounds());
    }
}

/// Finds its way again after the others have changed what is best, and shows them the result.
inline void plan_again(const Tick& tick, const Entry& own, Neighbours& neighbours) {
    if (!tick.formation.orders.is_empty()) start_current_order(tick);
    update_outlook(tick.formation);
    neighbours.note_moved(own);
}

} // namespace TACTICA_NAMESPACE::formation::detail
