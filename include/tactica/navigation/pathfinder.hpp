#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/search.hpp>
#include <tactica/navigation/mesh.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation {

/// Finds shortest paths, and is the Navigator of a mesh. It holds only scratch memory: make one per thread.
/// The mesh must outlive it and stay where it is, but may be assigned a rebuilt one between calls.
class Pathfinder {
public:
    explicit Pathfinder(const Mesh& mesh) noexcept : mesh_(&mesh) {}
    explicit Pathfinder(const Mesh&&) = delete;

    /// Takes the memory that searches on this mesh need, so that the first one need not.
    void reserve() { search_.reserve(mesh_->surface_); }

    /// A start off the mesh is first moved to the nearest point. If the goal is off the mesh or on another
    /// island, the path is partial. It is absent only if the mesh is empty or a point is not finite.
    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) {
        path.points.clear();
        if (!mesh_->can_answer(from) || !detail::is_finite(to)) return Reach::absent;
        const detail::Surface& surface = mesh_->surface_;
        const detail::Place start = mesh_->nearest_place(from);
        const detail::Index island = surface.triangles[start.triangle].island;
        std::optional<detail::Place> goal = mesh_->locate(detail::widened(to));
        if (!goal || surface.triangles[goal->triangle].island != island) {
            goal = mesh_->nearest_on_walls(to, island);
        }
        const bool is_complete = surface.are_together(goal->point, detail::widened(to));
        if (!is_complete) goal = mesh_->settled(*goal);
        const bool starts_on_mesh = surface.are_together(start.point, detail::widened(from));

        path.points.push_back(is_complete ? to : detail::rounded(goal->point));
        search_.find_corners(surface, start, *goal, path.points);
        path.points.push_back(starts_on_mesh ? from : detail::rounded(start.point));
        std::reverse(path.points.begin(), path.points.end());
        // An end that lies on a corner would be there twice.
        path.points.erase(std::unique(path.points.begin(), path.points.end()), path.points.end());
        if (path.points.size() == 1) path.points.push_back(path.points.front());
        return is_complete ? Reach::complete : Reach::partial;
    }

    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const noexcept {
        return mesh_->nearest_point(point);
    }

    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const noexcept { return mesh_->walk(from, to); }

private:
    const Mesh* mesh_;
    detail::Search search_;
};

} // namespace TACTICA_NAMESPACE::navigation
