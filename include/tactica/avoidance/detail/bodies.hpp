#pragma once

// The units in the order of the neighbour grid, so that neighbours lie near each other in memory.
//
// A unit's *reach* is how far it looks and is seen from: the range, or more if it is large or slow to stop.
// Units that reach further than the range go in higher *levels* of the grid, whose cells are larger. So they
// widen no other unit's search, and no unit's cell depends on another unit.

#include <tactica/avoidance/detail/body.hpp>
#include <tactica/avoidance/detail/columns.hpp>
#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/detail/spatial/neighbour_grid.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// The units in one level of the grid.
struct Level {
    std::uint32_t number = 0;
    SlotRun slots{};
    float largest_radius = 0;
    float largest_reach = 0;
    /// Around their centres.
    Box bounds{};
};

/// Every list is by slot, and leaves out the units that are skipped.
class Bodies {
public:
    NeighbourGrid<glm::vec2> grid;
    /// Those that hold a unit, lowest first.
    StdVector<Level> levels;
    StdVector<Body> bodies;
    /// These two have room for a register past the end. The first repeats the bodies' positions, for the
    /// search.
    GroundColumns positions;
    StdVector<float> top_speeds;
    StdVector<std::int32_t> priorities;
    /// Empty if every pair are friends that share the effort equally.
    StdVector<Standing> standings;
    /// Empty if the units have no layers or masks.
    StdVector<Filter> filters;
    /// These two are empty if the units have none.
    StdVector<glm::vec2> goals;
    StdVector<Agility> agilities;
    /// Whether some unit's mask may leave out another unit.
    bool has_masked_pairs = false;
    /// Whether some unit holds its ground or is immovable.
    bool has_unmoving = false;
    /// As in CrowdColumns.
    float spacing = 1;

    void reserve(std::size_t count) {
        grid.reserve(count);
        levels.reserve(most_levels);
        bodies.reserve(count);
        positions.reserve(count + most_lanes);
        top_speeds.reserve(count + most_lanes);
        priorities.reserve(count);
        standings.reserve(count);
        filters.reserve(count);
        goals.reserve(count);
        agilities.reserve(count);
        reaches_.reserve(count);
        level_numbers_.reserve(count);
    }

    void sort(const UnitColumns& units, const CrowdColumns& extras, float range) {
        range_ = range;
        spacing = extras.spacing;
        const float largest_radius = find_reaches(units, extras);
        const float cell = greater(range, smallest_cell);
        grid.build(units.positions.to_read(), units.size(), glm::vec2(cell / cells_per_reach, cell),
                   units.skipped.data(), reaches_.empty() ? nullptr : level_numbers_.data());
        if (extras.has_ids) grid.sort_cells_by([&](std::uint32_t unit) { return units.ids[unit]; });
        copy_bodies(units, extras);
        copy_filters(extras);
        copy_standings(extras);
        copy_agilities(units, extras);
        goals.resize(extras.goals[0].empty() ? 0 : size());
        for (std::size_t slot = 0; slot < goals.size(); ++slot) goals[slot] = extras.goals.at(unit_in(slot));
        find_levels(largest_radius);
    }

    /// How far a unit must look, whatever the range.
    [[nodiscard]] static float least_reach(float radius, float speed, float acceleration) noexcept {
        return least_reach_in_radii * radius + reach_per_stop * speed * stopping_time(speed, acceleration);
    }

    [[nodiscard]] std::size_t size() const noexcept { return bodies.size(); }
    /// Its index in the columns.
    [[nodiscard]] std::uint32_t unit_in(std::size_t slot) const noexcept { return grid.order()[slot]; }
    [[nodiscard]] float range() const noexcept { return range_; }
    [[nodiscard]] bool are_reaches_equal() const noexcept { return reaches_.empty(); }
    [[nodiscard]] float reach_of(std::size_t slot) const noexcept {
        return reaches_.empty() ? range_ : reaches_[unit_in(slot)];
    }
    [[nodiscard]] std::uint32_t layers_of(std::size_t slot) const noexcept {
        return filters.empty() ? every_layer : filters[slot].layers;
    }
    [[nodiscard]] float stopping_time_of(std::size_t slot) const noexcept {
        return agilities.empty() ? 0 : agilities[slot].stopping_time;
    }

    /// How many come before it in its cell: a number that no distant unit changes.
    [[nodiscard]] std::uint32_t place_in_cell(std::uint32_t slot) const noexcept {
        const glm::vec2 position = bodies[slot].position();
        std::uint32_t first = slot;
        grid.for_each_run(position, position, [&](SlotRun cell) { first = cell.begin; }, level_of(slot));
        return slot - first;
    }

private:
    [[nodiscard]] std::uint32_t level_of(std::size_t slot) const noexcept {
        return reaches_.empty() ? 0 : level_numbers_[unit_in(slot)];
    }

    [[nodiscard]] static float speed_of(const UnitColumns& units, std::size_t unit) noexcept {
        return lesser(detail::length(units.velocities.at(unit)), units.speeds[unit]);
    }

    [[nodiscard]] static float stopping_time(float speed, float acceleration) noexcept {
        return acceleration > negligible ? lesser(speed / acceleration, longest_stop) : 0;
    }

    /// Returns the largest radius.
    [[nodiscard]] float find_reaches(const UnitColumns& units, const CrowdColumns& extras) {
        // Floats that are not negative rise with their bits, and whole numbers compare sooner.
        std::uint32_t largest_bits = 0;
        for (const float radius : units.radii)
            largest_bits = (std::max)(largest_bits, detail::to_bits(radius) << 1);
        const auto largest_radius = detail::from_bits<float>(largest_bits >> 1);
        const bool are_equal =
            least_reach_in_radii * largest_radius <= range_ && extras.accelerations.empty();
        reaches_.resize(are_equal ? 0 : units.size());
        level_numbers_.assign(reaches_.size(), 0);
        for (std::size_t i = 0; i < reaches_.size(); ++i) {
            const float reach = extras.accelerations.empty() ? least_reach(units.radii[i], 0, 0)
                                                             : least_reach(units.radii[i], speed_of(units, i),
                                                                           extras.accelerations[i]);
            reaches_[i] = greater(reach, range_);
            for (float cell = greater(range_, smallest_cell); cell < reach; ++level_numbers_[i]) cell *= 2;
        }
        return largest_radius;
    }

    void find_levels(float largest_radius) {
        levels.clear();
        const auto count = static_cast<std::uint32_t>(size());
        if (reaches_.empty()) {
            const Box everywhere = Box::around(glm::vec2(0), largest_coordinate);
            return levels.push_back({0, {0, count}, largest_radius, range_, everywhere});
        }
        for (std::uint32_t slot = 0; slot < count;) {
            Level level{level_of(slot), {slot, slot}};
            for (; slot < count && level_of(slot) == level.number; ++slot) {
                level.largest_radius = greater(level.largest_radius, bodies[slot].radius);
                level.largest_reach = greater(level.largest_reach, reach_of(slot));
                level.bounds.include(bodies[slot].position());
            }
            level.slots.end = slot;
            levels.push_back(level);
        }
    }

    void copy_bodies(const UnitColumns& units, const CrowdColumns& extras) {
        const std::span<const std::uint32_t> order = grid.order();
        bodies.resize(order.size());
        positions.resize(order.size() + most_lanes);
        top_speeds.resize(order.size() + most_lanes);
        priorities.resize(order.size());
        const bool has_priorities = !extras.priorities.empty();
        are_priorities_zero_ = true;
        for (std::size_t slot = 0; slot < order.size(); ++slot) {
            const std::uint32_t i = order[slot];
            const glm::vec2 position = units.positions.at(i);
            const glm::vec2 velocity = units.velocities.at(i);
            const float speed = units.speeds[i];
            Body body{position.x, position.y, velocity.x, velocity.y, 0, 0, units.radii[i]};
            body.want(units.wanted_velocities.at(i), speed);
            std::int32_t priority = 0;
            if (has_priorities || speed == 0) {
                priority = speed > 0 ? extras.priorities[i] : immovable;
                are_priorities_zero_ = are_priorities_zero_ && priority == 0;
                if (priority == immovable) body.set_velocity(body.wanted());
            }
            bodies[slot] = body;
            positions.set(slot, position);
            top_speeds[slot] = speed;
            priorities[slot] = priority;
        }
    }

    void copy_filters(const CrowdColumns& extras) {
        filters.resize(extras.layers.empty() ? 0 : size());
        Filter strictest{0, every_layer};
        for (std::size_t slot = 0; slot < filters.size(); ++slot) {
            filters[slot] = {extras.layers[unit_in(slot)], extras.masks[unit_in(slot)]};
            strictest.mask &= filters[slot].mask;
        }
        has_masked_pairs = std::any_of(filters.begin(), filters.end(),
                                       [&](const Filter& filter) { return !strictest.avoids(filter); });
    }

    void copy_standings(const CrowdColumns& extras) {
        const bool are_equals =
            are_priorities_zero_ && !has_masked_pairs && extras.teams.empty() && extras.holds_ground.empty();
        standings.resize(are_equals ? 0 : size());
        has_unmoving = false;
        for (std::size_t slot = 0; slot < standings.size(); ++slot) {
            const std::uint32_t i = unit_in(slot);
            const bool holds = !extras.holds_ground.empty() && extras.holds_ground[i] != 0;
            standings[slot] =
                Standing::of(priorities[slot], holds, extras.teams.empty() ? 0 : extras.teams[i]);
            has_unmoving |= standings[slot].rank_high >= Standing::holding_rank;
        }
    }

    void copy_agilities(const UnitColumns& units, const CrowdColumns& extras) {
        const auto or_no_limit = [](float limit) { return limit > negligible ? limit : no_limit; };
        agilities.resize(extras.accelerations.empty() ? 0 : size());
        for (std::size_t slot = 0; slot < agilities.size(); ++slot) {
            const std::uint32_t i = unit_in(slot);
            const bool is_forward = !extras.moves_along_facing.empty() && extras.moves_along_facing[i] != 0;
            agilities[slot] = {or_no_limit(extras.accelerations[i]),
                               stopping_time(speed_of(units, i), extras.accelerations[i]),
                               or_no_limit(extras.turn_rates[i]), is_forward ? 1.0f : 0.0f};
            if (!agilities[slot].is_limited()) continue;
            // Even an immovable unit does not get its wanted velocity at once.
            bodies[slot].set_velocity(detail::limited(units.velocities.at(i), top_speeds[slot]));
        }
    }

    float range_ = 0;
    bool are_priorities_zero_ = true;
    /// These two are by unit, not by slot, and are empty if every reach is the range.
    StdVector<float> reaches_;
    StdVector<std::uint8_t> level_numbers_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
