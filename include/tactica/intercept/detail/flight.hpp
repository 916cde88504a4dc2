#pragma once

// A shot that may be damped, and the search for its hits where no polynomial gives them.

#include <tactica/intercept/detail/careful.hpp>
#include <tactica/intercept/detail/motion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace TACTICA_NAMESPACE::intercept::detail {

/// A valid problem, in double.
template <int Dimensions>
struct Flight {
    Scene<double, Dimensions> scene;
    Chase<double, Dimensions> chase;
    Motion motion;

    template <GlmVector Vec>
    explicit Flight(const Problem<Vec>& problem) noexcept
        : scene(detail::scene_of<double>(problem)), chase(detail::chase_of(scene)), motion(problem) {}

    [[nodiscard]] Precise<Dimensions> inherited() const noexcept {
        return scene.shooter_velocity * scene.inheritance;
    }

    /// Where the shooter is when it fires.
    [[nodiscard]] Precise<Dimensions> gun() const noexcept {
        return scene.shooter + scene.shooter_velocity * scene.delay;
    }

    [[nodiscard]] Precise<Dimensions> muzzle(const Precise<Dimensions>& direction) const noexcept {
        return gun() + direction * scene.muzzle_length;
    }

    /// What the barrel and the shot's own speed must cover, to hit `offset` from where the gun fires.
    [[nodiscard]] Precise<Dimensions> aim_at(const Precise<Dimensions>& offset,
                                             const Drift& drift) const noexcept {
        return offset - inherited() * drift.coasted - scene.gravity * drift.fallen;
    }

    /// The same for the problem's target.
    [[nodiscard]] Precise<Dimensions> aim_after(double time, const Drift& drift) const noexcept {
        if (motion.damping == 0) return chase.offset_at(time);
        const auto velocity =
            scene.target_velocity + scene.target_acceleration * (scene.delay + (time + scene.time_step) / 2);
        return aim_at(chase.offset + velocity * time, drift);
    }

    /// Whether a target beyond reach, at `aim`, is sure to stay so.
    [[nodiscard]] bool has_escaped(double time, const Precise<Dimensions>& aim,
                                   const Drift& drift) const noexcept {
        // Along `aim`, the gap's rate of change goes from `now` towards `lasting` as the shot slows.
        if (detail::dot(aim, scene.target_acceleration) < 0) return false;
        const auto velocity =
            scene.target_velocity + scene.target_acceleration * (scene.delay + time + scene.time_step / 2);
        const double lasting =
            detail::dot(aim, velocity * motion.damping - scene.gravity * motion.gravity_share);
        const Drift rates = motion.rates_at(drift);
        const double now =
            detail::dot(aim, velocity - scene.gravity * rates.fallen) -
            (detail::dot(aim, inherited()) + scene.speed * detail::size_of(aim)) * rates.coasted;
        return lasting >= 0 && now >= 0;
    }
};

struct Scan {
    /// The latest time to look at.
    double end;
    /// The closest that samples lie, as a share of the time.
    double finest;
    /// How well to find a hit, as a share of the time.
    double precision;
};

/// Hands `take` each hit, until it returns false, and returns the gap at the last time looked at.
/// `aim_after(time, drift)` follows the target. Samples lie far apart while the gap between the target and
/// the shot's reach is wide for the speeds seen so far, and close together where it is narrow.
template <int Dimensions, class AimAfter, class HasEscaped, class Take>
Sample scan_for_hits(const Flight<Dimensions>& flight, const AimAfter& aim_after,
                     const HasEscaped& has_escaped, const Scan& scan, const Take& take) {
    const double speed = flight.scene.speed;
    const double muzzle = flight.scene.muzzle_length;
    Sample latest{0, 0};
    Drift drift{0, 0};
    Precise<Dimensions> aim = aim_after(0.0, drift);
    const auto gap = [&](double time) {
        drift = flight.motion.after(time);
        aim = aim_after(time, drift);
        latest = {time, detail::size_of(aim) - (muzzle + speed * drift.coasted)};
        return latest.value;
    };

    const double distance = detail::size_of(aim) + muzzle;
    const double crossing = distance / speed;
    const double gravity = detail::size_of(flight.scene.gravity);
    const double climb = gravity > 0 ? speed / gravity : 0;
    const double end = (std::min)(scan.end, (crossing + climb) * longest_search);
    const double brief = crossing > 0 && climb > 0 ? (std::min)(crossing, climb) : crossing + climb;

    double last_time = 0;
    Precise<Dimensions> last_aim = aim;
    double aim_rate = 0;
    bool is_over = false;
    const auto next_time = [&](const Sample& here) {
        // One more sample follows the escape, to show a dip that lies just before it.
        if (is_over) return here.time;
        if (latest.time != here.time) gap(here.time);
        is_over = here.is_above() && has_escaped(here.time, aim, drift);
        if (here.time > last_time)
            aim_rate = (std::max)(aim_rate, detail::size_of(aim - last_aim) / (here.time - last_time));
        last_time = here.time;
        last_aim = aim;
        const double rate = speed_margin * aim_rate + speed * std::abs(flight.motion.rates_at(drift).coasted);
        // The first strides are short and grow quickly, to learn how fast the target moves.
        const double passing = distance > 0 && distance < aim_rate * brief ? distance / aim_rate : brief;
        const double longest = here.time > 0 ? (std::min)(here.time / stride_growth + passing * scan.finest,
                                                          stride_growth * here.time)
                                             : (std::min)(brief, end) * first_stride;
        const double safe = std::abs(here.value) < rate * longest ? std::abs(here.value) / rate : longest;
        return (std::min)(here.time + (std::max)(safe, stride_growth * scan.finest * longest), end);
    };
    return detail::scan_for_roots(gap, 0, next_time, take, scan.precision);
}

template <GlmVector Vec>
[[nodiscard]] Vec narrowed(const Precise<dimensions<Vec>>& v) noexcept {
    using T = ScalarOf<Vec>;
    return detail::to_glm<Vec>(
        LaneVector<T, dimensions<Vec>>::generate([&](std::size_t axis) { return static_cast<T>(v[axis]); }));
}

/// The same for a vector that may not fit: it stops at the largest finite value.
template <GlmVector Vec>
[[nodiscard]] Vec saturated(const Precise<dimensions<Vec>>& v) noexcept {
    using T = ScalarOf<Vec>;
    return detail::to_glm<Vec>(LaneVector<T, dimensions<Vec>>::generate(
        [&](std::size_t axis) { return elementary::saturated<T>(v[axis]); }));
}

template <GlmVector Vec>
[[nodiscard]] bool fits(const Precise<dimensions<Vec>>& v) noexcept {
    return detail::is_finite(v) &&
           detail::largest_of(v) <= static_cast<double>((std::numeric_limits<ScalarOf<Vec>>::max)());
}

/// Narrows a hit to the caller's precision, if it fits.
template <GlmVector Vec>
[[nodiscard]] std::optional<Shot<Vec>>
make_shot(const Flight<dimensions<Vec>>& flight, const Precise<dimensions<Vec>>& aim, double speed,
          double time, const Precise<dimensions<Vec>>& point) noexcept {
    using T = ScalarOf<Vec>;
    constexpr int axes = dimensions<Vec>;
    // A target on the gun's own spot is hit whichever way the barrel points.
    const auto direction =
        detail::unit_or(aim, detail::unit_or(flight.chase.velocity, detail::first_axis<axes>()));
    const auto velocity = direction * speed + flight.inherited();
    const bool is_finite = detail::is_finite(aim) && detail::is_finite(velocity) &&
                           detail::is_finite(point) && detail::is_finite(time);
    const double largest = (std::max)({detail::largest_of(velocity), detail::largest_of(point), time, speed});
    if (!is_finite || largest > static_cast<double>((std::numeric_limits<T>::max)())) return std::nullopt;
    return Shot<Vec>{detail::narrowed<Vec>(direction), detail::narrowed<Vec>(velocity), static_cast<T>(time),
                     detail::narrowed<Vec>(point), static_cast<T>(speed)};
}

} // namespace TACTICA_NAMESPACE::intercept::detail
