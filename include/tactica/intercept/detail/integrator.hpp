#pragma once

// Flies one shot through its surroundings. A continuous flight takes steps of the Dormand-Prince 5(4) pair
// (1980), each as long as its error allows. A flight under a fixed time step takes the engine's own steps.

#include <tactica/intercept/detail/flight.hpp>
#include <tactica/intercept/surroundings.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::intercept::detail {

template <int Dimensions>
struct ShotState {
    Precise<Dimensions> position, velocity;
    /// Seconds since firing.
    double time;
};

enum class Care : std::uint8_t {
    /// Continuous, and only good enough to tell where to search.
    rough,
    continuous,
    /// In the engine's steps, if the problem has a time step.
    exact,
};

namespace dormand_prince {
inline constexpr std::array<double, 6> times{1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
/// The last row is the step itself, so its slope is also the first of the next step.
inline constexpr std::array<std::array<double, 7>, 6> weights{{
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
}};
inline constexpr std::array<double, 7> errors{71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                              -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
} // namespace dormand_prince

template <GlmVector Vec>
class Integrator {
public:
    using Wide = Precise<dimensions<Vec>>;
    using State = ShotState<dimensions<Vec>>;
    /// Sees the state after each step, and can end the flight by returning false.
    using Watcher = FunctionRef<bool(const State&)>;

    /// `most_steps` limits each continuous flight, and the budget all flights together.
    Integrator(const Flight<dimensions<Vec>>& flight, const Surroundings<Vec>& surroundings,
               int most_steps) noexcept
        : flight_(flight), surroundings_(surroundings), most_steps_(most_steps),
          budget_(surroundings.budget) {}

    [[nodiscard]] bool is_spent() const noexcept { return budget_ == 0; }

    /// The state after `duration`, unless the shot is lost or stopped on the way.
    std::optional<State> fly(const State& start, double duration, Care care, const Watcher& watch = {}) {
        if (!is_in_range(start)) return std::nullopt;
        const auto end =
            care == Care::exact && flight_.scene.time_step > 0
                ? fly_in_fixed_steps(start, duration, watch)
                : fly_continuously(start, duration, care == Care::rough ? rough_error : fine_error, watch);
        return end && is_in_range(*end) ? end : std::nullopt;
    }

    /// What the caller's clock says, `time` after firing.
    [[nodiscard]] ScalarOf<Vec> clock_at(double time) const noexcept {
        return elementary::saturated<ScalarOf<Vec>>(static_cast<double>(surroundings_.time) +
                                                    flight_.scene.delay + time);
    }

    /// Gravity and the caller's own acceleration.
    [[nodiscard]] std::optional<Wide> pull_at(const State& state) {
        if (is_spent()) return std::nullopt;
        --budget_;
        if (!is_in_range(state)) return std::nullopt;
        if (!surroundings_.acceleration) return flight_.scene.gravity;
        const Vec own =
            surroundings_.acceleration(detail::narrowed<Vec>(state.position),
                                       detail::narrowed<Vec>(state.velocity), clock_at(state.time));
        if (!detail::is_finite(own)) return std::nullopt;
        return flight_.scene.gravity + Wide::broadcast(own);
    }

private:
    using Slopes = std::array<Wide, 7>;

    /// A step that is too long can explode. This stops it while its squares are still finite.
    [[nodiscard]] static bool is_in_range(const State& state) noexcept {
        constexpr double largest = sizeof(ScalarOf<Vec>) == 4 ? 0x1p120 : 0x1p250;
        const double size =
            detail::dot(state.position, state.position) + detail::dot(state.velocity, state.velocity);
        return detail::is_finite(size) && size < largest * largest;
    }

    /// All but the damping.
    [[nodiscard]] std::optional<Wide> acceleration_at(const State& state) {
        const auto pull = pull_at(state);
        if (!pull || surroundings_.drag == 0) return pull;
        const Wide airspeed = state.velocity - Wide::broadcast(surroundings_.wind);
        return *pull - airspeed * (static_cast<double>(surroundings_.drag) * detail::size_of(airspeed));
    }

    [[nodiscard]] std::optional<State> fly_in_fixed_steps(State state, double duration,
                                                          const Watcher& watch) {
        const double step = flight_.scene.time_step;
        for (double count = 1; state.time < duration; ++count) {
            const auto acceleration = acceleration_at(state);
            if (!acceleration) return std::nullopt;
            const double time = (std::min)(count * step, duration);
            state.velocity =
                state.velocity * flight_.motion.kept + *acceleration * (flight_.motion.gravity_kept * step);
            state.position += state.velocity * (time - state.time);
            state.time = time;
            if (watch && !(is_in_range(state) && watch(state))) return std::nullopt;
        }
        return state;
    }

    [[nodiscard]] std::optional<State> fly_continuously(State state, double duration, double error_share,
                                                        const Watcher& watch) {
        Slopes velocities{};
        Slopes accelerations{};
        if (!take_slope(state, velocities[0], accelerations[0])) return std::nullopt;
        const double longest = duration / (watch ? chords_per_arc : fewest_flight_steps);
        double stride = longest;
        for (int count = 0; state.time < duration; ++count) {
            if (count == most_steps_ || is_spent()) return std::nullopt;
            // The last step takes in what rounding would leave over.
            const double time = state.time + 1.01 * stride < duration ? state.time + stride : duration;
            stride = time - state.time;
            const auto next = stepped(state, time, velocities, accelerations);
            if (!next) {
                stride /= most_stride_change;
                continue;
            }
            const double error =
                stride * (detail::size_of(weighted(velocities, dormand_prince::errors, 7)) +
                          detail::size_of(weighted(accelerations, dormand_prince::errors, 7)) * duration);
            const double allowed =
                error_share * duration * (detail::size_of(state.velocity) + detail::size_of(next->velocity));
            stride = (std::min)(stride * stride_change(error, allowed), longest);
            if (!(error <= allowed)) continue;
            state = *next;
            velocities[0] = velocities[6];
            accelerations[0] = accelerations[6];
            if (watch && !watch(state)) return std::nullopt;
        }
        return state;
    }

    [[nodiscard]] bool take_slope(const State& state, Wide& velocity, Wide& acceleration) {
        const auto undamped = acceleration_at(state);
        if (!undamped) return false;
        velocity = state.velocity;
        acceleration = *undamped - state.velocity * flight_.motion.damping;
        return true;
    }

    /// One step to `time`. The first slopes are given, and it fills in the others.
    [[nodiscard]] std::optional<State> stepped(const State& from, double time, Slopes& velocities,
                                               Slopes& accelerations) {
        const double stride = time - from.time;
        State stage = from;
        for (std::size_t i = 1; i < velocities.size(); ++i) {
            const auto& weights = dormand_prince::weights[i - 1];
            stage = {from.position + weighted(velocities, weights, i) * stride,
                     from.velocity + weighted(accelerations, weights, i) * stride,
                     from.time + dormand_prince::times[i - 1] * stride};
            if (!take_slope(stage, velocities[i], accelerations[i])) return std::nullopt;
        }
        stage.time = time;
        return stage;
    }

    [[nodiscard]] static Wide weighted(const Slopes& slopes, const std::array<double, 7>& weights,
                                       std::size_t count) noexcept {
        Wide sum = slopes[0] * weights[0];
        for (std::size_t i = 1; i < count; ++i) sum += slopes[i] * weights[i];
        return sum;
    }

    /// The error grows as the fifth power of the stride. A fourth root is near enough, and the same
    /// everywhere.
    [[nodiscard]] static double stride_change(double error, double allowed) noexcept {
        if (!detail::is_finite(error)) return 1 / most_stride_change;
        if (error == 0) return most_stride_change;
        return std::clamp(stride_safety * std::sqrt(std::sqrt(allowed / error)), 1 / most_stride_change,
                          most_stride_change);
    }

    const Flight<dimensions<Vec>>& flight_;
    const Surroundings<Vec>& surroundings_;
    int most_steps_;
    int budget_;
};

} // namespace TACTICA_NAMESPACE::intercept::detail
