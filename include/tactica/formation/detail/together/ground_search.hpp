#pragma once

// The search for neighbouring ground, on a coarse lattice that spreads from the goal on foot. A point costs
// its distance from the goal, less a share of the walk that it saves, so that latecomers stop on their own
// side and cross nobody. Ground costs more if it is behind another formation, on another's way, or cut by
// walls.

#include <tactica/formation/detail/together/outlook.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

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
        if (best_ && cost >= least_cost_) return;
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
        return std::any_of(neighbours_.taken.begin(), neighbours_.taken.end(), [&](const OrientedBox& taken) {
            return may_overlap(ground, taken) && overlap_of(ground, taken) > 0;
        });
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

} // namespace TACTICA_NAMESPACE::formation::detail
