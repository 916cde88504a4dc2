#pragma once

// The last step for units with limits. One that could no longer stop short of a wall brakes. If it would
// still reach a wall during this tick, the wall wins over its limits.

#include <tactica/avoidance/detail/surroundings.hpp>
#include <tactica/avoidance/detail/wall_steering.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// A unit's move among its neighbours, and the one that it makes if it brakes instead.
struct DrivenUnit {
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(0);
    glm::vec2 braking_velocity = glm::vec2(0);
    glm::vec2 braking_facing = glm::vec2(0);
};

/// A unit vector, whatever the engine gave.
[[nodiscard]] inline glm::vec2 facing_of(const Bodies& crowd, const GroundColumns& facings,
                                         std::uint32_t slot) noexcept {
    const Body& body = crowd.bodies[slot];
    const glm::vec2 given = facings[0].empty() ? glm::vec2(0) : facings.at(crowd.unit_in(slot));
    // Scaling one that is good already would make the facing of a unit at rest flicker.
    if (std::abs(detail::length_squared(given) - 1) < 1e-6f) return given;
    const glm::vec2 moving = body.velocity() != glm::vec2(0) ? body.velocity() : body.wanted();
    return detail::direction_or(given != glm::vec2(0) ? given : moving, glm::vec2(1, 0));
}

/// What is left of the velocity once each wall that it runs into has cut it short, or turned it if the unit
/// `slides`.
[[nodiscard]] inline glm::vec2 stopped_by_walls(const WallContact& contact, glm::vec2 velocity, bool slides,
                                                float per_tick) noexcept {
    for (std::size_t tries = 0; tries < most_wall_limits; ++tries) {
        const auto hit = contact.first_hit(velocity, {});
        if (!hit) return velocity;
        const float approach = -detail::dot(velocity, hit->away);
        const float allowed = hit->room * per_tick * wall_stop_share;
        if (approach <= allowed) break;
        velocity = slides ? velocity + hit->away * (approach - allowed) : velocity * (allowed / approach);
    }
    return glm::vec2(0);
}

/// `target` is the velocity that steering chose, which no wall stops.
inline void drive_among_walls(const Bodies& crowd, const NearbyWalls& walls, const Rates& rates,
                              std::size_t slot, glm::vec2 target, DrivenUnit& unit) noexcept {
    const Body& body = crowd.bodies[slot];
    const Agility& agility = crowd.agilities[slot];
    WallContact contact(walls, body.position(), body.radius, crowd.layers_of(slot), rates.tick);
    if (contact.return_to_ground() != glm::vec2(0) || contact.first_hit(glm::vec2(0), {})) {
        // It is in a wall, and the target leads out.
        unit.velocity = target;
        return;
    }
    const float stopping_time = lesser(detail::length(unit.velocity) / agility.acceleration, longest_stop);
    contact.set_horizon(rates.tick +
                        lesser(0.5f * stopping_time, wall_horizon_per_stop * agility.stopping_time));
    if (!contact.first_hit(unit.velocity, {})) return;
    contact.set_horizon(rates.tick);
    unit.velocity = detail::stopped_by_walls(contact, unit.braking_velocity, agility.moves_along_facing == 0,
                                             rates.per_tick);
    unit.facing = unit.braking_facing;
}

/// Writes the moves of units with consecutive slots over their targets.
TACTICA_DETAIL_NOINLINE inline void finish_driving(const Bodies& crowd, const Surroundings& around,
                                                   std::uint32_t first_slot, std::span<DrivenUnit> units,
                                                   GroundColumns& velocities,
                                                   GroundColumns& facings) noexcept {
    const auto drive = [&](const NearbyWalls& nearby, std::size_t slot) {
        if (!crowd.agilities[slot].is_limited()) return;
        detail::drive_among_walls(crowd, nearby, around.rates, slot, velocities.at(crowd.unit_in(slot)),
                                  units[slot - first_slot]);
    };
    if (around.walls.size() > 0)
        detail::for_each_near_walls(crowd, around.walls, around.rates, first_slot, units.size(), drive);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const std::uint32_t unit = crowd.unit_in(first_slot + i);
        const glm::vec2 velocity = detail::limited(units[i].velocity, crowd.top_speeds[first_slot + i]);
        if (crowd.agilities[first_slot + i].is_limited()) velocities.set(unit, velocity);
        if (!facings[0].empty()) facings.set(unit, units[i].facing);
    }
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
