#pragma once

// Angles between unit vectors, with no special axis and no trouble at 0 or half a turn.

#include <tactica/core/math.hpp>
#include <tactica/intercept/detail/careful.hpp>

#include <cmath>
#include <cstddef>

namespace TACTICA_NAMESPACE::intercept::detail {

/// The unit vector along `v`, or `fallback` if it is zero or not finite.
template <GlmVector Vec>
[[nodiscard]] Precise<dimensions<Vec>> heading_of(const Vec& v,
                                                  const Precise<dimensions<Vec>>& fallback) noexcept {
    return detail::unit_or(Precise<dimensions<Vec>>::broadcast(v), fallback);
}

template <GlmVector Vec>
[[nodiscard]] Precise<dimensions<Vec>> straight_at(const Vec& target, const Vec& shooter,
                                                   const Precise<dimensions<Vec>>& fallback) noexcept {
    using Wide = Precise<dimensions<Vec>>;
    return detail::unit_or(Wide::broadcast(target) - Wide::broadcast(shooter), fallback);
}

/// Kahan's formula.
template <int Dimensions>
[[nodiscard]] double angle_between(const Precise<Dimensions>& a, const Precise<Dimensions>& b) noexcept {
    return 2 * math::atan2(detail::size_of(a - b), detail::size_of(a + b));
}

/// Some unit vector square to `heading`; in 2D, its left.
template <int Dimensions>
[[nodiscard]] Precise<Dimensions> side_of(const Precise<Dimensions>& heading) noexcept {
    if constexpr (Dimensions == 2) {
        return {{-heading[1], heading[0]}};
    } else {
        const auto side = std::abs(heading[2]) < 0.5 ? Precise<3>{{-heading[1], heading[0], 0}}
                                                     : Precise<3>{{0, -heading[2], heading[1]}};
        return detail::unit_or(side, side);
    }
}

/// `heading` turned by `angle` towards `side`, which is square to it.
template <int Dimensions>
[[nodiscard]] Precise<Dimensions> tilted(const Precise<Dimensions>& heading, const Precise<Dimensions>& side,
                                         double angle) noexcept {
    return detail::unit_or(heading * math::cos(angle) + side * math::sin(angle), heading);
}

/// `from` turned the short way towards `to`, by at most `angle`.
template <int Dimensions>
[[nodiscard]] Precise<Dimensions> turned(const Precise<Dimensions>& from, const Precise<Dimensions>& to,
                                         double angle) noexcept {
    if (angle <= 0) return from;
    if (angle >= detail::angle_between(from, to)) return to;
    const Precise<Dimensions> any_side = detail::side_of(from);
    if constexpr (Dimensions == 2) {
        return detail::tilted(from, detail::cross(from, to) < 0 ? -any_side : any_side, angle);
    } else {
        return detail::tilted(from, detail::unit_or(detail::cross(detail::cross(from, to), from), any_side),
                              angle);
    }
}

} // namespace TACTICA_NAMESPACE::intercept::detail
