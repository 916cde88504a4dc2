#pragma once

#include <tactica/avoidance/detail/intent.hpp>
#include <tactica/avoidance/detail/kernels.hpp>
#include <tactica/avoidance/detail/solver.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

TACTICA_DETAIL_HEAVY void Solver::run(UnitColumns& units, const CrowdColumns& extras, const WallTree& walls,
                                      const Settings& settings, float dt, const ExecutorRef& executor) {
    bodies_.sort(units, extras, settings.range);
    neighbours_.prepare(bodies_, static_cast<std::size_t>(settings.neighbour_cap));
    const auto blocks = neighbours_.blocks();
    for_each_chunk(executor, blocks.size(), units_per_task / block_size,
                   [&](std::size_t begin, std::size_t end) {
                       TACTICA_DETAIL_DISPATCH(find_neighbours<>)(bodies_, blocks.subspan(begin, end - begin),
                                                                  neighbours_);
                       for (std::uint32_t slot = blocks[begin].begin; slot < blocks[end - 1].end; ++slot)
                           settle_intent(bodies_, neighbours_, slot);
                   });

    const Rates rates(settings, std::clamp(dt, shortest_tick, longest_tick));
    for_each_chunk(executor, bodies_.size(), units_per_task, [&](std::size_t begin, std::size_t end) {
        const SlotRun slots{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
        TACTICA_DETAIL_DISPATCH(steer_slots<>)(bodies_, neighbours_, walls, rates, slots, units.velocities);
    });
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
