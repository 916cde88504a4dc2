#pragma once

// Which units belong together because their goals crowd one piece of ground.
//
// Neighbours in such a group can have goals that are metres apart, so no pair of them can tell. A *pack* is a
// set of units that are joined by contact. Within a pack that has a unit beside its goal, each unit joins the
// *group* of those that stand on its goal. So a unit that only passes a pack joins no group in it. A goal is
// *contested* if another of the group is too near for both units to stand on theirs.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/surroundings.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>

namespace TACTICA_NAMESPACE::avoidance::detail {

[[nodiscard]] inline float way_left(const Bodies& crowd, std::uint32_t slot) noexcept {
    return detail::distance(crowd.bodies[slot].position(), crowd.goals[slot]);
}

[[nodiscard]] inline bool are_in_contact(const Body& a, const Body& b) noexcept {
    const float joining = a.radius + b.radius + joining_gap * lesser(a.radius, b.radius);
    return detail::length_squared(b.position() - a.position()) < joining * joining;
}

/// Goals are the same if the units cannot both stand on theirs, widened by `slack`.
[[nodiscard]] inline bool share_a_goal(const Bodies& crowd, std::uint32_t a, std::uint32_t b,
                                       float slack) noexcept {
    return detail::distance(crowd.goals[a], crowd.goals[b]) <
           crowd.bodies[a].radius + crowd.bodies[b].radius + slack;
}

/// Union-find. A set is named by its lowest slot.
class SlotSets {
public:
    void reserve(std::size_t count) { parents_.reserve(count); }

    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), std::uint32_t{0});
    }

    [[nodiscard]] std::uint32_t find(std::uint32_t slot) noexcept {
        while (parents_[slot] != slot) slot = parents_[slot] = parents_[parents_[slot]];
        return slot;
    }

    void join(std::uint32_t a, std::uint32_t b) noexcept {
        a = find(a);
        b = find(b);
        parents_[(std::max)(a, b)] = (std::min)(a, b);
    }

private:
    StdVector<std::uint32_t> parents_;
};

class GoalGroups {
public:
    void reserve(std::size_t count) {
        packs_.reserve(count);
        groups_.reserve(count);
        members_.reserve(count);
        order_.reserve(count);
    }

    /// After all neighbours are found.
    void find(const Bodies& crowd, const Surroundings& around) {
        members_.assign(crowd.size(), Member{});
        if (!find_packs(crowd, around)) return;
        groups_.reset(crowd.size());
        for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
            if (members_[packs_.find(slot)].names_pack_at_goal) join_those_on_its_goal(crowd, slot);
        }
        sort_by_group(crowd);
        for (auto first = order_.begin(); first != order_.end();) {
            const auto end = std::find_if(first, order_.end(),
                                          [&](std::uint32_t slot) { return !are_together(*first, slot); });
            judge_group(crowd, {&*first, static_cast<std::size_t>(end - first)});
            first = end;
        }
    }

    [[nodiscard]] bool are_together(std::uint32_t a, std::uint32_t b) const noexcept {
        return members_[a].group != nobody && members_[a].group == members_[b].group;
    }
    [[nodiscard]] bool is_contested(std::uint32_t slot) const noexcept { return members_[slot].is_contested; }
    /// Whether its goal is taken, and it is as near as the size of its group lets it expect.
    [[nodiscard]] bool is_near_enough(std::uint32_t slot) const noexcept {
        return members_[slot].is_near_enough;
    }

private:
    struct Member {
        std::uint32_t group = nobody;
        /// Whether it names a pack that has a unit beside its goal.
        bool names_pack_at_goal = false;
        bool is_in_group = false;
        bool is_goal_taken = false;
        bool is_contested = false;
        bool is_near_enough = false;
    };

    [[nodiscard]] static bool is_beside_its_goal(const Bodies& crowd, const WallSets& walls,
                                                 std::uint32_t slot) noexcept {
        const Body& body = crowd.bodies[slot];
        return detail::way_left(crowd, slot) <= beside_goal_radii * body.radius &&
               !walls.separate(body.position(), crowd.goals[slot], crowd.layers_of(slot));
    }

    /// False if no unit is beside its goal.
    [[nodiscard]] bool find_packs(const Bodies& crowd, const Surroundings& around) {
        order_.clear();
        for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
            if (is_beside_its_goal(crowd, around.walls, slot)) order_.push_back(slot);
        }
        if (order_.empty()) return false;
        packs_.reset(crowd.size());
        for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
            for (const std::uint32_t other : around.neighbours.of(slot)) {
                if (detail::are_in_contact(crowd.bodies[slot], crowd.bodies[other]) &&
                    packs_.find(slot) != packs_.find(other) &&
                    !detail::is_fenced_off(crowd, around.walls, slot, other)) {
                    packs_.join(slot, other);
                }
            }
        }
        for (const std::uint32_t slot : order_) members_[packs_.find(slot)].names_pack_at_goal = true;
        return true;
    }

    void join_those_on_its_goal(const Bodies& crowd, std::uint32_t slot) {
        const glm::vec2 goal = crowd.goals[slot];
        const float radius = crowd.bodies[slot].radius;
        const auto join_run = [&](SlotRun run) {
            for (std::uint32_t other = run.begin; other < run.end; ++other) {
                const Body& body = crowd.bodies[other];
                const float touching = radius + body.radius;
                if (detail::length_squared(body.position() - goal) >= touching * touching || other == slot ||
                    packs_.find(other) != packs_.find(slot)) {
                    continue;
                }
                groups_.join(slot, other);
                members_[slot].is_goal_taken = members_[slot].is_in_group = members_[other].is_in_group =
                    true;
            }
        };
        for (const Level& level : crowd.levels) {
            const float reach = (radius + level.largest_radius) * rounding_room;
            crowd.grid.for_each_run(goal - reach, goal + reach, join_run, level.number);
        }
    }

    /// And within a group, by the x of the goal.
    void sort_by_group(const Bodies& crowd) {
        order_.clear();
        for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
            if (!members_[slot].is_in_group) continue;
            members_[slot].group = groups_.find(slot);
            order_.push_back(slot);
        }
        std::sort(order_.begin(), order_.end(), [&](std::uint32_t a, std::uint32_t b) {
            return std::tuple(members_[a].group, crowd.goals[a].x, a) <
                   std::tuple(members_[b].group, crowd.goals[b].x, b);
        });
    }

    /// Whether some other unit of the sorted group, for which `counts(slot)` holds, shares this one's goal.
    template <class Counts>
    [[nodiscard]] static bool has_rival(const Bodies& crowd, std::span<const std::uint32_t> group,
                                        std::size_t index, float largest_radius, float slack,
                                        const Counts& counts) noexcept {
        const std::uint32_t slot = group[index];
        const float reach = crowd.bodies[slot].radius + largest_radius + slack;
        const float x = crowd.goals[slot].x;
        const auto is_rival = [&](std::uint32_t other) {
            return counts(other) && detail::share_a_goal(crowd, slot, other, slack);
        };
        for (std::size_t i = index + 1; i < group.size() && crowd.goals[group[i]].x - x < reach; ++i) {
            if (is_rival(group[i])) return true;
        }
        for (std::size_t i = index; i > 0 && x - crowd.goals[group[i - 1]].x < reach; --i) {
            if (is_rival(group[i - 1])) return true;
        }
        return false;
    }

    void judge_group(const Bodies& crowd, std::span<const std::uint32_t> group) noexcept {
        float largest_radius = 0;
        for (const std::uint32_t slot : group)
            largest_radius = greater(largest_radius, crowd.bodies[slot].radius);
        // Both areas leave out the factor pi.
        float area = 0;
        float contested_area = 0;
        for (std::size_t i = 0; i < group.size(); ++i) {
            const float radius = crowd.bodies[group[i]].radius;
            members_[group[i]].is_contested =
                has_rival(crowd, group, i, largest_radius, 0, [](std::uint32_t) { return true; });
            area += radius * radius;
            if (members_[group[i]].is_contested) contested_area += radius * radius;
        }
        const bool is_crowded = contested_area >= crowded_share * area;
        const float furthest = resting_distance * std::sqrt(contested_area);
        const auto contests = [&](std::uint32_t slot) { return is_contested(slot); };
        for (std::size_t i = 0; i < group.size(); ++i) {
            Member& member = members_[group[i]];
            if (!member.is_goal_taken || detail::way_left(crowd, group[i]) > furthest) continue;
            const float slack = crowded_slack * crowd.bodies[group[i]].radius;
            member.is_near_enough =
                member.is_contested ||
                (is_crowded && has_rival(crowd, group, i, largest_radius, slack, contests));
        }
    }

    SlotSets packs_;
    SlotSets groups_;
    StdVector<Member> members_;
    StdVector<std::uint32_t> order_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
