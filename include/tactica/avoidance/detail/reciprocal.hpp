#pragma once

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), one unit per lane.

#include <tactica/avoidance/detail/half_planes.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// A tick's settings, with times as rates per second.
struct Tuning {
    float per_tick = 0;
    float per_horizon = 0;
    /// How fast an overlap is undone.
    float per_parting = 0;
    float wall_horizon = 0;
    float sidestep = 0;

    Tuning(const Settings& settings, float dt) noexcept
        : per_tick(1 / dt), per_horizon(1 / greater(settings.horizon, dt)),
          per_parting(1 / greater(0.1f, dt)), wall_horizon(greater(settings.wall_horizon, dt)),
          sidestep(settings.sidestep) {}
};

/// One unit and one of its neighbours.
template <class L>
struct Encounter {
    /// From the unit to the neighbour; never 0.
    Vec<L> offset;
    /// The sum of their radii.
    L touching;
    Vec<L> intent;
    Vec<L> other_intent;
    Vec<L> other_velocity;
    /// The unit's part of the effort, from 0 to 1.
    L share;
};

/// What one neighbour asks of a unit.
template <class L>
struct Demand {
    /// Stay clear until the horizon. Those of several neighbours may leave no velocity.
    HalfPlane<L> foresight;
    /// Do not walk into it during this tick. Standing still always meets this.
    HalfPlane<L> contact;
    /// How much the foresight counts in a compromise.
    L urgency;
};

/// The relative velocities that collide within the horizon form a cone with a round tip. Each of its
/// outward normals gives a half-plane clear of it; this picks the one nearest the expected velocity.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> cone_normal(const Vec<L>& toward, L sine, const Vec<L>& closing,
                                                       L tip_speed) noexcept {
    // Both units lean to their right, so that an exactly head-on pair has a side to pass on.
    constexpr float lean = 0.05f;
    const L head_on = detail::dot(closing, toward);
    const L ahead = head_on - tip_speed;
    const L aside = detail::cross(toward, closing) - detail::greater(head_on, L(0)) * L(lean);
    const L size = detail::size_of(Vec<L>{{ahead, aside}});
    const L cosine = detail::square_root(L(1) - sine * sine);
    const LaneMask<L> is_at_tip = -ahead > sine * size && size > L(2 * negligible);
    const L per_size = L(1) / size;
    const L back = detail::select(is_at_tip, ahead * per_size, -sine);
    const L left = detail::select(is_at_tip, aside * per_size, detail::select(aside > L(0), cosine, -cosine));
    return toward * back + detail::to_the_left(toward) * left;
}

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Demand<L> demand_of(const Encounter<L>& pair,
                                                        const Tuning& tuning) noexcept {
    const L distance = detail::size_of(pair.offset);
    const L per_distance = L(1) / distance;
    const Vec<L> toward = pair.offset * per_distance;
    const L gap = distance - pair.touching;
    const Vec<L> closing = pair.intent - pair.other_intent;
    const L sine = detail::lesser(pair.touching * per_distance, L(1));
    const Vec<L> normal = detail::cone_normal(toward, sine, closing, distance * L(tuning.per_horizon));

    // An overlap under a hundredth is left alone, so that a packed crowd can be quite still.
    const L overlap = detail::greater(-gap - pair.touching * L(0.01f), L(0));
    const L cone_edge =
        detail::select(gap > L(0), (detail::dot(normal, pair.offset) + pair.touching) * L(tuning.per_horizon),
                       overlap * L(tuning.per_parting));
    const L change = cone_edge - detail::dot(normal, closing);
    const L own_change = change * detail::select(change > L(0), pair.share, L(0.5f));

    const L receding = detail::greater(detail::dot(pair.other_velocity, toward), L(0));
    // Bodies give a little, or pressure could not pass through a packed crowd.
    const L room = gap + pair.touching * L(0.12f);
    const L approach = detail::greater(room * L(0.5f * tuning.per_tick) + receding, L(0));
    return {.foresight = {normal, detail::dot(normal, pair.intent) + own_change},
            .contact = {-toward, -approach},
            .urgency = sine * sine * sine * sine + L(0.01f)};
}

/// Turns the wanted velocity aside by as much as the half-planes hold it back: to the side that the unit is
/// already sliding to, or else to the right.
template <class L>
[[nodiscard]] Vec<L> sidestepped(std::span<const HalfPlane<L>> planes, const Vec<L>& wanted,
                                 const Vec<L>& velocity, float sidestep) noexcept {
    const L speed = detail::size_of(wanted);
    const Vec<L> heading = wanted * (L(1) / speed);
    L held_back(0);
    for (const HalfPlane<L>& plane : planes) {
        const L opposition = detail::greater(-detail::dot(plane.normal, heading), L(0));
        held_back = detail::greater(held_back, plane.shortfall(wanted) * opposition);
    }
    const L sine = detail::lesser(held_back, speed) / speed * L(sidestep);
    const LaneMask<L> goes_left = detail::cross(heading, velocity) > speed * L(0.02f);
    return wanted * detail::square_root(L(1) - sine * sine) +
           detail::to_the_left(wanted) * detail::select(goes_left, sine, -sine);
}

/// How many walls can limit one unit at once.
inline constexpr std::size_t most_wall_limits = 8;

/// All that limits a unit. Wall limits go in front of both lists, filling the room there backwards.
template <class L>
struct Limits { // NOLINT(*-member-init): only the counted parts are read
    std::array<HalfPlane<L>, most_wall_limits + most_neighbours> foresights;
    std::array<HalfPlane<L>, most_wall_limits + most_neighbours> contacts;
    std::array<L, most_neighbours> urgencies;
    std::size_t walls = 0;
    std::size_t neighbours = 0;

    void add(const Demand<L>& demand) noexcept {
        foresights[most_wall_limits + neighbours] = demand.foresight;
        contacts[most_wall_limits + neighbours] = demand.contact;
        urgencies[neighbours++] = demand.urgency;
    }

    void add_wall(const HalfPlane<L>& plane) noexcept {
        ++walls;
        foresights[most_wall_limits - walls] = contacts[most_wall_limits - walls] = plane;
    }

    [[nodiscard]] std::span<const HalfPlane<L>> of_neighbours() const noexcept {
        return {foresights.data() + most_wall_limits, neighbours};
    }
};

/// The velocity nearest `wanted` that meets every limit. If there is none, foresight gives way, but walls and
/// contacts hold; and if even those conflict, walls alone.
template <class L>
[[nodiscard]] Choice<L> choose_velocity(const Limits<L>& limits, const Vec<L>& wanted, L top_speed) noexcept {
    const std::size_t first = most_wall_limits - limits.walls;
    const std::size_t count = limits.walls + limits.neighbours;
    Choice<L> choice =
        detail::nearest_allowed<L>({limits.foresights.data() + first, count}, wanted, top_speed);
    if (!detail::all(choice.is_found)) {
        const Vec<L> eased =
            detail::compromise(limits.of_neighbours(), limits.urgencies.data(), wanted, choice.velocity);
        choice.velocity = detail::select(choice.is_found, choice.velocity, eased);
    }
    return detail::nearest_allowed<L>({limits.contacts.data() + first, count}, choice.velocity, top_speed);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
