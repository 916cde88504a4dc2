#pragma once

// Combat's tick on plain columns. Units are put into groups, and each team then decides in turn: which of its
// groups have an enemy near enough to fight, whom each of their units attacks, its way round walls and
// friends, and how it moves.

#include <tactica/combat/detail/manoeuvre.hpp>
#include <tactica/combat/detail/melee.hpp>
#include <tactica/combat/detail/router.hpp>
#include <tactica/combat/detail/slide.hpp>
#include <tactica/combat/detail/targeting.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// It holds only scratch memory, and the order of the ids that it was last given.
class Solver {
public:
    /// How many units there is room for.
    [[nodiscard]] std::size_t room() const noexcept { return room_; }

    void reserve(std::size_t count) { reserve(count, count); }

    /// For units that are all in formations, of which there are at most `formations`.
    void reserve(std::size_t count, std::size_t formations) {
        room_ = (std::max)(room_, count);
        if (formations > engagements_.size()) engagements_.resize(formations);
        roster_.reserve(room());
        groups_.reserve(room(), engagements_.size());
        decisions_.reserve(room());
        fog_.reserve(room());
        router_.reserve(room());
        melee_.reserve(room());
        for (StdVector<std::uint32_t>& list : offered_) list.reserve(room());
    }

    /// Call it before `run` whenever the ids have changed.
    void order_by_id(const UnitIds& ids) { roster_.order.update(ids); }
    /// For a caller that fills it itself, and then calls `begin` and `decide`.
    [[nodiscard]] Roster& roster() noexcept { return roster_; }

    /// Writes the output columns of `arms`, and the wanted velocities of those that leave formation.
    /// There must be room for the units.
    TACTICA_DETAIL_HEAVY Report run(UnitColumns& units, CombatColumns& arms, const Callbacks& callbacks,
                                    const Settings& settings, float dt, const NavigatorRef& navigator,
                                    ExecutorRef executor);

    /// What `run` does once the roster is filled: once for all, and then for each team. A team may also
    /// decide in several parts, chosen by `arms.decides`, each with a navigator of its own.
    TACTICA_DETAIL_HEAVY void begin(CombatColumns& arms, const Settings& settings);
    TACTICA_DETAIL_HEAVY Report decide(std::uint32_t team, UnitColumns& units, CombatColumns& arms,
                                       const Callbacks& callbacks, const Settings& settings, float dt,
                                       const NavigatorRef& navigator, const ExecutorRef& executor);

private:
    void engage(const Front& front, std::span<const Group> groups, const ExecutorRef& executor) {
        for_each_chunk(executor, groups.size(), groups_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) engagements_[i] = Targeting(front).engage(groups[i]);
        });
        decisions_.clear();
        const bool has_orders = front.columns.has_forced_targets;
        for (std::uint32_t group = 0; group < groups.size(); ++group) {
            const bool is_engaged = engagements_[group].foe != nullptr;
            if (!is_engaged && !has_orders) continue;
            for (std::uint32_t slot = groups[group].first; slot < groups[group].end; ++slot) {
                const std::uint32_t ordinal = front.forest().ordinal_at(slot);
                const Fighter& unit = front.fighter(ordinal);
                if (!front.decides(unit)) continue;
                const std::uint32_t forced = front.forced_target(unit);
                if (!is_engaged && forced == nobody) continue;
                decisions_.push_back(
                    {.ordinal = ordinal,
                     .group = group,
                     .target = forced,
                     .is_forced = forced != nobody,
                     .has_orders = forced != nobody,
                     .selects_last = forced == nobody && unit.selection == TargetSelection::focus});
            }
        }
    }

    void for_each_decision(const ExecutorRef& executor, const auto& work) {
        for_each_chunk(executor, decisions_.size(), units_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) work(decisions_[i]);
        });
    }

    /// Units that focus fire choose last and one at a time, since each counts the shots promised before it.
    void choose_targets(const Front& front, const ExecutorRef& executor) {
        const std::size_t fewest_in_task =
            front.callbacks.select ? chunk_count(decisions_.size(), offered_.size()) : 0;
        const std::size_t task_size = (std::max)(units_per_task, fewest_in_task);
        for_each_chunk(executor, decisions_.size(), task_size, [&](std::size_t begin, std::size_t end) {
            StdVector<std::uint32_t>& offered = offered_[begin / task_size % offered_.size()];
            for (std::size_t i = begin; i < end; ++i) {
                const Decision& later = decisions_[(std::min)(i + prefetch_distance, end - 1)];
                detail::prefetch(&front.columns.last_targets[front.roster.order.index_of(later.ordinal)]);
                if (!decisions_[i].selects_last) choose_target(front, decisions_[i], offered);
            }
        });
        for (Decision& decision : decisions_) promise_damage(decision);
        for (Decision& decision : decisions_) {
            if (!decision.selects_last) continue;
            choose_target(front, decision, offered_[0]);
            promise_damage(decision);
        }
    }

    void choose_target(const Front& front, Decision& decision, StdVector<std::uint32_t>& offered) {
        const Fighter& unit = front.fighter(decision.ordinal);
        const Engagement& fight = engagements_[decision.group];
        if (!decision.is_forced) decision.target = Targeting(front).select(unit, fight, offered);
        decision.victim = Firing(front, fight.around, decision).victim(decision.target);
    }

    /// Finds the ways round walls and friends. A unit that turns on another enemy in doing so fires at once.
    void steer(const Front& front, const NavigatorRef& navigator, CombatColumns& arms) {
        const Ground ground{navigator, front.settings.contact_distance};
        const bool finds_ways = !navigator.is_open_ground() && front.settings.searches_per_tick > 0;
        if (arms.has_forced_targets && arms.has_speeds) review_orders(front);
        if (finds_ways) {
            const std::span<Route> routes = arms.has_routes ? arms.routes : std::span<Route>();
            router_.steer(decisions_, {front, ground, engagements_, arms.last_routes, routes});
        }
        if (arms.has_melee) melee_.steer(decisions_, {front, ground, engagements_});
        if (!finds_ways && !arms.has_melee && !arms.has_forced_targets) return;
        for (Decision& decision : decisions_) {
            if (!decision.has_turned || decision.victim != nobody) continue;
            decision.victim =
                Firing(front, engagements_[decision.group].around, decision).victim(decision.target);
            promise_damage(decision);
        }
    }

    void review_orders(const Front& front) {
        for (Decision& decision : decisions_) {
            const Fighter& unit = front.fighter(decision.ordinal);
            if (decision.is_forced && !is_in_range(unit, front.fighter(decision.target)))
                defend_if_hindered(front, engagements_[decision.group].around, decision);
        }
    }

    void promise_damage(const Decision& decision) noexcept {
        if (decision.victim == nobody) return;
        roster_.fighters[decision.victim].unclaimed_health -= roster_.fighters[decision.ordinal].damage;
    }

    void choose_moves(const Front& front, const ExecutorRef& executor) {
        for_each_decision(executor, [&](Decision& decision) {
            if (decision.target == nobody) return;
            const Surroundings& around = engagements_[decision.group].around;
            Manoeuvre(front, around, decision).apply();
        });
    }

    void slide_along_walls(const Front& front, const NavigatorRef& navigator) {
        for (Decision& decision : decisions_) {
            const bool prefers_left = roster_.order.id_of(decision.ordinal) % 2 == 0;
            decision.move.velocity =
                detail::slide(navigator, roster_.fighters[decision.ordinal].position, decision.move,
                              prefers_left, front.settings.wall_distance, front.dt);
        }
    }

    std::size_t room_ = 0;
    Roster roster_;
    Groups groups_;
    Fog fog_;
    /// By group of the current team.
    StdVector<Engagement> engagements_;
    StdVector<Decision> decisions_;
    /// By task, for custom selections.
    std::array<StdVector<std::uint32_t>, most_selecting_tasks> offered_;
    Router router_;
    Melee melee_;
};

} // namespace TACTICA_NAMESPACE::combat::detail

#ifndef TACTICA_COMPILED
#include <tactica/combat/detail/solver.ipp>
#endif
