#pragma once

// Finds the triangles at a point. A grid of square buckets covers the surface, about one for each triangle,
// and each lists the triangles that come within the tolerance of it. Where slivers fan out or small triangles
// crowd, a list grows long. It is then split by the line of some triangle's side into three: the triangles on
// the left, those on the right, and those that the line cuts. A point needs only its own half and the third
// part, and each part is split again until it is short.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/surface.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

class Buckets {
public:
    Buckets() = default;

    Buckets(const Surface& surface, const Box& bounds) : low_(widened(bounds.low)) {
        if (surface.triangles.empty()) return;
        const Point size = widened(bounds.high) - low_ + surface.tolerance;
        const double count = count_of(surface.triangles);
        double side = (std::max)(std::sqrt(size.x * size.y / count), (std::max)(size.x, size.y) / count);
        // Long thin triangles cross many buckets; larger ones keep memory in step with the triangles.
        while (buckets_crossed(surface, side) > buckets_a_triangle * count) side *= bucket_growth;
        per_metre_ = 1 / side;
        columns_ = static_cast<Index>(size.x * per_metre_) + 1;
        rows_ = static_cast<Index>(size.y * per_metre_) + 1;
        fill(surface);
        split_long_lists(surface);
    }

    /// Calls `visit(triangle)`, until it returns false, for a few triangles. They include all that come
    /// within `reach` of the point, which is at most the surface's tolerance.
    void for_each_near(Point point, double reach, const auto& visit) const noexcept {
        if (starts_.empty()) return;
        const Index bucket = row_at(point.y) * columns_ + column_at(point.x);
        Part whole{starts_[bucket], starts_[bucket + 1]};
        if (whole.is_long()) {
            whole.split = std::lower_bound(roots_.begin(), roots_.end(), std::pair(bucket, Index{0}))->second;
        }
        visit_part(whole, point, reach, visit);
    }

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return (starts_.capacity() + triangles_.capacity()) * sizeof(Index) +
               splits_.capacity() * sizeof(LineSplit) + roots_.capacity() * sizeof(roots_[0]);
    }

private:
    /// A range of `triangles_`, and how it is split further.
    struct Part {
        Index begin = 0;
        Index end = 0;
        Index split = no_index;

        [[nodiscard]] bool is_long() const noexcept { return end - begin > triangles_a_list; }
    };

    struct Line {
        Point from = Point(0);
        Point to = Point(0);
    };

    /// Where a triangle lies from a line. One that only touches it counts as beside it.
    enum Lies : std::uint8_t { on_left, on_right, on_both };

    struct LineSplit {
        Line line;
        double length = 0;
        std::array<Part, 3> parts{}; ///< By `Lies`.
    };

    /// Neighbouring buckets of one row that a triangle touches.
    struct Stretch {
        Index triangle;
        Index first;
        Index last;
    };

    bool visit_part(const Part& part, Point point, double reach, const auto& visit) const noexcept {
        if (part.split == no_index) {
            return std::all_of(triangles_.data() + part.begin, triangles_.data() + part.end, visit);
        }
        const LineSplit& split = splits_[part.split];
        const double left = turn(split.line.from, split.line.to, point);
        const double margin = reach * split.length;
        return (left < -margin || visit_part(split.parts[on_left], point, reach, visit)) &&
               (left > margin || visit_part(split.parts[on_right], point, reach, visit)) &&
               visit_part(split.parts[on_both], point, reach, visit);
    }

    void split_long_lists(const Surface& surface) {
        for (Index bucket = 0; bucket + 1 < count_of(starts_); ++bucket) {
            const Part whole{starts_[bucket], starts_[bucket + 1]};
            if (whole.is_long()) roots_.emplace_back(bucket, split_part(surface, whole));
        }
    }

    [[nodiscard]] static Lies lies(const Surface& surface, Index triangle, const Line& line) noexcept {
        const auto [a, b, c] = surface.triangles[triangle].corners;
        const auto [least, most] = std::minmax({turn(line.from, line.to, surface.point(a)),
                                                turn(line.from, line.to, surface.point(b)),
                                                turn(line.from, line.to, surface.point(c))});
        if (least >= 0) return on_left;
        return most <= 0 ? on_right : on_both;
    }

    /// Of the sides of a few triangles, the one that leaves a point the fewest of a sample to test.
    [[nodiscard]] Line best_line(const Surface& surface, const Part& part) const noexcept {
        const Index count = part.end - part.begin;
        Line best;
        Index fewest = no_index;
        for (Index sample = 1; sample <= split_samples; ++sample) {
            const Index triangle = triangles_[part.begin + count / (split_samples + 1) * sample];
            for (Index side = 0; side < 3; ++side) {
                const Line line{surface.start(edge_of(triangle, side)), surface.end(edge_of(triangle, side))};
                std::array<Index, 3> counts{};
                for (Index slot = part.begin; slot < part.end; slot += count / split_judges) {
                    ++counts[lies(surface, triangles_[slot], line)];
                }
                const Index tested = (std::max)(counts[on_left], counts[on_right]) + counts[on_both];
                if (tested >= fewest) continue;
                fewest = tested;
                best = line;
            }
        }
        return best;
    }

    /// Returns the new split, or `no_index` if the part stays a list.
    [[nodiscard]] Index split_part(const Surface& surface, const Part& part) {
        if (!part.is_long()) return no_index;
        LineSplit split{best_line(surface, part)};
        split.length = detail::distance(split.line.from, split.line.to);
        Index next = part.begin;
        // By hand, since std::partition orders its result differently in each standard library.
        for (const Lies where : {on_left, on_right}) {
            split.parts[where].begin = next;
            for (Index slot = next; slot < part.end; ++slot) {
                if (lies(surface, triangles_[slot], split.line) == where)
                    std::swap(triangles_[slot], triangles_[next++]);
            }
            split.parts[where].end = next;
        }
        split.parts[on_both] = {next, part.end};
        const double most = largest_part_share * (part.end - part.begin);
        for (const Part& child : split.parts) {
            if (child.end - child.begin > most) return no_index;
        }
        for (Part& child : split.parts) child.split = split_part(surface, child);
        splits_.push_back(split);
        return count_of(splits_) - 1;
    }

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
    StdVector<LineSplit> splits_;
    StdVector<std::pair<Index, Index>> roots_; ///< Each bucket with a long list, in order, and its split.
};

} // namespace TACTICA_NAMESPACE::navigation::detail
