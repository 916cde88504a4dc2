#pragma once

// Where on a shared way a unit aims. Its *lane* is the share of the way's width at which it stands, and it
// aims at the same share of the next section. The lane is worked out afresh from its position in each update,
// so lanes never cross, and a unit that is pushed aside does not push back.

#include <tactica/core/navigator.hpp>
#include <tactica/rts/detail/walker.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline float distance_before(const Section& section, glm::vec2 position) noexcept {
    return detail::dot(section.point - position, section.forward());
}

/// The offset on section `next` of the lane at `position`. From beside the way, it closes in at a slant.
[[nodiscard]] inline float lane_offset(const Way& way, std::uint32_t next, glm::vec2 position) noexcept {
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
    const float high = between(from.high, to.high);
    const float inside = lesser(greater(offset, low), high);
    const float lane = high - low > shortest_leg ? (inside - low) / (high - low) : 0.5f;
    const float outside = greater(std::abs(offset - inside) - joining_slope * ahead, 0.0f);
    return to.low + (to.high - to.low) * lane + (offset < inside ? -outside : outside);
}

/// How far from a section's point a unit may aim and see where it aims: without limit if it sees its lane,
/// and nothing if it does not even see the point.
[[nodiscard]] inline std::optional<float> widest_in_sight(const Way& way, std::uint32_t next,
                                                          glm::vec2 position, const NavigatorRef& navigator) {
    const Section& section = way.sections[next];
    const auto sees = [&](float offset) { return !navigator.walk(position, section.at(offset)).is_blocked; };
    const float offset = lane_offset(way, next, position);
    if (sees(offset)) return endless_way;
    const float inside = lesser(greater(offset, section.low), section.high);
    if (inside != offset && sees(inside)) return std::abs(inside);
    if (sees(inside / 2)) return std::abs(inside / 2);
    return sees(0) ? std::optional(0.0f) : std::nullopt;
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
