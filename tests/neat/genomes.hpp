#pragma once

// Genomes and runs that several test programs share. It needs no doctest.

#include "tests/determinism/scenario.hpp"

#include <tactica/neat.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace neat_support {

namespace neat = tactica::neat;

struct Recipe {
    int inputs = 5;
    int outputs = 3;
    int hidden = 8;
    float link_share = 0.3f;
    float delayed_share = 0;
    /// Whether to use the functions that do not run on SIMD too.
    bool is_exotic = false;
    float weight = 1.5f;
};

/// Its links ignore the order of the ids, and outputs feed other nodes too.
inline neat::Genome random_genome(const Recipe& recipe, tactica::Random& random) {
    neat::Genes genes{.inputs = recipe.inputs, .outputs = recipe.outputs};
    std::vector<std::uint32_t> order;
    for (int i = 0; i < recipe.outputs + recipe.hidden; ++i) {
        neat::NodeGene node{.id =
                                static_cast<std::uint32_t>(recipe.inputs + (i < recipe.outputs ? i : 3 * i))};
        node.bias = random.uniform(-recipe.weight, recipe.weight);
        node.activation = static_cast<neat::Activation>(random.below(recipe.is_exotic ? 19 : 6));
        node.aggregation = static_cast<neat::Aggregation>(random.below(recipe.is_exotic ? 7 : 1));
        if (random.chance(0.3f)) node.gain = random.uniform(-recipe.weight, recipe.weight);
        genes.nodes.push_back(node);
        order.push_back(node.id);
    }
    random.shuffle(order);
    for (int input = 0; input < recipe.inputs; ++input)
        order.insert(order.begin(), static_cast<std::uint32_t>(input));
    const auto maybe_link = [&](std::size_t from, std::size_t to, bool is_delayed) {
        if (!random.chance(is_delayed ? recipe.delayed_share : recipe.link_share)) return;
        const float weight = random.uniform(-recipe.weight, recipe.weight);
        genes.links.push_back({static_cast<std::uint32_t>(genes.links.size()), order[from], order[to], weight,
                               random.chance(0.9f), is_delayed});
    };
    for (auto to = static_cast<std::size_t>(recipe.inputs); to < order.size(); ++to) {
        for (std::size_t from = 0; from < order.size(); ++from) {
            if (from < to) maybe_link(from, to, false);
            maybe_link(from, to, true);
        }
    }
    random.shuffle(genes.links);
    return determinism::must(neat::Genome::create(genes));
}

inline std::vector<float> random_floats(std::size_t count, tactica::Random& random, float size = 1) {
    std::vector<float> values(count);
    for (float& value : values) value = random.uniform(-size, size);
    return values;
}

/// What the version-1 samples hold.
inline neat::Genome sample_genome() {
    return determinism::must(
        neat::Genome::create({.inputs = 2,
                              .outputs = 1,
                              .nodes = {{2, 0.25f, neat::Activation::identity},
                                        {7, -0.5f, neat::Activation::relu, neat::Aggregation::greatest, 2}},
                              .links = {{0, 0, 2, 1.5f},
                                        {1, 1, 2, 0.1f, false},
                                        {4, 1, 7, 3},
                                        {5, 7, 2, -1},
                                        {9, 2, 2, 0.5f, true, true}}}));
}

/// Every kind of mutation and breeding, often.
inline neat::Settings restless_settings(bool is_recurrent = true) {
    return {.inputs = 3,
            .outputs = 2,
            .population = 31,
            .seed = 0xfedc'ba98'7654'3211,
            .is_recurrent = is_recurrent,
            .initial_links = 0.5f,
            .initial_delayed_links = is_recurrent ? 0.1f : 0,
            .mutation = {.add_node = 0.4f,
                         .remove_link = 0.2f,
                         .remove_node = 0.1f,
                         .toggle_link = 0.3f,
                         .change_activation = 0.2f},
            .breeding = {
                .parents = 0.4f, .interspecies = 0.1f, .differential = 0.2f, .elites = 2, .elite_copies = 2}};
}

/// Repeatable: how closely three calls in a row meet made-up targets. For restless_settings.
inline double curve_fitness(neat::Network& network) {
    double error = 0;
    for (const float x : {-0.8f, 0.1f, 0.7f}) {
        std::array<float, 2> outputs{};
        network.activate(std::array{x, x * x, 0.5f - x}, outputs);
        error += static_cast<double>(std::abs(outputs[0] - x * x) + std::abs(outputs[1] - 0.3f));
    }
    return -error;
}

/// Noisy and uneven in length, and sometimes a NaN, but fixed by the trial.
inline double noisy_fitness(neat::Network& network, const neat::Trial& trial) {
    tactica::Random random(static_cast<std::uint64_t>(trial.generation),
                           static_cast<std::uint64_t>(trial.index));
    if (random.chance(0.05f)) return tactica::detail::from_bits<double>(0x7ff8'0000'0000'0000);
    for (std::uint32_t warm_ups = random.below(8); warm_ups > 0; --warm_ups) curve_fitness(network);
    return curve_fitness(network) + static_cast<double>(random.uniform(0, 0.05f));
}

/// A search for novelty whose archive soon fills. For noisy_episode.
inline neat::Settings curious_settings() {
    return {.inputs = 3,
            .outputs = 2,
            .population = 23,
            .novelty = {.behaviour_size = 2, .share = 0.7f, .neighbours = 4, .archive_size = 3}};
}

/// The noisy fitness, and the outputs for one input as the behaviour.
inline neat::Outcome noisy_episode(neat::Network& network, const neat::Trial& trial) {
    neat::Outcome outcome{noisy_fitness(network, trial), {0, 0}};
    network.activate(std::array{0.3f, -0.2f, 0.9f}, outcome.behaviour);
    return outcome;
}

/// Asks for up to `count` trials and tells them their noisy fitness.
inline void tell_some(neat::Population& population, int count) {
    for (int i = 0; i < count; ++i) {
        const auto trial = population.ask();
        if (!trial) return;
        neat::Network network(population.genome(trial->index));
        neat::Outcome outcome = noisy_episode(network, *trial);
        outcome.behaviour.resize(static_cast<std::size_t>(population.settings().novelty.behaviour_size));
        determinism::must(population.tell(*trial, outcome.fitness, outcome.behaviour));
    }
}

} // namespace neat_support
