// How an idle unit lets a walking one by.
//
// Reciprocal avoidance alone has it back away, so a wide column drives it along for ever. So it gives ground
// only slowly, and steps to the side that it is already on. The walker waits for that and does not press into
// it, since undoing the overlap would drive it along just the same.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> is_still(const Mover<L>& unit) noexcept {
    return detail::dot(unit.heading(), unit.heading()) < L(idle_heading * idle_heading);
}

/// Units that rest at their goal are not idle: latecomers press them into a round group.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> is_idle(const Mover<L>& unit) noexcept {
    return detail::is_still(unit) && unit.per_pace > L(0);
}

/// What an idle unit adds to its wanted velocity, summed over the walkers that it is in the way of.
template <class L>
struct Dodge {
    Vec<L> aside = Vec<L>::zero();
    /// Added too where a wall is in the way, so that it clears a doorway.
    Vec<L> ahead = Vec<L>::zero();

    /// Takes the foresight's bound, and returns it as eased. `can_wait` is clear if the walker stops for
    /// nobody.
    [[nodiscard]] TACTICA_DETAIL_INLINE L make_way(const Mover<L>& own, const Mover<L>& walker,
                                                   const Sighting<L>& seen, const HalfPlane<L>& cone, L bound,
                                                   LaneMask<L> applies, LaneMask<L> can_wait) noexcept {
        const L speed = detail::size_of(walker.wanted);
        const Vec<L> forward = walker.wanted * (L(1) / speed);
        const L squareness = detail::keep(applies, detail::greater(detail::dot(cone.normal, forward), L(0)));
        // It has a long way to go round a larger unit, and so gives more ground.
        const L smallness = L(1) - seen.smaller_radius / detail::greater(walker.radius, L(negligible));
        const L most =
            detail::greater(cone.bound, L(0)) + squareness * speed * (L(giving_ground_share) + smallness);
        const L refused = detail::keep(squareness > L(0), detail::greater(bound - most, L(0)));
        const L in_front = detail::keep(applies, detail::greater(-detail::dot(forward, seen.toward), L(0)));
        const L need = detail::lesser(detail::greater(bound, L(0)) * L(dodge_readiness), speed);
        const L step = need * in_front * in_front * seen.sine * L(dodge_gain);
        const LaneMask<L> is_on_left = detail::cross(forward, own.position - walker.position) >= L(0);
        aside += detail::to_the_left(forward) * detail::select(is_on_left, step, -step);
        ahead += forward * (step * L(escape_share));
        return bound - detail::keep(can_wait, refused);
    }
};

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
