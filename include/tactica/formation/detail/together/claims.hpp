#pragma once

// No two formations rest on one ground. As a formation comes near its goal it *claims* the ground there,
// those nearest first. If a slot would be on another's slot, or on a unit that holds its ground, it goes to
// neighbouring ground in place of the goal (ground_search.hpp).

#include <tactica/formation/detail/together/ground_search.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

[[nodiscard]] inline glm::vec2 claimed_place(const FormationData& formation, const Member& member) noexcept {
    const Claim& claim = formation.traffic.claim;
    return formation.progress.is_halting()
               ? member.assigned.place
               : claim.point + rotated(member.assigned.slot.offset, claim.bearing);
}

/// Slot by slot, so that a ring may stand around another formation.
[[nodiscard]] inline bool claims_clash(const FormationData& a, const FormationData& b) noexcept {
    if (overlap_of(a.traffic.claim.ground, b.traffic.claim.ground) <= 0) return false;
    const float least = tuning::clashing_slots * (a.unit_width() + b.unit_width()) / 2;
    const OrientedBox near_b = b.traffic.claim.ground.grown(least);
    return std::any_of(a.members().begin(), a.members().end(), [&](const Member& member) {
        const glm::vec2 place = claimed_place(a, member);
        return near_b.contains(place) &&
               std::any_of(b.members().begin(), b.members().end(), [&](const Member& other) {
                   return distance_squared(place, claimed_place(b, other)) < squared(least);
               });
    });
}

/// One that has halted moves only for another that has too.
[[nodiscard]] inline bool is_ground_taken(const Entry& own, Neighbours& neighbours) {
    const FormationData& formation = *own.formation;
    for (const OrientedBox& firm : firm_obstacles(formation)) {
        const auto is_on_it = [&](const Member& member) {
            return firm.contains(claimed_place(formation, member));
        };
        if (std::any_of(formation.members().begin(), formation.members().end(), is_on_it)) return true;
    }
    neighbours.find(own, formation.traffic.claim.ground.bounds());
    return std::any_of(neighbours.found.begin(), neighbours.found.end(), [&](const Entry* entry) {
        const FormationData& other = *entry->formation;
        return other.traffic.claim.is_made &&
               (formation.progress.is_marching() || other.progress.is_halting()) &&
               claims_clash(formation, other);
    });
}

inline void move_claim(const Tick& tick, const Entry& own, Neighbours& neighbours) {
    FormationData& formation = tick.formation;
    Claim& claim = formation.traffic.claim;
    if (!neighbours.take_search()) {
        claim.is_made = claim.is_settled = false;
        return;
    }
    const bool has_order = !formation.orders.is_empty();
    const glm::vec2 goal = has_order ? formation.orders.planned().goal : claim.point;
    if (!claim.is_moved())
        claim.shortfall = formation.orders.reach() == Reach::complete ? glm::vec2(0) : claim.point - goal;
    ++claim.moves;
    GroundSearch search(tick, own, neighbours, tick.terrain.grounded(goal + claim.shortfall));
    const std::optional<glm::vec2> point = search.run();
    if (!point) return;
    if (has_order) {
        claim.offset = *point - goal;
        claim.facing = search.bearing();
    } else {
        halt_at(tick, *point);
    }
    plan_again(tick, own, neighbours);
}

/// Whether the ground at the goal has come free while it was on its way to other ground.
[[nodiscard]] inline bool is_goal_free_again(const Entry& own, Neighbours& neighbours) {
    const FormationData& formation = *own.formation;
    const Claim& claim = formation.traffic.claim;
    if (!claim.is_moved() || !formation.progress.is_marching()) return false;
    const OrientedBox ground =
        ground_at(formation.extent(), claim.point - claim.offset + claim.shortfall, claim.bearing)
            .grown(formation.extent().half_width());
    const auto is_on_it = [&](const OrientedBox& other) { return overlap_of(ground, other) > 0; };
    const std::span<const OrientedBox> firm = firm_obstacles(formation);
    neighbours.find(own, ground.bounds());
    return std::none_of(firm.begin(), firm.end(), is_on_it) &&
           std::none_of(neighbours.found.begin(), neighbours.found.end(), [&](const Entry* entry) {
               return entry->formation->traffic.claim.is_made &&
                      is_on_it(entry->formation->traffic.claim.ground);
           });
}

inline void review_claim(const Tick& tick, const Entry& own, Neighbours& neighbours) {
    FormationData& formation = tick.formation;
    Claim& claim = formation.traffic.claim;
    if (formation.orders.has_next() || !(claim.is_made || is_near_goal(formation))) return;
    claim.is_made = true;
    // A way round others must not turn it, or it would no longer fit among them.
    const bool is_free_to_turn = formation.rotates() && formation.final_facing() == glm::vec2(0);
    if (is_free_to_turn && !formation.traffic.obstacles.all.empty() && !formation.orders.is_chasing())
        claim.facing = claim.bearing;
    // Once it stands on its ground, it is for latecomers to move.
    if (std::exchange(claim.is_settled, formation.progress.is_halting()) && claim.is_settled) return;
    if (claim.moves >= tuning::most_claim_moves || formation.orders.reach() == Reach::absent) return;
    if (is_ground_taken(own, neighbours)) return move_claim(tick, own, neighbours);
    if (!is_goal_free_again(own, neighbours)) return;
    claim.offset = claim.shortfall = glm::vec2(0);
    plan_again(tick, own, neighbours);
}

} // namespace TACTICA_NAMESPACE::formation::detail
