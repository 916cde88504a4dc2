namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

/// Writes the cell of each coordinate, counted from 0 in two's complement, a register at a time. It stops at
/// one that is not finite or lies 2^24 cells out, and returns how many it has done.
template <class L = Lanes<float>>
[[nodiscard]] std::size_t find_near_cells(const float* coordinates, std::size_t count, float cells_per_unit,
                                          std::uint32_t* cells) noexcept {
    std::size_t done = 0;
    for (; done + lane_count<L> <= count; done += lane_count<L>) {
        const L scaled = detail::load<L>(coordinates + done) * L(cells_per_unit);
        const LaneMask<L> is_number = detail::is_finite(scaled);
        if (!detail::all(is_number && detail::absolute(detail::keep(is_number, scaled)) < L(0x1p24f))) break;
        const L whole = detail::truncated(scaled);
        detail::store_integers(cells + done, whole - detail::keep(scaled < whole, L(1.0f)));
    }
    return done;
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
