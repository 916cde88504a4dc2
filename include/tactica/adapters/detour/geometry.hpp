#pragma once

// Detour's polygons as seen from above, and the tolerance of tests on them.

#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/vector.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::detour::detail {

using namespace tactica::detail;

using Position = std::array<float, 3>;

/// Beyond this, Detour's tile numbers could overflow.
inline constexpr float largest_coordinate = 1e7f;

[[nodiscard]] inline glm::vec2 on_ground(const float* position) noexcept {
    return {position[0], position[2]};
}

/// How far apart two points may lie and count as one. Detour's own tests round about this much.
[[nodiscard]] inline float tolerance_at(glm::vec2 point) noexcept {
    return 2e-4f + 0x1p-19f * detail::largest_component(point);
}

/// How far a path or a place may be off, and still be well within what a walk lets pass.
[[nodiscard]] inline double slack_at(glm::dvec2 point) noexcept {
    return static_cast<double>(tolerance_at(glm::vec2(point))) / 4;
}

[[nodiscard]] inline bool are_together(glm::vec2 a, glm::vec2 b) noexcept {
    return detail::distance(a, b) <= tolerance_at(a);
}

/// Twice the area of the triangle: above 0 if `point` lies to the left of the line from `from` to `to`.
[[nodiscard]] inline double turn(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) noexcept {
    return detail::cross(glm::dvec2(to - from), glm::dvec2(point - from));
}

/// With the ground on its left.
struct Side {
    glm::dvec2 from = glm::dvec2(0);
    glm::dvec2 to = glm::dvec2(0);

    [[nodiscard]] glm::dvec2 at(double share) const noexcept {
        return share >= 1 ? to : from + (to - from) * share;
    }
    [[nodiscard]] glm::dvec2 nearest_to(glm::dvec2 point) const noexcept {
        return detail::nearest_on_segment(point, from, to);
    }
    [[nodiscard]] double distance_to(glm::dvec2 point) const noexcept {
        return detail::distance(point, nearest_to(point));
    }
    [[nodiscard]] double tolerance() const noexcept {
        return static_cast<double>(tolerance_at(glm::vec2(from)));
    }
};

/// One of Detour's polygons, whose corners run clockwise. It lasts until its tile is removed.
struct Polygon {
    dtPolyRef reference = 0;
    const dtMeshTile* tile = nullptr;
    const dtPoly* data = nullptr;

    [[nodiscard]] static Polygon at(const dtNavMesh& mesh, dtPolyRef reference) noexcept {
        Polygon polygon{reference};
        mesh.getTileAndPolyByRefUnsafe(reference, &polygon.tile, &polygon.data);
        return polygon;
    }

    /// False for an off-mesh connection, whose two corners are its ends.
    [[nodiscard]] bool is_ground() const noexcept { return data->getType() == DT_POLYTYPE_GROUND; }
    [[nodiscard]] int size() const noexcept { return data->vertCount; }
    [[nodiscard]] const float* vertex(int corner) const noexcept {
        return &tile->verts[3 * data->verts[corner == size() ? 0 : corner]];
    }
    [[nodiscard]] glm::dvec2 point(int corner) const noexcept {
        return glm::dvec2(on_ground(vertex(corner)));
    }
    [[nodiscard]] Side side(int edge) const noexcept { return {point(edge + 1), point(edge)}; }

    [[nodiscard]] Box box() const noexcept {
        Box box;
        for (int corner = 0; corner < size(); ++corner) box.include(on_ground(vertex(corner)));
        return box;
    }

    /// The lowest and highest of its corners.
    [[nodiscard]] std::pair<float, float> heights() const noexcept {
        std::pair range(vertex(0)[1], vertex(0)[1]);
        for (int corner = 1; corner < size(); ++corner) {
            range = {(std::min)(range.first, vertex(corner)[1]), (std::max)(range.second, vertex(corner)[1])};
        }
        return range;
    }

    [[nodiscard]] double area() const noexcept {
        double twice = 0;
        for (int corner = 2; corner < size(); ++corner)
            twice += turn(point(0), point(corner), point(corner - 1));
        return twice / 2;
    }

    [[nodiscard]] bool contains(glm::dvec2 place) const noexcept {
        double total = 0;
        for (int edge = 0; edge < size(); ++edge) {
            const double left = turn(point(edge + 1), point(edge), place);
            if (left < 0) return false;
            total += left;
        }
        return total > 0;
    }

    [[nodiscard]] glm::dvec2 nearest_to(glm::dvec2 place) const noexcept {
        if (contains(place)) return place;
        glm::dvec2 nearest = point(0);
        for (int edge = 0; edge < size(); ++edge) {
            const glm::dvec2 candidate = side(edge).nearest_to(place);
            if (detail::distance_squared(candidate, place) < detail::distance_squared(nearest, place))
                nearest = candidate;
        }
        return nearest;
    }

    void for_each_link(const auto& visit) const {
        for (unsigned link = data->firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
            visit(tile->links[link]);
    }
};

/// A point of a polygon.
struct Place {
    Polygon polygon;
    glm::dvec2 point = glm::dvec2(0);

    /// With its height, from the polygon's detail mesh.
    [[nodiscard]] Position position(const dtNavMeshQuery& query) const noexcept {
        const Position above{static_cast<float>(point.x), polygon.vertex(0)[1], static_cast<float>(point.y)};
        Position position = above;
        query.closestPointOnPoly(polygon.reference, above.data(), position.data(), nullptr);
        return {above[0], position[1], above[2]};
    }
};

/// The part of a side that a link between two polygons of ground leads through, in shares of the side. On a
/// tile's border it is worked out afresh, since Detour rounds it to a 255th, and so differently from each
/// hand.
[[nodiscard]] inline std::pair<double, double> opening_of(const Side& side, const dtLink& link,
                                                          const Polygon& neighbour) noexcept {
    const glm::dvec2 along = side.to - side.from;
    if (link.side == 0xff || along == glm::dvec2(0)) return {0, 1};
    const unsigned facing = DT_EXT_LINK | ((link.side + 4U) & 7U);
    double first = 1;
    double last = 0;
    for (int edge = 0; edge < neighbour.size(); ++edge) {
        if (neighbour.data->neis[edge] != facing) continue;
        for (const int corner : {edge, edge + 1}) {
            const double share = detail::dot(along, glm::dvec2(neighbour.point(corner) - side.from)) /
                                 detail::length_squared(along);
            first = (std::min)(first, (std::max)(share, 0.0));
            last = (std::max)(last, (std::min)(share, 1.0));
        }
    }
    return {first, (std::max)(first, last)};
}

/// A point well inside both polygons, if they overlap by more than the tolerance. It clips one by each side
/// of the other (Sutherland and Hodgman, 1974).
[[nodiscard]] inline std::optional<glm::dvec2> middle_of_overlap(const Polygon& first,
                                                                 const Polygon& second) noexcept {
    // A side adds at most one corner to a convex polygon; the rest is room for rounding.
    std::array<glm::dvec2, std::size_t{4} * DT_VERTS_PER_POLYGON> corners{};
    std::size_t count = 0;
    for (int corner = 0; corner < first.size(); ++corner) corners[count++] = first.point(corner);
    for (int edge = 0; edge < second.size() && count > 0; ++edge) {
        const Side side = second.side(edge);
        const double margin = side.tolerance() * detail::distance(side.from, side.to);
        const auto before = corners;
        const std::size_t count_before = std::exchange(count, 0);
        for (std::size_t corner = 0; corner < count_before && count + 2 <= corners.size(); ++corner) {
            const Side piece{before[corner], before[(corner + 1) % count_before]};
            const double start = turn(side.from, side.to, piece.from) - margin;
            const double end = turn(side.from, side.to, piece.to) - margin;
            if (start >= 0) corners[count++] = piece.from;
            if ((start >= 0) != (end >= 0)) corners[count++] = piece.at(start / (start - end));
        }
    }
    if (count == 0) return std::nullopt;
    glm::dvec2 sum(0);
    for (std::size_t corner = 0; corner < count; ++corner) sum += corners[corner];
    return sum / static_cast<double>(count);
}

/// The point of a side where a line crosses it or comes nearest; nothing if the two stay apart.
[[nodiscard]] inline std::optional<glm::dvec2> contact(const Side& line, const Side& side) noexcept {
    const double tolerance = side.tolerance();
    const double before = turn(line.from, line.to, side.from);
    const double after = turn(line.from, line.to, side.to);
    const bool crosses = (before < 0) != (after < 0);
    const double reach = tolerance * tolerance * detail::distance_squared(line.from, line.to);
    if (!crosses && (std::min)(before * before, after * after) > reach) return std::nullopt;
    for (const glm::dvec2& point : {crosses ? side.at(before / (before - after)) : side.from, side.from,
                                    side.to, side.nearest_to(line.from), side.nearest_to(line.to)}) {
        if (line.distance_to(point) <= tolerance) return point;
    }
    return std::nullopt;
}

} // namespace TACTICA_NAMESPACE::detour::detail
