#pragma once

// A map as one kind of unit of one team sees it, and the questions that need no search.
//
// A line is tested against walls that have been moved a little into the obstacles. They still form closed
// loops, so no line slips between two of them, while one that runs along a wall or touches a corner passes.

#include <tactica/core/detail/validation.hpp>
#include <tactica/navigation/detail/map/layer.hpp>
#include <tactica/navigation/detail/map/line_cost.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// A line's progress through a grid of unit squares, along one axis.
class AxisWalk {
public:
    AxisWalk(double from, double to, int last_square) noexcept
        : square_(clamped(from, last_square)), end_(clamped(to, last_square)) {
        if (square_ == end_) return;
        step_ = end_ > square_ ? 1 : -1;
        share_a_square_ = step_ / (to - from);
        exit_ = (step_ > 0 ? square_ + 1 - from : from - square_) * share_a_square_;
    }

    [[nodiscard]] int square() const noexcept { return square_; }
    /// The share of the line at which it leaves the square; `endless` in the last one.
    [[nodiscard]] double exit() const noexcept { return exit_; }

    void advance() noexcept {
        square_ += step_;
        exit_ = square_ == end_ ? endless : exit_ + share_a_square_;
    }

private:
    [[nodiscard]] static int clamped(double place, int last) noexcept {
        return static_cast<int>(std::clamp(place, 0.0, static_cast<double>(last)));
    }

    int square_;
    int end_;
    int step_ = 0;
    double share_a_square_ = 0;
    double exit_ = endless;
};

/// Calls `visit(square, entry, exit)` for each unit square along a line, with the shares of the line at which
/// it comes and goes, until that returns false. The outermost squares reach on without end.
template <class Visit>
void for_each_square(Point from, Point to, glm::ivec2 counts, const Visit& visit) {
    AxisWalk x(from.x, to.x, counts.x - 1);
    AxisWalk y(from.y, to.y, counts.y - 1);
    for (double entry = 0;;) {
        const double exit = (std::min)(x.exit(), y.exit());
        if (!visit(glm::ivec2(x.square(), y.square()), entry, (std::min)(exit, 1.0)) || exit >= 1) return;
        if (x.exit() < y.exit()) {
            x.advance();
        } else {
            y.advance();
        }
        entry = exit;
    }
}

/// Where a line first leaves the ground.
struct Hit {
    /// Null if it does not.
    const TileWall* wall = nullptr;
    double share = 1;
};

/// A straight line that starts on the ground.
struct Line {
    Point from;
    Point along;
    /// In steps: how far it may pass into an obstacle.
    double depth;
    /// If not, any wall will do.
    bool wants_first = true;

    /// Lowers `hit` to the first of the tile's walls that the line crosses between these shares of it.
    void cast(const Tile& tile, double entry, double exit, Hit& hit) const noexcept {
        if (tile.walls.empty()) return;
        Box box = Box::around(rounded(from + along * entry), wall_margin);
        box.include(Box::around(rounded(from + along * exit), wall_margin));
        tile.wall_tree.for_each_overlap(tile.wall_root, box, [&](const BoxNode& leaf) {
            for (const TileWall& wall : std::span(tile.walls).subspan(leaf.first, leaf.count)) {
                const double share = share_at(wall);
                if (share < hit.share && box.squared_distance_to(Point(from + along * share)) == 0) {
                    hit = {&wall, share};
                }
            }
            return wants_first || hit.wall == nullptr;
        });
    }

    /// `endless` unless the line crosses the wall from its ground side.
    [[nodiscard]] double share_at(const TileWall& wall) const noexcept {
        const Point start = widened(wall.from) + widened(wall.from_inset) * depth - from;
        const Point end = widened(wall.to) + widened(wall.to_inset) * depth - from;
        const double start_side = detail::cross(along, start);
        const double end_side = detail::cross(along, end);
        if ((start_side >= 0) | (end_side < 0)) return endless;
        const double ahead = detail::cross(start, Point(end - start));
        return ahead >= 0 ? ahead / (end_side - start_side) : endless;
    }
};

/// Whether a search may go straight between two points of a tile.
[[nodiscard]] inline bool is_clear(const Tile& tile, Point from, Point to) noexcept {
    Hit hit;
    Line{from, to - from, search_tolerance, false}.cast(tile, 0, 1, hit);
    return hit.wall == nullptr;
}

class Ground {
public:
    /// The teams must see alike whatever is asked about.
    Ground(const Contents& contents, const Layer& layer, Teams teams) noexcept
        : contents_(&contents), layer_(&layer), teams_(teams) {}

    [[nodiscard]] const Frame& frame() const noexcept { return contents_->frame(); }
    [[nodiscard]] const Layer& layer() const noexcept { return *layer_; }
    [[nodiscard]] const BlockGraph& graph() const noexcept { return layer_->graph.of(teams_); }

    [[nodiscard]] std::uint64_t fingerprint() const noexcept {
        return scramble(contents_->fingerprint() ^ layer_->fingerprint) ^ teams_;
    }

    [[nodiscard]] const Tile& tile(glm::ivec2 place) const noexcept {
        return layer_->tiles[index_in(layer_->blocks.x * block_side, place.x, place.y)].of(teams_);
    }

    [[nodiscard]] const Region& region(const Part& part) const noexcept {
        return layer_->versions(part).of(teams_);
    }

    [[nodiscard]] const Region& block(Index number) const noexcept {
        return layer_->regions[block_level][number].of(teams_);
    }

    [[nodiscard]] const CostTable& table(const Part& part) const noexcept {
        return part.level == 0 ? tile(part.tile).table : region(part).table;
    }

    [[nodiscard]] bool is_blocked(glm::ivec2 cell) const noexcept {
        return layer_->kind.is_barred[contents_->area(cell)] || (contents_->shut_to(cell) & teams_) != 0;
    }

    [[nodiscard]] float cost_of(glm::ivec2 cell) const noexcept {
        return layer_->kind.costs[contents_->area(cell)];
    }

    /// Whether the point is on the ground, and not on a wall. It reads only the cells.
    [[nodiscard]] bool is_inside(Point point) const noexcept {
        const double cell = frame().cell;
        const Point reach(layer_->radius);
        const Point low = (point - reach) / cell;
        const Point high = (point + reach) / cell;
        if (low.x <= 0 || low.y <= 0 || high.x >= frame().width || high.y >= frame().height) return false;
        bool is_free = true;
        Range{glm::ivec2(low - cell_hair), glm::ivec2(high)}.for_each([&](glm::ivec2 place) {
            if (!is_blocked(place)) return;
            const Point offset = point - (Point(place) + 0.5) * cell;
            const double gaps = std::abs(offset.x) + std::abs(offset.y) - cell;
            is_free = is_free && gaps > layer_->radius + layer_->bevel;
        });
        return is_free;
    }

    [[nodiscard]] Hit cast(Point from, Point to, double depth) const noexcept {
        const Line line{from, to - from, depth};
        Hit hit;
        const auto in_tiles = [&](Point point) {
            return (point - frame().tile_origin()) * (1 / frame().tile_size());
        };
        for_each_square(in_tiles(from), in_tiles(to), {frame().columns, frame().rows},
                        [&](glm::ivec2 place, double entry, double exit) {
                            line.cast(tile(place), entry, exit, hit);
                            return hit.share > exit;
                        });
        return hit;
    }

    /// The length of a line in steps, with each part of it multiplied by the cost of its area.
    [[nodiscard]] double cost(Point from, Point to) const noexcept {
        return cost(from, to, layer_->least_cost == layer_->greatest_cost ? layer_->least_cost : 0);
    }

    /// The cost of a straight link in a tile; at least 1, so that every way gets dearer as it goes.
    [[nodiscard]] Cost link_cost(const Tile& within, Point from, Point to) const noexcept {
        return static_cast<Cost>(in_cost_units(cost(from, to, within.even_cost))) + 1;
    }

    [[nodiscard]] double in_cost_units(double steps) const noexcept {
        return steps * (cost_resolution / frame().cell);
    }

private:
    /// `even_cost` is that of all the ground along the line, or 0 if that may vary.
    [[nodiscard]] double cost(Point from, Point to, float even_cost) const noexcept {
        const double mean = even_cost > 0 ? static_cast<double>(even_cost)
                                          : LineCost(*contents_, layer_->line_costs, from, to).mean();
        return mean * detail::distance(from, to);
    }

    const Contents* contents_;
    const Layer* layer_;
    Teams teams_;
};

/// A region and its two halves.
struct Halves {
    Halves(const Ground& ground, const Part& whole) noexcept
        : parts{whole.half(0), whole.half(1)}, tables{&ground.table(parts[0]), &ground.table(parts[1])},
          seams{tables[0]->sides[whole.seam_side(0)], tables[1]->sides[whole.seam_side(1)]} {}

    /// The costs from a portal of one half, through that half, to each portal of the seam.
    [[nodiscard]] const Cost* to_seam(std::size_t half, Index portal) const noexcept {
        return tables[half]->row(portal) + seams[half];
    }

    std::array<Part, 2> parts;
    std::array<const CostTable*, 2> tables;
    std::array<Index, 2> seams; ///< Where the seam starts among each half's portals.
};

[[nodiscard]] inline Result<> knows(const MapData& map, Traveller traveller) noexcept {
    return Validation()
        .that(traveller.kind < map.layers.size(), "kind must be below ", map.layers.size(),
              ", the number that the map has, got ", traveller.kind)
        .at_most("team", std::size_t{traveller.team}, most_teams - 1)
        .result();
}

/// Nothing if the map has no such kind or team.
[[nodiscard]] inline std::optional<Ground> ground_of(const MapData& map, Traveller traveller) noexcept {
    if (traveller.kind >= map.layers.size() || traveller.team >= most_teams) return std::nullopt;
    return Ground(map.contents, map.layers[traveller.kind], Teams{1} << traveller.team);
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
