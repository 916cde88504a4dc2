#pragma once

// What NEAT is asked to do. Everything here follows from the settings and the generation's number, so a run
// gives the same bits on any number of threads or ranks, and after any number of interruptions.

#include "examples/lander/fitness.hpp"
#include "examples/lander/pilot.hpp"

#include <tactica/neat.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace lander {

inline constexpr int default_generations = 100;
inline constexpr int classic_generations = 78;
inline constexpr int layouts_per_generation = 6;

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
                         .species_elite_above = 5}};
}

inline neat::Settings classic_settings(std::uint64_t seed) {
    return {.inputs = classic_cockpit.inputs,
            .outputs = classic_cockpit.outputs,
            .population = 200,
            .seed = seed,
            .initial_links = 0.1f,
            .output_activation = neat::Activation::sigmoid,
            .breeding = {.elites = 3, .elite_copies = 2}};
}

/// The fitness on the layout that `lander fly` shows for the same seed.
struct OneLayout {
    std::uint64_t seed = 1;

    double operator()(neat::Network& network) const {
        return math::exp(log_fitness(fly(make_world(seed), network)));
    }
};

/// The geometric mean of the fitness on layouts that are new in each generation. A plain mean would be ruled
/// by the one best flight, since fitness spans ten orders of magnitude.
struct FreshLayouts {
    std::uint64_t seed = 1;

    double operator()(neat::Network& network, const neat::Trial& trial) const {
        tactica::Random layouts(seed, static_cast<std::uint64_t>(trial.generation));
        double sum = 0;
        for (int i = 0; i < layouts_per_generation; ++i) {
            sum += log_fitness(fly(make_world(layouts.next(), Purpose::training), network));
        }
        return math::exp(sum / layouts_per_generation);
    }
};

struct Record {
    /// Flights that landed on every planet.
    std::size_t complete = 0;
    std::size_t landings = 0;
    std::int64_t steps = 0;

    /// Surer first, and then quicker.
    [[nodiscard]] bool beats(const Record& other) const {
        return std::tie(complete, landings, other.steps) > std::tie(other.complete, other.landings, steps);
    }
};

/// How a pilot does on layouts 1 to `count` of one purpose.
inline Record examine(const neat::Genome& genome, Purpose purpose, std::size_t count,
                      tactica::ExecutorRef executor = {}) {
    std::vector<Record> flights(count);
    executor(count, [&](std::size_t i) {
        neat::Network network(genome);
        const Flight flight = fly(make_world(i + 1, purpose), network);
        flights[i] = {flight.is_complete() ? 1U : 0U, flight.landings, flight.steps};
    });
    Record total;
    for (const Record& flight : flights) {
        total.complete += flight.complete;
        total.landings += flight.landings;
        total.steps += flight.steps;
    }
    return total;
}

struct Choice {
    /// Into the population.
    int index = 0;
    Record record{};
};

/// The best of a generation has had luck with its few layouts. So the population races on separate ones, in
/// ever longer heats between ever fewer pilots, and the last heat has `layouts` of them.
inline Choice choose_champion(const neat::Population& population, std::size_t layouts,
                              tactica::ExecutorRef executor = {}) {
    struct Heat {
        std::size_t layouts;
        std::size_t survivors;
    };
    std::vector<Choice> field;
    field.reserve(static_cast<std::size_t>(population.size()));
    for (int index = 0; index < population.size(); ++index) field.push_back({index});
    for (const Heat heat : {Heat{1 + layouts / 50, 16}, Heat{1 + layouts / 8, 4}, Heat{layouts, 1}}) {
        for (Choice& pilot : field) {
            pilot.record = examine(population.genome(pilot.index), Purpose::choosing, heat.layouts, executor);
        }
        std::sort(field.begin(), field.end(), [](const Choice& a, const Choice& b) {
            return a.record.beats(b.record) || (!b.record.beats(a.record) && a.index < b.index);
        });
        field.resize(std::min(field.size(), heat.survivors));
    }
    return field.front();
}

} // namespace lander
