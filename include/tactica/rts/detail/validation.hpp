#pragma once

// What a World refuses.

#include <tactica/core/detail/validation.hpp>
#include <tactica/formation/detail/validation.hpp>
#include <tactica/navigation/map_contents.hpp>
#include <tactica/rts/detail/kinds.hpp>
#include <tactica/rts/detail/state.hpp>

#include <span>

namespace TACTICA_NAMESPACE::rts::detail {

using formation::detail::validate_point;

[[nodiscard]] inline Error unknown_unit(std::uint64_t id) noexcept {
    return make_error("no unit has the id ", id, "; it was removed, left out of a step, or never added");
}

[[nodiscard]] inline Error unknown_group(Group group) noexcept {
    return make_error("there is no group ", static_cast<std::uint64_t>(group));
}

[[nodiscard]] inline Result<> validate(const Settings& settings) noexcept {
    return Validation()
        .passes(combat::detail::validate(settings.combat))
        .passes(avoidance::detail::validate(settings.avoidance))
        .within("updates_per_second", settings.updates_per_second, 10, 1000)
        .at_least("planning_budget", settings.planning_budget, 1)
        .within("sprint", settings.sprint, 1, 10)
        .within("chase_distance", settings.chase_distance, 0, world_limit)
        .within("tile_size", settings.tile_size, 1e-3f, world_limit)
        .result();
}

[[nodiscard]] inline Result<> validate(combat::TargetSelection selection,
                                       combat::Behaviour behaviour) noexcept {
    return Validation()
        .that(selection != combat::TargetSelection::custom, "selection cannot be custom")
        .that(behaviour != combat::Behaviour::custom, "behaviour cannot be custom")
        .known("selection", selection, combat::detail::last_of<combat::TargetSelection>)
        .known("behaviour", behaviour, combat::detail::last_of<combat::Behaviour>)
        .result();
}

[[nodiscard]] inline Result<> validate(const KindSettings& kind) noexcept {
    Validation validation;
    validation.within("radius", kind.radius, 0, largest_setting)
        .within("speed", kind.speed, 0, largest_setting)
        .within("acceleration", kind.acceleration, 0, largest_setting)
        .within("turn_rate", kind.turn_rate, 0, largest_setting)
        .within("range", kind.range, 0, largest_setting)
        .within("least_range", kind.least_range, 0, kind.range)
        .within("cooldown", kind.cooldown, 0, largest_setting)
        .within("damage", kind.damage, 0, largest_setting)
        .passes(validate(kind.selection, kind.behaviour))
        .known("role", kind.role, formation::Role::rear)
        .at_most("map_kind", kind.map_kind, most_map_kinds - 1)
        .within("half_extent.x", kind.half_extent.x, 0, largest_setting)
        .within("half_extent.y", kind.half_extent.y, 0, largest_setting);
    if (!validation.result()) return validation.result();
    if (!is_building(kind)) return validation.above("radius", kind.radius, 0).result();
    return validation.that(kind.speed == 0, "speed must be 0 with a half_extent, got ", kind.speed).result();
}

[[nodiscard]] inline Result<> validate(const GroupSettings& settings) {
    return Validation()
        .passes(formation::detail::validate(settings.layout))
        .passes(validate(settings.selection.value_or(combat::TargetSelection::nearby),
                         settings.behaviour.value_or(combat::Behaviour::hold)))
        .within("speed_share", settings.speed_share, 0.01f, 1)
        .result();
}

[[nodiscard]] inline Result<> validate(const State& state, std::uint64_t id, const NewUnit& unit) {
    const auto kind = static_cast<std::uint32_t>(unit.kind);
    return Validation()
        .that(id != combat::no_target, "an id cannot be combat::no_target")
        .that(state.find(id) == none, "a unit already has the id ", id)
        .at_most("the number of units", state.ids.size() + 1, most_units)
        .that(kind < state.kinds.size(), "there is no kind ", kind, "; the world has ", state.kinds.size())
        .at_most("team", std::size_t{unit.team}, combat::most_teams - 1)
        .passes(validate_point("position", unit.position, world_limit))
        .that(direction_or(unit.facing, glm::vec2(0)) != glm::vec2(0), "facing must be finite and not zero")
        .result();
}

[[nodiscard]] inline Result<> validate_members(const State& state, std::span<const std::uint32_t> units) {
    if (units.empty()) return make_error("a group needs a living unit that can move");
    for (const std::uint32_t unit : units) {
        if (state.bodies[unit].team == state.bodies[units[0]].team) continue;
        return make_error("a group has one team, but units ", state.ids[units[0]], " and ", state.ids[unit],
                          " differ");
    }
    return Validation()
        .at_most("the number of a group's members", units.size(), formation::most_members)
        .result();
}

[[nodiscard]] inline Result<> validate(const navigation::MapChange& change) {
    Validation validation;
    validation.passes(validate_point("low", change.low, world_limit))
        .passes(validate_point("high", change.high, world_limit));
    if (!validation.result()) return validation.result();
    return validation
        .that(change.low.x <= change.high.x && change.low.y <= change.high.y, "low must not be above high")
        .result();
}

[[nodiscard]] inline Result<> validate(const Units& units, float dt) noexcept {
    const std::size_t count = units.ids.size();
    return Validation()
        .at_least("dt", dt, 0)
        .that(units.ids.is_given(), "ids must be given")
        .counts("ids", units.ids, most_units)
        .length("positions", units.positions, count)
        .length_if_given("healths", units.healths, count)
        .length("velocities", units.velocities, count)
        .length_if_given("facings", units.facings, count)
        .length_if_given("seen_by", units.seen_by, count)
        .length_if_given("incoming_damages", units.incoming_damages, count)
        .result();
}

} // namespace TACTICA_NAMESPACE::rts::detail
