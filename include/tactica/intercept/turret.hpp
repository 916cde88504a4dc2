#pragma once

#include <tactica/intercept/detail/turning.hpp>
#include <tactica/intercept/path.hpp>
#include <tactica/intercept/solve.hpp>

#include <algorithm>
#include <limits>
#include <numbers>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::intercept {

/// A barrel that takes time to turn. This is all its state: copy it to save it.
template <GlmVector Vec>
struct Turret {
    /// Where it points; any length above 0. `track` leaves a unit vector here.
    Vec facing = detail::narrowed<Vec>(detail::first_axis<detail::dimensions<Vec>>());
    /// In radians per second, the short way round; above 0.
    ScalarOf<Vec> turn_rate = 2;
    /// How far off, in radians, it may point and count as on target; 0 or more. At 0 it fires only exact
    /// shots.
    ScalarOf<Vec> tolerance = 0;
};

/// What `track` says after turning a barrel: whether to fire, and with what.
template <GlmVector Vec>
struct Tracking {
    /// Whether to fire now.
    bool is_on_target = false;
    /// Seconds until it can fire `shot`; 0 when on target.
    ScalarOf<Vec> wait = 0;
    /// The first shot that it can turn to in time. With none, it follows the target.
    std::optional<Shot<Vec>> shot{};
    /// Where the barrel really points, which can be off the shot's direction by the tolerance; a unit vector.
    Vec direction = Vec(0);
    /// Where a shot fired along the barrel starts.
    Vec muzzle = Vec(0);
    /// What to launch that shot with, including what it inherits.
    Vec velocity = Vec(0);
};

namespace detail {

template <GlmVector Vec>
[[nodiscard]] Tracking<Vec> with_barrel(Tracking<Vec> tracking, const Problem<Vec>& problem,
                                        const Precise<dimensions<Vec>>& direction) noexcept {
    const Flight<dimensions<Vec>> flight(problem);
    tracking.direction = detail::narrowed<Vec>(direction);
    tracking.muzzle = detail::saturated<Vec>(flight.muzzle(direction));
    tracking.velocity = detail::saturated<Vec>(detail::launch_velocity(flight.scene, direction));
    return tracking;
}

/// The first wait up to `end` after which a barrel no longer falls short of the shot that is then needed.
template <class Shortfall>
[[nodiscard]] std::optional<double> first_wait(double end, const Shortfall& shortfall) {
    std::optional<double> first;
    detail::scan_for_roots(
        shortfall, 0, [&](const Sample& here) { return (std::min)(here.time + end / wait_samples, end); },
        [&](double wait) {
            first = wait;
            return false;
        },
        wait_precision);
    return first;
}

/// `solve_one(problem)` solves for the target, which is at `target` now.
template <GlmVector Vec, class Solve>
[[nodiscard]] Result<Tracking<Vec>> track_with(const Problem<Vec>& problem, const Vec& target,
                                               Turret<Vec>& turret, ScalarOf<Vec> dt,
                                               const Solve& solve_one) {
    using T = ScalarOf<Vec>;
    const Result<> checked = Validation()
                                 .passes(detail::validate_problem(problem))
                                 .finite("facing", turret.facing)
                                 .that(turret.facing != Vec(0), "facing must not be zero")
                                 .above("turn_rate", turret.turn_rate, 0)
                                 .at_least("tolerance", turret.tolerance, 0)
                                 .at_least("dt", dt, 0)
                                 .result();
    if (!checked) return checked.error();
    const auto facing = detail::heading_of(turret.facing, detail::first_axis<dimensions<Vec>>());
    const double rate = turret.turn_rate;
    const double turn = rate * static_cast<double>(dt);
    const auto shot_after_waiting = [&](double wait) {
        Problem<Vec> later = problem;
        later.delay += static_cast<T>(wait);
        return solve_one(later);
    };
    const auto angle_short = [&](double wait) {
        const auto shot = shot_after_waiting(wait);
        if (!shot) return 2 * std::numbers::pi;
        return detail::angle_between(facing, detail::heading_of(shot->direction, facing)) -
               (turn + rate * wait);
    };

    const double end = (std::min)(std::numbers::pi * longest_wait / rate,
                                  static_cast<double>((std::numeric_limits<T>::max)()));
    Tracking<Vec> tracking;
    const auto now = solve_one(problem);
    const auto wanted_now = now ? detail::heading_of(now->direction, facing)
                                : detail::straight_at(target, problem.shooter, facing);
    auto wanted = wanted_now;
    const bool is_in_reach = now && detail::angle_between(facing, wanted_now) <= turn;
    if (!is_in_reach) {
        if (const auto wait = detail::first_wait(end, angle_short))
            tracking = {false, static_cast<T>(*wait), shot_after_waiting(*wait)};
        if (tracking.shot) wanted = detail::heading_of(tracking.shot->direction, facing);
    }
    const auto turned_to = detail::turned(facing, wanted, turn);
    turret.facing = detail::narrowed<Vec>(turned_to);
    // With no time to turn, a facing that this call once set must still count despite its rounding.
    const double tolerance = (std::max)(turret.tolerance, 4 * std::numeric_limits<T>::epsilon());
    if (now && detail::angle_between(turned_to, wanted_now) <= tolerance) tracking = {true, 0, now};
    return detail::with_barrel(tracking, problem, turned_to);
}

} // namespace detail

/// Turns the turret for `dt` seconds. It heads for where the shot must go once it has got there, which is
/// quicker than chasing where the shot would go now, and can meet a target that crosses faster than it turns.
template <GlmVector Vec>
Result<Tracking<Vec>> track(const Problem<Vec>& problem, Turret<Vec>& turret, ScalarOf<Vec> dt) noexcept {
    return detail::track_with(problem, problem.target, turret, dt,
                              [](const Problem<Vec>& one) { return intercept::solve(one); });
}

/// The same for a target on `path`, which is asked about times from 0 to half a turn later than in `solve`.
template <GlmVector Vec>
Result<Tracking<Vec>> track(const Problem<Vec>& problem, std::type_identity_t<TargetPath<Vec>> path,
                            Turret<Vec>& turret, ScalarOf<Vec> dt) {
    if (!path) return make_error("path must be given");
    return detail::track_with(problem, path(0), turret, dt,
                              [&](const Problem<Vec>& one) { return intercept::solve(one, path); });
}

} // namespace TACTICA_NAMESPACE::intercept
