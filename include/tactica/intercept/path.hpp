#pragma once

// Targets that follow any path: an orbit, a spline, a recorded patrol.

#include <tactica/core/function_ref.hpp>
#include <tactica/intercept/detail/flight.hpp>
#include <tactica/intercept/problem.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::intercept {

/// Any callable that gives where the target will be, some seconds from now. It stands for a problem's
/// `target`, `target_velocity` and `target_acceleration`, must be continuous, and is asked about no time
/// before `delay` or after `delay + longest_flight`. The search stops at a position that is not finite.
template <GlmVector Vec>
using TargetPath = FunctionRef<Vec(ScalarOf<Vec>)>;

namespace detail {

/// Hands `take` each shot in turn until it returns false, and says whether the target was still within the
/// shot's reach when time ran out.
template <GlmVector Vec, class Take>
bool for_each_shot(const Problem<Vec>& problem, const TargetPath<Vec>& path, const Take& take) {
    using T = ScalarOf<Vec>;
    using Wide = Precise<dimensions<Vec>>;
    if (!path || !detail::validate_problem(problem)) return false;
    const Flight<dimensions<Vec>> flight(problem);
    const Wide gun = flight.gun();
    const auto position_after = [&](double time) {
        return Wide::broadcast(path(problem.delay + static_cast<T>(time)));
    };
    const auto aim_after = [&](double time, const Drift& drift) {
        return flight.aim_at(position_after(time) - gun, drift);
    };
    const Scan scan{problem.longest_flight, finest_path_scan,
                    std::numeric_limits<T>::epsilon() / (sizeof(T) == 4 ? 2 : 1)};
    const Sample last = detail::scan_for_hits(
        flight, aim_after, [](double, const Wide&, const Drift&) { return false; }, scan,
        [&](double time) {
            const auto shot = detail::make_shot<Vec>(flight, aim_after(time, flight.motion.after(time)),
                                                     flight.scene.speed, time, position_after(time));
            return shot && take(*shot);
        });
    return detail::is_finite(last.value) && last.value < 0;
}

} // namespace detail

/// The shot on the problem's arc at a target on `path`.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> solve(const Problem<Vec>& problem,
                                             std::type_identity_t<TargetPath<Vec>> path) {
    std::optional<Shot<Vec>> chosen;
    const bool is_within_reach = detail::for_each_shot(problem, path, [&](const Shot<Vec>& shot) {
        chosen = shot;
        return problem.arc == Arc::high;
    });
    const bool is_lob_too_long = problem.arc == Arc::high && is_within_reach && problem.gravity != Vec(0);
    return is_lob_too_long ? std::nullopt : chosen;
}

/// The first four shots at a target on `path`, earliest first.
template <GlmVector Vec>
[[nodiscard]] Shots<Vec> solve_all(const Problem<Vec>& problem, std::type_identity_t<TargetPath<Vec>> path) {
    Shots<Vec> shots;
    detail::for_each_shot(problem, path,
                          [&](const Shot<Vec>& shot) { return detail::ShotsAccess::add(shots, shot); });
    return shots;
}

} // namespace TACTICA_NAMESPACE::intercept
