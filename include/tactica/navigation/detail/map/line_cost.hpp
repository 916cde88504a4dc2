#pragma once

// The mean cost of the cells along a line. It goes column by column along the line's longer axis, so it meets
// at most two cells in each. Nearly all of those have the area of the cell before, which one comparison
// shows. Only where the area changes does it work out exactly where the line crosses.

#include <tactica/navigation/detail/map/contents.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail::map {

class LineCost {
public:
    /// The ends are in steps, and `costs` is by area.
    LineCost(const Contents& contents, std::span<const float> costs, Point from, Point to) noexcept
        : areas_(contents.areas().data()), costs_(costs), from_(in_cells(contents.frame(), from)),
          to_(in_cells(contents.frame(), to)), row_stride_(contents.frame().width) {
        if (std::abs(to_.x - from_.x) < std::abs(to_.y - from_.y)) {
            std::swap(from_.x, from_.y);
            std::swap(to_.x, to_.y);
            std::swap(column_stride_, row_stride_);
        }
        if (from_.x > to_.x) std::swap(from_, to_);
    }

    [[nodiscard]] double mean() && noexcept {
        Place column = place_of(from_.x);
        Place row = place_of(from_.y);
        area_ = area_at(column, row);
        const double first_cost = cost_of(area_);
        if (from_.x == to_.x) return first_cost;
        const double slope = (to_.y - from_.y) / (to_.x - from_.x);
        const std::int64_t rise = to_fixed(slope);
        std::int64_t y = to_fixed(from_.y + (static_cast<double>(column + 1) - from_.x) * slope);
        for (const Place last = place_of(to_.x); column < last; ++column, y += rise) {
            const auto next_row = static_cast<Place>(y >> fraction_bits);
            cross(column, row, next_row);
            row = next_row;
        }
        cross(column, row, place_of(to_.y));
        return first_cost + extra_ / (to_.x - from_.x);
    }

private:
    /// The number of a column or a row.
    using Place = std::ptrdiff_t;

    /// Heights are added up as whole numbers, which is quicker than converting a double in each column.
    static constexpr int fraction_bits = 48;

    [[nodiscard]] static std::int64_t to_fixed(double cells) noexcept {
        return static_cast<std::int64_t>(cells * static_cast<double>(std::int64_t{1} << fraction_bits));
    }

    [[nodiscard]] static Place place_of(double cells) noexcept { return static_cast<Place>(cells); }

    [[nodiscard]] static Point in_cells(const Frame& frame, Point point) noexcept {
        const Point place = point * (1.0 / frame.cell);
        return {std::clamp(place.x, cell_hair, frame.width - cell_hair),
                std::clamp(place.y, cell_hair, frame.height - cell_hair)};
    }

    [[nodiscard]] std::uint8_t area_at(Place column, Place row) const noexcept {
        return areas_[column * column_stride_ + row * row_stride_];
    }

    [[nodiscard]] double cost_of(std::uint8_t area) const noexcept {
        return static_cast<double>(costs_[area]);
    }

    /// The line comes into the column in `row`, and leaves it in `next_row`.
    void cross(Place column, Place row, Place next_row) noexcept {
        const auto left = static_cast<double>(column);
        if (area_at(column, row) != area_) change_to(area_at(column, row), left);
        if (area_at(column, next_row) == area_) return;
        const auto border = static_cast<double>((std::max)(row, next_row));
        const double x = from_.x + (to_.x - from_.x) * ((border - from_.y) / (to_.y - from_.y));
        change_to(area_at(column, next_row), std::clamp(x, left, left + 1));
    }

    void change_to(std::uint8_t area, double x) noexcept {
        extra_ += (cost_of(area) - cost_of(area_)) * (to_.x - x);
        area_ = area;
    }

    const std::uint8_t* areas_;
    std::span<const float> costs_;
    Point from_; ///< In cells, with the axes swapped if need be, so that the line runs more along x.
    Point to_;
    Place column_stride_ = 1;
    Place row_stride_;
    std::uint8_t area_ = 0; ///< That of the last cell so far.
    double extra_ = 0; ///< What the line costs beyond its first cell's rate, if the rest lies in `area_`.
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
