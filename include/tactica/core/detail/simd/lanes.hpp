#pragma once

// The lane type. A kernel is a template over `L`, which is `Lanes<T>` in a batch and plain `T` in a single
// call, with one entity per lane. Masks combine with && || and !, and both sides are always evaluated.
// each_set.inl explains how one kernel comes to run on several instruction sets.

#include <tactica/core/detail/simd/dispatch.hpp>
#include <tactica/core/detail/simd/padding.hpp>
#include <tactica/core/detail/simd/scalar.hpp>
#include <tactica/core/simd.hpp>
#include <tactica/core/vector.hpp>

#if defined(TACTICA_DETAIL_DISPATCHES) || (defined(TACTICA_DETAIL_X86) && defined(__AVX2__))
#include <immintrin.h>
#elif defined(TACTICA_DETAIL_X86)
#include <emmintrin.h>
#elif !defined(TACTICA_DETAIL_SCALAR) && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif !defined(TACTICA_DETAIL_SCALAR)
#include <arm_neon.h>
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace TACTICA_NAMESPACE::detail {

inline constexpr std::array<float, most_lanes> first_whole_numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                   8, 9, 10, 11, 12, 13, 14, 15};

/// For each mask of up to eight lanes, the lanes that are set and how many they are.
struct SetLanes {
    static constexpr std::uint32_t width = 8;

    std::array<std::array<std::uint32_t, width>, 1 << width> lanes{};
    std::array<std::uint8_t, 1 << width> counts{};

    constexpr SetLanes() noexcept {
        for (std::uint32_t mask = 0; mask < counts.size(); ++mask) {
            for (std::uint32_t lane = 0; lane < width; ++lane) {
                if ((mask >> lane & 1) != 0) lanes[mask][counts[mask]++] = lane;
            }
        }
    }
};

inline constexpr SetLanes set_lanes;

} // namespace TACTICA_NAMESPACE::detail

#define TACTICA_DETAIL_KERNELS "tactica/core/detail/simd/lanes.inl"
#include <tactica/core/detail/simd/each_set.inl>
