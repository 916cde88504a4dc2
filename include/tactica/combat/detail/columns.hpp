#pragma once

#include <tactica/combat/detail/tuning.hpp>
#include <tactica/combat/units.hpp>
#include <tactica/core/detail/columns/unit_columns.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

/// What combat knows of the units beyond UnitColumns, in the same order. The fields are those of Units, with
/// flags as bytes.
struct CombatColumns {
    StdVector<float> ranges, least_ranges, cooldowns, cooldowns_left, healths, damages, incoming_damages,
        leashes;
    GroundColumns anchors;
    StdVector<std::uint32_t> teams, formations, seen_by, firing_at;
    StdVector<std::uint64_t> targets, forced_targets;
    StdVector<TargetSelection> selections;
    StdVector<Behaviour> behaviours;
    StdVector<std::uint8_t> leaders, holds_fire, keeps_formation;
    /// Without them, `anchors` and `leashes` are not read.
    bool has_leashes = false;
    bool has_forced_targets = false;

    template <class Visit>
    void for_each_column(const Visit& visit) {
        const auto each = [&](auto&... columns) { (visit(columns), ...); };
        each(ranges, least_ranges, cooldowns, cooldowns_left, healths, damages, incoming_damages, leashes,
             anchors, teams, formations, seen_by, firing_at, targets, forced_targets, selections, behaviours,
             leaders, holds_fire, keeps_formation);
    }
};

/// The user's own rules, as in Units.
struct Callbacks {
    decltype(Units::can_target) can_target;
    decltype(Units::select) select;
    decltype(Units::behave) behave;
};

} // namespace TACTICA_NAMESPACE::combat::detail
