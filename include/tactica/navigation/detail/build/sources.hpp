#pragma once

// Checks what a user gives, and turns it into joined triangles.

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/build/grid_outline.hpp>
#include <tactica/navigation/detail/build/inner_vertices.hpp>
#include <tactica/navigation/detail/build/topology.hpp>
#include <tactica/navigation/detail/build/triangulate.hpp>
#include <tactica/navigation/sources.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

[[nodiscard]] inline Result<Surface> surface_of(const Grid& grid) {
    Validation validation;
    validation.within("width", grid.width, 1, most_cells_a_side)
        .within("height", grid.height, 1, most_cells_a_side)
        .within("cell_size", grid.cell_size, 1e-6f, 1e6f)
        .at_least("agent_radius", grid.agent_radius, 0);
    if (!validation.result()) return validation.result().error();
    const int cells = grid.width * grid.height;
    if (grid.walkable.size() != static_cast<std::size_t>(cells)) {
        return make_error("walkable must have ", cells, " elements, got ", grid.walkable.size());
    }

    const Lattice lattice = lattice_for(grid);
    StdVector<Segment> segments = OutlineTracer(grid, lattice).trace(most_vertices);
    if (segments.size() > most_vertices) {
        return make_error("the grid's walls must have at most ", most_vertices, " corners");
    }
    Surface surface = triangulate(join_segments(std::move(segments)));
    const double step = static_cast<double>(grid.cell_size) / lattice.cell;
    for (glm::vec2& point : surface.points) point = rounded(widened(point) * step);
    return surface;
}

/// For each point, the first one at the same position.
[[nodiscard]] inline StdVector<Index> weld(const StdVector<glm::vec2>& points) {
    StdVector<Index> order(points.size());
    std::iota(order.begin(), order.end(), Index{0});
    std::sort(order.begin(), order.end(), [&](Index a, Index b) {
        return std::tie(points[a].x, points[a].y, a) < std::tie(points[b].x, points[b].y, b);
    });
    StdVector<Index> firsts(points.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const bool is_repeat = rank > 0 && points[order[rank]] == points[order[rank - 1]];
        firsts[order[rank]] = is_repeat ? firsts[order[rank - 1]] : order[rank];
    }
    return firsts;
}

/// One of the user's faces, on its way to becoming triangles.
class Face {
public:
    explicit Face(Surface& surface) noexcept : surface_(surface) {}

    [[nodiscard]] Result<> add(std::size_t number, std::span<const Index> indices,
                               std::span<const Index> welds) {
        corners_.clear();
        for (const Index index : indices) {
            if (index >= welds.size()) {
                return make_error("face ", number, " uses vertex ", index, ", but there are ", welds.size());
            }
            if (std::find(corners_.begin(), corners_.end(), welds[index]) != corners_.end()) {
                return make_error("face ", number, " is degenerate: two corners lie at vertex ", index);
            }
            corners_.push_back(welds[index]);
        }
        double area = 0;
        for (std::size_t corner = 2; corner < corners_.size(); ++corner) {
            area += turn(point(0), point(corner - 1), point(corner));
        }
        if (area < 0) std::reverse(corners_.begin(), corners_.end());
        if (!is_convex()) return make_error("face ", number, " is concave or crosses itself");
        if (area == 0 || !cut_into_triangles()) {
            return make_error("face ", number, " is degenerate: it has no area");
        }
        return {};
    }

private:
    [[nodiscard]] Point point(std::size_t corner) const noexcept {
        return surface_.point(corners_[corner % corners_.size()]);
    }

    /// A corner in the middle of a straight side may have been rounded inwards.
    [[nodiscard]] bool is_convex() const noexcept {
        double extent = 0;
        for (const Index corner : corners_)
            extent = (std::max)(extent, detail::largest_component(surface_.point(corner)));
        for (std::size_t side = 0; side < corners_.size(); ++side) {
            const Point from = point(side);
            const Point to = point(side + 1);
            for (std::size_t other = 2; other < corners_.size(); ++other) {
                const Point corner = point(side + other);
                const double reach = detail::distance(from, corner) + detail::distance(to, corner);
                if (turn(from, to, corner) < -0x1p-22 * extent * reach) return false;
            }
        }
        return true;
    }

    /// Cuts off the sharpest corner that leaves some area behind, so that straight corners make no slivers.
    [[nodiscard]] bool cut_into_triangles() {
        while (corners_.size() > 3) {
            const std::size_t count = corners_.size();
            double area = 0;
            for (std::size_t corner = 2; corner < count; ++corner)
                area += turn(point(0), point(corner - 1), point(corner));
            std::size_t best = count;
            double best_share = 0;
            for (std::size_t corner = 0; corner < count; ++corner) {
                const double ear = turn(point(corner + count - 1), point(corner), point(corner + 1));
                const double share = (std::min)(ear, area - ear);
                if (share > best_share && !is_cut_blocked(corner)) {
                    best_share = share;
                    best = corner;
                }
            }
            if (best == count) return false;
            surface_.triangles.push_back({.corners = {corners_[(best + count - 1) % count], corners_[best],
                                                      corners_[(best + 1) % count]}});
            corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(best));
        }
        surface_.triangles.push_back({.corners = {corners_[0], corners_[1], corners_[2]}});
        return turn(point(0), point(1), point(2)) > 0;
    }

    /// Whether the cut across `corner` would touch the corners beyond its two ends.
    [[nodiscard]] bool is_cut_blocked(std::size_t corner) const noexcept {
        const std::size_t count = corners_.size();
        const Point from = point(corner + count - 1);
        const Point to = point(corner + 1);
        return turn(from, to, point(corner + 2)) <= 0 || turn(from, to, point(corner + count - 2)) <= 0;
    }

    Surface& surface_;
    StdVector<Index> corners_;
};

[[nodiscard]] inline Result<> validate_sizes(const Polygons& polygons) {
    const std::size_t indices = polygons.indices.size();
    Validation validation;
    validation.counts("vertices", polygons.vertices, most_vertices)
        .that(indices <= 3 * most_vertices, "indices must have at most ", 3 * most_vertices,
              " elements, got ", indices)
        .at_least("agent_radius", polygons.agent_radius, 0);
    if (polygons.corner_counts.empty()) {
        return validation.that(indices % 3 == 0, "indices must hold 3 for each triangle, got ", indices)
            .result();
    }
    std::uint64_t total = 0;
    for (std::size_t face = 0; face < polygons.corner_counts.size() && validation.result(); ++face) {
        const Index count = polygons.corner_counts[face];
        validation.that(count >= 3 && count <= most_corners_a_face, "face ", face, " must have from 3 to ",
                        most_corners_a_face, " corners, got ", count);
        total += count;
    }
    return validation
        .that(total == indices, "corner_counts add up to ", total, ", but there are ", indices, " indices")
        .result();
}

[[nodiscard]] inline Result<Surface> surface_of(const Polygons& polygons) {
    if (const Result<> sizes = validate_sizes(polygons); !sizes) return sizes.error();
    Surface surface;
    surface.points.reserve(polygons.vertices.size());
    for (std::size_t vertex = 0; vertex < polygons.vertices.size(); ++vertex) {
        const glm::vec2 point = polygons.vertices.get(vertex);
        if (!detail::is_finite(point) || detail::largest_component(point) > largest_coordinate) {
            return make_error("vertex ", vertex, " must be finite and within ", largest_coordinate, " of 0");
        }
        surface.points.push_back(point);
    }

    const StdVector<Index> welds = weld(surface.points);
    StdVector<Index> faces_of_triangles;
    Face face(surface);
    for (Index number = 0, first = 0; first < count_of(polygons.indices); ++number) {
        const Index count = polygons.corner_counts.empty() ? 3 : polygons.corner_counts[number];
        if (const Result<> added = face.add(number, polygons.indices.subspan(first, count), welds); !added) {
            return added.error();
        }
        faces_of_triangles.resize(surface.triangles.size(), number);
        first += count;
    }
    if (const auto rivals = join_neighbours(surface)) {
        return make_error("face ", faces_of_triangles[rivals->first], " overlaps face ",
                          faces_of_triangles[rivals->second], " along an edge that they share");
    }
    InnerVertexRemover(surface).run();
    make_delaunay(surface);
    return surface;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
