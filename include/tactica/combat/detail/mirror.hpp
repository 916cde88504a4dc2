#pragma once

// Relative targeting. Two groups face each other along the line between their centres. A unit's depth behind
// its own front and its place along it, as shares of its group's size, give a place in the other group.

#include <tactica/combat/detail/groups.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

/// Maps a place in one group to the place opposite in another.
class Mirror {
public:
    Mirror() = default;

    Mirror(const Forest& forest, const Group& own, const Group& foe, float least_size) noexcept
        : origin_(own.centre), forward_(direction_of(foe.centre - own.centre, own.leader, foe.leader)) {
        const Box ours = extent_of(forest, own);
        const Box theirs = extent_of(forest, foe);
        own_front_ = glm::vec2(ours.high.x, (ours.low.y + ours.high.y) / 2);
        foe_front_ = glm::vec2(theirs.low.x, (theirs.low.y + theirs.high.y) / 2);
        // Without a floor, the jitter in a single line would be stretched over the enemy's whole depth.
        const float least = greater(least_size, 2 * forest.node(own.root).largest_of(Extent::body));
        own_size_ =
            glm::vec2(greater(ours.high.x - ours.low.x, least), greater(ours.high.y - ours.low.y, least));
        foe_size_ = theirs.high - theirs.low;
    }

    [[nodiscard]] glm::vec2 operator()(glm::vec2 place) const noexcept {
        const glm::vec2 offset = local(place) - own_front_;
        const float depth = foe_front_.x - share(offset.x, own_size_.x) * foe_size_.x;
        const float side = foe_front_.y + share(offset.y, own_size_.y) * foe_size_.y;
        return origin_ + forward_ * depth + left_of(forward_) * side;
    }

private:
    /// Bounded, since far from the origin rounding can exceed a group's size.
    [[nodiscard]] static float share(float part, float whole) noexcept {
        return lesser(greater(part, -whole), whole) / whole;
    }

    /// x runs toward the foe, and y to the left.
    [[nodiscard]] glm::vec2 local(glm::vec2 place) const noexcept {
        const glm::vec2 offset = place - origin_;
        return {detail::dot(offset, forward_), detail::cross(forward_, offset)};
    }

    [[nodiscard]] Box extent_of(const Forest& forest, const Group& group) const noexcept {
        const glm::vec2 first = local(forest.position_at(group.first));
        Box extent{first, first};
        stretch(forest, group.root, extent);
        return extent;
    }

    void stretch(const Forest& forest, std::uint32_t index, Box& extent) const noexcept {
        const Node node = forest.node(index);
        const Box& box = node.box;
        const auto is_inside = [&](glm::vec2 corner) {
            return extent.squared_distance_to(local(corner)) == 0;
        };
        if (is_inside(box.low) && is_inside(box.high) && is_inside({box.low.x, box.high.y}) &&
            is_inside({box.high.x, box.low.y})) {
            return;
        }
        if (!node.is_leaf()) {
            stretch(forest, node.left, extent);
            return stretch(forest, node.right, extent);
        }
        Box grown = extent;
        for (std::uint32_t slot = node.first; slot < node.first + node.count; ++slot) {
            const glm::vec2 place = local(forest.position_at(slot));
            grown.include(place);
        }
        extent = grown;
    }

    glm::vec2 origin_ = glm::vec2(0);
    glm::vec2 forward_ = glm::vec2(1, 0);
    /// The middle of each front line, and each group's depth and width.
    glm::vec2 own_front_ = glm::vec2(0), foe_front_ = glm::vec2(0);
    glm::vec2 own_size_ = glm::vec2(1), foe_size_ = glm::vec2(0);
};

} // namespace TACTICA_NAMESPACE::combat::detail
