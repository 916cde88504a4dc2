#pragma once

// Builds a region from its halves. A way through it either stays in one half, or passes through the seam. So
// the costs among the seam's few portals come first, by Floyd and Warshall's method, then those from the seam
// to the region's own portals, and last those between its portals.

#include <tactica/navigation/detail/map/ground.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// Lowers each of `count` costs to `base` plus the matching one of `onward`, where that is less.
inline void lower_costs(Cost* costs, Cost base, const Cost* onward, Index count) noexcept {
    if (base == no_way<Cost>) return;
    for (Index i = 0; i < count; ++i) costs[i] = (std::min)(costs[i], base + onward[i]);
}

/// Lowers each of `count` costs to the least of `bases[k]` plus the matching one of row k, where that is
/// less. The rows lie `stride` apart. It takes four at a time, which saves most of the loads and stores of
/// `costs`.
inline void lower_costs(Cost* costs, std::span<const Cost> bases, const Cost* rows, std::size_t stride,
                        Index count) noexcept {
    std::size_t k = 0;
    for (; k + 4 <= bases.size(); k += 4) {
        const std::array base{bases[k], bases[k + 1], bases[k + 2], bases[k + 3]};
        // Only `no_way` has all these bits.
        if ((base[0] & base[1] & base[2] & base[3]) == no_way<Cost>) continue;
        const Cost* const row = rows + k * stride;
        for (std::size_t i = 0; i < count; ++i) {
            const Cost first = (std::min)(base[0] + row[i], base[1] + row[stride + i]);
            const Cost second = (std::min)(base[2] + row[2 * stride + i], base[3] + row[3 * stride + i]);
            costs[i] = (std::min)(costs[i], (std::min)(first, second));
        }
    }
    for (; k < bases.size(); ++k) lower_costs(costs, bases[k], rows + k * stride, count);
}

class RegionBuilder {
public:
    RegionBuilder(const Ground& ground, const Part& part, Region& region) noexcept
        : ground_(ground), part_(part), halves_(ground, part), region_(region) {}

    void build() {
        list_portals();
        cross_seam();
        leave_seam();
        fill_table();
        if (part_.level == block_level) describe_block();
    }

private:
    [[nodiscard]] Cost* seam_row(Index seam) noexcept {
        return region_.seam_costs.data() + seam * (region_.table.size() + region_.seam_size);
    }

    void list_portals() {
        region_.seam_size = halves_.tables[0]->count_on(part_.seam_side(0));
        TACTICA_ASSERT(region_.seam_size == halves_.tables[1]->count_on(part_.seam_side(1)));
        region_.sources.clear();
        for (std::size_t side = 0; side < 4; ++side) {
            for (std::uint16_t half = 0; half < 2; ++half) {
                if (side == part_.seam_side(half)) continue;
                const auto& sides = halves_.tables[half]->sides;
                for (Index portal = sides[side]; portal < sides[side + 1]; ++portal) {
                    region_.sources.push_back({half, static_cast<std::uint16_t>(portal)});
                }
            }
            region_.table.sides[side + 1] = count_of(region_.sources);
        }
    }

    void cross_seam() {
        const Index portals = region_.table.size();
        const Index size = region_.seam_size;
        region_.seam_costs.assign(size * (portals + size), no_way<Cost>);
        for (Index from = 0; from < size; ++from) {
            for (std::size_t half = 0; half < 2; ++half) {
                lower_costs(seam_row(from) + portals, 0, halves_.to_seam(half, halves_.seams[half] + from),
                            size);
            }
        }
        for (Index via = 0; via < size; ++via) {
            for (Index from = 0; from < size; ++from) {
                Cost* const row = seam_row(from) + portals;
                lower_costs(row, row[via], seam_row(via) + portals, size);
            }
        }
    }

    void leave_seam() {
        const Index portals = region_.table.size();
        for (Index portal = 0; portal < portals; ++portal) {
            const auto [half, inner] = region_.sources[portal];
            const Cost* const to_seam = halves_.to_seam(half, inner);
            for (Index from = 0; from < region_.seam_size; ++from) {
                Cost* const row = seam_row(from);
                Cost least = no_way<Cost>;
                for (Index via = 0; via < region_.seam_size; ++via) {
                    least = (std::min)(least, row[portals + via] + to_seam[via]);
                }
                row[portal] = least;
            }
        }
    }

    void fill_table() {
        const Index portals = region_.table.size();
        region_.table.costs.resize(portals * portals);
        Cost* const costs = region_.table.costs.data();
        for (Index from = 0; from < portals; ++from) {
            const auto [half, inner] = region_.sources[from];
            Cost* const row = costs + from * portals;
            for (Index to = 0; to <= from; ++to) {
                const HalfPortal other = region_.sources[to];
                row[to] = other.half == half ? halves_.tables[half]->row(inner)[other.portal] : no_way<Cost>;
            }
            lower_costs(row, {halves_.to_seam(half, inner), region_.seam_size}, seam_row(0),
                        portals + region_.seam_size, from);
            for (Index to = 0; to < from; ++to) costs[to * portals + from] = row[to];
        }
    }

    void describe_block() {
        region_.points.clear();
        region_.pieces.clear();
        for (Index portal = 0; portal < region_.table.size(); ++portal) {
            region_.points.push_back(point_of(portal));
            Index first = 0;
            while (region_.table.row(portal)[first] == no_way<Cost>) ++first;
            region_.pieces.push_back(first);
        }
    }

    [[nodiscard]] Point point_of(Index portal) const noexcept {
        HalfPortal source = region_.sources[portal];
        Part part = part_.half(source.half);
        for (; part.level > 0; part = part.half(source.half))
            source = ground_.region(part).sources[source.portal];
        return ground_.tile(part.tile).nodes[source.portal].point;
    }

    const Ground& ground_;
    Part part_;
    Halves halves_;
    Region& region_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
