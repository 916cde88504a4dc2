#pragma once

// The children of an adaptive run. No one size of change suits every task, or every stage of one, so each
// child is made in one of several ways, and selection keeps what worked:
//
//  - A coarse child is NEAT's usual one: a crossover, a few large changes of weight, perhaps a link or a
//  node.
//  - A fine child changes a few weights by a step size that it inherits and mutates (Schwefel, 1981).
//  - A differential child moves along the difference between two recent parents (Storn and Price, 1997),
//    which has the size and the direction of the changes that have lately paid off.
//  - The others gain a neuron or a memory, or lose their weakest part (growth.hpp).
//
// Fine and differential children often start from the mean of several parents, in which the parents' errors,
// and the luck of a noisy fitness, partly cancel.

#include <tactica/core/math.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/growth.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::neat::detail {

/// With many inputs the first weights are smaller, so that their sum does not saturate the outputs.
[[nodiscard]] inline float adaptive_first_sigma(const Settings& settings) noexcept {
    return first_sigma *
           (std::min)(1.0f, std::sqrt(first_sigma_inputs / static_cast<float>(settings.inputs)));
}

/// What the children of one lineage are made from.
struct Stock {
    /// Indices of members, fittest first; at least one.
    std::span<const std::uint32_t> parents{};
    const Lineage* lineage = nullptr;
};

class AdaptiveBreeder {
public:
    explicit AdaptiveBreeder(State& state) noexcept
        : settings_(&state.settings), members_(&state.members), random_(state.random),
          mutator_(state.settings, random_, state.next), grower_(state.settings, random_, mutator_) {}
    AdaptiveBreeder(const AdaptiveBreeder&) = delete;
    AdaptiveBreeder& operator=(const AdaptiveBreeder&) = delete;

    [[nodiscard]] Random& random() noexcept { return random_; }

    [[nodiscard]] Member child(const Stock& stock) {
        const std::uint32_t place = pick_place(stock);
        const Way way = pick_way(stock, genes_at(stock, place));
        if (way == Way::coarse) return coarse_child(stock, place);
        Member member = copy_of(stock, place);
        Genes& genes = GenomeAccess::genes(member.genome);
        if (way == Way::fine || way == Way::differential) {
            if (random_.chance(averaging_chance)) average(genes, stock);
        }
        switch (way) {
        case Way::fine:
            refine(member);
            if (random_.chance(fine_link_chance)) mutator_.add_link(genes, member.step);
            break;
        case Way::differential:
            move_along_difference(genes, stock);
            if (random_.chance(refined_differential_chance)) refine(member);
            break;
        case Way::neuron: grower_.add_neuron(genes, neuron_strength * member.step); break;
        case Way::memory: grower_.add_memory(genes); break;
        default: grower_.prune(genes);
        }
        return member;
    }

    [[nodiscard]] Member newcomer() {
        Member member;
        GenomeAccess::genes(member.genome) = mutator_.fresh_genes(adaptive_first_sigma(*settings_));
        return member;
    }

    /// A copy with a strong new neuron, and with its outputs' other sources weakened so that it can tell.
    [[nodiscard]] Member offshoot(const Genome& genome) {
        Member member{.genome = genome};
        Genes& genes = GenomeAccess::genes(member.genome);
        grower_.prune(genes);
        const auto outputs = static_cast<std::size_t>(genes.outputs);
        for (std::size_t i = 0; i < outputs; ++i) genes.nodes[i].bias *= offshoot_weight_share;
        for (LinkGene& link : genes.links) {
            if (link.to <= genes.nodes[outputs - 1].id) link.weight *= offshoot_weight_share;
        }
        grower_.add_neuron(genes, coarse_sigma);
        return member;
    }

private:
    enum class Way : std::uint8_t { coarse, fine, differential, neuron, memory, pruned };

    /// Neurons are tried more often while a lineage makes no progress, and less often the more it has.
    [[nodiscard]] float neuron_odds_for(const Stock& stock, const Genes& genes) const noexcept {
        const float idleness =
            (std::min)(1.0f, static_cast<float>(stock.lineage->idle_generations) / generations_to_idle);
        const float odds = (neuron_odds + idle_neuron_odds * idleness) /
                           (1 + static_cast<float>(hidden_count(genes)) / neurons_that_halve_odds);
        return settings_->is_recurrent ? odds * recurrent_neuron_factor : odds;
    }

    [[nodiscard]] Way pick_way(const Stock& stock, const Genes& genes) noexcept {
        const std::array<float, 6> odds{coarse_odds,
                                        fine_odds,
                                        stock.parents.size() > 1 ? differential_odds : 0,
                                        neuron_odds_for(stock, genes),
                                        settings_->is_recurrent ? memory_odds : 0,
                                        prune_odds +
                                            prune_odds_per_neuron * static_cast<float>(hidden_count(genes))};
        float total = 0;
        for (const float part : odds) total += part;
        float left = total * random_.uniform();
        std::size_t way = 0;
        for (; way + 1 < odds.size() && left >= odds[way]; ++way) left -= odds[way];
        return static_cast<Way>(way);
    }

    /// The better of two parents.
    [[nodiscard]] std::uint32_t pick_place(const Stock& stock) noexcept {
        const std::uint32_t first = random_.below(count_of(stock.parents));
        return (std::min)(first, random_.below(count_of(stock.parents)));
    }

    [[nodiscard]] const Genes& genes_at(const Stock& stock, std::uint32_t place) const noexcept {
        return (*members_)[stock.parents[place]].genome.genes();
    }

    [[nodiscard]] Member copy_of(const Stock& stock, std::uint32_t place) const {
        Member member{.step = (*members_)[stock.parents[place]].step};
        Genes& genes = GenomeAccess::genes(member.genome);
        // Growing later would copy the links and double their memory.
        genes.links.reserve(genes_at(stock, place).links.size() + neuron_sources + 2);
        genes = genes_at(stock, place);
        return member;
    }

    [[nodiscard]] Member coarse_child(const Stock& stock, std::uint32_t place) {
        const std::uint32_t other = random_.chance(settings_->breeding.crossover) ? pick_place(stock) : place;
        Member member = copy_of(stock, (std::min)(place, other));
        Genes& genes = GenomeAccess::genes(member.genome);
        if (other != place) {
            cross(genes, genes_at(stock, (std::max)(place, other)), settings_->breeding.stay_disabled,
                  random_);
        }
        if (random_.chance(settings_->mutation.add_node)) mutator_.add_node(genes);
        const float count = (std::min)(coarse_weights, coarse_weight_share * weight_count(genes));
        mutator_.nudge(genes, count, coarse_sigma / math::pow(coarse_sigma_spread, random_.uniform()));
        if (random_.chance(coarse_link_chance)) mutator_.add_link(genes, first_sigma);
        if (random_.chance(settings_->mutation.change_activation)) mutator_.change_activation(genes);
        return member;
    }

    void refine(Member& member) noexcept {
        member.step =
            std::clamp(member.step * math::exp(step_drift * bell(random_)), least_step, largest_step);
        Genes& genes = GenomeAccess::genes(member.genome);
        mutator_.nudge(genes, (std::min)(fine_weights, weight_count(genes)), member.step);
    }

    [[nodiscard]] static float weight_count(const Genes& genes) noexcept {
        return static_cast<float>(genes.nodes.size() + genes.links.size());
    }

    void shift_all(Genes& genes, const Genes& ahead, const Genes& behind, float step) const {
        shift_weights(genes, ahead, behind, step, settings_->mutation.weight_limit);
    }

    /// A running mean, over the genes that the parents share with `genes`.
    void average(Genes& genes, const Stock& stock) {
        for (int count = 2; count <= averaged_parents; ++count) {
            shift_all(genes, genes_at(stock, pick_place(stock)), genes, 1 / static_cast<float>(count));
        }
    }

    /// The difference runs from an earlier or a worse parent to a better one.
    void move_along_difference(Genes& genes, const Stock& stock) {
        const std::uint32_t count = count_of(stock.parents);
        const StdVector<Genome>& elders = stock.lineage->elders;
        const std::uint32_t first = random_.below(count);
        std::uint32_t second = random_.below(count - 1 + count_of(elders));
        second += second >= first ? 1 : 0;
        const Genes& behind =
            second < count ? genes_at(stock, (std::max)(first, second)) : elders[second - count].genes();
        shift_all(genes, genes_at(stock, (std::min)(first, second)), behind,
                  random_.uniform(least_differential_step, largest_differential_step));
    }

    const Settings* settings_;
    const StdVector<Member>* members_;
    Random random_;
    Mutator mutator_;
    Grower grower_;
};

} // namespace TACTICA_NAMESPACE::neat::detail
