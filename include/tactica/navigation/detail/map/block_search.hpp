#pragma once

// Searches over the portals between blocks. Each step takes the most promising portal, and crosses the block
// ahead of it to all that block's other portals at once.
//
// A shared search is Dijkstra's, from the goal. A single path takes two searches, one from each end, which
// together weigh about half as many portals as one would. They are A* with the estimates of both averaged, so
// that they agree on what each way costs, and may stop once their next keys add up to the best way found.

#include <tactica/navigation/detail/map/ground.hpp>
#include <tactica/navigation/detail/map/scratch.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail::map {

class BlockSearch {
public:
    using Visit = BlockScratch::Visit;

    BlockSearch(const Ground& ground, BlockScratch& scratch) noexcept
        : ground_(ground), graph_(ground.graph()), scratch_(scratch) {}

    /// Forgets the last search.
    void clear() {
        if (++scratch_.search == 0) {
            scratch_.visits.clear();
            scratch_.offer_searches.clear();
            scratch_.search = 1;
        }
        scratch_.visits.resize(graph_.portals.size());
        scratch_.offers.resize(graph_.portals.size());
        scratch_.offer_searches.resize(graph_.first_portals.size());
        scratch_.queue.reset(graph_.portals.size());
    }

    /// The end must be filled in up to its block. `on_better(number, visit, point)` is told of each better
    /// way to a portal, and queues that number if the search should go on from there.
    void begin(const End& end, const auto& on_better) {
        const std::size_t block = ground_.layer().index_of(Part::around(end.tile, block_level));
        leave(static_cast<Index>(block), 0, end.costs_at(block_level), no_index, on_better);
    }

    /// Returns the work: how many portals it weighed.
    Index step(const auto& on_better) {
        const Visit visit = scratch_.visits[scratch_.queue.pop()];
        const Index block = graph_.portals[visit.entry].block;
        const CostTable& table = ground_.block(block).table;
        leave(block, visit.cost, table.row(local(visit.entry)), visit.entry, on_better);
        return table.size();
    }

    [[nodiscard]] Queue& queue() const noexcept { return scratch_.queue; }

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
    /// Offers each portal of the block a way that costs `base` plus its own of `costs`.
    void leave(Index block, Total base, const Cost* costs, Index previous, const auto& on_better) {
        const Region& region = ground_.block(block);
        const Index first = graph_.first_portals[block];
        Total* const offers = offers_of(block, region.table.size());
        for (const Index exit : bettered(offers, base, {costs, region.table.size()})) {
            if (costs[exit] == no_way<Cost>) continue;
            const Total cost = base + costs[exit];
            const Index entry = graph_.portals[first + exit].twin;
            const Index number = (std::min)(entry, first + exit);
            Visit& visit = scratch_.visits[number];
            if (visit.search != scratch_.search || cost < visit.cost) {
                visit = {cost, entry, previous, scratch_.search};
                on_better(number, visit, region.points[exit]);
            }
            offers[exit] = visit.cost;
        }
    }

    [[nodiscard]] Total* offers_of(Index block, Index count) noexcept {
        Total* const offers = scratch_.offers.data() + graph_.first_portals[block];
        if (std::exchange(scratch_.offer_searches[block], scratch_.search) != scratch_.search) {
            std::fill_n(offers, count, no_way<Total>);
        }
        return offers;
    }

    /// Lists the portals for which `base` plus their own of `costs` beats their offer, without a branch.
    [[nodiscard]] std::span<const Index> bettered(const Total* offers, Total base,
                                                  std::span<const Cost> costs) {
        if (scratch_.bettered.size() < costs.size()) scratch_.bettered.resize(costs.size());
        Index* const list = scratch_.bettered.data();
        std::size_t count = 0;
        TACTICA_DETAIL_UNROLL
        for (std::size_t exit = 0; exit < costs.size(); ++exit) {
            list[count] = static_cast<Index>(exit);
            count += base + costs[exit] < offers[exit] ? 1U : 0U;
        }
        return {list, count};
    }

    const Ground& ground_;
    const BlockGraph& graph_;
    BlockScratch& scratch_;
};

class TwoWaySearch {
public:
    /// Both ends must be filled in up to their blocks. Ways that cost `bound` or more are of no interest.
    TwoWaySearch(const Ground& ground, PathScratch& scratch, Total bound)
        : searches_{BlockSearch(ground, scratch.blocks[0]), BlockSearch(ground, scratch.blocks[1])},
          ends_{scratch.start.point, scratch.goal.point},
          cost_a_step_(ground.in_cost_units(static_cast<double>(ground.layer().least_cost))),
          whole_estimate_(estimate(ends_[0], ends_[1])), bound_(bound) {
        for (BlockSearch& search : searches_) search.clear();
        searches_[0].begin(scratch.start, Weigher{*this, 0});
        searches_[1].begin(scratch.goal, Weigher{*this, 1});
    }

    [[nodiscard]] bool is_finished() const noexcept {
        const Queue& one = searches_[0].queue();
        const Queue& other = searches_[1].queue();
        return one.empty() || other.empty() ||
               (one.least_key() + other.least_key()) / 2 >= bound_ + whole_estimate_;
    }

    /// Returns the work.
    Index step() {
        const std::size_t side = searches_[1].queue().size() < searches_[0].queue().size() ? 1 : 0;
        return searches_[side].step(Weigher{*this, side});
    }

    [[nodiscard]] const BlockSearch& from_start() const noexcept { return searches_[0]; }
    [[nodiscard]] const BlockSearch& from_goal() const noexcept { return searches_[1]; }
    /// The portal where the two meet on the best way, if one has been found.
    [[nodiscard]] Index junction() const noexcept { return junction_; }
    /// The portal nearest the goal of all those reached from the start, if any.
    [[nodiscard]] Index most_promising() const noexcept { return most_promising_; }

private:
    struct Weigher {
        TwoWaySearch& search;
        std::size_t side;

        void operator()(Index portal, const BlockSearch::Visit& visit, Point point) const {
            search.weigh(side, portal, visit.cost, point);
        }
    };

    /// No way between the points costs less.
    [[nodiscard]] Total estimate(Point from, Point to) const noexcept {
        return static_cast<Total>(static_cast<std::int64_t>(detail::distance(from, to) * cost_a_step_));
    }

    void weigh(std::size_t side, Index portal, Total cost, Point point) {
        const Total ahead = estimate(point, ends_[1 - side]);
        if (side == 0 && ahead < least_ahead_) {
            least_ahead_ = ahead;
            most_promising_ = portal;
        }
        if (cost + ahead >= bound_) return;
        const BlockSearch::Visit* const rest = searches_[1 - side].visit_at(portal);
        if (rest != nullptr && cost + rest->cost < bound_) {
            bound_ = cost + rest->cost;
            junction_ = portal;
        }
        // Keys are doubled, and raised by the whole estimate, so that they are whole and not below 0.
        searches_[side].queue().offer(portal,
                                      2 * cost + ahead + whole_estimate_ - estimate(point, ends_[side]));
    }

    std::array<BlockSearch, 2> searches_;
    std::array<Point, 2> ends_;
    double cost_a_step_;
    Total whole_estimate_;
    Total bound_;
    Index junction_ = no_index;
    Index most_promising_ = no_index;
    Total least_ahead_ = no_way<Total>;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
