#pragma once

#include <tactica/core/random.hpp>
#include <tactica/navigation/detail/build/topology.hpp>
#include <tactica/navigation/detail/mesh_data.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

[[nodiscard]] inline std::uint64_t fingerprint_of(const Surface& surface) noexcept {
    std::uint64_t hash = surface.points.size();
    const auto mix = [&](std::uint64_t high, std::uint64_t low) {
        hash = scramble(hash ^ (high << 32) ^ low);
    };
    for (const glm::vec2& point : surface.points) mix(to_bits(point.x), to_bits(point.y));
    for (const Triangle& triangle : surface.triangles) {
        mix(triangle.corners[0], std::uint64_t{triangle.corners[1]} << 16 ^ triangle.corners[2]);
    }
    return hash;
}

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
    surface.tolerance = relative_tolerance * static_cast<double>(extent);
    mesh.buckets = Buckets(surface, bounds);
    mesh.fingerprint = fingerprint_of(surface);
    mesh.border = Border(surface, clearance);
    return mesh;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
