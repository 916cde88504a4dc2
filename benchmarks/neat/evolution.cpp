#include "benchmarks/support/figures.hpp"

#include <tactica/neat.hpp>

namespace {

namespace neat = tactica::neat;

constexpr int generations = 50;

/// Evolves under a random fitness; `Builds` also compiles each genome's network.
template <int Size, int ItemsPerGeneration, bool Builds = false>
void time_generations(benchmark::State& state) {
    for ([[maybe_unused]] auto pass : state) {
        neat::Population population =
            *neat::Population::create({.inputs = 25, .outputs = 5, .population = Size});
        tactica::Random random(1);
        for (int generation = 0; generation < generations; ++generation) {
            while (const auto trial = population.ask()) {
                if constexpr (Builds) {
                    neat::Network network(population.genome(trial->index));
                    benchmark::DoNotOptimize(network);
                }
                population.tell(*trial, static_cast<double>(random.uniform()));
            }
            population.advance();
        }
        benchmark::DoNotOptimize(population);
    }
    state.SetItemsProcessed(state.iterations() * generations * ItemsPerGeneration);
}

const bench::Timed few_genomes("neat/growth/150", time_generations<150, 150>);
const bench::Timed many_genomes("neat/growth/1500", time_generations<1500, 1500>);
const bench::Timed breeding("neat/generation/breeding", time_generations<150, 1>);
const bench::Timed building("neat/generation/with_networks", time_generations<150, 1, true>);

const bench::Ratio growth("neat.growth", "neat/growth/1500", "neat/growth/150");
const bench::Nanoseconds breeding_time("neat.generation_ns", "neat/generation/breeding");
const bench::Nanoseconds building_time("neat.generation_with_networks_ns", "neat/generation/with_networks");

} // namespace
