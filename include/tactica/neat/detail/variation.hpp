#pragma once

// Mutation and crossover. Each keeps genes valid and sorted.

#include <tactica/core/detail/simd/scalar.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/random.hpp>
#include <tactica/neat/detail/state.hpp>
#include <tactica/neat/detail/tuning.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

namespace TACTICA_NAMESPACE::neat::detail {

/// Numbers the new structure of one generation, giving the same mutation the same number.
class Innovations {
public:
    explicit Innovations(Counters& next) noexcept : next_(&next) {}

    /// Whether there are numbers left for one more mutation.
    [[nodiscard]] bool has_room() const noexcept {
        return next_->node < 0xffff'fff0 && next_->innovation < 0xffff'fff0;
    }

    [[nodiscard]] std::uint32_t of_link(const Genes& genes, const LinkGene& link) {
        if (const auto fixed = direct_innovation(genes, link)) return *fixed;
        return number(links_, ends_of(link), next_->innovation);
    }

    [[nodiscard]] std::uint32_t of_node_splitting(const LinkGene& link) {
        return number(nodes_, ends_of(link), next_->node);
    }

    [[nodiscard]] std::uint32_t of_new_node() noexcept { return next_->node++; }

private:
    using Table = std::map<LinkEnds, std::uint32_t, std::less<>,
                           TACTICA_ALLOCATOR<std::pair<const LinkEnds, std::uint32_t>>>;

    static std::uint32_t number(Table& table, const LinkEnds& ends, std::uint32_t& next) {
        const auto [entry, is_new] = table.try_emplace(ends, next);
        if (is_new) ++next;
        return entry->second;
    }

    Counters* next_;
    Table links_;
    Table nodes_;
};

/// Calls `visit(a, b)` for the genes that two sorted lists share.
template <class Mine, class Gene, class Visit>
void for_each_match(Mine& mine, const StdVector<Gene>& theirs, std::uint32_t Gene::* key,
                    const Visit& visit) {
    auto other = theirs.begin();
    for (auto& gene : mine) {
        while (other != theirs.end() && (*other).*key < gene.*key) ++other;
        if (other == theirs.end()) return;
        if ((*other).*key == gene.*key) visit(gene, *other);
    }
}

/// `child` starts as the fitter parent and keeps its disjoint and excess genes, so it can gain no cycle.
/// Each matching gene comes from either parent.
inline void cross(Genes& child, const Genes& other, float stay_disabled, Random& random) {
    for_each_match(child.nodes, other.nodes, &NodeGene::id, [&](NodeGene& mine, const NodeGene& theirs) {
        if (random.chance(0.5f)) mine = theirs;
    });
    for_each_match(child.links, other.links, &LinkGene::innovation,
                   [&](LinkGene& mine, const LinkGene& theirs) {
                       mine.weight = std::array{mine.weight, theirs.weight}[random.next() & 1];
                       if (!mine.is_enabled || !theirs.is_enabled)
                           mine.is_enabled = !random.chance(stay_disabled);
                   });
}

/// Adds `step * (ahead - behind)` to each number of a gene that all three lists have.
template <class Gene>
void shift(StdVector<Gene>& child, const StdVector<Gene>& ahead, const StdVector<Gene>& behind,
           std::uint32_t Gene::* key, float Gene::* number, float step, float limit) {
    auto third = behind.begin();
    for_each_match(child, ahead, key, [&](Gene& mine, const Gene& second) {
        while (third != behind.end() && (*third).*key < mine.*key) ++third;
        if (third == behind.end() || (*third).*key != mine.*key) return;
        mine.*number = std::clamp(mine.*number + step * (second.*number - (*third).*number), -limit, limit);
    });
}

inline void shift_weights(Genes& child, const Genes& ahead, const Genes& behind, float step, float limit) {
    shift(child.nodes, ahead.nodes, behind.nodes, &NodeGene::id, &NodeGene::bias, step, limit);
    shift(child.links, ahead.links, behind.links, &LinkGene::innovation, &LinkGene::weight, step, limit);
}

[[nodiscard]] inline std::uint32_t hidden_count(const Genes& genes) noexcept {
    return count_of(genes.nodes) - static_cast<std::uint32_t>(genes.outputs);
}

/// Removes a hidden node, by its index, and its links.
inline void erase_node(Genes& genes, std::uint32_t index) {
    const std::uint32_t id = genes.nodes[index].id;
    std::erase_if(genes.links, [&](const LinkGene& link) { return link.from == id || link.to == id; });
    genes.nodes.erase(genes.nodes.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Nearly normal, with mean 0 and standard deviation 1, from one draw: the sum of three uniform numbers.
[[nodiscard]] inline float bell(Random& random) noexcept {
    const std::uint32_t bits = random.next();
    const std::uint32_t sum = (bits & 1023) + (bits >> 10 & 1023) + (bits >> 20 & 1023);
    return (static_cast<float>(sum) - 1534.5f) / 512;
}

class Mutator {
public:
    Mutator(const Settings& settings, Random& random, Counters& next) noexcept
        : settings_(&settings), rates_(&settings.mutation), random_(&random), innovations_(next) {}

    /// A genome of the first generation, whose weights have the standard deviation `sigma`.
    [[nodiscard]] Genes fresh_genes(float sigma) {
        Genes genes{.inputs = settings_->inputs, .outputs = settings_->outputs};
        const auto inputs = static_cast<std::uint32_t>(genes.inputs);
        const auto end = inputs + static_cast<std::uint32_t>(genes.outputs);
        for (std::uint32_t id = inputs; id < end; ++id) {
            genes.nodes.push_back({.id = id, .activation = settings_->output_activation});
        }
        for (std::uint32_t from = 0; from < inputs; ++from) {
            for (std::uint32_t to = inputs; to < end; ++to) {
                if (!random_->chance(settings_->initial_links) || !is_within_cap(genes, 1)) continue;
                insert(genes, {.from = from, .to = to, .weight = fresh_weight(sigma)});
            }
        }
        for (std::uint32_t from = 0; from < end && settings_->initial_delayed_links > 0; ++from) {
            for (std::uint32_t to = inputs; to < end; ++to) {
                if (!random_->chance(settings_->initial_delayed_links) || !can_grow(genes, 0, 1)) continue;
                insert(genes, {.from = from, .to = to, .weight = fresh_weight(sigma), .is_delayed = true});
            }
        }
        return genes;
    }

    void mutate(Genes& genes) {
        if (random_->chance(rates_->remove_node)) remove_node(genes);
        if (random_->chance(rates_->remove_link)) remove_link(genes);
        if (random_->chance(rates_->toggle_link)) toggle_link(genes);
        if (random_->chance(rates_->add_node)) add_node(genes);
        if (random_->chance(rates_->weights)) mutate_weights(genes);
        if (random_->chance(rates_->add_link)) add_link(genes, rates_->fresh_sigma);
        if (random_->chance(rates_->change_activation)) change_activation(genes);
    }

    [[nodiscard]] float limited(float weight) const noexcept {
        return std::clamp(weight, -rates_->weight_limit, rates_->weight_limit);
    }

    /// Whether the genome may gain that many nodes and links.
    [[nodiscard]] bool can_grow(const Genes& genes, std::uint32_t nodes, std::uint32_t links) const noexcept {
        const std::optional<int>& most_hidden = settings_->most_hidden_nodes;
        return innovations_.has_room() && genes.nodes.size() + nodes <= most_nodes &&
               genes.links.size() + links <= most_links && is_within_cap(genes, links) &&
               (nodes == 0 || !most_hidden ||
                hidden_count(genes) + nodes <= static_cast<std::uint32_t>(*most_hidden));
    }

    /// Newer than any in use, so it sorts last.
    [[nodiscard]] std::uint32_t new_node_id() noexcept { return innovations_.of_new_node(); }

    void insert(Genes& genes, LinkGene link) {
        link.innovation = innovations_.of_link(genes, link);
        const auto is_older = [&](const LinkGene& other) { return other.innovation < link.innovation; };
        genes.links.insert(std::partition_point(genes.links.begin(), genes.links.end(), is_older), link);
    }

    void add_link(Genes& genes, float sigma) {
        const auto inputs = static_cast<std::uint32_t>(genes.inputs);
        for (int attempt = 0; attempt < mutation_attempts && can_grow(genes, 0, 1); ++attempt) {
            const std::uint32_t source = random_->below(inputs + count_of(genes.nodes));
            const std::uint32_t target = random_->below(count_of(genes.nodes));
            const bool is_from_node = source >= inputs;
            LinkGene link{.from = is_from_node ? genes.nodes[source - inputs].id : source,
                          .to = genes.nodes[target].id,
                          .is_delayed = settings_->is_recurrent && random_->chance(delayed_link_chance)};
            const auto is_twin = [&](const LinkGene& other) { return ends_of(other) == ends_of(link); };
            if (std::any_of(genes.links.begin(), genes.links.end(), is_twin)) continue;
            if (is_from_node && !link.is_delayed && Graph(genes).reaches(target, source - inputs)) continue;
            link.weight = fresh_weight(sigma);
            return insert(genes, link);
        }
    }

    void add_node(Genes& genes) {
        for (int attempt = 0; attempt < mutation_attempts && !genes.links.empty() && can_grow(genes, 1, 2);
             ++attempt) {
            LinkGene& picked = *pick(genes.links);
            if (!picked.is_enabled) continue;
            picked.is_enabled = false;
            const LinkGene old = picked;
            // The id is newer than any of the parents', so it sorts last.
            const std::uint32_t id = innovations_.of_node_splitting(old);
            genes.nodes.push_back({.id = id, .activation = settings_->hidden_activation});
            insert(genes, {.from = old.from, .to = id, .weight = limited(1), .is_delayed = old.is_delayed});
            return insert(genes, {.from = id, .to = old.to, .weight = old.weight});
        }
    }

    /// Changes `count` weights or biases on average, and at least one.
    void nudge(Genes& genes, float count, float sigma) noexcept {
        const std::uint32_t nodes = count_of(genes.nodes);
        for (int left = (std::max)(1, static_cast<int>(count + random_->uniform())); left > 0; --left) {
            const std::uint32_t index = random_->below(nodes + count_of(genes.links));
            float& weight = index < nodes ? genes.nodes[index].bias : genes.links[index - nodes].weight;
            weight = limited(weight + sigma * (index < nodes ? bias_step_share : 1) * bell(*random_));
        }
    }

    void change_activation(Genes& genes) noexcept {
        if (hidden_count(genes) == 0) return;
        NodeGene& node = *pick(genes.nodes, genes.outputs);
        node.activation = *pick(rates_->activations);
    }

private:
    [[nodiscard]] bool is_within_cap(const Genes& genes, std::uint32_t more_links) const noexcept {
        const std::optional<int>& cap = settings_->most_links;
        return !cap || genes.links.size() + more_links <= static_cast<std::size_t>(*cap);
    }

    [[nodiscard]] float fresh_weight(float sigma) noexcept { return limited(sigma * bell(*random_)); }

    template <class T>
    [[nodiscard]] auto pick(T& items, int skipped = 0) noexcept -> decltype(items.begin()) {
        const auto first = static_cast<std::uint32_t>(skipped);
        const std::uint32_t index = first + random_->below(count_of(items) - first);
        return items.begin() + static_cast<std::ptrdiff_t>(index);
    }

    /// Most of breeding's time goes here, so it draws for every weight and picks the outcome without a
    /// branch.
    void mutate_weights(Genes& genes) noexcept {
        Random random = *random_;
        const float sigma = rates_->sigma / math::pow(rates_->sigma_spread, random.uniform());
        const float replace = rates_->replace;
        const float change = replace + rates_->perturb;
        const std::array<float, 3> spreads{0, sigma, rates_->fresh_sigma};
        const std::array<float, 3> kept_shares{1, 1, 0};
        const std::array<float, 3> limits{largest_weight, rates_->weight_limit, rates_->weight_limit};
        const auto vary = [&](float& weight) {
            const float draw = random.uniform();
            const auto outcome =
                static_cast<std::size_t>(draw < change) + static_cast<std::size_t>(draw < replace);
            const float varied = weight * kept_shares[outcome] + spreads[outcome] * bell(random);
            weight = detail::lesser(detail::greater(varied, -limits[outcome]), limits[outcome]);
        };
        for (NodeGene& node : genes.nodes) vary(node.bias);
        for (LinkGene& link : genes.links) vary(link.weight);
        *random_ = random;
    }

    void remove_link(Genes& genes) {
        if (!genes.links.empty()) genes.links.erase(pick(genes.links));
    }

    void remove_node(Genes& genes) {
        if (hidden_count(genes) == 0) return;
        erase_node(genes, static_cast<std::uint32_t>(genes.outputs) + random_->below(hidden_count(genes)));
    }

    void toggle_link(Genes& genes) noexcept {
        if (genes.links.empty()) return;
        LinkGene& link = *pick(genes.links);
        link.is_enabled = !link.is_enabled;
    }

    const Settings* settings_;
    const Mutation* rates_;
    Random* random_;
    Innovations innovations_;
};

} // namespace TACTICA_NAMESPACE::neat::detail
