// The two SIMD kernels of a plain network: one agent with a neuron in each lane, and many agents with an
// agent in each lane.

namespace TACTICA_NAMESPACE::neat::detail::TACTICA_DETAIL_SET {

/// Calls `step(i)` for each i below Count with no loop, so that arrays of lanes stay in registers.
template <std::size_t Count, class Step>
TACTICA_DETAIL_INLINE void unrolled(const Step& step) {
    if constexpr (Count > 0) {
        detail::unrolled<Count - 1>(step);
        step(Count - 1);
    }
}

/// `reach * tanh(x)` within 1e-6, by a minimax rational function in factors, which keeps the chain of
/// dependent steps short. Past 8.5 it grows linearly, for the caller to cut off.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L scaled_tanh(L x, L reach) noexcept {
    const L x2 = detail::lesser(x * x, L(8.5f * 8.5f));
    const L above =
        (x * (reach * 47.5295785f) * (x2 + 9.88303446f)) * ((x2 + 43.6393174f) * (x2 + 212.473074f));
    const L below = ((x2 + 2.46749374f) * (x2 + 22.5929396f)) * ((x2 + 87.0181158f) * (x2 + 897.837308f));
    return above / below;
}

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L held_between(L x, L low, L high) noexcept {
    return detail::lesser(detail::greater(x, low), high);
}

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
inline constexpr std::size_t parts_per_block = block_size / lane_count<L>;

/// The register numbered `part` in a run of rows.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L part_of(const BlockRow* rows, std::size_t part) noexcept {
    return detail::load<L>(rows[part / parts_per_block<L>].lanes.data() +
                           part % parts_per_block<L> * lane_count<L>);
}

/// Walks a program's columns in order.
struct ColumnCursor {
    const std::uint32_t* slot;
    const BlockRow* weights;

    /// `source_at(slot)` gives a column's value, as a number or in every lane.
    template <class L, std::size_t Parts, class SourceAt>
    TACTICA_DETAIL_INLINE void add_to(std::array<L, Parts>& totals, std::size_t count,
                                      const SourceAt& source_at) noexcept {
        for (const std::uint32_t* const end = slot + count; slot != end; ++slot) {
            const L source = source_at(*slot);
            detail::unrolled<Parts>(
                [&](std::size_t part) { totals[part] += source * detail::part_of<L>(weights, part); });
            weights += Parts / parts_per_block<L>;
        }
    }
};

template <class L, std::size_t Blocks = Panel::most_blocks>
TACTICA_DETAIL_INLINE void run_panel(const Panel& panel, ColumnCursor& columns, const float* slots,
                                     float* sums) noexcept {
    if constexpr (Blocks > 1) {
        if (panel.blocks < Blocks) return detail::run_panel<L, Blocks - 1>(panel, columns, slots, sums);
    }
    constexpr std::size_t parts = Blocks * parts_per_block<L>;
    std::array<L, parts> totals;
    detail::unrolled<parts>(
        [&](std::size_t part) { totals[part] = detail::part_of<L>(panel.biases.data(), part); });
    columns.add_to(totals, panel.columns, [&](std::uint32_t slot) { return slots[slot]; });
    detail::unrolled<parts>(
        [&](std::size_t part) { detail::store(sums + part * lane_count<L>, totals[part]); });
}

/// The results of the block that ran last. The next one waits for them, and gets them sooner from a register.
template <class L>
struct FreshResults {
    const float* stored;
    L last_part;

    [[nodiscard]] TACTICA_DETAIL_INLINE L operator()(std::uint32_t lane) const noexcept {
        if constexpr (parts_per_block<L> == 1) {
            return L(LaneTraits<L>::Operations::spread_lane(last_part.lanes, lane));
        } else {
            return stored[lane];
        }
    }
};

/// Its spare lanes write zeros to the slots of later neurons.
template <class L>
TACTICA_DETAIL_INLINE void run_block(const NeuronBlock& block, ColumnCursor& columns, const float* slots,
                                     const float* sums, float* results, FreshResults<L>& fresh) noexcept {
    constexpr std::size_t parts = parts_per_block<L>;
    std::array<L, parts> totals;
    detail::unrolled<parts>(
        [&](std::size_t part) { totals[part] = detail::load<L>(sums + part * lane_count<L>); });
    columns.add_to(totals, block.columns, [&](std::uint32_t slot) { return slots[slot]; });
    columns.add_to(totals, block.fresh_columns, fresh);
    const Curve<BlockRow>& curves = block.curves;
    for (std::size_t part = 0; part < parts; ++part) {
        const L reach = detail::part_of<L>(&curves.reach, part);
        L value = detail::part_of<L>(&curves.middle, part) + detail::scaled_tanh(totals[part], reach);
        if (block.has_straight_curves) value = detail::select(reach == L(0), totals[part], value);
        fresh = {results, detail::held_between(value, detail::part_of<L>(&curves.low, part),
                                               detail::part_of<L>(&curves.high, part))};
        detail::store(results + part * lane_count<L>, fresh.last_part);
    }
}

/// Runs one agent. Depths wait on each other, so all that needs no other neuron is summed first.
template <class L>
void run_columns(const Program& program, float* slots) noexcept {
    ColumnCursor columns{program.column_slots.data(), program.column_weights.data()};
    float* const results = slots + program.first_neuron_slot;
    float* const sums = slots + Scratch::sums_start(program);
    float* next_sums = sums;
    for (const Panel& panel : program.panels) {
        detail::run_panel<L>(panel, columns, slots, next_sums);
        next_sums += panel.blocks * block_size;
    }
    FreshResults<L> fresh{results, L(0.0f)};
    for (const NeuronBlock& block : program.blocks) {
        detail::run_block<L>(block, columns, slots, sums + block.first_neuron, results + block.first_neuron,
                             fresh);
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
template <class L = Lanes<float>>
[[nodiscard]] bool run_one(const Program& program, const float* inputs, float* outputs, float* state,
                           Scratch& scratch) noexcept {
    float* const slots = scratch.slots();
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
        detail::run_columns<L>(program, slots);
    }
    for (const std::uint32_t slot : program.output_slots) *outputs++ = slots[slot];
    for (const std::uint32_t slot : program.remembered_slots) *state++ = slots[slot];
    return true;
}

} // namespace TACTICA_NAMESPACE::neat::detail::TACTICA_DETAIL_SET
