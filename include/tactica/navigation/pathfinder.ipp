#pragma once

#include <tactica/navigation/detail/search/path_search.hpp>
#include <tactica/navigation/pathfinder.hpp>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY void Pathfinder::reserve() {
    const detail::MeshData& mesh = mesh_->data_;
    scratch_.search.clear(mesh.surface);
    scratch_.goal_sides.clear(mesh.surface.triangles.size());
    if (mesh.landmarks.count > 0) scratch_.bounds.clear(mesh.surface.points.size());
}

TACTICA_DETAIL_HEAVY Reach Pathfinder::find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit,
                                                        Path& path) {
    const detail::MeshData& mesh = mesh_->data_;
    return detail::PathSearch(mesh, scratch_, limit)
        .find_path(from, to, detail::PathSearch::usual_patience(mesh.surface), path);
}

} // namespace TACTICA_NAMESPACE::navigation
