#pragma once

// A gun on two joints: it yaws about an axis of its base, and pitches towards that axis.

#include <tactica/intercept/through.hpp>
#include <tactica/intercept/turret.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::intercept {

/// A barrel on two joints, as on a tank or a ship. Angles are in radians. This is all its state: copy it to
/// save it. In 2D it only yaws, from `forward` towards its left, and `up` and the pitch have no effect.
template <GlmVector Vec>
struct Mount {
    /// Where the barrel points at no yaw and no pitch; only its part square to `up` counts. On a vehicle, set
    /// this and `up` every tick.
    Vec forward = detail::narrowed<Vec>(detail::first_axis<detail::dimensions<Vec>>());
    /// The axis of yaw, of any length above 0; by default y.
    Vec up = detail::narrowed<Vec>(detail::side_of(detail::first_axis<detail::dimensions<Vec>>()));
    /// From `forward` towards `cross(up, forward)`, from -2 pi to 2 pi. `track` changes it.
    ScalarOf<Vec> yaw = 0;
    /// Towards `up`, from -pi / 2 to pi / 2. `track` changes it.
    ScalarOf<Vec> pitch = 0;
    /// How fast it yaws, per second; above 0.
    ScalarOf<Vec> yaw_rate = 2;
    /// How fast it pitches, per second; above 0.
    ScalarOf<Vec> pitch_rate = 2;
    /// The lower stop of yaw, from -2 pi to 2 pi.
    ScalarOf<Vec> least_yaw = -std::numbers::pi_v<ScalarOf<Vec>>;
    /// The upper stop, up to 2 pi. If the two are exactly a full turn apart, it turns freely.
    ScalarOf<Vec> most_yaw = std::numbers::pi_v<ScalarOf<Vec>>;
    /// The lower stop of pitch, from -pi / 2 to pi / 2.
    ScalarOf<Vec> least_pitch = -std::numbers::pi_v<ScalarOf<Vec>> / 2;
    /// The upper stop, up to pi / 2.
    ScalarOf<Vec> most_pitch = std::numbers::pi_v<ScalarOf<Vec>> / 2;
    /// How far off it may point and count as on target; 0 or more. At 0 it fires only exact shots.
    ScalarOf<Vec> tolerance = 0;
};

namespace detail {

struct Pose {
    double yaw;
    double pitch;
};

/// The geometry of a mount whose numbers are finite.
template <GlmVector Vec>
class Joints {
    using T = ScalarOf<Vec>;
    using Wide = Precise<dimensions<Vec>>;
    static constexpr double pi = std::numbers::pi;

public:
    explicit Joints(const Mount<Vec>& mount) noexcept
        : mount_(mount), pose_{mount.yaw, mount.pitch}, least_{mount.least_yaw, mount.least_pitch},
          most_{mount.most_yaw, mount.most_pitch}, rate_{mount.yaw_rate, mount.pitch_rate},
          forward_(detail::heading_of(mount.forward, Wide::zero())) {
        if constexpr (dimensions<Vec> == 2) {
            left_ = detail::side_of(forward_);
            pose_.pitch = least_.pitch = most_.pitch = 0;
        } else {
            up_ = detail::heading_of(mount.up, Wide::zero());
            const Wide left = detail::cross(up_, forward_);
            if (detail::size_of(left) > least_lean) left_ = detail::unit_or(left, left);
            forward_ = detail::cross(left_, up_);
        }
    }

    [[nodiscard]] bool has_axes() const noexcept { return detail::largest_of(left_) > 0; }

    [[nodiscard]] Wide direction_of(const Pose& pose) const noexcept {
        return detail::tilted(detail::tilted(forward_, left_, pose.yaw), up_, pose.pitch);
    }

    /// The pose within the stops that comes nearest to `direction` in each joint.
    [[nodiscard]] Pose pose_for(const Wide& direction) const noexcept {
        const double ahead = detail::dot(direction, forward_);
        const double aside = detail::dot(direction, left_);
        const double level = std::sqrt(ahead * ahead + aside * aside);
        // Along the axis any yaw will do.
        double yaw = level > static_cast<double>(std::numeric_limits<T>::epsilon())
                         ? math::atan2(aside, ahead)
                         : pose_.yaw;
        // The short way, unless a stop is in it.
        yaw = pose_.yaw + wrapped(yaw - pose_.yaw);
        if (!turns_freely() && (yaw < least_.yaw || yaw > most_.yaw)) {
            const double middle = (least_.yaw + most_.yaw) / 2;
            yaw = std::clamp(middle + wrapped(yaw - middle), least_.yaw, most_.yaw);
        }
        return {yaw, std::clamp(math::atan2(detail::dot(direction, up_), level), least_.pitch, most_.pitch)};
    }

    [[nodiscard]] bool is_aimed(const Pose& pose, const Shot<Vec>& shot) const noexcept {
        // Angles of up to a full turn lose this much when they are stored.
        const double tolerance = (std::max)(mount_.tolerance, 16 * std::numeric_limits<T>::epsilon());
        return detail::angle_between(direction_of(pose), detail::heading_of(shot.direction, forward_)) <=
               tolerance;
    }

    [[nodiscard]] Pose pose_for(const Shot<Vec>& shot) const noexcept {
        return pose_for(detail::heading_of(shot.direction, forward_));
    }

    [[nodiscard]] double seconds_to(const Pose& goal) const noexcept {
        return limited((std::max)(std::abs(goal.yaw - pose_.yaw) / rate_.yaw,
                                  std::abs(goal.pitch - pose_.pitch) / rate_.pitch));
    }

    /// Seconds within which it can reach any pose.
    [[nodiscard]] double longest_turn() const noexcept {
        return (std::max)(seconds_to({turns_freely() ? pose_.yaw + pi : least_.yaw, least_.pitch}),
                          seconds_to({turns_freely() ? pose_.yaw : most_.yaw, most_.pitch}));
    }

    [[nodiscard]] Pose turned_towards(const Pose& goal, double dt) const noexcept {
        const auto moved = [dt](double from, double to, double rate) {
            return std::clamp(to, from - rate * dt, from + rate * dt);
        };
        const double yaw = moved(pose_.yaw, goal.yaw, rate_.yaw);
        return {turns_freely() ? wrapped(yaw) : yaw, moved(pose_.pitch, goal.pitch, rate_.pitch)};
    }

    [[nodiscard]] Wide direction() const noexcept { return direction_of(pose_); }

private:
    [[nodiscard]] bool turns_freely() const noexcept {
        return std::abs(most_.yaw - least_.yaw - 2 * pi) <= least_lean;
    }

    [[nodiscard]] static double wrapped(double angle) noexcept {
        return angle - 2 * pi * elementary::nearest_integer(angle / (2 * pi));
    }

    /// Keeps the time of a very slow turn finite.
    [[nodiscard]] static double limited(double seconds) noexcept {
        return (std::min)(seconds, static_cast<double>((std::numeric_limits<T>::max)()) / 4);
    }

    const Mount<Vec>& mount_;
    Pose pose_, least_, most_, rate_;
    Wide forward_;
    Wide left_ = Wide::zero();
    Wide up_ = Wide::zero();
};

template <GlmVector Vec>
[[nodiscard]] Result<> validate_mount(const Mount<Vec>& mount, ScalarOf<Vec> dt) noexcept {
    constexpr auto pi = std::numbers::pi_v<ScalarOf<Vec>>;
    Validation validation;
    validation.finite("forward", mount.forward)
        .finite("up", mount.up)
        .within("yaw", mount.yaw, -2 * pi, 2 * pi)
        .within("pitch", mount.pitch, -pi / 2, pi / 2)
        .above("yaw_rate", mount.yaw_rate, 0)
        .above("pitch_rate", mount.pitch_rate, 0)
        .within("least_yaw", mount.least_yaw, -2 * pi, 2 * pi)
        .within("most_yaw", mount.most_yaw, mount.least_yaw, 2 * pi)
        .within("least_pitch", mount.least_pitch, -pi / 2, pi / 2)
        .within("most_pitch", mount.most_pitch, mount.least_pitch, pi / 2)
        .at_least("tolerance", mount.tolerance, 0)
        .at_least("dt", dt, 0);
    if (!validation.result()) return validation.result();
    return validation.that(Joints<Vec>(mount).has_axes(), "forward and up must not be zero or parallel")
        .result();
}

/// `solve_one(problem)` solves for the target, which is at `target` now. Where that `is_costly`, the wait is
/// not searched for, but taken to be the time that it takes to turn to the present shot.
template <GlmVector Vec, class Solve>
[[nodiscard]] Result<Tracking<Vec>> track_mount(const Problem<Vec>& problem, const Vec& target,
                                                Mount<Vec>& mount, ScalarOf<Vec> dt, bool is_costly,
                                                const Solve& solve_one) {
    using T = ScalarOf<Vec>;
    const Result<> checked = Validation()
                                 .passes(detail::validate_problem(problem))
                                 .passes(detail::validate_mount(mount, dt))
                                 .result();
    if (!checked) return checked.error();
    const Joints<Vec> joints(mount);
    const auto is_reachable = [&](const std::optional<Shot<Vec>>& shot) {
        return shot && joints.is_aimed(joints.pose_for(*shot), *shot);
    };
    const auto shot_after_waiting = [&](double wait) -> std::optional<Shot<Vec>> {
        Problem<Vec> later = problem;
        later.delay += static_cast<T>(wait);
        std::optional<Shot<Vec>> shot = solve_one(later);
        if (!shot || is_reachable(shot)) return shot;
        later.arc = problem.arc == Arc::low ? Arc::high : Arc::low;
        shot = solve_one(later);
        return is_reachable(shot) ? shot : std::nullopt;
    };
    const auto seconds_short = [&](const Shot<Vec>& shot) {
        return joints.seconds_to(joints.pose_for(shot)) - static_cast<double>(dt);
    };

    const auto now = shot_after_waiting(0);
    Tracking<Vec> tracking;
    std::optional<double> wait;
    if (now && (is_costly || seconds_short(*now) <= 0)) {
        wait = (std::max)(seconds_short(*now), 0.0);
    } else if (const double end = longest_wait * joints.longest_turn(); !is_costly) {
        wait = detail::first_wait(end, [&](double seconds) {
            const auto shot = shot_after_waiting(seconds);
            return shot ? seconds_short(*shot) - seconds : 1 + end;
        });
    }
    if (wait) tracking.shot = *wait > 0 ? shot_after_waiting(*wait) : now;
    if (tracking.shot) tracking.wait = static_cast<T>(*wait);

    const auto& wanted = tracking.shot ? tracking.shot : now;
    const Pose pose = joints.turned_towards(
        wanted ? joints.pose_for(*wanted)
               : joints.pose_for(detail::straight_at(target, problem.shooter, joints.direction())),
        dt);
    if (now && joints.is_aimed(pose, *now)) tracking = {true, 0, now};
    mount.yaw = static_cast<T>(pose.yaw);
    if constexpr (dimensions<Vec> == 3) mount.pitch = static_cast<T>(pose.pitch);
    return detail::with_barrel(tracking, problem, joints.direction_of(pose));
}

} // namespace detail

/// Turns the mount for `dt` seconds, each joint at its own rate and never through a stop. It takes the
/// problem's arc, or the other if the stops rule that one out. With no shot, it follows the target.
template <GlmVector Vec>
[[nodiscard]] Result<Tracking<Vec>> track(const Problem<Vec>& problem, Mount<Vec>& mount,
                                          ScalarOf<Vec> dt) noexcept {
    return detail::track_mount(problem, problem.target, mount, dt, false,
                               [](const Problem<Vec>& one) { return intercept::solve(one); });
}

/// The same for a target on `path`, which is asked about times from 0 to the longest turn later than in
/// `solve`.
template <GlmVector Vec>
[[nodiscard]] Result<Tracking<Vec>> track(const Problem<Vec>& problem,
                                          std::type_identity_t<TargetPath<Vec>> path, Mount<Vec>& mount,
                                          ScalarOf<Vec> dt) {
    if (!path) return make_error("path must be given");
    return detail::track_mount(problem, path(0), mount, dt, false,
                               [&](const Problem<Vec>& one) { return intercept::solve(one, path); });
}

/// The same through `surroundings`, with one to four calls of `solve_through`. The wait is an estimate.
template <GlmVector Vec>
[[nodiscard]] Result<Tracking<Vec>> track(const Problem<Vec>& problem, const Surroundings<Vec>& surroundings,
                                          Mount<Vec>& mount, ScalarOf<Vec> dt) {
    if (const Result<> checked = intercept::validate(problem, surroundings); !checked) return checked.error();
    return detail::track_mount(problem, problem.target, mount, dt, true, [&](const Problem<Vec>& one) {
        return intercept::solve_through(one, surroundings);
    });
}

/// The same at a target on `path`, through `surroundings`.
template <GlmVector Vec>
[[nodiscard]] Result<Tracking<Vec>>
track(const Problem<Vec>& problem, std::type_identity_t<TargetPath<Vec>> path,
      const Surroundings<Vec>& surroundings, Mount<Vec>& mount, ScalarOf<Vec> dt) {
    if (!path) return make_error("path must be given");
    if (const Result<> checked = intercept::validate(problem, surroundings); !checked) return checked.error();
    return detail::track_mount(problem, path(0), mount, dt, true, [&](const Problem<Vec>& one) {
        return intercept::solve_through(one, path, surroundings);
    });
}

} // namespace TACTICA_NAMESPACE::intercept
