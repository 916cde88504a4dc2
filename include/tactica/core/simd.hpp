#pragma once

// The lane type. A kernel is a template over `L`, which is `Lanes<T>` in a batch and plain `T` in a single
// call, with one entity per lane. Masks combine with && || and !, and both sides are always evaluated.

#include <tactica/core/detail/simd/scalar.hpp>
#include <tactica/core/detail/simd/wide.hpp>

#include <cstddef>
#include <cstdint>

#if defined(TACTICA_NO_SIMD)
#define TACTICA_DETAIL_SCALAR
#elif defined(__AVX2__)
#include <tactica/core/detail/simd/avx2.hpp>
#elif defined(__wasm_simd128__)
#include <tactica/core/detail/simd/wasm.hpp>
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <tactica/core/detail/simd/neon.hpp>
#elif defined(__SSE2__) || defined(_M_X64)
#include <tactica/core/detail/simd/sse2.hpp>
#else
#define TACTICA_DETAIL_SCALAR
#endif

namespace TACTICA_NAMESPACE {
namespace detail {

#ifdef TACTICA_DETAIL_SCALAR
inline namespace scalar {
inline constexpr const char* instruction_set_name = "scalar";

/// Copies one index for each lane of floats, adding `offset`.
inline void offset_indices(std::uint32_t* to, const std::uint32_t* from, std::uint32_t offset) noexcept {
    *to = *from + offset;
}
} // namespace scalar

template <class T>
using Lanes = T;
#else
template <class T>
using Lanes = Wide<T, Native<T>>;
#endif

template <class L>
using LaneScalar = typename LaneTraits<L>::Scalar;
template <class L>
using LaneMask = typename LaneTraits<L>::Mask;
template <class L>
inline constexpr std::size_t lane_count = LaneTraits<L>::width;

/// Arrays are padded to this on every instruction set, so that their sizes never depend on one.
inline constexpr std::size_t most_lanes = 8;

[[nodiscard]] constexpr std::size_t padded(std::size_t count) noexcept {
    return (count + most_lanes - 1) / most_lanes * most_lanes;
}

/// In bytes. A register that straddles two cache lines costs two loads.
inline constexpr std::size_t column_alignment = 32;
/// The spare numbers that `aligned_start` needs.
inline constexpr std::size_t alignment_slack = column_alignment / sizeof(float);

template <class Numbers>
[[nodiscard]] auto* aligned_start(Numbers& numbers) noexcept {
    const auto address = reinterpret_cast<std::uintptr_t>(numbers.data());
    return numbers.data() + (0 - address) % column_alignment / sizeof(numbers[0]);
}

/// Needs no alignment.
template <class L>
[[nodiscard]] L load(const LaneScalar<L>* from) noexcept {
    return LaneTraits<L>::load(from);
}

} // namespace detail

/// What batches run on: "scalar", "SSE2", "AVX2", "NEON" or "wasm SIMD".
constexpr const char* instruction_set = detail::instruction_set_name;

} // namespace TACTICA_NAMESPACE
