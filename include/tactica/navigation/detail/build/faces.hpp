#pragma once

// Reads a user's polygons, and refuses those that stand for no ground.

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/geometry.hpp>
#include <tactica/navigation/detail/tuning.hpp>
#include <tactica/navigation/sources.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail {

/// Polygons whose sizes, indices and coordinates are sound.
struct Faces {
    StdVector<glm::vec2> points;
    std::span<const Index> indices;
    std::span<const Index> corner_counts;
    /// How far apart two points may lie and count as one.
    double tolerance = 0;

    [[nodiscard]] Point point(Index vertex) const noexcept { return widened(points[vertex]); }

    /// Calls `visit(number, corners)` for each face.
    void for_each(const auto& visit) const {
        for (Index number = 0, first = 0; first < count_of(indices); ++number) {
            const Index count = corner_counts.empty() ? 3 : corner_counts[number];
            visit(number, indices.subspan(first, count));
            first += count;
        }
    }

    /// Twice the area, which is below 0 if the corners run clockwise.
    [[nodiscard]] double signed_area(std::span<const Index> corners) const noexcept {
        double area = 0;
        for (std::size_t corner = 2; corner < corners.size(); ++corner) {
            area += turn(point(corners[0]), point(corners[corner - 1]), point(corners[corner]));
        }
        return area;
    }

    /// A corner in the middle of a straight side may have been rounded inwards.
    [[nodiscard]] bool is_convex(std::span<const Index> corners) const noexcept {
        if (corners.size() == 3) return true;
        const double sign = signed_area(corners) < 0 ? -1 : 1;
        Point from = point(corners.back());
        for (const Index end : corners) {
            const Point to = point(end);
            for (const Index other : corners) {
                const Point corner = point(other);
                const double depth = -sign * turn(from, to, corner);
                if (depth > 0 &&
                    depth > tolerance * (detail::distance(from, corner) + detail::distance(to, corner)))
                    return false;
            }
            from = to;
        }
        return true;
    }
};

[[nodiscard]] inline Result<> validate_sizes(const Polygons& polygons) {
    const std::size_t indices = polygons.indices.size();
    Validation validation;
    validation.counts("vertices", polygons.vertices, most_vertices)
        .that(indices <= 3 * most_vertices, "indices must have at most ", 3 * most_vertices,
              " elements, got ", indices)
        .at_least("agent_radius", polygons.agent_radius, 0)
        .within("weld_distance", polygons.weld_distance, 0, largest_coordinate)
        .length_if_given("heights", polygons.heights, polygons.vertices.size())
        .above("step_height", polygons.step_height, 0);
    if (polygons.corner_counts.empty()) {
        return validation.that(indices % 3 == 0, "indices must hold 3 for each triangle, got ", indices)
            .result();
    }
    std::uint64_t total = 0;
    for (std::size_t face = 0; face < polygons.corner_counts.size() && validation.result(); ++face) {
        const Index count = polygons.corner_counts[face];
        validation.that(count >= 3 && count <= most_corners_a_face, "face ", face, " must have from 3 to ",
                        most_corners_a_face, " corners, got ", count);
        total += count;
    }
    return validation
        .that(total == indices, "corner_counts add up to ", total, ", but there are ", indices, " indices")
        .result();
}

[[nodiscard]] inline Result<Faces> read_faces(const Polygons& polygons) {
    if (const Result<> sizes = validate_sizes(polygons); !sizes) return sizes.error();
    Faces faces{{}, polygons.indices, polygons.corner_counts};
    faces.points.reserve(polygons.vertices.size());
    for (std::size_t vertex = 0; vertex < polygons.vertices.size(); ++vertex) {
        const glm::vec2 point = polygons.vertices.get(vertex);
        if (!detail::is_finite(point) || detail::largest_component(point) > largest_coordinate) {
            return make_error("vertex ", vertex, " must be finite and within ", largest_coordinate, " of 0");
        }
        faces.points.push_back(point);
    }

    Validation validation;
    float extent = 0;
    faces.for_each([&](Index face, std::span<const Index> corners) {
        for (const Index vertex : corners) {
            if (vertex < faces.points.size()) {
                extent = (std::max)(extent, detail::largest_component(faces.points[vertex]));
            } else {
                validation.that(false, "face ", face, " uses vertex ", vertex, ", but there are ",
                                faces.points.size());
            }
        }
    });
    if (!validation.result()) return validation.result().error();

    faces.tolerance = (std::max)(relative_tolerance * static_cast<double>(extent),
                                 static_cast<double>(polygons.weld_distance));
    faces.for_each([&](Index face, std::span<const Index> corners) {
        validation.that(faces.is_convex(corners), "face ", face, " is concave or crosses itself");
    });
    if (!validation.result()) return validation.result().error();
    return faces;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
