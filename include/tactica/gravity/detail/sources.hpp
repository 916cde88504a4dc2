#pragma once

// A field's sources in the form that the kernels want.

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/settings.hpp>

#include <cmath>
#include <limits>

namespace TACTICA_NAMESPACE::gravity::detail {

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
};

} // namespace TACTICA_NAMESPACE::gravity::detail

#define TACTICA_DETAIL_MODULE gravity
#define TACTICA_DETAIL_KERNELS "tactica/gravity/detail/kernels/pulls.inl"
#include <tactica/core/detail/simd/each_set.inl>
