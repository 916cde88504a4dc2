#pragma once

// For tests: checks everything that queries assume of a mesh, and says what is wrong.

#include <tactica/core/result.hpp>
#include <tactica/navigation/detail/mesh_data.hpp>

#include <algorithm>
#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail {

[[nodiscard]] inline Result<> validate_side(const Surface& surface, Edge edge) {
    const Index number = triangle_of(edge);
    const Triangle& triangle = surface.triangles[number];
    const bool is_through = (triangle.through_sides & bit_of(edge)) != 0;
    const bool is_outlet = triangle.outlet == side_of(edge);
    const Edge other = surface.across(edge);
    if (other == no_edge) {
        if (is_through || is_outlet) return make_error("triangle ", number, " leads through a wall");
        if (surface.fans[surface.origin(edge)] == edge) return {};
        return make_error("a wall of triangle ", number, " does not start the fan of its vertex");
    }
    if (triangle_of(other) >= surface.triangles.size() || side_of(other) > 2 ||
        surface.across(other) != edge || surface.origin(other) != surface.origin(after(edge))) {
        return make_error("triangle ", number, " and its neighbour disagree about their side");
    }
    const Triangle& neighbour = surface.triangles[triangle_of(other)];
    if (neighbour.island != triangle.island)
        return make_error("triangle ", number, " touches another island");
    if (is_through != (neighbour.outlet != side_of(other))) {
        return make_error("triangle ", number, " is wrong about a dead end beside it");
    }
    return {};
}

[[nodiscard]] inline Result<> validate_triangle(const MeshData& mesh, Index number) {
    const Surface& surface = mesh.surface;
    const auto [a, b, c] = surface.triangles[number].corners;
    if ((std::max)({a, b, c}) >= surface.points.size() ||
        surface.triangles[number].island >= surface.island_count) {
        return make_error("triangle ", number, " has a vertex or an island that does not exist");
    }
    // Scaling a grid's lattice may flatten a sliver.
    const double rim = detail::distance(surface.point(a), surface.point(b)) +
                       detail::distance(surface.point(a), surface.point(c));
    if (turn(surface.point(a), surface.point(b), surface.point(c)) < -surface.tolerance * rim) {
        return make_error("triangle ", number, " runs clockwise");
    }
    for (Index side = 0; side < 3; ++side) {
        if (const Result<> valid = validate_side(surface, edge_of(number, side)); !valid) return valid;
        bool is_listed = false;
        mesh.buckets.for_each_near(surface.start(edge_of(number, side)), surface.tolerance,
                                   [&](Index triangle) {
                                       is_listed = triangle == number;
                                       return !is_listed;
                                   });
        if (!is_listed) return make_error("triangle ", number, " is not found at its own corner");
    }
    return {};
}

/// Each corner of each triangle is in the fan of its vertex, and twins lie together.
[[nodiscard]] inline Result<> validate_vertices(const Surface& surface) {
    std::size_t corners = 0;
    for (Index vertex = 0; vertex < count_of(surface.points); ++vertex) {
        if (surface.points[surface.twins[vertex]] != surface.points[vertex]) {
            return make_error("vertex ", vertex, " lies apart from its twin");
        }
        const Edge first = surface.fans[vertex];
        for (Edge edge = first; edge != no_edge; edge = surface.next_in_fan(edge, first), ++corners) {
            if (surface.origin(edge) != vertex) return make_error("the fan of vertex ", vertex, " leaves it");
        }
    }
    if (corners == 3 * surface.triangles.size()) return {};
    return make_error("the fans hold ", corners, " corners of ", 3 * surface.triangles.size());
}

[[nodiscard]] inline Result<> validate(const MeshData& mesh) {
    const Surface& surface = mesh.surface;
    if (surface.triangles.empty()) return {};
    if (surface.fans.size() != surface.points.size() || surface.twins.size() != surface.points.size() ||
        mesh.landmarks.distances.size() != surface.points.size() * mesh.landmarks.count) {
        return make_error("the lists by vertex differ in length");
    }
    for (Index triangle = 0; triangle < count_of(surface.triangles); ++triangle) {
        if (const Result<> valid = validate_triangle(mesh, triangle); !valid) return valid;
    }
    if (const Result<> valid = validate_vertices(surface); !valid) return valid;
    return mesh.border.validate(surface);
}

} // namespace TACTICA_NAMESPACE::navigation::detail
