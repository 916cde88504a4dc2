#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/neat/detail/kernels.hpp>
#include <tactica/neat/runner.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace TACTICA_NAMESPACE::neat {

namespace detail {

[[nodiscard]] inline bool is_tiled(const Program& program, std::size_t count) noexcept {
    return program.is_plain && count >= least_tiled;
}

[[nodiscard]] inline Result<> validate(const Network& network, const Agents& agents) noexcept {
    const std::size_t count = agents.inputs.size();
    Validation rules;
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

/// Runs the agents [first, end), and returns how many it skipped. The widest registers take whole tiles, and
/// narrower ones what is left.
inline std::size_t run_agents(const Program& program, const Agents& agents, std::size_t first,
                              std::size_t end, Scratch& scratch) noexcept {
    const AgentRows rows{agents.inputs, agents.outputs, agents.states};
    std::size_t skipped = 0;
    if (const std::size_t whole = end - (end - first) % widest_tile; is_tiled(program, whole - first)) {
        skipped += TACTICA_DETAIL_DISPATCH(run_wide_tiles<>)(program, rows, first, whole, scratch.slots());
        first = whole;
    }
    if (is_tiled(program, end - first)) {
        return skipped +
               TACTICA_DETAIL_DISPATCH_8(run_narrow_tiles<>)(program, rows, first, end, scratch.slots());
    }
    for (; first < end; ++first) {
        float* const state = program.remembered_slots.empty() ? nullptr : rows.states[first].data();
        const bool has_run = TACTICA_DETAIL_DISPATCH_8(run_one<>)(program, rows.inputs[first].data(),
                                                                  rows.outputs[first].data(), state, scratch);
        if (!has_run) ++skipped;
    }
    return skipped;
}

} // namespace detail

TACTICA_DETAIL_HEAVY void Runner::reserve(const Network& network, std::size_t count) {
    count = (std::min)(count, detail::least_per_task * detail::most_tasks);
    const std::size_t tasks = detail::chunk_count(count, detail::least_per_task);
    if (scratch_.size() < tasks) scratch_.resize(tasks);
    const std::size_t width = detail::is_tiled(network.program_, count) ? detail::widest_tile : 1;
    for (std::size_t task = 0; task < tasks; ++task) scratch_[task].grow(network.program_, width);
}

TACTICA_DETAIL_HEAVY Result<Report> Runner::activate(const Network& network, const Agents& agents,
                                                     ExecutorRef executor) {
    if (const Result<> valid = detail::validate(network, agents); !valid) return valid.error();
    const std::size_t count = agents.inputs.size();
    if (count == 0) return Report{};
    reserve(network, count);
    const std::size_t per_task =
        detail::chunk_count(count, detail::least_per_task * detail::most_tasks) * detail::least_per_task;
    std::array<std::size_t, detail::most_tasks> skipped{};
    detail::for_each_chunk(executor, count, per_task, [&](std::size_t begin, std::size_t end) {
        const std::size_t task = begin / per_task;
        skipped[task] = detail::run_agents(network.program_, agents, begin, end, scratch_[task]);
    });
    Report report;
    for (const std::size_t part : skipped) report.skipped += part;
    return report;
}

} // namespace TACTICA_NAMESPACE::neat
