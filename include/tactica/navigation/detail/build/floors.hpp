#pragma once

// Checks that faces with heights make one floor. Two triangles that meet, as seen from above, do so in a
// convex region. Its corners are corners of one triangle that lie in the other, and crossings of their sides.
// Both are flat, so their heights differ most at one of those.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/build/faces.hpp>
#include <tactica/navigation/detail/build/near_pairs.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail {

class FloorCheck {
public:
    FloorCheck(const Faces& faces, const Polygons& polygons) noexcept : faces_(faces), polygons_(polygons) {}

    [[nodiscard]] Result<> run() && {
        for (std::size_t vertex = 0; vertex < faces_.points.size(); ++vertex) {
            const float height = polygons_.heights.get(vertex);
            if (!detail::is_finite(height))
                return make_error("the height of vertex ", vertex, " must be finite");
            heights_.push_back(static_cast<double>(height));
        }
        faces_.for_each([&](Index face, std::span<const Index> corners) {
            for (std::size_t corner = 2; corner < corners.size(); ++corner) {
                add_piece({corners[0], corners[corner - 1], corners[corner]}, face);
            }
        });
        Result<> result;
        NearPairs(boxes_).for_each([&](Index a, Index b) {
            if (could_clash(pieces_[a], pieces_[b])) result = compare(pieces_[a], pieces_[b]);
            return result.has_value();
        });
        return result;
    }

private:
    /// A triangle of a face, counter-clockwise.
    struct Piece {
        std::array<Index, 3> corners;
        Index face;
        double lowest;
        double highest;
    };

    /// A piece with no width, such as the riser of a stair, is no floor.
    void add_piece(std::array<Index, 3> corners, Index face) {
        const double area = faces_.signed_area(corners);
        if (area < 0) std::swap(corners[1], corners[2]);
        Box box;
        for (const Index corner : corners) box.include(faces_.points[corner]);
        if (std::abs(area) <= faces_.tolerance * detail::distance(widened(box.low), widened(box.high)))
            return;
        const auto [lowest, highest] =
            std::minmax({heights_[corners[0]], heights_[corners[1]], heights_[corners[2]]});
        pieces_.push_back({corners, face, lowest, highest});
        boxes_.push_back(grown(box, faces_.tolerance));
    }

    [[nodiscard]] double step_height() const noexcept { return static_cast<double>(polygons_.step_height); }
    [[nodiscard]] Point corner_of(const Piece& piece, std::size_t corner) const noexcept {
        return faces_.point(piece.corners[corner % 3]);
    }

    [[nodiscard]] bool could_clash(const Piece& a, const Piece& b) const noexcept {
        return a.face != b.face && (std::max)(a.highest - b.lowest, b.highest - a.lowest) > step_height();
    }

    /// Nothing if the point is not within the tolerance of the piece.
    [[nodiscard]] std::optional<double> height_at(const Piece& piece, Point point) const noexcept {
        double total = 0;
        double weighted = 0;
        bool is_inside = true;
        for (std::size_t side = 0; side < 3; ++side) {
            const Point from = corner_of(piece, side);
            const Point to = corner_of(piece, side + 1);
            const Point nearest = detail::nearest_on_segment(point, from, to);
            if (detail::distance_squared(point, nearest) <= faces_.tolerance * faces_.tolerance) {
                const double start = heights_[piece.corners[side]];
                const double rise = heights_[piece.corners[(side + 1) % 3]] - start;
                return start + rise * detail::distance(from, nearest) / detail::distance(from, to);
            }
            const double weight = turn(from, to, point);
            is_inside = is_inside && weight >= 0;
            total += weight;
            weighted += weight * heights_[piece.corners[(side + 2) % 3]];
        }
        return is_inside ? std::optional(weighted / total) : std::nullopt;
    }

    /// Pieces that meet only at a point are not joined, and may differ there.
    [[nodiscard]] Result<> compare(const Piece& a, const Piece& b) const {
        Box region;
        double greatest = 0;
        Point place(0);
        const auto measure = [&](Point point) {
            const std::optional<double> first = height_at(a, point);
            const std::optional<double> second = first ? height_at(b, point) : std::nullopt;
            if (!second) return;
            region.include(rounded(point));
            if (std::abs(*first - *second) <= std::abs(greatest)) return;
            greatest = *first - *second;
            place = point;
        };
        for (std::size_t side = 0; side < 3; ++side) {
            measure(corner_of(a, side));
            measure(corner_of(b, side));
            for (std::size_t other = 0; other < 3; ++other) {
                const auto point = crossing(corner_of(a, side), corner_of(a, side + 1), corner_of(b, other),
                                            corner_of(b, other + 1));
                if (point) measure(*point);
            }
        }
        if (std::abs(greatest) <= step_height() ||
            detail::distance(widened(region.low), widened(region.high)) <= 2 * faces_.tolerance) {
            return {};
        }
        return make_error("face ", greatest > 0 ? a.face : b.face, " lies ", std::abs(greatest),
                          " above face ", greatest > 0 ? b.face : a.face, " at (", place.x, ", ", place.y,
                          "), but step_height is ", polygons_.step_height, ": a mesh holds one floor");
    }

    const Faces& faces_;
    const Polygons& polygons_;
    StdVector<double> heights_; ///< By vertex.
    StdVector<Piece> pieces_;
    StdVector<Box> boxes_; ///< By piece.
};

} // namespace TACTICA_NAMESPACE::navigation::detail
