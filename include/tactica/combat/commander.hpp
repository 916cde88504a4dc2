#pragma once

#include <tactica/combat/detail/solver.hpp>
#include <tactica/combat/settings.hpp>
#include <tactica/combat/units.hpp>
#include <tactica/core/debug_shape.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/navigator.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::combat {

/// Decides for every unit whom to attack, whether to fire and how to move; the game applies the damage.
/// It holds settings and scratch memory, and remembers nothing between ticks.
class Commander {
public:
    /// A commander with these settings. One that is out of range is refused.
    [[nodiscard]] static Result<Commander> create(const Settings& settings = {}) {
        Commander commander;
        if (const Result<> set = commander.set_settings(settings); !set) return set.error();
        return commander;
    }

    /// The settings in use.
    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }

    /// Replaces the settings from the next step on. If one is out of range, none is changed.
    Result<> set_settings(const Settings& settings) noexcept {
        const Result<> valid = detail::validate(settings);
        if (valid) settings_ = settings;
        return valid;
    }

    /// After this, ticks of up to `count` units allocate nothing.
    TACTICA_DETAIL_HEAVY void reserve(std::size_t count);

    /// Writes each unit's target, whom it fires at and, if it leaves its formation, its wanted velocity. `dt`
    /// is the time until the next tick, in seconds. With a navigator, units find their way round walls.
    TACTICA_DETAIL_HEAVY Result<Report> step(const Units& units, float dt, NavigatorRef navigator = {},
                                             ExecutorRef executor = {});

    /// Gives a `target` line from each unit to its target in the last step, where they stood then. If that
    /// step had `routes`, it also gives `path` lines along them. After a refused step it gives nothing.
    TACTICA_DETAIL_HEAVY void draw(DebugDraw show) const;

private:
    Commander() = default;

    /// Checks the input, and fills the columns.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<> read(const Units& units, float dt);

    Settings settings_;
    detail::UnitColumns units_;
    detail::CombatColumns arms_;
    detail::Solver solver_;
};

} // namespace TACTICA_NAMESPACE::combat

#ifndef TACTICA_COMPILED
#include <tactica/combat/commander.ipp>
#endif
