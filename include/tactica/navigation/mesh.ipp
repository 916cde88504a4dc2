#pragma once

#include <tactica/navigation/detail/build/finish.hpp>
#include <tactica/navigation/detail/build/landmarks.hpp>
#include <tactica/navigation/detail/build/sources.hpp>
#include <tactica/navigation/detail/search/queries.hpp>
#include <tactica/navigation/mesh.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY Result<Mesh> Mesh::from_grid(const Grid& grid) {
    Result<detail::Surface> surface = detail::surface_of(grid);
    if (!surface) return surface.error();
    Mesh mesh;
    mesh.data_ = detail::finish_mesh(*std::move(surface), grid.agent_radius);
    return mesh;
}

TACTICA_DETAIL_HEAVY Result<Mesh> Mesh::from_polygons(const Polygons& polygons) {
    StdVector<Repair> repairs;
    Result<detail::Surface> surface = detail::surface_of(polygons, repairs);
    if (!surface) return surface.error();
    Mesh mesh;
    mesh.data_ = detail::finish_mesh(*std::move(surface), polygons.agent_radius);
    mesh.data_.repairs = std::move(repairs);
    return mesh;
}

TACTICA_DETAIL_HEAVY Result<> Mesh::set_landmarks(std::uint32_t count) {
    if (count > detail::most_landmarks) {
        return make_error("the count of landmarks must be at most ", detail::most_landmarks, ", got ", count);
    }
    data_.landmarks = detail::LandmarkChooser(data_.surface).choose(count);
    return {};
}

TACTICA_DETAIL_HEAVY bool Mesh::contains(glm::vec2 point) const noexcept {
    return detail::Queries(data_).contains(point);
}

TACTICA_DETAIL_HEAVY std::optional<glm::vec2> Mesh::nearest_point(glm::vec2 point) const noexcept {
    return detail::Queries(data_).nearest_point(point);
}

TACTICA_DETAIL_HEAVY Walk Mesh::walk(glm::vec2 from, glm::vec2 to) const noexcept {
    return detail::Queries(data_).walk(from, to);
}

TACTICA_DETAIL_HEAVY glm::vec2 Mesh::slide(glm::vec2 from, glm::vec2 to) const noexcept {
    return detail::Queries(data_).slide(from, to);
}

TACTICA_DETAIL_HEAVY void Mesh::draw(DebugDraw show) const {
    const detail::Surface& surface = data_.surface;
    for (detail::Index triangle = 0; triangle < surface.triangles.size(); ++triangle) {
        for (detail::Index side = 0; side < 3; ++side) {
            const detail::Edge edge = detail::edge_of(triangle, side);
            // A wall has `no_edge` across it, which is above every edge.
            if (surface.across(edge) > edge) continue;
            detail::Pen{show, DebugCategory::mesh}.line(surface.points[surface.origin(edge)],
                                                        surface.points[surface.origin(detail::after(edge))]);
        }
    }
    for (const Wall& wall : walls()) detail::Pen{show, DebugCategory::wall}.line(wall.from, wall.to);
}

} // namespace TACTICA_NAMESPACE::navigation
