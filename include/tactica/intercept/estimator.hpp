#pragma once

// Estimates how a target moves from noisy, irregular sightings. It is a Kalman filter (1960) whose state is
// position, velocity and acceleration, with an acceleration that wanders at random. The noise is the same
// along every axis, so all axes share one covariance.

#include <tactica/intercept/detail/flight.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::intercept {

/// What is known of one target. This is all its state: copy it to save it, and start a new one for a new
/// target.
template <GlmVector Vec>
struct Estimator {
    /// The standard deviation of a sighting along each axis, in metres; 0 or more.
    ScalarOf<Vec> noise = static_cast<ScalarOf<Vec>>(0.5);
    /// About how much the target's acceleration changes in a second, in metres per second squared; above 0.
    /// More follows a dodge sooner, and less smooths out more noise.
    ScalarOf<Vec> agility = 3;
    /// The fastest that the target turns, in radians per second; 0 or more. Above 0, a turn is expected to go
    /// on as a circle, as an aircraft's does. At 0 no turn is: the acceleration stays as it is, as in a fall.
    ScalarOf<Vec> sharpest_turn = 0;

    /// Where the target is thought to be now, in metres. `observe` writes this and all that follows.
    Vec position = Vec(0);
    /// Its estimated velocity, in metres per second.
    Vec velocity = Vec(0);
    /// Its estimated acceleration, in metres per second squared.
    Vec acceleration = Vec(0);
    /// How many there have been. The position means something after one, and the velocity after two.
    std::uint32_t sightings = 0;
    /// Seconds since the last sighting.
    ScalarOf<Vec> unseen = 0;
    /// Of the errors in position, velocity and acceleration along any one axis.
    std::array<std::array<double, 3>, 3> covariance{};
};

namespace detail {

using Matrix3 = std::array<std::array<double, 3>, 3>;

template <GlmVector Vec>
[[nodiscard]] Result<> validate_estimator(const Estimator<Vec>& estimator) noexcept {
    Validation validation;
    validation.at_least("noise", estimator.noise, 0)
        .above("agility", estimator.agility, 0)
        .at_least("sharpest_turn", estimator.sharpest_turn, 0)
        .finite("position", estimator.position)
        .finite("velocity", estimator.velocity)
        .finite("acceleration", estimator.acceleration)
        .at_least("unseen", estimator.unseen, 0);
    for (const auto& row : estimator.covariance) {
        for (const double& entry : row) validation.finite("covariance", entry);
    }
    return validation.result();
}

/// A valid estimator, in double.
template <GlmVector Vec>
class Filter {
    using Wide = Precise<dimensions<Vec>>;

public:
    explicit Filter(const Estimator<Vec>& estimator) noexcept
        : state_{Wide::broadcast(estimator.position), Wide::broadcast(estimator.velocity),
                 Wide::broadcast(estimator.acceleration)},
          covariance_(estimator.covariance), noise_(estimator.noise), agility_(estimator.agility),
          sharpest_turn_(estimator.sharpest_turn) {}

    [[nodiscard]] Wide position_after(double time) const noexcept { return mixed(transition(time)[0]); }

    void advance(double dt) noexcept {
        const Matrix3 change = transition(dt);
        state_ = {mixed(change[0]), mixed(change[1]), mixed(change[2])};
        // A jolt to the acceleration s seconds ago has moved the three parts by s^2 / 2, s and 1.
        const std::array<double, 3> reach{dt * dt / 2, dt, 1};
        const Matrix3 before = covariance_;
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = i; j < 3; ++j) {
                double sum = agility_ * agility_ * dt * reach[i] * reach[j] / static_cast<double>(5 - i - j);
                for (std::size_t k = 0; k < 9; ++k)
                    sum += change[i][k / 3] * before[k / 3][k % 3] * change[j][k % 3];
                covariance_[i][j] = covariance_[j][i] = sum;
            }
        }
    }

    /// Takes the second sighting, `gap` seconds after the first, with nothing assumed about the velocity.
    void start(const Wide& sighting, double gap) noexcept {
        state_ = {sighting, (sighting - state_[0]) * (1 / gap), Wide::zero()};
        const double seen = noise_ * noise_;
        const double unknown = (first_acceleration * agility_) * (first_acceleration * agility_);
        covariance_ = {{{seen, seen / gap, 0},
                        {seen / gap, 2 * seen / gap / gap + unknown * gap * gap / 4, unknown * gap / 2},
                        {0, unknown * gap / 2, unknown}}};
    }

    void correct(const Wide& sighting) noexcept {
        const std::array<double, 3> shared = covariance_[0];
        const double variance = shared[0] + noise_ * noise_;
        if (!(variance > 0)) {
            state_[0] = sighting;
            return;
        }
        const Wide surprise = sighting - state_[0];
        for (std::size_t i = 0; i < 3; ++i) {
            const double gain = shared[i] / variance;
            state_[i] += surprise * gain;
            // The first row is written so that it keeps its digits after a long gap.
            for (std::size_t j = i; j < 3; ++j)
                covariance_[i][j] = covariance_[j][i] =
                    i == 0 ? shared[j] * (noise_ * noise_ / variance) : covariance_[i][j] - gain * shared[j];
            covariance_[i][i] = (std::max)(covariance_[i][i], 0.0);
        }
    }

    /// Says whether all was in range; if not, it stores nothing.
    [[nodiscard]] bool store(Estimator<Vec>& estimator) const noexcept {
        for (std::size_t i = 0; i < 3; ++i) {
            if (!detail::fits<Vec>(state_[i]) || !detail::is_finite(Precise<3>{covariance_[i]})) return false;
        }
        estimator.position = detail::narrowed<Vec>(state_[0]);
        estimator.velocity = detail::narrowed<Vec>(state_[1]);
        estimator.acceleration = detail::narrowed<Vec>(state_[2]);
        estimator.covariance = covariance_;
        return true;
    }

private:
    [[nodiscard]] Wide mixed(const std::array<double, 3>& shares) const noexcept {
        return state_[0] * shares[0] + state_[1] * shares[1] + state_[2] * shares[2];
    }

    /// How fast the velocity is turning, in radians per second.
    [[nodiscard]] double turning() const noexcept {
        const double speed = sharpest_turn_ > 0 ? detail::size_of(state_[1]) : 0;
        if (speed == 0) return 0;
        const Wide heading = detail::unit_or(state_[1], state_[1]);
        return (std::min)(sharpest_turn_,
                          detail::size_of(state_[2] - heading * detail::dot(heading, state_[2])) / speed);
    }

    /// Each part of the state after `time`, in shares of the present parts. On a circle the acceleration
    /// changes by -turning^2 times the velocity; with no turning, that gives a parabola.
    [[nodiscard]] Matrix3 transition(double time) const noexcept {
        const double rate = turning();
        if (rate == 0) return {{{1, time, time * time / 2}, {0, 1, time}, {0, 0, 1}}};
        const double cosine = math::cos(rate * time);
        const double along = math::sin(rate * time) / rate;
        const double half = math::sin(rate * time / 2) / rate;
        return {{{1, along, 2 * half * half}, {0, cosine, along}, {0, -rate * rate * along, cosine}}};
    }

    std::array<Wide, 3> state_;
    Matrix3 covariance_;
    double noise_, agility_, sharpest_turn_;
};

} // namespace detail

/// Moves the estimate on by `dt` seconds, and then takes in a `sighting` of where the target is, if there is
/// one. An estimate that is an hour old, or no longer finite, is forgotten and starts again at a sighting.
template <GlmVector Vec>
[[nodiscard]] Result<> observe(Estimator<Vec>& estimator,
                               const std::type_identity_t<std::optional<Vec>>& sighting,
                               ScalarOf<Vec> dt) noexcept {
    using Wide = detail::Precise<detail::dimensions<Vec>>;
    const Result<> checked = detail::Validation()
                                 .passes(detail::validate_estimator(estimator))
                                 .finite("sighting", sighting.value_or(Vec(0)))
                                 .at_least("dt", dt, 0)
                                 .result();
    if (!checked) return checked;
    const double gap = detail::elementary::saturated<ScalarOf<Vec>>(static_cast<double>(estimator.unseen) +
                                                                    static_cast<double>(dt));
    detail::Filter<Vec> filter(estimator);
    const bool starts = sighting && estimator.sightings == 1 && gap > 0;
    const bool is_running = estimator.sightings > 1;
    if (starts) filter.start(Wide::broadcast(*sighting), gap);
    if (is_running) filter.advance(dt);
    if (is_running && sighting) filter.correct(Wide::broadcast(*sighting));
    const bool goes_on =
        gap < detail::longest_unseen && (starts || is_running ? filter.store(estimator) : !sighting);
    if (!goes_on)
        estimator = {estimator.noise, estimator.agility, estimator.sharpest_turn,
                     sighting.value_or(estimator.position)};
    estimator.unseen = sighting ? 0 : static_cast<ScalarOf<Vec>>(gap);
    if (sighting && estimator.sightings < UINT32_MAX) ++estimator.sightings;
    return {};
}

/// Where the target is expected to be, as a TargetPath. It holds a copy of the estimate. An estimator that
/// `observe` would refuse gives a path that stays at its `position`.
template <GlmVector Vec>
[[nodiscard]] auto path_of(const Estimator<Vec>& estimator) noexcept {
    const detail::Filter<Vec> filter(
        detail::validate_estimator(estimator) ? estimator : Estimator<Vec>{.position = estimator.position});
    return [filter, start = estimator.position](ScalarOf<Vec> time) {
        const auto position = filter.position_after(time);
        return detail::is_finite(position) ? detail::saturated<Vec>(position) : start;
    };
}

} // namespace TACTICA_NAMESPACE::intercept
