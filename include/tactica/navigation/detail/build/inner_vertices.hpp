#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/core/random.hpp>
#include <tactica/navigation/detail/build/topology.hpp>

#include <array>
#include <cstddef>
#include <numeric>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

/// Takes out the vertices that lie in open ground. A search would treat each as an obstacle, and try both
/// ways round it.
class InnerVertexRemover {
public:
    explicit InnerVertexRemover(Surface& surface)
        : surface_(surface), leaving_(surface.points.size(), no_edge) {}

    void run() && {
        for_each_edge(surface_, [&](Edge edge) { leaving_[surface_.origin(edge)] = edge; });
        // In the order of a grid's rows, the fans would grow as long as the rows.
        StdVector<Index> order(surface_.points.size());
        std::iota(order.begin(), order.end(), Index{0});
        Random().shuffle(order);
        for (const Index vertex : order) {
            if (find_rim(vertex) && plan_ears(surface_.point(vertex))) refill();
        }
        close_gaps();
    }

private:
    /// A corner of the hole that a vertex leaves, and the side that starts from it.
    struct Rim {
        Index vertex;
        Edge outside;
        Index old_triangle;
    };

    /// False if the vertex is on a wall.
    [[nodiscard]] bool find_rim(Index vertex) {
        rim_.clear();
        const Edge first = leaving_[vertex];
        for (Edge edge = first; edge != no_edge; edge = surface_.next_in_fan(edge, first)) {
            if (surface_.across(before(edge)) == no_edge) return false;
            rim_.push_back({surface_.origin(after(edge)), surface_.across(after(edge)), triangle_of(edge)});
        }
        return rim_.size() >= 3;
    }

    /// An ear that leaves `centre` behind holds no other corner, since `centre` sees them all.
    [[nodiscard]] bool plan_ears(Point centre) {
        const Index count = count_of(rim_);
        const auto point = [&](Index corner) { return surface_.point(rim_[corner].vertex); };
        next_.resize(count);
        for (Index corner = 0; corner < count; ++corner) next_[corner] = (corner + 1) % count;
        ears_.clear();
        for (Index first = 0, misses = 0; misses < count - count_of(ears_);) {
            const Index tip = next_[first];
            const Index last = next_[tip];
            const bool is_final = next_[last] == first;
            if (turn(point(first), point(tip), point(last)) > 0 &&
                (is_final || turn(centre, point(first), point(last)) >= 0)) {
                ears_.push_back({first, tip, last});
                if (is_final) return true;
                next_[first] = last;
                misses = 0;
            } else {
                ++misses;
            }
            first = next_[first];
        }
        return false;
    }

    void refill() noexcept {
        for (std::size_t index = 0; index < ears_.size(); ++index) {
            const Index triangle = rim_[index].old_triangle;
            for (Index side = 0; side < 3; ++side) {
                const Rim& corner = rim_[ears_[index][side]];
                const bool is_cut = side == 2 && index + 1 < ears_.size();
                surface_.triangles[triangle].corners[side] = corner.vertex;
                surface_.join(edge_of(triangle, side), is_cut ? no_edge : corner.outside);
                leaving_[corner.vertex] = edge_of(triangle, side);
            }
            rim_[ears_[index][0]].outside = edge_of(triangle, 2);
        }
        for (std::size_t spare = ears_.size(); spare < rim_.size(); ++spare) {
            surface_.triangles[rim_[spare].old_triangle].corners[0] = no_index;
        }
    }

    void close_gaps() {
        StdVector<Index> numbers(surface_.triangles.size());
        StdVector<Triangle> kept;
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            numbers[index] = count_of(kept);
            if (surface_.triangles[index].corners[0] != no_index) kept.push_back(surface_.triangles[index]);
        }
        for (Triangle& triangle : kept) {
            for (Edge& edge : triangle.across) {
                if (edge != no_edge) edge = edge_of(numbers[triangle_of(edge)], side_of(edge));
            }
        }
        surface_.triangles = std::move(kept);
    }

    Surface& surface_;
    StdVector<Edge> leaving_; ///< By vertex: any side that starts from it.
    StdVector<Rim> rim_;
    StdVector<Index> next_;
    StdVector<std::array<Index, 3>> ears_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
