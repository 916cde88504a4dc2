#pragma once

// The cost to one goal from anywhere. A search over the blocks gives it for their portals. It is handed down
// from there to a region or a tile only when a unit first asks there, and then kept. A unit picks the best
// node that it sees in its tile, follows the falling costs for a few tiles, and straightens that route.

#include <tactica/navigation/detail/map/block_search.hpp>
#include <tactica/navigation/detail/map/ends.hpp>
#include <tactica/navigation/detail/map/nearest.hpp>
#include <tactica/navigation/detail/map/straighten.hpp>
#include <tactica/navigation/detail/map/tracer.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// The first point of a route that is not where it starts; or its last.
[[nodiscard]] inline Point first_corner(std::span<const Waypoint> route) noexcept {
    const auto is_ahead = [&](const Waypoint& next) {
        return !are_together(route.front().point, next.point);
    };
    return std::find_if(route.begin(), route.end() - 1, is_ahead)->point;
}

class GoalField {
public:
    GoalField(const Ground& ground, SharedScratch& scratch) noexcept
        : ground_(ground), scratch_(scratch), goal_(scratch.goal), search_(ground, scratch.blocks) {}

    /// The goal must be on the ground.
    void begin(Point goal) {
        attach(ground_, goal, goal_, scratch_.tile_queue);
        while (goal_.level < block_level) raise(ground_, goal_);
        search_.clear();
        search_.begin(goal_, ByCost{search_.queue()});
        scratch_.costs.clear();
        for (std::size_t level = 0; level <= block_level; ++level) {
            scratch_.first_costs[level].assign(ground_.layer().tiles.size() >> level, no_index);
        }
    }

    /// Returns whether the search is finished.
    bool advance(std::uint64_t work) {
        for (std::uint64_t done = 0; done < work && !search_.queue().empty();) {
            done += search_.step(ByCost{search_.queue()});
        }
        return search_.queue().empty();
    }

    /// Fills in the first part of the route from a point on the ground, and returns what the whole costs.
    [[nodiscard]] std::optional<Total> lead(Point from) {
        glm::ivec2 place = ground_.frame().tile_at(from);
        const auto [cost, first_node] = best_link(from, place);
        if (cost == no_way<Total>) return std::nullopt;
        scratch_.routes.route.assign(1, {from});
        Tracer tracer(ground_, scratch_.routes.route);
        Index node = first_node;
        for (int tiles = 0; node != no_index && tiles < tiles_ahead; ++tiles)
            node = follow(tracer, place, node);
        if (node == no_index) tracer.add({goal_.point});
        Straightener(ground_, scratch_.routes).run();
        return cost;
    }

private:
    struct ByCost {
        Queue& queue;

        void operator()(Index portal, const BlockSearch::Visit& visit, Point /*point*/) const {
            queue.offer(portal, visit.cost);
        }
    };

    /// The least cost from a point, and the node that gives it; `no_index` for the goal itself.
    [[nodiscard]] std::pair<Total, Index> best_link(Point from, glm::ivec2 place) {
        const Tile& tile = ground_.tile(place);
        const Index first = costs_of({0, place});
        std::pair best(no_way<Total>, no_index);
        if (place == goal_.tile && is_clear(tile, from, goal_.point)) {
            best.first = ground_.link_cost(tile, from, goal_.point);
        }
        // Sight and true costs are dear to find, so the nodes are tried in order of a lower bound.
        const float cheapest = tile.even_cost > 0 ? tile.even_cost : ground_.layer().least_cost;
        const double cost_a_step = ground_.in_cost_units(static_cast<double>(cheapest));
        StdVector<Total>& bounds = scratch_.bounds;
        bounds.resize(tile.nodes.size());
        for (Index node = 0; node < bounds.size(); ++node) {
            const double link = detail::distance(from, tile.nodes[node].point) * cost_a_step;
            bounds[node] = scratch_.costs[first + node] + static_cast<Cost>(link) + 1;
        }
        for (;;) {
            const auto least = std::min_element(bounds.begin(), bounds.end());
            if (least == bounds.end() || *least >= best.first) return best;
            *least = no_way<Total>;
            const auto node = static_cast<Index>(least - bounds.begin());
            if (!can_link(tile, from, tile.nodes[node])) continue;
            const Total cost =
                scratch_.costs[first + node] + ground_.link_cost(tile, from, tile.nodes[node].point);
            if (cost < best.first) best = {cost, node};
        }
    }

    /// Goes from a node to where the route leaves the tile, and moves `place` on. Returns the portal of the
    /// next tile, or `no_index` if the goal comes next.
    Index follow(Tracer& tracer, glm::ivec2& place, Index node) {
        const Tile& tile = ground_.tile(place);
        const Index first = costs_of({0, place});
        const Index last = tracer.along_nodes(tile, scratch_.next_nodes.data() + first, node);
        if (place == goal_.tile && scratch_.costs[first + last] == goal_.costs[0][last]) return no_index;
        std::size_t side = 0;
        while (last >= tile.table.sides[side + 1]) ++side;
        place[static_cast<int>(side / 2)] += side % 2 == 0 ? -1 : 1;
        return ground_.tile(place).table.sides[side ^ 1] + (last - tile.table.sides[side]);
    }

    [[nodiscard]] Index& first_cost(const Part& part) noexcept {
        return scratch_.first_costs[static_cast<std::size_t>(part.level)][ground_.layer().index_of(part)];
    }

    /// Where the part's costs start, which it works out if need be.
    Index costs_of(const Part& part) {
        if (first_cost(part) != no_index) return first_cost(part);
        const Part whole = Part::around(part.tile, part.level + 1);
        const Index outer = part.level < block_level ? costs_of(whole) : no_index;
        const Index first = first_cost(part) = count_of(scratch_.costs);
        const std::size_t count =
            part.level == 0 ? ground_.tile(part.tile).nodes.size() : ground_.table(part).size();
        scratch_.costs.resize(first + count, no_way<Total>);
        Total* const costs = scratch_.costs.data() + first;
        if (part.level == block_level) {
            read_search(part, costs);
        } else {
            hand_down(whole, scratch_.costs.data() + outer, whole.half_at(part.tile), costs);
        }
        if (part.level == 0) fill_tile(part.tile, first);
        return first;
    }

    void read_search(const Part& block, Total* costs) const noexcept {
        const Index first = ground_.graph().first_portals[ground_.layer().index_of(block)];
        for (Index portal = 0; portal < ground_.table(block).size(); ++portal) {
            if (const BlockSearch::Visit* visit = search_.visit_at(first + portal))
                costs[portal] = visit->cost;
        }
    }

    static void lower(Total& cost, Total base, Cost onward) noexcept {
        if (onward != no_way<Cost>) cost = (std::min)(cost, base + onward);
    }

    /// From the costs at a region's portals to those at the portals of one of its halves.
    void hand_down(const Part& whole, const Total* outer, std::size_t half, Total* costs) const noexcept {
        const Region& region = ground_.region(whole);
        for (Index portal = 0; portal < region.table.size(); ++portal) {
            if (region.sources[portal].half == half) costs[region.sources[portal].portal] = outer[portal];
        }
        Total* const seam_costs = costs + Halves(ground_, whole).seams[half];
        const bool holds_goal = whole == Part::around(goal_.tile, whole.level);
        for (Index seam = 0; seam < region.seam_size; ++seam) {
            if (holds_goal) lower(seam_costs[seam], 0, goal_.seam_costs_at(whole.level)[seam]);
            for (Index portal = 0; portal < region.table.size(); ++portal) {
                lower(seam_costs[seam], outer[portal], region.seam_row(seam)[portal]);
            }
        }
    }

    void fill_tile(glm::ivec2 place, Index first) {
        const Tile& tile = ground_.tile(place);
        Total* const costs = scratch_.costs.data() + first;
        for (Index node = 0; place == goal_.tile && node < tile.nodes.size(); ++node) {
            lower(costs[node], 0, goal_.costs[0][node]);
        }
        scratch_.next_nodes.resize(scratch_.costs.size());
        spread(tile, costs, scratch_.next_nodes.data() + first, scratch_.tile_queue);
    }

    const Ground& ground_;
    SharedScratch& scratch_;
    End& goal_;
    BlockSearch search_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
