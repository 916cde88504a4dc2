#pragma once

// The changes of structure that an adaptive run makes, beyond those of variation.hpp. A node that splits a
// link has one source, and is of no use until later mutations have given it more. So `add_neuron` makes one
// that has several sources from the start, and `add_memory` gives a node the rate of change of its sources.

#include <tactica/core/math.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/variation.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::neat::detail {

class Grower {
public:
    Grower(const Settings& settings, Random& random, Mutator& mutator) noexcept
        : settings_(&settings), random_(&random), mutator_(&mutator) {}

    /// Adds a hidden node between a few inputs and one output, whose link has about the weight `strength`.
    void add_neuron(Genes& genes, float strength) {
        const auto sources = (std::min)(neuron_sources, static_cast<std::uint32_t>(genes.inputs));
        if (!mutator_->can_grow(genes, 1, sources + 1)) return;
        const std::uint32_t output = random_->below(static_cast<std::uint32_t>(genes.outputs));
        if (random_->chance(matched_strength_chance)) strength = strength_to_match(genes, output);
        const float sigma = settings_->is_recurrent ? recurrent_neuron_sigma : neuron_sigma;
        const float spread = sigma / std::sqrt(static_cast<float>(sources + 1)) /
                             math::pow(neuron_sigma_spread, random_->uniform());
        const NodeGene node{
            .id = mutator_->new_node_id(), .bias = draw(spread), .activation = settings_->hidden_activation};
        genes.nodes.push_back(node);
        link_inputs(genes, sources, spread);
        const float weight = draw(strength);
        mutator_->insert(genes, {.from = node.id,
                                 .to = genes.nodes[output].id,
                                 .weight = weight,
                                 .is_delayed = is_delayed(neuron_delay_chance)});
        if (random_->chance(one_sided_chance)) cancel_resting_value(genes.nodes[output], node, weight);
        if (random_->chance(deep_neuron_chance)) link_hidden_node(genes, output, spread);
    }

    /// Adds to one node some multiple of how much each of its sources has changed since the call before.
    void add_memory(Genes& genes) {
        const std::uint32_t to = genes.nodes[random_->below(count_of(genes.nodes))].id;
        StdVector<LinkGene> links;
        for (const LinkGene& link : genes.links) {
            if (link.to == to && !link.is_delayed) links.push_back(link);
        }
        for (LinkGene link : links) {
            if (!random_->chance((std::min)(memory_share, memory_sources / static_cast<float>(links.size()))))
                continue;
            const float change = draw(memory_sigma);
            const LinkGene twin{.from = link.from, .to = to, .is_delayed = true};
            if (add_weight(genes, twin, -change)) add_weight(genes, link, change);
        }
        const LinkGene loop{.from = to, .to = to, .is_delayed = true};
        if (random_->chance(self_loop_chance) && find(genes, loop) == nullptr) {
            add_weight(genes, loop, draw(memory_sigma / 2));
        }
    }

    /// Removes a hidden node or a link: the weakest of a few that are picked at random.
    void prune(Genes& genes) {
        const std::uint32_t hidden = hidden_count(genes);
        if (hidden > 0 && random_->chance(0.5f)) {
            const auto outputs = static_cast<std::uint32_t>(genes.outputs);
            const auto influence = [&](std::uint32_t i) { return outgoing_weight(genes, outputs + i); };
            erase_node(genes, outputs + weakest(hidden, pruned_node_picks, influence));
        } else if (!genes.links.empty()) {
            const auto size = [&](std::uint32_t i) {
                return genes.links[i].is_enabled ? std::abs(genes.links[i].weight) : 0;
            };
            const std::uint32_t index = weakest(count_of(genes.links), pruned_link_picks, size);
            genes.links.erase(genes.links.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }

private:
    [[nodiscard]] float draw(float sigma) noexcept { return mutator_->limited(sigma * bell(*random_)); }

    [[nodiscard]] bool is_delayed(float chance) noexcept {
        return settings_->is_recurrent && random_->chance(chance);
    }

    /// A weight that can overrule the output's other sources, however large they have grown.
    [[nodiscard]] static float strength_to_match(const Genes& genes, std::uint32_t output) noexcept {
        const NodeGene& node = genes.nodes[output];
        float squares = node.bias * node.bias;
        for (const LinkGene& link : genes.links) {
            if (link.to == node.id && link.is_enabled) squares += link.weight * link.weight;
        }
        return matched_strength * std::sqrt(squares) + least_step;
    }

    /// Links `count` different inputs to the last node (Knuth's selection sampling).
    void link_inputs(Genes& genes, std::uint32_t count, float spread) {
        const auto inputs = static_cast<std::uint32_t>(genes.inputs);
        for (std::uint32_t from = 0; count > 0; ++from) {
            if (random_->below(inputs - from) >= count) continue;
            --count;
            mutator_->insert(genes, {.from = from,
                                     .to = genes.nodes.back().id,
                                     .weight = draw(spread),
                                     .is_delayed = is_delayed(neuron_delay_chance)});
        }
    }

    /// Links an older hidden node to the last one, which feeds `output`.
    void link_hidden_node(Genes& genes, std::uint32_t output, float spread) {
        if (hidden_count(genes) < 2) return;
        const auto outputs = static_cast<std::uint32_t>(genes.outputs);
        const std::uint32_t source = outputs + random_->below(hidden_count(genes) - 1);
        const LinkGene link{.from = genes.nodes[source].id,
                            .to = genes.nodes.back().id,
                            .is_delayed = is_delayed(delayed_link_chance)};
        if (link.is_delayed || !Graph(genes).reaches(output, source)) add_weight(genes, link, draw(spread));
    }

    /// A steep tanh is -1 or 1 nearly everywhere. With one of the two cancelled, the node changes the output
    /// for some inputs only, and what the network has learnt about the others stays.
    void cancel_resting_value(NodeGene& output, const NodeGene& node, float weight) const noexcept {
        if (node.activation != Activation::tanh && node.activation != Activation::clamped) return;
        output.bias = mutator_->limited(output.bias + (node.bias < 0 ? weight : -weight));
    }

    [[nodiscard]] static LinkGene* find(Genes& genes, const LinkGene& link) noexcept {
        const auto is_same = [&](const LinkGene& other) { return ends_of(other) == ends_of(link); };
        const auto found = std::find_if(genes.links.begin(), genes.links.end(), is_same);
        return found == genes.links.end() ? nullptr : &*found;
    }

    /// Makes the link if it is missing. Returns false if there is no room for that.
    bool add_weight(Genes& genes, LinkGene link, float weight) {
        if (LinkGene* const old = find(genes, link)) {
            old->weight = mutator_->limited(old->weight + weight);
            return true;
        }
        if (!mutator_->can_grow(genes, 0, 1)) return false;
        link.weight = weight;
        mutator_->insert(genes, link);
        return true;
    }

    [[nodiscard]] static float outgoing_weight(const Genes& genes, std::uint32_t node) noexcept {
        float sum = 0;
        for (const LinkGene& link : genes.links) {
            if (link.from == genes.nodes[node].id && link.is_enabled) sum += std::abs(link.weight);
        }
        return sum;
    }

    [[nodiscard]] std::uint32_t weakest(std::uint32_t count, int picks, const auto& strength_of) noexcept {
        std::uint32_t found = random_->below(count);
        for (int pick = 1; pick < picks; ++pick) {
            const std::uint32_t other = random_->below(count);
            if (strength_of(other) < strength_of(found)) found = other;
        }
        return found;
    }

    const Settings* settings_;
    Random* random_;
    Mutator* mutator_;
};

} // namespace TACTICA_NAMESPACE::neat::detail
