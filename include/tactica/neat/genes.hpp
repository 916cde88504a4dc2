#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/neat/activation.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::neat {

/// An output or a hidden node. Its value is `activation(bias + gain * aggregation(weight * source))`.
struct NodeGene {
    /// The inputs are 0 to `inputs - 1` and have no gene. The outputs come next, and any higher id is hidden.
    std::uint32_t id = 0;
    /// From -1e6 to 1e6.
    float bias = 0;
    /// The curve that turns the node's total into its value.
    Activation activation = Activation::sigmoid;
    /// Inherited, and never mutated.
    Aggregation aggregation = Aggregation::sum;
    /// From -1e6 to 1e6. Inherited, and never mutated.
    float gain = 1;

    /// Whether every field is equal.
    bool operator==(const NodeGene&) const = default;
};

/// A connection, which feeds one node's value times a weight to another.
struct LinkGene {
    /// Marks the mutation that made the link, so that crossover can line genomes up. Unique in a genome.
    std::uint32_t innovation = 0;
    /// The id of any node.
    std::uint32_t from = 0;
    /// The id of an output or a hidden node.
    std::uint32_t to = 0;
    /// From -1e6 to 1e6.
    float weight = 0;
    /// A disabled link carries nothing, but is still inherited.
    bool is_enabled = true;
    /// A delayed link reads its source as the call before left it. Every cycle must hold one.
    bool is_delayed = false;

    /// Whether every field is equal.
    bool operator==(const LinkGene&) const = default;
};

/// The contents of a Genome, open to reading and editing.
struct Genes {
    /// Up to 1,048,576.
    int inputs = 0;
    /// Each needs a gene in `nodes`.
    int outputs = 0;
    /// Up to 1,048,576. A Genome keeps them in order of id, so the outputs come first.
    StdVector<NodeGene> nodes{};
    /// Up to 4,194,304. A Genome keeps them in order of innovation.
    StdVector<LinkGene> links{};

    /// Whether they hold the same genes in the same order.
    bool operator==(const Genes&) const = default;
};

namespace detail {

inline constexpr std::size_t most_nodes = std::size_t{1} << 20;
inline constexpr std::size_t most_links = std::size_t{1} << 22;
inline constexpr float largest_weight = 1e6f;
/// On SIMD, inputs and values stop here. With the limits above, no sum can then overflow a float.
inline constexpr float largest_value = 1e18f;

template <class Container>
[[nodiscard]] std::uint32_t count_of(const Container& items) noexcept {
    return static_cast<std::uint32_t>(items.size());
}

[[nodiscard]] inline bool is_input(const Genes& genes, std::uint32_t id) noexcept {
    return id < static_cast<std::uint32_t>(genes.inputs);
}

} // namespace detail
} // namespace TACTICA_NAMESPACE::neat
