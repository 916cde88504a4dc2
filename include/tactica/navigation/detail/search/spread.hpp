#pragma once

// The search with no goal, which is Dijkstra's: it spreads from its start over a whole island, nearest first.
// Landmarks keep its distance to each vertex. A shared search keeps every funnel that entered each triangle,
// and the best of those gives the shortest way back from any point there.

#include <tactica/navigation/detail/search/funnel_search.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail {

/// The target of a search for every vertex.
class EveryVertex {
public:
    static constexpr bool needs_every_vertex = true;

    EveryVertex(const Surface& surface, const PathTree& tree) noexcept : surface_(surface), tree_(tree) {}

    [[nodiscard]] static double bound() noexcept { return endless; }
    [[nodiscard]] static bool enter(Index /*triangle*/, const Funnel& /*funnel*/) noexcept { return true; }
    [[nodiscard]] Index exits_of(Index triangle) const noexcept {
        return surface_.triangles[triangle].open_sides();
    }

    /// No point of the mouth is nearer.
    [[nodiscard]] double estimate(const Funnel& funnel) const noexcept {
        const PathNode& left = tree_[funnel.left];
        const PathNode& right = tree_[funnel.right];
        const Point nearest = detail::nearest_on_segment(tree_[funnel.apex].point, left.point, right.point);
        return (std::max)(tree_.distance_via(funnel.apex, nearest),
                          (left.distance + right.distance - tree_.width_of(funnel)) / 2);
    }

private:
    const Surface& surface_;
    const PathTree& tree_;
};

/// The target of a search for every point.
class EveryPoint : public EveryVertex {
public:
    EveryPoint(const Surface& surface, SharedState& state) noexcept
        : EveryVertex(surface, state.search.tree), state_(state) {}

    // NOLINTNEXTLINE(readability-make-member-function-const): it writes to the search's state
    bool enter(Index triangle, const Funnel& funnel) {
        Index& first = state_.first_arrivals.at(triangle, no_index);
        state_.arrivals.push_back({funnel, first});
        first = count_of(state_.arrivals) - 1;
        return true;
    }

private:
    SharedState& state_;
};

/// The first node on the shortest way from a place back to the start. Nothing while a route that is still
/// queued could prove shorter, or if the place is out of reach.
[[nodiscard]] inline std::optional<Index> first_node_back(const SharedState& state,
                                                          const Place& place) noexcept {
    if (place.triangle == state.search.start_triangle) return 0;
    const PathTree& tree = state.search.tree;
    std::optional<Index> best;
    double least = state.search.queue.least_estimate();
    for (Index arrival = state.first_arrivals.value_or(place.triangle, no_index); arrival != no_index;
         arrival = state.arrivals[arrival].next) {
        const Index bend = tree.bend_towards(state.arrivals[arrival].funnel, place.point);
        const double distance = tree.distance_via(bend, place.point);
        if (distance >= least) continue;
        least = distance;
        best = bend;
    }
    return best;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
