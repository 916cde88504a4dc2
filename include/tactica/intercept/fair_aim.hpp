#pragma once

// Aim that a player can beat.

#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>
#include <tactica/intercept/detail/turning.hpp>
#include <tactica/intercept/launch.hpp>

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::intercept {

/// What a gunner does when no shot can hit.
enum class Fallback : std::uint8_t {
    /// Fires at where the target is now.
    straight_at_target,
    /// Fires along the last shot that could hit, or straight at the target if there has been none.
    last_solution,
    /// Does not fire: `Aim::fires` is false.
    hold_fire,
};

/// How `aim` spoils a shot. The defaults are a perfect shot. Nothing here is a length, so it suits any units.
struct Fairness {
    /// The share of the lead, from 0 (as if target and shooter stood still) to 1. Gravity is always allowed
    /// for, so below 1 it misses a player who keeps moving and hits one who stands still.
    float accuracy = 1;
    /// Seconds of firing over which the lead grows evenly from none to `accuracy`; 0 or more. The shots walk
    /// towards the player, who has that long to react.
    float honing_time = 0;
    /// The most that a shot strays, in radians from 0 to pi: evenly over an arc in 2D, and over a cone in 3D.
    float spread = 0;
    /// What to do when no shot can hit.
    Fallback fallback = Fallback::straight_at_target;
};

/// All that one gun remembers: copy it to save it.
template <GlmVector Vec>
struct Gunner {
    /// Draws the spread. Give each gun its own stream, as in `Random(seed, id)`.
    Random random{};
    /// Seconds since firing began; 0 or more. The caller adds each tick's time, and resets it for a new
    /// target.
    ScalarOf<Vec> firing_time = 0;
    /// Kept by `aim`; zero until there has been a solution.
    Vec last_solution = Vec(0);
};

/// A spoilt shot, as `aim` gives it.
template <GlmVector Vec>
struct Aim {
    /// Always a unit vector; straight at the target when holding fire.
    Vec direction = Vec(0);
    /// What to launch the shot with: `direction` at the shot's speed, plus what it inherits.
    Vec velocity = Vec(0);
    /// False only when the fallback holds fire.
    bool fires = false;
    /// Whether a perfect shot could hit.
    bool has_solution = false;
};

namespace detail {

template <int Dimensions>
[[nodiscard]] Precise<Dimensions> strayed(const Precise<Dimensions>& heading, double spread,
                                          Random& random) noexcept {
    const Precise<Dimensions> side = detail::side_of(heading);
    const double draw = random.uniform();
    if constexpr (Dimensions == 2) {
        return detail::tilted(heading, side, spread * (2 * draw - 1));
    } else {
        // A cap's area grows as the squared sine of half its angle.
        const double half_sine = std::sqrt(draw) * math::sin(spread / 2);
        const double angle = 2 * math::atan2(half_sine, std::sqrt(std::abs(1 - half_sine * half_sine)));
        const double around = 2 * std::numbers::pi * static_cast<double>(random.uniform());
        return detail::tilted(heading, detail::tilted(side, detail::cross(heading, side), around), angle);
    }
}

template <GlmVector Vec>
[[nodiscard]] Vec launch_velocity(const Problem<Vec>& problem, const Vec& direction, double speed) noexcept {
    Vec velocity(0);
    for (int axis = 0; axis < dimensions<Vec>; ++axis) {
        const double inherited = problem.shooter_velocity[axis] * problem.inheritance;
        velocity[axis] =
            elementary::saturated<ScalarOf<Vec>>(static_cast<double>(direction[axis]) * speed + inherited);
    }
    return velocity;
}

/// Where `shot` would point if target and shooter stood still. The shot may come from any solver, so this
/// solves for both its point and the target's present place, and keeps whatever else the shot allows for.
template <GlmVector Vec>
[[nodiscard]] Precise<dimensions<Vec>> without_lead(const Problem<Vec>& problem, const Shot<Vec>& shot,
                                                    const Precise<dimensions<Vec>>& straight) noexcept {
    using Wide = Precise<dimensions<Vec>>;
    Problem<Vec> led = problem;
    led.target = shot.point;
    led.target_velocity = led.target_acceleration = Vec(0);
    led.speed = shot.speed;
    led.longest_flight = (std::numeric_limits<ScalarOf<Vec>>::max)();
    const Shots<Vec> arcs = intercept::solve_all(led);
    const bool is_lob = arcs.size() > 1 && detail::is_finite(shot.time) &&
                        shot.time > arcs[0].time / 2 + arcs[arcs.size() - 1].time / 2;
    led.arc = is_lob ? Arc::high : Arc::low;
    Problem<Vec> still = led;
    still.target = problem.target;
    still.shooter_velocity = Vec(0);

    auto with_lead = intercept::solve(led);
    auto without = intercept::solve(still);
    if (!with_lead || !without) {
        // One is out of reach at this speed, so the flight time is kept instead.
        with_lead = intercept::solve_for_time(led, shot.time);
        without = intercept::solve_for_time(still, shot.time);
    }
    if (!with_lead || !without) return straight;
    const Wide allowance =
        detail::heading_of(shot.direction, straight) - Wide::broadcast(with_lead->direction);
    if (problem.gravity == Vec(0) && detail::size_of(allowance) < least_allowance) return straight;
    return detail::unit_or(Wide::broadcast(without->direction) + allowance, straight);
}

/// The same for a remembered solution, on the problem's arc. For a target out of reach it is that solution.
template <GlmVector Vec>
[[nodiscard]] Precise<dimensions<Vec>> without_lead(Problem<Vec> still,
                                                    const Precise<dimensions<Vec>>& solution,
                                                    const Precise<dimensions<Vec>>& straight) noexcept {
    if (still.gravity == Vec(0)) return straight;
    still.target_velocity = still.target_acceleration = still.shooter_velocity = Vec(0);
    const auto shot = intercept::solve(still);
    return shot ? detail::heading_of(shot->direction, solution) : solution;
}

} // namespace detail

/// Spoils a `shot` from any of the solvers, or their lack of one. `problem.target` is where the target is
/// now.
template <GlmVector Vec>
[[nodiscard]] Result<Aim<Vec>> aim(const Problem<Vec>& problem,
                                   const std::type_identity_t<std::optional<Shot<Vec>>>& shot,
                                   const Fairness& fairness, Gunner<Vec>& gunner) noexcept {
    const Result<> checked = detail::Validation()
                                 .passes(detail::validate_problem(problem))
                                 .finite("the shot's direction", shot ? shot->direction : Vec(0))
                                 .at_least("the shot's speed", shot ? shot->speed : problem.speed, 0)
                                 .within("accuracy", fairness.accuracy, 0, 1)
                                 .at_least("honing_time", fairness.honing_time, 0)
                                 .within("spread", fairness.spread, 0, std::numbers::pi_v<float>)
                                 .known("fallback", fairness.fallback, Fallback::hold_fire)
                                 .at_least("firing_time", gunner.firing_time, 0)
                                 .finite("last_solution", gunner.last_solution)
                                 .result();
    if (!checked) return checked.error();
    if (shot) gunner.last_solution = shot->direction;
    const auto remembered =
        detail::heading_of(gunner.last_solution, detail::first_axis<detail::dimensions<Vec>>());
    const auto straight = detail::straight_at(problem.target, problem.shooter, remembered);
    const auto along = [&](const auto& heading, bool fires) {
        const Vec direction = detail::narrowed<Vec>(heading);
        const Vec velocity = detail::launch_velocity(problem, direction, shot ? shot->speed : problem.speed);
        return Aim<Vec>{direction, velocity, fires, shot.has_value()};
    };
    if (!shot && fairness.fallback == Fallback::hold_fire) return along(straight, false);

    const bool leads = shot || fairness.fallback == Fallback::last_solution;
    const auto solution = leads ? detail::heading_of(gunner.last_solution, straight) : straight;
    const double firing_time = gunner.firing_time;
    const double honing_time = fairness.honing_time;
    const double share =
        static_cast<double>(fairness.accuracy) * (firing_time < honing_time ? firing_time / honing_time : 1);
    auto unled = straight;
    if (share < 1 && leads && gunner.last_solution != Vec(0))
        unled = shot ? detail::without_lead(problem, *shot, straight)
                     : detail::without_lead(problem, solution, straight);
    const auto led = detail::turned(unled, solution, share * detail::angle_between(unled, solution));
    return along(detail::strayed(led, fairness.spread, gunner.random), true);
}

/// Solves the problem and spoils the answer. Call it once for each shot fired.
template <GlmVector Vec>
[[nodiscard]] Result<Aim<Vec>> aim(const Problem<Vec>& problem, const Fairness& fairness,
                                   Gunner<Vec>& gunner) noexcept {
    return intercept::aim(problem, intercept::solve(problem), fairness, gunner);
}

} // namespace TACTICA_NAMESPACE::intercept
