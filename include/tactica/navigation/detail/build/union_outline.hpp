#pragma once

// The outline of the ground that at least one face covers, from a mended graph of sides. A line sweeps up
// through the points, and keeps the sides that it crosses in order from left to right. The number of faces
// over the ground on either hand of a new side follows from its neighbour on the left. A side is a wall if
// that number is above 0 on just one hand. Round each point, the walls then leave and arrive by turns, and
// each that leaves makes a corner with the next counter-clockwise.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/build/outline.hpp>
#include <tactica/navigation/detail/build/side_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

class UnionOutliner {
public:
    UnionOutliner(const SideGraph& graph, StdVector<Repair>& repairs)
        : graph_(graph), repairs_(repairs), states_(graph.sides.size()) {}

    [[nodiscard]] Outline run() && {
        outline_.points.reserve(graph_.sides.size());
        for (Index vertex = 0, side = 0; vertex < count_of(graph_.points); ++vertex) {
            starting_.clear();
            for (; side < count_of(graph_.sides) && graph_.sides[side].from == vertex; ++side)
                starting_.push_back(side);
            visit(vertex);
        }
        outline_.next.resize(outline_.points.size());
        outline_.previous.resize(outline_.points.size());
        for (const SideState& wall : states_) {
            if (wall.start == no_index) continue;
            outline_.next[wall.start] = wall.end;
            outline_.previous[wall.end] = wall.start;
        }
        return in_sweep_order(std::move(outline_), 0);
    }

private:
    struct SideState {
        int faces_on_right = 0;
        /// If it is a wall, the outline's vertices at its ends.
        Index start = no_index;
        Index end = no_index;
    };

    /// A wall at the current point.
    struct Spoke {
        Index side;
        bool is_leaving;
    };

    void visit(Index vertex) {
        const Point point = graph_.point(vertex);
        const auto top_of = [&](Index side) { return graph_.point(graph_.sides[side].to); };
        const auto ends_here = [&](Index side) { return graph_.sides[side].to == vertex; };
        const auto first = std::partition_point(crossed_.begin(), crossed_.end(), [&](Index side) {
            return !ends_here(side) && turn(graph_.point(graph_.sides[side].from), top_of(side), point) < 0;
        });
        const auto last = std::find_if_not(first, crossed_.end(), ends_here);
        std::sort(starting_.begin(), starting_.end(),
                  [&](Index a, Index b) { return a != b && turn(point, top_of(a), top_of(b)) < 0; });
        count_faces(first == crossed_.begin() ? 0 : states_[*(first - 1)].faces_on_right);

        spokes_.clear();
        std::for_each(starting_.rbegin(), starting_.rend(), [&](Index side) { add_spoke(side, true); });
        std::for_each(first, last, [&](Index side) { add_spoke(side, false); });
        add_corners(vertex);
        if (static_cast<std::size_t>(last - first) == starting_.size()) {
            std::copy(starting_.begin(), starting_.end(), first);
        } else {
            crossed_.insert(crossed_.erase(first, last), starting_.begin(), starting_.end());
        }
    }

    void count_faces(int faces) {
        for (const Index index : starting_) {
            const FaceSide& side = graph_.sides[index];
            if ((std::max)(faces, faces - side.rise) > 1)
                repairs_.push_back({Flaw::overlap, side.face, graph_.points[side.from]});
            states_[index].faces_on_right = faces -= side.rise;
        }
    }

    /// A wall has the ground on its left, so it runs up the side or down it.
    void add_spoke(Index side, bool starts_here) {
        const bool is_ground_on_right = states_[side].faces_on_right > 0;
        const bool is_ground_on_left = states_[side].faces_on_right + graph_.sides[side].rise > 0;
        if (is_ground_on_left != is_ground_on_right)
            spokes_.push_back({side, is_ground_on_left == starts_here});
    }

    void add_corners(Index vertex) {
        for (std::size_t spoke = 0; spoke < spokes_.size(); ++spoke) {
            if (!spokes_[spoke].is_leaving) continue;
            const Spoke& arriving = spokes_[spoke + 1 == spokes_.size() ? 0 : spoke + 1];
            TACTICA_ASSERT(!arriving.is_leaving);
            states_[spokes_[spoke].side].start = states_[arriving.side].end = count_of(outline_.points);
            outline_.points.push_back(graph_.points[vertex]);
        }
    }

    const SideGraph& graph_;
    StdVector<Repair>& repairs_;
    StdVector<SideState> states_; ///< By side.
    StdVector<Index> crossed_;    ///< The sides on the sweep line, from left to right.
    StdVector<Index> starting_;   ///< Those that start at the current point.
    StdVector<Spoke> spokes_;     ///< Counter-clockwise.
    Outline outline_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
