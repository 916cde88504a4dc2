#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/tiles.hpp>
#include <tactica/neat/network.hpp>
#include <tactica/neat/rows.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace TACTICA_NAMESPACE::neat {

/// One row of each for every agent.
struct Agents {
    Rows<const float> inputs{};
    Rows<float> outputs{};
    /// What each agent remembers: at least `Network::state_size()` floats, which start at 0. A feed-forward
    /// network needs none.
    Rows<float> states{};
};

struct Report {
    /// Agents with a NaN or an infinity among their inputs or state. Their outputs and state are left alone.
    std::size_t skipped = 0;
};

/// Scratch memory for running a const network for any number of agents; one per calling thread. Each agent
/// gets the same bits as from `Network::activate`.
class Runner {
public:
    /// After this, calls with that network and up to `count` agents allocate nothing.
    void reserve(const Network& network, std::size_t count) {
        count = (std::min)(count, least_per_task * most_tasks);
        const std::size_t tasks = detail::chunk_count(count, least_per_task);
        if (scratch_.size() < tasks) scratch_.resize(tasks);
        const std::size_t width =
            is_tiled(network.program_, count) ? detail::tile_parts * detail::most_lanes : 1;
        for (std::size_t task = 0; task < tasks; ++task) scratch_[task].grow(network.program_, width);
    }

    Result<Report> activate(const Network& network, const Agents& agents, ExecutorRef executor = {}) {
        if (const Result<> valid = validate(network, agents); !valid) return valid.error();
        const std::size_t count = agents.inputs.size();
        if (count == 0) return Report{};
        reserve(network, count);
        const std::size_t per_task = detail::chunk_count(count, least_per_task * most_tasks) * least_per_task;
        std::array<std::size_t, most_tasks> skipped{};
        detail::for_each_chunk(executor, count, per_task, [&](std::size_t begin, std::size_t end) {
            const std::size_t task = begin / per_task;
            skipped[task] = run<detail::Lanes<float>>(network.program_, agents, begin, end, scratch_[task]);
        });
        Report report;
        for (const std::size_t part : skipped) report.skipped += part;
        return report;
    }

private:
    static constexpr std::size_t least_per_task = 256;
    static constexpr std::size_t most_tasks = 32;

    /// A few agents run faster one by one.
    [[nodiscard]] static bool is_tiled(const detail::Program& program, std::size_t count) noexcept {
        return program.is_plain && count >= 4;
    }

    [[nodiscard]] static Result<> validate(const Network& network, const Agents& agents) noexcept {
        const std::size_t count = agents.inputs.size();
        detail::Validation rules;
        const auto same_count = [&](std::string_view name, std::size_t size) {
            rules.that(size == count, name, " must have ", count, " rows, got ", size);
        };
        const auto wide = [&](std::string_view name, bool fits, std::size_t wanted, std::size_t width) {
            rules.that(fits || count == 0, name, " must be ", wanted, " floats wide, got ", width);
        };
        same_count("outputs", agents.outputs.size());
        if (network.state_size() > 0) same_count("states", agents.states.size());
        wide("inputs", agents.inputs.width() == network.input_count(), network.input_count(),
             agents.inputs.width());
        wide("outputs", agents.outputs.width() == network.output_count(), network.output_count(),
             agents.outputs.width());
        wide("states", agents.states.width() >= network.state_size(), network.state_size(),
             agents.states.width());
        return rules.result();
    }

    /// Returns how many agents it skipped.
    template <class L>
    static std::size_t run(const detail::Program& program, const Agents& agents, std::size_t first,
                           std::size_t end, detail::Scratch& scratch) noexcept {
        constexpr std::size_t width = detail::tile_width<L>;
        const std::size_t state_size = program.remembered_slots.size();
        float* const slots = scratch.slots();
        std::size_t skipped = 0;
        while (is_tiled(program, end - first)) {
            const std::size_t count = (std::min)(width, end - first);
            detail::gather_rows<L>(agents.inputs, first, count, program.inputs, slots);
            detail::gather_rows<L>(agents.states, first, count, state_size, slots + program.inputs * width);
            const std::uint32_t good = detail::make_safe<L>(slots, program.first_neuron_slot);
            detail::run_tile<L, detail::tile_parts>(program, slots);
            detail::scatter_rows<L>(slots, program.output_slots, good, agents.outputs, first, count);
            detail::scatter_rows<L>(slots, program.remembered_slots, good, agents.states, first, count);
            skipped += static_cast<std::size_t>(std::popcount(~good << (32 - count)));
            first += count;
        }
        for (; first < end; ++first) {
            float* const state = state_size == 0 ? nullptr : agents.states[first].data();
            if (!detail::run_one<L>(program, agents.inputs[first].data(), agents.outputs[first].data(), state,
                                    scratch)) {
                ++skipped;
            }
        }
        return skipped;
    }

    StdVector<detail::Scratch> scratch_;
};

} // namespace TACTICA_NAMESPACE::neat
