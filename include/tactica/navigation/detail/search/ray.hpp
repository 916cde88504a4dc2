#pragma once

// Follows a straight line from triangle to triangle. It enters each by one side, and leaves by whichever of
// the other two has its ends on both sides of the line. If it meets a wall that ends within the tolerance of
// the line, that vertex becomes a pivot: the line carries on from whichever triangle round it leads farther.
// So rounding cannot stop it along a wall or at a corner.

#include <tactica/navigation/detail/surface.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

namespace TACTICA_NAMESPACE::navigation::detail {

/// Where a ray ended.
struct Stop {
    /// If it is not blocked, its destination, which may lie just outside the triangle.
    Place place;
    bool is_blocked = true;
    /// The wall that blocked it, if that is known.
    Edge wall = no_edge;
};

class Ray {
public:
    Ray(const Surface& surface, const Place& from, Point to) noexcept
        : surface_(surface), from_(from), to_(to), direction_(to - from.point),
          length_squared_(detail::length_squared(direction_)) {}

    [[nodiscard]] Stop cast() noexcept {
        Step step = first_step();
        // Only triangles that overlap could make a line meet one of them again and again.
        for (Index left = 4 * count_of(surface_.triangles); left > 0; --left) {
            if (step.exit != no_edge) {
                step = cross_triangles(step.exit);
            } else if (step.pivot != no_index) {
                step = leave_vertex(step.pivot);
            } else {
                break;
            }
        }
        return stop_;
    }

private:
    /// How the line goes on: out through a side, from a vertex, or not at all.
    struct Step {
        Edge exit = no_edge;
        Index pivot = no_index;
    };

    /// A vertex's offsets along the line and to its left, both times the line's length.
    struct Offset {
        double ahead;
        double left;
    };

    [[nodiscard]] Offset offset_of(Index vertex) const noexcept {
        const Point offset = surface_.point(vertex) - from_.point;
        return {detail::dot(direction_, offset), detail::cross(direction_, offset)};
    }

    [[nodiscard]] double slack() const noexcept { return surface_.tolerance * std::sqrt(length_squared_); }

    [[nodiscard]] Step arrive(Index triangle) noexcept {
        stop_ = {.place = {to_, triangle}, .is_blocked = false};
        return {};
    }

    [[nodiscard]] bool ends_by(Index triangle) const noexcept {
        return surface_.are_together(to_, surface_.nearest_in(triangle, to_));
    }

    [[nodiscard]] Step first_step() noexcept {
        const auto& corners = surface_.triangles[from_.triangle].corners;
        const std::array<double, 3> lefts{offset_of(corners[0]).left, offset_of(corners[1]).left,
                                          offset_of(corners[2]).left};
        stop_.place = from_;
        for (Index side = 0; side < 3; ++side) {
            if (lefts[side] <= 0 && lefts[side == 2 ? 0 : side + 1] > 0)
                return {.exit = edge_of(from_.triangle, side)};
        }
        // The line only touches the triangle.
        if (ends_by(from_.triangle)) return arrive(from_.triangle);
        return {.pivot = pivot_among({corners[0], corners[1], corners[2]})};
    }

    /// `exit` runs from the right of the line to its left.
    [[nodiscard]] Step cross_triangles(Edge exit) noexcept {
        Offset right = offset_of(surface_.origin(exit));
        Offset left = offset_of(surface_.origin(after(exit)));
        for (Index steps = count_of(surface_.triangles); steps > 0; --steps) {
            // Unlike a test against the side's own line, this holds when the side runs along the ray.
            const double width = left.left - right.left;
            if (right.ahead * left.left - left.ahead * right.left >= length_squared_ * width)
                return arrive(triangle_of(exit));
            const Edge entry = surface_.across(exit);
            if (entry == no_edge) return meet_wall(exit, -right.left / width);
            const Offset tip = offset_of(surface_.origin(before(entry)));
            if (tip.left > 0) {
                left = tip;
                exit = after(entry);
            } else {
                right = tip;
                exit = before(entry);
            }
        }
        return {};
    }

    [[nodiscard]] Step meet_wall(Edge wall, double share) noexcept {
        if (ends_by(triangle_of(wall))) return arrive(triangle_of(wall));
        const Point start = surface_.start(wall);
        stop_ = {{start + (surface_.end(wall) - start) * share, triangle_of(wall)}, true, wall};
        return {.pivot = pivot_among({surface_.origin(wall), surface_.origin(after(wall))})};
    }

    /// The farthest of the vertices that lie on the line, past the last pivot.
    [[nodiscard]] Index pivot_among(std::initializer_list<Index> vertices) const noexcept {
        const double margin = slack();
        double farthest = (std::max)(passed_, -margin);
        Index pivot = no_index;
        for (const Index vertex : vertices) {
            const Offset offset = offset_of(vertex);
            if (std::abs(offset.left) > margin || offset.ahead <= farthest) continue;
            if (offset.ahead > length_squared_ + margin) continue;
            farthest = offset.ahead;
            pivot = vertex;
        }
        return pivot;
    }

    [[nodiscard]] Step leave_vertex(Index vertex) noexcept {
        passed_ = offset_of(vertex).ahead;
        Step step;
        const Edge first = surface_.fans[vertex];
        for (Edge edge = first; edge != no_edge; edge = surface_.next_in_fan(edge, first)) {
            if (ends_by(triangle_of(edge))) return arrive(triangle_of(edge));
            const Index right = surface_.origin(after(edge));
            const Index left = surface_.origin(before(edge));
            const Index pivot = pivot_among({right, left});
            if (pivot != no_index) step.pivot = pivot;
            if (leads_on(offset_of(right), offset_of(left))) step.exit = after(edge);
        }
        if (step.pivot != no_index) return {.pivot = step.pivot};
        if (step.exit == no_edge) stop_at(vertex);
        return step;
    }

    /// Whether the line passes between two vertices, past the last pivot.
    [[nodiscard]] bool leads_on(const Offset& right, const Offset& left) const noexcept {
        return right.left <= 0 && left.left > 0 &&
               right.ahead * left.left - left.ahead * right.left >
                   (passed_ - slack()) * (left.left - right.left);
    }

    /// Of the two walls at a vertex, the one that faces the line more squarely stops it.
    void stop_at(Index vertex) noexcept {
        const Edge leaving = surface_.fans[vertex];
        if (surface_.across(leaving) != no_edge) return;
        const bool is_behind_stop =
            passed_ + slack() < detail::dot(direction_, Point(stop_.place.point - from_.point));
        if (is_behind_stop) return;
        Edge arriving = no_edge;
        for (Edge edge = leaving; edge != no_edge; edge = surface_.next_in_fan(edge, leaving))
            arriving = before(edge);
        const auto facing = [&](Edge wall) {
            return detail::cross(
                direction_, detail::direction_or(Point(surface_.end(wall) - surface_.start(wall)), Point(0)));
        };
        const Edge wall = facing(leaving) >= facing(arriving) ? leaving : arriving;
        stop_ = {{surface_.point(vertex), triangle_of(wall)}, true, wall};
    }

    const Surface& surface_;
    Place from_;
    Point to_;
    Point direction_;
    double length_squared_;
    double passed_ = -endless; ///< How far ahead the last pivot lies.
    Stop stop_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
