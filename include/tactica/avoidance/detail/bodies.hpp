#pragma once

// The units in the order of the neighbour grid, so that neighbours lie near each other in memory.

#include <tactica/avoidance/detail/columns.hpp>
#include <tactica/core/detail/spatial/neighbour_grid.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// What a unit's neighbours read of it, in half a cache line.
struct Body {
    float x = 0;
    float y = 0;
    float velocity_x = 0;
    float velocity_y = 0;
    float wanted_x = 0;
    float wanted_y = 0;
    float radius = 0;
    /// Scales the wanted velocity to a heading: of length 1 for a unit on its way, shorter for one that
    /// idles.
    float per_pace = 0;

    [[nodiscard]] glm::vec2 position() const noexcept { return {x, y}; }
    [[nodiscard]] glm::vec2 velocity() const noexcept { return {velocity_x, velocity_y}; }
    [[nodiscard]] glm::vec2 wanted() const noexcept { return {wanted_x, wanted_y}; }
};

struct Filter {
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;

    [[nodiscard]] bool avoids(const Filter& other) const noexcept { return (mask & other.layers) != 0; }
};

/// A unit's rank and team, which decide who gives way. Each is split into halves that a float holds exactly,
/// so that lanes can compare them.
struct Standing {
    static constexpr float half = 0x1p16f;
    /// The upper halves of two ranks that lie above every priority.
    static constexpr float holding_rank = half;
    static constexpr float immovable_rank = half + 1;

    float rank_high = 0;
    float rank_low = 0;
    float team_high = 0;
    float team_low = 0;

    [[nodiscard]] static Standing of(std::int32_t priority, bool holds_ground, std::uint32_t team) noexcept {
        const std::uint32_t rank = static_cast<std::uint32_t>(priority) ^ 0x8000'0000;
        Standing made{to_float(rank >> 16), to_float(rank & 0xffff), to_float(team >> 16),
                      to_float(team & 0xffff)};
        if (holds_ground || priority == immovable) {
            made.rank_high = priority == immovable ? immovable_rank : holding_rank;
            made.rank_low = 0;
        }
        return made;
    }

    [[nodiscard]] bool is_same_team(const Standing& other) const noexcept {
        return team_high == other.team_high && team_low == other.team_low;
    }
};

class Bodies {
public:
    NeighbourGrid<glm::vec2> grid;
    StdVector<Body> bodies;
    StdVector<float> top_speeds;
    StdVector<std::int32_t> priorities;
    /// Empty if every pair are friends that share the effort equally.
    StdVector<Standing> standings;
    /// Empty if the units have no layers or masks.
    StdVector<Filter> filters;
    /// Empty if the units have none.
    StdVector<glm::vec2> goals;
    float largest_radius = 0;
    /// How far units look.
    float reach = 0;

    void reserve(std::size_t count) {
        grid.reserve(count);
        bodies.reserve(count);
        top_speeds.reserve(count);
        priorities.reserve(count);
        standings.reserve(count);
        filters.reserve(count);
        goals.reserve(count);
    }

    /// Leaves out the units that are skipped.
    void sort(const UnitColumns& units, const CrowdColumns& extras, float range) {
        largest_radius = 0;
        for (std::size_t i = 0; i < units.size(); ++i) {
            if (units.skipped[i] == 0) largest_radius = greater(largest_radius, units.radii[i]);
        }
        reach = greater(range, least_reach_in_radii * largest_radius);
        grid.build(units.positions.to_read(), units.size(), glm::vec2(reach / cells_per_reach, reach),
                   units.skipped.data());
        if (extras.has_ids) grid.sort_cells_by([&](std::uint32_t unit) { return units.ids[unit]; });

        const std::span<const std::uint32_t> order = grid.order();
        copy_bodies(units, extras);
        filters.resize(extras.layers.empty() ? 0 : order.size());
        for (std::size_t slot = 0; slot < filters.size(); ++slot) {
            filters[slot] = {extras.layers[order[slot]], extras.masks[order[slot]]};
        }
        goals.resize(extras.goals[0].empty() ? 0 : order.size());
        for (std::size_t slot = 0; slot < goals.size(); ++slot) goals[slot] = extras.goals.at(order[slot]);
        copy_standings(extras);
    }

    [[nodiscard]] std::size_t size() const noexcept { return bodies.size(); }

private:
    void copy_bodies(const UnitColumns& units, const CrowdColumns& extras) {
        const std::span<const std::uint32_t> order = grid.order();
        bodies.resize(order.size());
        top_speeds.resize(order.size());
        priorities.resize(order.size());
        for (std::size_t slot = 0; slot < order.size(); ++slot) {
            const std::uint32_t i = order[slot];
            const float speed = units.speeds[i];
            const std::int32_t given = extras.priorities.empty() ? 0 : extras.priorities[i];
            const std::int32_t priority = speed > 0 ? given : immovable;
            const glm::vec2 position = units.positions.at(i);
            const glm::vec2 wanted = units.wanted_velocities.at(i);
            const glm::vec2 velocity =
                priority == immovable ? detail::limited(wanted, speed) : units.velocities.at(i);
            bodies[slot] = {position.x, position.y, velocity.x,    velocity.y,
                            wanted.x,   wanted.y,   units.radii[i]};
            top_speeds[slot] = speed;
            priorities[slot] = priority;
        }
    }

    void copy_standings(const CrowdColumns& extras) {
        const auto is_like_first = [&](std::int32_t priority) { return priority == priorities[0]; };
        const bool are_equals = filters.empty() && extras.teams.empty() && extras.holds_ground.empty() &&
                                std::all_of(priorities.begin(), priorities.end(), is_like_first);
        standings.resize(are_equals ? 0 : size());
        for (std::size_t slot = 0; slot < standings.size(); ++slot) {
            const std::uint32_t i = grid.order()[slot];
            standings[slot] =
                Standing::of(priorities[slot], !extras.holds_ground.empty() && extras.holds_ground[i] != 0,
                             extras.teams.empty() ? 0 : extras.teams[i]);
        }
    }
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
