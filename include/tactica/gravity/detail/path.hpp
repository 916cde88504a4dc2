#pragma once

// Where a moving thing is at any time: a cubic in time, plus a circle. It is worked out in double and rounded
// once, so that a moon does not wander off its circle however long the game runs.

#include <tactica/core/math.hpp>
#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/integrate.hpp>
#include <tactica/gravity/sources.hpp>

#include <type_traits>

namespace TACTICA_NAMESPACE::gravity::detail {

template <GlmVector Vec>
using PreciseOf = std::conditional_t<dimensions<Vec> == 2, glm::dvec2, glm::dvec3>;

/// A body at both ends of a step.
template <GlmVector Vec>
struct Leg {
    Body<Vec> from, to;
};

template <GlmVector Vec>
class Path {
    using T = ScalarOf<Vec>;
    using Precise = PreciseOf<Vec>;

public:
    Path(const Vec& centre, const Motion<Vec>& motion) noexcept
        : start_(centre), linear_(motion.velocity), quadratic_(Precise(motion.acceleration) * 0.5),
          time_(static_cast<double>(motion.time)) {
        if (motion.angular_velocity != typename Motion<Vec>::Spin(0)) add_circle(motion);
        moves_ = motion.velocity != Vec(0) || motion.acceleration != Vec(0) || rate_ != 0;
    }

    /// The cubic that has the leg's positions and velocities at `time` and `dt` later (Hermite's).
    Path(const Leg<Vec>& leg, T time, T dt) noexcept
        : start_(leg.from.position), linear_(leg.from.velocity), time_(static_cast<double>(time)) {
        if (dt == 0) return;
        const auto length = static_cast<double>(dt);
        const Precise mean = (Precise(leg.to.position) - start_) / length;
        const Precise early = mean - linear_;
        const Precise late = Precise(leg.to.velocity) - mean;
        quadratic_ = (early + early - late) / length;
        cubic_ = (late - early) / length / length;
        if (!detail::is_finite(quadratic_) || !detail::is_finite(cubic_)) quadratic_ = cubic_ = Precise(0);
    }

    [[nodiscard]] bool moves() const noexcept { return moves_; }

    /// Makes `time` the zero of the clock that `at` is given.
    void count_from(T time) noexcept { time_ -= static_cast<double>(time); }

    /// Each axis is held within `limit`, so the result is finite.
    [[nodiscard]] TACTICA_DETAIL_NOINLINE Body<Vec> at(T time, T limit = largest_setting<T>) const noexcept {
        const double t = held(static_cast<double>(time) - time_, largest_setting<double>);
        Precise shift = (linear_ + (quadratic_ + cubic_ * t) * t) * t;
        Precise velocity = linear_ + (quadratic_ + cubic_ * (1.5 * t)) * (2 * t);
        if (rate_ != 0) {
            const double cosine = math::cos(rate_ * t);
            const double sine = math::sin(rate_ * t);
            shift += outward_ * (cosine - 1) + onward_ * sine;
            velocity += (onward_ * cosine - outward_ * sine) * rate_;
        }
        return {rounded(start_ + shift, limit), rounded(velocity, limit)};
    }

private:
    void add_circle(const Motion<Vec>& motion) noexcept {
        const Precise arm = start_ - Precise(motion.pivot);
        if constexpr (dimensions<Vec> == 2) {
            rate_ = static_cast<double>(motion.angular_velocity);
            outward_ = arm;
            onward_ = Precise(-arm.y, arm.x);
        } else {
            const Precise axis = detail::direction_or(Precise(motion.angular_velocity), Precise(0));
            rate_ = detail::dot(Precise(motion.angular_velocity), axis);
            outward_ = arm - axis * detail::dot(arm, axis);
            onward_ = detail::cross(axis, arm);
        }
    }

    [[nodiscard]] static double held(double value, double limit) noexcept {
        return detail::greater(detail::lesser(value, limit), -limit);
    }

    [[nodiscard]] static Vec rounded(Precise v, T limit) noexcept {
        for (int axis = 0; axis < dimensions<Vec>; ++axis)
            v[axis] = held(v[axis], static_cast<double>(limit));
        return Vec(v);
    }

    /// The coefficients of the powers of the seconds since `time_`.
    Precise start_, linear_, quadratic_ = Precise(0), cubic_ = Precise(0);
    /// The circle's radius at `time_`, and a quarter turn later.
    Precise outward_ = Precise(0), onward_ = Precise(0);
    /// Radians per second.
    double rate_ = 0;
    double time_;
    bool moves_ = true;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
