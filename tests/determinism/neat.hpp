#pragma once

#include "tests/determinism/scenario.hpp"
#include "tests/neat/genomes.hpp"

#include <tactica/neat.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace determinism {
namespace neat_scenario {

namespace neat = tactica::neat;

inline void record_networks(Run& run, const neat_support::Recipe& recipe, std::size_t count) {
    tactica::Random random(count);
    neat::Genome genome = neat_support::random_genome(recipe, random);
    if (run.reloads) {
        std::vector<std::byte> bytes;
        genome.save(bytes);
        genome = must(neat::Genome::load(bytes));
    }
    neat::Network network(genome);
    neat::Runner runner;
    std::vector<float> outputs(count * network.output_count());
    std::vector<float> states(count * network.state_size());
    for (int call = 0; call < 4; ++call) {
        const std::vector<float> inputs =
            neat_support::random_floats(count * network.input_count(), random, 3);
        must(runner.activate(network,
                             {neat::rows(inputs, network.input_count()),
                              neat::rows(outputs, network.output_count()),
                              neat::rows(states, network.state_size())},
                             run.executor));
        for (const float output : outputs) run.record(output);
        const std::span alone = std::span(outputs).first(network.output_count());
        must(network.activate(std::span(inputs).last(network.input_count()), alone));
        for (const float output : alone) run.record(output);
    }
}

inline void record_evolution(Run& run, const neat::Settings& settings) {
    neat::Population population = must(neat::Population::create(settings));
    neat::evolve(population, neat_support::noisy_fitness, {.generations = 13}, run.executor);
    neat_support::tell_some(population, 11);
    std::vector<std::byte> bytes;
    if (run.reloads) {
        population.save(bytes);
        population = must(neat::Population::load(bytes));
    }
    neat::evolve(population, neat_support::noisy_fitness, {.generations = 29}, run.executor);
    population.save(bytes);
    for (const std::byte byte : bytes) run.record(byte);
}

/// Long enough for a challenger to come and go, or for an archive to fill.
inline void record_adaptation(Run& run, const neat::Settings& settings) {
    neat::Population population = must(neat::Population::create(settings));
    const auto episode = [&](neat::Network& network, const neat::Trial& trial) {
        neat::Outcome outcome = neat_support::noisy_episode(network, trial);
        outcome.behaviour.resize(static_cast<std::size_t>(settings.novelty.behaviour_size));
        return outcome;
    };
    std::vector<std::byte> bytes;
    for (const int generations : {20, 40, 60}) {
        must(neat::evolve(population, episode, neat::Limits{.generations = generations}, run.executor));
        neat_support::tell_some(population, 11);
        population.save(bytes);
        if (run.reloads) population = must(neat::Population::load(bytes));
    }
    for (const std::byte byte : bytes) run.record(byte);
}

} // namespace neat_scenario

inline void run_neat_adaptation(Run& run) {
    neat_scenario::record_adaptation(run,
                                     {.inputs = 3, .outputs = 2, .population = 23, .is_recurrent = true});
    tactica::neat::Settings settings = neat_support::curious_settings();
    neat_scenario::record_adaptation(run, settings);
    settings.speciation.divides_by_size = true;
    settings.most_links = 12;
    neat_scenario::record_adaptation(run, settings);
}

inline void run_neat(Run& run) {
    namespace neat = tactica::neat;
    neat_scenario::record_networks(run, {.inputs = 19, .hidden = 37}, 771);
    neat_scenario::record_networks(run, {.inputs = 3, .hidden = 11, .delayed_share = 0.1f}, 547);
    neat_scenario::record_networks(
        run, {.outputs = 30, .hidden = 30, .link_share = 0.1f, .delayed_share = 0.02f, .is_exotic = true},
        261);

    neat::Settings settings = neat_support::restless_settings();
    settings.mutation.activations.push_back(neat::Activation::sin);
    neat_scenario::record_evolution(run, settings);
    settings = neat::paper_settings(3, 2);
    settings.population = 61;
    settings.breeding.restart_every = 17;
    settings.breeding.reevaluates_elites = false;
    neat_scenario::record_evolution(run, settings);
}

} // namespace determinism
