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
    const glm::vec2 wanted = crowd.drives[slot].wanted();
    const float left_squared = detail::distance_squared(body.position(), goal);
    for (const std::uint32_t other_slot : neighbours.of(slot)) {
        const Body& other = crowd.bodies[other_slot];
        const float touching = body.radius + other.radius;
        const glm::vec2 offset = other.position() - body.position();
        if (detail::length_squared(offset) < 1.5f * touching * touching && detail::dot(offset, wanted) > 0 &&
            detail::distance_squared(goal, crowd.goals[other_slot]) < 0.25f * touching * touching &&
            detail::distance_squared(other.position(), goal) < left_squared &&
            detail::dot(other.velocity(), wanted) < 0.25f * detail::length_squared(wanted)) {
            return true;
        }
    }
    return false;
}

/// Writes only the unit's own wanted velocity and intent, which no other unit reads until all are settled.
inline void settle_intent(Bodies& crowd, const Neighbours& neighbours, std::size_t slot,
                          float push) noexcept {
    Body& body = crowd.bodies[slot];
    Drive& drive = crowd.drives[slot];
    glm::vec2 wanted = detail::limited(drive.wanted(), drive.top_speed);
    if (!crowd.goals.empty() && detail::has_joined_its_group(crowd, neighbours, slot)) wanted = glm::vec2(0);
    const glm::vec2 last = detail::limited(body.velocity(), drive.top_speed);
    const glm::vec2 intent = body.priority == immovable ? wanted : last + (wanted - last) * push;
    drive.wanted_x = wanted.x;
    drive.wanted_y = wanted.y;
    body.intent_x = intent.x;
    body.intent_y = intent.y;
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
