#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/vector.hpp>
#include <tactica/core/view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string_view>

namespace TACTICA_NAMESPACE::formation::detail {

using namespace tactica::detail;

/// Limits on coordinates and on sizes, under which no square overflows.
inline constexpr float world_limit = 1e9f;
inline constexpr float size_limit = 1e6f;
inline constexpr float least_spacing = 1e-3f;

[[nodiscard]] inline bool is_within(const glm::vec2& point, float limit) noexcept {
    return detail::is_finite(point) && std::abs(point.x) <= limit && std::abs(point.y) <= limit;
}

[[nodiscard]] inline Result<> validate_point(std::string_view name, const glm::vec2& point, float limit) {
    return Validation()
        .finite(name, point)
        .that(is_within(point, limit), name, " must be within ", limit, " of the origin on each axis")
        .result();
}

/// Copies a view of at most `most` points, refusing any that is out of range.
[[nodiscard]] inline Result<StdVector<glm::vec2>>
read_points(std::string_view name, const View<const glm::vec2>& source, std::size_t most) {
    if (const Result<> valid = Validation().counts(name, source, most).result(); !valid) return valid.error();
    StdVector<glm::vec2> points(source.size(), glm::vec2(0));
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = source.get(i);
        if (!is_within(points[i], world_limit)) {
            return make_error(name, "[", i, "] must be finite and within ", world_limit, " of the origin");
        }
    }
    return points;
}

[[nodiscard]] inline float squared(float value) noexcept {
    return value * value;
}

/// As std::clamp, but `low` wins if the bounds cross.
[[nodiscard]] inline float clamped(float value, float low, float high) noexcept {
    return (std::max)(low, (std::min)(value, high));
}

/// A vector of the map as (ahead, left) of a unit `facing`; `rotated` is the way back.
[[nodiscard]] inline glm::vec2 in_frame(glm::vec2 v, glm::vec2 facing) noexcept {
    return {detail::dot(v, facing), detail::cross(facing, v)};
}

[[nodiscard]] inline glm::vec2 mean_of(std::span<const glm::vec2> points) noexcept {
    if (points.empty()) return glm::vec2(0);
    double x = 0;
    double y = 0;
    for (const glm::vec2& point : points) {
        x += static_cast<double>(point.x);
        y += static_cast<double>(point.y);
    }
    const auto count = static_cast<double>(points.size());
    return {static_cast<float>(x / count), static_cast<float>(y / count)};
}

[[nodiscard]] inline float length_of(std::span<const glm::vec2> polyline) noexcept {
    float sum = 0;
    for (std::size_t i = 1; i < polyline.size(); ++i) sum += detail::distance(polyline[i - 1], polyline[i]);
    return sum;
}

/// The point `along` a polyline from its start, or its end.
[[nodiscard]] inline glm::vec2 point_along(std::span<const glm::vec2> polyline, float along) noexcept {
    for (std::size_t i = 1; i < polyline.size(); ++i) {
        const float leg = detail::distance(polyline[i - 1], polyline[i]);
        if (along < leg)
            return polyline[i - 1] + limited(polyline[i] - polyline[i - 1], (std::max)(along, 0.0f));
        along -= leg;
    }
    return polyline.back();
}

/// Makes `indices` 0 to `count - 1`.
inline void number(StdVector<std::uint32_t>& indices, std::size_t count) {
    indices.resize(count);
    std::iota(indices.begin(), indices.end(), std::uint32_t{0});
}

/// Sorts by rising `key(index)`, and by index on a tie.
template <class Key>
void sort_by(std::span<std::uint32_t> indices, const Key& key) {
    std::sort(indices.begin(), indices.end(), [&](std::uint32_t a, std::uint32_t b) {
        const auto key_a = key(a);
        const auto key_b = key(b);
        return key_a < key_b || (!(key_b < key_a) && a < b);
    });
}

} // namespace TACTICA_NAMESPACE::formation::detail
