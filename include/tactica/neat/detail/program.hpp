#pragma once

// A genome as flat arrays. All values of a call live in one array of slots: the inputs, then what is
// remembered from the call before, then the nodes by depth. Every kernel adds a node's terms in order of
// slot, which is why they all give the same bits.

#include <tactica/core/simd.hpp>
#include <tactica/neat/detail/graph.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

namespace TACTICA_NAMESPACE::neat::detail {

/// The activations that run on SIMD, as one formula: a total x gives `middle + reach * tanh(x)`, or x itself
/// if `reach` is 0, held from `low` to `high`.
template <class T>
struct Curve {
    T middle{};
    T reach{};
    T low{};
    T high{};
};

struct Shape {
    /// Folded into the bias and the weights.
    float slope;
    Curve<float> curve;
};

[[nodiscard]] inline Shape shape_of(Activation activation) noexcept {
    switch (activation) {
    case Activation::relu: return {1, {0, 0, 0, largest_value}};
    case Activation::clamped: return {1, {0, 0, -1, 1}};
    case Activation::tanh: return {1, {0, 1, -1, 1}};
    case Activation::sigmoid: return {0.5f, {0.5f, 0.5f, 0, 1}};
    case Activation::steep_sigmoid: return {2.45f, {0.5f, 0.5f, 0, 1}};
    default: return {1, {0, 0, -largest_value, largest_value}};
    }
}

struct Term {
    std::uint32_t slot = 0;
    float weight = 0;
};

struct Neuron {
    /// Its terms start where those of the one before end.
    std::uint32_t terms_end = 0;
    NodeGene gene{};
    Curve<float> curve{};
};

/// One number for each of eight neighbouring neurons, which is how one agent fills the lanes.
struct alignas(32) Eight {
    std::array<float, most_lanes> lanes{};
};

/// Eight neurons. Each stage adds some columns to their totals and activates all eight: those whose sources
/// are complete come out right, and later columns hold zero for them.
struct Block {
    Eight biases{};
    Curve<Eight> curves{};
    std::uint32_t stages_end = 0;
    bool has_straight_curves = false;
};

struct Program {
    std::uint32_t inputs = 0;
    std::uint32_t first_neuron_slot = 0;
    /// Whether every neuron is a sum with a Curve. Only then are slopes folded and blocks built.
    bool is_plain = true;
    std::uint32_t most_terms = 0;
    std::vector<Neuron> neurons;
    std::vector<Term> terms;
    std::vector<std::uint32_t> output_slots;
    /// The slots that delayed links read in the next call.
    std::vector<std::uint32_t> remembered_slots;

    std::vector<Block> blocks;
    std::vector<std::uint32_t> stage_column_ends;
    std::vector<std::uint32_t> column_slots;
    std::vector<Eight> column_weights;

    [[nodiscard]] std::size_t slot_count() const noexcept {
        return first_neuron_slot + padded(neurons.size());
    }

    [[nodiscard]] std::uint32_t terms_begin(std::size_t neuron) const noexcept {
        return neuron == 0 ? 0 : neurons[neuron - 1].terms_end;
    }
};

/// Fills in the neurons, shallowest first, and returns where each node went.
inline std::vector<std::uint32_t> place_neurons(const Genes& genes, Program& program) {
    const std::vector<std::uint32_t> depths = *Graph(genes).depths();
    std::vector<std::uint32_t> order(genes.nodes.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(depths[a], a) < std::tie(depths[b], b);
    });
    std::vector<std::uint32_t> places(order.size());
    program.neurons.reserve(order.size());
    for (const std::uint32_t index : order) {
        const NodeGene& node = genes.nodes[index];
        places[index] = count_of(program.neurons);
        program.neurons.push_back({.gene = node});
        if (node.activation > Activation::steep_sigmoid || node.aggregation != Aggregation::sum) {
            program.is_plain = false;
        }
    }
    return places;
}

/// The sources of delayed links, in order of id.
[[nodiscard]] inline std::vector<std::uint32_t> remembered_ids(const Genes& genes) {
    std::vector<std::uint32_t> ids;
    for (const LinkGene& link : genes.links) {
        if (link.is_enabled && link.is_delayed) ids.push_back(link.from);
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

inline void place_terms(const Genes& genes, const std::vector<std::uint32_t>& places, Program& program) {
    const std::vector<std::uint32_t> remembered = remembered_ids(genes);
    program.first_neuron_slot = program.inputs + count_of(remembered);
    const auto slot_of = [&](std::uint32_t id) {
        return is_input(genes, id) ? id : program.first_neuron_slot + places[node_index(genes, id)];
    };
    const auto memory_slot_of = [&](std::uint32_t id) {
        const auto place = std::lower_bound(remembered.begin(), remembered.end(), id) - remembered.begin();
        return program.inputs + static_cast<std::uint32_t>(place);
    };
    for (const std::uint32_t id : remembered) program.remembered_slots.push_back(slot_of(id));
    program.output_slots.resize(static_cast<std::size_t>(genes.outputs));
    for (std::uint32_t output = 0; output < program.output_slots.size(); ++output) {
        program.output_slots[output] = slot_of(program.inputs + output);
    }

    // A counting sort by neuron: each `terms_end` starts as the beginning and advances to the end.
    const auto cursor_of = [&](const LinkGene& link) -> std::uint32_t& {
        return program.neurons[places[node_index(genes, link.to)]].terms_end;
    };
    for (const LinkGene& link : genes.links) cursor_of(link) += link.is_enabled ? 1 : 0;
    std::uint32_t total = 0;
    for (Neuron& neuron : program.neurons) {
        program.most_terms = (std::max)(program.most_terms, neuron.terms_end);
        total += std::exchange(neuron.terms_end, total);
    }
    program.terms.resize(total);
    for (const LinkGene& link : genes.links) {
        if (!link.is_enabled) continue;
        const std::uint32_t slot = link.is_delayed ? memory_slot_of(link.from) : slot_of(link.from);
        program.terms[cursor_of(link)++] = {slot, link.weight};
    }
    for (std::size_t i = 0; i < program.neurons.size(); ++i) {
        std::sort(program.terms.data() + program.terms_begin(i),
                  program.terms.data() + program.neurons[i].terms_end,
                  [](const Term& a, const Term& b) { return a.slot < b.slot; });
    }
}

inline void fold_slopes(Program& program) noexcept {
    for (std::size_t i = 0; i < program.neurons.size(); ++i) {
        Neuron& neuron = program.neurons[i];
        const Shape shape = shape_of(neuron.gene.activation);
        neuron.curve = shape.curve;
        // A total that starts at -0 would notice the zero weights of a block.
        const float bias = neuron.gene.bias * shape.slope;
        neuron.gene.bias = bias == 0 ? 0 : bias;
        for (std::uint32_t term = program.terms_begin(i); term < neuron.terms_end; ++term) {
            program.terms[term].weight *= neuron.gene.gain * shape.slope;
        }
    }
}

/// Merges the terms of `count` neurons into columns, one for each slot that any of them reads.
inline void add_columns(Program& program, std::uint32_t first, std::uint32_t count) {
    constexpr std::uint32_t no_slot = 0xffff'ffff;
    std::array<std::uint32_t, most_lanes> cursors{};
    for (std::uint32_t lane = 0; lane < count; ++lane) cursors[lane] = program.terms_begin(first + lane);
    const auto next_slot = [&](std::uint32_t lane) {
        return cursors[lane] < program.neurons[first + lane].terms_end ? program.terms[cursors[lane]].slot
                                                                       : no_slot;
    };
    const std::uint32_t first_slot = program.first_neuron_slot + first;
    std::uint32_t finished_slots = first_slot;
    for (;;) {
        std::uint32_t slot = no_slot;
        for (std::uint32_t lane = 0; lane < count; ++lane) slot = (std::min)(slot, next_slot(lane));
        if (slot >= finished_slots) {
            program.stage_column_ends.push_back(count_of(program.column_slots));
            if (slot == no_slot) return;
            while (next_slot(finished_slots - first_slot) == no_slot) ++finished_slots;
        }
        program.column_slots.push_back(slot);
        Eight& weights = program.column_weights.emplace_back();
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            if (next_slot(lane) == slot) weights.lanes[lane] = program.terms[cursors[lane]++].weight;
        }
    }
}

inline void build_blocks(Program& program) {
    constexpr auto width = static_cast<std::uint32_t>(most_lanes);
    const std::size_t columns = (std::min)(program.terms.size(), program.slot_count());
    program.column_slots.reserve(columns);
    program.column_weights.reserve(columns);
    for (std::uint32_t first = 0; first < program.neurons.size(); first += width) {
        const std::uint32_t count = (std::min)(width, count_of(program.neurons) - first);
        Block& block = program.blocks.emplace_back();
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            const Neuron& neuron = program.neurons[first + lane];
            block.biases.lanes[lane] = neuron.gene.bias;
            block.curves.middle.lanes[lane] = neuron.curve.middle;
            block.curves.reach.lanes[lane] = neuron.curve.reach;
            block.curves.low.lanes[lane] = neuron.curve.low;
            block.curves.high.lanes[lane] = neuron.curve.high;
            if (neuron.curve.reach == 0) block.has_straight_curves = true;
        }
        add_columns(program, first, count);
        block.stages_end = count_of(program.stage_column_ends);
    }
}

[[nodiscard]] inline Program compile(const Genes& genes) {
    Program program;
    program.inputs = static_cast<std::uint32_t>(genes.inputs);
    place_terms(genes, place_neurons(genes, program), program);
    if (program.is_plain) {
        fold_slopes(program);
        build_blocks(program);
    }
    return program;
}

} // namespace TACTICA_NAMESPACE::neat::detail
