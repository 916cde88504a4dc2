#pragma once

// The units of one tick by ordinal.

#include <tactica/combat/detail/columns.hpp>
#include <tactica/combat/detail/fighter.hpp>
#include <tactica/combat/detail/id_order.hpp>
#include <tactica/combat/settings.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

[[nodiscard]] inline float reach_of(float radius, float range, const Settings& settings) noexcept {
    return radius + (std::max)(range, settings.contact_distance);
}

class Roster {
public:
    /// By ordinal.
    StdVector<Fighter> fighters;
    IdOrder order;

    void reserve(std::size_t count) {
        fighters.reserve(count);
        order.reserve(count);
        footprints_.reserve(count);
    }

    void fill(const UnitColumns& units, const CombatColumns& arms, const Settings& settings) {
        TACTICA_ASSERT(units.size() == order.size());
        fighters.resize(units.size());
        for (std::uint32_t i = 0; i < units.size(); ++i) {
            detail::prefetch(&fighters[order.ordinal_of((std::min)(i + prefetch_distance, units.size() - 1))]
                                  .cooldown_left);
            const Condition living = arms.healths[i] > 0 ? Condition::alive : Condition::dead;
            fighters[order.ordinal_of(i)] =
                Fighter{.position = units.positions.at(i),
                        .radius = units.radii[i],
                        .reach = reach_of(units.radii[i], arms.ranges[i], settings),
                        .least_range = arms.least_ranges[i],
                        .top_speed = units.speeds[i],
                        .cooldown = arms.cooldowns[i],
                        .cooldown_left = arms.cooldowns_left[i],
                        .damage = arms.damages[i],
                        .unclaimed_health = arms.healths[i] - arms.incoming_damages[i],
                        .index = i,
                        .formation = arms.formations[i],
                        .seen_by = arms.seen_by[i],
                        .team = static_cast<std::uint8_t>(arms.teams[i]),
                        .selection = arms.selections[i],
                        .behaviour = arms.behaviours[i],
                        .condition = units.skipped[i] != 0 ? Condition::skipped : living,
                        .is_leader = arms.leaders[i] != 0,
                        .holds_fire = arms.holds_fire[i] != 0,
                        .takes_places = arms.takes_places[i] != 0,
                        .footprint = nullptr};
        }
        if (arms.has_footprints) add_footprints(arms);
    }

    void add_footprints(const CombatColumns& arms) {
        footprints_.clear();
        for (Fighter& unit : fighters) {
            const glm::vec2 half = arms.half_extents.at(unit.index);
            if (half == glm::vec2(0)) continue;
            const glm::vec2 axis = detail::direction_or(arms.footprint_axes.at(unit.index), glm::vec2(1, 0));
            footprints_.push_back({half, axis, detail::length(half)});
            unit.footprint = &footprints_.back();
            unit.radius += unit.footprint->half_diagonal;
            unit.reach += unit.footprint->half_diagonal;
        }
    }

private:
    StdVector<Footprint> footprints_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
