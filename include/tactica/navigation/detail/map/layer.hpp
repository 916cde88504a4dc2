#pragma once

// What a map works out from its contents for one kind of unit: a layer.
//
// The ground is cut into square tiles. A tile has its walls, and a small graph of straight links between its
// nodes: the corners of its walls, and the portals, which are points on its border that it shares with the
// next tile. A table gives the cost of the cheapest way through the tile between any two of its portals.
//
// Two tiles make a region, two regions a larger one, and so on up to a block. The portals where a region's
// halves meet are its seam. Each region has a table like a tile's, made from those of its halves. So an edit
// rebuilds a few tiles and the regions above them, and a search steps across a whole block at once.
//
// Each piece depends only on the cells near it, never on the order of edits. Teams share a piece unless a
// gate near it tells them apart.

#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/navigation/detail/map/contents.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// The cost of a way inside a block. Whole numbers add up exactly, so a way can be traced back from its cost.
using Cost = std::uint32_t;
/// The cost of a way across the map.
using Total = std::uint64_t;

/// In place of a cost where there is no way. Two of them can be added.
template <class T>
inline constexpr T no_way = ~T{0} / 2;

/// One version of a piece for each set of teams that see it alike. The sets are apart, and cover all teams.
template <class T>
class ByTeam {
public:
    /// The version for these teams, which must share one.
    [[nodiscard]] const T& of(Teams teams) const noexcept {
        const T* version = &first_;
        for (const T* next = others_.data(); (version->teams & teams) == 0;) version = next++;
        return *version;
    }

    void for_each(const auto& visit) const {
        visit(first_);
        for (const T& version : others_) visit(version);
    }

    /// Calls `build(version)` for each of the sets, reusing the memory of earlier versions.
    void rebuild(std::span<const Teams> sets, const auto& build) {
        others_.resize(sets.size() - 1);
        for (std::size_t i = 0; i < sets.size(); ++i) {
            T& version = i == 0 ? first_ : others_[i - 1];
            version.teams = sets[i];
            build(version);
        }
    }

private:
    T first_;
    StdVector<T> others_;
};

/// The costs between the portals round a tile or a region, by ways that stay inside it.
struct CostTable {
    /// Where the portals of each side start: low x, high x, low y, high y, then their count. Along a side
    /// they are in rising order.
    std::array<Index, 5> sides{};
    StdVector<Cost> costs;

    [[nodiscard]] Index size() const noexcept { return sides[4]; }
    [[nodiscard]] Index count_on(std::size_t side) const noexcept { return sides[side + 1] - sides[side]; }
    [[nodiscard]] const Cost* row(Index from) const noexcept { return costs.data() + from * size(); }
};

/// Ground lies to its left.
struct TileWall {
    glm::vec2 from = glm::vec2(0);
    glm::vec2 to = glm::vec2(0);
    /// How far each end moves when all walls move one step into the obstacle.
    glm::vec2 from_inset = glm::vec2(0);
    glm::vec2 to_inset = glm::vec2(0);

    [[nodiscard]] Box bounds() const noexcept {
        Box box{from, from};
        box.include(to);
        return box;
    }
};

/// A point where a path may bend.
struct Node {
    Point point = Point(0);
    /// At a corner that juts out, the ways that its two walls run, with components of -1, 0 or 1. Else zero.
    glm::vec2 before = glm::vec2(0);
    glm::vec2 after = glm::vec2(0);

    /// At a corner, a direction into the obstacle. Else zero.
    [[nodiscard]] Point inward() const noexcept { return widened(after - before); }

    /// Whether the line through `other` only touches the corner. No shortest path bends here otherwise.
    [[nodiscard]] bool is_tangent_to(Point other) const noexcept {
        const double first = detail::cross(widened(before), Point(other - point));
        const double second = detail::cross(widened(after), Point(other - point));
        return (std::min)(first, second) <= search_tolerance &&
               (std::max)(first, second) >= -search_tolerance;
    }
};

struct Link {
    Index to = 0;
    Cost cost = 0;
};

/// In place of the next node, at the end of a way.
inline constexpr std::uint16_t no_node = 0xffff;

struct Tile {
    Teams teams = all_teams;
    /// What all its ground costs, or 0 if that varies.
    float even_cost = 1;
    Index corner_count = 0;
    /// Its portals, then its corners, then points to bend at where costs change.
    StdVector<Node> nodes;
    /// They may run on beyond the tile.
    StdVector<TileWall> walls;
    BoxTree wall_tree;
    Index wall_root = 0;
    CostTable table;
    StdVector<Index> first_links; ///< By node, and one more.
    StdVector<Link> links;
    StdVector<std::uint16_t> next_nodes; ///< By portal and then by node: the next node towards that portal.

    [[nodiscard]] std::span<const Node> corners() const noexcept {
        return std::span(nodes).subspan(table.size(), corner_count);
    }
};

/// A portal of one of a region's halves.
struct HalfPortal {
    std::uint16_t half = 0;
    std::uint16_t portal = 0;
};

struct Region {
    Teams teams = all_teams;
    Index seam_size = 0;
    CostTable table;
    StdVector<HalfPortal> sources; ///< By portal: what it is to the half that it lies on.
    StdVector<Cost> seam_costs;

    /// The costs from a portal of the seam to each of the region's portals, and then to each of the seam's.
    [[nodiscard]] const Cost* seam_row(Index seam) const noexcept {
        return seam_costs.data() + seam * (table.size() + seam_size);
    }

    /// These two are kept only for a block, by portal: where it is, and the first portal that it can reach.
    StdVector<Point> points;
    StdVector<Index> pieces;
};

/// The portals of all blocks in one list. Each is there twice, once for the block on either side.
struct BlockGraph {
    struct Portal {
        Index block = 0;
        Index twin = 0;
        /// Equal for portals that can reach each other.
        Index island = 0;
    };

    Teams teams = all_teams;
    StdVector<Index> first_portals; ///< By block.
    StdVector<Portal> portals;
};

/// Names a tile, at level 0, or a region. Odd levels pair along x, and even ones along y.
struct Part {
    int level = 0;
    /// Its lowest tile.
    glm::ivec2 tile = glm::ivec2(0);

    [[nodiscard]] static glm::ivec2 shifts(int level) noexcept { return {(level + 1) / 2, level / 2}; }

    [[nodiscard]] static Part around(glm::ivec2 tile, int level) noexcept {
        return {level, (tile >> shifts(level)) << shifts(level)};
    }

    [[nodiscard]] int axis() const noexcept { return (level - 1) % 2; }

    [[nodiscard]] Part half(std::size_t which) const noexcept {
        const int shift = static_cast<int>(which) << ((level - 1) / 2);
        return {level - 1, tile + (axis() == 0 ? glm::ivec2(shift, 0) : glm::ivec2(0, shift))};
    }

    /// Which half holds this tile of the region.
    [[nodiscard]] std::size_t half_at(glm::ivec2 inner) const noexcept {
        return static_cast<std::size_t>((axis() == 0 ? inner.x : inner.y) >> ((level - 1) / 2) & 1);
    }

    /// Which side of that half is the seam.
    [[nodiscard]] std::size_t seam_side(std::size_t which) const noexcept {
        return 2 * static_cast<std::size_t>(axis()) + 1 - which;
    }

    bool operator==(const Part& other) const noexcept { return level == other.level && tile == other.tile; }
};

/// A UnitKind, as a map keeps it.
struct Kind {
    float radius = 0;
    /// By area; 1 for those that block it.
    std::array<float, area_count> costs{};
    std::array<bool, area_count> is_barred{};
};

struct Layer {
    Kind kind;
    /// The octagon round the unit, in steps; see Lattice.
    int radius = 0;
    int bevel = 0;
    /// In cells: how far from a tile a cell can move its walls.
    int margin = 0;
    float least_cost = 1;
    float greatest_cost = 1;
    /// By area, as the kind's. But one that blocks it costs the least, so that a line through a wall counts
    /// as no dearer than the way round.
    std::array<float, area_count> line_costs{};
    /// A hash of the kind and the frame.
    std::uint64_t fingerprint = 0;
    /// In blocks. Tiles that fill a block up beyond the map's edge stay empty.
    glm::ivec2 blocks = glm::ivec2(0);
    StdVector<ByTeam<Tile>> tiles;
    std::array<StdVector<ByTeam<Region>>, block_level + 1> regions; ///< By level, from 1.
    ByTeam<BlockGraph> graph;

    /// Its place among the parts of its level.
    [[nodiscard]] std::size_t index_of(const Part& part) const noexcept {
        const glm::ivec2 shifts = Part::shifts(part.level);
        return index_in(blocks.x * block_side >> shifts.x, part.tile.x >> shifts.x, part.tile.y >> shifts.y);
    }

    [[nodiscard]] Part block(Index index) const noexcept {
        const int number = static_cast<int>(index);
        return {block_level, glm::ivec2(number % blocks.x, number / blocks.x) * block_side};
    }

    [[nodiscard]] const ByTeam<Region>& versions(const Part& part) const noexcept {
        return regions[static_cast<std::size_t>(part.level)][index_of(part)];
    }
};

struct MapData {
    Contents contents;
    StdVector<Layer> layers; ///< By kind.
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
