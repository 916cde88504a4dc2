#pragma once

// Turns costs back into points. No way is stored above the tiles: in a region, the next portal of a way is
// the one on the seam from which the rest costs just what is left. Each leg is then traced in its half.

#include <tactica/navigation/detail/map/ground.hpp>
#include <tactica/navigation/detail/map/scratch.hpp>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// Each call appends a way to the route, with both its ends.
class Tracer {
public:
    Tracer(const Ground& ground, StdVector<Waypoint>& route) noexcept : ground_(ground), route_(route) {}

    void add(const Waypoint& waypoint) {
        if (route_.empty() || route_.back().point != waypoint.point) route_.push_back(waypoint);
    }

    /// Returns the last node.
    Index along_nodes(const Tile& tile, const std::uint16_t* next_nodes, Index node) {
        for (;; node = next_nodes[node]) {
            add({tile.nodes[node].point, tile.nodes[node].inward()});
            if (next_nodes[node] == no_node) return node;
        }
    }

    /// Between two portals of a part.
    void across(const Part& part, Index from, Index to) {
        if (part.level == 0) {
            const Tile& tile = ground_.tile(part.tile);
            along_nodes(tile, tile.next_nodes.data() + to * tile.nodes.size(), from);
            return;
        }
        const Region& region = ground_.region(part);
        const Halves halves(ground_, part);
        const HalfPortal last = region.sources[to];
        const Target target{.half = last.half,
                            .costs = halves.tables[last.half]->row(last.portal),
                            .seam_costs = region.seam_costs,
                            .first = to,
                            .stride = region.table.size() + region.seam_size};
        const Index portal =
            approach(region, halves, region.sources[from], region.table.row(from)[to], target);
        across(halves.parts[last.half], portal, last.portal);
    }

    /// From a portal of the part of this level round an end, or from a node of its tile.
    void to_end(const End& end, int level, Index portal) {
        if (level == 0) {
            along_nodes(ground_.tile(end.tile), end.next_nodes.data(), portal);
            add({end.point});
            return;
        }
        const Part part = Part::around(end.tile, level);
        to_end(end, part, ground_.region(part).sources[portal], end.costs_at(level)[portal]);
    }

    void from_seam_to_end(const End& end, int level, Index seam) {
        const Part part = Part::around(end.tile, level);
        const Index portal = Halves(ground_, part).seams[0] + seam;
        to_end(end, part, {0, static_cast<std::uint16_t>(portal)}, end.seam_costs_at(level)[seam]);
    }

private:
    /// Where a way through a region ends.
    struct Target {
        std::size_t half = 0;
        /// To it from each portal of its half, through that half alone.
        const Cost* costs = nullptr;
        /// To it from each portal of the seam, through the whole region: `stride` apart from `first` on. It
        /// is empty where the halves do not meet.
        std::span<const Cost> seam_costs;
        std::size_t first = 0;
        std::size_t stride = 1;
    };

    void to_end(const End& end, const Part& part, HalfPortal from, Cost cost) {
        const Target target{.half = part.half_at(end.tile),
                            .costs = end.costs_at(part.level - 1),
                            .seam_costs = end.seam_costs_at(part.level)};
        to_end(end, part.level - 1,
               approach(ground_.region(part), Halves(ground_, part), from, cost, target));
    }

    /// Follows the way that costs `left` until the rest lies in the target's half. Returns that half's
    /// portal.
    Index approach(const Region& region, const Halves& halves, HalfPortal from, Cost left,
                   const Target& target) {
        Index portal = from.portal;
        for (std::size_t half = from.half;; half = 1 - half) {
            if (half == target.half && target.costs[portal] == left) return portal;
            // The farthest portal on the way is the one where it changes halves.
            const Cost* const to_seam = halves.to_seam(half, portal);
            Index exit = no_index;
            Cost least = no_way<Cost>;
            for (Index seam = 0; seam < region.seam_size; ++seam) {
                const Cost onward = target.seam_costs[target.first + seam * target.stride];
                if (to_seam[seam] + onward != left || onward >= least) continue;
                exit = seam;
                least = onward;
            }
            TACTICA_ASSERT(exit != no_index);
            if (least < left) across(halves.parts[half], portal, halves.seams[half] + exit);
            left = least;
            portal = halves.seams[1 - half] + exit;
        }
    }

    const Ground& ground_;
    StdVector<Waypoint>& route_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
