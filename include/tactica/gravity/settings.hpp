#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/core/vector.hpp>
#include <tactica/gravity/integrate.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::gravity {

/// How a planet's pull falls from full to nothing.
enum class Fade : std::uint8_t {
    linear,
    /// Without a kink at either end, which makes steps across them more accurate.
    smoothstep,
};

/// A game's planet: a constant pull out to one radius that fades to nothing at a second. Its numbers are at
/// most 1e18 in size (1e150 in double).
template <GlmVector Vec>
struct Planet {
    /// Metres. The pull exactly here is 0.
    Vec centre = Vec(0);
    /// Metres per second squared toward the centre. Below 0 it repels.
    ScalarOf<Vec> pull = static_cast<ScalarOf<Vec>>(9.81);
    /// Metres, 0 or more. The pull is constant out to here.
    ScalarOf<Vec> full_radius = 100;
    /// Metres, `full_radius` or more. There is no pull beyond.
    ScalarOf<Vec> fade_radius = 150;
    /// Metres, 0 or more: the ground that trajectories end on. At 0 there is none.
    ScalarOf<Vec> solid_radius = 0;
    /// The shape of the pull between `full_radius` and `fade_radius`.
    Fade fade = Fade::linear;
};

/// Newton's pull, softened (Plummer, 1911): strength * r / (r^2 + softening^2)^1.5. Its lengths are at most
/// 1e18 in size (1e150 in double).
template <GlmVector Vec>
struct PointMass {
    /// Metres. The pull exactly here is 0.
    Vec centre = Vec(0);
    /// G times the mass, in cubic metres per second squared. Below 0 it repels.
    ScalarOf<Vec> strength = 1;
    /// Metres, 0 or more. Make it a few steps' travel, and a close pass no longer flings a body away.
    ScalarOf<Vec> softening = 0;
    /// Metres, 0 or more: the ground that trajectories end on. At 0 there is none.
    ScalarOf<Vec> solid_radius = 0;
};

/// What a Field adds up. The default is empty space.
template <GlmVector Vec>
struct Settings {
    StdVector<Planet<Vec>> planets{};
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
    /// Set by `scaled` for a factor that is not finite and above 0. A Field then refuses these settings.
    bool has_bad_scale = false;
};

/// The same field for an engine whose unit of length is not the metre. A Field refuses the result unless
/// `units_per_metre` is finite and above 0.
template <GlmVector Vec>
[[nodiscard]] Settings<Vec> scaled(Settings<Vec> settings, ScalarOf<Vec> units_per_metre) {
    if (!detail::is_finite(units_per_metre) || units_per_metre <= 0) {
        // Multiplying could leave every field in range, and turn a pull into a push.
        settings.has_bad_scale = true;
        return settings;
    }
    for (Planet<Vec>& planet : settings.planets) {
        planet.centre *= units_per_metre;
        planet.pull *= units_per_metre;
        planet.full_radius *= units_per_metre;
        planet.fade_radius *= units_per_metre;
        planet.solid_radius *= units_per_metre;
    }
    for (PointMass<Vec>& mass : settings.point_masses) {
        mass.centre *= units_per_metre;
        mass.strength *= units_per_metre * units_per_metre * units_per_metre;
        mass.softening *= units_per_metre;
        mass.solid_radius *= units_per_metre;
    }
    settings.uniform *= units_per_metre;
    settings.quadratic_drag /= units_per_metre;
    settings.mutual_softening *= units_per_metre;
    return settings;
}

} // namespace TACTICA_NAMESPACE::gravity
