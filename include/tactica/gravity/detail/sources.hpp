#pragma once

// A field's sources in the form that the kernels want.

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/detail/path.hpp>
#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/settings.hpp>

#include <cmath>
#include <cstddef>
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

    MassSource(const Vec& place, T mass_strength, T softening) noexcept
        : centre(place), strength(mass_strength),
          softening_squared(detail::greater(softening * softening,
                                            detail::greater(std::abs(strength), T(1)) * least_square<T>)) {}
};

template <GlmVector Vec, class Source>
struct SourceList {
    StdVector<Source> sources;
    /// One for each source. A list in which none moves may do without.
    StdVector<Path<Vec>> paths;
    bool moves = false;

    void reserve(std::size_t count) {
        sources.reserve(count);
        paths.reserve(count);
    }

    void clear() noexcept {
        sources.clear();
        paths.clear();
        moves = false;
    }

    void add(const Source& source, const Path<Vec>& path) {
        sources.push_back(source);
        paths.push_back(path);
        moves = moves || path.moves();
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE Source at(std::size_t index, ScalarOf<Vec> time) const noexcept {
        Source source = sources[index];
        if (moves && paths[index].moves()) source.centre = paths[index].at(time).position;
        return source;
    }
};

template <GlmVector Vec>
struct Sources {
    using T = ScalarOf<Vec>;

    SourceList<Vec, PlanetSource<Vec>> planets;
    SourceList<Vec, MassSource<Vec>> masses;
    Vec uniform = Vec(0);
    T linear_drag = 0;
    T quadratic_drag = 0;

    void assign(const Settings<Vec>& settings) {
        planets.clear();
        masses.clear();
        for (const Planet<Vec>& planet : settings.planets)
            planets.add(PlanetSource<Vec>(planet), {planet.centre, planet.motion});
        for (const PointMass<Vec>& mass : settings.point_masses)
            masses.add({mass.centre, mass.strength, mass.softening}, {mass.centre, mass.motion});
        uniform = settings.uniform;
        linear_drag = settings.linear_drag;
        quadratic_drag = settings.quadratic_drag;
    }

    [[nodiscard]] bool moves() const noexcept { return planets.moves || masses.moves; }
    [[nodiscard]] bool has_drag() const noexcept { return linear_drag > 0 || quadratic_drag > 0; }
};

} // namespace TACTICA_NAMESPACE::gravity::detail

#define TACTICA_DETAIL_MODULE gravity
#define TACTICA_DETAIL_KERNELS "tactica/gravity/detail/kernels/pulls.inl"
#include <tactica/core/detail/simd/each_set.inl>
