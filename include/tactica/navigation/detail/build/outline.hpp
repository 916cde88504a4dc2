#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/geometry.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

/// Closed loops with walkable ground to their left. Their vertices are in the order in which a sweep meets
/// them, such as by y and then x. Where corners touch, each has a vertex of its own.
struct Outline {
    StdVector<glm::vec2> points;
    StdVector<Index> next;
    StdVector<Index> previous;
};

/// The same loops, with their vertices ordered for a sweep by `y + slant * x`. Of corners that touch, those
/// that open new ground come last, from right to left, which is how the triangulator needs them.
[[nodiscard]] inline Outline in_sweep_order(Outline outline, double slant) {
    const auto point = [&](Index vertex) { return widened(outline.points[vertex]); };
    const auto key = [&](Index vertex) {
        return std::pair(point(vertex).y + slant * point(vertex).x, point(vertex).x);
    };
    const auto opens_ground = [&](Index vertex) {
        const Index previous = outline.previous[vertex];
        const Index next = outline.next[vertex];
        return key(previous) > key(vertex) && key(next) > key(vertex) &&
               turn(point(previous), point(vertex), point(next)) > 0;
    };
    StdVector<Index> order(outline.points.size());
    std::iota(order.begin(), order.end(), Index{0});
    const auto precedes_at_one_point = [&](Index a, Index b) {
        if (!opens_ground(a) || !opens_ground(b))
            return std::pair(opens_ground(a), a) < std::pair(opens_ground(b), b);
        return a != b && turn(point(a), point(outline.next[a]), point(outline.next[b])) > 0;
    };
    const auto is_lower = [&](Index a, Index b) { return key(a) < key(b); };
    if (!std::is_sorted(order.begin(), order.end(), is_lower))
        std::sort(order.begin(), order.end(), is_lower);
    for (auto first = order.begin(); first != order.end();) {
        const auto last =
            std::find_if(first, order.end(), [&](Index other) { return is_lower(*first, other); });
        if (last - first > 1) std::sort(first, last, precedes_at_one_point);
        first = last;
    }
    StdVector<Index> ranks(order.size());
    for (Index rank = 0; rank < count_of(order); ++rank) ranks[order[rank]] = rank;
    Outline sorted = outline;
    for (Index rank = 0; rank < count_of(order); ++rank) {
        sorted.points[rank] = outline.points[order[rank]];
        sorted.next[rank] = ranks[outline.next[order[rank]]];
        sorted.previous[rank] = ranks[outline.previous[order[rank]]];
    }
    return sorted;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
