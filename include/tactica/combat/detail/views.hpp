#pragma once

// Checks the engine's views, and copies between them and the columns.

#include <tactica/combat/detail/columns.hpp>
#include <tactica/combat/settings.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace TACTICA_NAMESPACE::combat::detail {

[[nodiscard]] inline Result<> validate(const Units& units) noexcept {
    const std::size_t count = units.ids.size();
    return Validation()
        .counts("ids", units.ids, most_units)
        .that(units.ids.is_given() || units.positions.size() == 0, "ids must be given")
        .length("positions", units.positions, count)
        .length("teams", units.teams, count)
        .length("ranges", units.ranges, count)
        .length_if_given("formations", units.formations, count)
        .length_if_given("radii", units.radii, count)
        .length_if_given("top_speeds", units.top_speeds, count)
        .length_if_given("least_ranges", units.least_ranges, count)
        .length_if_given("cooldowns", units.cooldowns, count)
        .length_if_given("cooldowns_left", units.cooldowns_left, count)
        .length_if_given("healths", units.healths, count)
        .length_if_given("damages", units.damages, count)
        .length_if_given("incoming_damages", units.incoming_damages, count)
        .length_if_given("selections", units.selections, count)
        .length_if_given("behaviours", units.behaviours, count)
        .length_if_given("leaders", units.leaders, count)
        .length_if_given("seen_by", units.seen_by, count)
        .length_if_given("forced_targets", units.forced_targets, count)
        .length_if_given("holds_fire", units.holds_fire, count)
        .length_if_given("anchors", units.anchors, count)
        .length_if_given("leashes", units.leashes, count)
        .length_if_given("targets", units.targets, count)
        .length_if_given("firing_at", units.firing_at, count)
        .length_if_given("wanted_velocities", units.wanted_velocities, count)
        .length_if_given("keeps_formation", units.keeps_formation, count)
        .length_if_given("half_extents", units.half_extents, count)
        .length_if_given("footprint_axes", units.footprint_axes, count)
        .length_if_given("takes_places", units.takes_places, count)
        .length_if_given("routes", units.routes, count)
        .length_if_given("facings", units.facings, count)
        .length_if_given("holds_ground", units.holds_ground, count)
        .that(units.targets.is_given() || !units.routes.is_given(), "targets must be given with routes")
        .that(units.top_speeds.is_given() || !units.wanted_velocities.is_given(),
              "top_speeds must be given with wanted_velocities")
        .that(units.anchors.is_given() == units.leashes.is_given(),
              "anchors and leashes must be given together")
        .result();
}

/// Whether each unit's team and policy make sense.
[[nodiscard]] inline Result<> validate_policies(const CombatColumns& arms, const Units& units) noexcept {
    for (std::size_t i = 0; i < arms.teams.size(); ++i) {
        const TargetSelection selection = arms.selections[i];
        const Behaviour behaviour = arms.behaviours[i];
        const bool can_select = selection != TargetSelection::custom || units.select;
        const bool can_behave = behaviour != Behaviour::custom || units.behave;
        if (arms.teams[i] < most_teams && is_known(selection) && is_known(behaviour) && can_select &&
            can_behave)
            continue;
        Validation unit;
        unit.within("team", arms.teams[i], 0, most_teams - 1)
            .known("selection", selection, last_of<TargetSelection>)
            .known("behaviour", behaviour, last_of<Behaviour>)
            .that(can_select, "TargetSelection::custom needs select")
            .that(can_behave, "Behaviour::custom needs behave");
        return make_error("unit ", i, ": ", unit.result().error().message);
    }
    return {};
}

/// All but the ids.
inline void read_units(const Units& units, UnitColumns& shared, CombatColumns& arms) {
    constexpr FieldLimits amount_limits{0, largest_number};
    const std::size_t count = units.ids.size();
    shared.reset(count);
    arms.for_each_column([&](auto& column) { column.resize(count); });
    arms.has_leashes = units.leashes.is_given();
    arms.has_forced_targets = units.forced_targets.is_given();
    arms.has_footprints = units.half_extents.is_given();
    arms.has_melee = units.takes_places.is_given();
    arms.has_routes = units.routes.is_given();
    arms.has_facings = units.facings.is_given();
    arms.has_speeds = units.top_speeds.is_given();
    for_each_pass(count, [&](std::size_t first, std::size_t rows) {
        const RowReader reader(first, rows, shared.skipped);
        reader.read(units.positions, shared.positions, coordinate_limits);
        reader.read(units.radii, shared.radii, size_limits);
        reader.read(units.top_speeds, shared.speeds, size_limits);
        reader.read(units.ranges, arms.ranges, amount_limits);
        reader.read(units.least_ranges, arms.least_ranges, amount_limits);
        reader.read(units.cooldowns, arms.cooldowns, amount_limits);
        reader.read(units.cooldowns_left, arms.cooldowns_left, amount_limits);
        reader.read(units.healths, arms.healths, amount_limits, 1);
        reader.read(units.damages, arms.damages, amount_limits, 1);
        reader.read(units.incoming_damages, arms.incoming_damages, amount_limits);
        reader.read(units.teams, arms.teams, 0);
        reader.read(units.formations, arms.formations, no_formation);
        reader.read(units.seen_by, arms.seen_by, every_team);
        reader.read(View<const std::uint64_t>(units.targets), arms.last_targets, no_target);
        reader.read(units.selections, arms.selections, TargetSelection::nearby);
        reader.read(units.behaviours, arms.behaviours, Behaviour::advance_and_hold);
        reader.read(units.leaders, arms.leaders);
        reader.read(units.holds_fire, arms.holds_fire);
        if (arms.has_forced_targets) reader.read(units.forced_targets, arms.forced_targets, no_target);
        reader.read(units.takes_places, arms.takes_places);
        if (arms.has_routes) detail::gather(units.routes, first, rows, {&arms.last_routes[first]});
        if (arms.has_footprints) {
            reader.read(units.half_extents, arms.half_extents, size_limits);
            reader.read(units.footprint_axes, arms.footprint_axes, coordinate_limits);
        }
        if (!arms.has_leashes) return;
        reader.read(units.anchors, arms.anchors, coordinate_limits);
        reader.read(units.leashes, arms.leashes, amount_limits);
    });
}

/// Writes the rows that are not kept. They are listed first, since units that fight may be scattered all
/// through the engine's array, and a branch on each could not be foreseen.
inline void write_some(const View<glm::vec2>& to, const GroundColumns& from,
                       const StdVector<std::uint8_t>& kept, std::size_t first, std::size_t rows) {
    if (!to.is_given()) return;
    std::array<std::uint32_t, rows_per_pass> listed; // NOLINT(*-member-init): filled below
    std::size_t count = 0;
    for (std::size_t i = first; i < first + rows; ++i) {
        listed[count] = static_cast<std::uint32_t>(i);
        count += kept[i] == 0 ? 1U : 0U;
    }
    if (count == rows) return detail::scatter(to, first, rows, from.to_read(first));
    for (std::size_t i = 0; i < count; ++i) detail::scatter(to, listed[i], 1, from.to_read(listed[i]));
}

inline void write_units(const UnitColumns& shared, const CombatColumns& arms, const Units& units) {
    for_each_pass(shared.size(), [&](std::size_t first, std::size_t rows) {
        const auto write = [&]<class T>(const View<T>& to, const ConstColumns<T>& from,
                                        const std::uint8_t* but) {
            if (to.is_given()) detail::scatter(to, first, rows, from, but);
        };
        const auto write_flags = [&](const View<bool>& to, const StdVector<std::uint8_t>& from) {
            std::array<bool, rows_per_pass> flags{};
            std::memcpy(flags.data(), &from[first], rows);
            write(to, {flags.data()}, &shared.skipped[first]);
        };
        write(units.targets, {&arms.targets[first]}, &shared.skipped[first]);
        // An index left over from an earlier tick would have the game fire at the wrong unit.
        write(units.firing_at, {&arms.firing_at[first]}, nullptr);
        write_some(units.wanted_velocities, shared.wanted_velocities, arms.keeps_formation, first, rows);
        write(units.routes, {&arms.routes[first]}, &shared.skipped[first]);
        write_some(units.facings, arms.facings, arms.keeps_facing, first, rows);
        write_flags(units.keeps_formation, arms.keeps_formation);
        write_flags(units.holds_ground, arms.holds_ground);
    });
}

} // namespace TACTICA_NAMESPACE::combat::detail
