#pragma once

// The walls of a surface. Their sides are listed island by island, and within an island loop by loop, so
// sides that are near in the list are near on the ground, and a box tree over the list needs no sorting. An
// island is then one range of the tree, to which a search for the nearest wall can keep.

#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/surface.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

class Border {
public:
    Border() = default;

    Border(const Surface& surface, float clearance) {
        const StdVector<Edge> sides = order_sides(surface);
        merge_walls(surface, sides, clearance);
        tree_.reserve(sides.size(), 2 * (sides.size() / sides_a_leaf + 1));
        root_ =
            tree_.add(sides, sides_a_leaf, Split::in_order, [&](Edge side) { return box_of(surface, side); });
    }

    [[nodiscard]] std::span<const Wall> walls() const noexcept { return walls_; }

    /// The nearest point on the walls of one island, or of any for `no_index`. There must be some.
    [[nodiscard]] Place nearest(const Surface& surface, Point point, Index island) const noexcept {
        const Index begin = island == no_index ? 0 : island_starts_[island];
        const Index end = island == no_index ? island_starts_.back() : island_starts_[island + 1];
        Place best{};
        double least = endless;
        const auto enters = [&](std::uint32_t index, double squared) {
            const BoxNode& node = tree_.node(index);
            return squared < least && node.first < end && node.first + node.count > begin;
        };
        tree_.for_each_near(root_, point, enters, [&](const BoxNode& leaf) {
            const Index last = (std::min)(leaf.first + leaf.count, end);
            for (Index slot = (std::max)(leaf.first, begin); slot < last; ++slot) {
                const Edge side = tree_.item_at(slot);
                const Point on_side =
                    detail::nearest_on_segment(point, surface.start(side), surface.end(side));
                const double squared = detail::distance_squared(point, on_side);
                if (squared >= least) continue;
                least = squared;
                best = {on_side, triangle_of(side)};
            }
        });
        return best;
    }

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return island_starts_.capacity() * sizeof(Index) + tree_.memory_used() +
               walls_.capacity() * sizeof(Wall);
    }

    /// For tests: says what is wrong with the tree.
    [[nodiscard]] Result<> validate(const Surface& surface) const {
        return tree_.validate(root_, [&](Edge side) { return box_of(surface, side); });
    }

private:
    [[nodiscard]] static Box box_of(const Surface& surface, Edge side) noexcept {
        Box box;
        box.include(surface.points[surface.origin(side)]);
        box.include(surface.points[surface.origin(after(side))]);
        return box;
    }

    [[nodiscard]] static Edge next_wall(const Surface& surface, Edge wall) noexcept {
        return surface.fans[surface.origin(after(wall))];
    }

    [[nodiscard]] static bool goes_straight_on(const Surface& surface, Edge wall, Edge next) noexcept {
        const Point along = surface.end(wall) - surface.start(wall);
        const Point onward = surface.end(next) - surface.start(next);
        return next == next_wall(surface, wall) && detail::cross(along, onward) == 0 &&
               detail::dot(along, onward) > 0;
    }

    [[nodiscard]] StdVector<Edge> order_sides(const Surface& surface) {
        const auto island_of = [&](Edge edge) { return surface.triangles[triangle_of(edge)].island; };
        island_starts_.assign(surface.island_count + 1, 0);
        for (const Edge edge : surface.fans) {
            if (surface.across(edge) == no_edge) ++island_starts_[island_of(edge) + 1];
        }
        std::partial_sum(island_starts_.begin(), island_starts_.end(), island_starts_.begin());
        StdVector<Edge> sides(island_starts_.back());

        StdVector<Index> ends = island_starts_;
        StdVector<std::uint8_t> is_listed(surface.points.size());
        for (const Edge edge : surface.fans) {
            if (surface.across(edge) != no_edge || is_listed[surface.origin(edge)] != 0) continue;
            // Loops start at a bend, so that no straight wall is left in two pieces.
            Edge wall = next_wall(surface, edge);
            if (goes_straight_on(surface, edge, wall)) continue;
            for (; is_listed[surface.origin(wall)] == 0; wall = next_wall(surface, wall)) {
                is_listed[surface.origin(wall)] = 1;
                sides[ends[island_of(wall)]++] = wall;
            }
        }
        return sides;
    }

    void merge_walls(const Surface& surface, std::span<const Edge> sides, float clearance) {
        walls_.reserve(sides.size());
        for (std::size_t index = 0; index < sides.size(); ++index) {
            const glm::vec2 from = surface.points[surface.origin(sides[index])];
            const glm::vec2 to = surface.points[surface.origin(after(sides[index]))];
            if (index > 0 && goes_straight_on(surface, sides[index - 1], sides[index])) {
                walls_.back().to = to;
            } else {
                walls_.push_back({from, to, clearance});
            }
        }
    }

    StdVector<Index> island_starts_; ///< The first slot of each island's sides in the tree, then the end.
    StdVector<Wall> walls_;
    BoxTree tree_;
    std::uint32_t root_ = 0;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
