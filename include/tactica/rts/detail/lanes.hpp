#pragma once

// Where on a shared way a unit aims. Its *lane* is the share of the way's width at which it stands, and it
// aims at the same share of the next section. The lane is worked out afresh from its position in each update,
// so lanes never cross, and a unit that is pushed aside does not push back.

#include <tactica/rts/detail/walker.hpp>

#include <algorithm>
#include <cmath>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline float distance_before(const Section& section, glm::vec2 position) noexcept {
    return detail::dot(section.point - position, section.forward());
}

/// The offset on section `next` of the lane at `position`. From beside the way, it closes in at a slant.
[[nodiscard]] inline float lane_offset(const Way& way, std::uint32_t next, glm::vec2 position,
                                       double time) noexcept {
    const Section& to = way.sections[next];
    const Section& from = way.sections[next > 0 ? next - 1 : 0];
    const float ahead = greater(distance_before(to, position), 0.0f);
    const float behind = greater(-distance_before(from, position), 0.0f);
    const float share = behind / (ahead + behind + shortest_leg);
    const auto between = [&](auto first, auto second) { return first + (second - first) * share; };
    const glm::vec2 across = between(from.across, to.across);
    const float offset = detail::dot(position - between(from.point, to.point), across) /
                         greater(detail::length_squared(across), least_across_squared);
    const float low = between(from.low, to.low);
    const float used = time < way.keeps_right_until ? right_share : 1;
    const float high = low + (between(from.high, to.high) - low) * used;
    const float inside = lesser(greater(offset, low), high);
    const float lane = high - low > shortest_leg ? (inside - low) / (high - low) : 0.5f;
    const float outside = greater(std::abs(offset - inside) - joining_slope * ahead, 0.0f);
    return to.low + (to.high - to.low) * used * lane + (offset < inside ? -outside : outside);
}

[[nodiscard]] inline std::uint32_t nearest_section(const Way& way, glm::vec2 position) noexcept {
    std::uint32_t nearest = 0;
    float least = detail::distance_squared(position, way.sections[0].point);
    for (std::uint32_t i = 1; i < way.count; ++i) {
        const float squared = detail::distance_squared(position, way.sections[i].point);
        nearest = squared <= least ? i : nearest;
        least = lesser(least, squared);
    }
    return nearest;
}

} // namespace TACTICA_NAMESPACE::rts::detail
