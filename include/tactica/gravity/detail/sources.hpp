#pragma once

// The sum of a field's sources, written once over the lane type.

#include <tactica/core/detail/simd/lane_vector.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/settings.hpp>

#include <cmath>
#include <limits>

namespace TACTICA_NAMESPACE::gravity::detail {

/// Added to squared distances, so that a source's centre divides nothing by zero. Its power 1.5 is normal.
template <class T>
inline constexpr T least_square = static_cast<T>(sizeof(T) == 4 ? 1e-24 : 1e-200);

template <GlmVector Vec>
struct PlanetSource {
    using T = ScalarOf<Vec>;

    Vec centre;
    T pull, full_radius, fade_radius;
    T reach_squared = fade_radius * fade_radius;
    T per_fade_width = fade_radius - full_radius > least_square<T> ? 1 / (fade_radius - full_radius) : 0;
    bool is_smooth;

    explicit PlanetSource(const Planet<Vec>& planet) noexcept
        : centre(planet.centre), pull(planet.pull), full_radius(planet.full_radius),
          fade_radius(planet.fade_radius), is_smooth(planet.fade == Fade::smoothstep) {}

    template <class L, int Dimensions>
    TACTICA_DETAIL_INLINE void add_pull(const LaneVector<L, Dimensions>& position,
                                        LaneVector<L, Dimensions>& sum) const noexcept {
        const auto offset = LaneVector<L, Dimensions>::broadcast(centre) - position;
        const L squared = detail::dot(offset, offset);
        const auto is_reached = squared <= L(reach_squared);
        if (!detail::any(is_reached)) return;

        // Lanes out of reach compute on the rim, where nothing overflows.
        const L distance = detail::square_root(detail::lesser(squared, L(reach_squared)) + least_square<T>);
        L share = detail::greater(L(fade_radius) - distance, L(T(0))) * per_fade_width;
        share = detail::select(distance <= L(full_radius), L(T(1)), share);
        if (is_smooth) share = share * share * (L(T(3)) - (share + share));
        sum = detail::select(is_reached, sum + offset * (share * pull / distance), sum);
    }
};

template <GlmVector Vec>
struct MassSource {
    using T = ScalarOf<Vec>;

    Vec centre;
    T strength;
    /// Never so small that the pull overflows.
    T softening_squared;

    explicit MassSource(const PointMass<Vec>& mass) noexcept
        : centre(mass.centre), strength(mass.strength),
          softening_squared(detail::greater(mass.softening * mass.softening,
                                            detail::greater(std::abs(strength), T(1)) * least_square<T>)) {}

    template <class L, int Dimensions>
    [[nodiscard]] TACTICA_DETAIL_INLINE L
    distance_cubed(const LaneVector<L, Dimensions>& position) const noexcept {
        const auto offset = LaneVector<L, Dimensions>::broadcast(centre) - position;
        const L squared = detail::dot(offset, offset) + softening_squared;
        return squared * detail::square_root(squared);
    }

    template <class L, int Dimensions>
    [[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
    pull_at(const LaneVector<L, Dimensions>& position, L cubed) const noexcept {
        return (LaneVector<L, Dimensions>::broadcast(centre) - position) * (L(strength) / cubed);
    }
};

template <GlmVector Vec>
struct Sources {
    using T = ScalarOf<Vec>;

    StdVector<PlanetSource<Vec>> planets;
    StdVector<MassSource<Vec>> masses;
    Vec uniform = Vec(0);
    T linear_drag = 0;
    T quadratic_drag = 0;

    void assign(const Settings<Vec>& settings) {
        planets.clear();
        masses.clear();
        for (const Planet<Vec>& planet : settings.planets) planets.emplace_back(planet);
        for (const PointMass<Vec>& mass : settings.point_masses) masses.emplace_back(mass);
        uniform = settings.uniform;
        linear_drag = settings.linear_drag;
        quadratic_drag = settings.quadratic_drag;
    }

    [[nodiscard]] bool has_drag() const noexcept { return linear_drag > 0 || quadratic_drag > 0; }

    template <class L, int Dimensions>
    [[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
    drag_at(const LaneVector<L, Dimensions>& velocity) const noexcept {
        if (quadratic_drag == 0) return velocity * L(-linear_drag);
        // An infinite rate times an axis at rest would be a NaN.
        const L largest((std::numeric_limits<T>::max)());
        const L speed = detail::square_root(detail::lesser(detail::dot(velocity, velocity), largest));
        return velocity * (speed * -quadratic_drag - linear_drag);
    }

    /// A batch adds the same terms in the same order.
    [[nodiscard]] TACTICA_DETAIL_INLINE Vec at(const Vec& position, const Vec& velocity) const noexcept {
        using Single = LaneVector<T, dimensions<Vec>>;
        const Single place = Single::broadcast(position);
        Single sum = Single::broadcast(uniform);
        for (const PlanetSource<Vec>& planet : planets) planet.add_pull(place, sum);
        for (const MassSource<Vec>& mass : masses) sum += mass.pull_at(place, mass.distance_cubed(place));
        if (has_drag()) sum += drag_at(Single::broadcast(velocity));
        return detail::to_glm<Vec>(sum);
    }
};

} // namespace TACTICA_NAMESPACE::gravity::detail
