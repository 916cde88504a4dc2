#pragma once

// A genome as flat arrays. All values of a call live in one array of slots: the inputs, then what is
// remembered from the call before, then the nodes by depth. Every kernel adds a node's terms in order of
// slot, which is why they all give the same bits.

#include <tactica/core/detail/simd/padding.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/graph.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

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
    std::uint32_t depth = 0;
    NodeGene gene{};
    Curve<float> curve{};
};

/// The neurons that one agent works on at once, on every instruction set.
inline constexpr std::size_t block_size = 8;

/// One number for each neuron of a block, which is how one agent fills the lanes.
struct alignas(32) BlockRow {
    std::array<float, block_size> lanes{};
};

TACTICA_DETAIL_BEGIN_PADDED
/// Up to 32 neighbouring neurons, whose terms from the inputs and the memory are added side by side.
struct Panel {
    static constexpr std::size_t most_blocks = 4;

    std::array<BlockRow, most_blocks> biases{};
    std::uint32_t blocks = 0;
    std::uint32_t columns = 0;
};

/// Up to eight neighbouring neurons of one depth, which add their other terms and activate together.
struct NeuronBlock {
    Curve<BlockRow> curves{};
    std::uint32_t first_neuron = 0;
    std::uint32_t columns = 0;
    /// Further columns, which read the block just before. They hold a lane of it in place of a slot.
    std::uint32_t fresh_columns = 0;
    bool has_straight_curves = false;
};
TACTICA_DETAIL_END_PADDED

struct Program {
    std::uint32_t inputs = 0;
    std::uint32_t first_neuron_slot = 0;
    /// Whether every neuron is a sum with a Curve. Only then are slopes folded and columns built.
    bool is_plain = true;
    std::uint32_t most_terms = 0;
    StdVector<Neuron> neurons;
    StdVector<Term> terms;
    StdVector<std::uint32_t> output_slots;
    /// The slots that delayed links read in the next call.
    StdVector<std::uint32_t> remembered_slots;

    StdVector<Panel> panels;
    StdVector<NeuronBlock> blocks;
    /// A column is one slot and its weight for each neuron of a panel or a block, 0 where there is no link.
    StdVector<std::uint32_t> column_slots;
    StdVector<BlockRow> column_weights;

    [[nodiscard]] std::size_t slot_count() const noexcept { return first_neuron_slot + neurons.size(); }

    [[nodiscard]] std::uint32_t terms_begin(std::size_t neuron) const noexcept {
        return neuron == 0 ? 0 : neurons[neuron - 1].terms_end;
    }
};

/// Fills in the neurons, shallowest first, and returns where each node went.
inline StdVector<std::uint32_t> place_neurons(const Genes& genes, Program& program) {
    const StdVector<std::uint32_t> depths = *Graph(genes).depths();
    StdVector<std::uint32_t> order(genes.nodes.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(depths[a], a) < std::tie(depths[b], b);
    });
    StdVector<std::uint32_t> places(order.size());
    program.neurons.reserve(order.size());
    for (const std::uint32_t index : order) {
        const NodeGene& node = genes.nodes[index];
        places[index] = count_of(program.neurons);
        program.neurons.push_back({.depth = depths[index], .gene = node});
        if (node.activation > Activation::steep_sigmoid || node.aggregation != Aggregation::sum) {
            program.is_plain = false;
        }
    }
    return places;
}

/// The sources of delayed links, in order of id.
[[nodiscard]] inline StdVector<std::uint32_t> remembered_ids(const Genes& genes) {
    StdVector<std::uint32_t> ids;
    for (const LinkGene& link : genes.links) {
        if (link.is_enabled && link.is_delayed) ids.push_back(link.from);
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

inline void place_terms(const Genes& genes, const StdVector<std::uint32_t>& places, Program& program) {
    const StdVector<std::uint32_t> remembered = remembered_ids(genes);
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
        // A total that starts at -0 would notice the zero weights of a column.
        const float bias = neuron.gene.bias * shape.slope;
        neuron.gene.bias = bias == 0 ? 0 : bias;
        for (std::uint32_t term = program.terms_begin(i); term < neuron.terms_end; ++term) {
            program.terms[term].weight *= neuron.gene.gain * shape.slope;
        }
    }
}

/// Takes the terms below `slot_end` from neurons [first, first + count), and makes a column for each slot
/// that any of them reads. `cursors` holds each neuron's next term. Returns how many columns that made.
inline std::uint32_t add_columns(Program& program, StdVector<std::uint32_t>& cursors, std::uint32_t first,
                                 std::uint32_t count, std::uint32_t slot_end) {
    const auto next_slot = [&](std::uint32_t neuron) {
        return cursors[neuron] < program.neurons[neuron].terms_end ? program.terms[cursors[neuron]].slot
                                                                   : slot_end;
    };
    std::uint32_t slot = slot_end;
    for (std::uint32_t lane = 0; lane < count; ++lane) slot = (std::min)(slot, next_slot(first + lane));
    std::uint32_t columns = 0;
    for (; slot < slot_end; ++columns) {
        const std::size_t start = program.column_weights.size();
        program.column_slots.push_back(slot);
        program.column_weights.resize(start + padded(count, block_size) / block_size);
        std::uint32_t following = slot_end;
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            if (next_slot(first + lane) == slot) {
                program.column_weights[start + lane / block_size].lanes[lane % block_size] =
                    program.terms[cursors[first + lane]++].weight;
            }
            following = (std::min)(following, next_slot(first + lane));
        }
        slot = following;
    }
    return columns;
}

inline void add_panels(Program& program, StdVector<std::uint32_t>& cursors) {
    constexpr auto width = static_cast<std::uint32_t>(Panel::most_blocks * block_size);
    for (std::uint32_t first = 0; first < program.neurons.size(); first += width) {
        const std::uint32_t count = (std::min)(width, count_of(program.neurons) - first);
        Panel& panel = program.panels.emplace_back();
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            panel.biases[lane / block_size].lanes[lane % block_size] =
                program.neurons[first + lane].gene.bias;
        }
        panel.blocks = static_cast<std::uint32_t>(padded(count, block_size) / block_size);
        panel.columns = add_columns(program, cursors, first, count, program.first_neuron_slot);
    }
}

inline void add_blocks(Program& program, StdVector<std::uint32_t>& cursors) {
    std::uint32_t fresh_slot = program.first_neuron_slot;
    for (std::uint32_t first = 0; first < program.neurons.size();) {
        NeuronBlock& block = program.blocks.emplace_back();
        std::uint32_t count = 0;
        for (; count < block_size && first + count < program.neurons.size(); ++count) {
            const Neuron& neuron = program.neurons[first + count];
            if (neuron.depth != program.neurons[first].depth) break;
            block.curves.middle.lanes[count] = neuron.curve.middle;
            block.curves.reach.lanes[count] = neuron.curve.reach;
            block.curves.low.lanes[count] = neuron.curve.low;
            block.curves.high.lanes[count] = neuron.curve.high;
            if (neuron.curve.reach == 0) block.has_straight_curves = true;
        }
        block.first_neuron = first;
        block.columns = add_columns(program, cursors, first, count, fresh_slot);
        block.fresh_columns = add_columns(program, cursors, first, count, program.first_neuron_slot + first);
        for (std::uint32_t& slot : std::span(program.column_slots).last(block.fresh_columns))
            slot -= fresh_slot;
        fresh_slot = program.first_neuron_slot + first;
        first += count;
    }
}

inline void build_columns(Program& program) {
    StdVector<std::uint32_t> cursors(program.neurons.size());
    for (std::size_t i = 0; i < cursors.size(); ++i) cursors[i] = program.terms_begin(i);
    const std::size_t columns = (std::min)(program.terms.size(), 2 * program.slot_count());
    program.column_slots.reserve(columns);
    program.column_weights.reserve(columns);
    add_panels(program, cursors);
    add_blocks(program, cursors);
}

[[nodiscard]] inline Program compile(const Genes& genes) {
    Program program;
    program.inputs = static_cast<std::uint32_t>(genes.inputs);
    place_terms(genes, place_neurons(genes, program), program);
    if (program.is_plain) {
        fold_slopes(program);
        build_columns(program);
    }
    return program;
}

} // namespace TACTICA_NAMESPACE::neat::detail
