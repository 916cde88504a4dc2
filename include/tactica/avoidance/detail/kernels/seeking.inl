// How near a candidate counts as, for units in lanes or for one alone.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

/// Fills each lane with `get(lane)`.
template <class L, class Get>
[[nodiscard]] TACTICA_DETAIL_INLINE L each(const Get& get) noexcept {
    std::array<float, lane_count<L>> row{};
    for (std::size_t lane = 0; lane < row.size(); ++lane) row[lane] = get(lane);
    return detail::load<L>(row.data());
}

/// The slot in each lane. Lanes past the end of the run repeat its first.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE std::array<std::uint32_t, lane_count<L>>
slots_of(SlotRun units) noexcept {
    std::array<std::uint32_t, lane_count<L>> slots{};
    for (std::uint32_t lane = 0; lane < slots.size(); ++lane)
        slots[lane] = units.begin + (lane < units.end - units.begin ? lane : 0);
    return slots;
}

/// Four floats of the struct in each lane's slot, from its `first`.
template <class L, class Struct>
[[nodiscard]] TACTICA_DETAIL_INLINE std::array<L, 4>
four_fields(const StdVector<Struct>& structs, const std::uint32_t* slots, std::size_t first = 0) noexcept {
    return detail::load_quads<L>(
        [&](std::size_t lane) { return reinterpret_cast<const float*>(&structs[slots[lane]]) + first; });
}

/// The gap of a candidate that does not count.
inline constexpr float unseen = 0x1p100f;

/// What may set a candidate apart, beside its distance.
enum class Checks : std::uint8_t {
    none,
    self, ///< It may be the seeker.
    all,  ///< It may also reach further than the range, or there are masks or limits.
};

/// Units that look for neighbours, one per lane.
template <class L>
class Seekers {
public:
    Seekers(const Bodies& crowd, SlotRun units) noexcept : crowd_(crowd), bodies_(crowd.bodies.data()) {
        const L first(to_float(units.begin));
        const LaneMask<L> is_used = first + detail::lane_numbers<L>() < L(to_float(units.end));
        slot_ = first + detail::keep(is_used, detail::lane_numbers<L>());
        detail::assign(position_, detail::select(is_used, Vec<L>::load(crowd.positions, units.begin),
                                                 Vec<L>::broadcast(crowd.positions.at(units.begin))));
        reach_ = L(crowd.range());
        if (crowd.are_reaches_equal() && !crowd.has_masked_pairs) return;
        const auto slots = detail::slots_of<L>(units);
        reach_ = detail::each<L>([&](std::size_t lane) { return crowd.reach_of(slots[lane]); });
        if (!crowd.agilities.empty()) {
            const auto [x, y, velocity_x, velocity_y] = detail::four_fields<L>(crowd.bodies, slots.data());
            detail::assign(velocity_, {{velocity_x, velocity_y}});
            stopping_time_ = detail::four_fields<L>(crowd.agilities, slots.data())[1];
        }
        for (std::size_t lane = 0; crowd.has_masked_pairs && lane < slots.size(); ++lane) {
            masks_[lane] = crowd.filters[slots[lane]].mask;
            shared_mask_ &= masks_[lane];
        }
    }

    [[nodiscard]] const Vec<L>& position() const noexcept { return position_; }
    [[nodiscard]] const L& reach() const noexcept { return reach_; }

    /// The distance to the candidate's edge, or `unseen`. It is `negligible` from inside it.
    template <Checks Needed>
    [[nodiscard]] TACTICA_DETAIL_INLINE L gap_to(std::uint32_t slot) const noexcept {
        const Body& other = bodies_[slot];
        const Vec<L> offset = Vec<L>{{L(other.x), L(other.y)}} - position_;
        const L distance = detail::square_root(detail::dot(offset, offset));
        const L reach = Needed != Checks::all ? reach_ : detail::greater(reach_, L(crowd_.reach_of(slot)));
        LaneMask<L> counts = distance <= reach;
        if constexpr (Needed != Checks::none) counts = counts && slot_ != L(to_float(slot));
        L gap = distance - L(other.radius);
        if constexpr (Needed == Checks::all) {
            if (crowd_.has_masked_pairs) counts = counts && avoids(crowd_.filters[slot].layers);
            if (!crowd_.agilities.empty()) gap = coming_gap(offset, slot);
        }
        return detail::select(counts, detail::greater(gap, L(negligible)), L(unseen));
    }

private:
    /// Units that take time to stop count as being as near as they will come in that time, plus a share of
    /// the way there. Otherwise a rider's own ranks would hide the oncoming ones until it was too late.
    [[nodiscard]] TACTICA_DETAIL_INLINE L coming_gap(const Vec<L>& offset,
                                                     std::uint32_t slot) const noexcept {
        const Body& other = crowd_.bodies[slot];
        const Vec<L> closing = velocity_ - Vec<L>{{L(other.velocity_x), L(other.velocity_y)}};
        const L speed = detail::size_of(closing);
        const Vec<L> along = closing * (L(1) / speed);
        const L time = detail::greater(stopping_time_, L(crowd_.agilities[slot].stopping_time));
        const L travel = detail::lesser(detail::greater(detail::dot(offset, along), L(0)), speed * time);
        const L nearest = detail::size_of(offset - along * travel);
        return detail::greater(nearest - L(other.radius), L(0)) + travel * L(gap_per_travel);
    }

    [[nodiscard]] LaneMask<L> avoids(std::uint32_t layers) const noexcept {
        if ((shared_mask_ & layers) != 0) return LaneMask<L>(true);
        return detail::each<L>([&](std::size_t lane) {
                   return static_cast<float>(static_cast<std::int32_t>(masks_[lane] & layers));
               }) != L(0);
    }

    Vec<L> position_;
    Vec<L> velocity_ = Vec<L>::zero();
    L slot_;
    L reach_;
    L stopping_time_ = L(0);
    std::array<std::uint32_t, lane_count<L>> masks_{};
    std::uint32_t shared_mask_ = every_layer;
    const Bodies& crowd_;
    const Body* bodies_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
