#pragma once

#include <tactica/combat/detail/solver.hpp>

#include <algorithm>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

TACTICA_DETAIL_HEAVY Report Solver::run(UnitColumns& units, CombatColumns& arms, const Callbacks& callbacks,
                                        const Settings& settings, float dt, const NavigatorRef& navigator,
                                        ExecutorRef executor) {
    const bool has_callables = callbacks.can_target || callbacks.select || callbacks.behave;
    if (has_callables && !callbacks.are_thread_safe) executor = {};
    Report report{.skipped = count_skipped(units.skipped.data(), units.size())};
    roster_.fill(units, arms, settings);
    begin(arms, settings);
    for (std::uint32_t team = 0; team < most_teams; ++team) {
        if (groups_.of_team(team).empty()) continue;
        const Report part = decide(team, units, arms, callbacks, settings, dt, navigator, executor);
        report.fighting += part.fighting;
        report.firing += part.firing;
    }
    return report;
}

TACTICA_DETAIL_HEAVY void Solver::begin(CombatColumns& arms, const Settings& settings) {
    clear_outputs(arms);

    groups_.form(roster_.fighters, settings);
    fog_.begin(groups_);
}

TACTICA_DETAIL_HEAVY Report Solver::decide(std::uint32_t team, UnitColumns& units, CombatColumns& arms,
                                           const Callbacks& callbacks, const Settings& settings, float dt,
                                           const NavigatorRef& navigator, const ExecutorRef& executor) {
    const std::uint32_t enemies = fog_.observe(team, {groups_, roster_.fighters, settings});
    const Front front{settings, units.ids, arms,    callbacks,
                      roster_,  groups_,   enemies, (std::min)(dt, largest_number)};
    engage(front, groups_.of_team(team), executor);
    choose_targets(front, executor);
    steer(front, navigator, arms);
    choose_moves(front, executor);
    if (!navigator.is_open_ground()) slide_along_walls(front, navigator);
    Report report;
    write_outputs(decisions_, roster_.order, units, arms, report);
    return report;
}

} // namespace TACTICA_NAMESPACE::combat::detail
