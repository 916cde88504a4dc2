// Vector steps on lanes that give no NaN for any finite input.

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L clamped(L value, LaneScalar<L> low, LaneScalar<L> high) noexcept {
    return detail::lesser(detail::greater(value, L(low)), L(high));
}

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L positive_part(L value) noexcept {
    return detail::greater(value, L(LaneScalar<L>(0)));
}

template <class L, int D>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, D> bounded(const LaneVector<L, D>& v) noexcept {
    constexpr auto limit = vast<LaneScalar<L>>;
    return LaneVector<L, D>::generate(
        [&](std::size_t axis) { return detail::clamped(v[axis], -limit, limit); });
}

/// A vector as a direction, which is zero if it has none, and a length.
template <class L, int D>
struct Polar {
    LaneVector<L, D> unit;
    L length;

    [[nodiscard]] LaneMask<L> has_direction() const noexcept { return length > L(negligible<LaneScalar<L>>); }
};

/// `v` must be bounded.
template <class L, int D>
[[nodiscard]] TACTICA_DETAIL_INLINE Polar<L, D> polar(const LaneVector<L, D>& v) noexcept {
    using T = LaneScalar<L>;
    const L length = detail::square_root(detail::dot(v, v));
    const L inverse = L(T(1)) / detail::greater(length, L(negligible<T>));
    return {v * detail::keep(length > L(negligible<T>), inverse), length};
}

/// `v`, shortened to `limit` if it is longer. The limit must be above 0.
template <class L, int D>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, D> shortened(const LaneVector<L, D>& v,
                                                               LaneScalar<L> limit) noexcept {
    const LaneVector<L, D> safe = detail::bounded(v);
    return safe * (L(limit) / detail::greater(detail::square_root(detail::dot(safe, safe)), L(limit)));
}

/// A unit vector square to `heading`, opposite for opposite headings; the x axis if there is no heading.
template <class L, int D>
[[nodiscard]] LaneVector<L, D> sideways(const LaneVector<L, D>& heading) noexcept {
    using V = LaneVector<L, D>;
    V side = V::zero();
    side[0] = -heading[1];
    side[1] = heading[0];
    if constexpr (D == 3) {
        side = detail::select(detail::absolute(heading[0]) > detail::absolute(heading[2]), side,
                              V{{side[2], -heading[2], heading[1]}});
    }
    Polar<L, D> result = detail::polar(side);
    result.unit[0] = detail::select(result.has_direction(), result.unit[0], L(LaneScalar<L>(1)));
    return result.unit;
}

/// A unit vector of its own for each index, to break ties between boids that are alike in all else.
template <class L, int D>
[[nodiscard]] LaneVector<L, D> own_directions(const std::array<std::uint32_t, most_lanes>& indices) noexcept {
    using T = LaneScalar<L>;
    std::array<std::array<T, most_lanes>, D> columns{};
    for (std::size_t lane = 0; lane < lane_count<L>; ++lane) {
        std::uint64_t bits = scramble(indices[lane]);
        for (auto& column : columns) {
            column[lane] = static_cast<T>(static_cast<std::int32_t>(bits & 0xf'ffff)) - T(0x7'ffff) - T(0.5);
            bits >>= 20;
        }
    }
    return detail::polar(LaneVector<L, D>::load(columns, 0)).unit;
}

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
