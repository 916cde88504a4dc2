#pragma once

// Sums over GLM vectors in a fixed order; GLM's own change with its SIMD settings. Call these as
// `detail::dot`, since an unqualified call would also find GLM's.

#include <tactica/core/detail/bits.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <concepts>
#include <limits>

namespace TACTICA_NAMESPACE {

/// The vector types that the modules compute in.
template <class Vec>
concept GlmVector = std::same_as<Vec, glm::vec2> || std::same_as<Vec, glm::vec3> ||
                    std::same_as<Vec, glm::dvec2> || std::same_as<Vec, glm::dvec3>;

/// float or double.
template <GlmVector Vec>
using ScalarOf = typename Vec::value_type;

namespace detail {

// GLM's length() is not constexpr under every setting.
template <GlmVector Vec>
inline constexpr int dimensions = std::same_as<Vec, glm::vec2> || std::same_as<Vec, glm::dvec2> ? 2 : 3;

template <GlmVector Vec>
[[nodiscard]] bool is_finite(const Vec& v) noexcept {
    bool finite = detail::is_finite(v.x) && detail::is_finite(v.y);
    if constexpr (dimensions<Vec> == 3) finite = finite && detail::is_finite(v.z);
    return finite;
}

template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> dot(const Vec& a, const Vec& b) noexcept {
    ScalarOf<Vec> sum = a.x * b.x + a.y * b.y;
    if constexpr (dimensions<Vec> == 3) sum += a.z * b.z;
    return sum;
}

/// In 2D a scalar, positive when `b` lies to the left of `a`.
template <GlmVector Vec>
[[nodiscard]] auto cross(const Vec& a, const Vec& b) noexcept {
    if constexpr (dimensions<Vec> == 2) {
        return a.x * b.y - a.y * b.x;
    } else {
        return Vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }
}

template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> length_squared(const Vec& v) noexcept {
    return detail::dot(v, v);
}

template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> length(const Vec& v) noexcept {
    return std::sqrt(detail::dot(v, v));
}

template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> distance_squared(const Vec& a, const Vec& b) noexcept {
    return detail::length_squared(Vec(b - a));
}

template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> distance(const Vec& a, const Vec& b) noexcept {
    return detail::length(Vec(b - a));
}

template <GlmVector Vec>
[[nodiscard]] ScalarOf<Vec> largest_component(const Vec& v) noexcept {
    ScalarOf<Vec> largest = 0;
    for (int axis = 0; axis < dimensions<Vec>; ++axis) {
        if (std::abs(v[axis]) > largest) largest = std::abs(v[axis]);
    }
    return largest;
}

/// The unit vector along `v`, however long or short it is; `fallback` if it is zero or not finite.
template <GlmVector Vec>
[[nodiscard]] Vec direction_or(const Vec& v, const Vec& fallback) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::is_finite(v)) return fallback;
    const T largest = detail::largest_component(v);
    if (largest > T(1e-15) && largest < T(1e15)) return v / detail::length(v);
    if (largest < (std::numeric_limits<T>::min)()) return fallback;
    const Vec rescaled = v / largest;
    return rescaled / detail::length(rescaled);
}

/// `v`, shortened to `limit` if it is longer.
template <GlmVector Vec>
[[nodiscard]] Vec limited(const Vec& v, ScalarOf<Vec> limit) noexcept {
    const auto squared = detail::length_squared(v);
    if (detail::is_finite(squared) && squared <= limit * limit) return v;
    return detail::direction_or(v, Vec(0)) * limit;
}

[[nodiscard]] inline glm::vec2 left_of(glm::vec2 facing) noexcept {
    return {-facing.y, facing.x};
}

/// `v` turned by the angle whose cosine and sine are `turn`.
template <GlmVector Vec>
    requires(dimensions<Vec> == 2)
[[nodiscard]] Vec rotated(const Vec& v, const Vec& turn) noexcept {
    return Vec(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

template <GlmVector Vec>
[[nodiscard]] Vec nearest_on_segment(const Vec& point, const Vec& from, const Vec& to) noexcept {
    const Vec along = to - from;
    const auto projection = detail::dot(Vec(point - from), along);
    const auto squared = detail::length_squared(along);
    if (!(projection > 0)) return from;
    if (projection >= squared) return to;
    return from + along * (projection / squared);
}

} // namespace detail
} // namespace TACTICA_NAMESPACE
