#pragma once

// The numbers that trade the solvers' speed against their care, and that cut up a batch's work. Those that
// follow from the range and rounding of floating point stand beside the formulas that they guard.

#include <tactica/core/config.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::intercept::detail {

// Batches

/// Problems that are copied and solved together; their columns then stay in the first-level cache.
inline constexpr std::size_t block_size = 128;
/// Blocks that a batch holds at once, which bounds its memory, and blocks in one task of an executor.
inline constexpr std::size_t most_blocks = 32;
inline constexpr std::size_t blocks_per_task = 4;
/// Steps toward a curved shot's root after which the quick kernel leaves it to the careful solver.
inline constexpr int most_march_steps = 12;

// Roots and minima

/// Bounds on the steps for one root and on the samples in one scan, so that no function can stall a search.
inline constexpr int most_root_steps = 400;
inline constexpr int most_samples = 20'000;
/// A span of times whose ends differ by more than this factor is halved by magnitude, not by length.
inline constexpr double long_span = 16;
/// Golden sections of a dip. They shrink it to 1e-10 of its width, where a double shows no more slope.
inline constexpr int dip_steps = 48;

// Scans for the hits of a damped shot, or at a target on a path

/// A search with no longest flight ends after this many times the span in which things are likely to happen.
inline constexpr double longest_search = 0x1p20;
/// The closest that samples lie, as a share of the time. A path may turn at any moment, so it needs more.
inline constexpr double finest_damped_scan = 1.0 / 16;
inline constexpr double finest_path_scan = 1.0 / 128;
/// The first stride as a share of that likely span: short, since the target's speed is not yet known.
inline constexpr double first_stride = 1.0 / 4096;
/// Later strides are at most this many times the time so far, and soon settle at one part in as many.
inline constexpr double stride_growth = 4;
/// The target is taken to move this many times as fast as it has yet been seen to, so that no hit is passed.
inline constexpr double speed_margin = 2;

// Throws whose speed is free

/// Each sampled time over the one before. A throw's speed changes slowly with its time, its climb faster.
inline constexpr double least_speed_stride = 1.5;
inline constexpr double apex_stride = 1.125;
/// The search for the least speed starts at this share of the shortest time that the problem suggests.
inline constexpr double earliest_throw = 1.0 / 256;

// Turrets

/// Waits are tried up to this many half turns: just over one, within which a turret can face any way.
inline constexpr double longest_wait = 1.01;
/// How many waits are tried, about 6 degrees of turn apart.
inline constexpr double wait_samples = 32;
/// How well a wait is found, as a share of it; far finer than a tick.
inline constexpr double wait_precision = 1e-6;

} // namespace TACTICA_NAMESPACE::intercept::detail
