#pragma once

// A blocked formation tries again once what held it has gone. It cannot see why a member gave up: a fight
// that overrides the member's velocity looks just like a wall. So while any member has given up, it counts
// the *strangers* near those members, which are the units of other teams or, without teams, all but its own.
// Once it is blocked and there are fewer than there were, all try again. Each further try needs fewer than
// the one before, or none, so formations that block each other cannot keep each other going.

#include <tactica/formation/detail/plan/finding_way.hpp>
#include <tactica/formation/detail/together/neighbours.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The ground within sight of the members that have given up, if any has.
[[nodiscard]] inline std::optional<Box> around_given_up(const FormationData& formation) noexcept {
    std::optional<Box> around;
    for (const Member& member : formation.members()) {
        if (!member.has_given_up()) continue;
        if (!around) around = Box{};
        around->include(Box::around(member.body.position, formation.extent().sight()));
    }
    return around;
}

[[nodiscard]] inline std::uint32_t count_strangers(const Entry& own, const Box& box, const UnitColumns& units,
                                                   std::span<const std::uint32_t> teams) noexcept {
    std::uint32_t count = 0;
    for (std::uint32_t row = 0; row < units.size(); ++row) {
        if (units.skipped[row] != 0 || !box.overlaps(Box::around(units.positions.at(row), 0))) continue;
        if (teams.empty() ? !own.formation->table.contains(units.ids[row]) : teams[row] != own.team) ++count;
    }
    return count;
}

/// A count reads every unit, so formations take turns.
[[nodiscard]] inline bool is_due_to_count(const Tick& tick) noexcept {
    const FormationData& formation = tick.formation;
    return tick.dt > 0 && formation.reviews.elapsed + tick.dt >= tuning::review_period &&
           (formation.reviews.count + scramble(formation.members()[0].id)) % tuning::stranger_reviews == 0;
}

inline void retry_if_freed(const Tick& tick, const Entry& own, const UnitColumns& units,
                           std::span<const std::uint32_t> teams) {
    FormationData& formation = tick.formation;
    Strangers& strangers = formation.strangers;
    if (formation.progress.state() == State::arrived) strangers = {};
    if (formation.progress.state() == State::arrived || !is_due_to_count(tick)) return;
    const std::optional<Box> around = around_given_up(formation);
    if (!around) return;
    const std::uint32_t count = count_strangers(own, *around, units, teams);
    // Those that only pass by a formation at rest did not hold it.
    if (!formation.progress.is_still() || strangers.is_stirred)
        strangers.most = (std::max)(strangers.most, count);
    strangers.is_stirred = !formation.progress.is_still();
    if (!formation.progress.is_still() || count >= strangers.most) return;
    if (count != 0 && count >= strangers.at_last_try.value_or(strangers.most)) return;
    strangers = {.at_last_try = count == 0 ? std::nullopt : std::optional(count)};
    if (formation.progress.is_marching()) return formation.orders.start_afresh();
    halt_at(tick, formation.halt.point);
}

} // namespace TACTICA_NAMESPACE::formation::detail
