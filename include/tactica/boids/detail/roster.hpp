#pragma once

// The boids of one tick in the caller's order and precision.

#include <tactica/boids/detail/obstacles.hpp>
#include <tactica/boids/surroundings.hpp>
#include <tactica/core/detail/columns/axis_columns.hpp>
#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/columns/screen.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::boids::detail {

/// Kinds are compared as floats, which hold every whole number up to this.
inline constexpr std::uint32_t greatest_kind = (1U << 24) - 1;

/// Columns are padded to whole lanes. The padding and the boids left out hold zeros.
template <GlmVector Vec>
struct Roster {
    using T = ScalarOf<Vec>;
    static constexpr int axes = dimensions<Vec>;

    std::size_t count = 0;
    /// How many are left out for a NaN or an infinity.
    std::size_t broken = 0;
    bool has_gaps = false;
    bool has_kinds = false;
    bool has_outside = false;
    bool has_speed_factors = false;
    AxisColumns<T, axes> positions;
    AxisColumns<T, axes> velocities;
    AxisColumns<T, axes> outside;
    StdVector<T> kinds;
    StdVector<T> speed_factors;
    StdVector<std::uint8_t> left_out;

    void reserve(std::size_t capacity) {
        for (auto* columns : {&positions, &velocities, &outside}) columns->reserve(padded(capacity));
        kinds.reserve(padded(capacity));
        speed_factors.reserve(padded(capacity));
        left_out.reserve(padded(capacity));
    }

    /// `boids` has views of agreeing lengths named as in `Boids`.
    template <class Views>
    Result<> read(const Views& boids, const View<const Vec>& outside_accelerations) {
        count = boids.positions.size();
        has_kinds = boids.kinds.is_given();
        has_outside = outside_accelerations.is_given();
        has_speed_factors = boids.speed_factors.is_given();
        has_gaps = false;
        left_out.assign(padded(count), 0);
        clear_padding(positions);
        clear_padding(velocities);
        if (has_outside) clear_padding(outside);
        for_each_pass(count, [&](std::size_t first, std::size_t rows) {
            detail::gather(boids.positions, first, rows, positions.to_write(first));
            detail::gather(boids.velocities, first, rows, velocities.to_write(first));
            if (has_outside) detail::gather(outside_accelerations, first, rows, outside.to_write(first));
        });
        if (boids.active.is_given()) {
            detail::gather_each(boids.active, count, true, [&](std::size_t i, bool is_active) {
                if (!is_active) leave_out(i);
            });
        }
        leave_out_broken();
        if (has_speed_factors) {
            if (const Result<> read = read_speed_factors(boids.speed_factors); !read) return read;
        }
        return has_kinds ? read_kinds(boids.kinds) : Result<>();
    }

    /// For scatter and the grid.
    [[nodiscard]] const std::uint8_t* gaps() const noexcept { return has_gaps ? left_out.data() : nullptr; }

    /// Brings the boids [begin, end) into the box.
    void wrap(const Bounds<Vec>& bounds, std::size_t begin, std::size_t end) noexcept {
        for (int axis = 0; axis < axes; ++axis) {
            const T low = bounds.low[axis];
            const T high = bounds.high[axis];
            const double side = static_cast<double>(high) - static_cast<double>(low);
            T* const column = positions[static_cast<std::size_t>(axis)].data();
            for (std::size_t i = begin; i < end; ++i) {
                if (column[i] >= low && column[i] < high) continue;
                const double rest =
                    std::fmod(static_cast<double>(column[i]) - static_cast<double>(low), side);
                const auto inside = static_cast<T>(static_cast<double>(rest < 0 ? high : low) + rest);
                column[i] = inside >= low && inside < high ? inside : low;
            }
        }
    }

private:
    void clear_padding(AxisColumns<T, axes>& to) {
        to.resize(padded(count));
        for (auto& column : to.axes) std::fill_n(column.data() + count, column.size() - count, T(0));
    }

    void leave_out(std::size_t i) noexcept {
        left_out[i] = 1;
        has_gaps = true;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            positions[axis][i] = 0;
            velocities[axis][i] = 0;
            if (has_outside) outside[axis][i] = 0;
        }
    }

    void leave_out_broken() noexcept {
        broken = 0;
        for (const auto* columns : {&positions, &velocities, &outside}) {
            if (columns == &outside && !has_outside) break;
            for (const StdVector<T>& column : columns->axes) {
                for (std::size_t i = 0; (i = detail::find_not_finite(column.data(), i, count)) < count;
                     ++broken) {
                    leave_out(i);
                }
            }
        }
    }

    Result<> read_speed_factors(const View<const float>& from) {
        speed_factors.assign(padded(count), T(1));
        Result<> result;
        detail::gather_each(from, count, 1.0f, [&](std::size_t i, const float& factor) {
            if (left_out[i] != 0) return;
            if (!detail::is_finite(factor)) {
                ++broken;
                return leave_out(i);
            }
            if ((factor < 0 || factor > greatest_speed_factor) && result)
                result = make_error("speed_factors[", i, "] must be from 0 to ", greatest_speed_factor,
                                    ", got ", factor);
            speed_factors[i] = factor;
        });
        return result;
    }

    Result<> read_kinds(const View<const std::uint32_t>& from) {
        kinds.assign(padded(count), T(0));
        Result<> result;
        detail::gather_each(from, count, 0, [&](std::size_t i, std::uint32_t kind) {
            if (left_out[i] != 0) return;
            if (kind > greatest_kind && result) {
                result = make_error("kinds[", i, "] must be at most ", greatest_kind, ", got ", kind);
            }
            kinds[i] = static_cast<T>(kind);
        });
        return result;
    }
};

} // namespace TACTICA_NAMESPACE::boids::detail
