#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/border.hpp>
#include <tactica/navigation/detail/buckets.hpp>
#include <tactica/navigation/detail/surface.hpp>
#include <tactica/navigation/repair.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::navigation::detail {

/// The length of the shortest path from each of a few vertices to every vertex of their island.
struct Landmarks {
    Index count = 0;
    float longest = 0;
    /// By vertex, then by landmark.
    StdVector<float> distances{};

    [[nodiscard]] const float* distances_to(Index vertex) const noexcept {
        return distances.data() + std::size_t{vertex} * count;
    }
};

/// All that a mesh holds: its triangles, and the indexes that find a triangle or a wall from a point.
struct MeshData {
    Surface surface;
    Buckets buckets;
    Border border;
    Landmarks landmarks;
    StdVector<Repair> repairs;
    /// A hash of the surface, by which a search that outlasts a call notices a rebuilt mesh.
    std::uint64_t fingerprint = 0;

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return surface.memory_used() + buckets.memory_used() + border.memory_used() +
               landmarks.distances.capacity() * sizeof(float) + repairs.capacity() * sizeof(Repair);
    }
};

} // namespace TACTICA_NAMESPACE::navigation::detail
