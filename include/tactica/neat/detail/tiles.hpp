#pragma once

// Moves agents' rows into and out of a tile, in which each slot holds one value for each agent.

#include <tactica/core/detail/simd/quads.hpp>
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
        for (; slot + 4 <= width; slot += 4) {
            const auto values = detail::load_quads<L>([&](std::size_t lane) { return sources[lane] + slot; });
            detail::unrolled<4>(
                [&](std::size_t i) { detail::store(slots + (slot + i) * tile_width<L> + agent, values[i]); });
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
