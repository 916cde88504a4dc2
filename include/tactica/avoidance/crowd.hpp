#pragma once

#include <tactica/avoidance/detail/columns.hpp>
#include <tactica/avoidance/detail/solver.hpp>
#include <tactica/avoidance/settings.hpp>
#include <tactica/avoidance/units.hpp>
#include <tactica/avoidance/walls.hpp>
#include <tactica/core/debug_shape.hpp>
#include <tactica/core/executor.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::avoidance {

/// Turns wanted velocities into safe ones. It holds settings and scratch memory, and remembers nothing about
/// a unit, so there is nothing to save.
class Crowd {
public:
    /// A crowd with these settings. One that is out of range is refused.
    [[nodiscard]] static Result<Crowd> create(const Settings& settings = {}) {
        Crowd crowd;
        if (const Result<> set = crowd.set_settings(settings); !set) return set.error();
        return crowd;
    }

    /// The settings in use.
    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }

    /// Replaces the settings from the next step on. If one is out of range, none is changed.
    Result<> set_settings(const Settings& settings) noexcept {
        const Result<> valid = detail::validate(settings);
        if (valid) settings_ = settings;
        return valid;
    }

    /// After this, no step of up to `count` units allocates, unless `neighbour_cap` is raised.
    TACTICA_DETAIL_HEAVY void reserve(std::size_t count);

    /// Writes each unit's velocity for the next `dt` seconds; the engine then moves it by velocity times
    /// `dt`. A `dt` of 0 changes nothing. Takes up to 4,194,304 units.
    TACTICA_DETAIL_HEAVY Result<Report> step(const Units& units, float dt, const Walls& walls = {},
                                             ExecutorRef executor = {});

    /// Gives a `neighbour` line from each unit to each one that it avoided in the last step, where they stood
    /// then. A step that is refused, or has a `dt` of 0, leaves the lines as they were.
    void draw(DebugDraw show) const { solver_.draw(show); }

private:
    Crowd() = default;

    Settings settings_;
    detail::UnitColumns units_;
    detail::CrowdColumns extras_;
    detail::Solver solver_;
};

} // namespace TACTICA_NAMESPACE::avoidance

#ifndef TACTICA_COMPILED
#include <tactica/avoidance/crowd.ipp>
#endif
