#pragma once

// The sides of a user's faces, with the faces themselves forgotten. Each side says by how much the number of
// faces that cover the ground rises from its right to its left. The side that two faces share is then 1 and
// -1 at once, and drops out, so that of a sound mesh only the walls are left.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/build/faces.hpp>
#include <tactica/navigation/repair.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

struct FaceSide {
    Index from = 0;
    Index to = 0;
    int rise = 1;
    Index face = 0; ///< One of those that it comes from.
};

struct SideGraph {
    StdVector<glm::vec2> points;
    /// Once merged, each runs to the higher-numbered point, and they are in order of `from`.
    StdVector<FaceSide> sides;

    [[nodiscard]] Point point(Index vertex) const noexcept { return widened(points[vertex]); }
};

/// Adds up the sides that have the same ends, and drops those that come to nothing.
inline void merge_sides(SideGraph& graph) {
    StdVector<FaceSide>& sides = graph.sides;
    StdVector<Index> heads(graph.points.size(), no_index);
    StdVector<Index> chain(sides.size());
    for (Index index = count_of(sides); index-- > 0;) {
        FaceSide& side = sides[index];
        if (side.from > side.to) side = {side.to, side.from, -side.rise, side.face};
        if (side.from != side.to) chain[index] = std::exchange(heads[side.from], index);
    }
    StdVector<FaceSide> merged;
    merged.reserve((std::min)(sides.size(), heads.size()));
    StdVector<Index> firsts(graph.points.size(), no_index); // By `to`: the newest side that ends there.
    for (const Index head : heads) {
        for (Index index = head; index != no_index; index = chain[index]) {
            Index& first = firsts[sides[index].to];
            if (first == no_index || sides[first].from != sides[index].from) {
                first = index;
                continue;
            }
            if (sides[first].rise == 0) sides[first].face = sides[index].face;
            sides[first].rise += std::exchange(sides[index].rise, 0);
        }
        for (Index index = head; index != no_index; index = chain[index]) {
            if (sides[index].rise != 0) merged.push_back(sides[index]);
        }
    }
    sides = std::move(merged);
}

/// Keeps one point for each position in use, numbered by y and then x, and merges the sides.
inline void sort_points(SideGraph& graph) {
    StdVector<Index> ranks(graph.points.size(), no_index);
    for (const FaceSide& side : graph.sides) ranks[side.from] = ranks[side.to] = 0;
    StdVector<std::pair<std::uint64_t, Index>> order;
    order.reserve(ranks.size());
    for (Index vertex = 0; vertex < count_of(ranks); ++vertex) {
        const glm::vec2 point = graph.points[vertex];
        if (ranks[vertex] == 0) order.emplace_back(sort_key(point.y) << 32 | sort_key(point.x), vertex);
    }
    std::sort(order.begin(), order.end());
    StdVector<glm::vec2> points;
    points.reserve(order.size());
    for (const auto& [key, vertex] : order) {
        if (points.empty() || points.back() != graph.points[vertex]) points.push_back(graph.points[vertex]);
        ranks[vertex] = count_of(points) - 1;
    }
    graph.points = std::move(points);
    for (FaceSide& side : graph.sides) side = {ranks[side.from], ranks[side.to], side.rise, side.face};
    merge_sides(graph);
}

[[nodiscard]] inline SideGraph sides_of(const Faces& faces, StdVector<Repair>& repairs) {
    SideGraph graph{faces.points, {}};
    graph.sides.reserve(faces.indices.size());
    faces.for_each([&](Index face, std::span<const Index> corners) {
        const double area = faces.signed_area(corners);
        if (area == 0) return repairs.push_back({Flaw::zero_area, face, faces.points[corners[0]]});
        Index from = corners.back();
        for (const Index to : corners)
            graph.sides.push_back({std::exchange(from, to), to, area > 0 ? 1 : -1, face});
    });
    sort_points(graph);
    return graph;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
