#pragma once

// The funnel algorithm (Lee and Preparata, 1984). Take a chain of triangles from the start to some side. The
// shortest paths through the chain to the side's two ends run together as far as a point called the apex, and
// then curve apart. They enclose a funnel, whose mouth is the side. The shortest path to any point of the
// mouth follows one of the two for a while and then goes straight, so a funnel knows its distance to them
// all.
//
// All paths of one search share a tree that is rooted at the start. A funnel is then three nodes of that
// tree, and costs nothing to copy when a chain forks.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/surface.hpp>

#include <algorithm>
#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail {

/// The end of a path from the start, which comes straight from its parent.
struct PathNode {
    Point point = Point(0);
    double distance = 0;
    Index parent = no_index;
    Index vertex = no_index;
};

/// Nodes of a PathTree. Left and right are as seen from the apex.
struct Funnel {
    Index apex = 0;
    Index left = 0;
    Index right = 0;
};

/// Node 0 is the start.
class PathTree {
public:
    void restart(Point start) {
        nodes_.clear();
        nodes_.push_back({.point = start});
    }

    void reserve(std::size_t count) { nodes_.reserve(count); }

    [[nodiscard]] const PathNode& operator[](Index node) const noexcept { return nodes_[node]; }
    [[nodiscard]] Index size() const noexcept { return count_of(nodes_); }

    TACTICA_DETAIL_INLINE Index add(Index parent, Point point, Index vertex) {
        // Filled in place: copying a node that was just put together would stall on its separate stores.
        PathNode& node = nodes_.emplace_back();
        node.point.x = point.x;
        node.point.y = point.y;
        node.distance = distance_via(parent, point);
        node.parent = parent;
        node.vertex = vertex;
        return size() - 1;
    }

    [[nodiscard]] double distance_via(Index node, Point point) const noexcept {
        return nodes_[node].distance + detail::distance(nodes_[node].point, point);
    }

    /// The last node of the left path that a path to `point` bends round; the apex if none.
    [[nodiscard]] Index bend_on_left(const Funnel& funnel, Point point) const noexcept {
        Index node = funnel.left;
        while (node != funnel.apex && side_of_leg(node, point) <= 0) node = nodes_[node].parent;
        return node;
    }

    [[nodiscard]] Index bend_on_right(const Funnel& funnel, Point point) const noexcept {
        Index node = funnel.right;
        while (node != funnel.apex && side_of_leg(node, point) >= 0) node = nodes_[node].parent;
        return node;
    }

    /// The last node on the way to a point on or beyond the funnel's mouth.
    [[nodiscard]] Index bend_towards(const Funnel& funnel, Point point) const noexcept {
        const Index node = bend_on_left(funnel, point);
        return node != funnel.apex ? node : bend_on_right(funnel, point);
    }

    [[nodiscard]] double distance_through(const Funnel& funnel, Point point) const noexcept {
        return distance_via(bend_towards(funnel, point), point);
    }

    [[nodiscard]] double width_of(const Funnel& funnel) const noexcept {
        return detail::distance(nodes_[funnel.left].point, nodes_[funnel.right].point);
    }

    /// The distance to the point of the mouth that lies `offset` from its left end.
    [[nodiscard]] double distance_on_mouth(const Funnel& funnel, double offset, double width) const noexcept {
        const PathNode& left = nodes_[funnel.left];
        const PathNode& right = nodes_[funnel.right];
        if (offset <= 0) return left.distance;
        if (offset >= width) return right.distance;
        // No path to the mouth bends round its ends, though rounding could say so of a leg that runs along
        // it.
        const Funnel inner{funnel.apex, funnel.left == funnel.apex ? funnel.apex : left.parent,
                           funnel.right == funnel.apex ? funnel.apex : right.parent};
        return distance_through(inner, left.point + (right.point - left.point) * (offset / width));
    }

private:
    /// Above 0 if `point` lies to the left of the leg that ends at `node`.
    [[nodiscard]] double side_of_leg(Index node, Point point) const noexcept {
        return turn(nodes_[nodes_[node].parent].point, nodes_[node].point, point);
    }

    StdVector<PathNode> nodes_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
