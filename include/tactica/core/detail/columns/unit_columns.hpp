#pragma once

// The units of one tick as plain columns, in the engine's order. A module's `step` reads the engine's views
// into these, runs its kernels on them and writes back. Formation, combat and avoidance take the same struct,
// so a caller that runs all three can fill it once and keep it between ticks.

#include <tactica/core/detail/columns/axis_columns.hpp>
#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/columns/id_map.hpp>
#include <tactica/core/detail/columns/screen.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace TACTICA_NAMESPACE::detail {

/// A point or a direction on the ground for each unit.
struct GroundColumns : AxisColumns<float, 2> {
    [[nodiscard]] glm::vec2 at(std::size_t index) const noexcept { return {axes[0][index], axes[1][index]}; }

    void set(std::size_t index, glm::vec2 value) noexcept {
        axes[0][index] = value.x;
        axes[1][index] = value.y;
    }
};

/// The units' ids, and the way back from an id to its unit.
class UnitIds {
public:
    void reserve(std::size_t count) {
        ids_.reserve(count);
        map_.reserve(count);
    }

    /// Refuses two ids that are alike. Otherwise it says whether they differ from those of the last call;
    /// while they do not, comparing them is all that it costs.
    [[nodiscard]] Result<bool> read(const View<const std::uint64_t>& from) {
        const std::size_t count = from.size();
        bool has_changed = count != ids_.size();
        ids_.resize(count);
        std::array<std::uint64_t, rows_per_pass> fresh; // NOLINT(*-member-init): filled below
        for_each_pass(count, [&](std::size_t first, std::size_t rows) {
            detail::gather(from, first, rows, {fresh.data()});
            has_changed = has_changed || !std::equal(fresh.data(), fresh.data() + rows, ids_.data() + first);
            if (has_changed) std::copy_n(fresh.data(), rows, ids_.data() + first);
        });
        if (!has_changed) return false;
        map_.reset(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            const std::uint64_t id = ids_[index];
            if (const std::uint32_t twin = map_.insert(id, index); twin != IdMap::absent) {
                clear();
                return make_error("ids must all differ, but units ", twin, " and ", index, " both have ", id);
            }
        }
        return true;
    }

    /// For ids that are known to differ.
    void index(std::span<const std::uint64_t> ids) {
        ids_.assign(ids.begin(), ids.end());
        // Spare cells make for fewer collisions, each of which is a branch that cannot be foreseen.
        map_.reset((std::min)(4 * ids.size(), ids_.capacity()));
        for (std::uint32_t index = 0; index < ids.size(); ++index) map_.insert(ids[index], index);
    }

    /// For a caller that writes the ids itself and never calls `index_of`.
    [[nodiscard]] StdVector<std::uint64_t>& unindexed() noexcept { return ids_; }

    void clear() {
        ids_.clear();
        map_.reset(0);
    }

    [[nodiscard]] std::size_t size() const noexcept { return ids_.size(); }
    [[nodiscard]] std::uint64_t operator[](std::size_t index) const noexcept { return ids_[index]; }
    /// Or `IdMap::absent`.
    [[nodiscard]] std::uint32_t index_of(std::uint64_t id) const noexcept { return map_.find(id); }

private:
    StdVector<std::uint64_t> ids_;
    IdMap map_;
};

/// Each module fills the columns that it needs. All numbers have been screened.
struct UnitColumns {
    /// Not touched by `reserve` and `reset`, since not every module has ids.
    UnitIds ids;
    GroundColumns positions;
    GroundColumns velocities;
    GroundColumns wanted_velocities;
    StdVector<float> radii;
    StdVector<float> speeds;
    /// Not 0 for a unit that holds a NaN or an infinity.
    StdVector<std::uint8_t> skipped;

    [[nodiscard]] std::size_t size() const noexcept { return skipped.size(); }

    void reserve(std::size_t count) {
        for (auto* columns : {&positions, &velocities, &wanted_velocities}) columns->reserve(count);
        for (auto* column : {&radii, &speeds}) column->reserve(count);
        skipped.reserve(count);
    }

    /// Sizes the columns for `count` units, none of them skipped.
    void reset(std::size_t count) {
        for (auto* columns : {&positions, &velocities, &wanted_velocities}) columns->resize(count);
        for (auto* column : {&radii, &speeds}) column->resize(count);
        skipped.assign(count, 0);
    }
};

/// Reads some rows of the engine's views into columns that are long enough, and screens them. Where a view is
/// not given, its column gets `fallback`. Make one for each pass of `for_each_pass`.
class RowReader {
public:
    RowReader(std::size_t first, std::size_t count, StdVector<std::uint8_t>& skipped) noexcept
        : first_(first), count_(count), skipped_(skipped.data() + first) {}

    /// For whole numbers and enums, which need no screening.
    template <class T>
    void read(const View<const T>& from, StdVector<T>& to, std::type_identity_t<T> fallback) const {
        T* const rows = to.data() + first_;
        if (from.is_given()) return detail::gather(from, first_, count_, {rows});
        detail::fill_column(rows, count_, fallback);
    }

    /// Flags are kept as bytes, and are 0 if not given.
    void read(const View<const bool>& from, StdVector<std::uint8_t>& to) const {
        std::array<bool, rows_per_pass> flags{};
        if (from.is_given()) detail::gather(from, first_, count_, {flags.data()});
        std::memcpy(to.data() + first_, flags.data(), count_);
    }

    void read(const View<const float>& from, StdVector<float>& to, FieldLimits limits,
              float fallback = 0) const {
        read(from, to, fallback);
        if (from.is_given()) screen(to.data() + first_, count_, limits, skipped_);
    }

    void read(const View<const glm::vec2>& from, GroundColumns& to, FieldLimits limits) const {
        const std::array<float*, 2> rows{to[0].data() + first_, to[1].data() + first_};
        if (from.is_given()) detail::gather(from, first_, count_, rows);
        for (float* const axis : rows) {
            from.is_given() ? screen(axis, count_, limits, skipped_) : std::fill(axis, axis + count_, 0.0f);
        }
    }

private:
    std::size_t first_;
    std::size_t count_;
    std::uint8_t* skipped_;
};

} // namespace TACTICA_NAMESPACE::detail
