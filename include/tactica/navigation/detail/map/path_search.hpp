#pragma once

// One path. Both ends are joined to the graph and raised level by level. In each region that holds them both,
// the way through its seam is a candidate, and raising stops once no way out of the region could be cheaper.
// Otherwise the search over blocks joins them. The best way is traced to points, and straightened.

#include <tactica/navigation/detail/map/block_search.hpp>
#include <tactica/navigation/detail/map/ends.hpp>
#include <tactica/navigation/detail/map/nearest.hpp>
#include <tactica/navigation/detail/map/straighten.hpp>
#include <tactica/navigation/detail/map/tracer.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail::map {

class PathSearch {
public:
    PathSearch(const Ground& ground, PathScratch& scratch, SearchLimit limit) noexcept
        : ground_(ground), frame_(ground.frame()), scratch_(scratch), start_(scratch.start),
          goal_(scratch.goal), route_(scratch.routes.route), tracer_(ground, route_), limit_(limit) {}

    /// Both points must be finite, and the path empty.
    [[nodiscard]] Reach find(glm::vec2 from, glm::vec2 to, Path& path) {
        const Point wanted = frame_.to_steps(to);
        const std::optional<Point> start = settle(ground_, frame_.to_steps(from));
        if (!start) return Reach::absent;
        find_route(*start, *settle(ground_, wanted), wanted);
        if (route_.empty()) return Reach::absent;
        path.points.push_back(in_place_of(frame_, from, *start));
        for (std::size_t i = 1; i + 1 < route_.size(); ++i)
            path.points.push_back(frame_.to_metres(route_[i].point));
        path.points.push_back(in_place_of(frame_, to, route_.back().point));
        path.points.erase(std::unique(path.points.begin(), path.points.end()), path.points.end());
        if (path.points.size() == 1) path.points.push_back(path.points.front());
        const Reach reach = are_together(route_.back().point, wanted) ? Reach::complete : Reach::partial;
        return absent_if_longer(reach, limit_.length, path);
    }

private:
    /// The cheapest way found within one block: through a node of the tile at level 0, or through a seam.
    struct Meeting {
        Cost cost = no_way<Cost>;
        int level = 0;
        /// `no_index` for a straight line.
        Index at = no_index;
    };

    /// Leaves the route empty if it would be too long.
    void find_route(Point start, Point goal, Point wanted) {
        route_.clear();
        const std::optional<double> straight = straight_cost(start, goal);
        const double least = detail::distance(start, goal) * static_cast<double>(ground_.layer().least_cost);
        if (!straight || *straight > least + corner_worth * frame_.cell) {
            attach(ground_, start, start_, scratch_.tile_queue);
            attach(ground_, goal, goal_, scratch_.tile_queue);
            if (!are_connected()) move_goal_within_reach(wanted);
            join_ends();
            if (!route_.empty()) Straightener(ground_, scratch_.routes).run();
            if (!straight || (!route_.empty() && route_.back().point == goal && route_cost() < *straight))
                return;
        }
        route_.assign({{start}, {goal}});
    }

    /// Nothing if a wall is in the way.
    [[nodiscard]] std::optional<double> straight_cost(Point from, Point to) const noexcept {
        if (ground_.cast(from, to, search_tolerance).wall != nullptr) return std::nullopt;
        return ground_.cost(from, to);
    }

    [[nodiscard]] double route_cost() const noexcept {
        double cost = 0;
        for (std::size_t i = 1; i < route_.size(); ++i)
            cost += ground_.cost(route_[i - 1].point, route_[i].point);
        return cost;
    }

    [[nodiscard]] bool are_connected() const noexcept {
        const std::optional<Island> island = island_of(ground_, start_);
        return island ? island == island_of(ground_, goal_) : meet_in_tile().cost != no_way<Cost>;
    }

    void move_goal_within_reach(Point wanted) {
        const std::optional<Island> island = island_of(ground_, start_);
        const auto enters = [&](const Part& part) {
            if (part == Part::around(start_.tile, part.level)) return true;
            return island && (part.level > block_level || reaches(*island, part));
        };
        std::optional<glm::ivec2> marked;
        const auto accepts = [&](Point point) {
            const glm::ivec2 place = frame_.tile_at(point);
            if (marked != place) mark_reached_nodes(island, place);
            marked = place;
            return sees_reached_node(place, point);
        };
        const std::optional<Point> nearest = NearestWall(ground_, wanted, enters, accepts).find();
        attach(ground_, nearest.value_or(start_.point), goal_, scratch_.tile_queue);
    }

    /// Gives a cost to those of the tile's nodes that the start can reach. It borrows the goal's memory.
    void mark_reached_nodes(const std::optional<Island>& island, glm::ivec2 place) {
        const Tile& tile = ground_.tile(place);
        StdVector<Cost>& costs = goal_.costs[0];
        costs.assign(tile.nodes.size(), no_way<Cost>);
        if (place == start_.tile) costs = start_.costs[0];
        for (Index portal = 0; island && portal < tile.table.size(); ++portal) {
            if (island_of(ground_, {0, place}, portal) == island) costs[portal] = 0;
        }
        goal_.next_nodes.resize(costs.size());
        spread(tile, costs.data(), goal_.next_nodes.data(), scratch_.tile_queue);
    }

    [[nodiscard]] bool sees_reached_node(glm::ivec2 place, Point point) const noexcept {
        const Tile& tile = ground_.tile(place);
        for (Index node = 0; node < tile.nodes.size(); ++node) {
            if (goal_.costs[0][node] != no_way<Cost> && can_link(tile, point, tile.nodes[node])) return true;
        }
        return place == start_.tile && is_clear(tile, start_.point, point);
    }

    /// Whether the island has one of the part's portals.
    [[nodiscard]] bool reaches(const Island& island, const Part& part) const noexcept {
        const CostTable& table = ground_.table(part);
        for (Index portal = 0; portal < table.size(); ++portal) {
            const bool is_first_of_piece = first_way(table.row(portal), portal) == portal;
            if (is_first_of_piece && island_of(ground_, part, portal) == island) return true;
        }
        return false;
    }

    [[nodiscard]] Meeting meet_in_tile() const noexcept {
        Meeting best;
        if (start_.tile != goal_.tile) return best;
        const Tile& tile = ground_.tile(start_.tile);
        if (is_clear(tile, start_.point, goal_.point))
            best.cost = ground_.link_cost(tile, start_.point, goal_.point);
        meet(best, 0, start_.costs[0], goal_.costs[0]);
        return best;
    }

    static void meet(Meeting& best, int level, std::span<const Cost> from_start,
                     std::span<const Cost> to_goal) {
        for (Index at = 0; at < from_start.size(); ++at) {
            if (from_start[at] + to_goal[at] < best.cost) best = {from_start[at] + to_goal[at], level, at};
        }
    }

    /// The least that it costs to leave the highest part that is filled in.
    [[nodiscard]] Cost cost_of_leaving(const End& end) const noexcept {
        const Cost* const costs = end.costs_at(end.level);
        const Index portals = ground_.table(Part::around(end.tile, end.level)).size();
        return portals == 0 ? no_way<Cost> : *std::min_element(costs, costs + portals);
    }

    void join_ends() {
        Meeting best = meet_in_tile();
        while (best.cost == no_way<Cost> || best.cost > cost_of_leaving(start_) + cost_of_leaving(goal_)) {
            if (start_.level == block_level) return cross_blocks(best);
            raise(ground_, start_);
            raise(ground_, goal_);
            const int level = start_.level;
            if (Part::around(start_.tile, level) != Part::around(goal_.tile, level)) continue;
            meet(best, level, start_.seam_costs_at(level), goal_.seam_costs_at(level));
        }
        trace(best);
    }

    void trace(const Meeting& meeting) {
        for (const End* end : {&start_, &goal_}) {
            std::reverse(route_.begin(), route_.end());
            if (meeting.at == no_index) {
                tracer_.add({end->point});
            } else if (meeting.level == 0) {
                tracer_.to_end(*end, 0, meeting.at);
            } else {
                tracer_.from_seam_to_end(*end, meeting.level, meeting.at);
            }
        }
    }

    /// No route that costs this much straightens into a path within the limit of length.
    [[nodiscard]] Total cost_past_limit() const noexcept {
        const double length = static_cast<double>(limit_.length) * frame_.steps_a_metre();
        const double steps = length * route_stretch + route_slack * frame_.cell;
        const double cost = ground_.in_cost_units(steps) * static_cast<double>(ground_.layer().greatest_cost);
        return detail::is_finite(limit_.length)
                   ? static_cast<Total>(std::clamp(cost, 0.0, static_cast<double>(no_way<Total>) / 2))
                   : no_way<Total>;
    }

    void cross_blocks(const Meeting& within) {
        const bool has_way = within.cost != no_way<Cost>;
        TwoWaySearch search(ground_, scratch_,
                            (std::min)(has_way ? within.cost : no_way<Total>, cost_past_limit()));
        while (!search.is_finished() && scratch_.work < limit_.work) scratch_.work += search.step();
        if (search.junction() != no_index) {
            trace_back(search.from_start(), search.junction(), start_);
            std::reverse(route_.begin(), route_.end());
            trace_back(search.from_goal(), search.junction(), goal_);
        } else if (has_way) {
            trace(within);
        } else if (!search.is_finished()) {
            trace_back(search.from_start(), search.most_promising(), start_);
            std::reverse(route_.begin(), route_.end());
        }
    }

    /// Appends the way from a portal back to the end that the search began at.
    void trace_back(const BlockSearch& search, Index portal, const End& end) {
        const BlockGraph& graph = ground_.graph();
        for (;;) {
            const BlockSearch::Visit& visit = *search.visit_at(portal);
            const Index exit = graph.portals[visit.entry].twin;
            if (visit.previous == no_index) return tracer_.to_end(end, block_level, search.local(exit));
            portal = visit.previous;
            tracer_.across(ground_.layer().block(graph.portals[exit].block), search.local(exit),
                           search.local(portal));
        }
    }

    const Ground& ground_;
    const Frame& frame_;
    PathScratch& scratch_;
    End& start_;
    End& goal_;
    StdVector<Waypoint>& route_;
    Tracer tracer_;
    SearchLimit limit_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
