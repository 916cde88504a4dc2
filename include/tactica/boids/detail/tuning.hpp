#pragma once

// The numbers that shape how boids behave and how their work is cut up, beyond what Settings holds.

#include <tactica/core/detail/bits.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::boids::detail {

using namespace tactica::detail;

/// The range of the lengths, speeds and accelerations that settings may hold.
inline constexpr float least_setting = 1e-6f;
inline constexpr float greatest_setting = 1e9f;
inline constexpr double shortest_dt = 1e-9;
inline constexpr float longest_dt = 1e6f;
inline constexpr float greatest_speed_factor = 1000;

/// Far beyond any setting, yet safe to square.
template <class T>
inline constexpr T vast = static_cast<T>(sizeof(T) == 4 ? 1e15 : 1e100);

/// A vector shorter than this has no direction.
template <class T>
inline constexpr T negligible = static_cast<T>(1e-18);

/// Boids nearer than this share of the separation distance, squared, are on one spot.
inline constexpr float touching_share_squared = 1e-6f;
/// How many times harder than plain separation boids on one spot push off, so that they part within a step.
inline constexpr float scatter_strength = 100;

/// The share of the top acceleration that soft bounds may take. Short of 1, so that boids outside the bounds
/// still keep apart and dodge on their way back.
inline constexpr double bounds_share = 0.8;
/// The share that pushes over the wider band before a face. Without it, boids glide along the face.
inline constexpr double band_share = 0.2;
/// The share of its brakes that an agent plans with when it stops; the rest is kept for turning.
inline constexpr double braking_share = 0.9;
/// The most of its speed that a pursuer spends across the line to its target, so that it always closes in.
inline constexpr double most_crossing_share = 0.95;

/// Directions whose angle has a smaller sine are the same, since rounding could account for it.
inline constexpr double least_sine = 1e-5;
/// Below this share of its top speed an agent is at rest, and keeps its facing.
inline constexpr double rest_speed_share = 1e-3;
/// The share of its tightest turn that an agent plans with; the rest corrects errors.
inline constexpr double turning_share = 0.7;
/// The share of its brakes that an agent closes on a slot with; the rest follows the leader's turns.
inline constexpr double slot_braking_share = 0.4;

/// The share of its brakes that an agent plans with on a path, where it often turns as it brakes.
inline constexpr double path_braking_share = 0.7;
/// How far ahead an agent on its path aims, in path tolerances. It cuts a corner by under half as much.
inline constexpr double lead_tolerances = 1.5;
/// How much further it aims for each metre that it is off the path. Above 1, so that it moves on as it
/// rejoins.
inline constexpr double lead_per_offset = 1.5;
/// Within this many leads and one turn radius after a corner, an agent may still be turning.
inline constexpr double corner_leads = 4;
/// An agent that makes less than this share of the speed that it wants along a path is held up.
inline constexpr double held_speed_share = 0.1;
/// The seconds for which it is held up near a point before it goes on to the next.
inline constexpr double path_patience = 1;
/// The share of the path tolerance that it plans with, since the errors of close corners add up.
inline constexpr double tolerance_share = 0.7;

/// The share of its top speed at which an agent is driven along a row of spheres.
inline constexpr double row_pace = 0.9;
/// How many times harder it is driven along the row than pushed off it, to beat a goal that pulls it back.
inline constexpr double row_gain = 8;
/// Below this share of that pace, the drive fades.
inline constexpr double row_rest_share = 0.2;
/// The most spheres of a row that are looked along, which bounds the work.
inline constexpr int longest_row = 32;

/// Whiskers, the rays that feel beside a boid, slant 37 degrees from its course.
inline constexpr double whisker_sine = 0.6;
inline constexpr double whisker_cosine = 0.8;
/// Their length in clearances, at which they reach a little over one clearance to the side.
inline constexpr double whisker_clearances = 2;
/// A course counts as blocked where it comes within this share of the clearance of a surface.
inline constexpr double near_miss_share = 0.5;
/// Two walls make a corner if the cosine between their normals is below this.
inline constexpr double corner_cosine = 0.5;
/// The step over which the slope of a distance is measured, as a share of the clearance.
inline constexpr double slope_step_share = 1.0 / 32;
/// A normal that points along the line of sight by more than this cosine is that of a wall's far side.
inline constexpr double far_side_cosine = 0.5;
/// A move that would end within this share of the clearance of a surface is refused, to allow for rounding.
inline constexpr double skin_share = 1.0 / 64;
/// The slope at which a boid then glances off the surface.
inline constexpr double glancing_slope = 0.5;
/// In 3D, enough for the distance and its slope at the boid and ahead of it, and to check the move.
inline constexpr int fewest_distance_calls = 16;

/// Noise repeats after this many noise lengths along an axis.
inline constexpr double noise_period = 64;
/// The waves in that period, along each axis for each axis of the pull. Primes, so that none keep in step.
inline constexpr std::array<std::array<std::uint32_t, 3>, 3> noise_waves{
    {{47, 73, 61}, {79, 53, 67}, {59, 71, 83}}};

/// Up to this many spheres, testing every boid against each is quicker than finding the near ones.
inline constexpr std::size_t few_spheres = 16;
/// Up to this many boids, measuring a sphere's distance to all is quicker than asking the grid.
inline constexpr std::size_t slots_tested_outright = 1024;

/// Cells of the neighbour grid to a sight radius along x. More make runs tighter, and the grid larger.
inline constexpr float cells_per_sight = 8;
/// Beyond this many sight radii from the flock's middle, a float's rounding would show in double positions.
inline constexpr float remote_sights = 256;
/// The boids that share one list of candidates. Samples under a cap are drawn block by block, so this is the
/// same on every instruction set wherever it could change a result.
inline constexpr std::uint32_t block_size = 8;

/// The work in one task of an executor.
inline constexpr std::size_t slots_per_task = 512;
inline constexpr std::size_t boids_per_task = 512;
inline constexpr std::size_t copies_per_task = 8192;
/// Each task looks at every sphere, so these are large. A multiple of the widest lanes.
inline constexpr std::size_t slots_per_sweep = 4096;

} // namespace TACTICA_NAMESPACE::boids::detail
