#pragma once

// The memory that searches on a map reuse.

#include <tactica/navigation/detail/map/queue.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// A start or a goal, with the costs from it to the portals of its tile and of each region round it.
struct End {
    Point point = Point(0);
    glm::ivec2 tile = glm::ivec2(0);
    /// The highest level that is filled in.
    int level = 0;
    /// By level: to the region's portals, and then to those of its seam. Level 0 has all the tile's nodes.
    std::array<StdVector<Cost>, block_level + 1> costs;
    std::array<Index, block_level + 1> seam_starts{};
    StdVector<std::uint16_t> next_nodes; ///< By node of its tile: the next towards it.

    [[nodiscard]] const Cost* costs_at(int at) const noexcept {
        return costs[static_cast<std::size_t>(at)].data();
    }
    [[nodiscard]] std::span<const Cost> seam_costs_at(int at) const noexcept {
        const auto index = static_cast<std::size_t>(at);
        return std::span(costs[index]).subspan(seam_starts[index]);
    }
};

/// The state of a search over the graph of blocks.
struct BlockScratch {
    /// The best way so far to a portal. It is kept under the lower number of the portal and its twin.
    struct Visit {
        Total cost = 0;
        /// The portal, as one of the block that the way is about to enter.
        Index entry = 0;
        /// The entry before it, if any.
        Index previous = 0;
        /// The rest holds only if this is the present search.
        std::uint32_t search = 0;
    };

    StdVector<Visit> visits;
    /// By portal: the best way that it was last seen to have. One pass along these rules out most offers.
    StdVector<Total> offers;
    StdVector<std::uint32_t> offer_searches; ///< By block: the search that its `offers` belong to.
    StdVector<Index> bettered;               ///< The portals of one block that get a better offer.
    Queue queue;
    std::uint32_t search = 0;
};

struct Waypoint {
    Point point = Point(0);
    /// At a corner of the walls, a direction into the obstacle. Else zero.
    Point inward = Point(0);
    /// For straightening: the cost of the leg that leads here, or below 0 until that is known.
    double leg_cost = -1;
    /// For straightening: whether it has been tried between its present neighbours, and must stay.
    bool is_tight = false;
};

struct RouteScratch {
    StdVector<Waypoint> route;
    /// These serve straightening.
    StdVector<Waypoint> pending;
    StdVector<Waypoint> corners;
    StdVector<Waypoint> hull;
};

struct PathScratch {
    End start;
    End goal;
    Queue tile_queue;
    std::array<BlockScratch, 2> blocks; ///< From the start, and from the goal.
    RouteScratch routes;
    std::uint64_t work = 0;

    /// Takes room ahead of need for searches on this map, but for those through unusually intricate ground.
    void reserve(const MapData& map) {
        std::size_t portals = 0;
        std::size_t block_count = 0;
        for (const Layer& layer : map.layers) {
            layer.graph.for_each([&](const BlockGraph& graph) {
                portals = (std::max)(portals, graph.portals.size());
                block_count = (std::max)(block_count, graph.first_portals.size());
            });
        }
        for (BlockScratch& side : blocks) {
            side.offer_searches.reserve(block_count);
            if (portals <= side.visits.capacity()) continue;
            const std::size_t room = portals + portals / 4; // An edit may add some.
            side.visits.reserve(room);
            side.offers.reserve(room);
            side.queue.reserve(room);
        }
        if (routes.hull.capacity() >= usual_waypoints) return;
        for (End* end : {&start, &goal}) {
            for (StdVector<Cost>& costs : end->costs) costs.reserve(usual_nodes);
            end->next_nodes.reserve(usual_nodes);
        }
        tile_queue.reserve(usual_nodes);
        for (BlockScratch& side : blocks) side.bettered.reserve(usual_nodes);
        for (auto* list : {&routes.route, &routes.pending, &routes.corners, &routes.hull})
            list->reserve(usual_waypoints);
    }
};

struct SharedScratch {
    End goal;
    Queue tile_queue;
    BlockScratch blocks;
    RouteScratch routes;
    /// By level and part: where its costs to the goal start in `costs`, once they are known.
    std::array<StdVector<Index>, block_level + 1> first_costs;
    /// By portal of a region, or by node of a tile.
    StdVector<Total> costs;
    StdVector<std::uint16_t> next_nodes; ///< Beside `costs`, for tiles.
    StdVector<Total> bounds;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
