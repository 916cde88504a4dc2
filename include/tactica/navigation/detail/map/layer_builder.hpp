#pragma once

// Brings a layer up to date after cells have changed: the tiles near them, then each region above those. The
// graph of blocks is joined again only if a block's portals, or which of them connect, have changed.

#include <tactica/navigation/detail/map/region_builder.hpp>
#include <tactica/navigation/detail/map/tile_builder.hpp>

#include <algorithm>
#include <numeric>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// Sets of teams that are apart and cover them all.
class TeamSets {
public:
    [[nodiscard]] std::span<const Teams> sets() const noexcept { return {sets_.data(), count_}; }

    /// Splits each set that holds some of these teams and some others.
    void split(Teams teams) noexcept {
        for (std::size_t i = 0, count = count_; i < count; ++i) {
            const Teams inside = sets_[i] & teams;
            if (inside == 0 || inside == sets_[i]) continue;
            sets_[i] ^= inside;
            sets_[count_++] = inside;
        }
    }

    template <class T>
    void split(const ByTeam<T>& versions) noexcept {
        versions.for_each([&](const T& version) { split(version.teams); });
    }

private:
    std::array<Teams, most_teams> sets_{all_teams};
    std::size_t count_ = 1;
};

class LayerBuilder {
public:
    LayerBuilder(const Contents& contents, Layer& layer) noexcept : contents_(contents), layer_(layer) {}

    void rebuild(std::span<const Index> tiles) {
        StdVector<Part> parts;
        for (const Index tile : tiles) {
            parts.push_back({0, contents_.frame().tile(tile)});
            build_tile(parts.back());
        }
        for (int level = 1; level < block_level; ++level) {
            rise(parts);
            for (const Part& part : parts) build_region(part);
        }
        rise(parts);
        bool is_joined = !layer_.graph.of(all_teams).first_portals.empty();
        for (const Part& block : parts) {
            const StdVector<Teams> before = connections_of(block);
            build_region(block);
            is_joined = is_joined && connections_of(block) == before;
        }
        if (!is_joined) join_blocks();
    }

private:
    /// Replaces the parts with those that they are halves of.
    void rise(StdVector<Part>& parts) const {
        for (Part& part : parts) part = Part::around(part.tile, part.level + 1);
        std::sort(parts.begin(), parts.end(),
                  [&](const Part& a, const Part& b) { return layer_.index_of(a) < layer_.index_of(b); });
        parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    }

    void build_tile(const Part& part) {
        TeamSets teams;
        contents_.frame().cells_of(part.tile, layer_.margin).for_each([&](glm::ivec2 cell) {
            if (contents_.shut_to(cell) != 0) teams.split(contents_.shut_to(cell));
        });
        layer_.tiles[layer_.index_of(part)].rebuild(teams.sets(), [&](Tile& tile) {
            tile_builder_.build(Ground(contents_, layer_, tile.teams), part.tile, tile);
        });
    }

    void build_region(const Part& part) {
        TeamSets teams;
        for (const Part& half : {part.half(0), part.half(1)}) {
            if (half.level == 0) {
                teams.split(layer_.tiles[layer_.index_of(half)]);
            } else {
                teams.split(layer_.versions(half));
            }
        }
        ByTeam<Region>& versions =
            layer_.regions[static_cast<std::size_t>(part.level)][layer_.index_of(part)];
        versions.rebuild(teams.sets(), [&](Region& region) {
            const Ground ground(contents_, layer_, region.teams);
            RegionBuilder(ground, part, region).build();
        });
    }

    /// All that the graph of blocks reads of one, as a list to compare.
    [[nodiscard]] StdVector<Teams> connections_of(const Part& block) const {
        StdVector<Teams> numbers;
        layer_.versions(block).for_each([&](const Region& region) {
            numbers.push_back(region.teams);
            numbers.insert(numbers.end(), region.table.sides.begin(), region.table.sides.end());
            numbers.insert(numbers.end(), region.pieces.begin(), region.pieces.end());
        });
        return numbers;
    }

    void join_blocks() {
        TeamSets teams;
        for (const ByTeam<Region>& block : layer_.regions[block_level]) teams.split(block);
        layer_.graph.rebuild(teams.sets(), [&](BlockGraph& graph) {
            graph.first_portals.clear();
            graph.portals.clear();
            for (Index block = 0; block < layer_.regions[block_level].size(); ++block)
                add_block(graph, block);
            for (BlockGraph::Portal& portal : graph.portals)
                portal.island = graph.portals[portal.island].island;
        });
    }

    /// Until all blocks are in, a portal's `island` is an earlier portal of its island, or itself if none is.
    void add_block(BlockGraph& graph, Index block) const {
        const auto& blocks = layer_.regions[block_level];
        const Region& region = blocks[block].of(graph.teams);
        const Index first = count_of(graph.portals);
        graph.first_portals.push_back(first);
        for (const Index piece : region.pieces)
            graph.portals.push_back({.block = block, .island = first + piece});
        for (const std::size_t side : {std::size_t{0}, std::size_t{2}}) {
            if (region.table.count_on(side) == 0) continue;
            const Index other = block - (side == 0 ? 1 : static_cast<Index>(layer_.blocks.x));
            const Index twins =
                graph.first_portals[other] + blocks[other].of(graph.teams).table.sides[side + 1];
            for (Index i = 0; i < region.table.count_on(side); ++i) {
                join(graph.portals, first + region.table.sides[side] + i, twins + i);
            }
        }
    }

    static void join(StdVector<BlockGraph::Portal>& portals, Index one, Index other) noexcept {
        portals[one].twin = other;
        portals[other].twin = one;
        const auto root = [&](Index portal) {
            while (portals[portal].island != portal) {
                portal = portals[portal].island = portals[portals[portal].island].island;
            }
            return portal;
        };
        const Index first = root(one);
        const Index second = root(other);
        portals[(std::max)(first, second)].island = (std::min)(first, second);
    }

    const Contents& contents_;
    Layer& layer_;
    TileBuilder tile_builder_;
};

/// The lattice for a map that reaches this many cells from (0, 0).
[[nodiscard]] inline Lattice lattice_within(int cells, float cell_size, float radius) noexcept {
    return lattice_for({.width = cells, .height = cells, .cell_size = cell_size, .agent_radius = radius});
}

[[nodiscard]] inline std::uint64_t fingerprint_of(const Frame& frame, const Kind& kind) noexcept {
    std::uint64_t hash = scramble(static_cast<std::uint64_t>(frame.width));
    const auto add = [&](float number) { hash = scramble(hash ^ to_bits(number)); };
    for (const float number : {frame.cell_size, frame.origin.x, frame.origin.y, kind.radius}) add(number);
    for (std::size_t area = 0; area < kind.costs.size(); ++area)
        add(kind.is_barred[area] ? 0 : kind.costs[area]);
    return hash;
}

[[nodiscard]] inline Layer layer_of(const Contents& contents, const Kind& kind) {
    const Frame& frame = contents.frame();
    const Lattice lattice = lattice_within(lattice_steps / frame.cell, frame.cell_size, kind.radius);
    TACTICA_ASSERT(lattice.cell == frame.cell);
    Layer layer;
    layer.kind = kind;
    layer.radius = (std::max)(lattice.radius, least_radius);
    layer.bevel = layer.radius < least_bevelled_radius ? layer.radius : lattice.bevel;
    layer.margin = (layer.radius + frame.cell - 1) / frame.cell;
    layer.least_cost = *std::min_element(kind.costs.begin(), kind.costs.end());
    layer.greatest_cost = *std::max_element(kind.costs.begin(), kind.costs.end());
    for (std::size_t area = 0; area < area_count; ++area) {
        layer.line_costs[area] = kind.is_barred[area] ? layer.least_cost : kind.costs[area];
    }
    layer.fingerprint = fingerprint_of(frame, kind);
    layer.blocks = (glm::ivec2(frame.columns, frame.rows) + (block_side - 1)) / block_side;
    layer.tiles.resize(index_in(layer.blocks.x, 0, layer.blocks.y) << block_level);
    for (std::size_t level = 1; level <= block_level; ++level) {
        layer.regions[level].resize(layer.tiles.size() >> level);
    }
    StdVector<Index> tiles(index_in(frame.columns, 0, frame.rows));
    std::iota(tiles.begin(), tiles.end(), Index{0});
    LayerBuilder(contents, layer).rebuild(tiles);
    return layer;
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
