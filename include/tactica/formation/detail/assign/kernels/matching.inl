namespace TACTICA_NAMESPACE::formation::detail::TACTICA_DETAIL_SET {

/// `count` is a multiple of `most_lanes`.
template <class L = Lanes<float>>
[[nodiscard]] BestSlots find_best_slots(const PricedSlots& slots, std::size_t count,
                                        glm::vec2 unit) noexcept {
    L best(unaffordable);
    L second(unaffordable);
    L chosen(0.0f);
    L indices = detail::lane_numbers<L>();
    for (std::size_t first = 0; first < count; first += lane_count<L>) {
        const L x = detail::load<L>(slots.xs + first) - L(unit.x);
        const L y = detail::load<L>(slots.ys + first) - L(unit.y);
        const L cost = x * x + y * y + detail::load<L>(slots.prices + first);
        chosen = detail::select(cost < best, indices, chosen);
        second = detail::lesser(second, detail::greater(cost, best));
        best = detail::lesser(cost, best);
        indices += L(to_float(lane_count<L>));
    }
    const float least = detail::least_lane(best);
    const LaneMask<L> is_least = best == L(least);
    const float slot = detail::least_lane(detail::select(is_least, chosen, L(unaffordable)));
    return {least, detail::least_lane(detail::select(is_least && chosen == L(slot), second, best)), slot};
}

/// The first unit from `first` on that would shorten the way by trading slots with `unit`. It is `count` or
/// more if there is none. The columns can be read a register past `count`.
template <class L = Lanes<float>>
[[nodiscard]] std::size_t find_swap(const HeldSlots& held, std::size_t unit, std::size_t first,
                                    std::size_t count) noexcept {
    const auto apart = [&](const float* column) { return L(column[unit]) - detail::load<L>(column + first); };
    for (; first < count; first += lane_count<L>) {
        const L alignment =
            apart(held.unit_xs) * apart(held.slot_xs) + apart(held.unit_ys) * apart(held.slot_ys);
        if (const unsigned gains = detail::mask_bits(alignment < L(0.0f)); gains != 0) {
            return first + static_cast<std::size_t>(std::countr_zero(gains));
        }
    }
    return count;
}

} // namespace TACTICA_NAMESPACE::formation::detail::TACTICA_DETAIL_SET
