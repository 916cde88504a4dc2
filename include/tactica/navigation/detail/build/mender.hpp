#pragma once

// Mends a graph of sides until no two cross, and no point comes within the tolerance of a side that does not
// end there. A round looks at every pair of sides that are close:
//  - ends that lie together are welded, which closes a seam;
//  - a side is split where another's end lies on it, which is a T-junction;
//  - sides that cross are both split at a new point.
// Sides that now have the same ends are merged. Each of these moves a side a little, and perhaps into
// another, so rounds go on until one finds nothing. For a sound mesh that is the first. Every change replaces
// a side by a chain between the same ends, so the loops round the ground stay closed however the new points
// are rounded.

#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/navigation/detail/build/near_pairs.hpp>
#include <tactica/navigation/detail/build/side_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <tuple>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

class Mender {
public:
    Mender(SideGraph& graph, double tolerance, StdVector<Repair>& repairs) noexcept
        : graph_(graph), tolerance_(tolerance), repairs_(repairs), given_points_(count_of(graph.points)),
          most_pieces_(pieces_a_side * graph.sides.size() + spare_pieces) {}

    /// Leaves the points sorted.
    [[nodiscard]] Result<> run() && {
        for (int round = 1; round <= most_mending_rounds; ++round) {
            if (!find_flaws()) {
                return make_error("the faces cross or touch too often: their sides would make over ",
                                  most_pieces_, " pieces");
            }
            if (!has_welds_ && cuts_.empty()) {
                if (round > 1) sort_points(graph_);
                return {};
            }
            weld();
            split_sides();
            merge_sides(graph_);
            if (round % rounds_a_tolerance == 0) tolerance_ *= 2;
        }
        return make_error("the faces are too tangled to mend near face ", last_flawed_face_);
    }

private:
    /// A point at which a side is to be split.
    struct Cut {
        Index side;
        double along; ///< Orders the cuts of one side.
        Index vertex;

        bool operator<(const Cut& other) const noexcept {
            return std::tie(side, along, vertex) < std::tie(other.side, other.along, other.vertex);
        }
    };

    /// False if there are too many.
    [[nodiscard]] bool find_flaws() {
        cuts_.clear();
        has_welds_ = false;
        welds_.resize(graph_.points.size());
        std::iota(welds_.begin(), welds_.end(), Index{0});
        StdVector<Box> boxes(graph_.sides.size());
        for (std::size_t side = 0; side < boxes.size(); ++side) {
            boxes[side].include(graph_.points[graph_.sides[side].from]);
            boxes[side].include(graph_.points[graph_.sides[side].to]);
            boxes[side] = grown(boxes[side], tolerance_);
        }
        return NearPairs(boxes).for_each([&](Index a, Index b) {
            compare(a, b);
            return graph_.sides.size() + cuts_.size() <= most_pieces_;
        });
    }

    void compare(Index a, Index b) {
        const FaceSide first = graph_.sides[a];
        const FaceSide second = graph_.sides[b];
        // A crossing beside a weld or a T-junction may be gone once that is mended.
        const int touches =
            touch(a, second.from) + touch(a, second.to) + touch(b, first.from) + touch(b, first.to);
        if (touches > 0) return;
        const auto point = crossing(graph_.point(first.from), graph_.point(first.to),
                                    graph_.point(second.from), graph_.point(second.to));
        if (!point) return;
        const Index vertex = count_of(graph_.points);
        graph_.points.push_back(rounded(*point));
        welds_.push_back(vertex);
        cut(a, vertex);
        cut(b, vertex);
    }

    /// 1 if the vertex lies on the side, or is one of its ends.
    int touch(Index index, Index vertex) {
        const FaceSide& side = graph_.sides[index];
        if (vertex == side.from || vertex == side.to) return 1;
        const Point from = graph_.point(side.from);
        const Point to = graph_.point(side.to);
        const Point point = graph_.point(vertex);
        const double reach = tolerance_ * tolerance_;
        const double length = detail::distance_squared(from, to);
        const double offset = turn(from, to, point);
        if (offset * offset > reach * length) return 0;
        const double to_start = detail::distance_squared(point, from);
        const double to_end = detail::distance_squared(point, to);
        if ((std::min)(to_start, to_end) <= reach) {
            const auto [low, high] = std::minmax({vertex, to_start <= to_end ? side.from : side.to});
            welds_[high] = (std::min)(welds_[high], low);
            has_welds_ = true;
            return 1;
        }
        // Both pieces must be shorter than the side, or splits could go round in a circle.
        if ((std::max)(to_start, to_end) >= length) return 0;
        cut(index, vertex);
        return 1;
    }

    void cut(Index index, Index vertex) {
        const FaceSide& side = graph_.sides[index];
        cuts_.push_back(
            {index, detail::distance_squared(graph_.point(side.from), graph_.point(vertex)), vertex});
    }

    /// A point moves only on to one that stays, so that a row of close points cannot all slide to one end.
    void weld() noexcept {
        for (Index vertex = 0; vertex < count_of(welds_); ++vertex) {
            if (welds_[welds_[vertex]] != welds_[vertex]) welds_[vertex] = vertex;
        }
    }

    void split_sides() {
        std::sort(cuts_.begin(), cuts_.end());
        StdVector<FaceSide> pieces;
        pieces.reserve(graph_.sides.size() + cuts_.size());
        auto next_cut = cuts_.begin();
        for (Index index = 0; index < count_of(graph_.sides); ++index) {
            const FaceSide& side = graph_.sides[index];
            Index from = welds_[side.from];
            for (; next_cut != cuts_.end() && next_cut->side == index; ++next_cut) {
                const Index to = welds_[next_cut->vertex];
                pieces.push_back({std::exchange(from, to), to, side.rise, side.face});
                report(Flaw::t_junction, side.face, next_cut->vertex);
            }
            pieces.push_back({from, welds_[side.to], side.rise, side.face});
            for (const Index end : {side.from, side.to}) {
                if (welds_[end] != end) report(Flaw::seam, side.face, end);
            }
        }
        graph_.sides = std::move(pieces);
    }

    /// What happens at a crossing is part of an overlap, which is reported when the ground is outlined.
    void report(Flaw flaw, Index face, Index vertex) {
        last_flawed_face_ = face;
        if (vertex < given_points_) repairs_.push_back({flaw, face, graph_.points[vertex]});
    }

    SideGraph& graph_;
    double tolerance_;
    StdVector<Repair>& repairs_;
    Index given_points_; ///< Points from this number on are crossings.
    std::size_t most_pieces_;
    StdVector<Index> welds_; ///< By point: where it moves to, which has no higher number.
    StdVector<Cut> cuts_;
    bool has_welds_ = false;
    Index last_flawed_face_ = 0;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
