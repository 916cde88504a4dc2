#pragma once

// Which units rest because their group has reached its goal.
//
// A unit's *leaders* are those that it is up against, that lie in its way, get no further, and are bound for
// the same place. Rest starts at the goal and spreads back from leaders to followers, so a knot of units on
// the way never rests. It spreads twice: from units that stand on their goal, whose followers have arrived
// too, and from units in sight of a goal that they have not reached, whose followers only wait.
//
// Where goals are scattered too densely, no one unit is at the centre. There a unit that is near enough also
// rests against any other of its group (see goal_groups.hpp).

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/goal_groups.hpp>
#include <tactica/avoidance/detail/surroundings.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace TACTICA_NAMESPACE::avoidance::detail {

class Arrivals {
public:
    void reserve(std::size_t count) {
        members_.reserve(count);
        links_.reserve(count * most_leaders);
        queue_.reserve(count);
        groups_.reserve(count);
    }

    void prepare(const Bodies& crowd) {
        members_.resize(crowd.goals.size());
        links_.resize(crowd.goals.size() * most_leaders);
    }

    /// After all neighbours are found.
    void find_groups(const Bodies& crowd, const Surroundings& around) { groups_.find(crowd, around); }

    /// After the groups are found. Threads may do this for different slots.
    void find_leaders(const Bodies& crowd, const Surroundings& around, std::uint32_t slot) noexcept {
        Member& member = members_[slot] = {.stage = own_stage(crowd, slot)};
        const Body& body = crowd.bodies[slot];
        for (const std::uint32_t other : around.neighbours.of(slot)) {
            if (!is_stopped_by(body, crowd.bodies[other])) continue;
            if ((joins(crowd, slot, other) || takes_its_goal(crowd, slot, other)) &&
                !detail::is_fenced_off(crowd, around.walls, slot, other)) {
                member.stage = Stage::arrived;
                member.rests = true;
            } else if (member.leaders < most_leaders && may_follow(crowd, slot, other)) {
                links_[slot * most_leaders + member.leaders++].leader = other;
            }
        }
    }

    /// After all leaders are found.
    void spread_rest(const Bodies& crowd, const WallSets& walls) {
        for (std::uint32_t slot = 0; slot < members_.size(); ++slot) {
            for (std::uint32_t k = 0; k < members_[slot].leaders; ++k) {
                const std::uint32_t link = slot * most_leaders + k;
                links_[link].next = members_[links_[link].leader].first_link;
                members_[links_[link].leader].first_link = link;
            }
        }
        spread(crowd, walls, Stage::arrived);
        spread(crowd, walls, Stage::waiting);
    }

    [[nodiscard]] bool rests(std::size_t slot) const noexcept {
        return !members_.empty() && members_[slot].rests;
    }
    [[nodiscard]] bool has_arrived(std::size_t slot) const noexcept {
        return !members_.empty() && members_[slot].stage == Stage::arrived;
    }

private:
    enum class Stage : std::uint8_t { on_its_way, waiting, arrived };

    struct Member {
        /// Of the list of links that lead to it.
        std::uint32_t first_link = nobody;
        std::uint8_t leaders = 0;
        Stage stage = Stage::on_its_way;
        bool rests = false;
    };

    /// From a follower, whose slot is the link's index over `most_leaders`.
    struct Link {
        std::uint32_t leader = 0;
        std::uint32_t next = nobody;
    };

    [[nodiscard]] static Stage own_stage(const Bodies& crowd, std::uint32_t slot) noexcept {
        const Body& body = crowd.bodies[slot];
        const float left = detail::way_left(crowd, slot);
        if (left <= body.radius) return Stage::arrived;
        if (left > crowd.reach_of(slot)) return Stage::on_its_way;
        const float progress = detail::dot(body.wanted(), crowd.goals[slot] - body.position());
        return progress >= heading_cosine * left * detail::length(body.wanted()) ? Stage::waiting
                                                                                 : Stage::on_its_way;
    }

    [[nodiscard]] static bool is_stopped_by(const Body& body, const Body& other) noexcept {
        const glm::vec2 offset = other.position() - body.position();
        const glm::vec2 wanted = body.wanted();
        return detail::are_in_contact(body, other) && detail::dot(offset, wanted) >= 0 &&
               detail::dot(other.velocity(), wanted) <= stalled_speed_share * detail::length_squared(wanted);
    }

    /// Whether the other stands on the unit's goal, and will not make room.
    [[nodiscard]] static bool takes_its_goal(const Bodies& crowd, std::uint32_t slot,
                                             std::uint32_t other) noexcept {
        const Body& body = crowd.bodies[other];
        return !crowd.standings.empty() && crowd.standings[other].rank_high >= Standing::holding_rank &&
               detail::distance(body.position(), crowd.goals[slot]) < body.radius + crowd.bodies[slot].radius;
    }

    /// Two that share a goal are left to the spread from it, which goes on until one of them covers it.
    [[nodiscard]] bool joins(const Bodies& crowd, std::uint32_t slot, std::uint32_t other) const noexcept {
        return groups_.is_near_enough(slot) && groups_.are_together(slot, other) &&
               !detail::share_a_goal(crowd, slot, other, 0);
    }

    /// A unit with a place of its own walks all the way there. Among those that contest theirs, it matters
    /// less whose goal is whose, the further out the leader is.
    [[nodiscard]] bool may_follow(const Bodies& crowd, std::uint32_t slot,
                                  std::uint32_t other) const noexcept {
        if (detail::share_a_goal(crowd, slot, other, 0)) return true;
        const float slack = contested_slack * (crowd.bodies[slot].radius + crowd.bodies[other].radius);
        return groups_.is_contested(slot) && groups_.are_together(slot, other) &&
               detail::share_a_goal(crowd, slot, other, detail::way_left(crowd, other) + slack);
    }

    /// A unit from which this stage spreads by itself follows only a nearer one, or two could rest behind
    /// each other.
    [[nodiscard]] static bool follows(const Bodies& crowd, std::uint32_t slot, std::uint32_t leader,
                                      Stage stage) noexcept {
        if (stage == Stage::waiting && !detail::share_a_goal(crowd, slot, leader, 0)) return false;
        return own_stage(crowd, slot) < stage || std::pair(detail::way_left(crowd, leader), leader) <
                                                     std::pair(detail::way_left(crowd, slot), slot);
    }

    void spread(const Bodies& crowd, const WallSets& walls, Stage stage) {
        queue_.clear();
        for (std::uint32_t slot = 0; slot < members_.size(); ++slot) {
            if (members_[slot].stage == stage) queue_.push_back(slot);
        }
        while (!queue_.empty()) {
            const std::uint32_t leader = queue_.back();
            queue_.pop_back();
            for (std::uint32_t link = members_[leader].first_link; link != nobody; link = links_[link].next) {
                const std::uint32_t slot = link / most_leaders;
                Member& follower = members_[slot];
                if (follower.rests || !follows(crowd, slot, leader, stage) ||
                    detail::is_fenced_off(crowd, walls, slot, leader)) {
                    continue;
                }
                follower.rests = true;
                if (follower.stage >= stage) continue;
                follower.stage = stage;
                queue_.push_back(slot);
            }
        }
    }

    /// Empty if the units have no goals.
    StdVector<Member> members_;
    StdVector<Link> links_;
    StdVector<std::uint32_t> queue_;
    GoalGroups groups_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
