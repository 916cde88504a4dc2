// Searches one leaf of the forest, a unit in each lane. The columns can be read a register past `count`.

namespace TACTICA_NAMESPACE::combat::detail::TACTICA_DETAIL_SET {

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L squared_distances(const float* xs, const float* ys,
                                                        glm::vec2 point) noexcept {
    const L x = detail::load<L>(xs) - L(point.x);
    const L y = detail::load<L>(ys) - L(point.y);
    return x * x + y * y;
}

/// A bit for each unit within `distance` of `point`, plus its size if `sizes` is given. Those from `count` on
/// mean nothing.
template <class L = Lanes<float>>
[[nodiscard]] std::uint64_t find_within(const float* xs, const float* ys, const float* sizes,
                                        std::uint32_t count, glm::vec2 point, float distance) noexcept {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        const L limit = sizes != nullptr ? L(distance) + detail::load<L>(sizes + i) : L(distance);
        bits |= std::uint64_t{detail::mask_bits(detail::squared_distances<L>(xs + i, ys + i, point) <=
                                                limit * limit)}
                << i;
    }
    return bits;
}

/// The index of the least; of equals, the first.
template <class L = Lanes<float>>
[[nodiscard]] std::uint32_t first_least(const LeafDistances& distances, std::uint32_t count) noexcept {
    L lanes(beyond_all);
    for (std::size_t i = 0; i < count; i += lane_count<L>)
        lanes = detail::lesser(lanes, detail::load<L>(&distances[i]));
    const L least(detail::least_lane(lanes));
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        bits |= std::uint64_t{detail::mask_bits(detail::load<L>(&distances[i]) <= least)} << i;
    }
    return static_cast<std::uint32_t>(std::countr_zero(bits));
}

/// Fills in the distances, and returns `first_least` of them.
template <class L = Lanes<float>>
[[nodiscard]] std::uint32_t measure_leaf(const float* xs, const float* ys, std::uint32_t count,
                                         glm::vec2 point, LeafDistances& distances) noexcept {
    L lanes_left = L(to_float(count)) - detail::lane_numbers<L>();
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        detail::store(&distances[i],
                      detail::select(lanes_left > L(0.0f),
                                     detail::squared_distances<L>(xs + i, ys + i, point), L(beyond_all)));
        lanes_left -= L(to_float(lane_count<L>));
    }
    return detail::first_least<L>(distances, count);
}

} // namespace TACTICA_NAMESPACE::combat::detail::TACTICA_DETAIL_SET
