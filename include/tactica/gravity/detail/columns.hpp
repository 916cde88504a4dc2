#pragma once

// The bodies of one tick as one padded array for each axis, and the copies from and to the engine.

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/simd/padding.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/bodies.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::gravity::detail {

inline constexpr std::uint8_t skipped_flag = 1;
inline constexpr std::uint8_t capped_flag = 2;

template <GlmVector Vec, class AnyColumns>
[[nodiscard]] Vec vector_at(const AnyColumns& columns, std::size_t row) noexcept {
    return detail::to_glm<Vec>(LaneVector<ScalarOf<Vec>, dimensions<Vec>>::load(columns, row));
}

template <GlmVector Vec, class AnyColumns>
void set_vector(AnyColumns& columns, std::size_t row, const Vec& v) noexcept {
    LaneVector<ScalarOf<Vec>, dimensions<Vec>>::broadcast(v).store(columns, row);
}

template <GlmVector Vec>
struct BodyColumns {
    std::size_t count = 0;
    Columns<Vec> positions{}, velocities{}, thrusts{};
    std::uint8_t* flags = nullptr;

    [[nodiscard]] BodyColumns slice(std::size_t first, std::size_t size) const noexcept {
        const auto from_first = [&](Columns<Vec> columns) {
            for (auto& column : columns) column += first;
            return columns;
        };
        return {size, from_first(positions), from_first(velocities), from_first(thrusts), flags + first};
    }

    [[nodiscard]] bool is_skipped(std::size_t row) const noexcept { return (flags[row] & skipped_flag) != 0; }
    [[nodiscard]] Vec thrust(std::size_t row) const noexcept { return detail::vector_at<Vec>(thrusts, row); }

    [[nodiscard]] Body<Vec> body(std::size_t row) const noexcept {
        return {detail::vector_at<Vec>(positions, row), detail::vector_at<Vec>(velocities, row)};
    }

    void set_body(std::size_t row, const Body<Vec>& body) const noexcept {
        detail::set_vector(positions, row, body.position);
        detail::set_vector(velocities, row, body.velocity);
    }

    void copy_row(std::size_t row, const BodyColumns& from, std::size_t from_row) const noexcept {
        set_body(row, from.body(from_row));
        detail::set_vector(thrusts, row, from.thrust(from_row));
        flags[row] = from.flags[from_row];
    }

    /// Copies positions, velocities and flags, and shares the thrusts, which no step changes.
    void take_state_of(const BodyColumns& from) noexcept {
        for (std::size_t axis = 0; axis < positions.size(); ++axis) {
            std::copy_n(from.positions[axis], detail::padded(from.count), positions[axis]);
            std::copy_n(from.velocities[axis], detail::padded(from.count), velocities[axis]);
        }
        std::copy_n(from.flags, from.count, flags);
        count = from.count;
        thrusts = from.thrusts;
    }

    /// Kernels step the rest of the last register too.
    void clear_padding() const noexcept {
        for (const Columns<Vec>& columns : {positions, velocities, thrusts}) {
            for (auto* column : columns)
                std::fill(column + count, column + detail::padded(count), ScalarOf<Vec>(0));
        }
    }
};

/// The memory behind a BodyColumns.
template <GlmVector Vec>
class BodyStore {
public:
    void reserve(std::size_t count) {
        numbers_.reserve(numbers_for(stride_for(count)));
        flags_.reserve(stride_for(count));
    }

    /// Only the flags and the padding are cleared.
    [[nodiscard]] BodyColumns<Vec> lay_out(std::size_t count) {
        const std::size_t stride = stride_for(count);
        if (flags_.size() < stride) {
            numbers_.resize(numbers_for(stride));
            flags_.resize(stride);
        }
        ScalarOf<Vec>* next = detail::aligned_start(numbers_);
        const auto take_columns = [&] {
            Columns<Vec> taken{};
            for (auto& column : taken) {
                column = next;
                next += stride;
            }
            return taken;
        };
        std::fill_n(flags_.begin(), count, std::uint8_t{0});
        const BodyColumns<Vec> columns{count, take_columns(), take_columns(), take_columns(), flags_.data()};
        columns.clear_padding();
        return columns;
    }

private:
    static constexpr std::size_t axes = dimensions<Vec>;

    /// An odd multiple of 16, so that columns do not fall into the same cache sets.
    [[nodiscard]] static std::size_t stride_for(std::size_t count) noexcept {
        return (detail::chunk_count(count, 16) | 1) * 16;
    }

    [[nodiscard]] static std::size_t numbers_for(std::size_t stride) noexcept {
        return 3 * axes * stride + alignment_slack;
    }

    StdVector<ScalarOf<Vec>> numbers_;
    StdVector<std::uint8_t> flags_;
};

template <GlmVector Vec>
void gather_bodies(const Bodies<Vec>& bodies, const BodyColumns<Vec>& columns) {
    detail::for_each_pass(columns.count, [&](std::size_t first, std::size_t rows) {
        const BodyColumns<Vec> part = columns.slice(first, rows);
        detail::gather(bodies.positions, first, rows, part.positions);
        detail::gather(bodies.velocities, first, rows, part.velocities);
        if (bodies.thrusts.is_given()) detail::gather(bodies.thrusts, first, rows, part.thrusts);
    });
}

/// Counts the bodies that were capped and not skipped, and leaves only `skipped_flag`.
template <GlmVector Vec>
[[nodiscard]] std::size_t take_capped(const BodyColumns<Vec>& columns) noexcept {
    std::size_t capped = 0;
    for (std::size_t row = 0; row < columns.count; ++row) {
        if (columns.flags[row] == capped_flag) ++capped;
        columns.flags[row] &= skipped_flag;
    }
    return capped;
}

/// Returns how many bodies were skipped.
template <GlmVector Vec>
[[nodiscard]] std::size_t write_back(const BodyColumns<Vec>& columns, const Bodies<Vec>& bodies) {
    std::size_t all_skipped = 0;
    detail::for_each_pass(columns.count, [&](std::size_t first, std::size_t rows) {
        const BodyColumns<Vec> part = columns.slice(first, rows);
        const std::size_t skipped = detail::count_skipped(part.flags, rows);
        const auto write = [&](const View<Vec>& to, const Columns<Vec>& from) {
            ConstColumns<Vec> source{};
            std::copy(from.begin(), from.end(), source.begin());
            detail::scatter(to, first, rows, source, skipped > 0 ? part.flags : nullptr);
        };
        write(bodies.positions, part.positions);
        write(bodies.velocities, part.velocities);
        all_skipped += skipped;
    });
    return all_skipped;
}

} // namespace TACTICA_NAMESPACE::gravity::detail
