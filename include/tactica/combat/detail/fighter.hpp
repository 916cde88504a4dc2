#pragma once

// One unit as the searches read it, and how far two are apart.
//
// A body is a disc, or a rectangle with rounded corners. Searches take either as the disc around it. So that
// every rule can do the same, the distance between two units is defined as the gap between their bodies plus
// the radii of those discs. For two discs that is the distance between their centres, and it is never less.

#include <tactica/combat/detail/tuning.hpp>
#include <tactica/combat/policy.hpp>
#include <tactica/core/detail/simd/scalar.hpp>
#include <tactica/core/vector.hpp>

#include <cmath>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

enum class Condition : std::uint8_t { alive, dead, skipped };

/// The rectangle inside a body that is not a disc.
struct Footprint {
    glm::vec2 half_extent;
    glm::vec2 axis;      ///< The unit vector along `half_extent.x`.
    float half_diagonal; ///< What it adds to the unit's radius.
};

/// It is kept to 64 bytes. What few rules need stays in the columns, at `index`.
struct Fighter {
    glm::vec2 position;
    float radius; ///< Of the disc around its body.
    float reach;  ///< That radius plus its range.
    float least_range;
    float top_speed;
    float cooldown;
    float cooldown_left;
    float damage;
    float unclaimed_health; ///< Less the damage in flight and promised this tick.
    std::uint32_t index;    ///< In the engine's views.
    std::uint32_t formation;
    std::uint32_t seen_by;
    std::uint8_t team;
    TargetSelection selection;
    Behaviour behaviour;
    Condition
        condition : 5; ///< With the flags it fills a byte, which can then be written without being read.
    bool is_leader : 1;
    bool holds_fire : 1;
    bool takes_places : 1;
    const Footprint* footprint; ///< Null for a disc.
};

[[nodiscard]] inline float square(float value) noexcept {
    return value * value;
}

[[nodiscard]] inline float half_diagonal_of(const Fighter& unit) noexcept {
    return unit.footprint != nullptr ? unit.footprint->half_diagonal : 0;
}

/// The unit vector along `offset`. If that is zero, it is made up from the two ordinals, and is opposite for
/// the pair's other half.
[[nodiscard]] inline glm::vec2 direction_of(glm::vec2 offset, std::uint32_t own_ordinal,
                                            std::uint32_t other_ordinal) noexcept {
    const float squared = detail::length_squared(offset);
    if (squared > 1e-30f) return offset / std::sqrt(squared);
    const std::uint64_t bits = scramble(std::uint64_t{own_ordinal} + other_ordinal);
    const glm::vec2 made_up(static_cast<float>(bits & 0xff) - 127.5f,
                            static_cast<float>((bits >> 8) & 0xff) - 127.5f);
    return made_up / (own_ordinal < other_ordinal ? detail::length(made_up) : -detail::length(made_up));
}

/// From a point to the nearest point of the unit's rectangle, or to the centre of its disc.
[[nodiscard]] inline glm::vec2 line_to(glm::vec2 point, const Fighter& unit) noexcept {
    const glm::vec2 offset = unit.position - point;
    if (unit.footprint == nullptr) return offset;
    const auto beyond = [&](glm::vec2 axis, float half) {
        const float along = detail::dot(offset, axis);
        return axis * (along - lesser(greater(along, -half), half));
    };
    const Footprint& shape = *unit.footprint;
    return beyond(shape.axis, shape.half_extent.x) + beyond(left_of(shape.axis), shape.half_extent.y);
}

/// The shortest line from a corner of one unit's rectangle to another unit.
[[nodiscard]] inline glm::vec2 line_from_corners(const Fighter& from, const Fighter& to) noexcept {
    const glm::vec2 along = from.footprint->axis * from.footprint->half_extent.x;
    const glm::vec2 across = left_of(from.footprint->axis) * from.footprint->half_extent.y;
    glm::vec2 shortest = line_to(from.position, to);
    for (const glm::vec2& corner : {along + across, along - across, -along + across, -along - across}) {
        const glm::vec2 line = line_to(from.position + corner, to);
        if (detail::length_squared(line) < detail::length_squared(shortest)) shortest = line;
    }
    return shortest;
}

/// The shortest line between two units' rectangles or centres.
[[nodiscard]] inline glm::vec2 line_between(const Fighter& from, const Fighter& to) noexcept {
    if (from.footprint == nullptr) return line_to(from.position, to);
    if (to.footprint == nullptr) return -line_to(to.position, from);
    const glm::vec2 there = line_from_corners(from, to);
    const glm::vec2 back = line_from_corners(to, from);
    return detail::length_squared(there) <= detail::length_squared(back) ? there : -back;
}

/// The direction and the distance from one unit to another.
struct Bearing {
    glm::vec2 toward;
    float distance;
};

[[nodiscard]] inline Bearing bearing_of_any(const Fighter& from, const Fighter& to, std::uint32_t own_ordinal,
                                            std::uint32_t other_ordinal) noexcept {
    const glm::vec2 line = line_between(from, to);
    const float length = detail::length(line);
    const float distance = length + (half_diagonal_of(from) + half_diagonal_of(to));
    if (length > least_length) return {line / length, distance};
    return {direction_of(to.position - from.position, own_ordinal, other_ordinal), distance};
}

[[nodiscard]] TACTICA_DETAIL_INLINE bool are_discs(const Fighter& a, const Fighter& b) noexcept {
    return a.footprint == nullptr && b.footprint == nullptr;
}

/// The ordinals only matter if the two stand on one spot.
[[nodiscard]] TACTICA_DETAIL_INLINE Bearing bearing_of(const Fighter& from, const Fighter& to,
                                                       std::uint32_t own_ordinal = 0,
                                                       std::uint32_t other_ordinal = 1) noexcept {
    const glm::vec2 offset = to.position - from.position;
    const float length = detail::length(offset);
    if (are_discs(from, to) && length > least_length) return {offset / length, length};
    return bearing_of_any(from, to, own_ordinal, other_ordinal);
}

[[nodiscard]] TACTICA_DETAIL_INLINE float squared_distance_between(const Fighter& a,
                                                                   const Fighter& b) noexcept {
    return are_discs(a, b) ? detail::distance_squared(a.position, b.position)
                           : square(bearing_of_any(a, b, 0, 1).distance);
}

/// The unit as if it stood somewhere else.
[[nodiscard]] inline Fighter moved_to(Fighter unit, glm::vec2 position) noexcept {
    unit.position = position;
    return unit;
}

[[nodiscard]] inline bool is_too_close(const Fighter& attacker, const Fighter& target) noexcept {
    return attacker.least_range > 0 && squared_distance_between(attacker, target) <
                                           square(attacker.least_range + attacker.radius + target.radius);
}

[[nodiscard]] inline bool is_too_far(const Fighter& attacker, const Fighter& target) noexcept {
    return squared_distance_between(attacker, target) > square(attacker.reach + target.radius);
}

[[nodiscard]] inline bool is_in_range(const Fighter& attacker, const Fighter& target) noexcept {
    return !is_too_far(attacker, target) && !is_too_close(attacker, target);
}

/// The least distance that an attacker should keep: just outside its least range, if it has one.
[[nodiscard]] inline float closest_approach(const Fighter& attacker, const Fighter& target,
                                            float contact_distance) noexcept {
    if (attacker.least_range == 0) return half_diagonal_of(attacker) + half_diagonal_of(target);
    const float inner = attacker.least_range + attacker.radius;
    return lesser(inner + contact_distance, (inner + attacker.reach) / 2) + target.radius;
}

} // namespace TACTICA_NAMESPACE::combat::detail
