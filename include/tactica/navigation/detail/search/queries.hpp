#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/mesh_data.hpp>
#include <tactica/navigation/detail/search/ray.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail {

/// What a mesh answers without a search. `Mesh` describes the public ones.
class Queries {
public:
    explicit Queries(const MeshData& mesh) noexcept : mesh_(mesh), surface_(mesh.surface) {}

    [[nodiscard]] bool contains(glm::vec2 point) const noexcept {
        return detail::is_finite(point) && locate(widened(point)).has_value();
    }

    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const noexcept {
        if (!can_answer(point)) return std::nullopt;
        if (locate(widened(point))) return point;
        return rounded(settled(nearest_on_walls(point)).point);
    }

    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const noexcept {
        if (!can_answer(from) || !detail::is_finite(to)) return {.end = from, .is_blocked = true};
        const Place start = nearest_place(from);
        const Stop stop = cast(start, widened(to));
        if (!stop.is_blocked) return {.end = to};
        return {.end = rounded(is_pinched(stop.place) ? backed_off(stop.place.point, start.point)
                                                      : stop.place.point),
                .is_blocked = true,
                .normal = rounded(normal_of(stop.wall))};
    }

    [[nodiscard]] glm::vec2 slide(glm::vec2 from, glm::vec2 to) const noexcept {
        if (!can_answer(from) || !detail::is_finite(to)) return from;
        const Point wanted = widened(to);
        Place place = nearest_place(from);
        Point target = wanted;
        double length_left = detail::distance(place.point, wanted);
        for (int walls = 0; walls < most_walls_a_slide; ++walls) {
            const Stop stop = Ray(surface_, place, target).cast();
            const double moved = detail::distance(place.point, stop.place.point);
            place = {surface_.nearest_in(stop.place.triangle, stop.place.point), stop.place.triangle};
            const bool is_wedged = walls > 1 && moved <= surface_.tolerance;
            if (!stop.is_blocked || is_wedged) break;
            length_left = (std::max)(length_left - moved, 0.0);
            const Point normal = normal_of(stop.wall);
            const Point tangent(normal.y, -normal.x);
            const double along = detail::dot(tangent, Point(wanted - place.point));
            target = place.point + tangent * std::clamp(along, -length_left, length_left);
        }
        return rounded(settled(place).point);
    }

    [[nodiscard]] bool can_answer(const glm::vec2& point) const noexcept {
        return detail::is_finite(point) && !surface_.triangles.empty();
    }

    [[nodiscard]] std::optional<Place> locate(Point point) const noexcept {
        std::optional<Place> found;
        mesh_.buckets.for_each_near(point, 0, [&](Index triangle) {
            if (surface_.contains(triangle, point)) found = {point, triangle};
            return !found;
        });
        if (found) return found;
        double least = surface_.tolerance * surface_.tolerance;
        mesh_.buckets.for_each_near(point, surface_.tolerance, [&](Index triangle) {
            const Point on_side = surface_.nearest_on_sides(triangle, point);
            const double squared = detail::distance_squared(point, on_side);
            if (squared > least) return true;
            least = squared;
            found = {on_side, triangle};
            return true;
        });
        return found;
    }

    [[nodiscard]] Place nearest_place(glm::vec2 point) const noexcept {
        const auto place = locate(widened(point));
        return place ? *place : settled(nearest_on_walls(point));
    }

    /// Whether it lies where two pieces of ground touch. Results step back from there, or the next move could
    /// cross over.
    [[nodiscard]] bool is_pinched(const Place& place) const noexcept {
        const auto& corners = surface_.triangles[place.triangle].corners;
        return std::any_of(corners.begin(), corners.end(), [&](Index corner) {
            return surface_.twins[corner] != corner &&
                   detail::distance(surface_.point(corner), place.point) <= pinch_reach * surface_.tolerance;
        });
    }

    [[nodiscard]] Point backed_off(Point point, Point towards) const noexcept {
        return point + detail::limited(Point(towards - point), pinch_retreat * surface_.tolerance);
    }

    /// The place itself, or one a little farther into its triangle if it is pinched.
    [[nodiscard]] Place settled(const Place& place) const noexcept {
        if (!is_pinched(place)) return place;
        const auto [a, b, c] = surface_.triangles[place.triangle].corners;
        return {backed_off(place.point, (surface_.point(a) + surface_.point(b) + surface_.point(c)) / 3.0),
                place.triangle};
    }

    [[nodiscard]] Place nearest_on_walls(glm::vec2 point, Index island = no_index) const noexcept {
        return mesh_.border.nearest(surface_, widened(point), island);
    }

private:
    /// A line that starts just where two pieces of ground touch may leave through either.
    [[nodiscard]] Stop cast(const Place& start, Point to) const noexcept {
        const Stop stop = Ray(surface_, start, to).cast();
        if (!stop.is_blocked || !surface_.are_together(start.point, stop.place.point)) return stop;
        for (const Index corner : surface_.triangles[start.triangle].corners) {
            if (!surface_.are_together(surface_.point(corner), start.point)) continue;
            for (Index twin = surface_.twins[corner]; twin != corner; twin = surface_.twins[twin]) {
                const Place beyond{surface_.point(twin), triangle_of(surface_.fans[twin])};
                const Stop other = Ray(surface_, beyond, to).cast();
                if (!other.is_blocked || !surface_.are_together(beyond.point, other.place.point))
                    return other;
            }
        }
        return stop;
    }

    [[nodiscard]] Point normal_of(Edge wall) const noexcept {
        if (wall == no_edge) return Point(0);
        const Point along = surface_.end(wall) - surface_.start(wall);
        return detail::direction_or(Point(-along.y, along.x), Point(0));
    }

    const MeshData& mesh_;
    const Surface& surface_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
