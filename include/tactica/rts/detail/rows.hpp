#pragma once

// Which unit each *row* of the engine's views holds. Most are where they were in the last step, or have moved
// up behind one that was erased, so few are looked up by id.

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/rts/detail/state.hpp>

#include <algorithm>
#include <array>

namespace TACTICA_NAMESPACE::rts::detail {

/// It holds only scratch memory, and checks each guess against the world.
class Rows {
public:
    void reserve(std::size_t count) {
        for (auto* list : {&units_, &last_units_, &rows_}) list->reserve(count);
    }

    /// Refuses an id that is unknown or given twice.
    [[nodiscard]] Result<> find(const State& state, const View<const std::uint64_t>& ids) {
        std::swap(units_, last_units_);
        units_.resize(ids.size());
        bool is_as_before =
            ids.size() == last_units_.size() && ids.size() == state.size() && ids.size() == rows_.size();
        std::size_t next = 0;
        std::array<std::uint64_t, rows_per_pass> pass; // NOLINT(*-member-init): filled below
        for (std::size_t first = 0; first < ids.size(); first += rows_per_pass) {
            const std::size_t count = (std::min)(rows_per_pass, ids.size() - first);
            detail::gather(ids, first, count, {pass.data()});
            const Lookahead next_pass(ids, first + count, count);
            for (std::size_t i = 0; i < count; ++i, ++next) {
                next_pass.fetch(i);
                if (holds(state, next, pass[i])) [[likely]] {
                    units_[first + i] = last_units_[next];
                    continue;
                }
                is_as_before = false;
                units_[first + i] = search(state, pass[i], next);
                if (units_[first + i] == none)
                    return refuse(make_error("ids: no unit has the id ", pass[i], "; add it first"));
            }
        }
        return is_as_before ? Result<>() : list_rows(state);
    }

    [[nodiscard]] std::span<const std::uint32_t> units() const noexcept { return units_; }
    /// Or `none`.
    [[nodiscard]] std::uint32_t row_of(std::uint32_t unit) const noexcept { return rows_[unit]; }

    /// Call it as the world removes a unit that has no row.
    void note_removal(std::uint32_t unit) noexcept {
        rows_[unit] = rows_.back();
        rows_.pop_back();
        if (unit < rows_.size() && rows_[unit] != none) units_[rows_[unit]] = unit;
    }

    /// Likewise as two units that have rows change places.
    void note_swap(std::uint32_t a, std::uint32_t b) noexcept {
        std::swap(rows_[a], rows_[b]);
        units_[rows_[a]] = a;
        units_[rows_[b]] = b;
    }

private:
    /// How many rows in a run may have been erased before the guesses are lost.
    static constexpr std::size_t longest_gap = 8;

    [[nodiscard]] bool holds(const State& state, std::size_t last_row, std::uint64_t id) const noexcept {
        return last_row < last_units_.size() && last_units_[last_row] < state.size() &&
               state.ids[last_units_[last_row]] == id;
    }

    /// Moves `last_row` on, if the unit was in a later one.
    [[nodiscard]] std::uint32_t search(const State& state, std::uint64_t id,
                                       std::size_t& last_row) const noexcept {
        const std::uint32_t unit = state.find(id);
        if (unit < rows_.size() && rows_[unit] > last_row && rows_[unit] <= last_row + longest_gap)
            last_row = rows_[unit];
        return unit;
    }

    [[nodiscard]] Result<> list_rows(const State& state) {
        rows_.assign(state.size(), none);
        for (std::uint32_t row = 0; row < units_.size(); ++row) {
            if (const std::uint32_t twin = std::exchange(rows_[units_[row]], row); twin != none)
                return refuse(make_error("ids must all differ, but units ", twin, " and ", row, " both have ",
                                         state.ids[units_[row]]));
        }
        return {};
    }

    [[nodiscard]] Error refuse(const Error& error) noexcept {
        units_.clear();
        rows_.clear();
        return error;
    }

    StdVector<std::uint32_t> units_, last_units_; ///< By row.
    StdVector<std::uint32_t> rows_;               ///< By unit.
};

} // namespace TACTICA_NAMESPACE::rts::detail
