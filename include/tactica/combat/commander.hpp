#pragma once

#include <tactica/combat/detail/manoeuvre.hpp>
#include <tactica/combat/detail/slide.hpp>
#include <tactica/combat/detail/targeting.hpp>
#include <tactica/combat/settings.hpp>
#include <tactica/combat/units.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat {

/// Decides for every unit whom to attack, whether to fire and how to move; the game applies the damage.
/// It holds settings and scratch memory, and remembers nothing between ticks.
class Commander {
public:
    [[nodiscard]] static Result<Commander> create(const Settings& settings = {}) {
        Commander commander;
        if (const Result<> set = commander.set_settings(settings); !set) return set.error();
        return commander;
    }

    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }

    Result<> set_settings(const Settings& settings) noexcept {
        const Result<> valid = detail::validate(settings);
        if (valid) settings_ = settings;
        return valid;
    }

    /// After this, ticks of up to `count` units allocate nothing.
    void reserve(std::size_t count) {
        count = std::clamp(count, engagements_.size(), detail::most_units);
        roster_.reserve(count);
        groups_.reserve(count);
        engagements_.resize(count);
        active_.reserve(count);
        offered_.reserve(count);
    }

    /// `dt` is the time until the next tick, in seconds. With a navigator, units slide along walls.
    Result<Report> step(const Units& units, float dt, NavigatorRef navigator = {},
                        ExecutorRef executor = {}) {
        const Result<> valid =
            detail::Validation().at_least("dt", dt, 0).passes(detail::validate(units)).result();
        if (!valid) return valid.error();
        dt = (std::min)(dt, detail::largest_number);
        // Also when the count has not grown, since a copy has lost the capacity of its vectors.
        const std::size_t room = engagements_.size();
        reserve(units.ids.size() > room ? (std::max)(units.ids.size(), 2 * room) : room);
        if (const Result<> read = roster_.read(units, settings_); !read) return read.error();
        if (units.can_target || units.select || units.behave) executor = {};

        groups_.form(roster_.fighters, settings_);
        for (std::uint32_t team = 0; team < most_teams; ++team) {
            if (groups_.of_team(team).empty()) continue;
            const std::uint32_t enemies = groups_.observe(team, roster_.fighters, settings_);
            const detail::Front front{settings_, units, roster_, groups_, enemies, dt};
            engage(front, groups_.of_team(team), executor);
            choose_targets(front, executor);
            choose_moves(front, executor);
            if (!navigator.is_open_ground()) slide_along_walls(navigator, dt);
        }
        return roster_.write(units);
    }

private:
    /// A unit of the current team that has something to decide.
    struct Active {
        std::uint32_t rank;
        std::uint32_t group;
        bool is_forced;
    };

    static constexpr std::size_t groups_per_task = 16;
    static constexpr std::size_t units_per_task = 256;

    Commander() = default;

    void engage(const detail::Front& front, std::span<const detail::Group> groups,
                const ExecutorRef& executor) {
        detail::for_each_chunk(executor, groups.size(), groups_per_task,
                               [&](std::size_t begin, std::size_t end) {
                                   for (std::size_t i = begin; i < end; ++i)
                                       engagements_[i] = detail::Targeting(front).engage(groups[i]);
                               });
        active_.clear();
        const bool has_orders = front.units.forced_targets.is_given();
        for (std::uint32_t group = 0; group < groups.size(); ++group) {
            const bool is_engaged = engagements_[group].foe != nullptr;
            if (!is_engaged && !has_orders) continue;
            for (std::uint32_t slot = groups[group].first; slot < groups[group].end; ++slot) {
                const std::uint32_t rank = front.forest().rank_at(slot);
                const std::uint32_t forced = has_orders ? front.forced_target(front.fighter(rank)) : nobody;
                roster_.decisions[rank].target = forced;
                if (is_engaged || forced != nobody) active_.push_back({rank, group, forced != nobody});
            }
        }
    }

    void for_each_active(const ExecutorRef& executor, const auto& work) const {
        detail::for_each_chunk(executor, active_.size(), units_per_task,
                               [&](std::size_t begin, std::size_t end) {
                                   for (std::size_t i = begin; i < end; ++i) work(active_[i]);
                               });
    }

    /// Units that focus fire choose last and one at a time, since each counts the shots promised before it.
    void choose_targets(const detail::Front& front, const ExecutorRef& executor) {
        const auto chooses_last = [&](const Active& active) {
            return front.fighter(active.rank).selection == TargetSelection::focus && !active.is_forced;
        };
        for_each_active(executor, [&](const Active& active) {
            if (!chooses_last(active)) choose_target(front, active);
        });
        for (const Active& active : active_) promise_damage(active.rank);
        for (const Active& active : active_) {
            if (!chooses_last(active)) continue;
            choose_target(front, active);
            promise_damage(active.rank);
        }
    }

    void choose_target(const detail::Front& front, const Active& active) {
        const detail::Targeting targeting(front);
        const detail::Fighter& unit = front.fighter(active.rank);
        const detail::Engagement& fight = engagements_[active.group];
        detail::Decision& decision = roster_.decisions[active.rank];
        if (!active.is_forced) decision.target = targeting.select(unit, fight, offered_);
        decision.victim = targeting.victim(unit, decision.target, active.is_forced, fight.around);
    }

    void promise_damage(std::uint32_t rank) noexcept {
        const std::uint32_t victim = roster_.decisions[rank].victim;
        if (victim != nobody) roster_.fighters[victim].unclaimed_health -= roster_.fighters[rank].damage;
    }

    void choose_moves(const detail::Front& front, const ExecutorRef& executor) {
        for_each_active(executor, [&](const Active& active) {
            detail::Decision& decision = roster_.decisions[active.rank];
            if (decision.target == nobody) return;
            const detail::Surroundings& around = engagements_[active.group].around;
            detail::Manoeuvre(front, around, active.rank, decision, active.is_forced).apply(decision);
        });
    }

    void slide_along_walls(const NavigatorRef& navigator, float dt) {
        for (const Active& active : active_) {
            detail::Decision& decision = roster_.decisions[active.rank];
            const bool prefers_left = roster_.id_of(active.rank) % 2 == 0;
            decision.velocity = detail::slide(navigator, roster_.fighters[active.rank].position, decision,
                                              prefers_left, settings_.wall_distance, dt);
        }
    }

    Settings settings_;
    detail::Roster roster_;
    detail::Groups groups_;
    /// By group of the current team. Its size is how many units there is room for.
    StdVector<detail::Engagement> engagements_;
    StdVector<Active> active_;
    StdVector<std::uint32_t> offered_;
};

} // namespace TACTICA_NAMESPACE::combat
