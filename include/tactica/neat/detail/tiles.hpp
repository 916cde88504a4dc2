#pragma once

// Moves agents' rows into and out of a tile, in which each slot holds one value for each agent.

#include <tactica/core/simd.hpp>
#include <tactica/neat/detail/kernels.hpp>
#include <tactica/neat/rows.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::neat::detail {

/// Enough independent sums to hide the latency of an addition.
inline constexpr std::size_t tile_parts = 4;
template <class L>
inline constexpr std::size_t tile_width = tile_parts * lane_count<L>;

/// Swaps rows and columns.
template <class L>
TACTICA_DETAIL_INLINE void transpose(std::array<L, lane_count<L>>& square) noexcept {
    constexpr std::size_t size = lane_count<L>;
#if !defined(TACTICA_DETAIL_SCALAR) && defined(__AVX2__)
    if constexpr (size == 8) {
        std::array<L, size> pairs;
        std::array<L, size> fours;
        detail::unrolled<4>([&](std::size_t i) {
            pairs[2 * i] = L(_mm256_unpacklo_ps(square[2 * i].lanes, square[2 * i + 1].lanes));
            pairs[2 * i + 1] = L(_mm256_unpackhi_ps(square[2 * i].lanes, square[2 * i + 1].lanes));
        });
        detail::unrolled<4>([&](std::size_t i) {
            const std::size_t from = i / 2 * 4 + i % 2;
            fours[2 * i] = L(_mm256_shuffle_ps(pairs[from].lanes, pairs[from + 2].lanes, 0x44));
            fours[2 * i + 1] = L(_mm256_shuffle_ps(pairs[from].lanes, pairs[from + 2].lanes, 0xee));
        });
        detail::unrolled<4>([&](std::size_t i) {
            square[i] = L(_mm256_permute2f128_ps(fours[i].lanes, fours[i + 4].lanes, 0x20));
            square[i + 4] = L(_mm256_permute2f128_ps(fours[i].lanes, fours[i + 4].lanes, 0x31));
        });
        return;
    }
#elif !defined(TACTICA_DETAIL_SCALAR) && defined(__SSE2__) && !defined(__wasm_simd128__)
    if constexpr (size == 4) {
        _MM_TRANSPOSE4_PS(square[0].lanes, square[1].lanes, square[2].lanes, square[3].lanes);
        return;
    }
#endif
    std::array<float, size * size> numbers;
    for (std::size_t row = 0; row < size; ++row) detail::store(&numbers[row * size], square[row]);
    std::array<float, size * size> turned;
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            turned[column * size + row] = numbers[row * size + column];
        }
    }
    for (std::size_t row = 0; row < size; ++row) square[row] = detail::load<L>(&turned[row * size]);
}

/// Copies the rows of agents [first, first + count) into slots. Spare lanes repeat the last agent.
template <class L>
void gather_rows(const Rows<const float>& rows, std::size_t first, std::size_t count, std::size_t width,
                 float* slots) noexcept {
    constexpr std::size_t lanes = lane_count<L>;
    if (width == 0) return;
    for (std::size_t agent = 0; agent < tile_width<L>; agent += lanes) {
        std::array<const float*, lanes> sources{};
        detail::unrolled<lanes>([&](std::size_t lane) {
            sources[lane] = rows[first + (std::min)(agent + lane, count - 1)].data();
        });
        std::size_t slot = 0;
        for (; slot + lanes <= width; slot += lanes) {
            std::array<L, lanes> square;
            detail::unrolled<lanes>([&](std::size_t i) { square[i] = detail::load<L>(sources[i] + slot); });
            detail::transpose(square);
            detail::unrolled<lanes>(
                [&](std::size_t i) { detail::store(slots + (slot + i) * tile_width<L> + agent, square[i]); });
        }
        for (; slot < width; ++slot) {
            float* const to = slots + slot * tile_width<L> + agent;
            detail::unrolled<lanes>([&](std::size_t lane) { to[lane] = sources[lane][slot]; });
        }
    }
}

/// Holds the first `count` slots within the largest value. Bit i of the result is set if agent i's are
/// finite.
template <class L>
[[nodiscard]] std::uint32_t make_safe(float* slots, std::size_t count) noexcept {
    std::uint32_t good_agents = 0;
    for (std::size_t agent = 0; agent < tile_width<L>; agent += lane_count<L>) {
        LaneMask<L> is_good(true);
        for (std::size_t slot = 0; slot < count; ++slot) {
            float* const at = slots + slot * tile_width<L> + agent;
            is_good = detail::take_lanes<L>(at, at, largest_value) && is_good;
        }
        good_agents |= detail::mask_bits(is_good) << agent;
    }
    return good_agents;
}

template <class L>
void scatter_rows(const float* slots, std::span<const std::uint32_t> wanted_slots, std::uint32_t agents,
                  const Rows<float>& rows, std::size_t first, std::size_t count) noexcept {
    if (wanted_slots.empty()) return;
    for (std::size_t agent = 0; agent < count; ++agent) {
        if ((agents >> agent & 1) == 0) continue;
        float* to = rows[first + agent].data();
        for (const std::uint32_t slot : wanted_slots) *to++ = slots[slot * tile_width<L> + agent];
    }
}

} // namespace TACTICA_NAMESPACE::neat::detail
