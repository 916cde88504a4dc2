#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/surface.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

/// Square buckets over a surface, each listing the triangles that come within its tolerance.
class Buckets {
public:
    Buckets() = default;

    Buckets(const Surface& surface, const Box& bounds) : low_(widened(bounds.low)) {
        if (surface.triangles.empty()) return;
        const Point size = widened(bounds.high) - low_ + surface.tolerance;
        const double count = count_of(surface.triangles);
        double side = (std::max)(std::sqrt(size.x * size.y / count), (std::max)(size.x, size.y) / count);
        // Long thin triangles cross many buckets; larger ones keep memory in step with the triangles.
        while (buckets_crossed(surface, side) > 12 * count) side *= 1.5;
        per_metre_ = 1 / side;
        columns_ = static_cast<Index>(size.x * per_metre_) + 1;
        rows_ = static_cast<Index>(size.y * per_metre_) + 1;
        fill(surface);
    }

    /// A point off the edge gets the nearest bucket.
    [[nodiscard]] std::span<const Index> triangles_at(Point point) const noexcept {
        if (starts_.empty()) return {};
        const Index bucket = row_at(point.y) * columns_ + column_at(point.x);
        return {triangles_.data() + starts_[bucket], starts_[bucket + 1] - starts_[bucket]};
    }

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return (starts_.capacity() + triangles_.capacity()) * sizeof(Index);
    }

private:
    /// Neighbouring buckets of one row that a triangle touches.
    struct Stretch {
        Index triangle;
        Index first;
        Index last;
    };

    [[nodiscard]] static double buckets_crossed(const Surface& surface, double side) noexcept {
        double spans = 0;
        for (const Triangle& triangle : surface.triangles) {
            Box box;
            for (const Index corner : triangle.corners) box.include(surface.points[corner]);
            const Point size = widened(box.high) - widened(box.low);
            spans += size.x + size.y + 4 * surface.tolerance;
        }
        return spans / side;
    }

    [[nodiscard]] Index slot_at(double offset, Index count) const noexcept {
        return static_cast<Index>(std::clamp(offset * per_metre_, 0.0, static_cast<double>(count - 1)));
    }
    [[nodiscard]] Index column_at(double x) const noexcept { return slot_at(x - low_.x, columns_); }
    [[nodiscard]] Index row_at(double y) const noexcept { return slot_at(y - low_.y, rows_); }

    void fill(const Surface& surface) {
        StdVector<Stretch> stretches;
        stretches.reserve(3 * surface.triangles.size());
        for (Index triangle = 0; triangle < count_of(surface.triangles); ++triangle) {
            add_stretches(surface, triangle, stretches);
        }
        starts_.assign(std::size_t{rows_} * columns_ + 1, 0);
        for (const Stretch& stretch : stretches) {
            for (Index bucket = stretch.first; bucket <= stretch.last; ++bucket) ++starts_[bucket];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        triangles_.resize(starts_.back());
        for (const Stretch& stretch : stretches) {
            for (Index bucket = stretch.first; bucket <= stretch.last; ++bucket) {
                triangles_[--starts_[bucket]] = stretch.triangle;
            }
        }
    }

    void add_stretches(const Surface& surface, Index triangle, StdVector<Stretch>& stretches) const {
        const auto& corners = surface.triangles[triangle].corners;
        Point low = surface.point(corners[0]);
        Point middle = surface.point(corners[1]);
        Point high = surface.point(corners[2]);
        if (middle.y < low.y) std::swap(low, middle);
        if (high.y < middle.y) std::swap(middle, high);
        if (middle.y < low.y) std::swap(low, middle);

        const double margin = surface.tolerance;
        const double side = 1 / per_metre_;
        const Index first_row = row_at(low.y - margin);
        const Index last_row = row_at(high.y + margin);
        for (Index row = first_row; row <= last_row; ++row) {
            const double bottom = low_.y + row * side - margin;
            const double top = bottom + side + 2 * margin;
            double left = endless;
            double right = -endless;
            const auto include = [&](double x) {
                left = (std::min)(left, x);
                right = (std::max)(right, x);
            };
            const auto include_level = [&](double y) {
                include(x_at(low, high, y));
                include(y < middle.y ? x_at(low, middle, y) : x_at(middle, high, y));
            };
            bottom <= low.y ? include(low.x) : include_level(bottom);
            top >= high.y ? include(high.x) : include_level(top);
            if (middle.y >= bottom && middle.y <= top) include(middle.x);
            stretches.push_back({triangle, row * columns_ + column_at(left - margin),
                                 row * columns_ + column_at(right + margin)});
        }
    }

    [[nodiscard]] static double x_at(Point low, Point high, double y) noexcept {
        return high.y > low.y ? low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y) : low.x;
    }

    Point low_ = Point(0);
    double per_metre_ = 1;
    Index columns_ = 0;
    Index rows_ = 0;
    StdVector<Index> starts_;
    StdVector<Index> triangles_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
