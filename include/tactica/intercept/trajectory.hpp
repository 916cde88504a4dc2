#pragma once

// Where a shot goes on its way, and throws that get past what stands there.

#include <tactica/core/function_ref.hpp>
#include <tactica/intercept/launch.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::intercept {

/// Any callable that says whether a shot can fly straight from one point to another, such as a ray or sphere
/// cast. The last point asked about is the target's own, so it must not count the target as in the way.
template <GlmVector Vec>
using ClearTest = FunctionRef<bool(const Vec&, const Vec&)>;

namespace detail {

template <GlmVector Vec>
[[nodiscard]] Result<> validate_position(const Problem<Vec>& problem, const Shot<Vec>& shot,
                                         ScalarOf<Vec> time) noexcept {
    return Validation()
        .passes(detail::validate_at_any_speed(problem))
        .finite("the shot's direction", shot.direction)
        .finite("the shot's velocity", shot.velocity)
        .at_least("time", time, 0)
        .result();
}

template <GlmVector Vec>
[[nodiscard]] Precise<dimensions<Vec>> shot_position(const Flight<dimensions<Vec>>& flight,
                                                     const Shot<Vec>& shot, double time) noexcept {
    using Wide = Precise<dimensions<Vec>>;
    const Drift drift = flight.motion.after(time);
    return flight.muzzle(Wide::broadcast(shot.direction)) + Wide::broadcast(shot.velocity) * drift.coasted +
           flight.scene.gravity * drift.fallen;
}

template <GlmVector Vec>
[[nodiscard]] bool is_arc_clear(const Flight<dimensions<Vec>>& flight, const Shot<Vec>& shot,
                                const ClearTest<Vec>& is_clear) {
    auto from = detail::shot_position(flight, shot, 0);
    for (int chord = 1; chord <= chords_per_arc; ++chord) {
        const auto to =
            detail::shot_position(flight, shot, static_cast<double>(shot.time) * chord / chords_per_arc);
        if (!detail::fits<Vec>(from) || !detail::fits<Vec>(to) ||
            !is_clear(detail::narrowed<Vec>(from), detail::narrowed<Vec>(to)))
            return false;
        from = to;
    }
    return true;
}

} // namespace detail

/// Where `shot` is `time` seconds after it is fired; 0 or more. Only its direction and velocity count, so it
/// need not be one that hits.
template <GlmVector Vec>
[[nodiscard]] Result<Vec> position_at(const Problem<Vec>& problem, const Shot<Vec>& shot,
                                      ScalarOf<Vec> time) noexcept {
    if (const Result<> checked = detail::validate_position(problem, shot, time); !checked)
        return checked.error();
    const auto position = detail::shot_position(detail::Flight<detail::dimensions<Vec>>(problem), shot, time);
    if (!detail::fits<Vec>(position)) return make_error("time must keep the shot in range, got ", time);
    return detail::narrowed<Vec>(position);
}

/// The lowest arc that `is_clear` all the way, thrown at `problem.speed` or slower. It ignores `arc`.
///
/// The throws that are slow enough have flight times from the first hit's at full speed to the last hit's. It
/// tries times from that range in rising order, and then closes in between the last blocked one and the first
/// clear one.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>> solve_lowest_clear(const Problem<Vec>& problem,
                                                          std::type_identity_t<ClearTest<Vec>> is_clear) {
    if (!is_clear || !detail::validate_problem(problem)) return std::nullopt;
    const detail::Flight<detail::dimensions<Vec>> flight(problem);
    const detail::Times hits = detail::hit_times(flight, 4);
    if (hits.count == 0) return std::nullopt;
    const auto if_clear = [&](const std::optional<Shot<Vec>>& shot) {
        return shot && detail::is_arc_clear(flight, *shot, is_clear) ? shot : std::nullopt;
    };
    const double first = hits.values[0];
    if (const auto shot = if_clear(detail::shot_after(problem, flight, first))) return shot;

    const double longest = problem.longest_flight;
    const bool stays_in_reach =
        hits.count % 2 == 1 && problem.longest_flight < (std::numeric_limits<ScalarOf<Vec>>::max)();
    const double last = stays_in_reach ? longest : (std::min)(hits.values[hits.count - 1], longest);
    if (!(first > 0 && first < last)) return std::nullopt;
    const auto clear_throw = [&](double time) {
        if (time == hits.values[hits.count - 1]) return if_clear(detail::shot_after(problem, flight, time));
        const auto shot = detail::launch_after<Vec>(flight, time);
        return shot && shot->speed <= problem.speed ? if_clear(shot) : std::nullopt;
    };

    const double stride = math::pow(last / first, 1.0 / detail::arcs_tried);
    std::optional<Shot<Vec>> lowest;
    double blocked = first;
    double clear = first;
    for (int arc = 1; arc <= detail::arcs_tried && !lowest; ++arc) {
        blocked = clear;
        clear = arc == detail::arcs_tried ? last : (std::min)(blocked * stride, last);
        lowest = clear_throw(clear);
    }
    for (int halving = 0; halving < detail::arc_halvings && lowest; ++halving) {
        const double time = detail::middle_of(blocked, clear);
        const auto lower = clear_throw(time);
        (lower ? clear : blocked) = time;
        if (lower) lowest = lower;
    }
    return lowest;
}

} // namespace TACTICA_NAMESPACE::intercept
