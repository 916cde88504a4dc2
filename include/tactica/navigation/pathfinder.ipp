#pragma once

#include <tactica/navigation/detail/search/queries.hpp>
#include <tactica/navigation/pathfinder.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY void Pathfinder::reserve() {
    search_.reserve(mesh_->data_.surface);
}

TACTICA_DETAIL_HEAVY Reach Pathfinder::find_path(glm::vec2 from, glm::vec2 to, Path& path) {
    const detail::Queries queries(mesh_->data_);
    path.points.clear();
    if (!queries.can_answer(from) || !detail::is_finite(to)) return Reach::absent;
    const detail::Surface& surface = mesh_->data_.surface;
    const detail::Place start = queries.nearest_place(from);
    const detail::Index island = surface.triangles[start.triangle].island;
    std::optional<detail::Place> goal = queries.locate(detail::widened(to));
    if (!goal || surface.triangles[goal->triangle].island != island) {
        goal = queries.nearest_on_walls(to, island);
    }
    const bool is_complete = surface.are_together(goal->point, detail::widened(to));
    if (!is_complete) goal = queries.settled(*goal);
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

} // namespace TACTICA_NAMESPACE::navigation
