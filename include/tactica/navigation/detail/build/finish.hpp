#pragma once

#include <tactica/navigation/detail/build/topology.hpp>
#include <tactica/navigation/detail/mesh_data.hpp>

#include <algorithm>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

/// Makes joined triangles ready for queries. `clearance` becomes that of the walls.
[[nodiscard]] inline MeshData finish_mesh(Surface joined, float clearance) {
    MeshData mesh;
    if (joined.triangles.empty()) return mesh;
    Surface& surface = mesh.surface = std::move(joined);
    surface.triangles.shrink_to_fit();
    separate_fans(surface);
    find_islands(surface);
    find_dead_ends(surface);
    Box bounds;
    for (const glm::vec2& point : surface.points) bounds.include(point);
    const float extent =
        (std::max)(detail::largest_component(bounds.low), detail::largest_component(bounds.high));
    surface.tolerance = 0x1p-21 * static_cast<double>(extent);
    mesh.buckets = Buckets(surface, bounds);
    mesh.border = Border(surface, clearance);
    return mesh;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
