#pragma once

// Entry points for fuzzers. Each aborts if something that loads does not behave, and says whether it loaded.

#include "tests/neat/genomes.hpp"

#include <tactica/neat.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <vector>

namespace neat_support {

inline void insist(bool holds, const char* claim) {
    if (holds) return;
    std::fprintf(stderr, "fuzzing broke this: %s\n", claim);
    std::abort();
}

inline void exercise(neat::Network network) {
    if (network.input_count() > 1000) return;
    std::vector<float> outputs(network.output_count());
    for (const float input : {0.5f, -3e38f, 0.0f}) {
        determinism::must(network.activate(std::vector<float>(network.input_count(), input), outputs));
        for (const float output : outputs) insist(tactica::detail::is_finite(output), "outputs are finite");
    }
}

inline void exercise(const neat::Genome& genome) {
    std::vector<std::byte> bytes;
    genome.save(bytes);
    insist(determinism::must(neat::Genome::load(bytes)) == genome, "a genome loads as it was saved");
    exercise(neat::Network(genome));
}

inline void exercise(neat::Population population) {
    const neat::Settings& settings = population.settings();
    if (settings.population > 100 || settings.inputs > 100) return;
    for (int generation = 0; generation < 2; ++generation) {
        tell_some(population, population.size());
        determinism::must(population.advance());
    }
    insist(population.size() == settings.population, "the population's size is exact");
    std::vector<std::byte> bytes;
    population.save(bytes);
    insist(determinism::must(neat::Population::load(bytes)) == population, "a run loads as it was saved");
}

template <class T>
bool exercise_if_loaded(const tactica::Result<T>& loaded) {
    if (loaded) exercise(*loaded);
    insist(loaded.has_value() || loaded.error().message[0] != '\0', "a refusal has a cause");
    return loaded.has_value();
}

/// Rewrites the checksum, so that damage reaches the checks behind it.
inline std::vector<std::byte> resealed(std::vector<std::byte> bytes) {
    if (bytes.size() < 8) return bytes;
    const std::size_t end = bytes.size() - 8;
    const std::uint64_t hash = tactica::detail::fnv1a(std::span(bytes).first(end));
    for (std::size_t i = 0; i < 8; ++i) bytes[end + i] = static_cast<std::byte>(hash >> (8 * i));
    return bytes;
}

inline bool fuzz_bytes(std::span<const std::byte> input) {
    const std::vector<std::byte> bytes = resealed({input.begin(), input.end()});
    return exercise_if_loaded(neat::Genome::load(bytes)) || exercise_if_loaded(neat::Population::load(bytes));
}

} // namespace neat_support
