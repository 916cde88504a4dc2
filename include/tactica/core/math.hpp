#pragma once

// Elementary functions built on + - * / and sqrt alone, since the standard library's differ between
// platforms. They work in double and round once for float. No result is infinite, and only a NaN gives a NaN:
// an infinity gives the function's limit, held to the largest finite value.

#include <tactica/core/detail/bits.hpp>

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

namespace TACTICA_NAMESPACE {
namespace detail::elementary {

template <std::size_t Count>
[[nodiscard]] double polynomial(const std::array<double, Count>& coefficients, double x) noexcept {
    double sum = coefficients[Count - 1];
    for (std::size_t i = Count - 1; i-- > 0;) sum = sum * x + coefficients[i];
    return sum;
}

/// Taylor coefficients 1 / first!, sign / (first + stride)!, and so on.
template <std::size_t Count>
[[nodiscard]] consteval std::array<double, Count> factorial_series(int first, int stride, double sign) {
    std::array<double, Count> terms{};
    double factorial = 1;
    double numerator = 1;
    int reached = 1;
    for (std::size_t i = 0; i < Count; ++i) {
        while (reached < first + stride * static_cast<int>(i)) factorial *= ++reached;
        terms[i] = numerator / factorial;
        numerator *= sign;
    }
    return terms;
}

/// Taylor coefficients 1/3, sign/5, 1/7, and so on.
template <std::size_t Count>
[[nodiscard]] consteval std::array<double, Count> odd_series(double sign) {
    std::array<double, Count> terms{};
    for (std::size_t i = 0; i < Count; ++i)
        terms[i] = (i % 2 == 0 ? 1 : sign) / static_cast<double>(2 * i + 3);
    return terms;
}

[[nodiscard]] inline int nearest_integer(double x) noexcept {
    return static_cast<int>(x < 0 ? x - 0.5 : x + 0.5);
}

[[nodiscard]] inline double two_to_the(int exponent) noexcept {
    return from_bits<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

// Constants in two parts, the first short enough that its product with a small integer is exact.
inline constexpr double ln2_high = 0x1.62e42feep-1;
inline constexpr double ln2_low = 0x1.a39ef35793c76p-33;
inline constexpr double half_pi_high = 0x1.921fb544p0;
inline constexpr double half_pi_low = 0x1.0b4611a626331p-34;

/// sin(x + quarter_turns * pi / 2)
[[nodiscard]] inline double sine(double x, int quarter_turns) noexcept {
    static constexpr auto sine_terms = factorial_series<8>(3, 2, -1);
    static constexpr auto cosine_terms = factorial_series<8>(2, 2, -1);
    if (!detail::is_finite(x)) {
        if (detail::to_bits(std::abs(x)) != exponent_bits<double>) return x; // a NaN
        x = 0;
    }
    if (std::abs(x) > 1e6) x = std::fmod(x, 2 * std::numbers::pi); // exact on every platform
    const int turns = nearest_integer(x * (2 / std::numbers::pi));
    const double rest = (x - turns * half_pi_high) - turns * half_pi_low;
    const double square = rest * rest;
    const int quadrant = (turns + quarter_turns) & 3;
    const double value = quadrant % 2 == 0 ? rest - rest * square * polynomial(sine_terms, square)
                                           : 1 - square * polynomial(cosine_terms, square);
    return quadrant < 2 ? value : -value;
}

/// exp(x) - 1 for |x| up to ln(2) / 2.
[[nodiscard]] inline double small_expm1(double x) noexcept {
    static constexpr auto terms = factorial_series<12>(2, 1, 1);
    return x + x * x * polynomial(terms, x);
}

[[nodiscard]] inline double exponential(double x) noexcept {
    if (x > 709.78) return (std::numeric_limits<double>::max)();
    if (x < -708) return 0;
    if (!detail::is_finite(x)) return x;
    const int twos = nearest_integer(x * std::numbers::log2e);
    const double rest = (x - twos * ln2_high) - twos * ln2_low;
    return (1 + small_expm1(rest)) * two_to_the(twos / 2) * two_to_the(twos - twos / 2);
}

[[nodiscard]] inline double exponential_minus_one(double x) noexcept {
    return std::abs(x) < 0.34 ? small_expm1(x) : exponential(x) - 1;
}

[[nodiscard]] inline double logarithm(double x) noexcept {
    static constexpr auto terms = odd_series<10>(1);
    if (!detail::is_finite(x)) return x;
    if (x <= 0) return std::numeric_limits<double>::lowest();
    const int lift = x < 0x1p-1000 ? 100 : 0; // out of the subnormal range
    const std::uint64_t bits = to_bits(x * two_to_the(lift));
    int twos = static_cast<int>(bits >> 52) - 1023 - lift;
    auto mantissa = from_bits<double>((bits & ~exponent_bits<double>) | to_bits(1.0));
    if (mantissa > std::numbers::sqrt2) {
        mantissa *= 0.5;
        ++twos;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    const double square = ratio * ratio;
    return twos * ln2_high + (2 * ratio + (2 * ratio * square * polynomial(terms, square) + twos * ln2_low));
}

/// atan(x) for x from 0 to 1.
[[nodiscard]] inline double arc_tangent(double x) noexcept {
    static constexpr auto terms = odd_series<20>(-1);
    const bool is_steep = x > std::numbers::sqrt2 - 1;
    const double rest = is_steep ? (x - 1) / (x + 1) : x;
    const double square = rest * rest;
    return (is_steep ? std::numbers::pi / 4 : 0) + (rest - rest * square * polynomial(terms, square));
}

template <std::floating_point T>
[[nodiscard]] T saturated(double x) noexcept {
    constexpr auto largest = static_cast<double>((std::numeric_limits<T>::max)());
    return static_cast<T>(x > largest ? largest : x < -largest ? -largest : x);
}

} // namespace detail::elementary

/// Elementary functions that give the same bits on every platform.
/// In double each is within 4 ulps of the true value unless its comment says otherwise; in float, within 1.
namespace math {

/// Within 3e-16 for |radians| up to 1e6. Beyond that the error grows, to about 4e-17 times the angle.
/// An infinity counts as 0.
template <std::floating_point T>
[[nodiscard]] T sin(T radians) noexcept {
    return static_cast<T>(detail::elementary::sine(static_cast<double>(radians), 0));
}

/// As accurate as `sin`. An infinity counts as 0.
template <std::floating_point T>
[[nodiscard]] T cos(T radians) noexcept {
    return static_cast<T>(detail::elementary::sine(static_cast<double>(radians), 1));
}

/// From -pi to pi; 0 at the origin. A zero of either sign counts as positive, and two infinities as equally
/// large.
template <std::floating_point T>
[[nodiscard]] T atan2(T y, T x) noexcept {
    const double rise = std::abs(static_cast<double>(y));
    const double run = std::abs(static_cast<double>(x));
    if (rise == 0 && run == 0) return 0;
    double angle = std::numbers::pi / 4;
    if (rise < run) {
        angle = detail::elementary::arc_tangent(rise / run);
    } else if (rise != run) {
        angle = std::numbers::pi / 2 - detail::elementary::arc_tangent(run / rise);
    }
    if (x < 0) angle = std::numbers::pi - angle;
    return static_cast<T>(y < 0 ? -angle : angle);
}

/// A cosine that rounding has pushed past 1 or -1 counts as 1 or -1.
template <std::floating_point T>
[[nodiscard]] T acos(T cosine) noexcept {
    const double x = cosine > 1 ? 1 : cosine < -1 ? -1 : static_cast<double>(cosine);
    return static_cast<T>(math::atan2(std::sqrt((1 - x) * (1 + x)), x));
}

/// Stops at the largest finite value, and is 0 below -708.
template <std::floating_point T>
[[nodiscard]] T exp(T x) noexcept {
    return detail::elementary::saturated<T>(detail::elementary::exponential(static_cast<double>(x)));
}

/// exp(x) - 1, accurate for small x too.
template <std::floating_point T>
[[nodiscard]] T expm1(T x) noexcept {
    return detail::elementary::saturated<T>(
        detail::elementary::exponential_minus_one(static_cast<double>(x)));
}

/// The lowest finite value for 0 and below.
template <std::floating_point T>
[[nodiscard]] T log(T x) noexcept {
    return detail::elementary::saturated<T>(detail::elementary::logarithm(static_cast<double>(x)));
}

/// 1 for an exponent of 0 or a base of 1, else 0 for a base of 0 or below. In double the error grows with the
/// result's logarithm: 4 ulps times (1 + |log(result)|).
template <std::floating_point T>
[[nodiscard]] T pow(T base, T exponent) noexcept {
    if (exponent == 0 || base == 1) return 1;
    if (base <= 0) return 0;
    return detail::elementary::saturated<T>(detail::elementary::exponential(
        static_cast<double>(exponent) * math::log(static_cast<double>(base))));
}

/// From -1 to 1.
template <std::floating_point T>
[[nodiscard]] T tanh(T x) noexcept {
    const double shrunk = detail::elementary::exponential_minus_one(-2 * std::abs(static_cast<double>(x)));
    const double size = (0 - shrunk) / (2 + shrunk);
    return static_cast<T>(x < 0 ? -size : size);
}

} // namespace math
} // namespace TACTICA_NAMESPACE
