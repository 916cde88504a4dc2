#pragma once

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), one unit per lane.
// The weights trade flow through doors, corridors and standing crowds against overlap and jitter.

#include <tactica/avoidance/detail/half_planes.hpp>

#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// A tick's settings, with times as rates per second.
struct Tuning {
    /// In seconds: how long an overlap takes to undo.
    static constexpr float parting_time = 0.09f;

    float per_tick = 0;
    float per_horizon = 0;
    float per_parting = 0;
    float wall_horizon = 0;
    float push = 0;
    float sidestep = 0;

    Tuning(const Settings& settings, float dt) noexcept
        : per_tick(1 / dt), per_horizon(1 / greater(settings.horizon, dt)),
          per_parting(1 / greater(parting_time, dt)), wall_horizon(greater(settings.wall_horizon, dt)),
          push(settings.push), sidestep(settings.sidestep) {}
};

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

/// Where a neighbour stands.
template <class L>
struct Sighting {
    /// A unit vector.
    Vec<L> toward;
    L distance;
    /// The distance at which the two touch.
    L touching;
    /// Of half the angle within which walking straight hits it; 1 once they touch.
    L sine;

    TACTICA_DETAIL_INLINE void look(const Vec<L>& offset, L summed_radii) noexcept {
        distance = detail::size_of(offset);
        const L per_distance = L(1) / distance;
        detail::assign(toward, offset * per_distance);
        touching = summed_radii;
        sine = detail::lesser(summed_radii * per_distance, L(1));
    }
};

/// A unit's part of the effort among equals; the neighbour's is the rest. The one that walks at the other
/// more squarely gives way, so that crowds queue at a door instead of wedging; so does one that idles.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L share_by_right_of_way(const Mover<L>& own, const Mover<L>& other,
                                                            const Vec<L>& toward) noexcept {
    constexpr float idleness_weight = 1.6f;
    constexpr float decisiveness = 5.5f;
    constexpr float most_imbalance = 0.35f;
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
                                                            const Tuning& tuning) noexcept {
    return (own.velocity - other.velocity) * L(1 - tuning.push) +
           (own.wanted - other.wanted) * L(tuning.push);
}

/// The relative velocities that collide within the horizon form a cone with a round tip. Each of its outward
/// normals gives a half-plane clear of it; this picks the one nearest `closing`, the expected velocity.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE HalfPlane<L> beside_cone(const Sighting<L>& seen, const Vec<L>& closing,
                                                             const Tuning& tuning) noexcept {
    // Both units lean to their right, so that an exactly head-on pair has a side to pass on.
    const L head_on = detail::dot(closing, seen.toward);
    const L ahead = head_on - seen.distance * L(tuning.per_horizon);
    const L aside = detail::cross(seen.toward, closing) - detail::greater(head_on, L(0)) * L(0.1f);
    const L size = detail::size_of(Vec<L>{{ahead, aside}});
    const L per_size = L(1) / size;
    const L cosine = detail::square_root(L(1) - seen.sine * seen.sine);
    const LaneMask<L> is_at_tip = -ahead > seen.sine * size && size > L(2 * negligible);
    const L back = detail::select(is_at_tip, ahead * per_size, -seen.sine);
    const L left = detail::select(is_at_tip, aside * per_size, detail::select(aside > L(0), cosine, -cosine));

    // An overlap under a hundredth is left alone, so that a packed crowd can be quite still.
    const L overlap = detail::greater(seen.touching * L(0.99f) - seen.distance, L(0));
    const L bound = detail::select(seen.distance > seen.touching,
                                   (back * seen.distance + seen.touching) * L(tuning.per_horizon),
                                   overlap * L(tuning.per_parting));
    return {seen.toward * back + detail::to_the_left(seen.toward) * left, bound};
}

/// The unit's `share` of keeping their relative velocity in `cone`, as a bound on its own along that normal.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L foresight_bound(const Mover<L>& own, const Mover<L>& other,
                                                      const HalfPlane<L>& cone, L share,
                                                      const Tuning& tuning) noexcept {
    // The one that gives way also clears room that the other only wishes for.
    const L wish = detail::greater(detail::dot(cone.normal, other.wanted - other.velocity), L(0));
    const L courtesy = wish * L(tuning.push) * detail::greater(share + share - L(1), L(0));
    // Driving the other backward takes effort, or a column would sweep a straggler along for ever.
    const L driven =
        detail::lesser(detail::dot(cone.normal, other.wanted), -detail::dot(cone.normal, other.velocity));
    const L drag = detail::greater(driven, L(0)) * share * L(0.05f);
    const L change = cone.shortfall(own.velocity - other.velocity) + courtesy + drag;
    // With the right of way, a held-up unit may edge in a little, or it could not part two at its sides.
    const L lag = detail::greater(detail::dot(own.wanted - own.velocity, own.heading()), L(0));
    const L licence = lag * L(0.35f * tuning.push) * detail::greater(L(0.5f) - share, L(0));
    const L own_change = change * detail::select(change > L(0), share, L(0.5f));
    return detail::dot(cone.normal, own.velocity) + own_change - licence;
}

/// The bound on its velocity away from the other that keeps it from walking into it during this tick.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L contact_bound(const Mover<L>& other, const Sighting<L>& seen, L share,
                                                    const Tuning& tuning) noexcept {
    // Bodies give a little, or pressure could not pass through a packed crowd; more so for one that has the
    // right of way, or two that are pressed together could never be parted.
    const L core = seen.touching * (L(0.83f) + share * L(0.11f));
    const L receding = detail::greater(detail::dot(other.velocity, seen.toward), L(0));
    return detail::lesser((core - seen.distance) * L(0.5f * tuning.per_tick) - receding, L(0));
}

/// How much a neighbour counts in a compromise: more if it is near, and if it has the right of way.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L urgency(const Sighting<L>& seen, L share) noexcept {
    const L nearness = seen.sine * seen.sine;
    return (nearness * nearness + L(0.01f)) * (L(0.375f) + share * L(1.25f));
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
    const L around = detail::select(drift > L(0.1f) + traffic * L(2), held_back, -held_back);
    const L keep_right = traffic * detail::lesser(held_back * L(10), L(1));
    const L sine = detail::greater((around - keep_right) * L(sidestep), L(-1));
    return own.wanted * detail::square_root(L(1) - sine * sine) + detail::to_the_left(own.wanted) * sine;
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
