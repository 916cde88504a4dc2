#pragma once

#include <tactica/combat/detail/tuning.hpp>
#include <tactica/combat/units.hpp>
#include <tactica/core/detail/columns/unit_columns.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

/// What combat knows of the units beyond UnitColumns, in the same order. The fields are those of Units, with
/// flags as bytes. What is both read and written has a column for each.
struct CombatColumns {
    StdVector<float> ranges, least_ranges, cooldowns, cooldowns_left, healths, damages, incoming_damages,
        leashes;
    GroundColumns anchors, half_extents, footprint_axes, facings;
    StdVector<std::uint32_t> teams, formations, seen_by, firing_at;
    StdVector<std::uint64_t> last_targets, targets, forced_targets;
    StdVector<TargetSelection> selections;
    StdVector<Behaviour> behaviours;
    StdVector<std::uint8_t> leaders, holds_fire, takes_places, keeps_formation, holds_ground;
    /// Not 0 where no facing was written.
    StdVector<std::uint8_t> keeps_facing;
    StdVector<Route> last_routes, routes;
    /// If not empty, only these units decide anything. The others are only seen.
    StdVector<std::uint8_t> decides;

    /// Without these, their columns are neither read nor written.
    bool has_leashes = false;
    bool has_forced_targets = false;
    bool has_footprints = false;
    bool has_melee = false;
    bool has_routes = false;
    bool has_facings = false;
    /// Whether a top speed of 0 means that a unit cannot move, and not that the engine left the speeds out.
    bool has_speeds = true;

    /// Those that are needed once the roster is filled, but for footprints.
    template <class Visit>
    void for_each_decision_column(const Visit& visit) {
        const auto each = [&](auto&... columns) { (visit(columns), ...); };
        each(leashes, anchors, firing_at, targets, forced_targets, keeps_formation, facings, holds_ground,
             keeps_facing, routes, last_targets, last_routes);
    }

    template <class Visit>
    void for_each_column(const Visit& visit) {
        const auto each = [&](auto&... columns) { (visit(columns), ...); };
        each(ranges, least_ranges, cooldowns, cooldowns_left, healths, damages, incoming_damages, teams,
             formations, seen_by, selections, behaviours, leaders, holds_fire, half_extents, footprint_axes,
             takes_places);
        for_each_decision_column(visit);
    }
};

/// The user's own rules, as in Units.
struct Callbacks {
    decltype(Units::can_target) can_target;
    decltype(Units::select) select;
    decltype(Units::behave) behave;
    bool are_thread_safe = false;
    /// By index. It is for a caller whose units may walk on without `holds_fire`.
    FunctionRef<glm::vec2(std::uint32_t)> velocity_of{};
};

} // namespace TACTICA_NAMESPACE::combat::detail
