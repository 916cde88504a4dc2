#pragma once

// The integration schemes, cut into stages so that a single step, a batch and bodies that attract one another
// run the same arithmetic. `V` is a GLM vector or a LaneVector. Before each stage `position` and `velocity`
// say where the acceleration is wanted, and after the last they are the result.

#include <tactica/core/vector.hpp>

#include <type_traits>

namespace TACTICA_NAMESPACE::gravity::detail {

using namespace tactica::detail;

template <class V>
struct Rk4 {
    static constexpr int stages = 4;

    V position, velocity;
    V start_position, start_velocity;
    V velocity_sum, acceleration_sum;

    /// How far through the step a stage looks.
    [[nodiscard]] static constexpr float share(int stage) noexcept {
        return stage == 0 ? 0.0f : stage == 3 ? 1.0f : 0.5f;
    }

    template <class T>
    TACTICA_DETAIL_INLINE void begin(const V& from, const V& moving, T /*dt*/) noexcept {
        position = start_position = from;
        velocity = start_velocity = moving;
    }

    template <int Stage, class T>
    TACTICA_DETAIL_INLINE void take(const V& acceleration, T dt) noexcept {
        if constexpr (Stage == 0) {
            velocity_sum = velocity;
            acceleration_sum = acceleration;
        } else if constexpr (Stage < 3) {
            velocity_sum += velocity + velocity;
            acceleration_sum += acceleration + acceleration;
        }
        if constexpr (Stage < 3) {
            const T ahead = dt * T(share(Stage + 1));
            position = start_position + velocity * ahead;
            velocity = start_velocity + acceleration * ahead;
        } else {
            const T sixth = dt * (T(1) / 6);
            position = start_position + (velocity_sum + velocity) * sixth;
            velocity = start_velocity + (acceleration_sum + acceleration) * sixth;
        }
    }
};

/// Drift, kick, drift.
template <class V>
struct Leapfrog {
    static constexpr int stages = 1;

    V position, velocity;

    [[nodiscard]] static constexpr float share(int /*stage*/) noexcept { return 0.5f; }

    template <class T>
    TACTICA_DETAIL_INLINE void begin(const V& from, const V& moving, T dt) noexcept {
        position = from + moving * (dt / 2);
        velocity = moving;
    }

    template <int Stage, class T>
    TACTICA_DETAIL_INLINE void take(const V& acceleration, T dt) noexcept {
        velocity += acceleration * dt;
        position += velocity * (dt / 2);
    }
};

/// Calls `visit(stage, time of that stage)` in order; `stage()` is a constant.
template <class Scheme, int Stage = 0, class T, class Visit>
TACTICA_DETAIL_INLINE void for_each_stage(T time, T dt, const Visit& visit) {
    visit(std::integral_constant<int, Stage>(), time + dt * T(Scheme::share(Stage)));
    if constexpr (Stage + 1 < Scheme::stages) detail::for_each_stage<Scheme, Stage + 1>(time, dt, visit);
}

template <class Scheme>
[[nodiscard]] bool is_sound(const Scheme& scheme) noexcept {
    return detail::is_finite(scheme.position) && detail::is_finite(scheme.velocity);
}

} // namespace TACTICA_NAMESPACE::gravity::detail
