// The second half of a tick, in the caller's order: each boid's urge and surroundings become its motion.

#include <tactica/boids/detail/kernels/pilot.inl>

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

/// Those of the roster's boids from `first` on.
template <class L, GlmVector Vec>
[[nodiscard]] LaneVector<L, dimensions<Vec>> summed_pushes(const Flight<Vec>& flight,
                                                           std::size_t first) noexcept {
    std::array<std::array<ScalarOf<Vec>, lane_count<L>>, dimensions<Vec>> sums{};
    for (std::size_t lane = 0; lane < lane_count<L> && first + lane < flight.roster.count; ++lane) {
        if (flight.roster.left_out[first + lane] != 0) continue;
        const std::uint32_t slot = flight.sorted.grid.slot_of(first + lane);
        for (std::size_t axis = 0; axis < sums.size(); ++axis)
            sums[axis][lane] = flight.pushes->sums[axis][slot];
    }
    return LaneVector<L, dimensions<Vec>>::load(sums, 0);
}

/// Calls `act(pilot, acceleration, first)` for each group of lanes among the boids [begin, end).
template <GlmVector Vec, class Act>
TACTICA_DETAIL_INLINE void for_each_pilot(const Flight<Vec>& flight, std::size_t begin, std::size_t end,
                                          const Act& act) noexcept {
    using L = Lanes<ScalarOf<Vec>>;
    constexpr int axes = dimensions<Vec>;
    using V = LaneVector<L, axes>;
    const Roster<Vec>& roster = flight.roster;
    std::array<std::array<ScalarOf<Vec>, boids_per_task>, axes> pulls{};
    for (std::size_t i = begin; i < end; ++i) {
        if (roster.left_out[i] != 0) continue;
        const std::uint32_t slot = flight.sorted.grid.slot_of(i);
        for (std::size_t axis = 0; axis < axes; ++axis) pulls[axis][i - begin] = flight.urges[axis][slot];
    }
    if (flight.settings.noise_weight > 0)
        detail::add_noise<axes>(flight.settings, roster.positions, begin, end, pulls);
    for (std::size_t first = begin; first < end; first += lane_count<L>) {
        const Pilot<L, Vec> pilot(flight, first);
        const bool is_summed = flight.pushes != nullptr;
        const V summed = is_summed ? detail::summed_pushes<L>(flight, first) : V::zero();
        act(pilot, pilot.acceleration(V::load(pulls, first - begin), is_summed ? &summed : nullptr), first);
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
