#pragma once

// Steps on single vectors that give no NaN for any finite input.

#include <tactica/boids/detail/obstacles.hpp>

namespace TACTICA_NAMESPACE::boids::detail {

template <GlmVector Vec>
[[nodiscard]] Vec bounded(Vec v) noexcept {
    constexpr auto limit = vast<ScalarOf<Vec>>;
    for (int axis = 0; axis < dimensions<Vec>; ++axis) v[axis] = detail::clamped(v[axis], -limit, limit);
    return v;
}

template <GlmVector Vec>
[[nodiscard]] Vec way(const Vec& from, const Vec& to) noexcept {
    return detail::bounded(Vec(to - from));
}

template <GlmVector Vec>
[[nodiscard]] Vec x_axis() noexcept {
    Vec axis(0);
    axis.x = 1;
    return axis;
}

/// `columns` holds one array for each axis.
template <GlmVector Vec, class Columns>
[[nodiscard]] Vec vector_at(const Columns& columns, std::size_t row) noexcept {
    return detail::to_glm<Vec>(LaneVector<ScalarOf<Vec>, dimensions<Vec>>::load(columns, row));
}

template <GlmVector Vec, class Columns>
void put(Columns& columns, std::size_t row, const Vec& v) noexcept {
    LaneVector<ScalarOf<Vec>, dimensions<Vec>>::broadcast(v).store(columns, row);
}

/// The part of `v` that is square to the unit vector `axis`.
template <GlmVector Vec>
[[nodiscard]] Vec part_across(const Vec& v, const Vec& axis) noexcept {
    return v - axis * detail::dot(v, axis);
}

/// A unit vector square to the unit `heading`; in 2D its left.
template <GlmVector Vec>
[[nodiscard]] Vec any_side(const Vec& heading) noexcept {
    return detail::to_glm<Vec>(
        detail::sideways(LaneVector<ScalarOf<Vec>, dimensions<Vec>>::broadcast(heading)));
}

/// The unit vector square to `heading` on the side where `v` lies, or any if it lies straight ahead or
/// behind.
template <GlmVector Vec>
[[nodiscard]] Vec side_toward(const Vec& heading, const Vec& v) noexcept {
    const Vec across = detail::part_across(detail::direction_or(v, heading), heading);
    const auto sine = detail::length(across);
    if (sine < ScalarOf<Vec>(least_sine)) return detail::any_side(heading);
    return detail::direction_or(detail::part_across(Vec(across / sine), heading), heading);
}

/// Calls `visit(side)` for unit vectors evenly round the unit `heading`: two in 2D, and four in 3D.
template <GlmVector Vec, class Visit>
void for_each_side(const Vec& heading, const Visit& visit) {
    const Vec side = detail::any_side(heading);
    visit(side);
    visit(Vec(-side));
    if constexpr (dimensions<Vec> == 3) {
        visit(detail::cross(heading, side));
        visit(detail::cross(side, heading));
    }
}

} // namespace TACTICA_NAMESPACE::boids::detail
