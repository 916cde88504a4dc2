#pragma once

// Checks what a user gives, outlines the ground that it covers, and fills that outline with triangles.

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/build/faces.hpp>
#include <tactica/navigation/detail/build/floors.hpp>
#include <tactica/navigation/detail/build/grid_outline.hpp>
#include <tactica/navigation/detail/build/mender.hpp>
#include <tactica/navigation/detail/build/triangulate.hpp>
#include <tactica/navigation/detail/build/union_outline.hpp>
#include <tactica/navigation/sources.hpp>

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

[[nodiscard]] inline Result<Surface> surface_of(const Grid& grid) {
    Validation validation;
    validation.within("width", grid.width, 1, most_cells_a_side)
        .within("height", grid.height, 1, most_cells_a_side)
        .within("cell_size", grid.cell_size, least_grid_cell, greatest_grid_cell)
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

/// Keeps one for each face and flaw.
inline void sort_repairs(StdVector<Repair>& repairs) {
    std::sort(repairs.begin(), repairs.end(), [](const Repair& a, const Repair& b) {
        return std::tie(a.face, a.flaw, a.place.y, a.place.x) <
               std::tie(b.face, b.flaw, b.place.y, b.place.x);
    });
    const auto are_alike = [](const Repair& a, const Repair& b) {
        return a.face == b.face && a.flaw == b.flaw;
    };
    repairs.erase(std::unique(repairs.begin(), repairs.end(), are_alike), repairs.end());
    repairs.shrink_to_fit();
}

[[nodiscard]] inline Result<Surface> surface_of(const Polygons& polygons, StdVector<Repair>& repairs) {
    const Result<Faces> faces = read_faces(polygons);
    if (!faces) return faces.error();
    if (polygons.heights.is_given()) {
        if (const Result<> is_one_floor = FloorCheck(*faces, polygons).run(); !is_one_floor)
            return is_one_floor.error();
    }
    SideGraph graph = sides_of(*faces, repairs);
    if (const Result<> mended = Mender(graph, faces->tolerance, repairs).run(); !mended)
        return mended.error();
    Outline outline = UnionOutliner(graph, repairs).run();
    if (outline.points.empty() && !polygons.indices.empty()) {
        return make_error("face 0 is degenerate, as are all: none is wider than ", faces->tolerance);
    }
    sort_repairs(repairs);
    return triangulate(std::move(outline));
}

} // namespace TACTICA_NAMESPACE::navigation::detail
