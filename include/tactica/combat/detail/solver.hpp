#pragma once

// Combat's tick on plain columns. Units are put into groups, and each team then decides in turn: which of its
// groups have an enemy near enough to fight, whom each of their units attacks, and how it moves.

#include <tactica/combat/detail/manoeuvre.hpp>
#include <tactica/combat/detail/slide.hpp>
#include <tactica/combat/detail/targeting.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// It holds only scratch memory, and the order of the ids that it was last given.
class Solver {
public:
    /// How many units there is room for.
    [[nodiscard]] std::size_t room() const noexcept { return engagements_.size(); }

    void reserve(std::size_t count) {
        if (count > room()) engagements_.resize(count);
        roster_.reserve(room());
        groups_.reserve(room());
        active_.reserve(room());
        offered_.reserve(room());
    }

    /// Call it before `run` whenever the ids have changed.
    void order_by_id(const UnitIds& ids) { roster_.order_by_id(ids); }

    /// Writes `targets`, `firing_at` and `keeps_formation`, and the wanted velocities of those that do not.
    /// There must be room for the units.
    TACTICA_DETAIL_HEAVY Report run(UnitColumns& units, CombatColumns& arms, const Callbacks& callbacks,
                                    const Settings& settings, float dt, const NavigatorRef& navigator,
                                    ExecutorRef executor);

private:
    /// A unit of the current team that has something to decide.
    struct Active {
        std::uint32_t ordinal;
        std::uint32_t group;
        bool is_forced;
    };

    void engage(const Front& front, std::span<const Group> groups, const ExecutorRef& executor) {
        for_each_chunk(executor, groups.size(), groups_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) engagements_[i] = Targeting(front).engage(groups[i]);
        });
        active_.clear();
        const bool has_orders = front.columns.has_forced_targets;
        for (std::uint32_t group = 0; group < groups.size(); ++group) {
            const bool is_engaged = engagements_[group].foe != nullptr;
            if (!is_engaged && !has_orders) continue;
            for (std::uint32_t slot = groups[group].first; slot < groups[group].end; ++slot) {
                const std::uint32_t ordinal = front.forest().ordinal_at(slot);
                const std::uint32_t forced = front.forced_target(front.fighter(ordinal));
                roster_.decisions[ordinal].target = forced;
                if (is_engaged || forced != nobody) active_.push_back({ordinal, group, forced != nobody});
            }
        }
    }

    void for_each_active(const ExecutorRef& executor, const auto& work) const {
        for_each_chunk(executor, active_.size(), units_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) work(active_[i]);
        });
    }

    /// Units that focus fire choose last and one at a time, since each counts the shots promised before it.
    void choose_targets(const Front& front, const ExecutorRef& executor) {
        const auto chooses_last = [&](const Active& active) {
            return front.fighter(active.ordinal).selection == TargetSelection::focus && !active.is_forced;
        };
        for_each_active(executor, [&](const Active& active) {
            if (!chooses_last(active)) choose_target(front, active);
        });
        for (const Active& active : active_) promise_damage(active.ordinal);
        for (const Active& active : active_) {
            if (!chooses_last(active)) continue;
            choose_target(front, active);
            promise_damage(active.ordinal);
        }
    }

    void choose_target(const Front& front, const Active& active) {
        const Targeting targeting(front);
        const Fighter& unit = front.fighter(active.ordinal);
        const Engagement& fight = engagements_[active.group];
        Decision& decision = roster_.decisions[active.ordinal];
        if (!active.is_forced) decision.target = targeting.select(unit, fight, offered_);
        decision.victim = targeting.victim(unit, decision.target, active.is_forced, fight.around);
    }

    void promise_damage(std::uint32_t ordinal) noexcept {
        const std::uint32_t victim = roster_.decisions[ordinal].victim;
        if (victim != nobody) roster_.fighters[victim].unclaimed_health -= roster_.fighters[ordinal].damage;
    }

    void choose_moves(const Front& front, const ExecutorRef& executor) {
        for_each_active(executor, [&](const Active& active) {
            Decision& decision = roster_.decisions[active.ordinal];
            if (decision.target == nobody) return;
            const Surroundings& around = engagements_[active.group].around;
            Manoeuvre(front, around, active.ordinal, decision, active.is_forced).apply(decision);
        });
    }

    void slide_along_walls(const Front& front, const NavigatorRef& navigator) {
        for (const Active& active : active_) {
            Decision& decision = roster_.decisions[active.ordinal];
            const bool prefers_left = roster_.id_of(active.ordinal) % 2 == 0;
            decision.velocity = detail::slide(navigator, roster_.fighters[active.ordinal].position, decision,
                                              prefers_left, front.settings.wall_distance, front.dt);
        }
    }

    Roster roster_;
    Groups groups_;
    /// By group of the current team.
    StdVector<Engagement> engagements_;
    StdVector<Active> active_;
    StdVector<std::uint32_t> offered_;
};

} // namespace TACTICA_NAMESPACE::combat::detail

#ifndef TACTICA_COMPILED
#include <tactica/combat/detail/solver.ipp>
#endif
