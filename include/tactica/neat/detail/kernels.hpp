#pragma once

// The two SIMD kernels of a plain network: one agent with a neuron in each lane, and many agents with an
// agent in each lane.

#include <tactica/core/simd.hpp>
#include <tactica/neat/detail/general_kernel.hpp>
#include <tactica/neat/detail/program.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace TACTICA_NAMESPACE::neat::detail {

/// Calls `step(i)` for each i below Count with no loop, so that arrays of lanes stay in registers.
template <std::size_t Count, class Step>
TACTICA_DETAIL_INLINE void unrolled(const Step& step) {
    if constexpr (Count > 0) {
        detail::unrolled<Count - 1>(step);
        step(Count - 1);
    }
}

/// `reach * tanh(x)` within 6e-7, by a minimax rational function. Past 8.5 it grows linearly, for the caller
/// to cut off.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L scaled_tanh(L x, L reach) noexcept {
    const L x2 = detail::lesser(x * x, L(8.5f * 8.5f));
    const L x4 = x2 * x2;
    const L above = (x2 * 0.128805093f + 1.0f) + x4 * (x2 * 1.091259e-5f + 0.00290269904f);
    const L below = ((x2 * 0.462136781f + 1.0f) + (x4 * x4) * 2.29595767e-7f) +
                    x4 * (x2 * 0.000231872406f + 0.023617314f);
    return (x * reach) * above / below;
}

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L held_between(L x, L low, L high) noexcept {
    return detail::lesser(detail::greater(x, low), high);
}

/// What a call may overwrite.
struct Scratch {
    std::vector<float> slots;
    std::vector<double> doubles;

    /// For `width` agents at once.
    void grow(const Program& program, std::size_t width) {
        if (slots.size() < program.slot_count() * width) slots.resize(program.slot_count() * width);
        if (doubles.size() < general_scratch_size(program)) doubles.resize(general_scratch_size(program));
    }
};

/// Copies values, held within `limit`, and says which were finite. The others become 0.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> take_lanes(const float* from, float* to,
                                                           float limit) noexcept {
    const L value = detail::load<L>(from);
    const LaneMask<L> is_number = detail::is_finite(value);
    detail::store(to, detail::held_between(detail::keep(is_number, value), L(-limit), L(limit)));
    return is_number;
}

/// Says whether all of the row was finite.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE bool take_row(const float* row, std::size_t count, float* slots,
                                                  float limit) noexcept {
    if constexpr (lane_count<L> > 1) {
        if (count < lane_count<L>) return detail::take_row<float>(row, count, slots, limit);
    }
    LaneMask<L> is_good(true);
    for (std::size_t next = 0; next < count; next += lane_count<L>) {
        const std::size_t at = (std::min)(next, count - lane_count<L>); // the last lanes overlap
        is_good = detail::take_lanes<L>(row + at, slots + at, limit) && is_good;
    }
    return detail::all(is_good);
}

template <class L>
void run_blocks(const Program& program, float* slots) noexcept {
    constexpr std::size_t parts = most_lanes / lane_count<L>;
    const auto part_of = [](const Eight& eight, std::size_t part) {
        return detail::load<L>(eight.lanes.data() + part * lane_count<L>);
    };
    const std::uint32_t* const column_slots = program.column_slots.data();
    const Eight* const column_weights = program.column_weights.data();
    const std::uint32_t* const column_ends = program.stage_column_ends.data();
    float* results = slots + program.first_neuron_slot;
    std::size_t stage = 0;
    std::size_t column = 0;
    for (const Block& block : program.blocks) {
        std::array<L, parts> totals;
        detail::unrolled<parts>([&](std::size_t part) { totals[part] = part_of(block.biases, part); });
        for (const std::size_t stages_end = block.stages_end; stage < stages_end; ++stage) {
            for (const std::size_t end = column_ends[stage]; column < end; ++column) {
                const L source = slots[column_slots[column]];
                detail::unrolled<parts>([&](std::size_t part) {
                    totals[part] += source * part_of(column_weights[column], part);
                });
            }
            for (std::size_t part = 0; part < parts; ++part) {
                const L reach = part_of(block.curves.reach, part);
                L value = part_of(block.curves.middle, part) + detail::scaled_tanh(totals[part], reach);
                if (block.has_straight_curves) value = detail::select(reach == L(0), totals[part], value);
                detail::store(results + part * lane_count<L>,
                              detail::held_between(value, part_of(block.curves.low, part),
                                                   part_of(block.curves.high, part)));
            }
        }
        results += most_lanes;
    }
}

/// Runs `Parts` registers of agents. Each slot is a row with one value for each of them.
template <class L, std::size_t Parts>
void run_tile(const Program& program, float* slots) noexcept {
    constexpr std::size_t width = Parts * lane_count<L>;
    const Term* term = program.terms.data();
    float* results = slots + program.first_neuron_slot * width;
    for (const Neuron& neuron : program.neurons) {
        std::array<L, Parts> totals;
        detail::unrolled<Parts>([&](std::size_t part) { totals[part] = neuron.gene.bias; });
        for (const Term* const end = program.terms.data() + neuron.terms_end; term != end; ++term) {
            const float* const sources = slots + term->slot * width;
            const L weight = term->weight;
            detail::unrolled<Parts>([&](std::size_t part) {
                totals[part] += detail::load<L>(sources + part * lane_count<L>) * weight;
            });
        }
        const Curve<L> curve{neuron.curve.middle, neuron.curve.reach, neuron.curve.low, neuron.curve.high};
        if (neuron.curve.reach != 0) {
            detail::unrolled<Parts>([&](std::size_t part) {
                totals[part] = curve.middle + detail::scaled_tanh(totals[part], curve.reach);
            });
        }
        detail::unrolled<Parts>([&](std::size_t part) {
            detail::store(results + part * lane_count<L>,
                          detail::held_between(totals[part], curve.low, curve.high));
        });
        results += width;
    }
}

/// One agent's call. With an input or a state that is not finite it writes nothing and returns false.
template <class L>
[[nodiscard]] bool run_one(const Program& program, const float* inputs, float* outputs, float* state,
                           Scratch& scratch) noexcept {
    float* const slots = scratch.slots.data();
    const float limit = program.is_plain ? largest_value : (std::numeric_limits<float>::max)();
    if (!detail::take_row<L>(inputs, program.inputs, slots, limit) ||
        !detail::take_row<L>(state, program.remembered_slots.size(), slots + program.inputs, limit)) {
        return false;
    }
    if (!program.is_plain) {
        run_general(program, slots, scratch.doubles.data());
    } else if constexpr (lane_count<L> == 1) {
        detail::run_tile<L, 1>(program, slots);
    } else {
        detail::run_blocks<L>(program, slots);
    }
    for (const std::uint32_t slot : program.output_slots) *outputs++ = slots[slot];
    for (const std::uint32_t slot : program.remembered_slots) *state++ = slots[slot];
    return true;
}

} // namespace TACTICA_NAMESPACE::neat::detail
