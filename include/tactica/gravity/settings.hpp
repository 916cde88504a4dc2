#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/core/vector.hpp>
#include <tactica/gravity/detail/validate.hpp>
#include <tactica/gravity/integrate.hpp>
#include <tactica/gravity/sources.hpp>

namespace TACTICA_NAMESPACE::gravity {

/// What a Field adds up. The default is empty space.
template <GlmVector Vec>
struct Settings {
    /// Sources whose pull is constant nearby, and ends at some distance.
    StdVector<Planet<Vec>> planets{};
    /// Sources that pull by Newton's law.
    StdVector<PointMass<Vec>> point_masses{};
    /// Metres per second squared, the same everywhere.
    Vec uniform = Vec(0);
    /// Per second, 0 or more: adds -linear_drag * v. Keep it below 1 / dt.
    ScalarOf<Vec> linear_drag = 0;
    /// Per metre, 0 or more: adds -quadratic_drag * v * |v|. Keep it below 1 / (dt * speed).
    ScalarOf<Vec> quadratic_drag = 0;
    /// Metres, 0 or more: the softening between bodies that attract one another.
    ScalarOf<Vec> mutual_softening = 0;
    /// How bodies step through the field, alone, in a batch or in a prediction.
    Method method = Method::rk4;
    /// Metres, 0 or more. Above 0, each body's step is cut into substeps that each err by less than this,
    /// where an error of velocity counts as the distance that it makes in a second, or in the step if that is
    /// longer. 0.001 suits most games. A step then costs at least three.
    ScalarOf<Vec> tolerance = 0;
    /// From 2 to 65,536, rounded down to a power of two: the most substeps in one step.
    int most_substeps = 256;
    /// Set by `scaled` for a factor that it cannot use. A Field then refuses these settings.
    bool has_bad_scale = false;
};

namespace detail {

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Settings<Vec>& settings) noexcept {
    constexpr auto largest = largest_setting<ScalarOf<Vec>>;
    if (settings.has_bad_scale) {
        return make_error(
            "the units_per_metre given to scaled must be finite and above 0, and keep the settings in range");
    }
    return Validation()
        .passes(detail::validate_vector("uniform", settings.uniform))
        .passes(detail::validate_each("planets", settings.planets))
        .passes(detail::validate_each("point_masses", settings.point_masses))
        .within("linear_drag", settings.linear_drag, 0, largest)
        .within("quadratic_drag", settings.quadratic_drag, 0, largest)
        .within("mutual_softening", settings.mutual_softening, 0, largest)
        .known("method", settings.method, Method::leapfrog)
        .within("tolerance", settings.tolerance, 0, largest)
        .within("most_substeps", settings.most_substeps, 2, substeps_limit)
        .result();
}

template <GlmVector Vec>
void scale(Motion<Vec>& motion, ScalarOf<Vec> units_per_metre) noexcept {
    motion.velocity *= units_per_metre;
    motion.acceleration *= units_per_metre;
    motion.pivot *= units_per_metre;
}

template <GlmVector Vec>
void scale(Settings<Vec>& settings, ScalarOf<Vec> units_per_metre) noexcept {
    for (Planet<Vec>& planet : settings.planets) {
        planet.centre *= units_per_metre;
        planet.pull *= units_per_metre;
        planet.full_radius *= units_per_metre;
        planet.fade_radius *= units_per_metre;
        planet.solid_radius *= units_per_metre;
        detail::scale(planet.motion, units_per_metre);
    }
    for (PointMass<Vec>& mass : settings.point_masses) {
        mass.centre *= units_per_metre;
        mass.strength *= units_per_metre * units_per_metre * units_per_metre;
        mass.softening *= units_per_metre;
        mass.solid_radius *= units_per_metre;
        detail::scale(mass.motion, units_per_metre);
    }
    settings.uniform *= units_per_metre;
    settings.quadratic_drag /= units_per_metre;
    settings.mutual_softening *= units_per_metre;
    settings.tolerance *= units_per_metre;
}

} // namespace detail

/// The same field for an engine whose unit of length is not the metre. A Field refuses the result unless
/// `units_per_metre` is finite and above 0, and keeps the settings in range.
template <GlmVector Vec>
[[nodiscard]] Settings<Vec> scaled(Settings<Vec> settings, ScalarOf<Vec> units_per_metre) {
    if (!detail::is_finite(units_per_metre) || units_per_metre <= 0) {
        // Multiplying could leave every field in range, and turn a pull into a push.
        settings.has_bad_scale = true;
        return settings;
    }
    const bool was_valid = detail::validate(settings).has_value();
    detail::scale(settings, units_per_metre);
    if (was_valid && !detail::validate(settings)) settings.has_bad_scale = true;
    return settings;
}

} // namespace TACTICA_NAMESPACE::gravity
