#pragma once

// The steps that turn loose triangles into a Surface, in the order they run.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/surface.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

void for_each_edge(const Surface& surface, const auto& visit) {
    for (Index triangle = 0; triangle < count_of(surface.triangles); ++triangle) {
        for (Index side = 0; side < 3; ++side) visit(edge_of(triangle, side));
    }
}

/// Joins triangles that share a side.
inline void join_neighbours(Surface& surface) {
    // Sides are chained by their lower vertex, so that each chain can pair its sides by the higher one.
    StdVector<Edge> heads(surface.points.size(), no_edge);
    StdVector<Edge> chain(4 * surface.triangles.size());
    const auto ends = [&](Edge edge) -> std::pair<Index, Index> {
        return std::minmax({surface.origin(edge), surface.origin(after(edge))});
    };
    for_each_edge(surface, [&](Edge edge) { chain[edge] = std::exchange(heads[ends(edge).first], edge); });

    StdVector<Edge> waiting(surface.points.size(), no_edge);
    for (Index low = 0; low < count_of(heads); ++low) {
        for (Edge edge = heads[low]; edge != no_edge; edge = chain[edge]) {
            Edge& other = waiting[ends(edge).second];
            if (other == no_edge || ends(other).first != low) {
                other = edge;
            } else {
                surface.join(edge, other);
            }
        }
    }
}

/// Whether `point` lies inside the circle through a counter-clockwise triangle, beyond any doubt of rounding.
[[nodiscard]] inline bool is_in_circle(Point a, Point b, Point c, Point point) noexcept {
    a -= point;
    b -= point;
    c -= point;
    const double aa = detail::length_squared(a);
    const double bb = detail::length_squared(b);
    const double cc = detail::length_squared(c);
    const double determinant = aa * detail::cross(b, c) + bb * detail::cross(c, a) + cc * detail::cross(a, b);
    return determinant > in_circle_margin * (aa * bb + bb * cc + cc * aa);
}

/// Flips sides until the triangles are as round as the walls allow (Lawson, 1977). Then few lie on any
/// line, and the notches of a ragged wall become dead ends.
/// If it `may_give_up`, it stops and returns false once the flips far outnumber the triangles.
inline bool make_delaunay(Surface& surface, bool may_give_up = false) {
    StdVector<Edge> doubtful;
    std::uint64_t flips = 0;
    const auto flip_if_better = [&](Edge edge, Index last_triangle) {
        const Edge other = surface.across(edge);
        if (other == no_edge || triangle_of(other) > last_triangle) return;
        const Index own_tip = surface.origin(before(edge));
        const Index other_tip = surface.origin(before(other));
        if (!is_in_circle(surface.start(edge), surface.start(other), surface.point(own_tip),
                          surface.point(other_tip))) {
            return;
        }
        const Edge beyond_own = surface.across(before(edge));
        const Edge beyond_other = surface.across(before(other));
        surface.triangles[triangle_of(edge)].corners[side_of(edge)] = other_tip;
        surface.triangles[triangle_of(other)].corners[side_of(other)] = own_tip;
        surface.join(edge, beyond_other);
        surface.join(other, beyond_own);
        surface.join(before(edge), before(other));
        for (const Edge outer : {edge, other, after(edge), after(other)}) doubtful.push_back(outer);
        ++flips;
    };
    // Each triangle in turn joins those before it, which are already in order.
    for (Index triangle = 0; triangle < count_of(surface.triangles); ++triangle) {
        if (may_give_up && flips > flips_a_triangle * triangle + spare_flips) return false;
        for (Index side = 3; side > 0; --side) doubtful.push_back(edge_of(triangle, side - 1));
        while (!doubtful.empty()) {
            const Edge edge = doubtful.back();
            doubtful.pop_back();
            flip_if_better(edge, triangle);
        }
    }
    return true;
}

/// Gives each fan of triangles round a vertex a vertex of its own, and drops vertices that none uses.
inline void separate_fans(Surface& surface) {
    StdVector<glm::vec2> points;
    points.reserve(surface.points.size());
    surface.fans.reserve(surface.points.size());
    surface.twins.reserve(surface.points.size());
    StdVector<Index> first_copies(surface.points.size(), no_index);
    StdVector<std::uint8_t> is_done(4 * surface.triangles.size());
    const auto add_fan = [&](Edge first) {
        const Index vertex = count_of(points);
        Index& first_copy = first_copies[surface.origin(first)];
        points.push_back(surface.points[surface.origin(first)]);
        surface.fans.push_back(first);
        surface.twins.push_back(vertex);
        if (first_copy == no_index) first_copy = vertex;
        std::swap(surface.twins[vertex], surface.twins[first_copy]);
        for (Edge edge = first; edge != no_edge; edge = surface.next_in_fan(edge, first)) {
            surface.triangles[triangle_of(edge)].corners[side_of(edge)] = vertex;
            is_done[edge] = 1;
        }
    };
    for_each_edge(surface, [&](Edge edge) {
        if (surface.across(edge) == no_edge) add_fan(edge);
    });
    for_each_edge(surface, [&](Edge edge) {
        if (is_done[edge] == 0) add_fan(edge);
    });
    surface.points = std::move(points);
    surface.points.shrink_to_fit();
    surface.fans.shrink_to_fit();
    surface.twins.shrink_to_fit();
}

inline void find_islands(Surface& surface) {
    StdVector<Index> pending;
    const auto claim = [&](Index triangle) {
        if (surface.triangles[triangle].island != no_index) return;
        surface.triangles[triangle].island = surface.island_count;
        pending.push_back(triangle);
    };
    for (Index seed = 0; seed < count_of(surface.triangles); ++seed) {
        claim(seed);
        if (pending.empty()) continue;
        while (!pending.empty()) {
            const Triangle& triangle = surface.triangles[pending.back()];
            pending.pop_back();
            for (const Edge other : triangle.across) {
                if (other != no_edge) claim(triangle_of(other));
            }
        }
        ++surface.island_count;
    }
}

/// Peels off every triangle that lies on no loop round an obstacle, which leaves corridors that meet at
/// junctions (Demyen and Buro, 2006).
inline void find_dead_ends(Surface& surface) {
    for_each_edge(surface, [&](Edge edge) {
        if (surface.across(edge) == no_edge) return;
        surface.triangles[triangle_of(edge)].through_sides |= static_cast<std::uint8_t>(bit_of(edge));
    });
    for (Triangle& tip : surface.triangles) {
        for (Triangle* end = &tip; end->outlet == no_outlet && std::has_single_bit(end->through_sides);) {
            end->outlet = static_cast<std::uint8_t>(std::countr_zero(end->through_sides));
            const Edge mouth = end->across[end->outlet];
            end = &surface.triangles[triangle_of(mouth)];
            end->through_sides &= static_cast<std::uint8_t>(~bit_of(mouth));
        }
    }
}

} // namespace TACTICA_NAMESPACE::navigation::detail
