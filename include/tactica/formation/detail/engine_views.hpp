#pragma once

// Between the engine's views and the columns that a step works on.

#include <tactica/formation/detail/workspace.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

[[nodiscard]] inline Result<> read_units(const Units& units, float dt, Workspace& workspace) {
    const std::size_t count = units.ids.size();
    const Result<> valid = Validation()
                               .counts("ids", units.ids, most_units)
                               .length("positions", units.positions, count)
                               .length_if_given("radii", units.radii, count)
                               .length("speeds", units.speeds, count)
                               .length("wanted_velocities", units.wanted_velocities, count)
                               .length_if_given("facings", units.facings, count)
                               .length_if_given("teams", units.teams, count)
                               .length_if_given("holds_ground", units.holds_ground, count)
                               .that(units.ids.is_given(), "ids must be given")
                               .at_least("dt", dt, 0)
                               .result();
    if (!valid) return valid;
    UnitColumns& columns = workspace.units;
    if (const Result<bool> read = columns.ids.read(units.ids); !read) return read.error();
    columns.reset(count);
    SideColumns& sides = workspace.sides;
    sides.teams.resize(units.teams.is_given() ? count : 0);
    sides.holds_ground.resize(units.holds_ground.is_given() ? count : 0);
    for_each_pass(count, [&](std::size_t first, std::size_t rows) {
        const RowReader reader(first, rows, columns.skipped);
        reader.read(units.positions, columns.positions, coordinate_limits);
        reader.read(units.radii, columns.radii, size_limits);
        reader.read(units.speeds, columns.speeds, size_limits);
        if (units.teams.is_given()) reader.read(units.teams, sides.teams, 0);
        if (units.holds_ground.is_given()) reader.read(units.holds_ground, sides.holds_ground);
    });
    workspace.outputs.facings.resize(count);
    workspace.outputs.is_untouched.assign(count, 1);
    return {};
}

inline void write_units(const Workspace& workspace, const Units& units) {
    for_each_pass(workspace.units.size(), [&](std::size_t first, std::size_t rows) {
        const auto write = [&](const GroundColumns& from, const View<glm::vec2>& to) {
            scatter(to, first, rows, {&from[0][first], &from[1][first]},
                    &workspace.outputs.is_untouched[first]);
        };
        write(workspace.units.wanted_velocities, units.wanted_velocities);
        if (units.facings.is_given()) write(workspace.outputs.facings, units.facings);
    });
}

} // namespace TACTICA_NAMESPACE::formation::detail
