#pragma once

// A run of a batch's problems, one array per number.

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/intercept/solve.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace TACTICA_NAMESPACE::intercept::detail {

/// What a whole batch needs. Fields that it does not need are neither copied nor read.
struct Plan {
    Arc arc = Arc::low;
    /// There is gravity, or targets accelerate.
    bool is_curved = false;
    /// Some field after `gravities` is given.
    bool has_extras = false;
    bool wants_velocities = false;
    bool wants_points = false;
    double time_step = 0;
    DampingRule damping_rule = DampingRule::linear;
};

TACTICA_DETAIL_BEGIN_PADDED
template <GlmVector Vec>
struct alignas(64) ProblemBlock {
    using T = ScalarOf<Vec>;
    using Numbers = std::array<T, block_size>;
    using Vectors = std::array<Numbers, dimensions<Vec>>;

    Vectors shooters, targets, target_velocities;
    Numbers speeds;
    Vectors directions;
    Numbers times;
    Vectors gravities, target_accelerations, shooter_velocities;
    Numbers inheritances, muzzle_lengths, delays, longest_flights, dampings;
    Vectors velocities, points;
    std::array<std::uint8_t, block_size> is_skipped;
    std::size_t count, skipped, solved;
    /// The targets that this block will hold next.
    Lookahead upcoming;
};
TACTICA_DETAIL_END_PADDED

/// Solves one problem that the kernels left in doubt.
template <GlmVector Vec>
TACTICA_DETAIL_NOINLINE void solve_alone(ProblemBlock<Vec>& block, const Plan& plan, std::size_t i) noexcept {
    using Single = LaneVector<ScalarOf<Vec>, dimensions<Vec>>;
    const auto vector_of = [&](const auto& columns) { return detail::to_glm<Vec>(Single::load(columns, i)); };
    Problem<Vec> problem{.shooter = vector_of(block.shooters),
                         .target = vector_of(block.targets),
                         .target_velocity = vector_of(block.target_velocities),
                         .speed = block.speeds[i],
                         .arc = plan.arc,
                         .time_step = static_cast<ScalarOf<Vec>>(plan.time_step),
                         .damping_rule = plan.damping_rule};
    if (plan.is_curved || plan.has_extras) problem.gravity = vector_of(block.gravities);
    if (plan.has_extras) {
        problem.target_acceleration = vector_of(block.target_accelerations);
        problem.shooter_velocity = vector_of(block.shooter_velocities);
        problem.inheritance = block.inheritances[i];
        problem.muzzle_length = block.muzzle_lengths[i];
        problem.delay = block.delays[i];
        problem.longest_flight = block.longest_flights[i];
        problem.damping = block.dampings[i];
    }
    const auto found = intercept::solve(problem);
    if (!found && !detail::validate_problem(problem)) {
        if (block.skipped++ == 0) block.is_skipped.fill(0);
        block.is_skipped[i] = 1;
    }
    const Shot<Vec> shot = found.value_or(Shot<Vec>{});
    Single::broadcast(shot.direction).store(block.directions, i);
    Single::broadcast(shot.velocity).store(block.velocities, i);
    Single::broadcast(shot.point).store(block.points, i);
    block.times[i] = shot.time;
    if (found) ++block.solved;
}

} // namespace TACTICA_NAMESPACE::intercept::detail

#define TACTICA_DETAIL_MODULE intercept
#define TACTICA_DETAIL_KERNELS "tactica/intercept/detail/kernels/block.inl"
#include <tactica/core/detail/simd/each_set.inl>
