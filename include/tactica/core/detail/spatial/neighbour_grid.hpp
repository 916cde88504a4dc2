#pragma once

// A uniform grid for finding the points near a place, built anew each tick by a counting sort. A point's
// place in the sorted order is its *slot*. Cells that adjoin along x hold adjoining slots, so a query for a
// box yields one run of slots for each row of cells, and a kernel reads those straight into its lanes.

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/vector.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#define TACTICA_DETAIL_KERNELS "tactica/core/detail/spatial/cells.inl"
#include <tactica/core/detail/simd/each_set.inl>

namespace TACTICA_NAMESPACE::detail {

/// The slots [begin, end) of a grid's sorted order.
struct SlotRun {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// Sorts points by cell (z, then y, then x, then their index), so that the cells of a row are one run of
/// slots. It has no bounds: only strips of 64 cells along x that hold a point exist, in a hash table.
/// `Vec` is glm::vec2 or glm::vec3. The const members may be called from many threads at once.
template <GlmVector Vec>
    requires std::same_as<ScalarOf<Vec>, float>
class NeighbourGrid {
public:
    static constexpr std::size_t axes = dimensions<Vec>;
    static constexpr std::size_t most_points = std::size_t{1} << 28;

    /// After this, or one build of as many, no build of up to `count` points allocates, wherever they lie.
    void reserve(std::size_t count) {
        table_.reserve(std::size_t{1} << table_bits_for(count));
        strips_.reserve(count);
        ranked_.reserve(count);
        rows_.reserve(count);
        places_.reserve(count);
        cell_starts_.reserve(count + 2);
        order_.reserve(count);
    }

    /// Sorts `count` points, given as one array per axis. A point is left out if it is not finite, or if
    /// `skipped` is given and `skipped[i]` is not 0. Cells that are narrow along x cost little and make runs
    /// tighter; a query's time grows with the rows that it spans. In 2D, points may be given `levels` up
    /// to 63. Each level is a grid of its own, with cells twice as large as the level below, and its slots
    /// follow those.
    void build(const std::array<const float*, axes>& columns, std::size_t count, const Vec& cell_size,
               const std::uint8_t* skipped = nullptr, const std::uint8_t* levels = nullptr) {
        TACTICA_ASSERT(count <= most_points && (levels == nullptr || axes == 2));
        if (count > places_.capacity()) reserve((std::max)(count, places_.capacity() * 3 / 2));
        for (std::size_t axis = 0; axis < axes; ++axis) {
            cells_per_unit_[axis] = 1 / std::clamp(cell_size[static_cast<int>(axis)], 1e-30f, 1e30f);
        }
        find_strips(columns, count, skipped, levels);
        rank_strips();
        sort_points();
        find_rows();
    }

    /// Sorts the points within each cell by `key_of(index)` instead of by index. The keys must all differ.
    template <class KeyOf>
    void sort_cells_by(const KeyOf& key_of) {
        const auto is_before = [&](std::uint32_t a, std::uint32_t b) { return key_of(a) < key_of(b); };
        for (std::size_t cell = 0; cell + 2 < cell_starts_.size(); ++cell) {
            const SlotRun run{cell_starts_[cell], cell_starts_[cell + 1]};
            if (std::is_sorted(order_.data() + run.begin, order_.data() + run.end, is_before)) continue;
            std::sort(order_.data() + run.begin, order_.data() + run.end, is_before);
            for (std::uint32_t slot = run.begin; slot < run.end; ++slot) places_[order_[slot]].cell = slot;
        }
    }

    /// How many points were sorted.
    [[nodiscard]] std::size_t size() const noexcept { return order_.size(); }

    /// The index of the point in each slot.
    [[nodiscard]] std::span<const std::uint32_t> order() const noexcept { return order_; }

    /// The slot of a point that was not left out.
    [[nodiscard]] std::uint32_t slot_of(std::size_t index) const noexcept { return places_[index].cell; }

    /// Every slot once, in order, as rows of cells. A row is cut where it skips a whole strip.
    [[nodiscard]] std::span<const SlotRun> rows() const noexcept { return rows_; }

    /// Calls `visit(SlotRun)` with the cells of each row that the box overlaps, by rising slot and never with
    /// an empty run. No point with `low <= point <= high` is missed. The box may be of any size.
    template <class Visit>
    void for_each_run(const Vec& low, const Vec& high, const Visit& visit, std::uint32_t level = 0) const {
        Cell first{0, 0, level};
        Cell last{0, 0, level};
        bool is_compact = true;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            first[axis] = cell_at(low[static_cast<int>(axis)], cells_per_unit_at(axis, level));
            last[axis] = cell_at(high[static_cast<int>(axis)], cells_per_unit_at(axis, level));
            if (last[axis] < first[axis]) return;
            is_compact = is_compact && last[axis] - first[axis] < (axis == 0 ? 4 * strip_cells : 12);
        }
        if (order_.empty()) return;
        if (!is_compact) return search_rows(first, last, visit);
        for (std::uint32_t z = first[2]; z <= last[2]; ++z) {
            for (std::uint32_t y = first[1]; y <= last[1]; ++y) {
                const SlotRun run = look_up_row(first[0], last[0], y, z);
                if (run.begin < run.end) visit(run);
            }
        }
    }

private:
    using Cell = std::array<std::uint32_t, 3>;

    static constexpr std::uint32_t strip_cells = 64;
    /// The cell at the origin.
    static constexpr std::uint32_t middle = 1U << 31;
    static constexpr std::uint32_t absent = (std::numeric_limits<std::uint32_t>::max)();

    struct Key {
        std::uint64_t row = 0; ///< z, or the level, above y.
        std::uint32_t x = 0;   ///< In strips.

        friend bool operator<(const Key& a, const Key& b) noexcept {
            return a.row != b.row ? a.row < b.row : a.x < b.x;
        }
    };

    struct Strip {
        std::uint64_t row = 0;
        std::uint64_t occupied = 0; ///< A bit for each cell that holds a point.
        std::uint32_t x = 0;
        std::uint32_t first_cell = 0; ///< How many occupied cells come before the strip.

        [[nodiscard]] Key key() const noexcept { return {row, x}; }
    };

    /// A point's strip and its cell there. Sorting turns `cell` into a rank among all cells, then a slot.
    struct Place {
        std::uint32_t strip = absent;
        std::uint32_t cell = 0;
    };

    [[nodiscard]] static unsigned table_bits_for(std::size_t count) noexcept {
        unsigned bits = 4;
        while ((std::size_t{1} << bits) < count + count / 2) ++bits;
        return bits;
    }

    // std::popcount is a library call where the instruction is missing; compilers know this pattern too.
    [[nodiscard]] static std::uint32_t count_bits(std::uint64_t bits) noexcept {
        bits -= (bits >> 1) & 0x5555'5555'5555'5555;
        bits = (bits & 0x3333'3333'3333'3333) + ((bits >> 2) & 0x3333'3333'3333'3333);
        bits = (bits + (bits >> 4)) & 0x0f0f'0f0f'0f0f'0f0f;
        return static_cast<std::uint32_t>((bits * 0x0101'0101'0101'0101) >> 56);
    }

    [[nodiscard]] static std::uint64_t row_of(std::uint32_t y, std::uint32_t z) noexcept {
        return std::uint64_t{z} << 32 | y;
    }

    /// Never falls as the coordinate rises. From 2^24 cells out, each float is a cell of its own.
    [[nodiscard]] static std::uint32_t cell_at(float coordinate, float cells_per_unit) noexcept {
        constexpr std::uint32_t bits_of_2_to_24 = 0x4b80'0000;
        const std::uint32_t bits = detail::to_bits(coordinate * cells_per_unit);
        const std::uint32_t size = bits & ~middle;
        const std::uint32_t held = (std::min)(size, bits_of_2_to_24);
        const auto scaled = from_bits<float>(held | (bits & middle));
        const auto whole = static_cast<std::int32_t>(scaled);
        const std::int32_t floor = whole - static_cast<std::int32_t>(scaled < static_cast<float>(whole));
        const std::uint32_t beyond = size - held;
        return middle + static_cast<std::uint32_t>(floor) + (bits == size ? beyond : 0 - beyond);
    }

    [[nodiscard]] float cells_per_unit_at(std::size_t axis, std::uint32_t level) const noexcept {
        return level == 0 ? cells_per_unit_[axis]
                          : cells_per_unit_[axis] * from_bits<float>((127 - level) << 23);
    }

    /// The entry of the table that holds the strip, or the empty one where it would go.
    [[nodiscard]] std::size_t probe(const Key& key) const noexcept {
        std::uint64_t hash = (key.row * 0x9e37'79b9'7f4a'7c15) + (key.x * 0xc2b2'ae3d'27d4'eb4f);
        hash = (hash ^ (hash >> 32)) * 0xbf58'476d'1ce4'e5b9;
        auto entry = static_cast<std::size_t>(hash >> table_shift_);
        while (table_[entry] != absent) {
            const Strip& strip = strips_[table_[entry]];
            if (strip.row == key.row && strip.x == key.x) break;
            entry = (entry + 1) & (table_.size() - 1);
        }
        return entry;
    }

    void find_strips(const std::array<const float*, axes>& columns, std::size_t count,
                     const std::uint8_t* skipped, const std::uint8_t* levels) {
        const unsigned table_bits = table_bits_for(count);
        table_shift_ = 64 - table_bits;
        table_.assign(std::size_t{1} << table_bits, absent);
        strips_.clear();
        places_.resize(count);
        constexpr std::size_t batch = 256;
        std::array<std::array<std::uint32_t, batch>, 3> cells{};
        std::array<std::uint8_t, batch> is_left_out{};
        for (std::size_t first = 0; first < count; first += batch) {
            const std::size_t points = (std::min)(batch, count - first);
            is_left_out.fill(0);
            if (skipped != nullptr) std::copy_n(skipped + first, points, is_left_out.data());
            for (std::size_t axis = 0; axis < axes; ++axis) {
                const float* const column = columns[axis] + first;
                const float cells_per_unit = cells_per_unit_[axis];
                std::size_t i = TACTICA_DETAIL_DISPATCH(find_near_cells<>)(column, points, cells_per_unit,
                                                                           cells[axis].data());
                for (; i < points; ++i) {
                    cells[axis][i] = cell_at(column[i], cells_per_unit) - middle;
                    if (!detail::is_finite(column[i])) is_left_out[i] = 1;
                }
            }
            for (std::size_t i = 0; levels != nullptr && i < points; ++i) {
                const std::uint32_t level = cells[2][i] = levels[first + i];
                for (std::size_t axis = 0; level > 0 && axis < axes; ++axis)
                    cells[axis][i] =
                        cell_at(columns[axis][first + i], cells_per_unit_at(axis, level)) - middle;
            }
            for (std::size_t i = 0; i < points; ++i) {
                const std::uint64_t row =
                    row_of(middle + cells[1][i], (axes == 3 ? middle : 0) + cells[2][i]);
                places_[first + i] = is_left_out[i] != 0 ? Place{} : occupy(middle + cells[0][i], row);
            }
        }
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE Place occupy(std::uint32_t x, std::uint64_t row) {
        std::uint32_t& entry = table_[probe({row, x / strip_cells})];
        if (entry == absent) [[unlikely]] {
            entry = static_cast<std::uint32_t>(strips_.size());
            strips_.push_back({.row = row, .x = x / strip_cells});
        }
        strips_[entry].occupied |= std::uint64_t{1} << (x % strip_cells);
        return {entry, x % strip_cells};
    }

    void rank_strips() {
        ranked_.resize(strips_.size());
        for (std::size_t i = 0; i < ranked_.size(); ++i) ranked_[i] = static_cast<std::uint32_t>(i);
        std::sort(ranked_.begin(), ranked_.end(),
                  [&](std::uint32_t a, std::uint32_t b) { return strips_[a].key() < strips_[b].key(); });
        std::uint32_t cells = 0;
        for (const std::uint32_t strip : ranked_) {
            strips_[strip].first_cell = cells;
            cells += count_bits(strips_[strip].occupied);
        }
        cell_starts_.assign(std::size_t{cells} + 2, 0);
    }

    /// A counting sort. Counts go two entries up, so that filling the cells leaves each one's start in place.
    void sort_points() {
        for (Place& place : places_) {
            if (place.strip == absent) continue;
            const Strip& strip = strips_[place.strip];
            place.cell = strip.first_cell + count_bits(strip.occupied & ~(~std::uint64_t{0} << place.cell));
            ++cell_starts_[place.cell + 2];
        }
        std::uint32_t total = 0;
        for (std::uint32_t& start : cell_starts_) start = total += start;
        order_.resize(total);
        std::uint32_t index = 0;
        for (Place& place : places_) {
            if (place.strip != absent) {
                place.cell = cell_starts_[place.cell + 1]++;
                order_[place.cell] = index;
            }
            ++index;
        }
    }

    void find_rows() {
        rows_.clear();
        Key next{};
        for (const std::uint32_t index : ranked_) {
            const Strip& strip = strips_[index];
            const SlotRun run = slots_between(strip, 0, absent);
            if (rows_.empty() || next < strip.key()) rows_.push_back(run);
            rows_.back().end = run.end;
            next = {strip.row, strip.x + 1};
        }
    }

    /// The slots of the strip's cells from `first_x` to `last_x`, a range that must overlap it.
    [[nodiscard]] SlotRun slots_between(const Strip& strip, std::uint32_t first_x,
                                        std::uint32_t last_x) const noexcept {
        const std::uint32_t start = strip.x * strip_cells;
        const std::uint64_t before = ~(~std::uint64_t{0} << ((std::max)(first_x, start) - start));
        const std::uint64_t through = ~(~std::uint64_t{1} << (std::min)(last_x - start, strip_cells - 1));
        return {cell_starts_[strip.first_cell + count_bits(strip.occupied & before)],
                cell_starts_[strip.first_cell + count_bits(strip.occupied & through)]};
    }

    [[nodiscard]] SlotRun look_up_row(std::uint32_t first_x, std::uint32_t last_x, std::uint32_t y,
                                      std::uint32_t z) const noexcept {
        SlotRun run{absent, 0};
        for (std::uint32_t x = first_x / strip_cells; x <= last_x / strip_cells; ++x) {
            const std::uint32_t strip = table_[probe({row_of(y, z), x})];
            if (strip == absent) continue;
            const SlotRun part = slots_between(strips_[strip], first_x, last_x);
            run = {(std::min)(run.begin, part.begin), part.end};
        }
        return run;
    }

    /// For a large box: leaps through the ranked strips, so that empty space costs nothing.
    template <class Visit>
    void search_rows(const Cell& first, const Cell& last, const Visit& visit) const {
        const auto seek = [&](auto from, const Key& key) {
            return std::partition_point(from, ranked_.end(),
                                        [&](std::uint32_t strip) { return strips_[strip].key() < key; });
        };
        const std::uint32_t first_x = first[0] / strip_cells;
        auto at = seek(ranked_.begin(), {row_of(first[1], first[2]), first_x});
        while (at != ranked_.end() && strips_[*at].row <= row_of(last[1], last[2])) {
            const Strip& strip = strips_[*at];
            const auto y = static_cast<std::uint32_t>(strip.row);
            const auto z = static_cast<std::uint32_t>(strip.row >> 32);
            if (y > last[1]) {
                at = seek(at, {row_of(first[1], z + 1), first_x});
            } else if (y < first[1] || strip.x < first_x) {
                at = seek(at, {row_of((std::max)(y, first[1]), z), first_x});
            } else {
                const auto end = seek(at, {strip.row, last[0] / strip_cells + 1});
                if (at != end) {
                    const SlotRun run{slots_between(strip, first[0], last[0]).begin,
                                      slots_between(strips_[*(end - 1)], first[0], last[0]).end};
                    if (run.begin < run.end) visit(run);
                }
                at = seek(end, {strip.row + 1, first_x});
            }
        }
    }

    std::array<float, axes> cells_per_unit_{};
    unsigned table_shift_ = 0;
    StdVector<std::uint32_t> table_;       ///< Indices into strips_.
    StdVector<Strip> strips_;              ///< As first met.
    StdVector<std::uint32_t> ranked_;      ///< Indices into strips_, by key.
    StdVector<Place> places_;              ///< By point.
    StdVector<std::uint32_t> cell_starts_; ///< The first slot of each occupied cell, then the end.
    StdVector<std::uint32_t> order_;
    StdVector<SlotRun> rows_;
};

} // namespace TACTICA_NAMESPACE::detail
