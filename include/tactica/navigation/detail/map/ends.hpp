#pragma once

// Joins a point to the graph. It is linked to the nodes that it sees in its tile, and its costs are then
// carried up through the regions round it, one level at a time, with no search: whatever leaves one half for
// the other passes through the seam.

#include <tactica/navigation/detail/map/region_builder.hpp>
#include <tactica/navigation/detail/map/scratch.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail::map {

[[nodiscard]] inline bool can_link(const Tile& tile, Point point, const Node& node) noexcept {
    return node.is_tangent_to(point) && is_clear(tile, point, node.point);
}

/// The point must be on the ground.
inline void attach(const Ground& ground, Point point, End& end, Queue& queue) {
    end.point = point;
    end.tile = ground.frame().tile_at(point);
    end.level = 0;
    const Tile& tile = ground.tile(end.tile);
    StdVector<Cost>& costs = end.costs[0];
    costs.clear();
    for (const Node& node : tile.nodes) {
        costs.push_back(can_link(tile, point, node) ? ground.link_cost(tile, point, node.point)
                                                    : no_way<Cost>);
    }
    end.next_nodes.assign(costs.size(), no_node);
    const bool sees_all = tile.walls.empty() && tile.even_cost > 0;
    if (!sees_all) spread(tile, costs.data(), end.next_nodes.data(), queue);
}

/// Fills in the next level.
inline void raise(const Ground& ground, End& end) {
    const Cost* const below = end.costs_at(end.level);
    const Part part = Part::around(end.tile, ++end.level);
    const Region& region = ground.region(part);
    const std::size_t half = part.half_at(end.tile);
    const Cost* const to_seam = below + ground.table(part.half(half)).sides[part.seam_side(half)];
    const Index portals = region.table.size();
    StdVector<Cost>& costs = end.costs[static_cast<std::size_t>(end.level)];
    costs.assign(portals + region.seam_size, no_way<Cost>);
    for (Index portal = 0; portal < portals; ++portal) {
        const HalfPortal source = region.sources[portal];
        if (source.half == half) costs[portal] = below[source.portal];
    }
    lower_costs(costs.data(), {to_seam, region.seam_size}, region.seam_row(0), costs.size(), count_of(costs));
    end.seam_starts[static_cast<std::size_t>(end.level)] = portals;
}

/// The first of these that is a way, or else `count`.
[[nodiscard]] inline Index first_way(const Cost* costs, Index count) noexcept {
    return static_cast<Index>(
        std::find_if(costs, costs + count, [](Cost cost) { return cost != no_way<Cost>; }) - costs);
}

/// Names a connected piece of ground.
struct Island {
    /// The smallest region that holds all of it; at level 0 if no block does.
    Part region{};
    /// The first portal that it has on that region's seam, or else its number in the graph of blocks.
    Index number = 0;

    bool operator==(const Island&) const = default;
};

[[nodiscard]] inline Island island_of(const Ground& ground, Part part, Index portal) noexcept {
    while (part.level < block_level) {
        const Part whole = Part::around(part.tile, part.level + 1);
        const Region& region = ground.region(whole);
        const std::size_t half = whole.half_at(part.tile);
        const CostTable& table = ground.table(part);
        const Index seam =
            first_way(table.row(portal) + table.sides[whole.seam_side(half)], region.seam_size);
        const Index portals = region.table.size();
        if (seam == region.seam_size) {
            const auto is_same = [&](HalfPortal source) {
                return source.half == half && source.portal == portal;
            };
            portal = static_cast<Index>(std::find_if(region.sources.begin(), region.sources.end(), is_same) -
                                        region.sources.begin());
        } else if (portal = first_way(region.seam_row(seam), portals); portal == portals) {
            return {whole, first_way(region.seam_row(seam) + portals, region.seam_size)};
        }
        part = whole;
    }
    const BlockGraph& graph = ground.graph();
    return {.number = graph.portals[graph.first_portals[ground.layer().index_of(part)] + portal].island};
}

/// Nothing if its ground lies wholly within its tile.
[[nodiscard]] inline std::optional<Island> island_of(const Ground& ground, const End& end) noexcept {
    for (int level = end.level; level >= 0; --level) {
        const Part part = Part::around(end.tile, level);
        const Index portals = ground.table(part).size();
        const Index portal = first_way(end.costs_at(level), portals);
        if (portal < portals) return island_of(ground, part, portal);
    }
    return std::nullopt;
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
