#pragma once

#include <tactica/navigation/detail/border.hpp>
#include <tactica/navigation/detail/buckets.hpp>
#include <tactica/navigation/detail/surface.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail {

/// All that a mesh holds: its triangles, and the indexes that find a triangle or a wall from a point.
struct MeshData {
    Surface surface;
    Buckets buckets;
    Border border;

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return surface.memory_used() + buckets.memory_used() + border.memory_used();
    }
};

} // namespace TACTICA_NAMESPACE::navigation::detail
