#pragma once

// For tests: says what is wrong with a map's structure. It is slow, and checks by plainer means than those
// that build it.

#include <tactica/navigation/detail/map/ground.hpp>

#include <algorithm>
#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail::map {

class LayerValidator {
public:
    explicit LayerValidator(const Ground& ground) noexcept : ground_(ground) {}

    [[nodiscard]] Result<> run() && {
        const Layer& layer = ground_.layer();
        for (Index block = 0; block < layer.regions[block_level].size(); ++block) check(layer.block(block));
        if (validation_.result()) check_graph();
        return validation_.result();
    }

private:
    void require(bool holds, const Part& part, const char* complaint) noexcept {
        validation_.that(holds, "level ", part.level, " at tile ", part.tile.x, ", ", part.tile.y, ": ",
                         complaint);
    }

    template <class T>
    void check_teams(const Part& part, const ByTeam<T>& versions) noexcept {
        Teams seen = 0;
        versions.for_each([&](const T& version) {
            require(version.teams != 0 && (seen & version.teams) == 0, part, "a team has two versions");
            seen |= version.teams;
        });
        require(seen == all_teams, part, "a team has no version");
    }

    void check(const Part& part) {
        if (part.level == 0) return check_tile(part);
        check_teams(part, ground_.layer().versions(part));
        check(part.half(0));
        check(part.half(1));
        if (validation_.result()) check_region(part);
    }

    void check_tile(const Part& part) {
        check_teams(part, ground_.layer().tiles[ground_.layer().index_of(part)]);
        const Tile& tile = ground_.tile(part.tile);
        start_table(tile.nodes.size());
        for (Index node = 0; node < tile.nodes.size(); ++node) {
            for (Index link = tile.first_links[node]; link < tile.first_links[node + 1]; ++link) {
                const auto [to, cost] = tile.links[link];
                const Hit hit = ground_.cast(tile.nodes[node].point, tile.nodes[to].point, tolerance);
                require(hit.wall == nullptr && cost > 0, part, "a link crosses a wall, or costs nothing");
                lower(node, to, cost);
            }
        }
        compare_table(part, [](Index portal) { return portal; });
        for (int axis = 0; axis < 2; ++axis) check_border(part, axis);
    }

    void check_border(const Part& part, int axis) {
        const Tile& tile = ground_.tile(part.tile);
        const auto side = 2 * static_cast<std::size_t>(axis);
        glm::ivec2 before = part.tile;
        if (--before[axis] < 0)
            return require(tile.table.count_on(side) == 0, part, "a portal leads off the map");
        const Tile& other = ground_.tile(before);
        const Node* const own = tile.nodes.data() + tile.table.sides[side];
        const Node* const twins = other.nodes.data() + other.table.sides[side + 1];
        require(std::equal(own, own + tile.table.count_on(side), twins,
                           twins + other.table.count_on(side + 1),
                           [](const Node& a, const Node& b) { return a.point == b.point; }),
                part, "the tile before it has other portals");
    }

    void check_region(const Part& part) {
        const Region& region = ground_.region(part);
        const Halves halves(ground_, part);
        const std::array<Index, 2> firsts{0, halves.tables[0]->size()};
        start_table(firsts[1] + halves.tables[1]->size());
        for (std::size_t half = 0; half < 2; ++half) {
            const CostTable& table = *halves.tables[half];
            for (Index cell = 0; cell < table.costs.size(); ++cell) {
                lower(firsts[half] + cell / table.size(), firsts[half] + cell % table.size(),
                      table.costs[cell]);
            }
            for (Index seam = 0; seam < region.seam_size; ++seam) {
                lower(firsts[half] + halves.seams[half] + seam,
                      firsts[1 - half] + halves.seams[1 - half] + seam, 0);
            }
        }
        compare_table(part,
                      [&](Index at) { return firsts[region.sources[at].half] + region.sources[at].portal; });
    }

    void start_table(std::size_t size) {
        size_ = size;
        costs_.assign(size * size, no_way<Cost>);
        for (std::size_t node = 0; node < size; ++node) lower(node, node, 0);
    }

    void lower(std::size_t from, std::size_t to, Cost cost) noexcept {
        costs_[from * size_ + to] = (std::min)(costs_[from * size_ + to], cost);
    }

    /// Finds all cheapest ways by Floyd and Warshall's method, and compares those between the part's portals.
    void compare_table(const Part& part, const auto& node_of) {
        for (std::size_t via = 0; via < size_; ++via) {
            for (std::size_t from = 0; from < size_; ++from) {
                const Cost first = costs_[from * size_ + via];
                for (std::size_t to = 0; first != no_way<Cost> && to < size_; ++to) {
                    lower(from, to, first + costs_[via * size_ + to]);
                }
            }
        }
        const CostTable& table = ground_.table(part);
        for (Index cell = 0; cell < table.size() * table.size(); ++cell) {
            const Cost cheapest = costs_[node_of(cell / table.size()) * size_ + node_of(cell % table.size())];
            if (table.costs[cell] != cheapest) return require(false, part, "a cost is not the cheapest");
        }
    }

    void check_graph() {
        const BlockGraph& graph = ground_.graph();
        for (Index number = 0; number < graph.portals.size(); ++number) {
            const BlockGraph::Portal& portal = graph.portals[number];
            const BlockGraph::Portal& twin = graph.portals[portal.twin];
            const Part block = ground_.layer().block(portal.block);
            const Region& region = ground_.region(block);
            const Index first = graph.first_portals[portal.block];
            const Point twin_point = ground_.region(ground_.layer().block(twin.block))
                                         .points[portal.twin - graph.first_portals[twin.block]];
            require(twin.twin == number && twin.block != portal.block &&
                        twin_point == region.points[number - first],
                    block, "a portal and its twin disagree");
            require(twin.island == portal.island &&
                        graph.portals[first + region.pieces[number - first]].island == portal.island,
                    block, "portals that connect are on different islands");
        }
    }

    const Ground& ground_;
    Validation validation_;
    std::size_t size_ = 0;
    StdVector<Cost> costs_;
};

[[nodiscard]] inline Result<> validate(const Contents& contents) {
    Contents fresh(contents.frame(), contents.areas());
    for (const auto& [id, building] : contents.buildings()) fresh.place(id, building);
    return Validation()
        .that(fresh.fingerprint() == contents.fingerprint(), "the cells and the buildings disagree")
        .result();
}

[[nodiscard]] inline Result<> validate(const MapData& map, Traveller traveller) {
    Validation validation;
    validation.passes(knows(map, traveller)).passes(validate(map.contents));
    if (!validation.result()) return validation.result();
    const Ground ground = *ground_of(map, traveller);
    return LayerValidator(ground).run();
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
