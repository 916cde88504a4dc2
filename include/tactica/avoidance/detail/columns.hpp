#pragma once

#include <tactica/avoidance/detail/tuning.hpp>
#include <tactica/avoidance/units.hpp>
#include <tactica/core/detail/columns/unit_columns.hpp>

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
    /// Whether the ids in UnitColumns are these units'.
    bool has_ids = false;

    void reserve(std::size_t count) {
        priorities.reserve(count);
        layers.reserve(count);
        masks.reserve(count);
        goals.reserve(count);
        teams.reserve(count);
        holds_ground.reserve(count);
    }
};

/// Reads all but the ids.
inline void read_units(const Units& units, UnitColumns& shared, CrowdColumns& own) {
    constexpr std::uint32_t every_layer = 0xffff'ffff;
    const std::size_t count = units.positions.size();
    const bool has_filters = units.layers.is_given() || units.masks.is_given();
    shared.reset(count);
    own.priorities.resize(units.priorities.is_given() ? count : 0);
    own.layers.resize(has_filters ? count : 0);
    own.masks.resize(has_filters ? count : 0);
    own.goals.resize(units.goals.is_given() ? count : 0);
    own.teams.resize(units.teams.is_given() ? count : 0);
    own.holds_ground.resize(units.holds_ground.is_given() ? count : 0);
    own.has_ids = units.ids.is_given();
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
        if (!has_filters) return;
        reader.read(units.layers, own.layers, every_layer);
        reader.read(units.masks, own.masks, every_layer);
    });
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
