#pragma once

// The first generation of a run, and the step from each to the next (Stanley and Miikkulainen, 2002). The
// genomes are sorted by fitness and grouped into species of similar structure, so that a new structure
// competes only with its like until it has been tuned. Species that have stopped improving are dropped, and
// the rest get children in proportion to their mean score (selection.hpp). A child is a crossover of two of
// its species' best, mutated (variation.hpp). The very best are copied unchanged. Start at `next_generation`.
// An adaptive run has species and children of its own (lineages.hpp).

#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/lineages.hpp>
#include <tactica/neat/detail/novelty.hpp>
#include <tactica/neat/detail/selection.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::neat::detail {

/// Copies of genomes from any runs, with the same innovation number wherever they have the same link.
[[nodiscard]] inline StdVector<Member> adopt(std::span<const Genome> ancestors, Counters& next) {
    StdVector<Member> members;
    Innovations innovations(next);
    for (const Genome& ancestor : ancestors) {
        members.push_back({.genome = ancestor});
        Genes& genes = GenomeAccess::genes(members.back().genome);
        for (LinkGene& link : genes.links) link.innovation = innovations.of_link(genes, link);
        std::sort(genes.links.begin(), genes.links.end(),
                  [](const LinkGene& a, const LinkGene& b) { return a.innovation < b.innovation; });
        next.node = (std::max)(next.node, genes.nodes.back().id + 1);
    }
    return members;
}

/// Replaces the members with a first generation.
inline void populate(State& state, std::span<const Genome> ancestors) {
    state.threshold = state.settings.speciation.threshold;
    state.members = adopt(ancestors, state.next);
    Random random(state.random);
    Mutator mutator(state.settings, random, state.next);
    const float sigma = is_adaptive(state.settings) ? adaptive_first_sigma(state.settings)
                                                    : state.settings.mutation.fresh_sigma;
    for (std::size_t i = ancestors.size(); i < static_cast<std::size_t>(state.settings.population); ++i) {
        Member member = ancestors.empty() ? Member{} : state.members[i % ancestors.size()];
        Genes& genes = GenomeAccess::genes(member.genome);
        if (ancestors.empty()) {
            genes = mutator.fresh_genes(sigma);
        } else if (is_adaptive(state.settings)) {
            // Steps of every size, since nothing is known yet about how well tuned the ancestors are.
            member.step = largest_step * math::pow(least_step / largest_step, random.uniform());
            mutator.nudge(genes, fine_weights, member.step);
        } else {
            mutator.mutate(genes);
        }
        state.members.push_back(std::move(member));
    }
    state.random = random.state();
}

[[nodiscard]] inline State first_generation(const Settings& settings, std::span<const Genome> ancestors) {
    State state{
        .settings = settings, .random = Random(settings.seed).state(), .next = first_counters(settings)};
    populate(state, ancestors);
    return state;
}

[[nodiscard]] inline Statistics summarise(const State& state, const Ranking& ranking) {
    Statistics summary{.generation = static_cast<int>(state.history.size()),
                       .evaluations = state.evaluations,
                       .best_fitness = state.members[ranking.front()].fitness.value_or(0),
                       .threshold = state.threshold};
    std::uint64_t hidden_nodes = 0;
    std::uint64_t links = 0;
    double counted = 0;
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        const Member& member = state.members[ranking[place]];
        const Genes& genes = ranked_genome(state, ranking, place).genes();
        hidden_nodes += genes.nodes.size() - static_cast<std::size_t>(genes.outputs);
        for (const LinkGene& link : genes.links) links += link.is_enabled ? 1 : 0;
        if (member.fitness) {
            // A running mean, since a sum may overflow.
            counted += 1;
            summary.mean_fitness += *member.fitness / counted - summary.mean_fitness / counted;
            summary.worst_fitness = *member.fitness;
        } else {
            ++summary.skipped;
        }
    }
    summary.mean_hidden_nodes = static_cast<float>(hidden_nodes) / static_cast<float>(ranking.size());
    summary.mean_links = static_cast<float>(links) / static_cast<float>(ranking.size());
    return summary;
}

inline void record_champion(State& state, const Member& best) {
    state.latest_champion.reset();
    if (!best.fitness) return;
    state.latest_champion = Champion{best.genome, *best.fitness, static_cast<int>(state.history.size())};
    if (!state.champion || *best.fitness > state.champion->fitness) state.champion = state.latest_champion;
}

/// Makes the members of the next generation from those of this one.
class Breeder {
public:
    explicit Breeder(State& state) noexcept
        : parents_(&state.members), breeding_(&state.settings.breeding),
          weight_limit_(state.settings.mutation.weight_limit), random_(state.random),
          mutator_(state.settings, random_, state.next) {}
    Breeder(const Breeder&) = delete;
    Breeder& operator=(const Breeder&) = delete;

    [[nodiscard]] Random::State random_state() const noexcept { return random_.state(); }

    [[nodiscard]] Member child(const StdVector<Group>& groups, std::uint32_t home) {
        if (random_.chance(breeding_->differential) && parent_count(groups[home]) > 1) {
            return differential_child(groups[home]);
        }
        const Member* fitter = &pick_parent(groups[home]);
        const Member* other = fitter;
        if (random_.chance(breeding_->crossover)) {
            if (groups.size() > 1 && random_.chance(breeding_->interspecies)) {
                const std::uint32_t abroad =
                    (home + 1 + random_.below(count_of(groups) - 1)) % count_of(groups);
                other = &(*parents_)[groups[abroad].members.front()];
            } else {
                other = &pick_parent(groups[home]);
            }
        }
        // Of two equally fit parents the smaller leads, so that a plateau does not bloat the genomes.
        const bool is_smaller = other->genome.genes().links.size() < fitter->genome.genes().links.size();
        if (other->fitness == fitter->fitness ? is_smaller : other->fitness > fitter->fitness) {
            std::swap(fitter, other);
        }
        Member member;
        Genes& genes = GenomeAccess::genes(member.genome);
        // Room for what one mutation can add. Growing later would copy the links and double their memory.
        genes.links.reserve(fitter->genome.genes().links.size() + 3);
        genes = fitter->genome.genes();
        if (other != fitter) cross(genes, other->genome.genes(), breeding_->stay_disabled, random_);
        mutator_.mutate(genes);
        return member;
    }

private:
    /// How many of a group's members breed. One without a fitness does only if none has any.
    [[nodiscard]] std::uint32_t parent_count(const Group& group) const noexcept {
        const float share = breeding_->parents * static_cast<float>(group.members.size());
        const auto has_fitness = [&](std::uint32_t index) { return (*parents_)[index].fitness.has_value(); };
        const auto scored = std::partition_point(group.members.begin(), group.members.end(), has_fitness) -
                            group.members.begin();
        const std::uint32_t most = scored > 0 ? static_cast<std::uint32_t>(scored) : count_of(group.members);
        return std::clamp(static_cast<std::uint32_t>(std::ceil(share)), 1U, most);
    }

    [[nodiscard]] const Member& pick_parent(const Group& group) noexcept {
        return (*parents_)[group.members[random_.below(parent_count(group))]];
    }

    /// The parents' differences have the size and direction of the steps that have lately paid off.
    [[nodiscard]] Member differential_child(const Group& group) {
        const std::uint32_t count = parent_count(group);
        std::uint32_t first = random_.below(count);
        std::uint32_t second = (first + 1 + random_.below(count - 1)) % count;
        if (first > second) std::swap(first, second);
        const Genes& ahead = (*parents_)[group.members[first]].genome.genes();
        const Genes& behind = (*parents_)[group.members[second]].genome.genes();
        Member member{.genome = pick_parent(group).genome};
        Genes& genes = GenomeAccess::genes(member.genome);
        const float step = random_.uniform(least_differential_step, 1);
        shift_weights(genes, ahead, behind, step, weight_limit_);
        return member;
    }

    const StdVector<Member>* parents_;
    const Breeding* breeding_;
    float weight_limit_;
    Random random_;
    Mutator mutator_;
};

/// The children come first, and the elites last.
inline void breed(State& state, const Ranking& ranking, StdVector<Group>& groups) {
    const Breeding& breeding = state.settings.breeding;
    const auto population = static_cast<std::uint32_t>(state.settings.population);
    Ranking elites = elites_among(state, ranking);
    StdVector<bool> is_elite(ranking.size());
    for (const std::uint32_t index : elites) is_elite[index] = true;
    share_children(groups, scores(state.members, ranking, breeding.sharing), population - count_of(elites));

    Breeder breeder(state);
    StdVector<Member> next;
    next.reserve(population);
    for (std::uint32_t home = 0; home < groups.size(); ++home) {
        const Group& group = groups[home];
        const std::uint32_t best = group.members.front();
        const bool keeps_best = group.children > 0 && !is_elite[best] && state.members[best].fitness &&
                                group.members.size() > static_cast<std::size_t>(breeding.species_elite_above);
        if (keeps_best) elites.push_back(best);
        for (std::uint32_t i = keeps_best ? 1 : 0; i < group.children; ++i) {
            next.push_back(breeder.child(groups, home));
        }
    }
    for (const std::uint32_t index : elites) next.push_back(elite_copy(state, index));
    state.random = breeder.random_state();
    state.members = std::move(next);
}

/// Forgets what only an adaptive run keeps.
inline void end_lineages(State& state) {
    state.leader = {};
    state.challenger.reset();
}

inline void next_generation(State& state) {
    const Settings& settings = state.settings;
    const bool adapts = is_adaptive(settings);
    Ranking ranking = rank(state.members);
    record_champion(state, state.members[ranking.front()]);
    state.history.push_back(summarise(state, ranking));
    if (seeks_novelty(settings)) {
        blend_in_novelty(state, ranking);
        add_to_archive(state);
        ranking = rank(state.members);
    }
    StdVector<Group> groups = adapts ? StdVector<Group>() : speciate(state, ranking);
    state.species.clear();
    state.history.back().species = adapts ? 1 + (state.challenger ? 1 : 0) : static_cast<int>(groups.size());

    const auto period = static_cast<std::size_t>(settings.breeding.restart_every);
    const bool restarts = period > 0 && state.history.size() % period == 0;
    if (restarts || !adapts) end_lineages(state);
    if (restarts) return populate(state, {});
    if (adapts) return breed_adaptively(state, ranking);
    adjust_threshold(state, groups.size());
    drop_stagnant(groups, state);
    breed(state, ranking, groups);
    for (Group& group : groups) state.species.push_back(std::move(group.species));
}

} // namespace TACTICA_NAMESPACE::neat::detail
