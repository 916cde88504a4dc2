#pragma once

// The last step for units near walls. Each tries the velocity that it chose among units. Whenever that runs
// into a wall, the wall joins its limits and it chooses again, until it runs into none.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/limits.hpp>
#include <tactica/avoidance/detail/rates.hpp>
#include <tactica/avoidance/detail/wall_contact.hpp>
#include <tactica/core/function_ref.hpp>

#include <array>
#include <cstddef>

namespace TACTICA_NAMESPACE::avoidance::detail {

using UnitHalfPlane = HalfPlane<float>;
using UnitLimits = Limits<float>;

/// A few units with consecutive slots, whose velocities are safe among each other.
struct SteeredUnits {
    std::size_t first_slot;
    std::size_t count;
    std::array<const float*, 2> wanted;
    std::array<float*, 2> velocities;
    /// Copies what one unit's neighbours limit it to. Few units need that.
    FunctionRef<void(std::size_t unit, UnitLimits&)> limits_of;
};

[[nodiscard]] inline Vec<float> to_lane(glm::vec2 v) noexcept {
    return {{v.x, v.y}};
}

/// A unit that is slow to stop looks further ahead.
[[nodiscard]] inline float wall_horizon_of(const Bodies& crowd, const Rates& rates,
                                           std::size_t slot) noexcept {
    return rates.wall_horizon + wall_horizon_per_stop * crowd.stopping_time_of(slot);
}

[[nodiscard]] inline glm::vec2 velocity_among_walls(const Bodies& crowd, const NearbyWalls& walls,
                                                    const Rates& rates, const SteeredUnits& units,
                                                    std::size_t unit) noexcept {
    const std::size_t slot = units.first_slot + unit;
    const Vec<float> wanted = Vec<float>::load(units.wanted, unit);
    glm::vec2 velocity(units.velocities[0][unit], units.velocities[1][unit]);
    // Walls stop an immovable unit, but do not push it.
    const bool yields = crowd.priorities[slot] != immovable;
    const float horizon = detail::wall_horizon_of(crowd, rates, slot);
    WallContact contact(walls, crowd.bodies[slot].position(), crowd.bodies[slot].radius,
                        crowd.layers_of(slot), horizon);
    const glm::vec2 homing = yields ? contact.return_to_ground() * rates.per_tick : glm::vec2(0);
    const float top_speed = crowd.top_speeds[slot] - detail::length(homing);
    if (top_speed <= 0) return detail::limited(homing, crowd.top_speeds[slot]);
    if (top_speed < crowd.top_speeds[slot]) velocity = detail::limited(velocity, top_speed);

    UnitLimits limits;
    std::array<WallContact::Hit, most_wall_limits> hits;
    while (const auto hit = contact.first_hit(velocity, {hits.data(), limits.walls})) {
        if (limits.walls == most_wall_limits) return contact.slowed_until_clear(velocity, hits) + homing;
        if (limits.walls == 0) units.limits_of(unit, limits);
        hits[limits.walls] = *hit;
        const float retreat = lesser(-hit->room / horizon, yields ? retreat_speed_share * top_speed : 0.0f);
        limits.add_wall({detail::to_lane(hit->away), retreat});
        Choice<float> choice = detail::choose_velocity(limits, wanted, top_speed);
        if (!choice.is_found) {
            limits.waive_retreats();
            choice = detail::choose_velocity(limits, wanted, top_speed);
        }
        if (!choice.is_found) return homing;
        velocity = detail::to_glm<glm::vec2>(choice.velocity);
    }
    return velocity + homing;
}

/// Calls `visit(walls, slot)` for the units that may have a wall in reach. Those are looked up once for a
/// few.
template <class Visit>
void for_each_near_walls(const Bodies& crowd, const WallSets& walls, const Rates& rates,
                         std::size_t first_slot, std::size_t count, const Visit& visit) noexcept {
    for (std::size_t begin = first_slot; begin < first_slot + count; begin += units_per_wall_lookup) {
        const std::size_t end = (std::min)(begin + units_per_wall_lookup, first_slot + count);
        Box box;
        std::uint32_t layers = 0;
        for (std::size_t slot = begin; slot < end; ++slot) {
            const Body& body = crowd.bodies[slot];
            const float travel = crowd.top_speeds[slot] * detail::wall_horizon_of(crowd, rates, slot);
            box.include(
                Box::around(body.position(), WallContact::reach(walls.largest_clearance(), body.position(),
                                                                body.radius, travel)));
            layers |= crowd.layers_of(slot);
        }
        const NearbyWalls nearby(walls, box, layers);
        for (std::size_t slot = begin; slot < end && !nearby.empty(); ++slot) visit(nearby, slot);
    }
}

TACTICA_DETAIL_NOINLINE inline void steer_among_walls(const Bodies& crowd, const WallSets& walls,
                                                      const Rates& rates,
                                                      const SteeredUnits& units) noexcept {
    const auto steer = [&](const NearbyWalls& nearby, std::size_t slot) {
        const std::size_t unit = slot - units.first_slot;
        const glm::vec2 velocity = detail::velocity_among_walls(crowd, nearby, rates, units, unit);
        units.velocities[0][unit] = velocity.x;
        units.velocities[1][unit] = velocity.y;
    };
    detail::for_each_near_walls(crowd, walls, rates, units.first_slot, units.count, steer);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
