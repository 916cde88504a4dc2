#pragma once

#include <tactica/core/debug_shape.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/core/result.hpp>
#include <tactica/navigation/detail/mesh_data.hpp>
#include <tactica/navigation/repair.hpp>
#include <tactica/navigation/sources.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::navigation {

using tactica::Path;
using tactica::Reach;
using tactica::SearchLimit;
using tactica::Walk;
using tactica::Wall;

namespace detail {
struct MeshAccess;
}

/// The places where the centre of one kind of unit may be. Queries change nothing and allocate nothing, so
/// threads can share a mesh. Points within a few float steps of it count as on it.
class Mesh {
public:
    /// No ground at all.
    Mesh() = default;

    /// The ground of a grid's walkable cells, less a margin of the agent's radius.
    [[nodiscard]] static Result<Mesh> from_grid(const Grid& grid);

    /// The ground that the faces cover. Small flaws are mended, and listed in `repairs()`.
    [[nodiscard]] static Result<Mesh> from_polygons(const Polygons& polygons);

    /// What `from_polygons` had to mend, in order of face, with each flaw of a face listed once.
    [[nodiscard]] std::span<const Repair> repairs() const noexcept { return data_.repairs; }

    /// Speeds up long searches on a map of rooms or mazes, by keeping the distances from `count` far-flung
    /// corners, 0 to 64. Each costs a search of the whole mesh and 4 bytes a vertex. Paths stay shortest.
    [[nodiscard]] Result<> set_landmarks(std::uint32_t count);

    /// Whether a unit's centre may be at this point.
    [[nodiscard]] bool contains(glm::vec2 point) const noexcept;

    /// The nearest point on the mesh, which may be `point` itself. Nothing if it is not finite or the mesh is
    /// empty.
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const noexcept;

    /// Goes straight towards `to` until a wall is in the way. A start off the mesh is first moved to the
    /// nearest point. With no mesh, or a point that is not finite, it is blocked at `from`.
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const noexcept;

    /// Like `walk`, but what is left of the move goes on along the walls. Returns where it ends.
    [[nodiscard]] glm::vec2 slide(glm::vec2 from, glm::vec2 to) const noexcept;

    /// The border, in closed loops with walkable ground on the left and the agent radius as clearance.
    [[nodiscard]] std::span<const Wall> walls() const noexcept { return data_.border.walls(); }

    /// How many triangles the ground was cut into.
    [[nodiscard]] std::size_t triangle_count() const noexcept { return data_.surface.triangles.size(); }

    /// The corners of one triangle, counter-clockwise, for an index below `triangle_count()`. The mesh cuts
    /// the ground into triangles in its own way.
    [[nodiscard]] std::array<glm::vec2, 3> triangle(std::size_t index) const noexcept {
        TACTICA_ASSERT(index < triangle_count());
        const auto& corners = data_.surface.triangles[index].corners;
        return {data_.surface.points[corners[0]], data_.surface.points[corners[1]],
                data_.surface.points[corners[2]]};
    }

    /// Gives a `mesh` line for each side that two triangles share, and a `wall` line for each of `walls()`.
    void draw(DebugDraw show) const;

    /// The memory that it holds, in bytes.
    [[nodiscard]] std::size_t memory_used() const noexcept { return data_.memory_used(); }

private:
    friend class Pathfinder;
    friend class SharedSearch;
    friend struct detail::MeshAccess;

    detail::MeshData data_;
};

/// Opens a mesh to the library's own code and tests.
struct detail::MeshAccess {
    [[nodiscard]] static const MeshData& data_of(const Mesh& mesh) noexcept { return mesh.data_; }
};

} // namespace TACTICA_NAMESPACE::navigation

#ifndef TACTICA_COMPILED
#include <tactica/navigation/mesh.ipp>
#endif
