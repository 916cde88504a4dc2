#pragma once

// The species of an adaptive run, which are told apart by descent. While the run makes progress, all genomes
// are of one lineage, the leader, since dividing them would only slow it. Once the leader stalls, part of
// the population goes to a challenger: newcomers, or offshoots of the best genome. Its members compete only
// with each other, so they have time to be tuned. A challenger that keeps beating the leader trades places
// with it, and one that stalls makes way for the next. Start at `breed_adaptively`.

#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/adaptive_breeder.hpp>
#include <tactica/neat/detail/selection.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::neat::detail {

/// The fittest members of one lineage. One without a fitness is among them only if none has any.
[[nodiscard]] inline Ranking parents_of(const State& state, const Ranking& ranking, bool are_challengers) {
    Ranking parents;
    for (const std::uint32_t index : ranking) {
        if (state.members[index].is_challenger == are_challengers) parents.push_back(index);
    }
    parents.resize(static_cast<std::size_t>(std::ceil(parent_share * static_cast<float>(parents.size()))));
    if (!parents.empty() && state.members[parents.front()].fitness) {
        while (!state.members[parents.back()].fitness) parents.pop_back();
    }
    return parents;
}

/// Progress is a rise of the level by some share of all that it has risen, so the scale of fitness does not
/// matter. It works in halves, since the sum or difference of two finite numbers may overflow.
inline void note_progress(Lineage& lineage, const std::optional<double>& best_fitness) noexcept {
    ++lineage.idle_generations;
    if (!best_fitness) return;
    if (!lineage.progress) lineage.progress = Progress{*best_fitness, *best_fitness, *best_fitness};
    Progress& progress = *lineage.progress;
    progress.level = progress.level / 2 + *best_fitness / 2;
    const double rise = progress.level / 2 - progress.last_record / 2;
    if (rise > 0 && rise > least_progress * (progress.level / 2 - progress.start / 2)) {
        progress.last_record = progress.level;
        lineage.idle_generations = 0;
    }
}

/// The longer a run has lasted, the harder its task, and the longer a lineage is given.
[[nodiscard]] inline bool has_stalled(const Lineage& lineage, const State& state) noexcept {
    return static_cast<float>(lineage.idle_generations) >=
           least_patience + patience_per_generation * static_cast<float>(state.history.size());
}

/// A lineage's parents in this generation.
struct Contest {
    Ranking leaders{};
    Ranking challengers{};
};

/// The two are compared within one generation, since the episodes may change between generations, and by
/// their middle parents, since the best may have been lucky.
[[nodiscard]] inline bool challenger_wins(const State& state, const Contest& contest) noexcept {
    const auto middle_fitness = [&](const Ranking& parents) {
        return state.members[parents[parents.size() / 2]].fitness;
    };
    return middle_fitness(contest.challengers) > middle_fitness(contest.leaders);
}

/// Notes each lineage's progress, and lets the challenger take the lead or die out.
inline void judge(State& state, Contest& contest) {
    note_progress(state.leader, state.members[contest.leaders.front()].fitness);
    if (!state.challenger) return;
    Lineage& challenger = *state.challenger;
    note_progress(challenger, state.members[contest.challengers.front()].fitness);
    challenger.wins = challenger_wins(state, contest) ? challenger.wins + 1 : 0;
    if (challenger.wins >= wins_to_lead) {
        challenger.wins = 0;
        std::swap(state.leader, challenger);
        std::swap(contest.leaders, contest.challengers);
        for (Member& member : state.members) member.is_challenger = !member.is_challenger;
    }
    if (challenger.wins == 0 && has_stalled(challenger, state)) {
        state.challenger.reset();
        contest.challengers.clear();
    }
}

/// How many of `children` places go to a challenger, old or new.
[[nodiscard]] inline std::uint32_t challenger_places(const State& state, std::uint32_t children) noexcept {
    const bool is_stalled = has_stalled(state.leader, state);
    // A search for novelty does not settle, so it needs no challenger.
    if (children < least_contested || seeks_novelty(state.settings) || !(is_stalled || state.challenger))
        return 0;
    const float share = is_stalled ? stalled_challenger_share : challenger_share;
    return static_cast<std::uint32_t>(share * static_cast<float>(children));
}

/// Moves the parents' genomes out of the members.
inline void remember_parents(Lineage& lineage, StdVector<Member>& members, const Ranking& parents) {
    StdVector<Genome>& elders = lineage.elders;
    for (const std::uint32_t index : parents) elders.push_back(std::move(members[index].genome));
    const std::size_t kept = (std::min)(elders.size(), elder_generations * parents.size());
    elders.erase(elders.begin(), elders.end() - static_cast<std::ptrdiff_t>(kept));
}

/// Appends `count` challengers to `next`. They begin a lineage if they have no parents.
inline void breed_challengers(State& state, const Contest& contest, std::uint32_t count,
                              AdaptiveBreeder& breeder, StdVector<Member>& next) {
    const std::size_t first = next.size();
    if (contest.challengers.empty()) {
        state.challenger = Lineage{};
        const bool are_newcomers = breeder.random().chance(newcomer_chance);
        const Genome& best = state.members[contest.leaders.front()].genome;
        while (next.size() < first + count)
            next.push_back(are_newcomers ? breeder.newcomer() : breeder.offshoot(best));
    } else {
        while (next.size() < first + count - 1)
            next.push_back(breeder.child({contest.challengers, &*state.challenger}));
        next.push_back(elite_copy(state, contest.challengers.front()));
    }
    for (std::size_t i = first; i < next.size(); ++i) next[i].is_challenger = true;
}

/// The fittest of the leader's members pass on, and so does the fittest of all if its lineage has died out.
[[nodiscard]] inline Ranking leading_elites(const State& state, const Ranking& ranking,
                                            bool keeps_challengers) {
    Ranking candidates;
    for (const std::uint32_t index : ranking) {
        if (!keeps_challengers || !state.members[index].is_challenger) candidates.push_back(index);
    }
    return elites_among(state, candidates);
}

inline void breed_adaptively(State& state, const Ranking& ranking) {
    Contest contest{parents_of(state, ranking, false), parents_of(state, ranking, true)};
    judge(state, contest);
    const Breeding& breeding = state.settings.breeding;
    const auto population = static_cast<std::uint32_t>(state.settings.population);
    const std::uint32_t challengers = challenger_places(
        state, population - static_cast<std::uint32_t>(breeding.elites * breeding.elite_copies));
    if (challengers == 0) state.challenger.reset();
    const Ranking elites = leading_elites(state, ranking, state.challenger.has_value());

    AdaptiveBreeder breeder(state);
    StdVector<Member> next;
    next.reserve(population);
    while (next.size() + challengers + elites.size() < population)
        next.push_back(breeder.child({contest.leaders, &state.leader}));
    if (challengers > 0) breed_challengers(state, contest, challengers, breeder, next);
    for (const std::uint32_t index : elites) next.push_back(elite_copy(state, index));

    remember_parents(state.leader, state.members, contest.leaders);
    if (state.challenger) remember_parents(*state.challenger, state.members, contest.challengers);
    state.random = breeder.random().state();
    state.members = std::move(next);
}

} // namespace TACTICA_NAMESPACE::neat::detail
