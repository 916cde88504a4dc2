#pragma once

// Fills an outline with triangles in one sweep (Hertel and Mehlhorn, 1983). A line moves up through the
// vertices, and the walls that it crosses cut it into strips of ground. Each strip has a front: a chain of
// vertices from its left wall to its right, below which all is filled. A new vertex opens, splits, merges,
// extends or finishes strips, and adds a triangle over each piece of front that it can see. The triangles
// come out long and thin, and flips then round them.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/build/outline.hpp>
#include <tactica/navigation/detail/build/topology.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

/// A wall is named by the vertex it starts from.
class Triangulator {
public:
    explicit Triangulator(const Outline& outline) : outline_(outline), owners_(outline.points.size()) {
        links_.reserve(outline.points.size() * 3 / 2);
        triangles_.reserve(outline.points.size() * 9 / 8);
    }

    [[nodiscard]] StdVector<Triangle> run() && {
        for (Index vertex = 0; vertex < count_of(outline_.points); ++vertex) visit(vertex);
        return std::move(triangles_);
    }

private:
    /// A vertex of a front.
    struct Link {
        Index vertex;
        Index left = no_index;
        Index right = no_index;
    };

    /// The ground between two walls that cross the sweep line.
    struct Strip {
        Index left_wall;
        Index right_wall;
        Index leftmost;
        Index rightmost;
        Index newest;
    };

    void visit(Index vertex) {
        const Index previous = outline_.previous[vertex];
        const Index next = outline_.next[vertex];
        const bool is_convex = turn(point(previous), point(vertex), point(next)) > 0;
        if (previous > vertex && next > vertex) {
            is_convex ? open(vertex) : split(vertex);
        } else if (previous < vertex && next < vertex) {
            is_convex ? finish(vertex) : merge(vertex);
        } else if (previous > vertex) {
            extend_left(owners_[vertex], vertex);
            set_walls(owners_[vertex], previous, strips_[owners_[vertex]].right_wall);
        } else {
            extend_right(owners_[previous], vertex);
            set_walls(owners_[previous], strips_[owners_[previous]].left_wall, vertex);
        }
    }

    void open(Index vertex) {
        const Index link = add_link({vertex});
        active_.insert(first_not_left_of(vertex), count_of(strips_));
        strips_.push_back({no_index, no_index, link, link, link});
        set_walls(count_of(strips_) - 1, outline_.previous[vertex], vertex);
    }

    void finish(Index vertex) {
        extend_left(owners_[vertex], vertex);
        retire(owners_[vertex], vertex);
    }

    /// The front is cut at its newest vertex, which `vertex` is sure to see.
    void split(Index vertex) {
        const auto position = first_not_left_of(vertex);
        const Index left = *(position - 1);
        const Index right = count_of(strips_);
        const Strip whole = strips_[left];
        const Link cut = links_[whole.newest];
        const Index copy = add_link({cut.vertex, no_index, cut.right});
        if (cut.right != no_index) links_[cut.right].left = copy;
        links_[whole.newest].right = no_index;
        strips_[left].rightmost = whole.newest;
        strips_.push_back({no_index, no_index, copy, cut.right == no_index ? copy : whole.rightmost, copy});
        active_.insert(position, right);
        extend_right(left, vertex);
        extend_left(right, vertex);
        set_walls(left, whole.left_wall, vertex);
        set_walls(right, outline_.previous[vertex], whole.right_wall);
    }

    void merge(Index vertex) {
        const Index left = owners_[outline_.previous[vertex]];
        const Index right = owners_[vertex];
        extend_right(left, vertex);
        extend_left(right, vertex);
        const Index joint = strips_[left].rightmost;
        const Index rest = links_[strips_[right].leftmost].right;
        links_[joint].right = rest;
        links_[rest].left = joint;
        strips_[left].rightmost = strips_[right].rightmost;
        set_walls(left, strips_[left].left_wall, strips_[right].right_wall);
        retire(right, vertex);
    }

    void extend_left(Index strip, Index vertex) {
        Index link = strips_[strip].leftmost;
        while (links_[link].right != no_index && fill(vertex, link, links_[link].right))
            link = links_[link].right;
        const Index added = add_link({vertex, no_index, link});
        links_[link].left = strips_[strip].leftmost = strips_[strip].newest = added;
    }

    void extend_right(Index strip, Index vertex) {
        Index link = strips_[strip].rightmost;
        while (links_[link].left != no_index && fill(vertex, links_[link].left, link))
            link = links_[link].left;
        const Index added = add_link({vertex, link, no_index});
        links_[link].right = strips_[strip].rightmost = strips_[strip].newest = added;
    }

    /// Adds the triangle over a piece of front, if `vertex` sees it.
    bool fill(Index vertex, Index left_link, Index right_link) {
        const Index left = links_[left_link].vertex;
        const Index right = links_[right_link].vertex;
        if (turn(point(left), point(right), point(vertex)) <= 0) return false;
        triangles_.push_back({.corners = {welded(left), welded(right), welded(vertex)}});
        return true;
    }

    [[nodiscard]] Index welded(Index vertex) const noexcept {
        while (vertex > 0 && outline_.points[vertex - 1] == outline_.points[vertex]) --vertex;
        return vertex;
    }

    [[nodiscard]] StdVector<Index>::iterator first_not_left_of(Index vertex) {
        return std::partition_point(active_.begin(), active_.end(), [&](Index strip) {
            const Index wall = strips_[strip].left_wall;
            // A compiler that fuses would not give 0 for a wall that ends here.
            const Point end = point(outline_.next[wall]);
            return end != point(vertex) && turn(point(wall), end, point(vertex)) > 0;
        });
    }

    void retire(Index strip, Index vertex) {
        const auto position = std::find(first_not_left_of(vertex), active_.end(), strip);
        TACTICA_ASSERT(position != active_.end());
        active_.erase(position);
    }

    void set_walls(Index strip, Index left, Index right) noexcept {
        strips_[strip].left_wall = left;
        strips_[strip].right_wall = right;
        owners_[left] = owners_[right] = strip;
    }

    Index add_link(const Link& link) {
        links_.push_back(link);
        return count_of(links_) - 1;
    }

    [[nodiscard]] Point point(Index vertex) const noexcept { return widened(outline_.points[vertex]); }

    const Outline& outline_;
    StdVector<Index> owners_; ///< The strip beside each wall.
    StdVector<Link> links_;
    StdVector<Strip> strips_;
    StdVector<Index> active_; ///< The strips on the sweep line, from left to right.
    StdVector<Triangle> triangles_;
};

/// The constrained Delaunay triangles of an outline, joined. A sweep that meets a long row of obstacles all
/// at once joins it to the row before by a fan, which takes flips by the square of the row's length. So if
/// the flips mount up, it starts again on a slant.
[[nodiscard]] inline Surface triangulate(Outline outline) {
    for (std::size_t attempt = 0;; ++attempt) {
        Surface surface;
        surface.triangles = Triangulator(outline).run();
        surface.points = outline.points;
        join_neighbours(surface);
        if (make_delaunay(surface, attempt < sweep_slants.size())) return surface;
        outline = in_sweep_order(std::move(outline), sweep_slants[attempt]);
    }
}

} // namespace TACTICA_NAMESPACE::navigation::detail
