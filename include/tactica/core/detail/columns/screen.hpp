#pragma once

// The one rule for a unit's bad numbers, which formation, combat and avoidance share. A NaN or an infinity
// has the unit skipped: it is left as it is, and no other unit sees it. Any other number outside its field's
// limits counts as the nearer limit, so a radius or a speed below 0 counts as 0.

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/detail/simd/scalar.hpp>
#include <tactica/core/simd.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::detail {

struct FieldLimits {
    float low;
    float high;
};

/// In metres. The square of a sum of a few stays finite.
inline constexpr float largest_coordinate = 1e15f;
/// A radius in metres, or a speed in metres per second. The product of four stays finite.
inline constexpr float largest_size = 1e9f;

inline constexpr FieldLimits coordinate_limits{-largest_coordinate, largest_coordinate};
inline constexpr FieldLimits velocity_limits{-largest_size, largest_size};
inline constexpr FieldLimits size_limits{0, largest_size};

/// Whether all are within the limits. It compares no NaN, which would raise a floating-point flag.
template <class L>
[[nodiscard]] bool are_within(const float* values, std::size_t count, FieldLimits limits) noexcept {
    LaneMask<L> holds(true);
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        const L value = detail::load<L>(values + i);
        const LaneMask<L> is_number = detail::is_finite(value);
        const L number = detail::keep(is_number, value);
        holds = holds && is_number && number >= L(limits.low) && number <= L(limits.high);
    }
    return detail::all(holds);
}

/// Applies the rule to `count` values, and sets `skipped[i]` where one is not finite. That one becomes 0.
inline void screen(float* values, std::size_t count, FieldLimits limits, std::uint8_t* skipped) noexcept {
    const std::size_t whole = count - count % lane_count<Lanes<float>>;
    for (std::size_t i = are_within<Lanes<float>>(values, whole, limits) ? whole : 0; i < count; ++i) {
        if (!detail::is_finite(values[i])) {
            skipped[i] = 1;
            values[i] = 0;
        }
        if (values[i] < limits.low) values[i] = limits.low;
        if (values[i] > limits.high) values[i] = limits.high;
    }
}

} // namespace TACTICA_NAMESPACE::detail
