#pragma once

// The room that a formation takes for its own lists, ahead of need.

#include <tactica/formation/detail/plan/setting_off.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Gives the corridor room for the longest that it can get with the layouts and speeds seen so far.
inline void reserve_corridor(const Tick& tick, CorridorDemand& demand) {
    FormationData& formation = tick.formation;
    Corridor& corridor = formation.corridor;
    const Extent& extent = formation.extent();
    // `reforming_distance` is longest for a single file, and the leader goes on between reviews.
    const float stride = tick.speed * (tuning::review_period + tuning::longest_tick);
    const float widths = tuning::narrowing_lead + tuning::reforming_spare + 1 +
                         static_cast<float>(formation.members().size()) / 2;
    const float ahead = extent.ahead() + extent.depth() + extent.half_width() + extent.turn_radius() +
                        extent.unit_width * widths + stride;
    const float length = longest_tail(formation) + stride + (std::max)(ahead, extent.sight());

    // A change of layout on the march keeps the sections as close as they were.
    demand = {(std::max)(demand.most_steps, length / wanted_section_step(tick)),
              (std::min)(demand.least_unit_width, extent.unit_width),
              (std::max)(demand.most_unit_width, extent.unit_width)};
    float steps = demand.most_steps *
                  (std::min)(demand.most_unit_width / demand.least_unit_width, tuning::most_step_ratio);
    if (formation.progress.is_marching()) steps = (std::max)(steps, length / corridor.step());

    constexpr float rounding = 4; // Sections, for the part steps at both ends.
    const auto needed =
        static_cast<std::size_t>(clamped(steps + tuning::least_trimmed + rounding, 0, most_sections));
    // With some to spare, so that a speed that creeps up does not allocate every tick.
    if (needed > corridor.capacity()) corridor.reserve_sections(needed + needed / 8);
}

inline void reserve_path(FormationData& formation, std::size_t corners) {
    constexpr std::size_t usual_orders = 4;
    formation.orders.reserve(usual_orders);
    formation.corridor.reserve_route(corners + WayRound::most_added);
    formation.traffic.obstacles.all.reserve(tuning::most_boxes);
}

} // namespace TACTICA_NAMESPACE::formation::detail
