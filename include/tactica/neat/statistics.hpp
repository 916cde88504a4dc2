#pragma once

#include <tactica/neat/genome.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::neat {

/// A finished generation.
struct Statistics {
    /// How many genomes were told a NaN or an infinity. They rank last, and the fitness below leaves them
    /// out.
    int skipped = 0;
    /// Counted from 0.
    int generation = 0;
    /// Since the start of the run.
    std::uint64_t evaluations = 0;
    /// The highest fitness. It and the next two are 0 if every genome was skipped.
    double best_fitness = 0;
    /// The mean over the genomes that were not skipped.
    double mean_fitness = 0;
    /// The lowest finite fitness.
    double worst_fitness = 0;
    /// How many species there were.
    int species = 0;
    /// The distance at which they were told apart.
    float threshold = 0;
    /// The mean number of a genome's hidden nodes.
    float mean_hidden_nodes = 0;
    /// The mean number of a genome's enabled links.
    float mean_links = 0;

    /// Whether every field is equal.
    bool operator==(const Statistics&) const = default;
};

/// The best genome of a generation, or of a whole run.
struct Champion {
    /// A copy, which outlasts its generation.
    Genome genome{};
    /// The fitness that it was told.
    double fitness = 0;
    /// In which it earned that.
    int generation = 0;

    /// Whether every field is equal.
    bool operator==(const Champion&) const = default;
};

} // namespace TACTICA_NAMESPACE::neat
