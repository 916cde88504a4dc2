#pragma once

// What the adapter keeps beside each of Detour's tiles: a box tree over its polygons, and a record for each.
// Both are made when first needed. Detour does not announce changes, so a tile is compared with what was kept
// whenever it is used.

#include <tactica/adapters/detour/geometry.hpp>
#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::detour::detail {

/// Each group of fields counts only while its stamp is the current one of the class that owns it.
struct PolygonRecord {
    // Floor's: the piece that it is part of, and its range of the polygons that hide it.
    std::uint64_t piece_stamp = 0;
    std::uint64_t hiders_stamp = 0;
    std::uint32_t piece = 0;
    std::uint32_t first_hider = 0;
    std::uint32_t hider_count = 0;
    // Search's.
    std::uint32_t node = 0;
    std::uint64_t node_stamp = 0;
};

class Tiles {
public:
    explicit Tiles(const dtNavMeshQuery& query) noexcept : query_(&query) {}

    [[nodiscard]] const dtNavMesh& mesh() const noexcept { return *query_->getAttachedNavMesh(); }

    /// Whether a tile has turned out to be new since the last time that this was asked.
    [[nodiscard]] bool take_news() noexcept { return std::exchange(has_news_, false); }

    /// Looks for news in every tile.
    void compare_all() {
        kept_.resize(static_cast<std::size_t>(mesh().getMaxTiles()));
        for (std::size_t number = 0; number < kept_.size(); ++number) {
            const Identity identity = Identity::of(*mesh().getTile(static_cast<int>(number)));
            if (kept_[number].identity == identity) continue;
            kept_[number] = Kept{identity};
            has_news_ = true;
        }
    }

    [[nodiscard]] PolygonRecord& record_of(const Polygon& polygon) {
        Kept& kept = kept_for(*polygon.tile);
        kept.records.resize(static_cast<std::size_t>(kept.identity.polygons));
        return kept.records[static_cast<std::size_t>(polygon.data - polygon.tile->polys)];
    }

    /// Calls `visit(polygon)` for the ground whose box overlaps `box`, at any height and whatever its flags.
    void for_each_near(const Box& box, const auto& visit) {
        const dtNavMeshParams& layout = *mesh().getParams();
        const auto [first_x, last_x] = slots(box.low.x, box.high.x, layout.orig[0], layout.tileWidth);
        const auto [first_y, last_y] = slots(box.low.y, box.high.y, layout.orig[2], layout.tileHeight);
        if (static_cast<double>(last_x - first_x + 1) * (last_y - first_y + 1) >= mesh().getMaxTiles()) {
            for (int number = 0; number < mesh().getMaxTiles(); ++number)
                visit_tile(*mesh().getTile(number), box, visit);
            return;
        }
        std::array<const dtMeshTile*, most_layers> layers; // Filled as far as Detour's count.
        for (int y = first_y; y <= last_y; ++y) {
            for (int x = first_x; x <= last_x; ++x) {
                const auto count =
                    static_cast<std::size_t>(mesh().getTilesAt(x, y, layers.data(), most_layers));
                for (const dtMeshTile* tile : std::span(layers).first(count)) visit_tile(*tile, box, visit);
            }
        }
    }

private:
    /// As many as Detour's own queries look through.
    static constexpr int most_layers = 32;
    static constexpr std::uint32_t polygons_a_leaf = 4;

    struct Identity {
        const dtMeshHeader* header = nullptr;
        unsigned salt = 0;
        int polygons = 0;

        [[nodiscard]] static Identity of(const dtMeshTile& tile) noexcept {
            return {tile.header, tile.salt, tile.header != nullptr ? tile.header->polyCount : 0};
        }
        bool operator==(const Identity&) const = default;
    };

    struct Kept {
        Identity identity{};
        StdVector<PolygonRecord> records{};
        BoxTree tree{};
        std::uint32_t root = 0;
    };

    /// The first and last column or row of tiles that a range touches.
    [[nodiscard]] static std::pair<int, int> slots(float low, float high, float origin, float size) noexcept {
        constexpr double farthest = 1e9;
        if (!(size > 0)) return {-static_cast<int>(farthest), static_cast<int>(farthest)};
        const auto slot = [&](float value) {
            const double offset = static_cast<double>(value) - static_cast<double>(origin);
            return static_cast<int>(
                std::clamp(std::floor(offset / static_cast<double>(size)), -farthest, farthest));
        };
        return {slot(low), slot(high)};
    }

    /// One new tile brings all up to date, so that a batch of changes is news only once.
    [[nodiscard]] Kept& kept_for(const dtMeshTile& tile) {
        const auto number = static_cast<std::size_t>(&tile - mesh().getTile(0));
        if (number >= kept_.size() || kept_[number].identity != Identity::of(tile)) compare_all();
        return kept_[number];
    }

    void visit_tile(const dtMeshTile& tile, const Box& box, const auto& visit) {
        if (tile.header == nullptr || tile.header->offMeshBase == 0) return;
        const dtPolyRef base = mesh().getPolyRefBase(&tile);
        const auto polygon_at = [&](std::uint32_t index) {
            return Polygon{base | index, &tile, &tile.polys[index]};
        };
        Kept& kept = kept_for(tile);
        if (kept.tree.size().nodes == 0) {
            StdVector<std::uint32_t> ground(static_cast<std::size_t>(tile.header->offMeshBase));
            std::iota(ground.begin(), ground.end(), std::uint32_t{0});
            kept.root = kept.tree.add(ground, polygons_a_leaf, Split::by_position,
                                      [&](std::uint32_t index) { return polygon_at(index).box(); });
        }
        kept.tree.for_each_overlap(kept.root, box, [&](const BoxNode& leaf) {
            for (const std::uint32_t index : kept.tree.items_of(leaf)) {
                if (polygon_at(index).box().overlaps(box)) visit(polygon_at(index));
            }
            return true;
        });
    }

    const dtNavMeshQuery* query_;
    StdVector<Kept> kept_; ///< By tile.
    bool has_news_ = false;
};

} // namespace TACTICA_NAMESPACE::detour::detail
