#pragma once

#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/vector.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>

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

/// A number of 32 bits that is ordered as the floats are, and is quicker to compare.
[[nodiscard]] inline std::uint64_t sort_key(float value) noexcept {
    constexpr std::uint32_t sign = 0x8000'0000;
    const std::uint32_t bits = to_bits(value);
    return bits < sign ? sign + bits : sign - (bits - sign);
}

/// Twice the area of the triangle: above 0 if `point` lies to the left of the line from `from` to `to`.
[[nodiscard]] inline double turn(Point from, Point to, Point point) noexcept {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// Where two segments cross, if the ends of each lie on opposite sides of the other.
[[nodiscard]] inline std::optional<Point> crossing(Point from, Point to, Point other_from,
                                                   Point other_to) noexcept {
    const auto differ = [](double a, double b) { return (a < 0 && b > 0) || (a > 0 && b < 0); };
    const double start = turn(other_from, other_to, from);
    const double end = turn(other_from, other_to, to);
    if (!differ(start, end) || !differ(turn(from, to, other_from), turn(from, to, other_to)))
        return std::nullopt;
    return from + (to - from) * (start / (start - end));
}

} // namespace TACTICA_NAMESPACE::navigation::detail
