#pragma once

// Novelty search (Lehman and Stanley, 2011). A genome's novelty is the mean distance from its behaviour to
// the nearest others, in its generation and in an archive of earlier ones. Breeding from the most novel
// spreads the population over all that can be done, where fitness would lead it into a dead end. Novelty and
// fitness are blended as ranks, so that the units of neither matter.

#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/selection.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::neat::detail {

/// In double, where the squares of floats cannot overflow.
[[nodiscard]] inline double squared_distance(std::span<const float> a, std::span<const float> b) noexcept {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double difference = static_cast<double>(a[i]) - static_cast<double>(b[i]);
        sum += difference * difference;
    }
    return sum;
}

/// Of a member that has a fitness. `squares` is scratch.
[[nodiscard]] inline double novelty_of(const State& state, const Member& member, StdVector<double>& squares) {
    squares.clear();
    for (const Member& other : state.members) {
        if (other.fitness && &other != &member)
            squares.push_back(squared_distance(member.behaviour, other.behaviour));
    }
    for (std::size_t at = 0; at < state.archive.size(); at += member.behaviour.size()) {
        squares.push_back(squared_distance(member.behaviour, std::span(state.archive).subspan(at)));
    }
    const std::size_t count =
        (std::min)(squares.size(), static_cast<std::size_t>(state.settings.novelty.neighbours));
    std::partial_sort(squares.begin(), squares.begin() + static_cast<std::ptrdiff_t>(count), squares.end());
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += std::sqrt(squares[i]);
    return count == 0 ? 0 : sum / static_cast<double>(count);
}

/// Behaviours enter at random, which does as well as choosing the novel ones (Gomes, Mariano and
/// Christensen, 2015). In a full archive each takes the place of a random other.
inline void add_to_archive(State& state) {
    const auto room = static_cast<std::size_t>(state.settings.novelty.archive_size);
    const auto size = static_cast<std::size_t>(state.settings.novelty.behaviour_size);
    StdVector<float>& archive = state.archive;
    if (archive.size() / size > room) archive.resize(room * size);
    Random random(state.random);
    for (const Member& member : state.members) {
        if (!member.fitness || room == 0 || !random.chance(archive_chance)) continue;
        const std::size_t count = archive.size() / size;
        const std::size_t place = count < room ? count : random.below(static_cast<std::uint32_t>(room));
        if (count < room) archive.resize(archive.size() + size);
        std::copy(member.behaviour.begin(), member.behaviour.end(), &archive[place * size]);
    }
    state.random = random.state();
}

/// Replaces each member's fitness with the blend that it is to be selected by, from 0 to 1.
inline void blend_in_novelty(State& state, const Ranking& by_fitness) {
    const StdVector<double> fitness_scores = scores(state.members, by_fitness, Sharing::by_rank);
    StdVector<double> squares;
    for (Member& member : state.members) {
        if (member.fitness) member.fitness = novelty_of(state, member, squares);
    }
    const StdVector<double> novelty_scores = scores(state.members, rank(state.members), Sharing::by_rank);
    const auto share = static_cast<double>(state.settings.novelty.share);
    for (std::size_t i = 0; i < state.members.size(); ++i) {
        std::optional<double>& fitness = state.members[i].fitness;
        if (fitness) fitness = share * novelty_scores[i] + (1 - share) * fitness_scores[i];
    }
}

} // namespace TACTICA_NAMESPACE::neat::detail
