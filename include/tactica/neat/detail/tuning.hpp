#pragma once

// The numbers that shape a training run and cut up a Runner's work, beyond what Settings holds. Changing one
// of the first kind changes the lockstep hash.

#include <tactica/core/config.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::neat::detail {

// Training

/// Species stop being founded at this many times `target_species`. While the threshold is still finding its
/// level, that keeps the time linear in the population.
inline constexpr std::size_t most_species_per_target = 2;
/// Factors on the threshold in a generation with that many species, with too many, and with too few. They are
/// small so that the count settles and does not swing.
inline constexpr float threshold_leap = 1.3f;
inline constexpr float threshold_rise = 1.1f;
inline constexpr float threshold_fall = 0.9f;
/// The threshold stays between these, from where a factor can still bring it back.
inline constexpr float least_threshold = 1e-3f;
inline constexpr float largest_threshold = 1e9f;
/// A differential child moves by between this share and all of its parents' difference; less hardly moves it.
inline constexpr float least_differential_step = 0.3f;
/// The chance that a recurrent genome's new link is delayed, which favours neither kind.
inline constexpr float delayed_link_chance = 0.5f;
/// How often a mutation draws again when its pick will not do, so that a full genome cannot stall it.
inline constexpr int mutation_attempts = 20;

// Running networks

/// The registers of agents in a tile: enough independent sums to hide the latency of an addition.
inline constexpr std::size_t tile_parts = 4;
/// Fewer agents than this run faster one by one than in a tile.
inline constexpr std::size_t least_tiled = 4;
/// Agents in one task of an executor, enough to outweigh handing it over; and tasks, which each need scratch.
inline constexpr std::size_t least_per_task = 256;
inline constexpr std::size_t most_tasks = 32;

} // namespace TACTICA_NAMESPACE::neat::detail
