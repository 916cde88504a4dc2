#pragma once

// Every hit of an undamped chase, in double and at any scale. The problem is first scaled by powers of two,
// so that nothing overflows. A straight chase is then a quadratic. A curved one is a quartic, which crosses
// zero at most once between two turning points, so each root is bracketed and found by search.hpp.

#include <tactica/intercept/detail/quick.hpp>
#include <tactica/intercept/detail/search.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace TACTICA_NAMESPACE::intercept::detail {

template <int Dimensions>
using Precise = LaneVector<double, Dimensions>;

template <int Dimensions>
[[nodiscard]] double largest_of(const Precise<Dimensions>& v) noexcept {
    double largest = 0;
    for (const double component : v.axes) largest = (std::max)(largest, std::abs(component));
    return largest;
}

/// The length, even where its square is out of range.
template <int Dimensions>
[[nodiscard]] double size_of(const Precise<Dimensions>& v) noexcept {
    const double square = detail::dot(v, v);
    if (square > 0x1p-900 && square < 0x1p900) return std::sqrt(square);
    const double factor = square < 1 ? 0x1p600 : 0x1p-600;
    return std::sqrt(detail::dot(v * factor, v * factor)) / factor;
}

template <int Dimensions>
[[nodiscard]] Precise<Dimensions> unit_or(const Precise<Dimensions>& v,
                                          const Precise<Dimensions>& fallback) noexcept {
    const double largest = detail::largest_of(v);
    if (largest == 0 || !detail::is_finite(v)) return fallback;
    const auto shrunk = Precise<Dimensions>::generate([&](std::size_t axis) { return v[axis] / largest; });
    return shrunk * (1 / detail::size_of(shrunk));
}

template <int Dimensions>
[[nodiscard]] Precise<Dimensions> first_axis() noexcept {
    return Precise<Dimensions>::generate([](std::size_t axis) { return axis == 0 ? 1.0 : 0.0; });
}

/// Up to four different times, rising.
struct Times {
    std::array<double, 4> values{};
    std::size_t count = 0;

    void add(double time) noexcept {
        if (count < values.size() && (count == 0 || time > values[count - 1])) values[count++] = time;
    }

    [[nodiscard]] const double* begin() const noexcept { return values.data(); }
    [[nodiscard]] const double* end() const noexcept { return values.data() + count; }
};

/// The positive roots of a t^2 + 2 b t + c, whose discriminant b^2 - a c the caller works out.
inline void add_quadratic_roots(Times& times, double a, double b, double c, double discriminant) noexcept {
    if (discriminant < 0) return;
    const double sum = b < 0 ? std::sqrt(discriminant) - b : -(std::sqrt(discriminant) + b);
    const double near_root = sum != 0 ? c / sum : 0;
    const double far_root = a != 0 ? sum / a : 0;
    if (near_root > 0) times.add(near_root);
    if (far_root > 0 && discriminant > 0) times.add(far_root);
}

template <int Dimensions>
void add_straight_hits(Times& times, const Chase<double, Dimensions>& chase) noexcept {
    // This form of the discriminant keeps its digits when the target is much faster than the shot.
    const auto along = chase.offset * chase.speed - chase.velocity * chase.radius;
    const auto across = detail::cross(chase.offset, chase.velocity);
    double discriminant = detail::dot(along, along);
    if constexpr (Dimensions == 2) {
        discriminant -= across * across;
    } else {
        discriminant -= detail::dot(across, across);
    }
    const Quartic<double> quartic = detail::quartic_of(chase);
    // At equal speeds the other form is exact, where this one could round to either side of zero.
    if (quartic.c2 >= 0 ? quartic.c2 == 0 : quartic.c0 >= 0)
        discriminant = quartic.h1 * quartic.h1 - quartic.c2 * quartic.c0;
    detail::add_quadratic_roots(times, quartic.c2, quartic.h1, quartic.c0, discriminant);
}

/// The roots up to `end` of a function that crosses zero at most once between one of `turns` and the next.
template <class Function>
void add_roots_between(Times& roots, const Function& function, const Times& turns, double end) noexcept {
    Sample from{0, function(0.0)};
    for (std::size_t i = 0; i <= turns.count && from.time < end; ++i) {
        const double time = i < turns.count ? (std::min)(turns.values[i], end) : end;
        const Sample to{time, function(time)};
        if (to.value == 0) {
            roots.add(time);
        } else if (from.value != 0 && from.is_above() != to.is_above()) {
            roots.add(detail::root_between(function, from, to));
        }
        from = to;
    }
}

/// The quartic's inflections fence in its turning points, and those fence in its roots.
template <int Dimensions>
void add_curved_hits(Times& times, const Chase<double, Dimensions>& chase) noexcept {
    const auto [c0, h1, c2, h3, c4] = detail::quartic_of(chase);
    const double bend = std::sqrt(c4);
    const double end = 2 * ((detail::size_of(chase.velocity) + chase.speed) / bend +
                            std::sqrt((detail::size_of(chase.offset) + chase.radius) / bend));
    Times inflections;
    detail::add_quadratic_roots(inflections, 6 * c4, 3 * h3, c2, 9 * h3 * h3 - 6 * c4 * c2);
    Times turns;
    const auto slope = [&](double time) { return detail::quartic_of(chase.after(time)).h1; };
    detail::add_roots_between(turns, slope, inflections, end);
    const auto gap = [&](double time) {
        return detail::size_of(chase.offset_at(time)) - chase.radius_at(time);
    };
    detail::add_roots_between(times, gap, turns, end);
}

[[nodiscard]] inline int exponent_of(double size) noexcept {
    int exponent = 0;
    (void)std::frexp(size, &exponent);
    return exponent;
}

template <int Dimensions>
[[nodiscard]] Precise<Dimensions> times_two_to_the(const Precise<Dimensions>& v, int exponent) noexcept {
    return Precise<Dimensions>::generate([&](std::size_t axis) { return std::ldexp(v[axis], exponent); });
}

template <int Dimensions>
[[nodiscard]] bool is_in_range(const Chase<double, Dimensions>& chase) noexcept {
    return detail::is_finite(chase.offset) && detail::is_finite(chase.velocity) &&
           detail::is_finite(chase.bend);
}

template <int Dimensions>
[[nodiscard]] Times hit_times(const Chase<double, Dimensions>& chase) noexcept {
    if (!detail::is_in_range(chase)) return {};
    // Units that are powers of two bring every number to 1 or below, and change no digit.
    const double length = (std::max)(detail::largest_of(chase.offset), chase.radius);
    const double bend = detail::largest_of(chase.bend);
    int speed_unit = exponent_of((std::max)(detail::largest_of(chase.velocity), chase.speed));
    const int length_unit = length > 0 ? exponent_of(length) : 2 * speed_unit - exponent_of(bend);
    if (bend > 0) speed_unit = (std::max)(speed_unit, (exponent_of(bend) + length_unit) / 2);
    const Chase<double, Dimensions> scaled{detail::times_two_to_the(chase.offset, -length_unit),
                                           detail::times_two_to_the(chase.velocity, -speed_unit),
                                           detail::times_two_to_the(chase.bend, length_unit - 2 * speed_unit),
                                           std::ldexp(chase.radius, -length_unit),
                                           std::ldexp(chase.speed, -speed_unit)};
    Times times;
    if (detail::size_of(scaled.offset) == scaled.radius) times.add(0);
    // A slighter bend has a fourth power too small for a double.
    if (detail::largest_of(scaled.bend) > 0x1p-250) {
        detail::add_curved_hits(times, scaled);
    } else {
        detail::add_straight_hits(times, scaled);
    }
    for (double& time : times.values) time = std::ldexp(time, length_unit - speed_unit);
    return times;
}

} // namespace TACTICA_NAMESPACE::intercept::detail
