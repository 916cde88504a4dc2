#pragma once

// Throws whose speed is free. These ignore a problem's `speed` and `arc`, and give the speed in the shot.

#include <tactica/core/math.hpp>
#include <tactica/intercept/detail/flight.hpp>
#include <tactica/intercept/solve.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>

namespace TACTICA_NAMESPACE::intercept {
namespace detail {

inline constexpr double largest_double = (std::numeric_limits<double>::max)();

template <GlmVector Vec>
[[nodiscard]] Result<> validate_at_any_speed(Problem<Vec> problem) noexcept {
    problem.speed = 1;
    problem.arc = Arc::low;
    return detail::validate_problem(problem);
}

/// The one launch that hits after a given time, which is above 0.
template <int Dimensions>
struct Launch {
    Precise<Dimensions> aim;
    double coasted;
    /// Below zero if the target is then nearer than the muzzle.
    double speed;

    Launch(const Flight<Dimensions>& flight, double time) noexcept {
        const Drift drift = flight.motion.after(time);
        aim = flight.aim_after(time, drift);
        coasted = drift.coasted;
        speed = (detail::size_of(aim) - flight.scene.muzzle_length) / coasted;
    }
};

template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> launch_after(const Flight<dimensions<Vec>>& flight, double time,
                                                    double spare_speed = 0) noexcept {
    const Launch launch(flight, time);
    if (!detail::is_finite(launch.speed) || launch.speed < 0) return std::nullopt;
    return detail::make_shot<Vec>(flight, launch.aim, launch.speed + spare_speed, time,
                                  detail::target_after(flight.scene, time));
}

/// The least and the greatest of the times that a flight's lengths, speeds and accelerations make.
struct TimeScales {
    double shortest = largest_double;
    double longest = 0;

    template <int Dimensions>
    explicit TimeScales(const Flight<Dimensions>& flight) noexcept {
        const double distance = detail::size_of(flight.chase.offset);
        const double speed = detail::size_of(flight.chase.velocity);
        const double pull =
            detail::size_of(flight.scene.gravity) + detail::size_of(flight.scene.target_acceleration);
        for (const double length :
             {distance + flight.chase.radius, std::abs(distance - flight.chase.radius)}) {
            include(length, speed);
            include(std::sqrt(length), std::sqrt(pull));
            include(std::sqrt(length), std::sqrt(detail::size_of(flight.chase.bend)));
            include(length * flight.motion.damping, pull);
        }
        include(speed, pull);
        include(1, flight.motion.damping);
    }

    void include(double numerator, double denominator) noexcept {
        const double time = denominator > 0 ? numerator / denominator : 0;
        if (!detail::is_finite(time) || time < 0x1p-1000) return;
        shortest = (std::min)(shortest, time);
        longest = (std::max)(longest, time);
    }

    [[nodiscard]] double horizon() const noexcept {
        return (std::min)(longest, largest_double / longest_search) * longest_search;
    }
};

/// How long a shot climbs for to gain `height`, and how fast it starts upwards.
struct Climb {
    double time;
    double speed;
};

[[nodiscard]] inline Climb climb_to(double height, double true_gravity, const Motion& motion) noexcept {
    const double gravity = true_gravity * motion.gravity_share;
    const double damping = motion.damping;
    const auto speed_for = [&](double time) {
        return gravity * drift_after(time, damping).coasted * math::exp(damping * time);
    };
    const auto excess = [&](double time) {
        const Drift drift = drift_after(time, damping);
        return (std::min)(speed_for(time) * drift.coasted, largest_double) - gravity * drift.fallen - height;
    };
    double time = std::sqrt(2 * height / gravity);
    if (damping > 0) time = detail::root_between(excess, {0, -height}, {2 * time, excess(2 * time)});
    return {time, (speed_for(time) + gravity * motion.head_start) / motion.speed_share};
}

/// Coarse sampling can pass over a narrow dip in the speed, which the hits at a slightly lower speed reveal.
template <int Dimensions, class Function>
[[nodiscard]] Sample with_narrow_dips(Flight<Dimensions> flight, const Function& speed_after, Sample least,
                                      double end) noexcept {
    if (least.value <= 0 || least.value == largest_double) return least;
    flight.scene.speed = flight.chase.speed = least.value * (1 - 0x1p-20);
    const Times hits = detail::hit_times(flight, 4);
    for (std::size_t i = 1; i < hits.count && hits.values[i - 1] < end; ++i) {
        const double early = hits.values[i - 1];
        const double late = (std::min)(hits.values[i], end);
        const double middle = middle_of(early, late);
        const Sample low = detail::lowest_between(speed_after, early, {middle, speed_after(middle)}, late, 0);
        if (low.value < least.value) least = low;
    }
    return least;
}

/// The time between `start` and `end` at which `function` is least, and its value then.
template <class Function>
[[nodiscard]] Sample least_of(const Function& function, double start, double end) noexcept {
    Sample here{start, function(start)};
    Sample before = here;
    Sample least = here;
    for (bool is_last = false; !is_last;) {
        is_last = here.time >= end;
        const double time = (std::min)(here.time * least_speed_stride, end);
        const Sample next{time, function(time)};
        // Rounding alone makes shallow dips wherever the function levels off.
        const bool is_dip = here.value <= (std::min)(before.value, next.value) &&
                            here.value < (std::max)(before.value, next.value) * (1 - 0x1p-40);
        const Sample low = is_dip ? detail::lowest_between(function, before.time, here, time, 0) : here;
        if (low.value < least.value) least = low;
        before = here;
        here = next;
    }
    return least;
}

} // namespace detail

/// The shot that hits after `time` seconds of flight, which is above 0.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> solve_for_time(const Problem<Vec>& problem,
                                                      ScalarOf<Vec> time) noexcept {
    if (!detail::validate_at_any_speed(problem) || !detail::is_finite(time) || time <= 0 ||
        time > problem.longest_flight)
        return std::nullopt;
    return detail::launch_after<Vec>(detail::Flight<detail::dimensions<Vec>>(problem), time);
}

/// The shot that climbs `height` above the muzzle, against gravity, and hits on its way down. There is none
/// without gravity, or if the target stays above the apex.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> solve_for_apex(const Problem<Vec>& problem,
                                                      ScalarOf<Vec> height) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::validate_at_any_speed(problem) || !detail::is_finite(height) || height <= 0 ||
        problem.gravity == Vec(0))
        return std::nullopt;
    const detail::Flight<detail::dimensions<Vec>> flight(problem);
    const auto up = detail::unit_or(-flight.scene.gravity, flight.scene.gravity);
    const detail::Climb climb =
        detail::climb_to(height, detail::size_of(flight.scene.gravity), flight.motion);
    const double longest = problem.longest_flight;
    if (!detail::is_finite(climb.speed) || !(climb.time > 0 && climb.time <= longest)) return std::nullopt;

    const auto excess = [&](double time) {
        const detail::Launch launch(flight, time);
        return detail::dot(up, detail::unit_or(launch.aim, up) * launch.speed + flight.inherited()) -
               climb.speed;
    };
    if (std::abs(excess(climb.time)) <=
        4 * static_cast<double>(std::numeric_limits<T>::epsilon()) * climb.speed)
        return detail::launch_after<Vec>(flight, climb.time);

    detail::TimeScales scales(flight);
    scales.include(climb.time, 1);
    const double end = (std::min)(scales.horizon(), longest);
    std::optional<Shot<Vec>> shot;
    detail::scan_for_roots(
        excess, climb.time,
        [&](const detail::Sample& here) { return (std::min)(here.time * detail::apex_stride, end); },
        [&](double time) {
            shot = detail::launch_after<Vec>(flight, time);
            return !shot;
        });
    return shot;
}

/// The slowest shot that hits. Its speed is rounded up, so that `solve` finds a shot at that speed. There is
/// none if every shot can be beaten by a slower one, as without gravity at a target that never comes nearer;
/// `longest_flight` then picks one.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> solve_for_least_speed(const Problem<Vec>& problem) noexcept {
    using T = ScalarOf<Vec>;
    if (!detail::validate_at_any_speed(problem)) return std::nullopt;
    const detail::Flight<detail::dimensions<Vec>> flight(problem);
    if (detail::size_of(flight.chase.offset) == flight.chase.radius)
        return detail::make_shot<Vec>(flight, flight.chase.offset, 0, 0,
                                      detail::target_after(flight.scene, 0.0));

    const detail::TimeScales scales(flight);
    const bool is_limited = problem.longest_flight < (std::numeric_limits<T>::max)();
    const double end = is_limited ? problem.longest_flight : scales.horizon();
    if (end < 0x1p-1000) return std::nullopt;
    const auto speed_after = [&](double time) {
        const double speed = detail::Launch(flight, time).speed;
        return detail::is_finite(speed) && speed >= 0 ? speed : detail::largest_double;
    };
    const detail::Sample least = detail::with_narrow_dips(
        flight, speed_after,
        detail::least_of(speed_after, (std::min)(scales.shortest, end) * detail::earliest_throw, end), end);
    if (!is_limited && speed_after(end) <= least.value * (1 + 0x1p-36)) return std::nullopt;

    const double lengths =
        detail::size_of(flight.chase.offset) + flight.chase.radius +
        (detail::size_of(flight.chase.velocity) + detail::size_of(flight.chase.bend) * least.time) *
            least.time;
    // At the longest flight, the spare speed must also outweigh the rounding of the time that `solve` finds.
    constexpr double epsilon = std::numeric_limits<T>::epsilon();
    const double rounding = least.time > end * 0.999 ? epsilon : std::numeric_limits<double>::epsilon();
    const double spare =
        2 * epsilon * least.value + 6 * rounding * lengths / detail::Launch(flight, least.time).coasted;
    return detail::launch_after<Vec>(flight, least.time, spare);
}

} // namespace TACTICA_NAMESPACE::intercept
