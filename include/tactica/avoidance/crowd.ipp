#pragma once

#include <tactica/avoidance/crowd.hpp>

#include <algorithm>
#include <cstddef>

namespace TACTICA_NAMESPACE::avoidance {

namespace detail {

[[nodiscard]] inline Result<> validate(const Units& units, float dt) noexcept {
    const std::size_t count = units.positions.size();
    return Validation()
        .at_least("dt", dt, 0)
        .counts("positions", units.positions, most_units)
        .length("velocities", units.velocities, count)
        .length("wanted_velocities", units.wanted_velocities, count)
        .length("radii", units.radii, count)
        .length("top_speeds", units.top_speeds, count)
        .length_if_given("priorities", units.priorities, count)
        .length_if_given("layers", units.layers, count)
        .length_if_given("masks", units.masks, count)
        .length_if_given("goals", units.goals, count)
        .length_if_given("teams", units.teams, count)
        .length_if_given("holds_ground", units.holds_ground, count)
        .length_if_given("ids", units.ids, count)
        .length_if_given("accelerations", units.accelerations, count)
        .length_if_given("turn_rates", units.turn_rates, count)
        .length_if_given("moves_along_facing", units.moves_along_facing, count)
        .length_if_given("facings", units.facings, count)
        .length_if_given("arrived", units.arrived, count)
        .length_if_given("held_up_by", units.held_up_by, count)
        .that(units.facings.is_given() ||
                  !(units.turn_rates.is_given() || units.moves_along_facing.is_given()),
              "turn_rates and moves_along_facing need facings")
        .that(units.goals.is_given() || !units.arrived.is_given(), "arrived needs goals")
        .result();
}

} // namespace detail

TACTICA_DETAIL_HEAVY void Crowd::reserve(std::size_t count) {
    count = (std::min)(count, detail::most_units);
    units_.reserve(count);
    units_.ids.reserve(count);
    extras_.reserve(count);
    solver_.reserve(count, settings_);
}

TACTICA_DETAIL_HEAVY Result<Report> Crowd::step(const Units& units, float dt, const Walls& walls,
                                                ExecutorRef executor) {
    if (const Result<> valid = detail::validate(units, dt); !valid) return valid.error();
    const std::size_t count = units.positions.size();
    reserve(detail::room_for(count, units_.skipped.capacity()));
    if (units.ids.is_given()) {
        if (const Result<bool> read = units_.ids.read(units.ids); !read) return read.error();
    }
    detail::read_units(units, units_, extras_);
    const std::size_t skipped = detail::count_skipped(units_.skipped.data(), count);
    if (dt > 0) {
        solver_.run(units_, extras_, walls.sets_, settings_, dt, executor);
        detail::write_units(units_, extras_, skipped > 0, units);
    }
    return Report{.skipped = skipped};
}

} // namespace TACTICA_NAMESPACE::avoidance
