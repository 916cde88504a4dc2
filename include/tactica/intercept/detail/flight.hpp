#pragma once

// A shot that may be damped, and the search for its hits where no polynomial gives them.

#include <tactica/core/math.hpp>
#include <tactica/intercept/detail/careful.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace TACTICA_NAMESPACE::intercept::detail {

/// How far a damped shot has moved for each unit of launch velocity, and of gravity.
struct Drift {
    double coasted;
    double fallen;
};

[[nodiscard]] inline Drift drift_after(double time, double damping) noexcept {
    const double decay = damping * time;
    if (decay == 0) return {time, time * time / 2};
    if (decay < 0.34) {
        static constexpr auto terms = elementary::factorial_series<13>(2, 1, -1);
        const double share = elementary::polynomial(terms, decay);
        return {time * (1 - decay * share), time * time * share};
    }
    const double coasted = (1 - math::exp(-decay)) / damping;
    return {coasted, (time - coasted) / damping};
}

/// A valid problem, in double.
template <int Dimensions>
struct Flight {
    Scene<double, Dimensions> scene;
    Chase<double, Dimensions> chase;
    double damping;

    template <Vector Vec>
    explicit Flight(const Problem<Vec>& problem) noexcept
        : scene(detail::scene_of<double>(problem)), chase(detail::chase_of(scene)), damping(problem.damping) {
    }

    [[nodiscard]] Precise<Dimensions> inherited() const noexcept {
        return scene.shooter_velocity * scene.inheritance;
    }

    /// What the barrel and the shot's own speed must cover, to hit `offset` from where the gun fires.
    [[nodiscard]] Precise<Dimensions> aim_at(const Precise<Dimensions>& offset,
                                             const Drift& drift) const noexcept {
        return offset - inherited() * drift.coasted - scene.gravity * drift.fallen;
    }

    /// The same for the problem's target.
    [[nodiscard]] Precise<Dimensions> aim_after(double time, const Drift& drift) const noexcept {
        if (damping == 0) return chase.offset_at(time);
        const auto velocity = scene.target_velocity + scene.target_acceleration * (scene.delay + time / 2);
        return aim_at(chase.offset + velocity * time, drift);
    }

    /// Whether a target beyond reach, at `aim`, is sure to stay so.
    [[nodiscard]] bool has_escaped(double time, const Precise<Dimensions>& aim) const noexcept {
        // Along `aim` the gap's rate of change is a rising line plus a multiple of the shot's remaining
        // speed, so it is least now or, with that multiple gone, no less than the line.
        const auto away = detail::unit_or(aim, detail::first_axis<Dimensions>());
        if (detail::dot(away, scene.target_acceleration) < 0) return false;
        const auto velocity = scene.target_velocity + scene.target_acceleration * (scene.delay + time);
        const Drift drift = drift_after(time, damping);
        const double lasting = detail::dot(away, velocity) - detail::dot(away, scene.gravity) / damping;
        const double remaining = 1 - damping * drift.coasted;
        const double now = detail::dot(away, velocity - scene.gravity * drift.coasted) -
                           (detail::dot(away, inherited()) + scene.speed) * remaining;
        return lasting >= 0 && now >= 0;
    }
};

/// Chooses the times at which to sample the gap between a target and the shot's reach: far apart while the
/// gap is wide for the speeds seen so far, and close together where it is narrow.
template <int Dimensions>
class Pacer {
public:
    Pacer(double first_step, double end) noexcept : first_step_(first_step), end_(end) {}

    /// `reach_rate` is the most that the reach grows by in a second from here on.
    [[nodiscard]] double next_time(const Sample& gap, const Precise<Dimensions>& aim,
                                   double reach_rate) noexcept {
        if (gap.time > last_time_) {
            const double seen = detail::size_of(aim - last_aim_) / (gap.time - last_time_);
            aim_rate_ = (std::max)(aim_rate_, seen);
        }
        last_time_ = gap.time;
        last_aim_ = aim;
        const double rate = 2 * aim_rate_ + reach_rate;
        const double longest = first_step_ + gap.time / 4;
        const double safe = std::abs(gap.value) < rate * longest ? std::abs(gap.value) / rate : longest;
        return (std::min)(gap.time + (std::max)(safe, longest / 32), end_);
    }

private:
    double first_step_;
    double end_;
    double last_time_ = 0;
    double aim_rate_ = 0;
    Precise<Dimensions> last_aim_ = Precise<Dimensions>::zero();
};

/// Hands `take` each hit up to `end`, until it returns false. `aim_after(time, drift)` follows the target.
/// Returns the gap at the last time looked at.
template <int Dimensions, class AimAfter, class HasEscaped, class Take>
Sample scan_for_hits(const Flight<Dimensions>& flight, const AimAfter& aim_after,
                     const HasEscaped& has_escaped, double end, const Take& take) {
    const double speed = flight.scene.speed;
    const double muzzle = flight.scene.muzzle_length;
    // The least and the greatest time over which anything is likely to happen.
    const double crossing = (detail::size_of(aim_after(0.0, Drift{0, 0})) + muzzle) / speed;
    const double gravity = detail::size_of(flight.scene.gravity);
    const double climb = gravity > 0 ? speed / gravity : 0;
    const double brief = crossing > 0 && climb > 0 ? (std::min)(crossing, climb) : crossing + climb;
    end = (std::min)(end, (crossing + climb) * 0x1p20);
    Pacer<Dimensions> pacer((std::min)(brief, end) / 256, end);

    const auto gap = [&](double time) {
        const Drift drift = drift_after(time, flight.damping);
        return detail::size_of(aim_after(time, drift)) - (muzzle + speed * drift.coasted);
    };
    bool is_over = false;
    const auto next_time = [&](const Sample& sample) {
        // One more sample follows the escape, to show a dip that lies just before it.
        if (is_over) return sample.time;
        const Drift drift = drift_after(sample.time, flight.damping);
        const auto aim = aim_after(sample.time, drift);
        is_over = sample.is_above() && has_escaped(sample.time, aim);
        return pacer.next_time(sample, aim, speed * std::abs(1 - flight.damping * drift.coasted));
    };
    return detail::scan_for_roots(gap, 0, next_time, take);
}

/// Narrows a hit to the caller's precision, if it fits.
template <Vector Vec>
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
    const auto narrowed = [](const Precise<axes>& v) {
        return detail::to_glm<Vec>(
            LaneVector<T, axes>::generate([&](std::size_t axis) { return static_cast<T>(v[axis]); }));
    };
    return Shot<Vec>{narrowed(direction), narrowed(velocity), static_cast<T>(time), narrowed(point),
                     static_cast<T>(speed)};
}

} // namespace TACTICA_NAMESPACE::intercept::detail
