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

// Arcs that must be clear

/// The straight pieces that stand for an arc. They stray from a parabola by 1/256 of its height.
inline constexpr int chords_per_arc = 16;
/// Flight times tried between the low arc and the high, and halvings of the last gap between them.
inline constexpr int arcs_tried = 32;
inline constexpr int arc_halvings = 6;

// Trial flights through surroundings

/// The error allowed in a step, as a share of the distance flown: for aiming, and for choosing where to
/// start.
inline constexpr double fine_error = 1e-7;
inline constexpr double rough_error = 1e-3;
/// A flight takes at least this many steps, lest it jump over a small field, and is lost after this many,
/// lest a fall into a point mass use up the budget.
inline constexpr int fewest_flight_steps = 8;
inline constexpr int most_flight_steps = 400;
/// The next step is this share of the longest that should pass, and within this factor of the last.
inline constexpr double stride_safety = 0.8;
inline constexpr double most_stride_change = 4;

// Corrections of a trial shot

/// Misses as shares of the distance flown: to stop at, to accept if corrections stall, and to hand over to
/// the engine's own steps.
inline constexpr double wanted_miss = 1e-6;
inline constexpr double accepted_miss = 2e-5;
inline constexpr double near_miss = 0.02;
/// Changes that show how the miss responds, in radians and as a share of the time; well above the errors.
inline constexpr double trial_nudge = 1e-4;
inline constexpr double time_nudge = 1e-3;
/// The most that one correction changes, in the same units.
inline constexpr double largest_correction = 0.5;
/// Levenberg's damping, against a Jacobian of about 1. It falls after a better trial and rises after a worse.
inline constexpr double first_caution = 1e-3;
inline constexpr double least_caution = 1e-9;
inline constexpr double caution_change = 10;
/// Corrections from one guess, and ever more cautious tries at each.
inline constexpr int most_corrections = 24;
inline constexpr int most_retries = 5;
/// A correction that leaves more than this share of the miss has stalled.
inline constexpr double least_progress = 0.97;

/// Shots fired in all directions, and how many of the nearest misses are then corrected.
struct Fan {
    int shots;
    int starts;
};
/// Air alone gives about two arcs, but planets can give many.
inline constexpr Fan air_fan{12, 3};
inline constexpr Fan field_fan{64, 12};
/// With no longest flight, the fan flies for between these multiples of the distance over the speed.
inline constexpr double shortest_fan = 8;
inline constexpr double longest_fan = 128;

// Fair aim, estimators and missiles

/// Radians by which a shot must differ from a straight one to count as allowing for a force, and not
/// rounding.
inline constexpr double least_allowance = 1e-5;
/// A new target's acceleration is expected to be within this many seconds' worth of its agility.
inline constexpr double first_acceleration = 5;
/// Seconds after which a target is forgotten; a much longer gap would swamp the digits of the covariance.
inline constexpr double longest_unseen = 3600;
/// A missile comes round once the target is outside a circle this many times its own, so that it ends its
/// turn with a straight run left for corrections.
inline constexpr double turning_room = 1.5;

// Turrets and mounts

/// Radians within which two axes count as parallel, and two stops as a full turn apart: a float's rounding.
inline constexpr double least_lean = 1e-6;

/// Waits are tried up to this many half turns: just over one, within which a turret can face any way.
inline constexpr double longest_wait = 1.01;
/// How many waits are tried, about 6 degrees of turn apart.
inline constexpr double wait_samples = 32;
/// How well a wait is found, as a share of it; far finer than a tick.
inline constexpr double wait_precision = 1e-6;

} // namespace TACTICA_NAMESPACE::intercept::detail
