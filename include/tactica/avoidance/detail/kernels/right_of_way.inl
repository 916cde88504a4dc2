// Who of two units gives way, where they differ in rank or team.
//
// Among friends the lower rank takes the whole effort. A unit is *firm* toward an enemy, and toward everyone
// if it holds its ground: it slows and turns for the other, but never has to move for it. Where both are
// firm, whoever walks at the other takes the effort.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

/// A Standing in each lane.
template <class L>
struct Rank {
    L high;
    L low;
    L team_high;
    L team_low;

    [[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> holds() const noexcept {
        return high == L(Standing::holding_rank);
    }
};

/// How a unit treats one neighbour.
template <class L>
struct Terms {
    L share;
    /// The most of an overlap that it undoes, if it is firm.
    L parting_share;
    /// Clear if the neighbour does nothing to avoid it.
    LaneMask<L> is_heeded;
    LaneMask<L> is_firm;
    LaneMask<L> are_both_firm;
};

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L share_by_approach(const Mover<L>& own, const Mover<L>& other,
                                                        const Vec<L>& toward) noexcept {
    const L mine = detail::greater(detail::dot(own.heading(), toward), L(least_approach));
    const L theirs = detail::greater(-detail::dot(other.heading(), toward), L(least_approach));
    return mine / (mine + theirs);
}

/// `is_seen` is clear where the neighbour's mask ignores the unit.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Terms<L> terms_between(const Rank<L>& own, const Rank<L>& other,
                                                           LaneMask<L> is_seen, L among_equals,
                                                           L by_approach) noexcept {
    const LaneMask<L> is_heeded = is_seen && other.high != L(Standing::immovable_rank);
    const LaneMask<L> are_enemies = own.team_high != other.team_high || own.team_low != other.team_low;
    const LaneMask<L> are_both_firm = is_heeded && (are_enemies || (own.holds() && other.holds()));
    const L lead = (own.high - other.high) * L(Standing::half) + (own.low - other.low);
    const L by_rank = detail::select(lead == L(0), among_equals, detail::keep(lead < L(0), L(1)));
    const L share = detail::select(are_both_firm, by_approach, detail::select(is_heeded, by_rank, L(1)));
    const L parting_share =
        detail::select(own.holds() != other.holds(), detail::keep(other.holds(), L(1)), share);
    return {share, detail::keep(is_heeded, parting_share), is_heeded, are_both_firm || own.holds(),
            are_both_firm};
}

/// A firm unit may always stand still, unless it has its part of an overlap to undo.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L standing_firm(L foresight, const Terms<L>& terms,
                                                    const Sighting<L>& seen,
                                                    const HalfPlane<L>& cone) noexcept {
    const L parting = detail::keep(seen.distance <= seen.touching, cone.bound * terms.parting_share);
    return detail::select(terms.is_firm, detail::lesser(foresight, parting), foresight);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
