#pragma once

#include <tactica/core/config.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace TACTICA_NAMESPACE::detail {

template <std::floating_point T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

// These take references and use memcpy: under -ffast-math a compiler assumes that a float passed by value is
// finite, and some supported standard libraries lack std::bit_cast.
template <std::floating_point T>
[[nodiscard]] BitsOf<T> to_bits(const T& value) noexcept {
    BitsOf<T> bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

template <std::floating_point T>
[[nodiscard]] T from_bits(BitsOf<T> bits) noexcept {
    T value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

template <std::floating_point T>
inline constexpr BitsOf<T> exponent_bits =
    static_cast<BitsOf<T>>(sizeof(T) == 4 ? 0x7f80'0000ULL : 0x7ff0'0000'0000'0000ULL);

/// Unlike std::isfinite, this holds under -ffast-math and raises no floating-point flag.
template <std::floating_point T>
[[nodiscard]] bool is_finite(const T& value) noexcept {
    return (detail::to_bits(value) & exponent_bits<T>) != exponent_bits<T>;
}

/// For a count or slot below 2^24; a signed conversion is one instruction.
[[nodiscard]] inline float to_float(std::size_t count) noexcept {
    return static_cast<float>(static_cast<std::int32_t>(count));
}

/// Asks the cache for memory that will soon be read. A function that does nothing else must be
/// TACTICA_DETAIL_INLINE, or GCC drops the calls of it.
TACTICA_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) noexcept {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// The same for the whole of `count` items.
template <class T>
TACTICA_DETAIL_INLINE void prefetch(const T* items, std::size_t count) noexcept {
    constexpr std::size_t cache_line = 64;
    const auto* const bytes = reinterpret_cast<const char*>(items);
    for (std::size_t offset = 0; offset < count * sizeof(T); offset += cache_line) prefetch(bytes + offset);
}

/// A well-spread function of one number (the SplitMix64 finaliser), for choices that need no generator.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t value) noexcept {
    value += 0x9e37'79b9'7f4a'7c15;
    value = (value ^ (value >> 30)) * 0xbf58'476d'1ce4'e5b9;
    value = (value ^ (value >> 27)) * 0x94d0'49bb'1331'11eb;
    return value ^ (value >> 31);
}

} // namespace TACTICA_NAMESPACE::detail
