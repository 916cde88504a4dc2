#pragma once

// The ground that a formation takes at a halt. Who gets which slot is settled only on the way there, so with
// mixed sizes the box holds the extremes: all the large units at the front or the back, or along either side.

#include <tactica/formation/detail/assign/shapes.hpp>

#include <functional>
#include <limits>

namespace TACTICA_NAMESPACE::formation::detail {

/// A box in the formation's frame.
struct Footprint {
    /// The corners of the box around the slots' centres.
    glm::vec2 low = glm::vec2(0);
    glm::vec2 high = glm::vec2(0);
    /// What the largest unit adds on every side.
    float margin = 0;

    [[nodiscard]] glm::vec2 centre() const noexcept { return (low + high) * 0.5f; }
    [[nodiscard]] float depth() const noexcept { return high.x - low.x + 2 * margin; }
    [[nodiscard]] float width() const noexcept { return high.y - low.y + 2 * margin; }

    void grow_to(glm::vec2 point) noexcept {
        for (int axis = 0; axis < 2; ++axis) {
            low[axis] = (std::min)(low[axis], point[axis]);
            high[axis] = (std::max)(high[axis], point[axis]);
        }
    }
};

/// The radii, largest first, dealt out to the layout's lines in turn.
[[nodiscard]] inline StdVector<float> dealt_to_lines(const Layout& layout, std::span<const float> falling) {
    const std::size_t per_line = (std::min)(static_cast<std::size_t>(layout.units_per_line), falling.size());
    StdVector<float> dealt(falling.size(), 0);
    std::size_t next = 0;
    for (std::size_t file = 0; file < per_line; ++file) {
        for (std::size_t slot = file; slot < dealt.size(); slot += per_line) dealt[slot] = falling[next++];
    }
    return dealt;
}

/// The slot that a member in the leader's place gets. It is chosen before the larger units have theirs.
[[nodiscard]] inline std::size_t head_slot(const Layout& layout, std::size_t inside,
                                           std::span<const float> falling) {
    StdVector<Slot> slots;
    StdVector<std::uint32_t> order;
    fill_slots(layout, inside, StdVector<float>(falling.size(), falling.back()), slots, order);
    const auto is_nearer = [](const Slot& a, const Slot& b) {
        return length_squared(a.offset) < length_squared(b.offset);
    };
    return static_cast<std::size_t>(std::min_element(slots.begin(), slots.end(), is_nearer) - slots.begin());
}

/// `has_head` is whether a member stands in the leader's place. There must be a radius or more.
[[nodiscard]] inline Footprint footprint_of(const Layout& layout, bool has_head, StdVector<float> radii) {
    std::sort(radii.begin(), radii.end(), std::greater<>());
    StdVector<Slot> slots;
    StdVector<std::uint32_t> order;
    constexpr float unset = (std::numeric_limits<float>::max)();
    Footprint box{glm::vec2(unset), glm::vec2(-unset), radii[0] * tuning::elbow_room};
    Footprint head = has_head ? box : Footprint{};
    const auto cover = [&](std::size_t inside, std::span<const float> arrangement) {
        fill_slots(layout, inside, arrangement, slots, order);
        for (const Slot& slot : slots) box.grow_to(slot.offset);
        if (has_head) head.grow_to(slots[head_slot(layout, inside, radii)].offset);
    };
    const std::size_t heads = has_head ? 1 : 0;
    cover(heads, radii);
    // A ring is widest with all its units on it, or with nearly all inside.
    if (is_ring(layout)) cover(radii.size() - 1, radii);
    if (radii.front() != radii.back()) {
        const StdVector<float> dealt = dealt_to_lines(layout, radii);
        cover(heads, dealt);
        cover(heads, StdVector<float>(dealt.rbegin(), dealt.rend()));
        cover(heads, StdVector<float>(radii.rbegin(), radii.rend()));
    }
    // All slots move so that the head's is at the leader.
    return {box.low - head.high, box.high - head.low, box.margin};
}

/// A footprint set down on the map.
struct Stand {
    Footprint footprint{};
    glm::vec2 centre = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);

    [[nodiscard]] glm::vec2 leader() const noexcept { return centre - rotated(footprint.centre(), facing); }

    /// From its centre to its furthest corner, measured along the unit vector `axis`.
    [[nodiscard]] float reach(glm::vec2 axis) const noexcept {
        const glm::vec2 local = in_frame(axis, facing);
        return (std::abs(local.x) * footprint.depth() + std::abs(local.y) * footprint.width()) / 2;
    }
};

/// How far `mover` must step straight back to be `gap` from `other`; 0 if it is already. Two boxes are apart
/// when they are apart along a side of either.
[[nodiscard]] inline float retreat_to_clear(const Stand& mover, const Stand& other, float gap) noexcept {
    constexpr float parallel = 1e-4f;
    float least = world_limit;
    for (const glm::vec2& axis : {mover.facing, left_of(mover.facing), other.facing, left_of(other.facing)}) {
        const float needed = mover.reach(axis) + other.reach(axis) + gap;
        const float apart = detail::dot(mover.centre - other.centre, axis);
        if (std::abs(apart) >= needed) return 0;
        const float rate = -detail::dot(mover.facing, axis);
        if (std::abs(rate) > parallel)
            least = (std::min)(least, (needed - (rate > 0 ? apart : -apart)) / std::abs(rate));
    }
    return least;
}

} // namespace TACTICA_NAMESPACE::formation::detail
