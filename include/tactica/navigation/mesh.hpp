#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/core/result.hpp>
#include <tactica/navigation/detail/border.hpp>
#include <tactica/navigation/detail/buckets.hpp>
#include <tactica/navigation/detail/build.hpp>
#include <tactica/navigation/detail/ray.hpp>
#include <tactica/navigation/sources.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation {

using tactica::Path;
using tactica::Reach;
using tactica::Walk;
using tactica::Wall;

/// The places where the centre of one kind of unit may be. Queries change nothing and allocate nothing, so
/// threads can share a mesh. Points within a few float steps of it count as on it.
class Mesh {
public:
    /// No ground at all.
    Mesh() = default;

    [[nodiscard]] static Result<Mesh> from_grid(const Grid& grid) {
        return finish(detail::surface_of(grid), grid.agent_radius);
    }

    [[nodiscard]] static Result<Mesh> from_polygons(const Polygons& polygons) {
        return finish(detail::surface_of(polygons), polygons.agent_radius);
    }

    [[nodiscard]] bool contains(glm::vec2 point) const noexcept {
        return detail::is_finite(point) && locate(detail::widened(point)).has_value();
    }

    /// `point` itself if it is on the mesh. Nothing if it is not finite or the mesh is empty.
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const noexcept {
        if (!can_answer(point)) return std::nullopt;
        if (locate(detail::widened(point))) return point;
        return detail::rounded(settled(nearest_on_walls(point)).point);
    }

    /// Goes straight towards `to` until a wall is in the way. A start off the mesh is first moved to the
    /// nearest point. With no mesh, or a point that is not finite, it is blocked at `from`.
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const noexcept {
        if (!can_answer(from) || !detail::is_finite(to)) return {.end = from, .is_blocked = true};
        const detail::Place start = nearest_place(from);
        const detail::Stop stop = cast(start, detail::widened(to));
        if (!stop.is_blocked) return {.end = to};
        return {.end = detail::rounded(is_pinched(stop.place) ? backed_off(stop.place.point, start.point)
                                                              : stop.place.point),
                .is_blocked = true,
                .normal = detail::rounded(normal_of(stop.wall))};
    }

    /// Like `walk`, but what is left of the move goes on along the walls. Returns where it ends.
    [[nodiscard]] glm::vec2 slide(glm::vec2 from, glm::vec2 to) const noexcept {
        if (!can_answer(from) || !detail::is_finite(to)) return from;
        const detail::Point wanted = detail::widened(to);
        detail::Place place = nearest_place(from);
        detail::Point target = wanted;
        double length_left = detail::distance(place.point, wanted);
        for (int walls = 0; walls < most_walls_a_slide; ++walls) {
            const detail::Stop stop = detail::Ray(surface_, place, target).cast();
            const double moved = detail::distance(place.point, stop.place.point);
            place = {surface_.nearest_in(stop.place.triangle, stop.place.point), stop.place.triangle};
            const bool is_wedged = walls > 1 && moved <= surface_.tolerance;
            if (!stop.is_blocked || is_wedged) break;
            length_left = (std::max)(length_left - moved, 0.0);
            const detail::Point normal = normal_of(stop.wall);
            const detail::Point tangent(normal.y, -normal.x);
            const double along = detail::dot(tangent, detail::Point(wanted - place.point));
            target = place.point + tangent * std::clamp(along, -length_left, length_left);
        }
        return detail::rounded(settled(place).point);
    }

    /// The border, in closed loops with walkable ground on the left and the agent radius as clearance.
    [[nodiscard]] std::span<const Wall> walls() const noexcept { return border_.walls(); }

    [[nodiscard]] std::size_t triangle_count() const noexcept { return surface_.triangles.size(); }

    /// Its corners, counter-clockwise, for drawing. The mesh cuts the ground into triangles in its own way.
    [[nodiscard]] std::array<glm::vec2, 3> triangle(std::size_t index) const noexcept {
        TACTICA_ASSERT(index < triangle_count());
        const auto& corners = surface_.triangles[index].corners;
        return {surface_.points[corners[0]], surface_.points[corners[1]], surface_.points[corners[2]]};
    }

    /// The memory that it holds, in bytes.
    [[nodiscard]] std::size_t memory_used() const noexcept {
        return surface_.memory_used() + buckets_.memory_used() + border_.memory_used();
    }

private:
    friend class Pathfinder;

    static constexpr int most_walls_a_slide = 8;

    [[nodiscard]] static Result<Mesh> finish(Result<detail::Surface> surface, float agent_radius) {
        if (!surface) return surface.error();
        Mesh mesh;
        if (surface->triangles.empty()) return mesh;
        mesh.surface_ = *std::move(surface);
        mesh.surface_.triangles.shrink_to_fit();
        detail::separate_fans(mesh.surface_);
        detail::find_islands(mesh.surface_);
        detail::find_dead_ends(mesh.surface_);
        detail::Box bounds;
        for (const glm::vec2& point : mesh.surface_.points) bounds.include(point);
        const float extent =
            (std::max)(detail::largest_component(bounds.low), detail::largest_component(bounds.high));
        mesh.surface_.tolerance = 0x1p-21 * static_cast<double>(extent);
        mesh.buckets_ = detail::Buckets(mesh.surface_, bounds);
        mesh.border_ = detail::Border(mesh.surface_, agent_radius);
        return mesh;
    }

    [[nodiscard]] bool can_answer(const glm::vec2& point) const noexcept {
        return detail::is_finite(point) && !surface_.triangles.empty();
    }

    [[nodiscard]] std::optional<detail::Place> locate(detail::Point point) const noexcept {
        const auto candidates = buckets_.triangles_at(point);
        for (const detail::Index triangle : candidates) {
            if (surface_.contains(triangle, point)) return detail::Place{point, triangle};
        }
        std::optional<detail::Place> nearest;
        double least = surface_.tolerance * surface_.tolerance;
        for (const detail::Index triangle : candidates) {
            const detail::Point on_side = surface_.nearest_on_sides(triangle, point);
            const double squared = detail::distance_squared(point, on_side);
            if (squared > least) continue;
            least = squared;
            nearest = {on_side, triangle};
        }
        return nearest;
    }

    [[nodiscard]] detail::Place nearest_place(glm::vec2 point) const noexcept {
        const auto place = locate(detail::widened(point));
        return place ? *place : settled(nearest_on_walls(point));
    }

    /// A line that starts just where two pieces of ground touch may leave through either.
    [[nodiscard]] detail::Stop cast(const detail::Place& start, detail::Point to) const noexcept {
        const detail::Stop stop = detail::Ray(surface_, start, to).cast();
        if (!stop.is_blocked || !surface_.are_together(start.point, stop.place.point)) return stop;
        for (const detail::Index corner : surface_.triangles[start.triangle].corners) {
            if (!surface_.are_together(surface_.point(corner), start.point)) continue;
            for (detail::Index twin = surface_.twins[corner]; twin != corner; twin = surface_.twins[twin]) {
                const detail::Place beyond{surface_.point(twin), detail::triangle_of(surface_.fans[twin])};
                const detail::Stop other = detail::Ray(surface_, beyond, to).cast();
                if (!other.is_blocked || !surface_.are_together(beyond.point, other.place.point))
                    return other;
            }
        }
        return stop;
    }

    /// Whether it lies where two pieces of ground touch. Results step back from there, or the next move could
    /// cross over.
    [[nodiscard]] bool is_pinched(const detail::Place& place) const noexcept {
        const auto& corners = surface_.triangles[place.triangle].corners;
        return std::any_of(corners.begin(), corners.end(), [&](detail::Index corner) {
            return surface_.twins[corner] != corner &&
                   detail::distance(surface_.point(corner), place.point) <= 2 * surface_.tolerance;
        });
    }

    [[nodiscard]] detail::Point backed_off(detail::Point point, detail::Point towards) const noexcept {
        return point + detail::limited(detail::Point(towards - point), 3 * surface_.tolerance);
    }

    /// The place itself, or one a little farther into its triangle if it is pinched.
    [[nodiscard]] detail::Place settled(const detail::Place& place) const noexcept {
        if (!is_pinched(place)) return place;
        const auto [a, b, c] = surface_.triangles[place.triangle].corners;
        return {backed_off(place.point, (surface_.point(a) + surface_.point(b) + surface_.point(c)) / 3.0),
                place.triangle};
    }

    [[nodiscard]] detail::Place nearest_on_walls(glm::vec2 point,
                                                 detail::Index island = detail::no_index) const noexcept {
        return border_.nearest(surface_, detail::widened(point), island);
    }

    [[nodiscard]] detail::Point normal_of(detail::Edge wall) const noexcept {
        if (wall == detail::no_edge) return detail::Point(0);
        const detail::Point along = surface_.end(wall) - surface_.start(wall);
        return detail::direction_or(detail::Point(-along.y, along.x), detail::Point(0));
    }

    detail::Surface surface_;
    detail::Buckets buckets_;
    detail::Border border_;
};

} // namespace TACTICA_NAMESPACE::navigation
