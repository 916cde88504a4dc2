#pragma once

#include <tactica/core/vector.hpp>
#include <tactica/gravity/detail/schemes.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::gravity {

/// A point that moves.
template <GlmVector Vec>
struct Body {
    /// In metres.
    Vec position = Vec(0);
    /// In metres per second.
    Vec velocity = Vec(0);
};

/// The formula that takes a step.
enum class Method : std::uint8_t {
    /// Classical Runge-Kutta: fourth order, four evaluations a step. An orbit slowly loses energy.
    rk4,
    /// Second order, one evaluation a step. An orbit keeps its energy for good. Drag is only first order.
    leapfrog,
};

template <GlmVector Vec>
class Field;

namespace detail {

/// `sum += term * factor`, through arrays and vectors to whatever has + and *.
template <class State, class T>
void add_scaled(State& sum, const State& term, T factor) {
    if constexpr (std::floating_point<State>) {
        sum += term * static_cast<State>(factor);
    } else if constexpr (GlmVector<State>) {
        sum += term * static_cast<ScalarOf<State>>(factor);
    } else if constexpr (requires { sum + term* factor; }) {
        sum = sum + term * factor;
    } else {
        TACTICA_ASSERT(std::size(sum) == std::size(term));
        for (std::size_t i = 0; i < std::size(sum); ++i) detail::add_scaled(sum[i], term[i], factor);
    }
}

template <class State, class T>
[[nodiscard]] State plus_scaled(State sum, const State& term, T factor) {
    detail::add_scaled(sum, term, factor);
    return sum;
}

template <GlmVector Vec>
[[nodiscard]] bool is_sound(const Body<Vec>& body) noexcept {
    return detail::is_finite(body.position) && detail::is_finite(body.velocity);
}

template <class Scheme, int Stage, GlmVector Vec, class Found>
[[nodiscard]] TACTICA_DETAIL_INLINE Body<Vec> at_stage(const Body<Vec>& start, const Found& found,
                                                       ScalarOf<Vec> dt) noexcept {
    return {Scheme::template position<Stage>(start.position, start.velocity, found, dt),
            Scheme::template velocity<Stage>(start.velocity, found, dt)};
}

template <class Accelerate>
[[nodiscard]] Method method_of([[maybe_unused]] const Accelerate& accelerate) noexcept {
    if constexpr (requires {
                      { accelerate.settings().method } -> std::convertible_to<Method>;
                  }) {
        return accelerate.settings().method;
    } else {
        return Method::rk4;
    }
}

/// One step of one body. The result may not be finite.
template <GlmVector Vec, class T, class Accelerate>
[[nodiscard]] Body<Vec> advanced(const Body<Vec>& body, T time, T dt, Method method,
                                 Accelerate&& accelerate) {
    const auto run = [&]<class Scheme>(Scheme) {
        std::array<Vec, Scheme::stages> found{};
        detail::for_each_stage<Scheme>(time, dt, [&](auto stage, T now) {
            const Body<Vec> probe = detail::at_stage<Scheme, stage()>(body, found, dt);
            found[stage()] = accelerate(probe.position, probe.velocity, now);
        });
        return detail::at_stage<Scheme, Scheme::stages>(body, found, dt);
    };
    return method == Method::leapfrog ? run(Leapfrog()) : run(Rk4());
}

struct FieldAccess {
    /// A Field takes the step itself, as in a batch.
    template <GlmVector Vec, class T, class Accelerate>
    [[nodiscard]] static Body<Vec> advanced(const Body<Vec>& body, T time, T dt, Method method,
                                            Accelerate& accelerate) {
        if constexpr (std::is_same_v<std::remove_const_t<Accelerate>, Field<Vec>>) {
            return accelerate.advanced(body, time, dt, method);
        } else {
            return detail::advanced(body, time, dt, method, accelerate);
        }
    }
};

} // namespace detail

/// One RK4 step of any state, whose rate of change is `derivative(state, time)`. The state is a number, a
/// vector, a type with `a + b` and `a * dt`, or a std::array or std::vector of those. Its numbers are
/// not looked at: a NaN or an overflow spreads as it would in any sum.
template <class State, std::floating_point T, std::invocable<const State&, T> Derivative>
[[nodiscard]] State rk4(const State& state, std::type_identity_t<T> time, T dt, Derivative&& derivative) {
    const T half = dt / 2;
    State sum = derivative(state, time);
    const State second = derivative(detail::plus_scaled(state, sum, half), time + half);
    const State third = derivative(detail::plus_scaled(state, second, half), time + half);
    const State fourth = derivative(detail::plus_scaled(state, third, dt), time + dt);
    detail::add_scaled(sum, second, T(2));
    detail::add_scaled(sum, third, T(2));
    detail::add_scaled(sum, fourth, T(1));
    return detail::plus_scaled(state, sum, dt * (T(1) / 6));
}

/// The body `dt` seconds after `time`, under `acceleration(position, velocity, time)`, which may be a Field.
/// Unless `method` is given, a Field steps by its own and any other callable by RK4. Only a Field
/// has substeps.
/// A body that is not finite, or would not be afterwards, comes back as it is.
template <GlmVector Vec, std::invocable<const Vec&, const Vec&, ScalarOf<Vec>> Accelerate>
[[nodiscard]] Body<Vec> step(const Body<Vec>& body, ScalarOf<Vec> time, ScalarOf<Vec> dt,
                             Accelerate&& acceleration, std::optional<Method> method = {}) {
    if (!detail::is_sound(body)) return body;
    const Method chosen = method.value_or(detail::method_of(acceleration));
    const Body<Vec> next = detail::FieldAccess::advanced(body, time, dt, chosen, acceleration);
    return detail::is_sound(next) ? next : body;
}

} // namespace TACTICA_NAMESPACE::gravity
