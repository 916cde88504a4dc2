// The second half of a tick, in the caller's order: each boid's urge and surroundings become its motion.

#include <tactica/boids/detail/kernels/pilot.inl>

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

/// Calls `act(pilot, acceleration, first)` for each group of lanes among the boids [begin, end).
template <GlmVector Vec, class Act>
TACTICA_DETAIL_INLINE void for_each_pilot(const Flight<Vec>& flight, std::size_t begin, std::size_t end,
                                          const Act& act) noexcept {
    using L = Lanes<ScalarOf<Vec>>;
    constexpr int axes = dimensions<Vec>;
    const Roster<Vec>& roster = flight.roster;
    std::array<std::array<ScalarOf<Vec>, boids_per_task>, axes> pulls{};
    for (std::size_t i = begin; i < end; ++i) {
        if (roster.left_out[i] != 0) continue;
        const std::uint32_t slot = flight.sorted.grid.slot_of(i);
        for (std::size_t axis = 0; axis < axes; ++axis) pulls[axis][i - begin] = flight.urges[axis][slot];
    }
    for (std::size_t first = begin; first < end; first += lane_count<L>) {
        const Pilot<L, Vec> pilot(roster, first, flight.settings, flight.surroundings, flight.has_unusable);
        act(pilot, pilot.acceleration(LaneVector<L, axes>::load(pulls, first - begin)), first);
    }
}

/// Moves the roster's boids [begin, end) by semi-implicit Euler; or, if they are only steered, replaces their
/// velocities with accelerations that keep to the speed limits.
template <GlmVector Vec>
void fly(const Flight<Vec>& flight, std::size_t begin, std::size_t end) noexcept {
    using T = ScalarOf<Vec>;
    using L = Lanes<T>;
    using V = typename Pilot<L, Vec>::V;
    Roster<Vec>& roster = flight.roster;
    const T dt = flight.dt;
    detail::for_each_pilot(flight, begin, end,
                           [&](const Pilot<L, Vec>& pilot, V acceleration, std::size_t first) {
                               if (roster.has_outside)
                                   acceleration += detail::bounded(V::load(roster.outside, first));
                               const V unlimited = detail::bounded(pilot.velocity() + acceleration * L(dt));
                               const V velocity = pilot.within_speed_limits(unlimited);
                               if (flight.moves) {
                                   velocity.store(roster.velocities, first);
                                   (pilot.position() + velocity * L(dt)).store(roster.positions, first);
                               } else if (dt < T(shortest_dt)) {
                                   acceleration.store(roster.velocities, first);
                               } else {
                                   const V corrected = acceleration + (velocity - unlimited) * L(1 / dt);
                                   detail::shortened(corrected, T(flight.settings.top_acceleration))
                                       .store(roster.velocities, first);
                               }
                           });
}

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
