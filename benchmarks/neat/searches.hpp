#pragma once

// One run on each of the paper's tasks, counting every call of the fitness function, elites included.

#include "examples/poles/task.hpp"
#include "examples/xor/task.hpp"

#include <tactica/neat.hpp>

#include <cstdint>
#include <optional>

namespace searches {

namespace neat = tactica::neat;

struct Outcome {
    bool is_solved = false;
    std::uint64_t evaluations = 0;
    int generalisation = 0;
};

/// Stops at the very evaluation that `solves(network, fitness)`.
inline Outcome until_solved(const neat::Settings& settings, std::uint64_t budget,
                            double (*fitness)(neat::Network&), bool (*solves)(neat::Network&, double)) {
    neat::Population population = *neat::Population::create(settings);
    Outcome outcome;
    while (!outcome.is_solved && outcome.evaluations < budget) {
        if (const std::optional<neat::Trial> trial = population.ask()) {
            neat::Network network(population.genome(trial->index));
            const double score = fitness(network);
            population.tell(*trial, score);
            outcome = {.is_solved = solves(network, score), .evaluations = outcome.evaluations + 1};
        } else {
            population.advance();
        }
    }
    return outcome;
}

inline Outcome exclusive_or(const neat::Settings& settings, std::uint64_t budget) {
    return until_solved(settings, budget, xor_task::fitness,
                        [](neat::Network& network, double) { return xor_task::is_solved_by(network); });
}

inline Outcome sighted_poles(const neat::Settings& settings, std::uint64_t budget) {
    return until_solved(settings, budget, poles::sighted_fitness,
                        [](neat::Network&, double actions) { return actions >= poles::actions_to_win; });
}

/// Stops after the generation whose champion passes its tests.
inline Outcome blind_poles(const neat::Settings& settings, std::uint64_t budget) {
    neat::Population population = *neat::Population::create(settings);
    poles::Examiner examiner;
    Outcome outcome;
    neat::evolve(population, poles::damping_fitness, [&](const neat::Population& trained) {
        const int score = examiner.generalisation_of(trained.latest_champion()->genome);
        outcome = {score >= poles::starts_to_win, trained.history().back().evaluations, score};
        return outcome.is_solved || outcome.evaluations >= budget;
    });
    return outcome;
}

} // namespace searches
