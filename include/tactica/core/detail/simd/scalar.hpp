#pragma once

// The lane operations on plain float, double and bool. They define what every instruction set must give.

#include <tactica/core/detail/bits.hpp>

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::detail {

template <std::floating_point T>
void store(T* to, T value) noexcept {
    *to = value;
}

template <std::floating_point T>
[[nodiscard]] T select(bool mask, T if_set, T if_clear) noexcept {
    return mask ? if_set : if_clear;
}

/// `value` where the mask is set and +0 elsewhere; cheaper than `select`.
template <std::floating_point T>
[[nodiscard]] T keep(bool mask, T value) noexcept {
    return mask ? value : T(0);
}

/// `sum + term` where the mask is set, and `sum` elsewhere. The sum must not be -0, which one that starts at
/// +0 never is.
template <std::floating_point T>
[[nodiscard]] T add_where(bool mask, T sum, T term) noexcept {
    return mask ? sum + term : sum;
}

/// The least of all lanes. None may be a NaN or -0.
[[nodiscard]] inline float least_lane(float value) noexcept {
    return value;
}

/// Stores a whole number whose size is below 2^31, in two's complement.
inline void store_integers(std::uint32_t* to, float value) noexcept {
    *to = static_cast<std::uint32_t>(static_cast<std::int32_t>(value));
}

/// `b` when they are equal or unordered.
template <std::floating_point T>
[[nodiscard]] T lesser(T a, T b) noexcept {
    return a < b ? a : b;
}

/// `b` when they are equal or unordered.
template <std::floating_point T>
[[nodiscard]] T greater(T a, T b) noexcept {
    return a > b ? a : b;
}

template <std::floating_point T>
[[nodiscard]] T square_root(T value) noexcept {
    return std::sqrt(value);
}

template <std::floating_point T>
[[nodiscard]] T absolute(T value) noexcept {
    return std::abs(value);
}

/// Rounds toward zero; the size of `value` must be below 2^31.
template <std::floating_point T>
[[nodiscard]] T truncated(T value) noexcept {
    return static_cast<T>(static_cast<std::int32_t>(value));
}

[[nodiscard]] inline bool any(bool mask) noexcept {
    return mask;
}

[[nodiscard]] inline bool all(bool mask) noexcept {
    return mask;
}

/// Bit i is lane i.
[[nodiscard]] inline unsigned mask_bits(bool mask) noexcept {
    return mask ? 1 : 0;
}

} // namespace TACTICA_NAMESPACE::detail
