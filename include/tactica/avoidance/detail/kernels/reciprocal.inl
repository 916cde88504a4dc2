// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), one unit per lane.
//
// Each neighbour rules out two half-planes of a unit's velocities. The foresight keeps the two from colliding
// within the horizon, with each doing its share. The contact only keeps them from walking into each other
// during this tick, and standing still always meets it.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

/// A Body in each lane.
template <class L>
struct Mover {
    Vec<L> position;
    Vec<L> velocity;
    Vec<L> wanted;
    L radius;
    L per_pace;

    [[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> heading() const noexcept { return wanted * per_pace; }
};

/// `body_of(lane)` points to a Body.
template <class L, class BodyOf>
TACTICA_DETAIL_INLINE void load_movers(Mover<L>& to, const BodyOf& body_of) noexcept {
    const auto fields_from = [&](std::size_t first) {
        return [&, first](std::size_t lane) { return reinterpret_cast<const float*>(body_of(lane)) + first; };
    };
    const auto [x, y, velocity_x, velocity_y] = detail::load_quads<L>(fields_from(0));
    const auto [wanted_x, wanted_y, radius, per_pace] = detail::load_quads<L>(fields_from(4));
    detail::assign(to.position, {{x, y}});
    detail::assign(to.velocity, {{velocity_x, velocity_y}});
    detail::assign(to.wanted, {{wanted_x, wanted_y}});
    to.radius = radius;
    to.per_pace = per_pace;
}

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Mover<L>
load_movers(const Bodies& crowd, const std::array<std::uint32_t, lane_count<L>>& slots) noexcept {
    Mover<L> loaded; // NOLINT(*-member-init): filled next
    detail::load_movers(loaded, [&](std::size_t lane) { return &crowd.bodies[slots[lane]]; });
    return loaded;
}

/// Where a neighbour stands.
template <class L>
struct Sighting {
    /// A unit vector.
    Vec<L> toward;
    L distance;
    /// The distance at which the two touch.
    L touching;
    /// Bodies give in proportion to this, so that a small one does not sink into a large one.
    L smaller_radius;
    /// Of half the angle within which walking straight hits it; 1 once they touch.
    L sine;

    TACTICA_DETAIL_INLINE void look(const Vec<L>& offset, L own_radius, L other_radius, L spacing) noexcept {
        distance = detail::size_of(offset);
        const L per_distance = L(1) / distance;
        detail::assign(toward, offset * per_distance);
        touching = (own_radius + other_radius) * spacing;
        smaller_radius = detail::lesser(own_radius, other_radius);
        sine = detail::lesser(touching * per_distance, L(1));
    }
};

/// A unit's part of the effort among equals; the neighbour's is the rest. The one that walks at the other
/// more squarely gives way, so that crowds queue at a door instead of wedging; so does one that idles.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L share_by_right_of_way(const Mover<L>& own, const Mover<L>& other,
                                                            const Vec<L>& toward) noexcept {
    const Vec<L> mine = own.heading();
    const Vec<L> theirs = other.heading();
    const L idler = detail::dot(theirs, theirs) - detail::dot(mine, mine);
    const L behind = detail::dot(mine + theirs, toward) + idler * L(idleness_weight);
    return L(0.5f) +
           detail::lesser(detail::greater(behind * L(decisiveness), L(-most_imbalance)), L(most_imbalance));
}

/// Their relative velocity, leaning toward the one that they want.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> expected_closing(const Mover<L>& own, const Mover<L>& other,
                                                            const Rates& rates) noexcept {
    return (own.velocity - other.velocity) * L(1 - rates.push) + (own.wanted - other.wanted) * L(rates.push);
}

/// The relative velocities that collide within the horizon form a cone with a round tip. Each of its outward
/// normals gives a half-plane clear of it; this picks the one nearest `closing`, the expected velocity.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE HalfPlane<L> beside_cone(const Sighting<L>& seen, const Vec<L>& closing,
                                                             L per_horizon, const Rates& rates) noexcept {
    const L head_on = detail::dot(closing, seen.toward);
    const L ahead = head_on - seen.distance * per_horizon;
    const L aside = detail::cross(seen.toward, closing) - detail::greater(head_on, L(0)) * L(head_on_lean);
    const L size = detail::size_of(Vec<L>{{ahead, aside}});
    const L per_size = L(1) / size;
    const L cosine = detail::square_root(L(1) - seen.sine * seen.sine);
    const LaneMask<L> is_at_tip = -ahead > seen.sine * size && size > L(2 * negligible);
    const L back = detail::select(is_at_tip, ahead * per_size, -seen.sine);
    const L left = detail::select(is_at_tip, aside * per_size, detail::select(aside > L(0), cosine, -cosine));

    const L overlap =
        detail::greater(seen.touching - seen.smaller_radius * L(resting_overlap) - seen.distance, L(0));
    const L bound =
        detail::select(seen.distance > seen.touching, (back * seen.distance + seen.touching) * per_horizon,
                       overlap * L(rates.per_parting));
    return {seen.toward * back + detail::to_the_left(seen.toward) * left, bound};
}

/// The unit's `share` of keeping their relative velocity in `cone`, as a bound on its own along that normal.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L foresight_bound(const Mover<L>& own, const Mover<L>& other,
                                                      const HalfPlane<L>& cone, L share,
                                                      const Rates& rates) noexcept {
    const L mine = detail::dot(cone.normal, own.velocity);
    const L theirs = detail::dot(cone.normal, other.velocity);
    const L wished = detail::dot(cone.normal, other.wanted);
    // The one that gives way also clears room that the other only wishes for.
    const L room_made =
        detail::greater(wished - theirs, L(0)) * L(2 * rates.push) * detail::greater(share - L(0.5f), L(0));
    const L drag = detail::greater(detail::lesser(wished, -theirs), L(0)) * share * L(driving_effort);
    const L change = cone.bound - (mine - theirs) + room_made + drag;
    const L lag = detail::greater(detail::dot(own.wanted - own.velocity, own.heading()), L(0));
    const L edging = lag * L(edging_share * rates.push) * detail::greater(L(0.5f) - share, L(0));
    const L own_change = change * detail::select(change > L(0), share, L(0.5f));
    return mine + own_change - edging;
}

/// How far a unit may press into one that it can push or be pushed by, in radii of the smaller.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L soft_give(L share) noexcept {
    return L(most_give) - share * L(give_per_share);
}

/// The bound on its velocity away from the other that keeps it from walking into it during this tick.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L contact_bound(const Mover<L>& other, const Sighting<L>& seen, L give,
                                                    const Rates& rates) noexcept {
    const L core = seen.touching - seen.smaller_radius * give;
    const L receding = detail::greater(detail::dot(other.velocity, seen.toward), L(0));
    return detail::lesser((core - seen.distance) * L(0.5f * rates.per_tick) - receding, L(0));
}

/// How much a neighbour counts in a compromise: more if it is near, and if it has the right of way.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L urgency(const Sighting<L>& seen, L share) noexcept {
    const L nearness = seen.sine * seen.sine;
    return (nearness * nearness + L(least_urgency)) * (L(urgency_at_no_share) + share * L(urgency_per_share));
}

/// From 0 to 1: how near a neighbour in front is, if it is coming the other way.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L oncoming(const Mover<L>& own, const Mover<L>& other,
                                               const Sighting<L>& seen) noexcept {
    const L opposition = detail::greater(-detail::dot(own.heading(), other.heading()), L(0));
    return detail::keep(detail::dot(own.wanted, seen.toward) > L(0), opposition * seen.sine);
}

/// Turns the wanted velocity aside by as much as the half-planes hold it back: to the side that the unit is
/// already sliding to, or else to the right. Against `traffic` it bears right, which sorts crowds into lanes.
template <class L>
[[nodiscard]] Vec<L> sidestepped(std::span<const HalfPlane<L>> planes, const Mover<L>& own, L traffic,
                                 float sidestep) noexcept {
    const L per_speed = L(1) / detail::size_of(own.wanted);
    const Vec<L> forward = own.wanted * per_speed;
    L lost_speed(0);
    for (const HalfPlane<L>& plane : planes) {
        const L opposition = detail::greater(-detail::dot(plane.normal, forward), L(0));
        lost_speed = detail::greater(lost_speed, plane.shortfall(own.wanted) * opposition);
    }
    const L held_back = detail::lesser(lost_speed * per_speed, L(1));
    const L drift = detail::cross(forward, own.velocity) * per_speed;
    const L around = detail::select(drift > L(least_leftward_drift) + traffic * L(drift_per_traffic),
                                    held_back, -held_back);
    const L keep_right = traffic * detail::lesser(held_back * L(keep_right_gain), L(1));
    const L sine = detail::greater((around - keep_right) * L(sidestep), L(-1));
    return own.wanted * detail::square_root(L(1) - sine * sine) + detail::to_the_left(own.wanted) * sine;
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
