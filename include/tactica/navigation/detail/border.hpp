#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/topology.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace TACTICA_NAMESPACE::navigation::detail {

/// A surface's wall sides, island by island and loop by loop, under a binary tree of boxes.
class Border {
public:
    Border() = default;

    Border(const Surface& surface, float clearance) {
        order_sides(surface);
        merge_walls(surface, clearance);
        build_tree(surface);
    }

    [[nodiscard]] std::span<const Wall> walls() const noexcept { return walls_; }

    /// The nearest point on the walls of one island, or of any for `no_index`. There must be some.
    [[nodiscard]] Place nearest(const Surface& surface, Point point, Index island) const noexcept {
        const bool is_any = island == no_index;
        Query query{surface, point, is_any ? 0 : island_starts_[island],
                    is_any ? count_of(sides_) : island_starts_[island + 1]};
        descend(query, 1, 0, leaves_ * sides_a_leaf);
        return query.nearest;
    }

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return (sides_.capacity() + island_starts_.capacity()) * sizeof(Index) +
               boxes_.capacity() * sizeof(Box) + walls_.capacity() * sizeof(Wall);
    }

private:
    static constexpr Index sides_a_leaf = 4;

    struct Query {
        const Surface& surface;
        Point point;
        Index begin;
        Index end;
        Place nearest{};
        double least = endless;
    };

    [[nodiscard]] static Edge next_wall(const Surface& surface, Edge wall) noexcept {
        return surface.fans[surface.origin(after(wall))];
    }

    [[nodiscard]] static bool goes_straight_on(const Surface& surface, Edge wall, Edge next) noexcept {
        const Point along = surface.end(wall) - surface.start(wall);
        const Point onward = surface.end(next) - surface.start(next);
        return next == next_wall(surface, wall) && detail::cross(along, onward) == 0 &&
               detail::dot(along, onward) > 0;
    }

    void order_sides(const Surface& surface) {
        const auto island_of = [&](Edge edge) { return surface.triangles[triangle_of(edge)].island; };
        island_starts_.assign(surface.island_count + 1, 0);
        for (const Edge edge : surface.fans) {
            if (surface.across(edge) == no_edge) ++island_starts_[island_of(edge) + 1];
        }
        std::partial_sum(island_starts_.begin(), island_starts_.end(), island_starts_.begin());
        sides_.resize(island_starts_.back());

        std::vector<Index> ends = island_starts_;
        std::vector<std::uint8_t> is_listed(surface.points.size());
        for (const Edge edge : surface.fans) {
            if (surface.across(edge) != no_edge || is_listed[surface.origin(edge)] != 0) continue;
            // Loops start at a bend, so that no straight wall is left in two pieces.
            Edge wall = next_wall(surface, edge);
            if (goes_straight_on(surface, edge, wall)) continue;
            for (; is_listed[surface.origin(wall)] == 0; wall = next_wall(surface, wall)) {
                is_listed[surface.origin(wall)] = 1;
                sides_[ends[island_of(wall)]++] = wall;
            }
        }
    }

    void merge_walls(const Surface& surface, float clearance) {
        walls_.reserve(sides_.size());
        for (std::size_t index = 0; index < sides_.size(); ++index) {
            const glm::vec2 from = surface.points[surface.origin(sides_[index])];
            const glm::vec2 to = surface.points[surface.origin(after(sides_[index]))];
            if (index > 0 && goes_straight_on(surface, sides_[index - 1], sides_[index])) {
                walls_.back().to = to;
            } else {
                walls_.push_back({from, to, clearance});
            }
        }
    }

    void build_tree(const Surface& surface) {
        leaves_ = std::bit_ceil(count_of(sides_) / sides_a_leaf + 1);
        boxes_.resize(2 * std::size_t{leaves_});
        for (Index index = 0; index < count_of(sides_); ++index) {
            Box& box = boxes_[leaves_ + index / sides_a_leaf];
            box.include(surface.points[surface.origin(sides_[index])]);
            box.include(surface.points[surface.origin(after(sides_[index]))]);
        }
        for (Index node = 2 * leaves_ - 1; node > 1; --node) boxes_[node / 2].include(boxes_[node]);
    }

    void descend(Query& query, Index node, Index begin, Index end) const noexcept {
        if (end <= query.begin || begin >= query.end) return;
        if (node >= leaves_) {
            for (Index index = (std::max)(begin, query.begin); index < (std::min)(end, query.end); ++index) {
                const Edge side = sides_[index];
                const Point point = detail::nearest_on_segment(query.point, query.surface.start(side),
                                                               query.surface.end(side));
                const double squared = detail::distance_squared(query.point, point);
                if (squared >= query.least) continue;
                query.least = squared;
                query.nearest = {point, triangle_of(side)};
            }
            return;
        }
        const std::array<Index, 3> bounds{begin, begin + (end - begin) / 2, end};
        const std::array<double, 2> gaps{boxes_[2 * node].squared_distance_to(query.point),
                                         boxes_[2 * node + 1].squared_distance_to(query.point)};
        const Index nearer = gaps[1] < gaps[0] ? 1 : 0;
        for (const Index half : {nearer, 1 - nearer}) {
            if (gaps[half] < query.least) descend(query, 2 * node + half, bounds[half], bounds[half + 1]);
        }
    }

    std::vector<Edge> sides_;
    std::vector<Index> island_starts_;
    std::vector<Wall> walls_;
    Index leaves_ = 0;
    std::vector<Box> boxes_; ///< The root is 1, and the children of n are 2n and 2n + 1.
};

} // namespace TACTICA_NAMESPACE::navigation::detail
