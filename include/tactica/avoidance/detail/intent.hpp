#pragma once

// What each unit means to do this tick, settled before any unit reacts to another.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/neighbours.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// Whether the unit is up against one that is nearer the same goal and gets no further.
[[nodiscard]] inline bool has_joined_its_group(const Bodies& crowd, const Neighbours& neighbours,
                                               std::size_t slot) noexcept {
    const Body& body = crowd.bodies[slot];
    const glm::vec2 goal = crowd.goals[slot];
    const glm::vec2 wanted = body.wanted();
    const float left_squared = detail::distance_squared(body.position(), goal);
    for (const std::uint32_t other_slot : neighbours.of(slot)) {
        const Body& other = crowd.bodies[other_slot];
        const float touching = body.radius + other.radius;
        const glm::vec2 offset = other.position() - body.position();
        if (detail::length_squared(offset) < joining_distance_squared * touching * touching &&
            detail::dot(offset, wanted) > 0 &&
            detail::distance_squared(goal, crowd.goals[other_slot]) <
                same_goal_distance_squared * touching * touching &&
            detail::distance_squared(other.position(), goal) < left_squared &&
            detail::dot(other.velocity(), wanted) < stalled_speed_share * detail::length_squared(wanted)) {
            return true;
        }
    }
    return false;
}

/// Writes only what no other unit reads until all are settled.
inline void settle_intent(Bodies& crowd, const Neighbours& neighbours, std::size_t slot) noexcept {
    Body& body = crowd.bodies[slot];
    const float top_speed = crowd.top_speeds[slot];
    const bool rests = !crowd.goals.empty() && detail::has_joined_its_group(crowd, neighbours, slot);
    const glm::vec2 wanted = rests ? glm::vec2(0) : detail::limited(body.wanted(), top_speed);
    body.wanted_x = wanted.x;
    body.wanted_y = wanted.y;
    body.per_pace = 1 / greater(detail::length(wanted), walking_speed_share * top_speed + negligible);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
