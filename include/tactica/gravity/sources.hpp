#pragma once

#include <tactica/core/vector.hpp>

#include <cstdint>
#include <type_traits>

namespace TACTICA_NAMESPACE::gravity {

/// Which of the settings' lists a source is in.
enum class SourceKind : std::uint8_t {
    planet,     ///< In `Settings::planets`.
    point_mass, ///< In `Settings::point_masses`.
};

/// How a planet's pull falls from full to nothing.
enum class Fade : std::uint8_t {
    /// At an even rate.
    linear,
    /// Without a kink at either end, which makes steps across them more accurate.
    smoothstep,
};

/// How a source moves: it circles a pivot, while the whole circle is carried along by `velocity` and
/// `acceleration`. The default stands still. Its numbers are at most 1e18 in size (1e150 in double).
template <GlmVector Vec>
struct Motion {
    /// A number in 2D, and a vector along the axis in 3D.
    using Spin = std::conditional_t<tactica::detail::dimensions<Vec> == 2, ScalarOf<Vec>, Vec>;

    /// Metres per second, at `time`.
    Vec velocity = Vec(0);
    /// Metres per second squared, constant.
    Vec acceleration = Vec(0);
    /// Metres: what the source circles, at `time`.
    Vec pivot = Vec(0);
    /// Radians per second about the pivot. In 2D a number, which turns x toward y if it is above 0. In 3D a
    /// vector along the axis: (0, 0, 1) turns x toward y.
    Spin angular_velocity = Spin(0);
    /// Seconds: when the source is at its `centre`, on the clock that steps and predictions are given.
    ScalarOf<Vec> time = 0;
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
    /// Its pull and its ground move with it.
    Motion<Vec> motion{};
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
    /// Its pull and its ground move with it.
    Motion<Vec> motion{};
};

} // namespace TACTICA_NAMESPACE::gravity
