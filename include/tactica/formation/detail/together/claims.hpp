#pragma once

// No two formations rest on one ground. As a formation comes near its goal it *claims* the ground there,
// those nearest first. If a slot would be on another's slot, or on a unit that holds its ground, it goes to
// neighbouring ground in place of the goal.
//
// That is sought on a coarse lattice that spreads from the goal on foot. A point costs its distance from the
// goal, plus a share of its distance from the formation, so that latecomers stop on their own side and cross
// nobody. Ground on which the layout does not fit between walls costs more.

#include <tactica/formation/detail/together/outlook.hpp>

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

[[nodiscard]] inline std::span<const OrientedBox> firm_obstacles(const FormationData& formation) noexcept {
    return std::span(formation.traffic.obstacles.all).first(formation.traffic.obstacles.firm);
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

/// Where a formation comes up to its ground from: the last corner of its route that is well short of it.
[[nodiscard]] inline glm::vec2 origin_of(const FormationData& formation, const Terrain& walls) {
    if (!formation.progress.is_marching() ||
        walls.sees(formation.leader.position, formation.traffic.claim.point))
        return formation.leader.position;
    const Route& route = formation.corridor.route();
    const float enough = formation.extent().sight() / 2;
    for (std::size_t i = route.corners.size() - 1; i-- > 1;) {
        const float distance = detail::distance(route.corners[i], route.corners.back());
        if (distance > enough && distance < formation.traffic.outlook.way_left) return route.corners[i];
    }
    return formation.leader.position;
}

class GroundSearch {
public:
    /// `goal` is on walkable ground.
    GroundSearch(const Tick& tick, const Entry& own, Neighbours& neighbours, glm::vec2 goal)
        : tick_(tick), own_(own), neighbours_(neighbours), extent_(tick.formation.extent()),
          walls_(tick.terrain.without_obstacles()), goal_(goal),
          bearing_(tick.formation.traffic.claim.bearing),
          size_(extent_.width() + extent_.depth() + 2 * extent_.unit_width),
          origin_(origin_of(tick.formation, walls_)) {}

    [[nodiscard]] glm::vec2 bearing() const noexcept { return bearing_; }

    /// Where the leader should stand. While ground beyond a lattice could be better, one twice as coarse
    /// follows.
    [[nodiscard]] std::optional<glm::vec2> run() {
        float step = (std::max)(extent_.unit_width, tuning::claim_lattice_step * size_);
        for (int tries = 0; tries < tuning::claim_lattices; ++tries, step *= 2) {
            const float reach = step * tuning::claim_lattice_reach;
            list_taken(reach + size_);
            search(step, reach);
            if (is_too_far(reach)) break;
        }
        return best_;
    }

private:
    void list_taken(float reach) {
        const FormationData& formation = tick_.formation;
        const std::span<const OrientedBox> firm = firm_obstacles(formation);
        const bool may_turn = formation.rotates() && !formation.orders.is_empty() &&
                              formation.orders.planned().facing == glm::vec2(0);
        neighbours_.taken.assign(firm.begin(), firm.end());
        neighbours_.find(own_, Box::around(goal_, reach));
        for (const Entry* entry : neighbours_.found) {
            const Claim& claim = entry->formation->traffic.claim;
            if (!claim.is_made) continue;
            neighbours_.taken.push_back(claim.ground);
            if (may_turn && claim.ground.contains(goal_)) line_up_with(claim.bearing);
        }
    }

    /// Blocks that are parallel or square to each other stand closer, and look like one army.
    void line_up_with(glm::vec2 bearing) noexcept {
        const glm::vec2 own = in_frame(bearing_, bearing);
        bearing_ = std::abs(own.x) >= std::abs(own.y) ? bearing * (own.x < 0 ? -1.0f : 1.0f)
                                                      : left_of(bearing) * (own.y < 0 ? -1.0f : 1.0f);
    }

    /// Whether no ground so far from the goal can beat the best.
    [[nodiscard]] bool is_too_far(float on_foot) const noexcept {
        return best_ && (1 - tuning::own_side_share) * on_foot - size_ / 2 > least_cost_;
    }

    void search(float step, float reach) {
        FloodFill& flood = tick_.scratch.flood;
        flood.begin(goal_, bearing_ * step, tuning::claim_lattice_members);
        while (const std::optional<glm::vec2> point = flood.next(walls_, tick_.scratch.probe)) {
            const float on_foot = flood.distance();
            if (on_foot > reach || is_too_far(on_foot)) return;
            consider(*point, on_foot);
        }
    }

    void consider(glm::vec2 point, float on_foot) {
        const OrientedBox ground = ground_at(extent_, point, bearing_);
        const OrientedBox padded = ground.grown(tuning::claim_margin * extent_.unit_width);
        const float round_walls = on_foot - detail::distance(goal_, point);
        const float nearer = detail::distance(origin_, goal_) - detail::distance(origin_, ground.centre);
        float cost = detail::distance(goal_, ground.centre) + round_walls - tuning::own_side_share * nearer;
        if (best_ && cost >= least_cost_) return;
        if (overlaps_taken(padded)) return;
        cost += tuning::hidden_ground * size_ * static_cast<float>(count_before(ground));
        if (is_in_way(ground)) cost += tuning::ground_in_way * size_;
        const int walls = count_walls(point, ground.grown(-extent_.unit_width / 2));
        // Slots that walls displace need room beyond its own ground.
        if (walls > 0 && overlaps_taken(padded.grown(extent_.half_width() / 2))) return;
        cost += tuning::cramped_ground * size_ * static_cast<float>(walls);
        if (best_ && cost >= least_cost_) return;
        best_ = point;
        least_cost_ = cost;
    }

    [[nodiscard]] bool overlaps_taken(const OrientedBox& ground) const noexcept {
        return std::any_of(neighbours_.taken.begin(), neighbours_.taken.end(),
                           [&](const OrientedBox& taken) { return overlap_of(ground, taken) > 0; });
    }

    /// How many pieces of taken ground it would have to go round to get there.
    [[nodiscard]] std::ptrdiff_t count_before(const OrientedBox& ground) const noexcept {
        return std::count_if(
            neighbours_.taken.begin(), neighbours_.taken.end(), [&](const OrientedBox& taken) {
                return taken.grown(extent_.half_width() / 2).entry(origin_, ground.centre).value_or(0.0f) > 0;
            });
    }

    /// Whether it would be standing there before another has passed over it.
    [[nodiscard]] bool is_in_way(const OrientedBox& ground) const {
        const float own_way = detail::distance(tick_.formation.leader.position, ground.centre);
        return std::any_of(neighbours_.found.begin(), neighbours_.found.end(), [&](const Entry* entry) {
            const FormationData& other = *entry->formation;
            const Claim& claim = other.traffic.claim;
            if (!claim.is_made || !(other.progress.is_marching() || other.queue.is_formed())) return false;
            const OrientedBox passed = ground.grown(other.extent().half_width() / 2);
            const float way_past = other.traffic.outlook.way_left + other.traffic.outlook.behind -
                                   detail::distance(claim.point, ground.centre);
            return way_past + tuning::way_past_margin * size_ > own_way &&
                   passed.entry(origin_of(other, walls_), claim.point);
        });
    }

    /// How many of eight lines are blocked: from the leader to each corner of its slots, and on to the next.
    [[nodiscard]] int count_walls(glm::vec2 leader, const OrientedBox& slots) const {
        int count = 0;
        for (int i = 0; i < 4; ++i) {
            count += walls_.sees(leader, slots.corner(i)) ? 0 : 1;
            count += walls_.sees(slots.corner(i), slots.corner((i + 1) % 4)) ? 0 : 1;
        }
        return count;
    }

    const Tick& tick_;
    const Entry& own_;
    Neighbours& neighbours_;
    const Extent& extent_;
    Terrain walls_;
    glm::vec2 goal_;
    glm::vec2 bearing_;
    float size_;
    glm::vec2 origin_;
    std::optional<glm::vec2> best_;
    float least_cost_ = 0;
};

inline void move_claim(const Tick& tick, const Entry& own, Neighbours& neighbours) {
    FormationData& formation = tick.formation;
    Claim& claim = formation.traffic.claim;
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
