#pragma once

#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/formation/detail/geometry.hpp>

#include <cmath>
#include <optional>

namespace TACTICA_NAMESPACE::formation::detail {

/// A box on the ground, turned any way: what a formation or a line of units covers.
struct OrientedBox {
    glm::vec2 centre = glm::vec2(0);
    glm::vec2 axis = glm::vec2(1, 0);
    /// Half its size along the axis, and across it.
    glm::vec2 half = glm::vec2(0);

    /// `box` is in the frame of `axis` at `origin`.
    [[nodiscard]] static OrientedBox of(const Box& box, glm::vec2 origin, glm::vec2 axis) noexcept {
        return {origin + rotated((box.low + box.high) * 0.5f, axis), axis, (box.high - box.low) * 0.5f};
    }

    [[nodiscard]] OrientedBox grown(float margin) const noexcept { return {centre, axis, half + margin}; }
    [[nodiscard]] float area() const noexcept { return 4 * half.x * half.y; }

    /// For an index from 0 to 3.
    [[nodiscard]] glm::vec2 corner(int index) const noexcept {
        const glm::vec2 offset(index < 2 ? half.x : -half.x, index == 0 || index == 3 ? half.y : -half.y);
        return centre + rotated(offset, axis);
    }

    [[nodiscard]] Box bounds() const noexcept {
        const glm::vec2 reach(std::abs(axis.x) * half.x + std::abs(axis.y) * half.y,
                              std::abs(axis.y) * half.x + std::abs(axis.x) * half.y);
        return {centre - reach, centre + reach};
    }

    /// 0 for a point in it.
    [[nodiscard]] float distance_to(glm::vec2 point) const noexcept {
        return std::sqrt(Box{-half, half}.squared_distance_to(in_frame(point - centre, axis)));
    }

    [[nodiscard]] bool contains(glm::vec2 point) const noexcept {
        const glm::vec2 offset = in_frame(point - centre, axis);
        return std::abs(offset.x) < half.x && std::abs(offset.y) < half.y;
    }

    /// The share of a straight line after which it is first inside, if it ever is.
    [[nodiscard]] std::optional<float> entry(glm::vec2 from, glm::vec2 to) const noexcept {
        const glm::vec2 start = in_frame(from - centre, axis);
        const glm::vec2 way = in_frame(to - from, axis);
        float share = 0;
        float last = 1;
        for (int i = 0; i < 2; ++i) {
            const float length = std::abs(way[i]);
            const float to_middle = way[i] < 0 ? start[i] : -start[i];
            const float in = to_middle - half[i];
            const float out = to_middle + half[i];
            if (in >= length || out <= 0) return std::nullopt;
            if (in > 0) share = (std::max)(share, in / length);
            if (out < length) last = (std::min)(last, out / length);
        }
        return share < last ? std::optional(share) : std::nullopt;
    }
};

/// A quick test that rules out most pairs that do not overlap.
[[nodiscard]] TACTICA_DETAIL_INLINE bool may_overlap(const OrientedBox& a, const OrientedBox& b) noexcept {
    return distance_squared(a.centre, b.centre) < 2 * (length_squared(a.half) + length_squared(b.half));
}

/// The least distance that one must move for the two to part; 0 or less if they are apart. Two rectangles are
/// apart if their shadows on one of their four axes are.
[[nodiscard]] inline float overlap_of(const OrientedBox& a, const OrientedBox& b) noexcept {
    const float cosine = std::abs(detail::dot(a.axis, b.axis));
    const float sine = std::abs(detail::cross(a.axis, b.axis));
    const auto on_axes_of = [&](const OrientedBox& own, const OrientedBox& other) {
        const glm::vec2 between = in_frame(other.centre - own.centre, own.axis);
        return (std::min)(own.half.x + other.half.x * cosine + other.half.y * sine - std::abs(between.x),
                          own.half.y + other.half.x * sine + other.half.y * cosine - std::abs(between.y));
    };
    return (std::min)(on_axes_of(a, b), on_axes_of(b, a));
}

} // namespace TACTICA_NAMESPACE::formation::detail
