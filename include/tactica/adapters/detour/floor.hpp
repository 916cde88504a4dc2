#pragma once

// The one floor of a 3D level that units on a 2D plane walk on. Points, walks, paths and walls all keep to
// it, so they agree. A polygon is part of it if:
//  - it passes the filter;
//  - its piece, which is all the ground that it connects to, comes within `height_extent` of `height`
//    somewhere, so a hill counts and a roof does not;
//  - no such polygon hides it. Of two above each other, the one nearer `height` hides the other, so a road
//    hides a bridge. But one that is more than a step above `height` gives way to ground beneath it that is
//    within the extent. So does ground that is sealed in under a larger piece, as inside a hollow hill.
//
// Pieces and hiders depend on the geometry alone, and are worked out when first needed. The filter is asked
// each time, since flags change without notice.

#include <tactica/adapters/detour/settings.hpp>
#include <tactica/adapters/detour/tiles.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace TACTICA_NAMESPACE::detour::detail {

class Floor {
public:
    Floor(const dtNavMeshQuery& query, const dtQueryFilter& filter) noexcept
        : query_(&query), filter_(&filter), tiles_(query) {}

    [[nodiscard]] const dtNavMeshQuery& query() const noexcept { return *query_; }
    [[nodiscard]] const dtQueryFilter& filter() const noexcept { return *filter_; }
    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }
    [[nodiscard]] Tiles& tiles() noexcept { return tiles_; }

    void set_settings(const Settings& settings) noexcept {
        if (settings.height != settings_.height || settings.height_extent != settings_.height_extent)
            forget();
        settings_ = settings;
    }

    [[nodiscard]] bool includes(const Polygon& polygon) {
        if (!query_->isValidPolyRef(polygon.reference, filter_)) return false;
        if (!polygon.is_ground()) return true;
        // The answer may have rested on old tiles if a new one turned up meanwhile.
        for (;; forget()) {
            const bool is_near = is_within_extent(polygon);
            // A tile anywhere could have joined its piece to the floor.
            if (!is_near && !std::exchange(has_compared_tiles_, true)) tiles_.compare_all();
            const bool is_included = is_near && !is_hidden(polygon);
            if (!tiles_.take_news()) return is_included;
        }
    }

    void for_each_polygon(const auto& visit) {
        has_compared_tiles_ = false;
        tiles_.for_each_near(Box::around(glm::vec2(0), 2 * largest_coordinate), [&](const Polygon& polygon) {
            if (includes(polygon)) visit(polygon);
        });
    }

    /// Calls `visit(side, neighbour)` for each part of an edge in turn. A wall has no neighbour.
    void for_each_part(const Polygon& polygon, int edge, const auto& visit) {
        const Side side = polygon.side(edge);
        // Polygons of different tiles meet only up to rounding.
        const auto add_wall = [&](const Side& gap) {
            if (detail::distance(gap.from, gap.to) > gap.tolerance() / 2)
                visit(gap, std::optional<Polygon>());
        };
        double covered = 0;
        while (const std::optional<Opening> opening = first_opening(polygon, edge, covered)) {
            if (opening->first > covered) add_wall({side.at(covered), side.at(opening->first)});
            visit(Side{side.at(opening->first), side.at(opening->last)}, std::optional(opening->neighbour));
            covered = opening->last;
        }
        add_wall({side.at(covered), side.to});
    }

    /// Nothing if no ground is within `search_extent`.
    [[nodiscard]] std::optional<Place> nearest_place(const glm::vec2& point) {
        if (!detail::is_finite(point) || detail::largest_component(point) > largest_coordinate)
            return std::nullopt;
        has_compared_tiles_ = false;
        const std::optional<Place> underfoot = nearest_within(point, tolerance_at(point));
        return underfoot ? underfoot : nearest_within(point, settings_.search_extent);
    }

private:
    struct Piece {
        double area = 0;
        float gap = 0; ///< How near it comes to `height`.
    };

    /// In shares of a side.
    struct Opening {
        double first;
        double last;
        Polygon neighbour;
    };

    void forget() noexcept {
        ++stamp_;
        pieces_.clear();
        hiders_.clear();
    }

    /// Of those that end beyond `covered`.
    [[nodiscard]] std::optional<Opening> first_opening(const Polygon& polygon, int edge, double covered) {
        std::optional<Opening> best;
        if (covered >= 1) return best;
        polygon.for_each_link([&](const dtLink& link) {
            if (link.edge != edge) return;
            const Polygon neighbour = Polygon::at(tiles_.mesh(), link.ref);
            const auto [first, last] = opening_of(polygon.side(edge), link, neighbour);
            if (last > covered && (!best || first < best->first) && includes(neighbour))
                best = {first, last, neighbour};
        });
        return best;
    }

    [[nodiscard]] std::optional<Place> nearest_within(glm::vec2 point, float reach) {
        std::optional<Place> nearest;
        const double slack = slack_at(glm::dvec2(point));
        std::tuple<double, bool, float> least;
        tiles_.for_each_near(Box::around(point, reach), [&](const Polygon& polygon) {
            const Place place{polygon, polygon.nearest_to(glm::dvec2(point))};
            const glm::dvec2 offset = place.point - glm::dvec2(point);
            // Where two levels touch, rounding must not choose between them.
            const std::tuple rank((std::max)(detail::length(offset), slack), is_overhead(polygon),
                                  gap_of(polygon));
            if (detail::largest_component(offset) > static_cast<double>(reach)) return;
            if ((nearest && rank >= least) || !includes(polygon)) return;
            nearest = place;
            least = rank;
        });
        return nearest;
    }

    /// How near a polygon's corners, or the slopes between them, come to `height`.
    [[nodiscard]] float gap_of(const Polygon& polygon) const noexcept {
        const auto [lowest, highest] = polygon.heights();
        return (std::max)({lowest - settings_.height, settings_.height - highest, 0.0f});
    }

    [[nodiscard]] bool is_overhead(const Polygon& polygon) const noexcept {
        return polygon.heights().first > settings_.height + polygon.tile->header->walkableClimb;
    }

    [[nodiscard]] bool is_within_extent(const Polygon& polygon) {
        if (gap_of(polygon) <= settings_.height_extent) return true;
        const std::uint32_t piece = piece_of(polygon);
        return pieces_[piece].gap <= settings_.height_extent;
    }

    [[nodiscard]] std::uint32_t piece_of(const Polygon& seed) {
        const auto number = static_cast<std::uint32_t>(pieces_.size());
        const auto claim = [&](const Polygon& polygon) {
            PolygonRecord& record = tiles_.record_of(polygon);
            if (!polygon.is_ground() || std::exchange(record.piece_stamp, stamp_) == stamp_) return;
            record.piece = number;
            pending_.push_back(polygon);
        };
        claim(seed);
        if (!pending_.empty()) pieces_.push_back({.gap = gap_of(seed)});
        while (!pending_.empty()) {
            const Polygon polygon = pending_.back();
            pending_.pop_back();
            pieces_.back().area += polygon.area();
            pieces_.back().gap = (std::min)(pieces_.back().gap, gap_of(polygon));
            polygon.for_each_link([&](const dtLink& link) { claim(Polygon::at(tiles_.mesh(), link.ref)); });
        }
        return tiles_.record_of(seed).piece;
    }

    [[nodiscard]] bool is_hidden(const Polygon& polygon) {
        PolygonRecord& record = tiles_.record_of(polygon);
        if (std::exchange(record.hiders_stamp, stamp_) != stamp_) {
            record.first_hider = static_cast<std::uint32_t>(hiders_.size());
            tiles_.for_each_near(polygon.box(), [&](const Polygon& other) {
                if (other.reference != polygon.reference && hides(other, polygon))
                    hiders_.push_back(other.reference);
            });
            record.hider_count = static_cast<std::uint32_t>(hiders_.size()) - record.first_hider;
        }
        const auto hiders = std::span(hiders_).subspan(record.first_hider, record.hider_count);
        return std::any_of(hiders.begin(), hiders.end(),
                           [&](dtPolyRef hider) { return query_->isValidPolyRef(hider, filter_); });
    }

    [[nodiscard]] bool hides(const Polygon& other, const Polygon& own) {
        // The same point for both, so that they cannot hide each other.
        const auto middle =
            other.reference < own.reference ? middle_of_overlap(other, own) : middle_of_overlap(own, other);
        if (!middle || !is_within_extent(other)) return false;
        const float other_height = Place{other, *middle}.position(*query_)[1];
        const float own_height = Place{own, *middle}.position(*query_)[1];
        const float climb = own.tile->header->walkableClimb;
        const std::uint32_t other_piece = piece_of(other);
        const std::uint32_t own_piece = piece_of(own);
        // Recast's simplified outlines let neighbours on one floor overlap a little.
        if (other_piece == own_piece && std::abs(other_height - own_height) <= climb) return false;
        if (is_sealed_in(pieces_[own_piece], pieces_[other_piece], other_height - own_height, climb))
            return true;
        if (is_sealed_in(pieces_[other_piece], pieces_[own_piece], own_height - other_height, climb))
            return false;
        const bool are_both_near = (std::max)(gap_of(other), gap_of(own)) <= settings_.height_extent;
        const auto rank = [&](const Polygon& polygon, float height) {
            return std::tuple(are_both_near && is_overhead(polygon), std::abs(height - settings_.height),
                              height, polygon.reference);
        };
        return rank(other, other_height) < rank(own, own_height);
    }

    /// Whether a piece lies `depth` under a larger one that, somewhere else, comes about as near to `height`.
    [[nodiscard]] static bool is_sealed_in(const Piece& piece, const Piece& cover, float depth,
                                           float climb) noexcept {
        return depth >= -climb && piece.area < cover.area && cover.gap <= piece.gap + climb;
    }

    const dtNavMeshQuery* query_;
    const dtQueryFilter* filter_;
    Settings settings_;
    Tiles tiles_;
    bool has_compared_tiles_ = false; ///< During this query.
    std::uint64_t stamp_ = 1;
    StdVector<Piece> pieces_;
    StdVector<dtPolyRef> hiders_;
    StdVector<Polygon> pending_; ///< Of the piece that is being flooded.
};

} // namespace TACTICA_NAMESPACE::detour::detail
