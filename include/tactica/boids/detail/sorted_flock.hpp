#pragma once

// The boids of one tick in the order of the neighbour grid, as floats.

#include <tactica/boids/detail/roster.hpp>
#include <tactica/core/detail/spatial/neighbour_grid.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

namespace TACTICA_NAMESPACE::boids::detail {

/// Double positions are held relative to an origin amid the flock, as a float and what rounding took off it.
template <int D>
struct SortedFlock {
    using Point = std::conditional_t<D == 2, glm::vec2, glm::vec3>;

    NeighbourGrid<Point> grid;
    /// Each column has `most_lanes` spare entries, so that lanes can be loaded from any slot.
    AxisColumns<float, D> positions;
    AxisColumns<float, D> remainders;
    AxisColumns<float, D> velocities;
    StdVector<float> kinds;
    bool has_remainders = false;
    bool has_kinds = false;

    bool wraps = false;
    Point wrap_low = Point(0);
    Point wrap_high = Point(0);
    Point period = Point(0);

    /// A coordinate of the caller's, as the grid has it before rounding.
    [[nodiscard]] double in_grid(double coordinate, int axis) const noexcept {
        return has_remainders ? relative(coordinate, origin_[static_cast<std::size_t>(axis)]) : coordinate;
    }

    template <GlmVector Vec>
    void reserve(std::size_t count) {
        grid.reserve(count);
        positions.reserve(count + most_lanes);
        velocities.reserve(count + most_lanes);
        kinds.reserve(count + most_lanes);
        if constexpr (std::is_same_v<ScalarOf<Vec>, double>) {
            remainders.reserve(count + most_lanes);
            narrowed_.reserve(count);
        }
    }

    template <GlmVector Vec>
    void sort(const Roster<Vec>& roster, const Bounds<Vec>& bounds, float sight,
              const ExecutorRef& executor) {
        Point cell(sight);
        cell.x = sight / cells_per_sight;
        Vec origin(0);
        if constexpr (std::is_same_v<ScalarOf<Vec>, double>) {
            origin = middle_of(roster);
            for (std::size_t axis = 0; axis < D; ++axis) origin_[axis] = origin[static_cast<int>(axis)];
            narrow(roster, origin);
            grid.build(narrowed_.to_read(), roster.count, cell, roster.gaps());
            has_remainders = true;
        } else {
            grid.build(roster.positions.to_read(), roster.count, cell, roster.gaps());
        }

        has_kinds = roster.has_kinds;
        wraps = bounds.shape == BoundsShape::wrap;
        if (wraps) {
            wrap_low = Point(bounds.low - origin);
            wrap_high = Point(bounds.high - origin);
            period = Point(bounds.high - bounds.low);
        }
        const std::size_t size = grid.size() + most_lanes;
        positions.resize(size);
        velocities.resize(size);
        if (has_remainders) remainders.resize(size);
        if (has_kinds) kinds.resize(size);
        for_each_chunk(executor, grid.size(), copies_per_task,
                       [&](std::size_t begin, std::size_t end) { fill(roster, origin, begin, end); });
    }

private:
    /// The median of a few boids on each axis, which no outlier drags away.
    template <GlmVector Vec>
    [[nodiscard]] static Vec middle_of(const Roster<Vec>& roster) noexcept {
        constexpr std::size_t most_samples = 31;
        const std::size_t stride = chunk_count(roster.count, most_samples);
        std::array<std::array<double, most_samples>, D> samples{};
        std::size_t taken = 0;
        for (std::size_t i = 0; i < roster.count; ++i) {
            if (roster.left_out[i] != 0) continue;
            // Adding 0 makes -0 into 0, so that ties are the same bits.
            for (std::size_t axis = 0; axis < D; ++axis)
                samples[axis][taken] = roster.positions[axis][i] + 0.0;
            ++taken;
            i += stride - 1;
        }
        Vec middle(0);
        for (std::size_t axis = 0; axis < D; ++axis) {
            double* const values = samples[axis].data();
            std::nth_element(values, values + taken / 2, values + taken);
            middle[static_cast<int>(axis)] = values[taken / 2];
        }
        return middle;
    }

    /// Never so large that the difference of two overflows a float.
    [[nodiscard]] static double relative(double coordinate, double origin) noexcept {
        return detail::clamped(coordinate - origin, -1e37, 1e37);
    }

    template <GlmVector Vec>
    void narrow(const Roster<Vec>& roster, const Vec& origin) {
        narrowed_.resize(roster.count);
        for (std::size_t axis = 0; axis < D; ++axis) {
            const double start = origin[static_cast<int>(axis)];
            for (std::size_t i = 0; i < roster.count; ++i) {
                narrowed_[axis][i] = static_cast<float>(relative(roster.positions[axis][i], start));
            }
        }
    }

    template <GlmVector Vec>
    void fill(const Roster<Vec>& roster, const Vec& origin, std::size_t begin, std::size_t end) noexcept {
        using T = ScalarOf<Vec>;
        const std::span<const std::uint32_t> order = grid.order();
        for (std::size_t slot = begin; slot < end; ++slot) {
            for (std::size_t axis = 0; axis < D; ++axis) {
                const T coordinate = roster.positions[axis][order[slot]];
                if constexpr (std::is_same_v<T, double>) {
                    const double exact = relative(coordinate, origin[static_cast<int>(axis)]);
                    const auto rounded = static_cast<float>(exact);
                    positions[axis][slot] = rounded;
                    remainders[axis][slot] = static_cast<float>(exact - static_cast<double>(rounded));
                } else {
                    positions[axis][slot] = coordinate;
                }
                const T speed = roster.velocities[axis][order[slot]];
                velocities[axis][slot] =
                    static_cast<float>(detail::clamped(speed, -T(vast<float>), T(vast<float>)));
            }
        }
        if (!has_kinds) return;
        for (std::size_t slot = begin; slot < end; ++slot)
            kinds[slot] = static_cast<float>(roster.kinds[order[slot]]);
    }

    AxisColumns<float, D> narrowed_;
    std::array<double, D> origin_{};
};

} // namespace TACTICA_NAMESPACE::boids::detail
