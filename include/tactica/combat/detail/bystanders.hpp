#pragma once

// Takes melee attackers round bystanders: friends that stand and do not fight in melee, so that waiting
// behind them would gain nothing. Avoidance sees too few neighbours to find the end of a line of them. The
// first bystander in a unit's way, and all that are joined to it by gaps too narrow for the unit, form a
// block. The unit walks along a tangent to the block, on the side where the way is shorter. That way only
// gets shorter, so the choice holds from tick to tick without being remembered.

#include <tactica/combat/detail/lane.hpp>
#include <tactica/combat/detail/ways.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

class Bystanders {
public:
    void reserve(std::size_t count) {
        all_.reserve(count);
        block_.reserve((std::min)(count, most_in_block + 1));
        if (count > marks_.size()) marks_.resize(count);
    }

    void clear() noexcept {
        for (const std::uint32_t ordinal : all_) marks_[ordinal] = Mark::other;
        all_.clear();
        block_.clear();
    }

    void add(std::uint32_t ordinal) {
        all_.push_back(ordinal);
        marks_[ordinal] = Mark::bystander;
    }

    [[nodiscard]] bool contains(std::uint32_t ordinal) const noexcept {
        return marks_[ordinal] != Mark::other;
    }

    [[nodiscard]] bool empty() const noexcept { return all_.empty(); }

    [[nodiscard]] bool any_in_sight_of(const Fighter& unit, const Front& front) const {
        return front.forest().any_within(front.groups.everyone(), unit.position, front.sight_of(unit),
                                         Extent::body,
                                         [&](std::uint32_t ordinal) { return contains(ordinal); });
    }

    /// The steering that takes a unit round those on its `way`. None if the way is free, or there is no way
    /// round.
    [[nodiscard]] Steering way_round(const Fighter& unit, Steering way, const Front& front,
                                     const Ground& ground) {
        const std::uint32_t first = all_.empty() ? nobody : first_in_the_way(unit, way, front);
        if (first == nobody) return {};
        if (marks_[first] != Mark::in_block || block_radius_ != unit.radius)
            gather_block(first, unit.radius, front);
        if (block_.size() > most_in_block) return {};
        const auto [left, right] = sides_of_block(unit, way, front);
        const bool is_left_open = is_open(left, right, unit, ground);
        const bool is_right_open = is_open(right, left, unit, ground);
        if (!is_left_open && !is_right_open) return {};
        const Side& side = is_left_open && (!is_right_open || left.length < right.length) ? left : right;
        return {side.tangent, side.length};
    }

private:
    enum class Mark : std::uint8_t { other, bystander, in_block };

    struct Side {
        glm::vec2 tangent;
        /// The bystander that lies farthest out of the way, and the length of the way by it.
        const Fighter* end = nullptr;
        float length = 0;
    };

    [[nodiscard]] std::uint32_t first_in_the_way(const Fighter& unit, Steering way,
                                                 const Front& front) const {
        way.distance = lesser(way.distance, bystander_look_ahead_radii * unit.radius);
        Nearest first;
        any_in_lane(front, unit, way, [&](std::uint32_t ordinal, float along) {
            if (contains(ordinal) && first.loses_to(square(along), ordinal)) first = {square(along), ordinal};
            return false;
        });
        return first.ordinal;
    }

    /// For a walker of this radius. It stops at one more than `most_in_block`.
    void gather_block(std::uint32_t first, float radius, const Front& front) {
        for (const std::uint32_t ordinal : block_) marks_[ordinal] = Mark::bystander;
        block_.clear();
        block_radius_ = radius;
        const auto join = [&](std::uint32_t ordinal) {
            if (marks_[ordinal] != Mark::bystander) return false;
            marks_[ordinal] = Mark::in_block;
            block_.push_back(ordinal);
            return block_.size() > most_in_block;
        };
        join(first);
        for (std::size_t i = 0; i < block_.size() && block_.size() <= most_in_block; ++i) {
            const Fighter& member = front.fighter(block_[i]);
            front.forest().any_within(front.groups.everyone(), member.position,
                                      member.radius + 2 * passing_radii * radius, Extent::body, join);
        }
    }

    /// The left and the right.
    [[nodiscard]] std::array<Side, 2> sides_of_block(const Fighter& unit, Steering way,
                                                     const Front& front) const noexcept {
        const glm::vec2 goal = unit.position + way.heading * way.distance;
        std::array<Side, 2> sides{Side{way.heading}, Side{way.heading}};
        for (const std::uint32_t ordinal : block_) {
            const Fighter& member = front.fighter(ordinal);
            const glm::vec2 offset = member.position - unit.position;
            const float distance = detail::length(offset);
            if (distance <= least_length) continue;
            const float sine = lesser(member.radius + passing_radii * unit.radius, distance) / distance;
            const float cosine = std::sqrt(1 - square(sine));
            for (std::size_t i = 0; i < sides.size(); ++i) {
                Side& side = sides[i];
                const float sign = i == 0 ? 1.0f : -1.0f;
                const glm::vec2 tangent = detail::rotated(offset / distance, glm::vec2(cosine, sign * sine));
                if (sign * detail::cross(way.heading, tangent) <= 0) continue;
                if (detail::dot(way.heading, tangent) < detail::dot(way.heading, side.tangent))
                    side.tangent = tangent;
                const glm::vec2 beside = member.position + left_of(tangent) * (sign * sine * distance);
                const float length = detail::distance(unit.position, beside) + detail::distance(beside, goal);
                if (length > side.length) side = {side.tangent, &member, length};
            }
        }
        return sides;
    }

    /// Whether no wall stands at that end of the block.
    [[nodiscard]] static bool is_open(const Side& side, const Side& opposite, const Fighter& unit,
                                      const Ground& ground) {
        if (side.end == nullptr) return false;
        if (ground.navigator.is_open_ground() || opposite.end == nullptr) return true;
        const glm::vec2 end = side.end->position;
        const glm::vec2 outward = detail::direction_or(end - opposite.end->position, side.tangent);
        return ground.is_clear(end, end + outward * (side.end->radius + unit.radius));
    }

    StdVector<std::uint32_t> all_;
    StdVector<Mark> marks_; ///< By ordinal.
    /// The block that was gathered last, which the next unit most often meets too.
    StdVector<std::uint32_t> block_;
    float block_radius_ = 0;
};

} // namespace TACTICA_NAMESPACE::combat::detail
