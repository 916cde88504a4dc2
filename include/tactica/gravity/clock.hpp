#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/result.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace TACTICA_NAMESPACE::gravity {

/// How long a Clock's steps are, and how many a frame may take.
struct ClockSettings {
    /// Seconds per step, from 1e-9 to 1e9. Shorter is more accurate and costs more.
    double dt = 0.02;
    /// The most steps that one frame may owe at normal speed, from 1 to 100,000. Time beyond that is dropped,
    /// so that after a stall the game slows down and does not fall further behind.
    int most_steps = 8;
};

/// All that a clock remembers.
struct ClockState {
    /// Steps handed out so far.
    std::uint64_t steps = 0;
    /// The part of a step that has passed since the last one: at least 0 and below 1.
    double blend = 0;
};

/// The steps that one frame owes, numbered from `begin` up to but not including `end`.
struct Steps {
    /// The number of the first. A step starts at its number times `dt` seconds.
    std::uint64_t begin = 0;
    /// One past the last; equal to `begin` if none is owed.
    std::uint64_t end = 0;
    /// Whether `most_steps` made the clock drop time.
    bool is_capped = false;
};

/// Turns frames of any length into steps of one length. Lag and fast-forward change when a step is taken,
/// and never its result.
class Clock {
public:
    /// A clock, or an error that names the bad field. Pass a saved `state` to go on from it.
    [[nodiscard]] static Result<Clock> create(const ClockSettings& settings = {},
                                              const ClockState& state = {}) {
        Clock clock;
        const Result<> result = tactica::detail::Validation()
                                    .passes(clock.set_settings(settings))
                                    .at_least("blend", state.blend, 0)
                                    .that(state.blend < 1, "blend must be below 1, got ", state.blend)
                                    .result();
        if (!result) return result.error();
        clock.state_ = state;
        return clock;
    }

    /// The settings in force.
    [[nodiscard]] const ClockSettings& settings() const noexcept { return settings_; }

    /// Keeps the state. Bad settings are refused, and the old ones stay.
    Result<> set_settings(const ClockSettings& settings) noexcept {
        const Result<> result = tactica::detail::Validation()
                                    .within("dt", settings.dt, 1e-9, 1e9)
                                    .within("most_steps", settings.most_steps, 1, 100'000)
                                    .result();
        if (result) settings_ = settings;
        return result;
    }

    /// What to save, for `create`.
    [[nodiscard]] const ClockState& state() const noexcept { return state_; }

    /// How far to draw things from the state before the last step to the state after it.
    [[nodiscard]] float blend() const noexcept { return static_cast<float>(state_.blend); }

    /// Counts a frame that took `seconds`, played at `speed`: from 0, which pauses, to 10,000. Above 1 the
    /// cap grows with it.
    Result<Steps> advance(double seconds, double speed = 1) noexcept {
        const Result<> result = tactica::detail::Validation()
                                    .at_least("seconds", seconds, 0)
                                    .within("speed", speed, 0, 10'000)
                                    .result();
        if (!result) return result.error();

        const double cap = std::floor(settings_.most_steps * (std::max)(speed, 1.0));
        const double owed = state_.blend + (std::min)(seconds, longest_frame) * speed / settings_.dt;
        const double whole = std::floor(owed);
        const std::uint64_t begin = state_.steps;
        const std::uint64_t end = begin + static_cast<std::uint64_t>((std::min)(whole, cap));
        if (end < begin) return make_error("steps would overflow, from ", begin);
        state_ = {end, owed - whole};
        return Steps{begin, end, whole > cap};
    }

private:
    /// Keeps the sum finite; every cap is reached long before.
    static constexpr double longest_frame = 1e200;

    Clock() = default;

    ClockSettings settings_;
    ClockState state_;
};

} // namespace TACTICA_NAMESPACE::gravity
