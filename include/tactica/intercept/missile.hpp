#pragma once

// Guidance for a missile of constant speed. It turns as hard as it may towards the straight course that meets
// the target, and so spends its turn early and keeps it in hand for a dodge. A point inside its turning
// circle would have it orbit for ever, so after passing such a point it flies straight until it has room to
// come round.

#include <tactica/intercept/detail/turning.hpp>
#include <tactica/intercept/solve.hpp>

namespace TACTICA_NAMESPACE::intercept {

/// A shot that steers at a constant speed; see `guide`. This is all its state: copy it to save it.
template <GlmVector Vec>
struct Missile {
    /// In metres. The caller moves it.
    Vec position = Vec(0);
    /// In metres per second; not zero. `guide` turns it, and keeps its length.
    Vec velocity = detail::narrowed<Vec>(detail::first_axis<detail::dimensions<Vec>>());
    /// In radians per second; above 0.
    ScalarOf<Vec> turn_rate = 2;
};

/// Turns the missile's velocity for `dt` seconds, after which the caller moves it. If the target outruns it,
/// it chases the target.
template <GlmVector Vec>
[[nodiscard]] Result<> guide(Missile<Vec>& missile, const Vec& target, const Vec& target_velocity,
                             ScalarOf<Vec> dt) noexcept {
    using T = ScalarOf<Vec>;
    using Wide = detail::Precise<detail::dimensions<Vec>>;
    const Result<> checked = detail::Validation()
                                 .finite("position", missile.position)
                                 .finite("velocity", missile.velocity)
                                 .that(missile.velocity != Vec(0), "velocity must not be zero")
                                 .above("turn_rate", missile.turn_rate, 0)
                                 .finite("target", target)
                                 .finite("target_velocity", target_velocity)
                                 .at_least("dt", dt, 0)
                                 .result();
    if (!checked) return checked;
    const double speed = detail::elementary::saturated<T>(detail::size_of(Wide::broadcast(missile.velocity)));
    const double rate = missile.turn_rate;
    const auto shot = intercept::solve<Vec>({.shooter = missile.position,
                                             .target = target,
                                             .target_velocity = target_velocity,
                                             .speed = static_cast<T>(speed)});
    const Wide heading = detail::heading_of(missile.velocity, detail::first_axis<detail::dimensions<Vec>>());
    const Wide wanted = shot ? detail::heading_of(shot->direction, heading)
                             : detail::straight_at(target, missile.position, heading);

    // The chord of a turning circle that leaves at this angle takes 2 sin(angle) / rate seconds.
    const double ahead = detail::dot(heading, wanted);
    const bool needs_room = shot && ahead < 0 &&
                            static_cast<double>(shot->time) * rate <
                                2 * detail::turning_room * detail::size_of(wanted - heading * ahead);
    if (!needs_room && dt > 0)
        missile.velocity =
            detail::saturated<Vec>(detail::turned(heading, wanted, rate * static_cast<double>(dt)) * speed);
    return {};
}

} // namespace TACTICA_NAMESPACE::intercept
