#pragma once

#include <tactica/intercept/detail/flight.hpp>
#include <tactica/intercept/detail/quick.hpp>
#include <tactica/intercept/problem.hpp>

#include <cstddef>
#include <limits>
#include <optional>

namespace TACTICA_NAMESPACE::intercept {
namespace detail {

/// The first `wanted` hits or more, whatever the longest flight.
template <int Dimensions>
[[nodiscard]] Times hit_times(const Flight<Dimensions>& flight, std::size_t wanted) noexcept {
    if (flight.motion.damping == 0) return detail::hit_times(flight.chase);
    Times times;
    detail::scan_for_hits(
        flight, [&](double time, const Drift& drift) { return flight.aim_after(time, drift); },
        [&](double time, const Precise<Dimensions>& aim, const Drift& drift) {
            return flight.has_escaped(time, aim, drift);
        },
        Scan{(std::numeric_limits<double>::max)(), finest_damped_scan,
             std::numeric_limits<double>::epsilon()},
        [&](double time) {
            times.add(time);
            return times.count < wanted;
        });
    return times;
}

template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>>
shot_after(const Problem<Vec>& problem, const Flight<dimensions<Vec>>& flight, double time) noexcept {
    const auto shot =
        detail::make_shot<Vec>(flight, flight.aim_after(time, flight.motion.after(time)), flight.scene.speed,
                               time, detail::target_after(flight.scene, time));
    return shot && shot->time <= problem.longest_flight ? shot : std::nullopt;
}

template <GlmVector Vec>
[[nodiscard]] TACTICA_DETAIL_NOINLINE std::optional<Shot<Vec>>
solve_carefully(const Problem<Vec>& problem) noexcept {
    if (!detail::validate_problem(problem)) return std::nullopt;
    const Flight<dimensions<Vec>> flight(problem);
    const bool is_low = problem.arc == Arc::low;
    const Times times = detail::hit_times(flight, is_low ? 1 : 4);
    if (times.count == 0) return std::nullopt;
    return detail::shot_after(problem, flight, times.values[is_low ? 0 : times.count - 1]);
}

template <GlmVector Vec, class T, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Shot<Vec>
quick_shot(const Scene<T, Dimensions>& scene, const LaneVector<T, Dimensions>& direction, T time) noexcept {
    return {detail::to_glm<Vec>(direction), detail::to_glm<Vec>(detail::launch_velocity(scene, direction)),
            time, detail::to_glm<Vec>(detail::target_after(scene, time)), scene.speed};
}

} // namespace detail

/// The shot on the problem's arc. There is none if the target cannot be hit in time, or if `validate` would
/// refuse the problem.
template <GlmVector Vec>
[[nodiscard]] TACTICA_DETAIL_INLINE std::optional<Shot<Vec>> solve(const Problem<Vec>& problem) noexcept {
    using T = ScalarOf<Vec>;
    const auto scene = detail::scene_of<T>(problem);
    if (detail::suits_kernels(scene, problem.damping, problem.longest_flight) &&
        detail::is_finite(problem.time_step) && problem.time_step >= 0 && problem.arc <= Arc::high &&
        problem.damping_rule <= DampingRule::reciprocal) [[likely]] {
        if (detail::is_weightless(scene)) {
            // Spelling out the zeros lets the compiler drop all that they touch.
            auto plain = scene;
            plain.gravity = plain.target_acceleration =
                detail::LaneVector<T, detail::dimensions<Vec>>::zero();
            if (const auto chase = detail::chase_of(plain); detail::is_outrun(chase)) [[likely]] {
                const auto [hit, outside, rate] = detail::solve_outrun(chase);
                if (hit.time > problem.longest_flight) return std::nullopt;
                return detail::quick_shot<Vec>(plain, detail::straight_direction<false>(chase, outside, rate),
                                               hit.time);
            }
        }
        const auto chase = detail::chase_of(scene);
        const bool is_straight = detail::is_zero(chase.bend);
        const auto [verdict, outside, rate] =
            is_straight ? detail::solve_quadratic(detail::quadratic_of<true>(chase), problem.arc)
                        : detail::QuadraticRoot<T>{detail::solve_curved(chase, problem.arc), 0, 0};
        if (verdict.time > 0 && verdict.time <= problem.longest_flight) [[likely]] {
            const auto direction = is_straight ? detail::straight_direction<true>(chase, outside, rate)
                                               : detail::curved_direction(chase, verdict.time);
            return detail::quick_shot<Vec>(scene, direction, verdict.time);
        }
        if (verdict.is_sure) return std::nullopt;
    }
    // The copy lets the problem stay in registers on the paths above.
    return detail::solve_carefully(Problem<Vec>(problem));
}

/// Every shot that hits within the longest flight, earliest first. It does not depend on `arc`; the two arcs
/// are among these shots, with the very numbers that `solve` gives.
template <GlmVector Vec>
[[nodiscard]] Shots<Vec> solve_all(const Problem<Vec>& problem) noexcept {
    if (!detail::validate_problem(problem)) return {};
    const detail::Flight<detail::dimensions<Vec>> flight(problem);
    const detail::Times times = detail::hit_times(flight, 4);
    Shots<Vec> shots;
    Problem<Vec> on_arc = problem;
    for (std::size_t i = 0; i < times.count; ++i) {
        const bool is_arc = problem.damping == 0 && (i == 0 || i + 1 == times.count);
        on_arc.arc = i == 0 ? Arc::low : Arc::high;
        const auto shot =
            is_arc ? intercept::solve(on_arc) : detail::shot_after(problem, flight, times.values[i]);
        if (shot) detail::ShotsAccess::add(shots, *shot);
    }
    return shots;
}

} // namespace TACTICA_NAMESPACE::intercept
