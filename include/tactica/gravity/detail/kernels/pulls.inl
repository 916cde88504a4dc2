// What each kind of source adds to a body's acceleration, for single calls and batches alike.

namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET {

template <GlmVector Vec, class L, int Dimensions>
TACTICA_DETAIL_INLINE void add_pull(const PlanetSource<Vec>& planet,
                                    const LaneVector<L, Dimensions>& position,
                                    LaneVector<L, Dimensions>& sum) noexcept {
    using T = ScalarOf<Vec>;
    const auto offset = LaneVector<L, Dimensions>::broadcast(planet.centre) - position;
    const L squared = detail::dot(offset, offset);
    const auto is_reached = squared <= L(planet.reach_squared);
    if (!detail::any(is_reached)) return;

    // Lanes out of reach compute on the rim, where nothing overflows.
    const L distance =
        detail::square_root(detail::lesser(squared, L(planet.reach_squared)) + least_square<T>);
    L share = detail::greater(L(planet.fade_radius) - distance, L(T(0))) * planet.per_fade_width;
    share = detail::select(distance <= L(planet.full_radius), L(T(1)), share);
    if (planet.is_smooth) share = share * share * (L(T(3)) - (share + share));
    sum = detail::select(is_reached, sum + offset * (share * planet.pull / distance), sum);
}

template <GlmVector Vec, class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE L distance_cubed(const MassSource<Vec>& mass,
                                                     const LaneVector<L, Dimensions>& position) noexcept {
    const auto offset = LaneVector<L, Dimensions>::broadcast(mass.centre) - position;
    const L squared = detail::dot(offset, offset) + mass.softening_squared;
    return squared * detail::square_root(squared);
}

/// `cubed` is from `distance_cubed`.
template <GlmVector Vec, class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
pull_of(const MassSource<Vec>& mass, const LaneVector<L, Dimensions>& position, L cubed) noexcept {
    return (LaneVector<L, Dimensions>::broadcast(mass.centre) - position) * (L(mass.strength) / cubed);
}

template <GlmVector Vec, class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
drag_of(const Sources<Vec>& sources, const LaneVector<L, Dimensions>& velocity) noexcept {
    if (sources.quadratic_drag == 0) return velocity * L(-sources.linear_drag);
    // An infinite rate times an axis at rest would be a NaN.
    const L largest((std::numeric_limits<ScalarOf<Vec>>::max)());
    const L speed = detail::square_root(detail::lesser(detail::dot(velocity, velocity), largest));
    return velocity * (speed * -sources.quadratic_drag - sources.linear_drag);
}

/// For one body. A batch adds the same terms in the same order.
template <bool Moves, GlmVector Vec>
[[nodiscard]] TACTICA_DETAIL_INLINE Vec sum_of_pulls(const Sources<Vec>& sources, const Vec& position,
                                                     const Vec& velocity, ScalarOf<Vec> time) noexcept {
    using Single = LaneVector<ScalarOf<Vec>, dimensions<Vec>>;
    const Single place = Single::broadcast(position);
    Single sum = Single::broadcast(sources.uniform);
    const auto for_each = [&](const auto& list, const auto& add) {
        if constexpr (Moves) {
            for (std::size_t i = 0; i < list.sources.size(); ++i) add(list.at(i, time));
        } else {
            for (const auto& source : list.sources) add(source);
        }
    };
    for_each(sources.planets, [&](const PlanetSource<Vec>& planet) { detail::add_pull(planet, place, sum); });
    for_each(sources.masses, [&](const MassSource<Vec>& mass) {
        sum += detail::pull_of(mass, place, detail::distance_cubed(mass, place));
    });
    if (sources.has_drag()) sum += detail::drag_of(sources, Single::broadcast(velocity));
    return detail::to_glm<Vec>(sum);
}

/// Out of line, so that a field that stands still does not carry its code.
template <GlmVector Vec>
[[nodiscard]] TACTICA_DETAIL_NOINLINE Vec sum_of_moving_pulls(const Sources<Vec>& sources, Vec position,
                                                              Vec velocity, ScalarOf<Vec> time) noexcept {
    return detail::sum_of_pulls<true>(sources, position, velocity, time);
}

template <GlmVector Vec>
[[nodiscard]] TACTICA_DETAIL_INLINE Vec acceleration_at(const Sources<Vec>& sources, const Vec& position,
                                                        const Vec& velocity, ScalarOf<Vec> time) noexcept {
    return sources.moves() ? detail::sum_of_moving_pulls(sources, position, velocity, time)
                           : detail::sum_of_pulls<false>(sources, position, velocity, time);
}

} // namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET
