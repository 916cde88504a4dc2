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

/// Ends a run after the generation in which any one is reached. They count from the start of the run, so a
/// resumed run ends where an unbroken one would. With none given, it ends after 100 generations.
struct Limits {
    std::optional<int> generations{};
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

template <Fitness F>
[[nodiscard]] double score(F& fitness, const Genome& genome, const Trial& trial) {
    Network network(genome);
    if constexpr (std::is_invocable_r_v<double, F&, Network&, const Trial&>) {
        return static_cast<double>(fitness(network, trial));
    } else {
        return static_cast<double>(fitness(network));
    }
}

} // namespace detail

/// Evaluates and advances until `stop` says so, finishing first a generation that was begun. An empty rule
/// stops after one. The results are in the population's `champion` and `history`.
template <Fitness F>
void evolve(Population& population, F&& fitness, StopRule stop, ExecutorRef executor = {}) {
    StdVector<double> scores;
    do {
        const StdVector<Trial> trials = detail::PopulationAccess::open_trials(population);
        scores.resize(trials.size());
        executor(trials.size(), [&](std::size_t i) {
            scores[i] = detail::score(fitness, population.genome(trials[i].index), trials[i]);
        });
        for (std::size_t i = 0; i < trials.size(); ++i) population.tell(trials[i], scores[i]);
        population.advance();
    } while (stop && !stop(population));
}

/// Does nothing if a limit is reached already.
template <Fitness F>
void evolve(Population& population, F&& fitness, const Limits& limits, ExecutorRef executor = {}) {
    if (!limits(population)) neat::evolve(population, fitness, StopRule(limits), executor);
}

} // namespace TACTICA_NAMESPACE::neat
