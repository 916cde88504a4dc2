#pragma once

// The numbers that shape how boids behave and how their work is cut up, beyond what Settings holds.

#include <tactica/core/detail/bits.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::boids::detail {

using namespace tactica::detail;

/// The range of the lengths, speeds and accelerations that settings may hold.
inline constexpr float least_setting = 1e-6f;
inline constexpr float greatest_setting = 1e9f;
inline constexpr double shortest_dt = 1e-9;
inline constexpr float longest_dt = 1e6f;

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

} // namespace TACTICA_NAMESPACE::boids::detail
