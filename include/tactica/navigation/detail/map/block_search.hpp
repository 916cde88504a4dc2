#pragma once

// A* over the portals between blocks. Each step takes the most promising portal, and crosses the block ahead
// of it to all that block's other portals at once. With no goal to aim at, it is Dijkstra's search.

#include <tactica/navigation/detail/map/ground.hpp>
#include <tactica/navigation/detail/map/scratch.hpp>

#include <algorithm>

namespace TACTICA_NAMESPACE::navigation::detail::map {

class BlockSearch {
public:
    using Visit = BlockScratch::Visit;

    /// The goal, if any, must be filled in up to its block.
    BlockSearch(const Ground& ground, BlockScratch& scratch, const End* goal = nullptr) noexcept
        : ground_(ground), graph_(ground.graph()), scratch_(scratch), goal_(goal),
          goal_block_(goal != nullptr ? block_of(*goal) : no_index),
          cost_a_step_(ground.in_cost_units(static_cast<double>(ground.layer().least_cost))) {}

    /// Ways that cost `bound` or more are of no interest.
    void begin(const End& start, Total bound = no_way<Total>) {
        if (++scratch_.search == 0) {
            scratch_.visits.clear();
            scratch_.search = 1;
        }
        if (scratch_.visits.size() < graph_.portals.size()) scratch_.visits.resize(graph_.portals.size());
        scratch_.queue.reset(graph_.portals.size());
        bound_ = bound;
        leave(block_of(start), 0, start.costs_at(block_level), no_index);
    }

    [[nodiscard]] bool is_finished() const noexcept {
        return scratch_.queue.empty() || scratch_.queue.least_key() >= bound_;
    }

    /// Returns the work: how many portals it weighed.
    Index step() {
        const Visit visit = scratch_.visits[scratch_.queue.pop()];
        const Index block = graph_.portals[visit.entry].block;
        const CostTable& table = ground_.table(ground_.layer().block(block));
        leave(block, visit.cost, table.row(local(visit.entry)), visit.entry);
        return table.size();
    }

    /// Where the best way enters the goal's block, if one has been found.
    [[nodiscard]] Index arrival() const noexcept { return arrival_; }
    /// The entry nearest the goal of all those reached, if any.
    [[nodiscard]] Index most_promising() const noexcept { return most_promising_; }

    /// Null if it has not been reached.
    [[nodiscard]] const Visit* visit_at(Index portal) const noexcept {
        const Visit& visit = scratch_.visits[(std::min)(portal, graph_.portals[portal].twin)];
        return visit.search == scratch_.search ? &visit : nullptr;
    }

    /// A portal's number within its block.
    [[nodiscard]] Index local(Index portal) const noexcept {
        return portal - graph_.first_portals[graph_.portals[portal].block];
    }

private:
    [[nodiscard]] Index block_of(const End& end) const noexcept {
        return static_cast<Index>(ground_.layer().index_of(Part::around(end.tile, block_level)));
    }

    /// Offers each portal of the block, at `base` plus its own of `costs`.
    void leave(Index block, Total base, const Cost* costs, Index previous) {
        const Region& region = ground_.region(ground_.layer().block(block));
        const Index first = graph_.first_portals[block];
        for (Index exit = 0, count = region.table.size(); exit < count; ++exit) {
            if (costs[exit] == no_way<Cost>) continue;
            const Total cost = base + costs[exit];
            const Index entry = graph_.portals[first + exit].twin;
            const Index number = (std::min)(entry, first + exit);
            Visit& visit = scratch_.visits[number];
            const bool is_known = visit.search == scratch_.search;
            if (is_known && visit.cost <= cost) continue;
            visit = {cost, is_known ? visit.estimate : estimate(region.points[exit]), entry, previous,
                     scratch_.search};
            if (cost + visit.estimate < bound_) scratch_.queue.offer(number, cost + visit.estimate);
            if (goal_ != nullptr) weigh(visit);
        }
    }

    [[nodiscard]] Total estimate(Point point) const noexcept {
        if (goal_ == nullptr) return 0;
        return static_cast<Total>(
            static_cast<std::int64_t>(detail::distance(point, goal_->point) * cost_a_step_));
    }

    void weigh(const Visit& visit) noexcept {
        if (visit.estimate < least_estimate_) {
            least_estimate_ = visit.estimate;
            most_promising_ = visit.entry;
        }
        if (graph_.portals[visit.entry].block != goal_block_) return;
        const Cost rest = goal_->costs_at(block_level)[local(visit.entry)];
        if (rest == no_way<Cost> || visit.cost + rest >= bound_) return;
        bound_ = visit.cost + rest;
        arrival_ = visit.entry;
    }

    const Ground& ground_;
    const BlockGraph& graph_;
    BlockScratch& scratch_;
    const End* goal_;
    Index goal_block_;
    double cost_a_step_;
    Total bound_ = no_way<Total>;
    Index arrival_ = no_index;
    Index most_promising_ = no_index;
    Total least_estimate_ = no_way<Total>;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
