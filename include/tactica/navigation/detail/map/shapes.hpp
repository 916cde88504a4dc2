#pragma once

// Turns a shape into the cells that it covers. In each row, a polygon covers the cells that one of its sides
// passes through, and those whose centres lie inside it.

#include <tactica/core/detail/validation.hpp>
#include <tactica/navigation/detail/map/contents.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <variant>

namespace TACTICA_NAMESPACE::navigation::detail::map {

struct Interval {
    double low = 0;
    double high = 0;
};

/// The range of x over the part of a segment whose y lies within `band`.
[[nodiscard]] inline std::optional<Interval> extent_in_band(Point from, Point to, Interval band) noexcept {
    if (from.y > to.y) std::swap(from, to);
    if (to.y < band.low || from.y > band.high) return std::nullopt;
    const auto x_at = [&](double y) { return from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)); };
    const double first = from.y < band.low ? x_at(band.low) : from.x;
    const double last = to.y > band.high ? x_at(band.high) : to.x;
    return Interval{(std::min)(first, last), (std::max)(first, last)};
}

class PolygonCells {
public:
    /// The corners are in cells.
    PolygonCells(const Frame& frame, std::span<const Point> corners) : frame_(frame), corners_(corners) {}

    [[nodiscard]] StdVector<Run> runs() && {
        const auto [lowest, highest] =
            std::minmax_element(corners_.begin(), corners_.end(), [](Point a, Point b) { return a.y < b.y; });
        const int end = whole(highest->y + 1, frame_.height);
        for (int row = whole(lowest->y, frame_.height); row < end; ++row) add_row(row);
        return std::move(runs_);
    }

private:
    [[nodiscard]] static std::uint16_t whole(double place, int limit) noexcept {
        return static_cast<std::uint16_t>(std::clamp(place, 0.0, static_cast<double>(limit)));
    }

    void add_row(int row) {
        pieces_.clear();
        crossings_.clear();
        const double middle = row + 0.5;
        Point from = corners_.back();
        for (const Point& to : corners_) {
            if (const auto side = extent_in_band(from, to, {row + least_overlap, row + 1 - least_overlap})) {
                add_piece(side->low + least_overlap, side->high + 1 - least_overlap);
            }
            if ((from.y < middle) != (to.y < middle)) {
                crossings_.push_back(extent_in_band(from, to, {middle, middle})->low);
            }
            from = to;
        }
        std::sort(crossings_.begin(), crossings_.end());
        for (std::size_t i = 0; i < crossings_.size(); i += 2) {
            add_piece(crossings_[i] + 0.5, crossings_[i + 1] + 0.5);
        }
        merge_pieces(static_cast<std::uint16_t>(row));
    }

    void add_piece(double begin, double end) {
        const std::pair piece(whole(begin, frame_.width), whole(end, frame_.width));
        if (piece.first < piece.second) pieces_.emplace_back(piece);
    }

    void merge_pieces(std::uint16_t row) {
        std::sort(pieces_.begin(), pieces_.end());
        for (const auto& [begin, end] : pieces_) {
            if (runs_.empty() || runs_.back().row != row || runs_.back().end < begin) {
                runs_.push_back({row, begin, end});
            }
            runs_.back().end = (std::max)(runs_.back().end, end);
        }
    }

    const Frame& frame_;
    std::span<const Point> corners_;
    StdVector<double> crossings_;
    StdVector<std::pair<std::uint16_t, std::uint16_t>> pieces_;
    StdVector<Run> runs_;
};

using Corners = Result<StdVector<Point>>;

[[nodiscard]] inline Corners corners_of(const Cells& cells) {
    Validation validation;
    validation.at_least("the cells' width", cells.width, 1).at_least("the cells' height", cells.height, 1);
    if (!validation.result()) return validation.result().error();
    const Point low(cells.x, cells.y);
    const Point high = low + Point(cells.width, cells.height);
    return StdVector<Point>{low, {high.x, low.y}, high, {low.x, high.y}};
}

[[nodiscard]] inline Corners corners_of(const Frame& frame, const RotatedRectangle& rectangle) {
    const glm::vec2 facing = detail::direction_or(rectangle.facing, glm::vec2(0));
    Validation validation;
    validation.finite("the rectangle's centre", rectangle.centre)
        .above("the rectangle's size.x", rectangle.size.x, 0)
        .above("the rectangle's size.y", rectangle.size.y, 0)
        .that(facing != glm::vec2(0), "the rectangle's facing must be finite and not zero");
    if (!validation.result()) return validation.result().error();
    const Point centre = frame.to_steps(rectangle.centre) / static_cast<double>(frame.cell);
    const Point half = widened(rectangle.size) / (2 * static_cast<double>(frame.cell_size));
    const Point along = widened(facing) * half.x;
    const Point across = widened(left_of(facing)) * half.y;
    return StdVector<Point>{centre - along - across, centre + along - across, centre + along + across,
                            centre - along + across};
}

[[nodiscard]] inline Corners corners_of(const Frame& frame, std::span<const glm::vec2> polygon) {
    Validation validation;
    validation.within("the number of the polygon's corners", polygon.size(), 3, most_corners);
    if (!validation.result()) return validation.result().error();
    StdVector<Point> corners;
    for (const glm::vec2& corner : polygon) {
        if (!detail::is_finite(corner)) return make_error("corner ", corners.size(), " must be finite");
        corners.push_back(frame.to_steps(corner) / static_cast<double>(frame.cell));
    }
    return corners;
}

/// The shape's corners, in cells.
[[nodiscard]] inline Corners corners_of(const Frame& frame, const Shape& shape) {
    if (const auto* cells = std::get_if<Cells>(&shape)) return corners_of(*cells);
    if (const auto* rectangle = std::get_if<RotatedRectangle>(&shape)) return corners_of(frame, *rectangle);
    return corners_of(frame, *std::get_if<std::span<const glm::vec2>>(&shape));
}

/// The cells that a shape covers, at least one, by rows and from the left.
[[nodiscard]] inline Result<StdVector<Run>> runs_of(const Frame& frame, const Shape& shape) {
    const Corners corners = corners_of(frame, shape);
    if (!corners) return corners.error();
    StdVector<Run> runs = PolygonCells(frame, *corners).runs();
    if (runs.empty()) return make_error("the shape covers no cell of the map");
    return runs;
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
