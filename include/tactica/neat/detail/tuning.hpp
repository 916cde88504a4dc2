#pragma once

// The numbers that shape a training run and cut up a Runner's work, beyond what Settings holds. Changing one
// of the first kind changes the lockstep hash.

#include <tactica/core/config.hpp>

#include <cstddef>
#include <cstdint>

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

// Adaptive breeding: how a child is made. The odds are relative to each other. All of these were chosen on
// sixteen tasks of logic, control, memory and fitting, some of them noisy.

inline constexpr float coarse_odds = 0.35f;
inline constexpr float fine_odds = 0.2f;
inline constexpr float differential_odds = 0.45f;
inline constexpr float memory_odds = 0.7f;
/// Of a new neuron, and what is added to that over so many generations without progress.
inline constexpr float neuron_odds = 0.25f;
inline constexpr float idle_neuron_odds = 0.35f;
inline constexpr float generations_to_idle = 5;
inline constexpr float neurons_that_halve_odds = 8;
/// A recurrent network can do much without hidden nodes, and is far harder to tune with them.
inline constexpr float recurrent_neuron_factor = 0.4f;
/// Pruning grows likelier with size, so that a genome stops growing where selection does not care.
inline constexpr float prune_odds = 0.03f;
inline constexpr float prune_odds_per_neuron = 0.007f;
/// The fittest share of a lineage that breeds.
inline constexpr float parent_share = 0.34f;

// Adaptive breeding: weights

/// The standard deviation of a first weight, with up to so many inputs.
inline constexpr float first_sigma = 1.9f;
inline constexpr float first_sigma_inputs = 6;
/// A coarse child changes this many weights, but at most this share of them, by a standard deviation that it
/// divides by up to the spread.
inline constexpr float coarse_weights = 3;
inline constexpr float coarse_weight_share = 0.45f;
inline constexpr float coarse_sigma = 3.5f;
inline constexpr float coarse_sigma_spread = 2;
inline constexpr float coarse_link_chance = 0.6f;
/// A fine child changes this many weights, by its own step size.
inline constexpr float fine_weights = 5;
inline constexpr float fine_link_chance = 0.3f;
/// A step size starts here and stays between these. Differential children do the work below the least.
inline constexpr float first_step = 1;
inline constexpr float least_step = 0.03f;
inline constexpr float largest_step = 4;
/// The standard deviation of the change in a step size's logarithm, from parent to child.
inline constexpr float step_drift = 0.5f;
/// A bias moves less than a weight, since it acts in full on every input.
inline constexpr float bias_step_share = 0.4f;
/// Above 1, so that the parents can spread out as well as close in.
inline constexpr float largest_differential_step = 1.3f;
/// Differences alone never leave the plane that the parents span.
inline constexpr float refined_differential_chance = 0.3f;
/// The parents of this many earlier generations also give differences, which then point along the progress.
inline constexpr std::size_t elder_generations = 2;
inline constexpr float averaging_chance = 0.6f;
inline constexpr int averaged_parents = 4;

// Adaptive breeding: structure

/// The inputs that a new neuron reads.
inline constexpr std::uint32_t neuron_sources = 4;
/// The standard deviation of its total for inputs of size 1, which it divides by up to the spread. A steep
/// neuron does what the weights that are there cannot.
inline constexpr float neuron_sigma = 15;
inline constexpr float neuron_sigma_spread = 2;
/// It is gentler in a recurrent run, where a steep one in a loop sets off an oscillation.
inline constexpr float recurrent_neuron_sigma = 4;
/// Its link to the output is this many step sizes strong, or else this share of the output's other weights.
inline constexpr float neuron_strength = 2;
inline constexpr float matched_strength = 1.2f;
inline constexpr float matched_strength_chance = 0.7f;
/// The chances that it acts on one side of its threshold only, that it reads a hidden node too, and in a
/// recurrent run that any one of its links is delayed.
inline constexpr float one_sided_chance = 0.3f;
inline constexpr float deep_neuron_chance = 0.6f;
inline constexpr float neuron_delay_chance = 0.25f;
/// A new memory reads this many of a node's sources, but at most this share of them. Its weights are large,
/// since a source changes little in one call.
inline constexpr float memory_sources = 3;
inline constexpr float memory_share = 0.8f;
inline constexpr float memory_sigma = 3.5f;
inline constexpr float self_loop_chance = 0.5f;
/// Pruning takes the weakest of this many.
inline constexpr int pruned_node_picks = 2;
inline constexpr int pruned_link_picks = 4;

// Adaptive breeding: lineages

/// A lineage has stalled when it has not added this share to its gains for so many generations, and so many
/// more for each that the run has lasted.
inline constexpr double least_progress = 0.05;
inline constexpr float least_patience = 8;
inline constexpr float patience_per_generation = 0.08f;
/// The challenger's share of the children, while the leader makes progress and while it does not.
inline constexpr float challenger_share = 0.3f;
inline constexpr float stalled_challenger_share = 0.6f;
/// Fewer children than this are not divided.
inline constexpr std::uint32_t least_contested = 16;
/// Generations in a row, so that luck seldom does it.
inline constexpr int wins_to_lead = 4;
/// The chance that a challenger starts from nothing. Otherwise it starts from the best genome, whose outputs
/// keep this share of their weights.
inline constexpr float newcomer_chance = 0.8f;
inline constexpr float offshoot_weight_share = 0.4f;

// Novelty

/// Each behaviour's chance of entering the archive.
inline constexpr float archive_chance = 0.02f;

// Running networks

/// The registers of agents in a tile: enough independent sums to hide the latency of an addition. A wide
/// tile also reads each link less often, and a narrow one wastes less on the last agents.
inline constexpr std::size_t narrow_tile_parts = 4;
inline constexpr std::size_t wide_tile_parts = 8;
/// In agents, each of which has one bit of a mask.
inline constexpr std::size_t widest_tile = 64;
/// Fewer agents than this run faster one by one than in a tile.
inline constexpr std::size_t least_tiled = 4;
/// Agents in one task of an executor, enough to outweigh handing it over; and tasks, which each need scratch.
inline constexpr std::size_t least_per_task = 256;
inline constexpr std::size_t most_tasks = 32;

} // namespace TACTICA_NAMESPACE::neat::detail
