#pragma once

// What a pilot is trained for, and the settings that NEAT is given for it.

#include "examples/lander/pilot.hpp"

#include <tactica/neat/settings.hpp>

#include <cstddef>
#include <cstdint>

namespace lander {

struct Course {
    std::uint64_t seed = 1;
    std::size_t asteroids = 0;
    /// Only in 2D, and without asteroids.
    bool is_classic = false;
};

inline constexpr int default_generations = 100;
inline constexpr int classic_generations = 78;

/// Spelt out, so that the shipped pilot does not depend on the library's defaults.
inline neat::Settings default_settings(std::uint64_t seed) {
    return {.inputs = default_cockpit.inputs,
            .outputs = default_cockpit.outputs,
            .population = 50,
            .seed = seed,
            .initial_links = 1,
            .hidden_activation = neat::Activation::tanh,
            .output_activation = neat::Activation::identity,
            .mutation = {.add_link = 0.3f,
                         .add_node = 0.03f,
                         .remove_link = 0.02f,
                         .remove_node = 0.005f,
                         .toggle_link = 0.01f,
                         .weights = 1,
                         .perturb = 0.6f,
                         .replace = 0.02f,
                         .sigma = 1,
                         .sigma_spread = 2,
                         .fresh_sigma = 1,
                         .weight_limit = 30,
                         .activations = {}},
            .speciation = {.excess = 1,
                           .disjoint = 1,
                           .weight = 0.4f,
                           .threshold = 3,
                           .target_species = 4,
                           .stagnation = 10,
                           .spared_species = 1},
            .breeding = {.parents = 0.2f,
                         .crossover = 0.75f,
                         .interspecies = 0.001f,
                         .stay_disabled = 0.75f,
                         .elites = 1,
                         .species_elite_above = 5},
            .adaptation = neat::Adaptation::off};
}

inline neat::Settings classic_settings(std::uint64_t seed) {
    return {.inputs = classic_cockpit.inputs,
            .outputs = classic_cockpit.outputs,
            .population = 200,
            .seed = seed,
            .initial_links = 0.1f,
            .output_activation = neat::Activation::sigmoid,
            .breeding = {.elites = 3, .elite_copies = 2},
            .adaptation = neat::Adaptation::off};
}

/// Dodging needs many weights tuned together, so half of the children are differential, and nudges are finer.
inline neat::Settings radar_settings(std::uint64_t seed) {
    neat::Settings settings = default_settings(seed);
    settings.inputs = radar_cockpit.inputs;
    settings.population = 60;
    settings.mutation.replace = 0.003f;
    settings.mutation.sigma = 0.7f;
    settings.mutation.sigma_spread = 10;
    settings.speciation.target_species = 1;
    settings.breeding.parents = 0.3f;
    settings.breeding.stay_disabled = 0.25f;
    settings.breeding.differential = 0.5f;
    return settings;
}

/// A checkpoint holds only NEAT's settings. The kind of world is mixed into their seed, so that a checkpoint
/// of another course does not match.
template <class Vec>
neat::Settings settings_for(const Course& course) {
    if (course.is_classic) return classic_settings(course.seed);
    const std::uint64_t kind = 2 * course.asteroids + (is_3d<Vec> ? 1 : 0);
    const std::uint64_t seed = course.seed ^ (kind << 48);
    return course.asteroids > 0 ? radar_settings(seed) : default_settings(seed);
}

/// A checkpoint of release 0.1.0 loads with `automatic` adaptation, which means off with the lander's rates.
inline bool is_same_run(neat::Settings saved, const neat::Settings& settings) {
    if (saved.adaptation == neat::Adaptation::automatic) saved.adaptation = neat::Adaptation::off;
    return saved == settings;
}

} // namespace lander
