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
    /// All three are 0 if every genome was skipped.
    double best_fitness = 0;
    double mean_fitness = 0;
    double worst_fitness = 0;
    int species = 0;
    /// The distance at which they were told apart.
    float threshold = 0;
    float mean_hidden_nodes = 0;
    /// Of enabled links.
    float mean_links = 0;

    bool operator==(const Statistics&) const = default;
};

struct Champion {
    Genome genome{};
    double fitness = 0;
    /// In which it earned that.
    int generation = 0;

    bool operator==(const Champion&) const = default;
};

} // namespace TACTICA_NAMESPACE::neat
