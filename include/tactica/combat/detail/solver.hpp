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
    [[nodiscard]] std::size_t room() const noexcept { return engagements_.size(); }

    void reserve(std::size_t count) {
        if (count > room()) engagements_.resize(count);
        roster_.reserve(room());
        groups_.reserve(room());
        active_.reserve(room());
        fog_.reserve(room());
        router_.reserve(room());
        melee_.reserve(room());
        for (StdVector<std::uint32_t>& list : offered_) list.reserve(room());
    }

    /// Call it before `run` whenever the ids have changed.
    void order_by_id(const UnitIds& ids) { roster_.order.update(ids); }

    /// Writes `targets`, `firing_at` and `keeps_formation`, and the wanted velocities of those that do not.
    /// There must be room for the units.
    TACTICA_DETAIL_HEAVY Report run(UnitColumns& units, CombatColumns& arms, const Callbacks& callbacks,
                                    const Settings& settings, float dt, const NavigatorRef& navigator,
                                    ExecutorRef executor);

private:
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
        const auto selects_by = [&](TargetSelection selection, const Active& active) {
            return front.fighter(active.ordinal).selection == selection && !active.is_forced;
        };
        const std::size_t fewest_in_task =
            front.callbacks.select ? chunk_count(active_.size(), offered_.size()) : 0;
        const std::size_t task_size = (std::max)(units_per_task, fewest_in_task);
        for_each_chunk(executor, active_.size(), task_size, [&](std::size_t begin, std::size_t end) {
            StdVector<std::uint32_t>& offered = offered_[begin / task_size % offered_.size()];
            for (std::size_t i = begin; i < end; ++i) {
                if (!selects_by(TargetSelection::focus, active_[i]))
                    choose_target(front, active_[i], offered);
            }
        });
        for (const Active& active : active_) promise_damage(active.ordinal);
        for (const Active& active : active_) {
            if (!selects_by(TargetSelection::focus, active)) continue;
            choose_target(front, active, offered_[0]);
            promise_damage(active.ordinal);
        }
    }

    void choose_target(const Front& front, const Active& active, StdVector<std::uint32_t>& offered) {
        const Fighter& unit = front.fighter(active.ordinal);
        const Engagement& fight = engagements_[active.group];
        Decision& decision = roster_.decisions[active.ordinal];
        if (!active.is_forced) decision.target = Targeting(front).select(unit, fight, offered);
        decision.victim = Firing(front, fight.around, active).victim(decision.target);
    }

    /// A unit that has turned on another enemy fires at once.
    void steer(const Front& front, const NavigatorRef& navigator, CombatColumns& arms) {
        const Ground ground{navigator, front.settings.contact_distance};
        const bool finds_ways = !navigator.is_open_ground() && front.settings.searches_per_tick > 0;
        if (arms.has_forced_targets && arms.has_speeds) review_orders(front);
        if (finds_ways) {
            const std::span<Route> routes = arms.has_routes ? arms.routes : std::span<Route>();
            router_.steer(active_, {front, ground, engagements_, roster_.decisions, routes});
        }
        if (arms.has_melee) melee_.steer(active_, {front, ground, engagements_, roster_.decisions});
        if (!finds_ways && !arms.has_melee && !arms.has_forced_targets) return;
        for (const Active& active : active_) {
            Decision& decision = roster_.decisions[active.ordinal];
            if (!active.has_turned || decision.victim != nobody) continue;
            decision.victim =
                Firing(front, engagements_[active.group].around, active).victim(decision.target);
            promise_damage(active.ordinal);
        }
    }

    void review_orders(const Front& front) {
        for (Active& active : active_) {
            const Fighter& unit = front.fighter(active.ordinal);
            Decision& decision = roster_.decisions[active.ordinal];
            if (active.is_forced && !is_in_range(unit, front.fighter(decision.target)))
                defend_if_hindered(front, engagements_[active.group].around, active, decision);
        }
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
            Manoeuvre(front, around, active, decision).apply(decision);
        });
    }

    void slide_along_walls(const Front& front, const NavigatorRef& navigator) {
        for (const Active& active : active_) {
            Decision& decision = roster_.decisions[active.ordinal];
            const bool prefers_left = roster_.order.id_of(active.ordinal) % 2 == 0;
            decision.velocity = detail::slide(navigator, roster_.fighters[active.ordinal].position, decision,
                                              prefers_left, front.settings.wall_distance, front.dt);
        }
    }

    Roster roster_;
    Groups groups_;
    Fog fog_;
    /// By group of the current team.
    StdVector<Engagement> engagements_;
    StdVector<Active> active_;
    /// By task, for custom selections.
    std::array<StdVector<std::uint32_t>, most_selecting_tasks> offered_;
    Router router_;
    Melee melee_;
};

} // namespace TACTICA_NAMESPACE::combat::detail

#ifndef TACTICA_COMPILED
#include <tactica/combat/detail/solver.ipp>
#endif
