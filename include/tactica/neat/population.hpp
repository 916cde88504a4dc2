#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/generation.hpp>
#include <tactica/neat/detail/state_fields.hpp>
#include <tactica/neat/genome.hpp>
#include <tactica/neat/settings.hpp>
#include <tactica/neat/statistics.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::neat {

/// Names one genome's evaluation. It is plain data, so it can be kept in a saved game.
struct Trial {
    /// The generation that it belongs to, counted from 0.
    int generation = 0;
    /// The genome's place in its generation.
    int index = 0;

    /// Whether they name the same evaluation.
    bool operator==(const Trial&) const = default;
};

namespace detail {

inline constexpr ByteFormat population_format{"TNPO", 2, "population"};
inline constexpr std::size_t most_population_bytes = std::size_t{1} << 30;

struct PopulationAccess;

} // namespace detail

/// A training run (Stanley and Miikkulainen, 2002). `ask` for trials, `tell` their fitness in any order, and
/// `advance` when all are told; or let `evolve` do that. Higher fitness is better.
class Population {
public:
    /// A run at its first generation, or an error that names the bad setting. With `ancestors`, the first
    /// generation is those genomes and mutated copies of them.
    [[nodiscard]] TACTICA_DETAIL_HEAVY static Result<Population>
    create(const Settings& settings = {}, std::span<const Genome> ancestors = {});

    /// The settings as last given.
    [[nodiscard]] const Settings& settings() const noexcept { return state_.settings; }

    /// They apply from the next `advance`, except `seed`, the initial links and `output_activation`, which
    /// only shape a first generation. The inputs, the outputs and the size of a behaviour cannot change, nor
    /// `is_recurrent` be turned off.
    Result<> set_settings(const Settings& settings) {
        const Settings& old = state_.settings;
        detail::Validation rules;
        rules.passes(detail::validate(settings))
            .that(settings.inputs == old.inputs && settings.outputs == old.outputs,
                  "inputs and outputs cannot change during a run")
            .that(settings.novelty.behaviour_size == old.novelty.behaviour_size,
                  "novelty.behaviour_size cannot change during a run")
            .that(settings.is_recurrent || !old.is_recurrent,
                  "is_recurrent cannot be turned off during a run");
        if (!rules.result()) return rules.result();
        if (settings.speciation.target_species == 0 ||
            settings.speciation.threshold != old.speciation.threshold) {
            state_.threshold = settings.speciation.threshold;
        }
        state_.settings = settings;
        return {};
    }

    /// The one being evaluated, counted from 0; also how many have finished.
    [[nodiscard]] int generation() const noexcept { return static_cast<int>(state_.history.size()); }
    /// How many genomes this generation has.
    [[nodiscard]] int size() const noexcept { return static_cast<int>(state_.members.size()); }

    /// One of this generation's, by a trial's index; from 0 to `size() - 1`. It lasts until `advance`.
    [[nodiscard]] const Genome& genome(int index) const noexcept {
        TACTICA_ASSERT(index >= 0 && index < size());
        return state_.members[static_cast<std::size_t>(index)].genome;
    }

    /// The next genome that needs a fitness, or nothing once all have been handed out. A loaded population
    /// hands out again those that were never told.
    [[nodiscard]] std::optional<Trial> ask() noexcept {
        while (next_ < state_.members.size() && state_.members[next_].is_told) ++next_;
        if (next_ == state_.members.size()) return std::nullopt;
        return Trial{generation(), static_cast<int>(next_++)};
    }

    /// Gives a trial its fitness, once. A NaN or an infinity is accepted: it ranks last, and is counted in
    /// `Statistics::skipped`.
    Result<> tell(const Trial& trial, const double& fitness) noexcept { return tell(trial, fitness, {}); }

    /// In a search for novelty, with `novelty.behaviour_size` numbers that say what the genome did. If one of
    /// them is not finite, neither is the fitness taken to be.
    [[nodiscard]] Result<> tell(const Trial& trial, const double& fitness, std::span<const float> behaviour) {
        detail::Validation rules;
        rules
            .that(trial.generation == generation(), "the trial is of generation ", trial.generation,
                  ", and the population is at ", generation())
            .within("the trial's index", trial.index, 0, size() - 1)
            .passes(detail::validate_behaviour(behaviour, state_.settings));
        if (!rules.result()) return rules.result();
        detail::Member& member = state_.members[static_cast<std::size_t>(trial.index)];
        if (member.is_told) return make_error("genome ", trial.index, " has its fitness already");
        member.is_told = true;
        const auto is_finite = [](const float& number) { return detail::is_finite(number); };
        if (detail::is_finite(fitness) && std::all_of(behaviour.begin(), behaviour.end(), is_finite)) {
            member.fitness = fitness;
            member.behaviour.assign(behaviour.begin(), behaviour.end());
        }
        ++state_.evaluations;
        --untold_;
        return {};
    }

    /// How many of this generation still need a fitness, whether handed out or not.
    [[nodiscard]] int untold() const noexcept { return untold_; }

    /// Breeds the next generation, and sums up the one that ends. Refused until `untold()` is 0.
    TACTICA_DETAIL_HEAVY Result<Statistics> advance();

    /// One entry for each finished generation.
    [[nodiscard]] std::span<const Statistics> history() const noexcept { return state_.history; }

    /// The highest fitness of all finished generations; nothing before the first finite one.
    [[nodiscard]] const std::optional<Champion>& champion() const noexcept { return state_.champion; }

    /// The best of the last finished generation. With a noisy fitness, `champion` may only have been lucky.
    [[nodiscard]] const std::optional<Champion>& latest_champion() const noexcept {
        return state_.latest_champion;
    }

    /// Replaces `bytes` with the whole run. At any time, also mid-generation. Going on from a load gives the
    /// same bits as never stopping. A run that would take more than 1 GiB, which is some 59 million links, is
    /// refused.
    Result<> save(StdVector<std::byte>& bytes) const {
        return detail::save_within(bytes, detail::population_format, detail::most_population_bytes, state_);
    }

    /// Reads what `save` wrote. More than 1 GiB is refused unread.
    [[nodiscard]] static Result<Population> load(std::span<const std::byte> bytes) {
        return restore(detail::load_within<detail::State>(bytes, detail::population_format,
                                                          detail::most_population_bytes));
    }

    /// Whether they would save alike.
    bool operator==(const Population& other) const { return state_ == other.state_; }

private:
    friend struct detail::PopulationAccess;

    explicit Population(detail::State state) noexcept : state_(std::move(state)) { begin_generation(); }

    [[nodiscard]] static Result<Population> restore(Result<detail::State> state) {
        if (!state) return state.error();
        if (const Result<> valid = detail::normalise(*state); !valid) return valid.error();
        return Population(*std::move(state));
    }

    void begin_generation() noexcept {
        next_ = 0;
        untold_ =
            static_cast<int>(std::count_if(state_.members.begin(), state_.members.end(),
                                           [](const detail::Member& member) { return !member.is_told; }));
    }

    detail::State state_;
    std::size_t next_ = 0;
    int untold_ = 0;
};

namespace detail {

struct PopulationAccess {
    static const State& state(const Population& population) noexcept { return population.state_; }
    static Population from_valid(State state) noexcept { return Population(std::move(state)); }

    static void take_back_trials(Population& population) noexcept { population.next_ = 0; }

    /// Every trial that is not told, including those that were handed out.
    static StdVector<Trial> open_trials(Population& population) {
        take_back_trials(population);
        StdVector<Trial> trials;
        while (const std::optional<Trial> trial = population.ask()) trials.push_back(*trial);
        return trials;
    }
};

} // namespace detail
} // namespace TACTICA_NAMESPACE::neat

#ifndef TACTICA_COMPILED
#include <tactica/neat/population.ipp>
#endif
