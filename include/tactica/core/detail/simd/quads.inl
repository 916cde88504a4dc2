// Turns up to four neighbouring floats of each lane's entity into one lane value for each.

namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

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

/// Lane k of result i is `quad_of(k)[i]`, for each i below `Count`. Only registers of eight lanes or more can
/// read fewer than four.
template <class L, std::size_t Count = 4, class QuadOf>
[[nodiscard]] TACTICA_DETAIL_INLINE std::array<L, 4> load_quads(const QuadOf& quad_of) noexcept {
    static_assert(Count == 4 || lane_count<L> > 4);
    if constexpr (lane_count<L> == 1) {
        std::array<L, 4> quad{};
        std::memcpy(quad.data(), quad_of(0), sizeof quad);
        return quad;
    } else if constexpr (lane_count<L> == 4) {
        return detail::transposed(std::array<L, 4>{detail::load<L>(quad_of(0)), detail::load<L>(quad_of(1)),
                                                   detail::load<L>(quad_of(2)), detail::load<L>(quad_of(3))});
    } else {
        using Ops = typename LaneTraits<L>::Operations;
        return detail::transposed(std::array<L, 4>{
            L(Ops::template load_quads<Count>(quad_of, 0)), L(Ops::template load_quads<Count>(quad_of, 1)),
            L(Ops::template load_quads<Count>(quad_of, 2)), L(Ops::template load_quads<Count>(quad_of, 3))});
    }
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
