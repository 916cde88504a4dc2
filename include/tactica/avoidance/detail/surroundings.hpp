#pragma once

#include <tactica/avoidance/detail/neighbours.hpp>
#include <tactica/avoidance/detail/rates.hpp>
#include <tactica/avoidance/detail/wall_sets.hpp>

#include <cmath>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// What every step after the search for neighbours reads, beside the bodies.
struct Surroundings {
    const Neighbours& neighbours;
    const WallSets& walls;
    Rates rates;
};

/// Whether a wall lies between a unit and another. One that is immovable may stand inside a wall, and never
/// counts.
[[nodiscard]] inline bool is_fenced_off(const Bodies& crowd, const WallSets& walls, std::uint32_t slot,
                                        std::uint32_t other) noexcept {
    return crowd.priorities[other] != immovable &&
           walls.separate(crowd.bodies[slot].position(), crowd.bodies[other].position(),
                          crowd.layers_of(slot));
}

/// The neighbour that a unit would run into first at this velocity, within the horizon and if they all stood
/// still, among those for which `counts(slot)` holds. Or `nobody`.
template <class Counts>
[[nodiscard]] std::uint32_t first_in_the_way(const Bodies& crowd, const Surroundings& around,
                                             std::uint32_t slot, glm::vec2 velocity,
                                             const Counts& counts) noexcept {
    const Body& body = crowd.bodies[slot];
    const float speed = detail::length(velocity);
    if (speed < negligible) return nobody;
    const glm::vec2 forward = velocity / speed;
    float nearest = speed * greater(around.rates.horizon, horizon_per_stop * crowd.stopping_time_of(slot));
    std::uint32_t first = nobody;
    for (const std::uint32_t other : around.neighbours.of(slot)) {
        if (!counts(other)) continue;
        const glm::vec2 offset = crowd.bodies[other].position() - body.position();
        const float touching = body.radius + crowd.bodies[other].radius;
        const float ahead = detail::dot(offset, forward);
        const float aside = std::abs(detail::cross(offset, forward));
        if (ahead <= 0 || aside >= touching) continue;
        const float room = ahead - std::sqrt((touching - aside) * (touching + aside));
        if (room >= nearest) continue;
        nearest = room;
        first = other;
    }
    if (first == nobody) return nobody;
    return around.walls.separate(body.position(), body.position() + forward * greater(nearest, 0.0f),
                                 crowd.layers_of(slot))
               ? nobody
               : first;
}

/// The index of the unit that keeps this one from `wanted`, given the velocity that it chose. Or `nobody`.
[[nodiscard]] inline std::uint32_t who_holds_up(const Bodies& crowd, const Surroundings& around,
                                                std::uint32_t slot, glm::vec2 wanted,
                                                glm::vec2 chosen) noexcept {
    const float enough = held_up_speed_share * detail::length_squared(wanted);
    if (detail::dot(chosen, wanted) >= enough) return nobody;
    const std::uint32_t other =
        detail::first_in_the_way(crowd, around, slot, wanted, [](std::uint32_t) { return true; });
    return other == nobody || detail::is_fenced_off(crowd, around.walls, slot, other) ? nobody
                                                                                      : crowd.unit_in(other);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
