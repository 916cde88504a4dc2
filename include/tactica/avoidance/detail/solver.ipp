#pragma once

#include <tactica/avoidance/detail/intent.hpp>
#include <tactica/avoidance/detail/kernels.hpp>
#include <tactica/avoidance/detail/solver.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// Reads the velocity that steering chose.
inline void report_progress(const Bodies& crowd, const Surroundings& around, const Arrivals& arrivals,
                            std::uint32_t slot, const UnitColumns& units, CrowdColumns& extras) noexcept {
    const std::uint32_t unit = crowd.unit_in(slot);
    const bool has_arrived = arrivals.has_arrived(slot);
    if (!extras.arrived.empty()) extras.arrived[unit] = has_arrived ? 1 : 0;
    if (extras.held_up_by.empty() ||
        (!extras.asks_who_holds_up.empty() && extras.asks_who_holds_up[unit] == 0))
        return;
    const glm::vec2 wanted =
        detail::limited(units.wanted_velocities.at(unit), detail::useful_speed(crowd, slot));
    extras.held_up_by[unit] =
        has_arrived ? nobody : detail::who_holds_up(crowd, around, slot, wanted, units.velocities.at(unit));
}

/// Calls `work(run)` for runs of these slots that hold all the steered units.
inline void for_each_steered_run(const Bodies& crowd, const CrowdColumns& extras, SlotRun slots,
                                 const auto& work) {
    if (extras.is_steered.empty()) return work(slots);
    SlotRun run;
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
        if (extras.is_steered[crowd.unit_in(slot)] == 0) continue;
        if (run.begin < run.end && slot > run.end + widest_steered_gap) work(std::exchange(run, {}));
        run = {run.begin < run.end ? run.begin : slot, slot + 1};
    }
    if (run.begin < run.end) work(run);
}

TACTICA_DETAIL_HEAVY void Solver::run(UnitColumns& units, CrowdColumns& extras, const WallSets& walls,
                                      const Settings& settings, float dt, const ExecutorRef& executor) {
    bodies_.sort(units, extras, settings.range);
    neighbours_.prepare(bodies_, static_cast<std::size_t>(settings.neighbour_cap));
    arrivals_.prepare(bodies_);
    const Surroundings around{neighbours_, walls,
                              Rates(settings, std::clamp(dt, shortest_tick, longest_tick))};
    const auto in_tasks = [&](const auto& work) {
        for_each_chunk(executor, bodies_.size(), units_per_task, [&](std::size_t begin, std::size_t end) {
            for_each_steered_run(bodies_, extras,
                                 {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)}, work);
        });
    };
    const auto settle = [&](SlotRun slots) {
        for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot)
            settle_intent(bodies_, around, arrivals_, slot);
    };

    const bool has_goals = !bodies_.goals.empty();
    in_tasks([&](SlotRun slots) {
        TACTICA_DETAIL_DISPATCH(find_neighbours<>)(bodies_, slots, neighbours_);
        if (!has_goals && !bodies_.standings.empty()) settle(slots);
    });
    if (has_goals) {
        arrivals_.find_groups(bodies_, around);
        for_each_chunk(executor, bodies_.size(), units_per_task, [&](std::size_t begin, std::size_t end) {
            for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot)
                arrivals_.find_leaders(bodies_, around, slot);
        });
        arrivals_.spread_rest(bodies_, walls);
        in_tasks(settle);
    }
    const bool reports = !extras.arrived.empty() || !extras.held_up_by.empty();
    in_tasks([&](SlotRun slots) {
        TACTICA_DETAIL_DISPATCH(steer_slots<>)(bodies_, around, slots, units.velocities);
        for (std::uint32_t slot = slots.begin; reports && slot < slots.end; ++slot)
            report_progress(bodies_, around, arrivals_, slot, units, extras);
        if (bodies_.agilities.empty()) return;
        TACTICA_DETAIL_DISPATCH(drive_slots<>)(bodies_, around, slots, units.velocities, extras.facings);
    });
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
