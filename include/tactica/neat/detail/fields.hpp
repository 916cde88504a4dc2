#pragma once

// The saved fields of a genome's genes, for bytes and JSON alike.

#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/neat/genes.hpp>

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<neat::NodeGene> {
    static void list(auto& node, auto& visit) {
        visit("id", node.id);
        visit("bias", node.bias);
        visit("activation", node.activation);
        visit("aggregation", node.aggregation);
        visit("gain", node.gain);
    }
};

template <>
struct Fields<neat::LinkGene> {
    static void list(auto& link, auto& visit) {
        visit("innovation", link.innovation);
        visit("from", link.from);
        visit("to", link.to);
        visit("weight", link.weight);
        visit("is_enabled", link.is_enabled);
        visit("is_delayed", link.is_delayed);
    }
};

template <>
struct Fields<neat::Genes> {
    static void list(auto& genes, auto& visit) {
        visit("inputs", genes.inputs);
        visit("outputs", genes.outputs);
        visit("nodes", genes.nodes);
        visit("links", genes.links);
    }
};

} // namespace TACTICA_NAMESPACE::detail
