#pragma once

// The walkable ground, as triangles that know their neighbours. Every vertex lies on a wall. Triangles that
// can reach each other form an island. Within one, a dead end is a branch that has only one way in, so that
// no shortest path passes through it; what is left are corridors, which meet at junctions.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/geometry.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::navigation::detail {

/// One side of one triangle: four times the triangle, plus the corner that the side starts from.
using Edge = std::uint32_t;

inline constexpr Edge no_edge = no_index;

[[nodiscard]] constexpr Edge edge_of(Index triangle, Index side) noexcept {
    return 4 * triangle + side;
}
[[nodiscard]] constexpr Index triangle_of(Edge edge) noexcept {
    return edge / 4;
}
[[nodiscard]] constexpr Index side_of(Edge edge) noexcept {
    return edge % 4;
}
[[nodiscard]] constexpr Edge after(Edge edge) noexcept {
    return side_of(edge) == 2 ? edge - 2 : edge + 1;
}
[[nodiscard]] constexpr Edge before(Edge edge) noexcept {
    return side_of(edge) == 0 ? edge + 2 : edge - 1;
}

[[nodiscard]] constexpr Index bit_of(Edge edge) noexcept {
    return 1U << side_of(edge);
}

inline constexpr std::uint8_t no_outlet = 3;

struct Triangle {
    /// Counter-clockwise.
    std::array<Index, 3> corners{};
    /// Each side as its neighbour knows it; `no_edge` at a wall.
    std::array<Edge, 3> across{no_edge, no_edge, no_edge};
    Index island = no_index;
    /// A bit for each side that is neither a wall nor the way into a dead end.
    std::uint8_t through_sides = 0;
    /// Within a dead end, the side that leads out of it.
    std::uint8_t outlet = no_outlet;

    /// A bit for each side that is not a wall.
    [[nodiscard]] Index open_sides() const noexcept {
        return (across[0] != no_edge ? 1U : 0U) | (across[1] != no_edge ? 2U : 0U) |
               (across[2] != no_edge ? 4U : 0U);
    }
};

/// Triangles joined along their sides.
struct Surface {
    StdVector<glm::vec2> points;
    StdVector<Triangle> triangles;
    /// For each vertex, the most clockwise side that leaves it, which is a wall if the vertex is on one.
    StdVector<Edge> fans;
    /// Where ground touches other ground at a point only, each has its own vertex; this links them in a ring.
    StdVector<Index> twins;
    Index island_count = 0;
    /// How far outside a triangle a point may lie and still count as on it: a few steps between floats.
    double tolerance = 0;

    [[nodiscard]] Point point(Index vertex) const noexcept { return widened(points[vertex]); }
    [[nodiscard]] Index origin(Edge edge) const noexcept {
        return triangles[triangle_of(edge)].corners[side_of(edge)];
    }
    [[nodiscard]] Edge across(Edge edge) const noexcept {
        return triangles[triangle_of(edge)].across[side_of(edge)];
    }
    [[nodiscard]] Point start(Edge edge) const noexcept { return point(origin(edge)); }
    [[nodiscard]] Point end(Edge edge) const noexcept { return start(after(edge)); }

    /// The next side counter-clockwise that leaves the same vertex; `no_edge` past a wall or back at `first`.
    [[nodiscard]] Edge next_in_fan(Edge edge, Edge first) const noexcept {
        const Edge next = across(before(edge));
        return next == first ? no_edge : next;
    }

    [[nodiscard]] bool contains(Index triangle, Point place) const noexcept {
        const auto& corners = triangles[triangle].corners;
        const Point a = point(corners[0]) - place;
        const Point b = point(corners[1]) - place;
        const Point c = point(corners[2]) - place;
        const double ab = detail::cross(a, b);
        const double bc = detail::cross(b, c);
        const double ca = detail::cross(c, a);
        // The sum rules out a triangle that rounding has flattened, which would claim its whole line.
        return (std::min)((std::min)(ab, bc), ca) >= 0 && ab + bc + ca > 0;
    }

    [[nodiscard]] Point nearest_on_sides(Index triangle, Point place) const noexcept {
        Point nearest = place;
        double least = endless;
        for (Index side = 0; side < 3; ++side) {
            const Edge edge = edge_of(triangle, side);
            const Point candidate = detail::nearest_on_segment(place, start(edge), end(edge));
            const double squared = detail::distance_squared(place, candidate);
            if (squared < least) {
                least = squared;
                nearest = candidate;
            }
        }
        return nearest;
    }

    [[nodiscard]] Point nearest_in(Index triangle, Point place) const noexcept {
        return contains(triangle, place) ? place : nearest_on_sides(triangle, place);
    }

    [[nodiscard]] bool are_together(Point a, Point b) const noexcept {
        return detail::distance_squared(a, b) <= tolerance * tolerance;
    }

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return points.capacity() * sizeof(glm::vec2) + triangles.capacity() * sizeof(Triangle) +
               (fans.capacity() + twins.capacity()) * sizeof(Index);
    }

    void join(Edge edge, Edge other) noexcept {
        triangles[triangle_of(edge)].across[side_of(edge)] = other;
        if (other != no_edge) triangles[triangle_of(other)].across[side_of(other)] = edge;
    }
};

/// A point of a triangle.
struct Place {
    Point point = Point(0);
    Index triangle = no_index;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
