#pragma once

// The border of a grid's walkable ground, once every blocked cell has grown by an octagon around the agent's
// disc. All its edges run along an axis or a diagonal of a fine lattice, so whole numbers hold it exactly.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/build/outline.hpp>
#include <tactica/navigation/detail/tuning.hpp>
#include <tactica/navigation/sources.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numbers>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

/// Lengths in lattice steps. The octagon's corners are (radius, bevel) and its mirror images.
struct Lattice {
    int cell = 0;
    int radius = 0;
    int bevel = 0;
};

[[nodiscard]] inline Lattice lattice_for(const Grid& grid) noexcept {
    const int side = (std::max)(grid.width, grid.height);
    int cell = lattice_steps;
    for (int covered = 1; covered < side; covered *= 2) cell /= 2;
    const double cells = static_cast<double>(grid.agent_radius) / static_cast<double>(grid.cell_size);
    const double steps = (std::min)(cells, static_cast<double>(side)) * cell;
    int radius = static_cast<int>(std::ceil(steps));
    // Rounding up must not shut a door that the agent only just fits.
    if (radius > steps && radius % (cell / 2) == 0) --radius;
    const int bevel = static_cast<int>(std::ceil(radius * (std::numbers::sqrt2 - 1)));
    return {cell, radius, bevel};
}

struct LatticePoint {
    int x = 0;
    int y = 0;

    /// Orders points by y, then x.
    [[nodiscard]] std::uint64_t key() const noexcept {
        return static_cast<std::uint64_t>(y) << 32 | static_cast<std::uint64_t>(x);
    }
    [[nodiscard]] Point point() const noexcept { return {static_cast<double>(x), static_cast<double>(y)}; }
};

/// Walkable ground lies to its left.
struct Segment {
    LatticePoint from;
    LatticePoint to;
};

/// Sweeps the grid in slabs so thin that no two edges cross inside one, and joins the slabs' sides.
class OutlineTracer {
public:
    OutlineTracer(const Grid& grid, const Lattice& lattice) : grid_(grid), lattice_(lattice) {}

    /// Stops early once there are more than `limit` segments.
    [[nodiscard]] StdVector<Segment> trace(std::size_t limit) && {
        find_runs();
        const StdVector<int> cuts = cuts_of_a_row();
        for (int row = 0; row < grid_.height && segments_.size() <= limit; ++row) {
            for (std::size_t cut = 0; cut + 1 < cuts.size(); ++cut) {
                const int bottom = row * lattice_.cell + cuts[cut];
                find_spans(row, 2 * row * lattice_.cell + cuts[cut] + cuts[cut + 1]);
                step_to(bottom);
            }
        }
        above_.clear();
        step_to(grid_.height * lattice_.cell);
        return std::move(segments_);
    }

private:
    struct Run {
        std::uint16_t begin;
        std::uint16_t end;
    };

    /// The line x = offset + slope * y, which has been a wall from `since` up.
    struct Side {
        int offset = 0;
        int slope = 0;
        int since = 0;

        [[nodiscard]] int x_at(int y) const noexcept { return offset + slope * y; }
        [[nodiscard]] int twice_x_at(int twice_y) const noexcept { return 2 * offset + slope * twice_y; }
        bool operator==(const Side& other) const noexcept {
            return offset == other.offset && slope == other.slope;
        }
    };

    /// Free ground within one slab.
    struct Span {
        Side left;
        Side right;

        bool operator==(const Span&) const = default;
    };

    void find_runs() {
        const auto width = static_cast<std::size_t>(grid_.width);
        first_runs_.push_back(0);
        for (std::size_t start = 0; start < grid_.walkable.size(); start += width) {
            const std::uint8_t* const cells = grid_.walkable.data() + start;
            for (std::size_t x = 0; x < width; ++x) {
                if (cells[x] == 0) continue;
                const void* const blocked = std::memchr(cells + x, 0, width - x);
                const std::size_t end =
                    blocked ? static_cast<std::size_t>(static_cast<const std::uint8_t*>(blocked) - cells)
                            : width;
                runs_.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(end)});
                x = end;
            }
            first_runs_.push_back(runs_.size());
        }
    }

    /// Every height within a row where octagons have corners or their edges can cross.
    [[nodiscard]] StdVector<int> cuts_of_a_row() const {
        const auto [cell, radius, bevel] = lattice_;
        StdVector<int> cuts{0, cell};
        if (radius == 0) return cuts;
        for (const int height :
             {radius, bevel, 2 * radius + bevel, radius + bevel, radius + bevel + cell / 2, cell / 2}) {
            cuts.push_back(height % cell);
            cuts.push_back(cell - height % cell);
        }
        std::sort(cuts.begin(), cuts.end());
        cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
        return cuts;
    }

    [[nodiscard]] std::span<const Run> runs_of(int row) const noexcept {
        if (row < 0 || row >= grid_.height) return {};
        const auto index = static_cast<std::size_t>(row);
        return std::span(runs_).subspan(first_runs_[index], first_runs_[index + 1] - first_runs_[index]);
    }

    /// Fills `above_` with what every row in reach leaves free, for the slab whose middle is at `twice_y`
    /// / 2.
    void find_spans(int row, int twice_y) {
        const auto [cell, radius, bevel] = lattice_;
        above_.clear();
        for (const Run& run : runs_of(row)) {
            const Span span{{run.begin * cell + radius}, {run.end * cell - radius}};
            if (span.left.offset < span.right.offset) above_.push_back(span);
        }
        for (const int step : {-1, 1}) {
            for (int other = row + step; !above_.empty(); other += step) {
                const int facing_edge = (step < 0 ? other + 1 : other) * cell;
                const int twice_gap = step * (2 * facing_edge - twice_y);
                if (twice_gap >= 2 * radius) break;
                const Side inset =
                    twice_gap <= 2 * bevel ? Side{radius} : Side{radius + bevel - step * facing_edge, step};
                keep_within(runs_of(other), inset, twice_y);
            }
        }
    }

    void keep_within(std::span<const Run> runs, const Side& inset, int twice_y) {
        kept_.clear();
        auto span = above_.begin();
        for (auto run = runs.begin(); run != runs.end() && span != above_.end();) {
            const Side left{run->begin * lattice_.cell + inset.offset, inset.slope};
            const Side right{run->end * lattice_.cell - inset.offset, -inset.slope};
            const bool run_ends_first = right.twice_x_at(twice_y) < span->right.twice_x_at(twice_y);
            const Span both{left.twice_x_at(twice_y) > span->left.twice_x_at(twice_y) ? left : span->left,
                            run_ends_first ? right : span->right};
            if (both.left.twice_x_at(twice_y) < both.right.twice_x_at(twice_y)) kept_.push_back(both);
            if (run_ends_first) {
                ++run;
            } else {
                ++span;
            }
        }
        std::swap(above_, kept_);
    }

    /// Crosses the height `y`, from the slab `below_` into `above_`.
    void step_to(int y) {
        if (above_ == below_) return;
        end_sides(&Span::left, y);
        end_sides(&Span::right, y);
        add_level_walls(above_, below_, y, false);
        add_level_walls(below_, above_, y, true);
        std::swap(above_, below_);
    }

    void end_sides(Side Span::* side, int y) {
        for (Span& span : above_) (span.*side).since = y;
        auto next = above_.begin();
        for (const Span& span : below_) {
            const Side& old = span.*side;
            while (next != above_.end() && ((*next).*side).x_at(y) < old.x_at(y)) ++next;
            if (next != above_.end() && (*next).*side == old) {
                ((*next).*side).since = old.since;
                continue;
            }
            const LatticePoint bottom{old.x_at(old.since), old.since};
            const LatticePoint top{old.x_at(y), y};
            segments_.push_back(side == &Span::left ? Segment{top, bottom} : Segment{bottom, top});
        }
    }

    /// Adds the parts of `spans` that `others` do not continue.
    void add_level_walls(const StdVector<Span>& spans, const StdVector<Span>& others, int y, bool leftwards) {
        const auto add = [&](int left, int right) {
            if (left >= right) return;
            segments_.push_back(leftwards ? Segment{{right, y}, {left, y}} : Segment{{left, y}, {right, y}});
        };
        auto other = others.begin();
        for (const Span& span : spans) {
            int x = span.left.x_at(y);
            const int end = span.right.x_at(y);
            for (; other != others.end() && other->left.x_at(y) < end; ++other) {
                add(x, other->left.x_at(y));
                x = (std::max)(x, other->right.x_at(y));
                if (x > end) break;
            }
            add(x, end);
        }
    }

    const Grid& grid_;
    Lattice lattice_;
    StdVector<Run> runs_;
    StdVector<std::size_t> first_runs_;
    StdVector<Span> below_;
    StdVector<Span> above_;
    StdVector<Span> kept_;
    StdVector<Segment> segments_;
};

[[nodiscard]] inline Outline join_segments(StdVector<Segment> segments) {
    std::sort(segments.begin(), segments.end(), [](const Segment& a, const Segment& b) {
        return a.from.key() != b.from.key() ? a.from.key() < b.from.key() : a.to.key() < b.to.key();
    });
    Outline outline;
    outline.points.reserve(segments.size());
    outline.next.resize(segments.size());
    outline.previous.resize(segments.size());
    for (Index index = 0; index < count_of(segments); ++index) {
        const Segment& segment = segments[index];
        auto next = std::partition_point(segments.begin(), segments.end(), [&](const Segment& other) {
            return other.from.key() < segment.to.key();
        });
        TACTICA_ASSERT(next != segments.end() && next->from.key() == segment.to.key());
        // Between touching corners, the left turn keeps to this side of them.
        const bool has_choice = next + 1 != segments.end() && (next + 1)->from.key() == segment.to.key();
        if (has_choice && turn(segment.from.point(), segment.to.point(), next->to.point()) <= 0) ++next;
        outline.points.push_back(rounded(segment.from.point()));
        outline.next[index] = static_cast<Index>(next - segments.begin());
        outline.previous[outline.next[index]] = index;
    }
    return outline;
}

} // namespace TACTICA_NAMESPACE::navigation::detail
