#pragma once

// What each unit means to do this tick, settled before any unit reacts to another.

#include <tactica/avoidance/detail/arrival.hpp>
#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/detour.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// The most at which a unit can still stop within `left`.
[[nodiscard]] inline float braking_speed(float acceleration, float left) noexcept {
    return std::sqrt(2 * arrival_braking_share * acceleration * left);
}

/// Its top speed, or less if it has to start braking for its goal.
[[nodiscard]] inline float useful_speed(const Bodies& crowd, std::uint32_t slot) noexcept {
    const float top_speed = crowd.top_speeds[slot];
    if (crowd.goals.empty() || crowd.agilities.empty() || crowd.agilities[slot].acceleration == no_limit)
        return top_speed;
    const float left = detail::distance(crowd.bodies[slot].position(), crowd.goals[slot]);
    return lesser(top_speed, braking_speed(crowd.agilities[slot].acceleration, left));
}

/// Writes only what no other unit reads until all are settled.
inline void settle_intent(Bodies& crowd, const Surroundings& around, const Arrivals& arrivals,
                          std::uint32_t slot) noexcept {
    Body& body = crowd.bodies[slot];
    if (arrivals.rests(slot)) {
        body.wanted_x = body.wanted_y = body.per_pace = 0;
        return;
    }
    glm::vec2 wanted = body.wanted();
    if (const float speed = detail::useful_speed(crowd, slot); speed < crowd.top_speeds[slot])
        wanted = detail::limited(wanted, speed);
    if (!crowd.standings.empty()) wanted = detail::detoured(crowd, around, slot, wanted);
    if (wanted != body.wanted()) body.want(wanted, crowd.top_speeds[slot]);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
