#pragma once

// The strip of ground that a unit covers as it walks straight.

#include <tactica/combat/detail/front.hpp>
#include <tactica/combat/detail/ways.hpp>

#include <cmath>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

/// Whether `stops(ordinal, along)` for any body that the unit would touch on its way. `along` is how far
/// ahead that body's centre lies.
template <class Stop>
bool any_in_lane(const Front& front, const Fighter& unit, Steering way, const Stop& stops) {
    const auto consider = [&](std::uint32_t ordinal) {
        const Fighter& other = front.fighter(ordinal);
        const float along = detail::dot(way.heading, other.position - unit.position);
        const float aside = std::abs(detail::cross(way.heading, other.position - unit.position));
        const float touching = unit.radius + other.radius;
        if (aside >= touching) return false; // Only if the two sums were rounded differently.
        return along - std::sqrt(square(touching) - square(aside)) < way.distance && stops(ordinal, along);
    };
    return front.forest().any_in_strip(front.groups.everyone(),
                                       {{unit.position, unit.radius}, way.heading, way.distance}, consider);
}

[[nodiscard]] inline Steering way_into_range(const Fighter& unit, const Fighter& enemy) noexcept {
    const Bearing bearing = bearing_of(unit, enemy);
    return {bearing.toward, greater(bearing.distance - unit.reach - enemy.radius, 0.0f)};
}

/// The nearest, or `nobody`. One friend that queues does not count, since in a file there always is one.
template <class Queues>
[[nodiscard]] std::uint32_t enemy_with_free_way(const Front& front, const Surroundings& around,
                                                const Ground& ground, const Fighter& unit,
                                                const Queues& queues) {
    std::uint32_t tries = 0;
    const auto is_free = [&](std::uint32_t ordinal) {
        const Fighter& enemy = front.fighter(ordinal);
        if (++tries > most_lanes_tried || !front.may_attack(unit, enemy) || is_too_close(unit, enemy))
            return false;
        int queueing = 0;
        const auto is_in_the_way = [&](std::uint32_t other, float) {
            if (queues(other)) return ++queueing > 1;
            return other != ordinal && front.sees(unit, other);
        };
        return !any_in_lane(front, unit, way_into_range(unit, enemy), is_in_the_way) &&
               ground.has_straight_way(unit, enemy);
    };
    return front.nearest(around, unit.position, front.sight_of(unit), is_free).ordinal;
}

} // namespace TACTICA_NAMESPACE::combat::detail
