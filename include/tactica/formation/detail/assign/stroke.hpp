#pragma once

// Lines that the player drew. What stands along one faces its left.

#include <tactica/formation/detail/geometry.hpp>
#include <tactica/formation/slot.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::formation::detail {

/// The point `gone` along a stroke, facing the stroke's left.
[[nodiscard]] inline Slot along_stroke(std::span<const glm::vec2> stroke, float gone, glm::vec2 facing) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
        const float piece = detail::distance(stroke[i - 1], stroke[i]);
        if (piece == 0) continue;
        const glm::vec2 way = (stroke[i] - stroke[i - 1]) / piece;
        facing = left_of(way);
        if (gone <= piece) return {.offset = stroke[i - 1] + way * gone, .facing = facing};
        gone -= piece;
    }
    return {.offset = stroke.back(), .facing = facing};
}

/// The middle of a stroke, facing the left of the straight line between its ends.
[[nodiscard]] inline Slot middle_of_stroke(std::span<const glm::vec2> stroke, glm::vec2 fallback) {
    const Slot middle = along_stroke(stroke, length_of(stroke) / 2, fallback);
    return {.offset = middle.offset,
            .facing = direction_or(left_of(stroke.back() - stroke.front()), middle.facing)};
}

/// The line that an army's first formations stand on.
struct Front {
    glm::vec2 middle = glm::vec2(0);
    /// Zero until it is known.
    glm::vec2 facing = glm::vec2(0);
    float width = 0;
    StdVector<glm::vec2> stroke{};

    [[nodiscard]] static Front straight(glm::vec2 goal, glm::vec2 way, float most_width) {
        return {goal, direction_or(way, glm::vec2(0)), most_width};
    }

    [[nodiscard]] static Front drawn(StdVector<glm::vec2> points) {
        const Slot centre = middle_of_stroke(points, glm::vec2(0));
        return {centre.offset, centre.facing, length_of(points), std::move(points)};
    }

    [[nodiscard]] bool is_drawn() const noexcept { return !stroke.empty(); }

    /// The middle and facing of a piece `span` long, `along` to the right of the front's middle. On a stroke
    /// it is the chord, so that a shaky hand turns no formation.
    [[nodiscard]] Slot at(float along, float span) const {
        if (!is_drawn()) return {.offset = middle - left_of(facing) * along, .facing = facing};
        const auto point = [&](float from_middle) {
            return along_stroke(stroke, (std::max)(width / 2 + from_middle, 0.0f), facing).offset;
        };
        const glm::vec2 from = point(along - span / 2);
        const glm::vec2 to = point(along + span / 2);
        return {.offset = (from + to) * 0.5f, .facing = direction_or(left_of(to - from), facing)};
    }
};

} // namespace TACTICA_NAMESPACE::formation::detail
