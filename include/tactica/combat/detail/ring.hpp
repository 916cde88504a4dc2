#pragma once

// The ring round a target on which the centres of its melee attackers stand.
// A point on it is known by the distance along it, counterclockwise.

#include <tactica/combat/detail/fighter.hpp>
#include <tactica/core/math.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace TACTICA_NAMESPACE::combat::detail {

/// A rectangle with rounded corners, which for a disc has no sides. Each quarter is a side and then a corner.
class Ring {
public:
    struct Point {
        glm::vec2 position;
        glm::vec2 outward;

        [[nodiscard]] glm::vec2 raised(float height) const noexcept { return position + outward * height; }
    };

    /// At `offset`, above 0, from the edge of the target.
    Ring(const Fighter& target, float offset) noexcept
        : centre_(target.position), bend_(greater(target.radius - half_diagonal_of(target), 0.0f) + offset) {
        if (target.footprint == nullptr) return;
        axis_ = target.footprint->axis;
        half_ = target.footprint->half_extent;
    }

    [[nodiscard]] float length() const noexcept { return 4 * (half_.x + half_.y + corner_length()); }

    /// Into [0, length], from at most one length outside.
    [[nodiscard]] float wrapped(float along) const noexcept {
        return along < 0 ? along + length() : along >= length() ? along - length() : along;
    }

    [[nodiscard]] Point at(float along) const noexcept {
        along = wrapped(along);
        Quarter quarter{axis_, half_};
        for (int i = 0; i < 3 && along > length_of(quarter); ++i, quarter = quarter.next())
            along -= length_of(quarter);
        const float on_side = lesser(along, 2 * quarter.half.y);
        const float angle = lesser(along - on_side, corner_length()) / bend_;
        const glm::vec2 outward =
            detail::rotated(quarter.outward, glm::vec2(math::cos(angle), math::sin(angle)));
        const glm::vec2 inner =
            detail::rotated(glm::vec2(quarter.half.x, on_side - quarter.half.y), quarter.outward);
        return {centre_ + inner + outward * bend_, outward};
    }

    /// Of the point nearest `position`.
    [[nodiscard]] float along_of(glm::vec2 position) const noexcept {
        const glm::vec2 offset = position - centre_;
        Quarter quarter{axis_, half_};
        glm::vec2 from_corner(-4 * largest_number, 0);
        float corner_start = 0;
        float start = 0;
        for (int i = 0; i < 4; ++i, start += length_of(quarter), quarter = quarter.next()) {
            const glm::vec2 local(detail::dot(offset, quarter.outward),
                                  detail::cross(quarter.outward, offset));
            if (local.y < -quarter.half.y || local.x - quarter.half.x <= from_corner.x) continue;
            from_corner = local - quarter.half;
            corner_start = start + 2 * quarter.half.y;
        }
        return corner_start +
               (from_corner.y <= 0 ? from_corner.y : bend_ * math::atan2(from_corner.y, from_corner.x));
    }

    /// How much of it a unit takes up whose centre is `height` outside it.
    [[nodiscard]] float width_of(float radius, float height) const noexcept {
        if (!is_circle()) return 2 * radius;
        const float sine = radius / greater(bend_ + height, radius);
        return 2 * bend_ * math::atan2(sine, std::sqrt(1 - sine * sine));
    }

    /// How far a point is from the ring, on either side.
    [[nodiscard]] float height_of(glm::vec2 position, float along) const noexcept {
        if (is_circle()) return std::abs(detail::distance(centre_, position) - bend_);
        return detail::distance(at(along).position, position);
    }

    /// How far one must go back and forward from `along` to be `clearance` away from a body that is `height`
    /// off the ring there.
    [[nodiscard]] std::array<float, 2> distances_to_clear(float along, glm::vec2 body, float height,
                                                          float clearance) const noexcept {
        if (!is_circle())
            return {distance_to_clear(along, -1, body, height, clearance),
                    distance_to_clear(along, 1, body, height, clearance)};
        // The law of cosines, in a form that stays accurate for small angles.
        const float across = greater(square(clearance) - square(height), 0.0f);
        const float most = 4 * bend_ * detail::distance(centre_, body);
        const float distance =
            2 * bend_ * math::atan2(std::sqrt(across), std::sqrt(greater(most - across, 0.0f)));
        return {distance, distance};
    }

private:
    [[nodiscard]] bool is_circle() const noexcept { return half_ == glm::vec2(0); }

    /// It starts as if the ring were straight, and corrects for the bend. `side` is 1 or -1.
    [[nodiscard]] float distance_to_clear(float along, float side, glm::vec2 body, float height,
                                          float clearance) const noexcept {
        const float wanted = std::sqrt(greater(square(clearance) - square(height), 0.0f));
        float distance = lesser(wanted, length() / 2);
        for (int i = 0; i < 3; ++i) {
            const float squared =
                detail::distance_squared(at(along + side * distance).position, body) - square(height);
            if (!(squared > square(wanted) / 16)) break;
            distance = lesser(distance * (wanted / std::sqrt(squared)), length() / 2);
        }
        return distance;
    }

    struct Quarter {
        glm::vec2 outward; ///< From its side.
        glm::vec2 half;    ///< The rectangle's, outward and along the side.

        [[nodiscard]] Quarter next() const noexcept { return {left_of(outward), {half.y, half.x}}; }
    };

    [[nodiscard]] float corner_length() const noexcept { return bend_ * (std::numbers::pi_v<float> / 2); }
    [[nodiscard]] float length_of(const Quarter& quarter) const noexcept {
        return 2 * quarter.half.y + corner_length();
    }

    glm::vec2 centre_;
    float bend_; ///< The radius of the corners.
    glm::vec2 axis_ = glm::vec2(1, 0);
    glm::vec2 half_ = glm::vec2(0);
};

} // namespace TACTICA_NAMESPACE::combat::detail
