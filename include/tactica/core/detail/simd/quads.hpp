#pragma once

// Turns four neighbouring floats of each lane's entity into four lane values, and back.

#include <tactica/core/simd.hpp>

#include <array>
#include <cstddef>
#include <cstring>

namespace TACTICA_NAMESPACE::detail {

/// Swaps the rows and columns of each square of four lanes.
template <class Ops>
[[nodiscard]] TACTICA_DETAIL_INLINE std::array<Wide<float, Ops>, 4>
transposed(const std::array<Wide<float, Ops>, 4>& rows) noexcept {
    using L = Wide<float, Ops>;
    const auto even_low = Ops::interleave_low(rows[0].lanes, rows[2].lanes);
    const auto even_high = Ops::interleave_high(rows[0].lanes, rows[2].lanes);
    const auto odd_low = Ops::interleave_low(rows[1].lanes, rows[3].lanes);
    const auto odd_high = Ops::interleave_high(rows[1].lanes, rows[3].lanes);
    return {L(Ops::interleave_low(even_low, odd_low)), L(Ops::interleave_high(even_low, odd_low)),
            L(Ops::interleave_low(even_high, odd_high)), L(Ops::interleave_high(even_high, odd_high))};
}

/// Lane k of result i is `quad_of(k)[i]`.
template <class L, class QuadOf>
[[nodiscard]] TACTICA_DETAIL_INLINE std::array<L, 4> load_quads(const QuadOf& quad_of) noexcept {
    if constexpr (lane_count<L> == 1) {
        std::array<L, 4> quad{};
        std::memcpy(quad.data(), quad_of(0), sizeof quad);
        return quad;
    } else {
        const auto row = [&](std::size_t lane) {
            if constexpr (lane_count<L> == 4) {
                return detail::load<L>(quad_of(lane));
            } else {
                return L(LaneTraits<L>::Operations::load_halves(quad_of(lane), quad_of(lane + 4)));
            }
        };
        return detail::transposed(std::array<L, 4>{row(0), row(1), row(2), row(3)});
    }
}

/// The same in the other direction.
template <class L, class QuadOf>
TACTICA_DETAIL_INLINE void store_quads(const QuadOf& quad_of, const std::array<L, 4>& values) noexcept {
    if constexpr (lane_count<L> == 1) {
        std::memcpy(quad_of(0), values.data(), sizeof values);
    } else {
        const std::array<L, 4> rows = detail::transposed(values);
        const auto store_row = [&](std::size_t lane) {
            if constexpr (lane_count<L> == 4) {
                detail::store(quad_of(lane), rows[lane]);
            } else {
                LaneTraits<L>::Operations::store_halves(quad_of(lane), quad_of(lane + 4), rows[lane].lanes);
            }
        };
        store_row(0);
        store_row(1);
        store_row(2);
        store_row(3);
    }
}

} // namespace TACTICA_NAMESPACE::detail
