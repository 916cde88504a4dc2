#pragma once

// One run on each learning task, counting every call of the fitness function, elites included. `Search` is a
// Population or a RandomSearch.

#include "benchmarks/neat/random_search.hpp"
#include "benchmarks/neat/tasks.hpp"
#include "examples/maze/task.hpp"
#include "examples/poles/task.hpp"
#include "examples/xor/task.hpp"

#include <tactica/neat.hpp>

#include <cstdint>
#include <optional>

namespace searches {

struct Outcome {
    bool is_solved = false;
    std::uint64_t evaluations = 0;
    /// What the task measures of its last champion, if anything.
    double score = 0;
};

/// Calls `evaluate(network, trial, outcome)` for each genome and `examine(champion, outcome)` after each
/// generation, until one of them marks the outcome as solved or the budget is spent.
template <class Search>
Outcome run_search(const neat::Settings& settings, std::uint64_t budget, const auto& evaluate,
                   const auto& examine) {
    Search search = *Search::create(settings);
    Outcome outcome;
    while (!outcome.is_solved && outcome.evaluations < budget) {
        while (const std::optional<neat::Trial> trial = search.ask()) {
            neat::Network network(search.genome(trial->index));
            const neat::Outcome result{evaluate(network, *trial, outcome)};
            ++outcome.evaluations;
            if (outcome.is_solved || !search.tell(*trial, result.fitness, result.behaviour)) return outcome;
        }
        search.advance();
        examine(*search.latest_champion(), outcome);
    }
    return outcome;
}

inline void no_examination(const neat::Champion& /*champion*/, Outcome& /*outcome*/) {}

template <class Search = neat::Population>
Outcome exclusive_or(const neat::Settings& settings, std::uint64_t budget) {
    const auto evaluate = [](neat::Network& network, const neat::Trial&, Outcome& outcome) {
        outcome.is_solved = xor_task::is_solved_by(network);
        return xor_task::fitness(network);
    };
    return run_search<Search>(settings, budget, evaluate, no_examination);
}

template <class Search = neat::Population>
Outcome sighted_poles(const neat::Settings& settings, std::uint64_t budget) {
    const auto evaluate = [](neat::Network& network, const neat::Trial&, Outcome& outcome) {
        const double actions = poles::sighted_fitness(network);
        outcome.is_solved = actions >= poles::actions_to_win;
        return actions;
    };
    return run_search<Search>(settings, budget, evaluate, no_examination);
}

/// The score is the champion's generalisation.
template <class Search = neat::Population>
Outcome blind_poles(const neat::Settings& settings, std::uint64_t budget) {
    poles::Examiner examiner;
    return run_search<Search>(
        settings, budget,
        [](neat::Network& network, const neat::Trial&, Outcome&) { return poles::damping_fitness(network); },
        [&](const neat::Champion& champion, Outcome& outcome) {
            outcome.score = examiner.generalisation_of(champion.genome);
            outcome.is_solved = outcome.score >= poles::starts_to_win;
        });
}

template <class Search = neat::Population>
Outcome multiplexer(const neat::Settings& settings, std::uint64_t budget) {
    return run_search<Search>(
        settings, budget,
        [](neat::Network& network, const neat::Trial&, Outcome&) {
            return -Multiplexer(network).squared_error;
        },
        [](const neat::Champion& champion, Outcome& outcome) {
            neat::Network network(champion.genome);
            outcome.is_solved = Multiplexer(network).right_rows == 64;
        });
}

/// It spends the whole budget. The score is the variance explained.
template <class Search = neat::Population>
Outcome regression(const neat::Settings& settings, std::uint64_t budget) {
    const Regression task;
    return run_search<Search>(
        settings, budget,
        [&](neat::Network& network, const neat::Trial&, Outcome&) {
            return task.variance_explained(network);
        },
        [](const neat::Champion& champion, Outcome& outcome) { outcome.score = champion.fitness; });
}

/// An evaluation is eight starts, which are new in each generation. Every tenth generation's champion is
/// tried on 100 starts that training never sees, and the score is its mean return there.
template <class Search = neat::Population>
Outcome pendulum(const neat::Settings& settings, std::uint64_t budget) {
    neat::Runner runner;
    return run_search<Search>(
        settings, budget,
        [&](neat::Network& network, const neat::Trial& trial, Outcome&) {
            const tactica::Random starts(settings.seed, 1 + static_cast<std::uint64_t>(trial.generation));
            return pendulum_return(network, 8, starts, runner);
        },
        [&](const neat::Champion& champion, Outcome& outcome) {
            if (champion.generation % 10 != 9) return;
            outcome.score = pendulum_return(neat::Network(champion.genome), 100, tactica::Random(0), runner);
            outcome.is_solved = outcome.score >= -200;
        });
}

/// By novelty if the settings ask for it.
template <class Search = neat::Population>
Outcome leave_maze(const neat::Settings& settings, std::uint64_t budget) {
    const auto evaluate = [&](neat::Network& network, const neat::Trial&, Outcome& outcome) {
        neat::Outcome result = maze::episode(network);
        if (settings.novelty.behaviour_size == 0) result.behaviour.clear();
        outcome.is_solved = maze::has_left(result.fitness);
        return result;
    };
    return run_search<Search>(settings, budget, evaluate, no_examination);
}

} // namespace searches
