#pragma once

// Detour's polygons as seen from above, and the tolerance of tests on them.

#include <tactica/core/vector.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cstddef>
#include <optional>

namespace TACTICA_NAMESPACE::detour::detail {

using namespace tactica::detail;

using Position = std::array<float, 3>;

/// Beyond this, Detour's tile numbers could overflow.
inline constexpr float largest_coordinate = 1e7f;
inline constexpr int most_nodes = 65535;

[[nodiscard]] inline glm::vec2 on_ground(const float* position) noexcept {
    return {position[0], position[2]};
}

/// How far apart two points may lie and count as one. Detour's own tests round about this much.
[[nodiscard]] inline float tolerance_at(glm::vec2 point) noexcept {
    return 2e-4f + 0x1p-19f * detail::largest_component(point);
}

[[nodiscard]] inline bool are_together(glm::vec2 a, glm::vec2 b) noexcept {
    return detail::distance(a, b) <= tolerance_at(a);
}

struct Place {
    dtPolyRef polygon = 0;
    Position position{};

    [[nodiscard]] glm::vec2 point() const noexcept { return on_ground(position.data()); }
};

/// Calls `visit(from, to, neighbour)` for each piece of a polygon's border, with the polygon to its left. The
/// neighbour is 0 at a wall.
void for_each_side(const dtNavMeshQuery& query, const dtQueryFilter& filter, dtPolyRef polygon,
                   const auto& visit) {
    // An edge along a tile's border comes in pieces, one for each neighbour and each gap between them.
    constexpr std::size_t most_sides = std::size_t{32} * DT_VERTS_PER_POLYGON;
    std::array<float, 6 * most_sides> ends;
    std::array<dtPolyRef, most_sides> neighbours;
    int count = 0;
    query.getPolyWallSegments(polygon, &filter, ends.data(), neighbours.data(), &count,
                              static_cast<int>(most_sides));
    for (std::size_t side = 0; side < static_cast<std::size_t>(count); ++side) {
        visit(on_ground(&ends[6 * side + 3]), on_ground(&ends[6 * side]), neighbours[side]);
    }
}

/// The point of a side where a line crosses it or comes nearest; nothing if the two stay apart.
[[nodiscard]] inline std::optional<glm::dvec2> contact(glm::dvec2 from, glm::dvec2 to, glm::dvec2 side_from,
                                                       glm::dvec2 side_to, double tolerance) noexcept {
    const double before = detail::cross(glm::dvec2(to - from), glm::dvec2(side_from - from));
    const double after = detail::cross(glm::dvec2(to - from), glm::dvec2(side_to - from));
    const glm::dvec2 crossing = (before < 0) != (after < 0)
                                    ? side_from + (side_to - side_from) * (before / (before - after))
                                    : side_from;
    for (const glm::dvec2& point :
         {crossing, side_from, side_to, detail::nearest_on_segment(from, side_from, side_to),
          detail::nearest_on_segment(to, side_from, side_to)}) {
        if (detail::distance(point, detail::nearest_on_segment(point, from, to)) <= tolerance) return point;
    }
    return std::nullopt;
}

} // namespace TACTICA_NAMESPACE::detour::detail
