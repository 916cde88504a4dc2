#pragma once

// Copies the bodies of a tick into columns, has them stepped, and copies them back.

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/schemes.hpp>
#include <tactica/gravity/detail/sources.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::gravity::detail {

/// The bodies of one tick, as one padded array for each axis.
template <GlmVector Vec>
struct BodyColumns {
    std::size_t count = 0;
    Columns<Vec> positions{}, velocities{}, thrusts{};
    std::uint8_t* skipped = nullptr;

    [[nodiscard]] BodyColumns slice(std::size_t first, std::size_t size) const noexcept {
        const auto from_first = [&](Columns<Vec> columns) {
            for (auto& column : columns) column += first;
            return columns;
        };
        return {size, from_first(positions), from_first(velocities), from_first(thrusts), skipped + first};
    }
};

} // namespace TACTICA_NAMESPACE::gravity::detail

#define TACTICA_DETAIL_MODULE gravity
#define TACTICA_DETAIL_KERNELS "tactica/gravity/detail/kernels/batch.inl"
#include <tactica/core/detail/simd/each_set.inl>

namespace TACTICA_NAMESPACE::gravity::detail {

template <GlmVector Vec>
class Batch {
public:
    void reserve(std::size_t count) {
        const std::size_t stride = stride_for((std::min)(count, most_bodies));
        numbers_.reserve(numbers_for(stride));
        skipped_.reserve(stride);
    }

    Report step(const Sources<Vec>& sources, const Bodies<Vec>& bodies, Method method, ScalarOf<Vec> dt,
                const ExecutorRef& executor) {
        const BodyColumns<Vec> columns = gather_bodies(bodies);
        detail::for_each_chunk(executor, columns.count, bodies_per_task,
                               [&](std::size_t first, std::size_t end) {
                                   TACTICA_DETAIL_DISPATCH(step_bodies<Vec>)(
                                       sources, bodies, method, dt, columns.slice(first, end - first));
                               });
        return write_back(columns, bodies);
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

    BodyColumns<Vec> gather_bodies(const Bodies<Vec>& bodies) {
        const std::size_t count = bodies.positions.size();
        if (const std::size_t stride = stride_for(count); skipped_.size() < stride) {
            numbers_.resize(numbers_for(stride));
            skipped_.resize(stride);
        }
        ScalarOf<Vec>* next = detail::aligned_start(numbers_);
        const auto take_columns = [&] {
            Columns<Vec> taken{};
            for (auto& column : taken) {
                column = next;
                next += stride_for(count);
                std::fill(column + count, column + detail::padded(count), ScalarOf<Vec>(0));
            }
            return taken;
        };
        std::fill_n(skipped_.begin(), count, std::uint8_t{0});
        const BodyColumns<Vec> columns{count, take_columns(), take_columns(), take_columns(),
                                       skipped_.data()};
        detail::for_each_pass(count, [&](std::size_t first, std::size_t rows) {
            const BodyColumns<Vec> part = columns.slice(first, rows);
            detail::gather(bodies.positions, first, rows, part.positions);
            detail::gather(bodies.velocities, first, rows, part.velocities);
            if (bodies.thrusts.is_given()) detail::gather(bodies.thrusts, first, rows, part.thrusts);
        });
        return columns;
    }

    static Report write_back(const BodyColumns<Vec>& columns, const Bodies<Vec>& bodies) {
        Report report;
        detail::for_each_pass(columns.count, [&](std::size_t first, std::size_t rows) {
            const BodyColumns<Vec> part = columns.slice(first, rows);
            const std::size_t skipped = detail::count_skipped(part.skipped, rows);
            const auto write = [&](const View<Vec>& to, const Columns<Vec>& from) {
                ConstColumns<Vec> source{};
                std::copy(from.begin(), from.end(), source.begin());
                detail::scatter(to, first, rows, source, skipped > 0 ? part.skipped : nullptr);
            };
            write(bodies.positions, part.positions);
            write(bodies.velocities, part.velocities);
            report.skipped += skipped;
        });
        return report;
    }

    StdVector<ScalarOf<Vec>> numbers_;
    StdVector<std::uint8_t> skipped_;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
