#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/fields.hpp>
#include <tactica/neat/detail/graph.hpp>
#include <tactica/neat/genes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>

namespace TACTICA_NAMESPACE::neat {
namespace detail {

inline constexpr ByteFormat genome_format{"TNGE", 1, "genome"};
/// A little over what the most nodes and links take.
inline constexpr std::size_t most_genome_bytes = std::size_t{96} << 20;

/// What tells links apart, whatever their innovation numbers.
using LinkEnds = std::tuple<std::uint32_t, std::uint32_t, bool>;

[[nodiscard]] inline LinkEnds ends_of(const LinkGene& link) noexcept {
    return {link.from, link.to, link.is_delayed};
}

[[nodiscard]] inline Result<> validate_counts(const Genes& genes) noexcept {
    return Validation()
        .within("inputs", genes.inputs, 0, static_cast<int>(most_nodes))
        .within("outputs", genes.outputs, 0, static_cast<int>(most_nodes))
        .at_most("the number of nodes", genes.nodes.size(), most_nodes)
        .at_most("the number of links", genes.links.size(), most_links)
        .result();
}

[[nodiscard]] inline bool has_node(const Genes& genes, std::uint32_t id) noexcept {
    const std::uint32_t index = node_index(genes, id);
    return index < genes.nodes.size() && genes.nodes[index].id == id;
}

[[nodiscard]] inline Result<> validate_sorted_nodes(const Genes& genes) noexcept {
    for (std::size_t i = 0; i < genes.nodes.size(); ++i) {
        const NodeGene& node = genes.nodes[i];
        Validation rules;
        rules.that(!is_input(genes, node.id), "it is an input, and inputs have no gene")
            .that(i == 0 || genes.nodes[i - 1].id != node.id, "it appears twice")
            .within("bias", node.bias, -largest_weight, largest_weight)
            .within("gain", node.gain, -largest_weight, largest_weight)
            .known("activation", node.activation, Activation::inverse)
            .known("aggregation", node.aggregation, Aggregation::mean);
        if (!rules.result()) return make_error("node ", node.id, ": ", rules.result().error().message);
    }
    for (int output = 0; output < genes.outputs; ++output) {
        const auto id = static_cast<std::uint32_t>(genes.inputs + output);
        if (!has_node(genes, id)) return make_error("output ", output, " needs a node with id ", id);
    }
    return {};
}

[[nodiscard]] inline Result<> validate_sorted_links(const Genes& genes) {
    StdVector<LinkEnds> ends;
    ends.reserve(genes.links.size());
    for (std::size_t i = 0; i < genes.links.size(); ++i) {
        const LinkGene& link = genes.links[i];
        Validation rules;
        rules.that(i == 0 || genes.links[i - 1].innovation != link.innovation, "two have that innovation")
            .that(is_input(genes, link.from) || has_node(genes, link.from), "there is no node ", link.from)
            .that(!is_input(genes, link.to), "it leads to input ", link.to)
            .that(has_node(genes, link.to), "there is no node ", link.to)
            .within("weight", link.weight, -largest_weight, largest_weight);
        if (!rules.result())
            return make_error("link ", link.innovation, ": ", rules.result().error().message);
        ends.push_back(ends_of(link));
    }
    std::sort(ends.begin(), ends.end());
    if (const auto twin = std::adjacent_find(ends.begin(), ends.end()); twin != ends.end()) {
        return make_error("two links lead from node ", std::get<0>(*twin), " to node ", std::get<1>(*twin));
    }
    if (!Graph(genes).depths()) return make_error("the links form a cycle in which none is delayed");
    return {};
}

/// Sorts the genes and says whether they make a genome. Those that tie in the sort are refused.
[[nodiscard]] inline Result<> normalise(Genes& genes) {
    if (Result<> counts = validate_counts(genes); !counts) return counts;
    std::sort(genes.nodes.begin(), genes.nodes.end(),
              [](const NodeGene& a, const NodeGene& b) { return a.id < b.id; });
    std::sort(genes.links.begin(), genes.links.end(),
              [](const LinkGene& a, const LinkGene& b) { return a.innovation < b.innovation; });
    if (Result<> nodes = validate_sorted_nodes(genes); !nodes) return nodes;
    return validate_sorted_links(genes);
}

struct GenomeAccess;

} // namespace detail

/// Genes that are known to make a network. The default has no inputs and no outputs.
class Genome {
public:
    /// A genome, or an error that names the gene at fault. The nodes and links may come in any order.
    [[nodiscard]] static Result<Genome> create(Genes genes) {
        if (const Result<> valid = detail::normalise(genes); !valid) return valid.error();
        Genome genome;
        genome.genes_ = std::move(genes);
        return genome;
    }

    /// Its nodes and links. To change them, edit a copy and pass that to `create`.
    [[nodiscard]] const Genes& genes() const noexcept { return genes_; }

    /// Replaces `bytes` with a form that reads the same on every platform.
    void save(StdVector<std::byte>& bytes) const {
        detail::save_fields(bytes, detail::genome_format, genes_);
    }

    /// Reads what `save` wrote. More than 96 MiB, which no genome takes, is refused unread.
    [[nodiscard]] static Result<Genome> load(std::span<const std::byte> bytes) {
        Result<Genes> genes =
            detail::load_within<Genes>(bytes, detail::genome_format, detail::most_genome_bytes);
        if (!genes) return genes.error();
        return create(*std::move(genes));
    }

    /// Whether they have the same genes.
    bool operator==(const Genome&) const = default;

private:
    friend struct detail::GenomeAccess;

    Genes genes_;
};

namespace detail {

/// For breeding, which keeps genes valid, and for loaders, which validate them afterwards.
struct GenomeAccess {
    static Genes& genes(Genome& genome) noexcept { return genome.genes_; }
    static const Genes& genes(const Genome& genome) noexcept { return genome.genes_; }
};

} // namespace detail
} // namespace TACTICA_NAMESPACE::neat

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<neat::Genome> {
    static void list(auto& genome, auto& visit, std::uint32_t version) {
        detail::list_fields(neat::detail::GenomeAccess::genes(genome), visit, version);
    }
};

} // namespace TACTICA_NAMESPACE::detail
