#pragma once

#include <tactica/neat/genome.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace TACTICA_NAMESPACE::neat {
namespace detail {

/// To two decimals, with a point in every locale.
[[nodiscard]] inline std::string decimal(float number) {
    const auto hundredths =
        static_cast<std::uint32_t>(std::lround(std::abs(static_cast<double>(number)) * 100));
    return std::string(number < 0 ? "-" : "") + std::to_string(hundredths / 100) + "." +
           std::to_string(100 + hundredths % 100).substr(1);
}

/// Text that stays text inside a quoted DOT label.
[[nodiscard]] inline std::string dot_text(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        if (letter == '&') escaped += "amp;";
    }
    return escaped;
}

[[nodiscard]] inline std::string dot_summary(const NodeGene& node) {
    std::string text(names_of(node.activation)[static_cast<std::size_t>(node.activation)]);
    if (node.aggregation != Aggregation::sum) {
        text.append(" of ").append(names_of(node.aggregation)[static_cast<std::size_t>(node.aggregation)]);
    }
    if (node.gain != 1) text += "\\ngain " + decimal(node.gain);
    return text + "\\nbias " + decimal(node.bias);
}

[[nodiscard]] inline std::string dot_link(const LinkGene& link) {
    std::string line = "  " + std::to_string(link.from) + " -> " + std::to_string(link.to);
    line += " [label=\"" + decimal(link.weight) + "\", penwidth=";
    line += decimal(0.5f + (std::min)(std::abs(link.weight), 5.0f) / 2);
    line += !link.is_enabled ? ", color=grey" : link.weight < 0 ? ", color=darkorange" : ", color=steelblue";
    if (!link.is_enabled || link.is_delayed) line += link.is_enabled ? ", style=dashed" : ", style=dotted";
    if (link.is_delayed) line += ", constraint=false";
    return line + "];\n";
}

} // namespace detail

/// The genome as a Graphviz graph. `names` labels the inputs and then the outputs, as far as it goes.
/// Negative links are orange, delayed ones dashed and disabled ones dotted.
[[nodiscard]] inline std::string to_dot(const Genome& genome, std::span<const std::string_view> names = {}) {
    const Genes& genes = genome.genes();
    const auto inputs = static_cast<std::uint32_t>(genes.inputs);
    const auto first_hidden = inputs + static_cast<std::uint32_t>(genes.outputs);
    const auto name_of = [&](std::uint32_t id) {
        if (id >= first_hidden) return "node " + std::to_string(id);
        if (id < names.size()) return detail::dot_text(names[id]);
        return id < inputs ? "input " + std::to_string(id) : "output " + std::to_string(id - inputs);
    };
    std::string dot = "digraph genome {\n  rankdir=LR;\n  { rank=source; node [shape=box];\n";
    for (std::uint32_t id = 0; id < inputs; ++id) {
        dot += "    " + std::to_string(id) + " [label=\"" + name_of(id) + "\"];\n";
    }
    dot += "  }\n";
    for (const NodeGene& node : genes.nodes) {
        dot += "  " + std::to_string(node.id) + " [label=\"" + name_of(node.id) + "\\n";
        dot += detail::dot_summary(node) + (node.id < first_hidden ? "\", peripheries=2];\n" : "\"];\n");
    }
    for (const LinkGene& link : genes.links) dot += detail::dot_link(link);
    return dot + "}\n";
}

} // namespace TACTICA_NAMESPACE::neat
