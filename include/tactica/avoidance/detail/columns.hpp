#pragma once

#include <tactica/avoidance/detail/tuning.hpp>
#include <tactica/avoidance/units.hpp>
#include <tactica/core/detail/columns/unit_columns.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// What avoidance knows of the units beyond UnitColumns, in the same order. A column that the engine did not
/// give is empty.
struct CrowdColumns {
    StdVector<std::int32_t> priorities;
    StdVector<std::uint32_t> layers;
    StdVector<std::uint32_t> masks;
    GroundColumns goals;
    StdVector<std::uint32_t> teams;
    StdVector<std::uint8_t> holds_ground;
    /// If not empty, only these units need a velocity. The others are only avoided, and what is written for
    /// them means nothing.
    StdVector<std::uint8_t> is_steered;
    /// Two units count as touching at this many times their summed radii. Walls take no notice of it.
    float spacing = 1;
    /// Whether the ids in UnitColumns are these units'.
    bool has_ids = false;
    /// The first two are empty together, unless a limit or facings were given. 0 is no limit.
    StdVector<float> accelerations;
    StdVector<float> turn_rates;
    StdVector<std::uint8_t> moves_along_facing;
    /// Read and written.
    GroundColumns facings;
    /// If not empty, `held_up_by` is worked out only for these units.
    StdVector<std::uint8_t> asks_who_holds_up;
    /// Written, if they are not empty.
    StdVector<std::uint8_t> arrived;
    StdVector<std::uint32_t> held_up_by;

    void reserve(std::size_t count) {
        priorities.reserve(count);
        layers.reserve(count);
        masks.reserve(count);
        goals.reserve(count);
        teams.reserve(count);
        holds_ground.reserve(count);
        accelerations.reserve(count);
        turn_rates.reserve(count);
        moves_along_facing.reserve(count);
        facings.reserve(count);
        arrived.reserve(count);
        held_up_by.reserve(count);
    }
};

inline void size_columns(const Units& units, CrowdColumns& own) {
    const std::size_t count = units.positions.size();
    const auto size_for = [&](const auto&... views) { return (views.is_given() || ...) ? count : 0; };
    own.priorities.resize(size_for(units.priorities));
    own.layers.resize(size_for(units.layers, units.masks));
    own.masks.resize(own.layers.size());
    own.goals.resize(size_for(units.goals));
    own.teams.resize(size_for(units.teams));
    own.holds_ground.resize(size_for(units.holds_ground));
    own.has_ids = units.ids.is_given();
    own.accelerations.resize(size_for(units.accelerations, units.facings));
    own.turn_rates.resize(own.accelerations.size());
    own.moves_along_facing.resize(size_for(units.moves_along_facing));
    own.facings.resize(size_for(units.facings));
    own.arrived.resize(size_for(units.arrived));
    own.held_up_by.resize(size_for(units.held_up_by));
}

/// Reads all but the ids.
inline void read_units(const Units& units, UnitColumns& shared, CrowdColumns& own) {
    const std::size_t count = units.positions.size();
    shared.reset(count);
    detail::size_columns(units, own);
    for_each_pass(count, [&](std::size_t first, std::size_t rows) {
        const RowReader reader(first, rows, shared.skipped);
        reader.read(units.positions, shared.positions, coordinate_limits);
        reader.read(units.velocities, shared.velocities, velocity_limits);
        reader.read(units.wanted_velocities, shared.wanted_velocities, velocity_limits);
        reader.read(units.radii, shared.radii, size_limits);
        reader.read(units.top_speeds, shared.speeds, size_limits);
        if (units.priorities.is_given()) reader.read(units.priorities, own.priorities, 0);
        if (units.goals.is_given()) reader.read(units.goals, own.goals, coordinate_limits);
        if (units.teams.is_given()) reader.read(units.teams, own.teams, 0);
        if (units.holds_ground.is_given()) reader.read(units.holds_ground, own.holds_ground);
        if (!own.accelerations.empty()) {
            reader.read(units.accelerations, own.accelerations, size_limits);
            reader.read(units.turn_rates, own.turn_rates, size_limits);
        }
        if (units.moves_along_facing.is_given())
            reader.read(units.moves_along_facing, own.moves_along_facing);
        if (units.facings.is_given()) reader.read(units.facings, own.facings, velocity_limits);
        if (own.layers.empty()) return;
        reader.read(units.layers, own.layers, every_layer);
        reader.read(units.masks, own.masks, every_layer);
    });
}

/// Leaves the skipped units as they are.
inline void write_units(const UnitColumns& shared, const CrowdColumns& own, bool are_some_skipped,
                        const Units& units) {
    const std::size_t count = shared.size();
    const std::uint8_t* const skipped = are_some_skipped ? shared.skipped.data() : nullptr;
    detail::scatter(units.velocities, 0, count, shared.velocities.to_read(), skipped);
    if (units.facings.is_given()) detail::scatter(units.facings, 0, count, own.facings.to_read(), skipped);
    if (units.held_up_by.is_given())
        detail::scatter(units.held_up_by, 0, count, {own.held_up_by.data()}, skipped);
    for_each_pass(own.arrived.size(), [&](std::size_t first, std::size_t rows) {
        std::array<bool, rows_per_pass> flags{};
        for (std::size_t i = 0; i < rows; ++i) flags[i] = own.arrived[first + i] != 0;
        detail::scatter(units.arrived, first, rows, {flags.data()},
                        are_some_skipped ? skipped + first : nullptr);
    });
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
