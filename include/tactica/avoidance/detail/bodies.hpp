#pragma once

// The units in the order of the neighbour grid, so that neighbours lie near each other in memory.

#include <tactica/avoidance/detail/columns.hpp>
#include <tactica/core/detail/spatial/neighbour_grid.hpp>
#include <tactica/core/memory.hpp>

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

class Bodies {
public:
    NeighbourGrid<glm::vec2> grid;
    StdVector<Body> bodies;
    StdVector<float> top_speeds;
    StdVector<std::int32_t> priorities;
    /// Empty if the units have no layers or masks.
    StdVector<Filter> filters;
    /// Empty if the units have none.
    StdVector<glm::vec2> goals;
    float largest_radius = 0;
    /// How far units look.
    float reach = 0;
    /// Whether every pair shares the effort equally.
    bool are_equals = true;

    void reserve(std::size_t count) {
        grid.reserve(count);
        bodies.reserve(count);
        top_speeds.reserve(count);
        priorities.reserve(count);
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

        const std::span<const std::uint32_t> order = grid.order();
        copy_bodies(units, extras);
        filters.resize(extras.layers.empty() ? 0 : order.size());
        for (std::size_t slot = 0; slot < filters.size(); ++slot) {
            filters[slot] = {extras.layers[order[slot]], extras.masks[order[slot]]};
        }
        goals.resize(extras.goals[0].empty() ? 0 : order.size());
        for (std::size_t slot = 0; slot < goals.size(); ++slot) goals[slot] = extras.goals.at(order[slot]);
        are_equals = are_equals && filters.empty();
    }

    [[nodiscard]] std::size_t size() const noexcept { return bodies.size(); }

private:
    void copy_bodies(const UnitColumns& units, const CrowdColumns& extras) {
        const std::span<const std::uint32_t> order = grid.order();
        bodies.resize(order.size());
        top_speeds.resize(order.size());
        priorities.resize(order.size());
        bool are_alike = true;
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
            are_alike = are_alike && priority == priorities[0];
        }
        are_equals = are_alike && (order.empty() || priorities[0] != immovable);
    }
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
