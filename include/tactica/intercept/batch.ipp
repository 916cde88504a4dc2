#pragma once

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/intercept/batch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace TACTICA_NAMESPACE::intercept {

namespace detail {

/// The value that every entity shares, or else `fallback`.
template <class T>
[[nodiscard]] T shared_or(const View<const T>& field, const T& fallback) {
    return field.is_uniform() ? field.get(0) : fallback;
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate_batch(const Batch<Vec>& batch) {
    const std::size_t count = batch.directions.size();
    const Problem<Vec> usual;
    const Problem<Vec> shared{shared_or(batch.shooters, usual.shooter),
                              shared_or(batch.targets, usual.target),
                              shared_or(batch.target_velocities, usual.target_velocity),
                              shared_or(batch.speeds, usual.speed),
                              shared_or(batch.gravities, usual.gravity),
                              shared_or(batch.target_accelerations, usual.target_acceleration),
                              shared_or(batch.shooter_velocities, usual.shooter_velocity),
                              shared_or(batch.inheritances, usual.inheritance),
                              shared_or(batch.muzzle_lengths, usual.muzzle_length),
                              shared_or(batch.delays, usual.delay),
                              shared_or(batch.longest_flights, usual.longest_flight),
                              shared_or(batch.dampings, usual.damping),
                              batch.arc,
                              batch.time_step,
                              batch.damping_rule};
    return Validation()
        .that(batch.directions.is_given(), "directions must be given")
        .length("directions", batch.directions, count)
        .length("shooters", batch.shooters, count)
        .length("targets", batch.targets, count)
        .length_if_given("target_velocities", batch.target_velocities, count)
        .length("speeds", batch.speeds, count)
        .length_if_given("gravities", batch.gravities, count)
        .length_if_given("target_accelerations", batch.target_accelerations, count)
        .length_if_given("shooter_velocities", batch.shooter_velocities, count)
        .length_if_given("inheritances", batch.inheritances, count)
        .length_if_given("muzzle_lengths", batch.muzzle_lengths, count)
        .length_if_given("delays", batch.delays, count)
        .length_if_given("longest_flights", batch.longest_flights, count)
        .length_if_given("dampings", batch.dampings, count)
        .length_if_given("times", batch.times, count)
        .length_if_given("velocities", batch.velocities, count)
        .length_if_given("points", batch.points, count)
        .length_if_given("solved", batch.solved, count)
        .passes(detail::validate_problem(shared))
        .result();
}

template <GlmVector Vec>
[[nodiscard]] Plan plan_for(const Batch<Vec>& batch) {
    const auto pulls = [](const View<const Vec>& field) {
        return field.is_given() && !(field.is_uniform() && field.get(0) == Vec(0));
    };
    return {.arc = batch.arc,
            .is_curved = pulls(batch.gravities) || pulls(batch.target_accelerations),
            .has_extras = batch.target_accelerations.is_given() || batch.shooter_velocities.is_given() ||
                          batch.inheritances.is_given() || batch.muzzle_lengths.is_given() ||
                          batch.delays.is_given() || batch.longest_flights.is_given() ||
                          batch.dampings.is_given() || batch.time_step != 0,
            .wants_velocities = batch.velocities.is_given(),
            .wants_points = batch.points.is_given(),
            .time_step = batch.time_step,
            .damping_rule = batch.damping_rule};
}

template <class T>
[[nodiscard]] std::array<T*, 1> columns_of(std::array<T, block_size>& numbers) noexcept {
    return {numbers.data()};
}

template <class T, std::size_t Axes>
    requires(Axes < block_size)
[[nodiscard]] std::array<T*, Axes> columns_of(std::array<std::array<T, block_size>, Axes>& vectors) noexcept {
    std::array<T*, Axes> columns{};
    for (std::size_t axis = 0; axis < Axes; ++axis) columns[axis] = vectors[axis].data();
    return columns;
}

/// A block that `is_reused` in this batch still holds the values that all problems share.
template <GlmVector Vec>
void read_block(const Batch<Vec>& batch, const Plan& plan, std::size_t first, bool is_reused,
                ProblemBlock<Vec>& block) {
    using T = ScalarOf<Vec>;
    const std::size_t count = block.count = (std::min)(block_size, batch.directions.size() - first);
    // Spare lanes get the default too. Their speed of 0 keeps them from hitting.
    const auto read = [&](const auto& field, auto& arrays, T fallback) {
        if (is_reused && count == block_size && (field.is_uniform() || !field.is_given())) return;
        const auto columns = detail::columns_of(arrays);
        if (field.is_given()) detail::gather(field, first, count, columns);
        if (field.is_given() && count == block_size) return;
        const std::size_t filled = field.is_given() ? count : 0;
        for (T* column : columns) detail::fill_column(column + filled, block_size - filled, fallback);
    };
    read(batch.shooters, block.shooters, 0);
    read(batch.targets, block.targets, 0);
    read(batch.target_velocities, block.target_velocities, 0);
    read(batch.speeds, block.speeds, 0);
    if (plan.is_curved || plan.has_extras) read(batch.gravities, block.gravities, 0);
    if (!plan.has_extras) return;
    read(batch.target_accelerations, block.target_accelerations, 0);
    read(batch.shooter_velocities, block.shooter_velocities, 0);
    read(batch.inheritances, block.inheritances, 1);
    read(batch.muzzle_lengths, block.muzzle_lengths, 0);
    read(batch.delays, block.delays, 0);
    read(batch.longest_flights, block.longest_flights, (std::numeric_limits<T>::max)());
    read(batch.dampings, block.dampings, 0);
}

template <GlmVector Vec>
void write_block(const Batch<Vec>& batch, std::size_t first, ProblemBlock<Vec>& block) {
    const auto readable = [](auto& arrays) {
        const auto columns = detail::columns_of(arrays);
        std::array<const ScalarOf<Vec>*, std::tuple_size_v<decltype(columns)>> same{};
        std::copy(columns.begin(), columns.end(), same.begin());
        return same;
    };
    const std::uint8_t* const skipped = block.skipped > 0 ? block.is_skipped.data() : nullptr;
    const auto write = [&](const auto& field, auto& arrays) {
        if (field.is_given()) detail::scatter(field, first, block.count, readable(arrays), skipped);
    };
    write(batch.directions, block.directions);
    write(batch.times, block.times);
    write(batch.velocities, block.velocities);
    write(batch.points, block.points);
    if (!batch.solved.is_given()) return;
    std::array<bool, block_size> flags{};
    for (std::size_t i = 0; i < block.count; ++i)
        flags[i] = !detail::is_zero(LaneVector<ScalarOf<Vec>, dimensions<Vec>>::load(block.directions, i));
    detail::scatter(batch.solved, first, block.count, {flags.data()});
}

} // namespace detail

template <GlmVector Vec>
Result<Report> BatchSolver<Vec>::solve(const Batch<Vec>& batch, ExecutorRef executor) {
    if (const Result<> checked = detail::validate_batch(batch); !checked) return checked.error();
    const std::size_t count = batch.directions.size();
    const detail::Plan plan = detail::plan_for(batch);
    // One block at a time stays in the first-level cache, so more are held only to share them out.
    const bool is_shared_out = detail::is_given(executor) && (plan.is_curved || batch.dampings.is_given());
    const std::size_t round_size = detail::block_size * (is_shared_out ? detail::most_blocks : 1);
    reserve(count);

    Report report;
    for (std::size_t first = 0; first < count; first += round_size) {
        const std::size_t used =
            detail::chunk_count((std::min)(round_size, count - first), detail::block_size);
        for (std::size_t k = 0; k < used; ++k) {
            const std::size_t begin = first + k * detail::block_size;
            detail::read_block(batch, plan, begin, first > 0, blocks_[k]);
            blocks_[k].upcoming = {batch.targets, begin + round_size, detail::block_size};
        }
        detail::for_each_chunk(executor, used, detail::blocks_per_task,
                               [&](std::size_t begin, std::size_t end) {
                                   for (std::size_t k = begin; k < end; ++k)
                                       TACTICA_DETAIL_DISPATCH(solve_block<Vec>)(blocks_[k], plan);
                               });
        for (std::size_t k = 0; k < used; ++k) {
            detail::write_block(batch, first + k * detail::block_size, blocks_[k]);
            report.skipped += blocks_[k].skipped;
            report.solved += blocks_[k].solved;
        }
    }
    return report;
}

} // namespace TACTICA_NAMESPACE::intercept
