// Runs many agents at once. Their rows are copied into a tile, in which each slot holds one value for each
// agent.

#include <tactica/neat/detail/kernels/neurons.inl>

namespace TACTICA_NAMESPACE::neat::detail::TACTICA_DETAIL_SET {

/// Copies the rows of agents [first, first + count) into slots. Spare lanes repeat the last agent.
template <class L, std::size_t Width>
void gather_rows(const Rows<const float>& rows, std::size_t first, std::size_t count, std::size_t width,
                 float* slots) noexcept {
    constexpr std::size_t lanes = lane_count<L>;
    if (width == 0) return;
    for (std::size_t agent = 0; agent < Width; agent += lanes) {
        std::array<const float*, lanes> sources{};
        detail::unrolled<lanes>([&](std::size_t lane) {
            sources[lane] = rows[first + (std::min)(agent + lane, count - 1)].data();
        });
        std::size_t slot = 0;
        for (; slot + 4 <= width; slot += 4) {
            const auto values = detail::load_quads<L>([&](std::size_t lane) { return sources[lane] + slot; });
            detail::unrolled<4>(
                [&](std::size_t i) { detail::store(slots + (slot + i) * Width + agent, values[i]); });
        }
        for (; slot < width; ++slot) {
            float* const to = slots + slot * Width + agent;
            detail::unrolled<lanes>([&](std::size_t lane) { to[lane] = sources[lane][slot]; });
        }
    }
}

/// Holds the first `count` slots within the largest value. Bit i of the result is set if agent i's are
/// finite.
template <class L, std::size_t Width>
[[nodiscard]] std::uint64_t make_safe(float* slots, std::size_t count) noexcept {
    std::uint64_t good_agents = 0;
    for (std::size_t agent = 0; agent < Width; agent += lane_count<L>) {
        LaneMask<L> is_good(true);
        for (std::size_t slot = 0; slot < count; ++slot) {
            float* const at = slots + slot * Width + agent;
            is_good = detail::take_lanes<L>(at, at, largest_value) && is_good;
        }
        good_agents |= std::uint64_t{detail::mask_bits(is_good)} << agent;
    }
    return good_agents;
}

template <class L, std::size_t Width>
void scatter_rows(const float* slots, std::span<const std::uint32_t> wanted_slots, std::uint64_t agents,
                  const Rows<float>& rows, std::size_t first, std::size_t count) noexcept {
    if (wanted_slots.empty()) return;
    if (static_cast<std::size_t>(std::popcount(agents)) == Width && count == Width) {
        // With no agent to leave out, the long loop can be the inner one.
        for (std::size_t column = 0; column < wanted_slots.size(); ++column) {
            const float* const values = slots + wanted_slots[column] * Width;
            for (std::size_t agent = 0; agent < Width; agent += 4) {
                detail::unrolled<4>(
                    [&](std::size_t i) { rows[first + agent + i][column] = values[agent + i]; });
            }
        }
        return;
    }
    for (std::size_t agent = 0; agent < count; ++agent) {
        if ((agents >> agent & 1) == 0) continue;
        float* to = rows[first + agent].data();
        for (const std::uint32_t slot : wanted_slots) *to++ = slots[slot * Width + agent];
    }
}

/// Runs the agents [first, end) a tile at a time, and returns how many it skipped.
template <class L, std::size_t Width>
std::size_t run_tiles(const Program& program, const AgentRows& agents, std::size_t first, std::size_t end,
                      float* slots) noexcept {
    const std::size_t state_size = program.remembered_slots.size();
    std::size_t skipped = 0;
    for (; first < end; first += Width) {
        const std::size_t count = (std::min)(Width, end - first);
        detail::gather_rows<L, Width>(agents.inputs, first, count, program.inputs, slots);
        detail::gather_rows<L, Width>(agents.states, first, count, state_size,
                                      slots + program.inputs * Width);
        const std::uint64_t good = detail::make_safe<L, Width>(slots, program.first_neuron_slot);
        detail::run_tile<L, Width / lane_count<L>>(program, slots);
        detail::scatter_rows<L, Width>(slots, program.output_slots, good, agents.outputs, first, count);
        detail::scatter_rows<L, Width>(slots, program.remembered_slots, good, agents.states, first, count);
        skipped += static_cast<std::size_t>(std::popcount(~good << (64 - count)));
    }
    return skipped;
}

/// For a multiple of `widest_tile` agents.
template <class L = Lanes<float>>
std::size_t run_wide_tiles(const Program& program, const AgentRows& agents, std::size_t first,
                           std::size_t end, float* slots) noexcept {
    constexpr std::size_t width = (std::min)(wide_tile_parts * lane_count<L>, widest_tile);
    return detail::run_tiles<L, width>(program, agents, first, end, slots);
}

template <class L = Lanes<float>>
std::size_t run_narrow_tiles(const Program& program, const AgentRows& agents, std::size_t first,
                             std::size_t end, float* slots) noexcept {
    return detail::run_tiles<L, narrow_tile_parts * lane_count<L>>(program, agents, first, end, slots);
}

} // namespace TACTICA_NAMESPACE::neat::detail::TACTICA_DETAIL_SET
