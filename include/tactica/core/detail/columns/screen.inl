namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET {

/// Holds values within the limits, a register at a time, until it meets a NaN or an infinity. Returns how
/// many it has done. It compares no NaN, which would raise a floating-point flag.
template <class L = Lanes<float>>
[[nodiscard]] std::size_t screen_in_lanes(float* values, std::size_t count, FieldLimits limits) noexcept {
    const L low(limits.low);
    const L high(limits.high);
    std::size_t done = 0;
    for (; done + lane_count<L> <= count; done += lane_count<L>) {
        const L value = detail::load<L>(values + done);
        if (!detail::all(detail::is_finite(value))) break;
        detail::store(values + done, detail::lesser(detail::greater(value, low), high));
    }
    return done;
}

/// Where the first register from `begin` on starts that holds a NaN or an infinity, or reaches past `end`.
template <class T, class L = Lanes<T>>
[[nodiscard]] std::size_t skip_finite(const T* values, std::size_t begin, std::size_t end) noexcept {
    while (begin + lane_count<L> <= end && detail::all(detail::is_finite(detail::load<L>(values + begin)))) {
        begin += lane_count<L>;
    }
    return begin;
}

} // namespace TACTICA_NAMESPACE::detail::TACTICA_DETAIL_SET
