#pragma once

// What a mesh is built from. Nothing here is kept once the mesh exists.

#include <tactica/core/view.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation {

/// A map of square cells. Cell (x, y) covers [x, x + 1] by [y, y + 1] times `cell_size`.
struct Grid {
    /// The number of cells along x; 1 to 8,192.
    int width = 0;
    /// The number of cells along y; 1 to 8,192.
    int height = 0;
    /// `width * height` cells by rows, 0 where blocked. Cells that touch only at a corner do not connect.
    std::span<const std::uint8_t> walkable{};
    /// The side of a cell, in metres; 1e-6 to 1e6.
    float cell_size = 1;
    /// How far the mesh stays from blocked cells and the map's edge, in metres; 0 or more. A gap closes once
    /// it is no wider than twice this.
    float agent_radius = 0;
};

/// Convex faces in either winding, which cover the places for a unit's centre. The mesh is the ground that
/// any of them covers: they connect wherever they share a stretch of border or overlap, but not at a single
/// point.
struct Polygons {
    /// The corners that the faces share; at most 4,194,304, each coordinate within 1e9 of 0.
    View<const glm::vec2> vertices{};
    /// The vertices of each face in turn, counted from 0; at most 12,582,912.
    std::span<const std::uint32_t> indices{};
    /// How many corners each face has; 3 to 255. Leave it out if all are triangles.
    std::span<const std::uint32_t> corner_counts{};
    /// How far the faces already stand off the real obstacles, in metres; 0 or more. It becomes the walls'
    /// clearance, and does not shrink the faces.
    float agent_radius = 0;
    /// Gaps up to this wide are closed, and passages no wider are lost, in metres; 0 to 1e9. It is never less
    /// than a few float steps. Raise it for a file that was written with few decimals.
    float weld_distance = 0;
    /// Optional: the height of each vertex, in metres. With them, floors above each other are refused.
    View<const float> heights{};
    /// How far two faces may differ in height where they meet or overlap, in metres; above 0.
    float step_height = 1;
};

} // namespace TACTICA_NAMESPACE::navigation
