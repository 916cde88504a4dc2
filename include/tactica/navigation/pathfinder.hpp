#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/search/search_state.hpp>
#include <tactica/navigation/mesh.hpp>

#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::navigation {

/// Finds shortest paths, and is the Navigator of a mesh. It holds only scratch memory: make one per thread.
/// The mesh must outlive it and stay where it is, but may be assigned a rebuilt one between calls.
class Pathfinder {
public:
    /// Refers to the mesh, and does not copy it.
    explicit Pathfinder(const Mesh& mesh) noexcept : mesh_(&mesh) {}
    /// A temporary mesh would not outlive the finder.
    explicit Pathfinder(const Mesh&&) = delete;

    /// Takes the memory that searches on this mesh need, so that the first one need not.
    void reserve();

    /// Replaces `path` with the shortest way. A start off the mesh is first moved to the nearest point. If
    /// the goal is off the mesh or on another island, the path is partial. It is absent only if the mesh is
    /// empty or a point is not finite.
    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) { return find_path_within(from, to, {}, path); }

    /// As `find_path`, but it gives up at a limit, and costs no more than the ground within that limit.
    [[nodiscard]] Reach find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit, Path& path);

    /// The steps that the last search took. If they reach `SearchLimit::work`, it may have been cut short.
    [[nodiscard]] std::uint64_t work_done() const noexcept { return scratch_.search.work; }

    /// The nearest point on its mesh, as `Mesh::nearest_point` gives it.
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const noexcept {
        return mesh_->nearest_point(point);
    }

    /// How far a straight line gets on its mesh, as `Mesh::walk` gives it.
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const noexcept { return mesh_->walk(from, to); }

private:
    const Mesh* mesh_;
    detail::PathScratch scratch_;
};

} // namespace TACTICA_NAMESPACE::navigation

#ifndef TACTICA_COMPILED
#include <tactica/navigation/pathfinder.ipp>
#endif
