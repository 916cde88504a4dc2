#pragma once

#include <tactica/core/executor.hpp>
#include <tactica/core/function_ref.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/network.hpp>
#include <tactica/neat/population.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::neat {

/// `fitness(network)` or `fitness(network, trial)` scores a fresh network, on whichever thread the executor
/// picks. Seed any randomness from the trial, and the run repeats on any number of threads.
template <class F>
concept Fitness =
    std::is_invocable_r_v<double, F&, Network&, const Trial&> || std::is_invocable_r_v<double, F&, Network&>;

/// What a genome earned and what it did, in a search for novelty.
struct Outcome {
    /// Higher is better. A NaN or an infinity ranks last.
    double fitness = 0;
    /// As many numbers as `Novelty::behaviour_size`, such as where the agent ended up. Behaviours are
    /// compared by their Euclidean distance, so give them like scales.
    StdVector<float> behaviour{};
};

/// As Fitness, but it returns an Outcome.
template <class F>
concept Episode = std::is_invocable_r_v<Outcome, F&, Network&, const Trial&> ||
                  std::is_invocable_r_v<Outcome, F&, Network&>;

/// Ends a run after the generation in which any one is reached. They count from the start of the run, so a
/// resumed run ends where an unbroken one would. With none given, it ends after 100 generations.
struct Limits {
    /// How many generations have finished.
    std::optional<int> generations{};
    /// How many fitnesses have been told.
    std::optional<std::uint64_t> evaluations{};
    /// Of the champion. Give another limit too, unless it is sure to be reached. A NaN or an infinity counts
    /// as not given.
    std::optional<double> fitness{};

    /// Whether one is reached.
    [[nodiscard]] bool operator()(const Population& population) const noexcept {
        const auto history = population.history();
        const std::optional<Champion>& champion = population.champion();
        const bool has_goal = fitness && detail::is_finite(*fitness);
        if (!generations && !evaluations && !has_goal) return population.generation() >= 100;
        return (generations && population.generation() >= *generations) ||
               (evaluations && (history.empty() ? 0 : history.back().evaluations) >= *evaluations) ||
               (has_goal && champion && champion->fitness >= *fitness);
    }
};

/// Called on the calling thread after each generation, which makes it the place to print and to save. Returns
/// whether to stop.
using StopRule = FunctionRef<bool(const Population&)>;

namespace detail {

template <class F>
concept Scorer = Fitness<F> || Episode<F>;

template <Scorer F>
[[nodiscard]] Outcome outcome_of(F& scorer, const Genome& genome, const Trial& trial) {
    using Returned = std::conditional_t<Fitness<F>, double, Outcome>;
    Network network(genome);
    if constexpr (std::is_invocable_r_v<Returned, F&, Network&, const Trial&>) {
        return Outcome{static_cast<Returned>(scorer(network, trial))};
    } else {
        return Outcome{static_cast<Returned>(scorer(network))};
    }
}

/// Stops at an outcome that the population refuses.
template <Scorer F>
[[nodiscard]] Result<> run_generations(Population& population, F& scorer, StopRule stop,
                                       ExecutorRef executor) {
    StdVector<Outcome> outcomes;
    do {
        const StdVector<Trial> trials = PopulationAccess::open_trials(population);
        outcomes.resize(trials.size());
        executor(trials.size(), [&](std::size_t i) {
            outcomes[i] = detail::outcome_of(scorer, population.genome(trials[i].index), trials[i]);
        });
        for (const Outcome& outcome : outcomes) {
            if (Result<> fits = validate_behaviour(outcome.behaviour, population.settings()); !fits) {
                PopulationAccess::take_back_trials(population);
                return fits;
            }
        }
        for (std::size_t i = 0; i < trials.size(); ++i) {
            if (Result<> told = population.tell(trials[i], outcomes[i].fitness, outcomes[i].behaviour); !told)
                return told;
        }
        population.advance();
    } while (stop && !stop(population));
    return {};
}

} // namespace detail

/// Evaluates and advances until `stop` says so, finishing first a generation that was begun. An empty rule
/// stops after one. The results are in the population's `champion` and `history`. A population that seeks
/// novelty needs an Episode, and is left as it is.
template <Fitness F>
void evolve(Population& population, F&& fitness, StopRule stop, ExecutorRef executor = {}) {
    static_cast<void>(detail::run_generations(population, fitness, stop, executor));
}

/// Evaluates and advances until a limit is reached. It does nothing if one is reached already.
template <Fitness F>
void evolve(Population& population, F&& fitness, const Limits& limits, ExecutorRef executor = {}) {
    if (!limits(population)) neat::evolve(population, fitness, StopRule(limits), executor);
}

/// The same in a search for novelty. A behaviour of the wrong size is refused, and its generation stays open.
template <Episode F>
[[nodiscard]] Result<> evolve(Population& population, F&& episode, StopRule stop, ExecutorRef executor = {}) {
    return detail::run_generations(population, episode, stop, executor);
}

/// Searches for novelty until a limit is reached. It does nothing if one is reached already.
template <Episode F>
[[nodiscard]] Result<> evolve(Population& population, F&& episode, const Limits& limits,
                              ExecutorRef executor = {}) {
    if (limits(population)) return {};
    return neat::evolve(population, episode, StopRule(limits), executor);
}

} // namespace TACTICA_NAMESPACE::neat
