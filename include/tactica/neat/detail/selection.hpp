#pragma once

// Ranks an evaluated generation, sorts it into species, and shares out the children.

#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/variation.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>

namespace TACTICA_NAMESPACE::neat::detail {

/// Indices of members, fittest first.
using Ranking = StdVector<std::uint32_t>;

/// Those without a fitness come last. Ties go to the lower index, and so to children over elites, which lets
/// a population drift across a plateau.
[[nodiscard]] inline Ranking rank(const StdVector<Member>& members) {
    Ranking ranking(members.size());
    std::iota(ranking.begin(), ranking.end(), 0U);
    std::sort(ranking.begin(), ranking.end(), [&](std::uint32_t a, std::uint32_t b) {
        return members[a].fitness == members[b].fitness ? a < b : members[a].fitness > members[b].fitness;
    });
    return ranking;
}

/// Rank order leaps about in memory, so this also asks the cache for the genome after.
[[nodiscard]] inline const Genome& ranked_genome(const State& state, const Ranking& ranking,
                                                 std::size_t place) noexcept {
    if (place + 2 < ranking.size()) detail::prefetch(&state.members[ranking[place + 2]]);
    if (place + 1 < ranking.size()) {
        const Genes& next = state.members[ranking[place + 1]].genome.genes();
        constexpr std::size_t links_a_line = 64 / sizeof(LinkGene);
        for (std::size_t i = 0; i < next.links.size(); i += links_a_line) detail::prefetch(&next.links[i]);
        detail::prefetch(next.nodes.data());
    }
    return state.members[ranking[place]].genome;
}

/// neat-python's form: for the nodes and for the links, the unmatched genes and the summed differences, over
/// the larger count.
[[nodiscard]] inline float divided_distance(const Genes& a, const Genes& b, const Speciation& speciation,
                                            std::size_t excess_links) noexcept {
    const auto part = [&](const auto& mine, const auto& theirs, auto key, std::size_t excess,
                          const auto& apart) {
        float difference = 0;
        std::size_t disjoint = mine.size() + theirs.size() - excess;
        for_each_match(mine, theirs, key, [&](const auto& x, const auto& y) {
            difference += apart(x, y);
            disjoint -= 2;
        });
        const float sum = speciation.excess * static_cast<float>(excess) +
                          speciation.disjoint * static_cast<float>(disjoint) + speciation.weight * difference;
        return sum / static_cast<float>((std::max)({mine.size(), theirs.size(), std::size_t{1}}));
    };
    const auto nodes_apart = [](const NodeGene& x, const NodeGene& y) {
        return std::abs(x.bias - y.bias) + std::abs(x.gain - y.gain) +
               (x.activation != y.activation ? 1.0f : 0.0f) + (x.aggregation != y.aggregation ? 1.0f : 0.0f);
    };
    const auto links_apart = [](const LinkGene& x, const LinkGene& y) {
        return std::abs(x.weight - y.weight) + (x.is_enabled != y.is_enabled ? 1.0f : 0.0f);
    };
    return part(a.nodes, b.nodes, &NodeGene::id, 0, nodes_apart) +
           part(a.links, b.links, &LinkGene::innovation, excess_links, links_apart);
}

/// How many links of `mine` are newer than all of `theirs`.
[[nodiscard]] inline std::size_t newer_than_all(const Genes& mine, const Genes& theirs) noexcept {
    const auto is_within = [&](const LinkGene& link) {
        return !theirs.links.empty() && link.innovation <= theirs.links.back().innovation;
    };
    return static_cast<std::size_t>(mine.links.end() -
                                    std::partition_point(mine.links.begin(), mine.links.end(), is_within));
}

[[nodiscard]] inline float distance(const Genes& a, const Genes& b, const Speciation& speciation) noexcept {
    const std::size_t excess = newer_than_all(a, b) + newer_than_all(b, a);
    if (speciation.divides_by_size) return divided_distance(a, b, speciation, excess);
    float difference = 0;
    std::size_t shared_links = 0;
    std::size_t shared_nodes = 0;
    for_each_match(a.links, b.links, &LinkGene::innovation,
                   [&](const LinkGene& mine, const LinkGene& theirs) {
                       difference += std::abs(mine.weight - theirs.weight);
                       ++shared_links;
                   });
    for_each_match(a.nodes, b.nodes, &NodeGene::id, [&](const NodeGene& mine, const NodeGene& theirs) {
        difference += std::abs(mine.bias - theirs.bias);
        ++shared_nodes;
    });
    const std::size_t disjoint = a.links.size() + b.links.size() - 2 * shared_links - excess;
    // Both have the outputs, so there is always something shared.
    return speciation.excess * static_cast<float>(excess) +
           speciation.disjoint * static_cast<float>(disjoint) +
           speciation.weight * difference / static_cast<float>(shared_links + shared_nodes);
}

/// A species and its members in this generation.
struct Group {
    Species species{};
    Ranking members{};
    std::uint32_t children = 0;
};

/// Each member joins the nearest species within the threshold, or founds one. The groups come in order of
/// their best members.
[[nodiscard]] inline StdVector<Group> speciate(State& state, const Ranking& ranking) {
    const Speciation& speciation = state.settings.speciation;
    const std::size_t most_species =
        speciation.target_species > 0
            ? most_species_per_target * static_cast<std::size_t>(speciation.target_species)
            : state.species.size() + ranking.size();
    StdVector<Group> groups;
    groups.reserve(state.species.size());
    for (Species& species : state.species) groups.push_back({.species = std::move(species)});
    state.species.clear();
    StdVector<std::size_t> order;
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        const Genome& genome = ranked_genome(state, ranking, place);
        std::size_t nearest = 0;
        float least = 0;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            const float apart =
                distance(genome.genes(), groups[i].species.representative.genes(), speciation);
            if (i == 0 || apart < least) std::tie(nearest, least) = std::pair(i, apart);
        }
        if (groups.empty() || (least >= state.threshold && groups.size() < most_species)) {
            nearest = groups.size();
            groups.push_back({.species = {.representative = genome}});
        }
        if (groups[nearest].members.empty()) order.push_back(nearest);
        groups[nearest].members.push_back(ranking[place]);
    }
    StdVector<Group> living;
    living.reserve(order.size());
    for (const std::size_t i : order) living.push_back(std::move(groups[i]));
    return living;
}

inline void adjust_threshold(State& state, std::size_t species) noexcept {
    const auto target = static_cast<std::size_t>(state.settings.speciation.target_species);
    if (target == 0 || species == target) return;
    const float factor = species >= most_species_per_target * target ? threshold_leap
                         : species > target                          ? threshold_rise
                                                                     : threshold_fall;
    state.threshold = std::clamp(state.threshold * factor, least_threshold, largest_threshold);
}

/// Notes each species' progress, and drops those that may not breed. The first always stays.
inline void drop_stagnant(StdVector<Group>& groups, const State& state) {
    const Speciation& speciation = state.settings.speciation;
    StdVector<Group> kept;
    for (Group& group : groups) {
        const Member& best = state.members[group.members.front()];
        Species& species = group.species;
        species.representative = best.genome;
        species.idle_generations = best.fitness > species.best_fitness ? 0 : species.idle_generations + 1;
        species.best_fitness = (std::max)(species.best_fitness, best.fitness);
        const bool is_stagnant =
            speciation.stagnation > 0 && species.idle_generations >= speciation.stagnation;
        const bool is_spared = kept.size() < static_cast<std::size_t>(speciation.spared_species);
        if (kept.empty() || (best.fitness && (is_spared || !is_stagnant))) kept.push_back(std::move(group));
    }
    groups = std::move(kept);
}

/// From 0 to 1 for each member, and 0 without a fitness. Equal fitness gives equal scores.
[[nodiscard]] inline StdVector<double> scores(const StdVector<Member>& members, const Ranking& ranking,
                                              Sharing sharing) {
    const auto fitness_at = [&](std::size_t place) { return members[ranking[place]].fitness; };
    std::size_t count = 0;
    while (count < ranking.size() && fitness_at(count)) ++count;
    StdVector<double> score(ranking.size());
    if (count == 0) return score;
    // Halves, since the distance between two finite numbers may overflow.
    const double floor = (std::min)(*fitness_at(count - 1), 0.0) / 2;
    const double range = *fitness_at(0) / 2 - floor;
    for (std::size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && (end == begin || fitness_at(end) == fitness_at(begin))) ++end;
        double value = 1 - static_cast<double>(begin + end) / static_cast<double>(2 * count);
        if (sharing == Sharing::by_fitness) {
            value = range > 0 ? (*fitness_at(begin) / 2 - floor) / range : 1;
        }
        for (std::size_t place = begin; place < end; ++place) score[ranking[place]] = value;
    }
    return score;
}

/// The fittest of `candidates`, each as often as it is to pass on unchanged.
[[nodiscard]] inline Ranking elites_among(const State& state, const Ranking& candidates) {
    const Breeding& breeding = state.settings.breeding;
    const std::size_t count = (std::min)(candidates.size(), static_cast<std::size_t>(breeding.elites));
    Ranking elites;
    for (std::size_t place = 0; place < count && state.members[candidates[place]].fitness; ++place) {
        elites.insert(elites.end(), static_cast<std::size_t>(breeding.elite_copies), candidates[place]);
    }
    return elites;
}

[[nodiscard]] inline Member elite_copy(const State& state, std::uint32_t index) {
    const Member& parent = state.members[index];
    Member copy{.genome = parent.genome, .step = parent.step};
    if (!state.settings.breeding.reevaluates_elites) {
        copy.is_told = true;
        copy.fitness = parent.fitness;
    }
    return copy;
}

/// Explicit fitness sharing. Rounding running totals makes the shares add up to `total` exactly.
inline void share_children(StdVector<Group>& groups, const StdVector<double>& score, std::uint32_t total) {
    StdVector<double> running;
    double sum = 0;
    for (const Group& group : groups) {
        double group_sum = 0;
        for (const std::uint32_t index : group.members) group_sum += score[index];
        sum += group_sum / static_cast<double>(group.members.size());
        running.push_back(sum);
    }
    std::uint32_t given = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const bool takes_the_rest = i + 1 == groups.size() || sum == 0;
        const auto due =
            takes_the_rest ? total : static_cast<std::uint32_t>(std::floor(running[i] / sum * total + 0.5));
        groups[i].children = due - given;
        given = due;
    }
}

} // namespace TACTICA_NAMESPACE::neat::detail
