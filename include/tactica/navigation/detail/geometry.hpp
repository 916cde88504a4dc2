#pragma once

#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/vector.hpp>

#include <glm/vec2.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::navigation::detail {

using namespace tactica::detail;

/// Meshes store floats and compute in doubles, where products of their differences barely round.
using Point = glm::dvec2;
using Index = std::uint32_t;

inline constexpr Index no_index = 0xffff'ffff;
/// Longer than any distance, squared or not, between finite floats.
inline constexpr double endless = 1e300;

[[nodiscard]] inline Point widened(glm::vec2 point) noexcept {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

[[nodiscard]] inline glm::vec2 rounded(Point point) noexcept {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

[[nodiscard]] Index count_of(const auto& items) noexcept {
    return static_cast<Index>(items.size());
}

/// Twice the area of the triangle: above 0 if `point` lies to the left of the line from `from` to `to`.
[[nodiscard]] inline double turn(Point from, Point to, Point point) noexcept {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

} // namespace TACTICA_NAMESPACE::navigation::detail
