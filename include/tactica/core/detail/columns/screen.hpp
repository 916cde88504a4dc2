#pragma once

// The one rule for a unit's bad numbers, which formation, combat and avoidance share. A NaN or an infinity
// has the unit skipped: it is left as it is, and no other unit sees it. Any other number outside its field's
// limits counts as the nearer limit, so a radius or a speed below 0 counts as 0.

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/detail/simd/lanes.hpp>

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

} // namespace TACTICA_NAMESPACE::detail

#define TACTICA_DETAIL_KERNELS "tactica/core/detail/columns/screen.inl"
#include <tactica/core/detail/simd/each_set.inl>

namespace TACTICA_NAMESPACE::detail {

/// The first index in [begin, end) of a NaN or an infinity, or else `end`.
template <class T>
[[nodiscard]] std::size_t find_not_finite(const T* values, std::size_t begin, std::size_t end) noexcept {
    begin = TACTICA_DETAIL_DISPATCH(skip_finite<T>)(values, begin, end);
    while (begin < end && detail::is_finite(values[begin])) ++begin;
    return begin;
}

/// Applies the rule to `count` values, and sets `skipped[i]` where one is not finite. That one becomes 0.
inline void screen(float* values, std::size_t count, FieldLimits limits, std::uint8_t* skipped) noexcept {
    for (std::size_t i = TACTICA_DETAIL_DISPATCH(screen_in_lanes<>)(values, count, limits); i < count; ++i) {
        if (!detail::is_finite(values[i])) {
            skipped[i] = 1;
            values[i] = 0;
        }
        values[i] = lesser(greater(values[i], limits.low), limits.high);
    }
}

} // namespace TACTICA_NAMESPACE::detail
