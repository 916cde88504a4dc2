#pragma once

// Builds one tile. It traces the border of the ground in a window of cells round the tile, as a mesh does for
// a whole grid. Where that ground crosses the tile's own border it puts portals, and the next tile, whose
// window holds the same cells there, finds the same ones. Then it links the nodes that see each other.

#include <tactica/navigation/detail/build/grid_outline.hpp>
#include <tactica/navigation/detail/map/ground.hpp>
#include <tactica/navigation/detail/map/queue.hpp>
#include <tactica/navigation/detail/map/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// The way from one end of a wall to the other, with components of -1, 0 or 1.
[[nodiscard]] inline glm::vec2 way_of(glm::vec2 from, glm::vec2 to) noexcept {
    return {std::clamp(to.x - from.x, -1.0f, 1.0f), std::clamp(to.y - from.y, -1.0f, 1.0f)};
}

class TileBuilder {
public:
    void build(const Ground& ground, glm::ivec2 place, Tile& tile) {
        ground_ = &ground;
        tile_ = &tile;
        place_ = place;
        low_ = ground.frame().tile_corner(place);
        high_ = ground.frame().tile_corner(place + 1);
        trace_outline();
        add_walls();
        tile.even_cost = even_cost(ground.frame().cells_of(place, 0));
        tile.nodes.clear();
        for (std::size_t side = 0; side < 4; ++side) add_portals(side);
        add_corners();
        if (tile.even_cost == 0) add_samples();
        add_links();
        fill_table();
    }

private:
    /// A part of the tile's border that has one cost.
    struct Stretch {
        Interval span;
        float cost = 1;
    };

    void trace_outline() {
        const Layer& layer = ground_->layer();
        const int cell = ground_->frame().cell;
        const Range window = ground_->frame().cells_of(place_, layer.margin);
        cells_.clear();
        window.for_each([&](glm::ivec2 place) { cells_.push_back(ground_->is_blocked(place) ? 0 : 1); });
        const glm::ivec2 size = window.high - window.low + 1;
        const Grid grid{.width = size.x, .height = size.y, .walkable = cells_};
        outline_ = join_segments(OutlineTracer(grid, {cell, layer.radius, layer.bevel})
                                     .trace((std::numeric_limits<std::size_t>::max)()));
        for (glm::vec2& point : outline_.points) point += glm::vec2(window.low * cell);
    }

    [[nodiscard]] Node node_at(Index vertex) const noexcept {
        const glm::vec2 point = outline_.points[vertex];
        return {widened(point), way_of(outline_.points[outline_.previous[vertex]], point),
                way_of(point, outline_.points[outline_.next[vertex]])};
    }

    [[nodiscard]] glm::vec2 inset_at(Index vertex) const noexcept {
        const Node node = node_at(vertex);
        const glm::vec2 first = left_of(node.before / detail::length(node.before));
        const glm::vec2 second = left_of(node.after / detail::length(node.after));
        return (first + second) / (-1 - detail::dot(first, second));
    }

    [[nodiscard]] TileWall wall_from(Index vertex) const noexcept {
        return {outline_.points[vertex], outline_.points[outline_.next[vertex]]};
    }

    void add_walls() {
        const Box box{rounded(low_ - wall_margin), rounded(high_ + wall_margin)};
        const auto bounds = [&](Index vertex) { return wall_from(vertex).bounds(); };
        vertices_.clear();
        for (Index vertex = 0; vertex < outline_.points.size(); ++vertex) {
            if (bounds(vertex).overlaps(box)) vertices_.push_back(vertex);
        }
        tile_->wall_tree.shrink_to({});
        tile_->walls.clear();
        if (vertices_.empty()) return;
        tile_->wall_root = tile_->wall_tree.add(vertices_, walls_a_leaf, Split::by_position, bounds);
        tile_->walls.reserve(vertices_.size());
        for (Index slot = 0; slot < vertices_.size(); ++slot) {
            const Index vertex = tile_->wall_tree.item_at(slot);
            TileWall& wall = tile_->walls.emplace_back(wall_from(vertex));
            wall.from_inset = inset_at(vertex);
            wall.to_inset = inset_at(outline_.next[vertex]);
        }
    }

    /// The cost of all these cells that are not blocked, or 0 if they differ.
    [[nodiscard]] float even_cost(const Range& cells) const noexcept {
        float least = greatest_cost;
        float greatest = 0;
        cells.for_each([&](glm::ivec2 cell) {
            if (ground_->is_blocked(cell)) return;
            least = (std::min)(least, ground_->cost_of(cell));
            greatest = (std::max)(greatest, ground_->cost_of(cell));
        });
        if (greatest == 0) return 1;
        return least == greatest ? least : 0;
    }

    void add_portals(std::size_t side) {
        axis_ = static_cast<int>(side / 2);
        line_ = side % 2 == 0 ? low_[axis_] : high_[axis_];
        const int along = 1 - axis_;
        crossings_.clear();
        for (Index vertex = 0; vertex < outline_.points.size(); ++vertex) {
            const TileWall wall = wall_from(vertex);
            const Point from = widened(wall.from);
            if ((from[axis_] < line_) == (widened(wall.to)[axis_] < line_)) continue;
            const Point way = widened(way_of(wall.from, wall.to));
            crossings_.push_back(from[along] + (line_ - from[axis_]) * way[axis_] * way[along]);
        }
        std::sort(crossings_.begin(), crossings_.end());
        for (std::size_t i = 0; i < crossings_.size(); i += 2) {
            const Interval opening{(std::max)(crossings_[i], low_[along]),
                                   (std::min)(crossings_[i + 1], high_[along])};
            if (opening.low < opening.high) add_opening(opening);
        }
        tile_->table.sides[side + 1] = count_of(tile_->nodes);
    }

    [[nodiscard]] Point on_border(double along) const noexcept {
        return axis_ == 0 ? Point(line_, along) : Point(along, line_);
    }

    void add_opening(Interval opening) {
        const double cell = ground_->frame().cell;
        find_stretches(opening);
        for (std::size_t i = 0; i < stretches_.size(); ++i) {
            const auto [span, cost] = stretches_[i];
            const double length = span.high - span.low;
            const bool is_cheapest = (i == 0 || cost < stretches_[i - 1].cost) &&
                                     (i + 1 == stretches_.size() || cost < stretches_[i + 1].cost);
            if (length < shortest_stretch * cell && !is_cheapest) continue;
            const int count = static_cast<int>(std::ceil(length / (portal_spacing * cell)));
            for (int portal = 0; portal < count; ++portal) {
                tile_->nodes.push_back({on_border(span.low + length * (portal + 0.5) / count)});
            }
        }
    }

    void find_stretches(Interval opening) {
        const double cell = ground_->frame().cell;
        stretches_.clear();
        for (double low = opening.low; low < opening.high;) {
            const glm::ivec2 place(on_border(low) / cell);
            const double high = (std::min)((place[1 - axis_] + 1) * cell, opening.high);
            const float cost = ground_->cost_of(place);
            if (stretches_.empty() || stretches_.back().cost != cost)
                stretches_.push_back({{low, low}, cost});
            low = stretches_.back().span.high = high;
        }
    }

    void add_corners() {
        for (const Index vertex : vertices_) {
            const Node node = node_at(vertex);
            const Point point = node.point;
            const bool is_within =
                point.x > low_.x && point.y > low_.y && point.x < high_.x && point.y < high_.y;
            if (is_within && detail::cross(node.before, node.after) < 0) tile_->nodes.push_back(node);
        }
        tile_->corner_count = count_of(tile_->nodes) - tile_->table.size();
    }

    void add_samples() {
        const Frame& frame = ground_->frame();
        Range{glm::ivec2(0), glm::ivec2(tile_side / sample_spacing - 1)}.for_each([&](glm::ivec2 square) {
            const glm::ivec2 low = place_ * tile_side + square * sample_spacing;
            const Range cells{low, low + (sample_spacing - 1)};
            if (even_cost(frame.cells_around(cells, 1)) > 0) return;
            if (const auto point = cheapest_in(frame.cells_around(cells, 0)))
                tile_->nodes.push_back({*point});
        });
    }

    /// The centre of the cheapest cell that is on the ground; of several, the one nearest the middle.
    [[nodiscard]] std::optional<Point> cheapest_in(const Range& cells) const noexcept {
        std::optional<Point> best;
        std::pair best_rank(2 * greatest_cost, 0);
        cells.for_each([&](glm::ivec2 cell) {
            const glm::ivec2 offset = 2 * cell - cells.low - cells.high;
            const std::pair rank(ground_->cost_of(cell), offset.x * offset.x + offset.y * offset.y);
            const Point centre = (Point(cell) + 0.5) * static_cast<double>(ground_->frame().cell);
            if (rank >= best_rank || !ground_->is_inside(centre)) return;
            best = centre;
            best_rank = rank;
        });
        return best;
    }

    void add_links() {
        const StdVector<Node>& nodes = tile_->nodes;
        StdVector<Index>& firsts = tile_->first_links;
        pairs_.clear();
        firsts.assign(nodes.size() + 1, 0);
        for (Index from = 0; from < nodes.size(); ++from) {
            for (Index to = 0; to < from; ++to) {
                const Node& a = nodes[from];
                const Node& b = nodes[to];
                if (!a.is_tangent_to(b.point) || !b.is_tangent_to(a.point)) continue;
                if (!is_clear(*tile_, a.point, b.point)) continue;
                pairs_.push_back({from, {to, ground_->link_cost(*tile_, a.point, b.point)}});
                ++firsts[from];
                ++firsts[to];
            }
        }
        std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
        tile_->links.resize(firsts.back());
        for (const auto& [from, link] : pairs_) {
            tile_->links[--firsts[from]] = link;
            tile_->links[--firsts[link.to]] = {from, link.cost};
        }
    }

    void fill_table() {
        const std::size_t portals = tile_->table.size();
        const std::size_t nodes = tile_->nodes.size();
        tile_->table.costs.resize(portals * portals);
        tile_->next_nodes.resize(portals * nodes);
        for (std::size_t portal = 0; portal < portals; ++portal) {
            costs_.assign(nodes, no_way<Cost>);
            costs_[portal] = 0;
            spread(*tile_, costs_.data(), tile_->next_nodes.data() + portal * nodes, queue_);
            std::copy_n(costs_.data(), portals, tile_->table.costs.data() + portal * portals);
        }
    }

    const Ground* ground_ = nullptr;
    Tile* tile_ = nullptr;
    glm::ivec2 place_ = glm::ivec2(0);
    Point low_ = Point(0);
    Point high_ = Point(0);
    int axis_ = 0;    ///< The side that is getting portals lies across this axis,
    double line_ = 0; ///< at this coordinate.
    StdVector<std::uint8_t> cells_;
    Outline outline_;
    StdVector<Index> vertices_; ///< Where the tile's walls start, in the outline.
    StdVector<double> crossings_;
    StdVector<Stretch> stretches_;
    StdVector<std::pair<Index, Link>> pairs_;
    StdVector<Cost> costs_;
    Queue queue_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
