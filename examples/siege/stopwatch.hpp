#pragma once

// Where the time of World::step goes. An engine would open a zone of its own profiler in `begin`.

#include <tactica/rts.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <utility>

namespace siege {

class Stopwatch {
public:
    void begin(tactica::rts::Phase phase) {
        const double lap = take_lap();
        if (phase != tactica::rts::Phase::read) add(lap);
        phase_ = static_cast<std::size_t>(phase);
    }

    /// Call it as soon as the step returns.
    void end(const tactica::rts::Report& report) {
        add(take_lap());
        for (std::size_t phase = 0; phase < work_.size(); ++phase)
            work_[phase] += static_cast<double>(report.work[phase]);
        ++steps_;
    }

    void print() const {
        std::printf("A step took %.3f ms on average:\n  %-12s %8s %6s %8s\n", total_ / steps_, "phase", "ms",
                    "share", "units");
        for (std::size_t phase = 0; phase < times_.size(); ++phase) {
            std::printf("  %-12s %8.3f %5.0f%% %8.0f\n", name_of(static_cast<tactica::rts::Phase>(phase)),
                        times_[phase] / steps_, 100 * times_[phase] / total_, work_[phase] / steps_);
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    /// In milliseconds, as are all the times here.
    double take_lap() {
        const Clock::time_point start = std::exchange(last_, Clock::now());
        return std::chrono::duration<double, std::milli>(last_ - start).count();
    }

    void add(double lap) {
        times_[phase_] += lap;
        total_ += lap;
    }

    Clock::time_point last_;
    std::size_t phase_ = 0;
    std::array<double, tactica::rts::phase_count> times_{};
    std::array<double, tactica::rts::phase_count> work_{};
    double total_ = 0;
    double steps_ = 0;
};

} // namespace siege
