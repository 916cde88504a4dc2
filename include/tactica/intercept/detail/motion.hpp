#pragma once

// How far a shot gets under damping and gravity. An engine's steps multiply the velocity by a constant and
// add a constant, so its positions are sums of geometric series. They lie exactly on a continuous flight with
// a slightly different damping, launch velocity and gravity, and the solvers work on that flight.

#include <tactica/core/math.hpp>
#include <tactica/intercept/problem.hpp>

namespace TACTICA_NAMESPACE::intercept::detail {

/// How far a damped shot has moved for each unit of launch velocity, and of gravity.
struct Drift {
    double coasted;
    double fallen;
};

[[nodiscard]] inline Drift drift_after(double time, double damping) noexcept {
    const double decay = damping * time;
    if (decay == 0) return {time, time * time / 2};
    // Below this the closed form loses digits to cancellation, and 13 terms of its series do not.
    if (decay < 0.34) {
        static constexpr auto terms = elementary::factorial_series<13>(2, 1, -1);
        const double share = elementary::polynomial(terms, decay);
        return {time * (1 - decay * share), time * time * share};
    }
    const double coasted = (1 - math::exp(-decay)) / damping;
    return {coasted, (time - coasted) / damping};
}

/// log(1 + x) / x, with all its digits for a small x too (Kahan).
[[nodiscard]] inline double log_ratio(double x) noexcept {
    const double sum = 1 + x;
    return sum == 1 ? 1 : math::log(sum) / (sum - 1);
}

/// The rate, per second, of the exponential decay that loses as much in a step as the engine does.
[[nodiscard]] inline double decay_rate(double damping, double time_step, DampingRule rule) noexcept {
    if (rule == DampingRule::power) return damping * log_ratio(-damping);
    return damping * log_ratio((rule == DampingRule::reciprocal ? damping : -damping) * time_step);
}

/// The continuous flight that passes through the positions of a valid problem's steps.
struct Motion {
    /// Its rate of decay, per second.
    double damping;
    /// Its launch velocity and gravity, over the true ones.
    double speed_share = 1;
    double gravity_share = 1;
    /// It also starts with what its gravity adds in this many seconds.
    double head_start = 0;
    /// The shares of the velocity, and of what gravity adds, that are left after one step.
    double kept = 1;
    double gravity_kept = 1;

    template <GlmVector Vec>
    explicit Motion(const Problem<Vec>& problem) noexcept
        : damping(decay_rate(problem.damping, problem.time_step, problem.damping_rule)) {
        const double step = problem.time_step;
        if (step == 0) return;
        const Drift in_steps = drift_after(1, damping * step);
        kept = math::exp(-damping * step);
        gravity_kept = problem.damping_rule == DampingRule::linear ? kept : 1;
        speed_share = kept / in_steps.coasted;
        gravity_share = gravity_kept / in_steps.coasted;
        head_start = step * (1 - in_steps.fallen / in_steps.coasted);
    }

    [[nodiscard]] Drift after(double time) const noexcept {
        const Drift drift = drift_after(time, damping);
        return {speed_share * drift.coasted, gravity_share * (drift.fallen + head_start * drift.coasted)};
    }

    /// How fast each part of `drift` is growing.
    [[nodiscard]] Drift rates_at(const Drift& drift) const noexcept {
        const double remaining = speed_share - damping * drift.coasted;
        return {remaining, (drift.coasted + head_start * remaining) * (gravity_share / speed_share)};
    }
};

} // namespace TACTICA_NAMESPACE::intercept::detail
