#pragma once

// How a group carries out its tasks.
//
// Its formation does the marching, but is stepped only while the group is *in formation*. In a fight, on
// hold, and while it waits for the planning budget, the formation is left as it was, and the members stand or
// head straight for the goal. Afterwards the formation makes a fresh start from where they are.

#include <tactica/formation/detail/assign/same_side.hpp>
#include <tactica/rts/detail/pursuit.hpp>
#include <tactica/rts/detail/roster.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline bool is_in_formation(const GroupData& group) noexcept {
    return !group.units.empty() && group.need != Need::fresh_start;
}

/// The member whose navigator serves the whole group.
[[nodiscard]] inline std::uint32_t largest_member(const State& state, const GroupData& group) noexcept {
    const auto rank = [&](std::uint32_t unit) {
        return std::pair(state.kind_of(unit).radius, state.bodies[unit].kind);
    };
    std::uint32_t largest = group.units[0];
    for (const std::uint32_t unit : group.units) {
        if (state.bodies[unit].kind != state.bodies[largest].kind && rank(unit) > rank(largest))
            largest = unit;
    }
    return largest;
}

[[nodiscard]] inline bool is_left_behind(const formation::detail::FormationData& data,
                                         const formation::detail::Member& member) noexcept {
    return member.has_given_up() && member.distance_to_go() > left_behind_widths * data.unit_width();
}

/// One update of one group.
class GroupUpdate {
public:
    GroupUpdate(Tick& tick, GroupData& group) noexcept
        : tick_(tick), state_(tick.state), group_(group), agenda_(group.agenda), data_(group.data()) {}

    /// Returns whether its formation is to be stepped. If not, the members' wanted velocities are set.
    [[nodiscard]] bool begin() {
        group_.planned_until = tick_.end_of_period();
        report_repeat(tick_.scratch.events, agenda_, group_.ids);
        if (gives_way(agenda_)) end_task(state_.queues, agenda_, middle());
        const bool is_new_task = agenda_.is_new;
        if (task().has_target() && !keep_track(state_, agenda_, pursuer())) finish(Outcome::target_lost);
        if (std::exchange(agenda_.is_new, false)) take_task(is_new_task || !task().has_target());

        if (task().verb == Verb::hold) return leave_formation(Activity::holding);
        if (state_.time < group_.fights_until) return leave_formation(Activity::waiting_for_group);
        if (group_.need == Need::nothing) return true;
        if (tick_.budget.take(search_cost + group_.units.size())) return plan();
        // Its old way still serves until then.
        if (group_.need == Need::map_check || (group_.need == Need::order && !is_new_task)) return true;
        return leave_formation(Activity::waiting_for_path);
    }

    /// After its formation's step.
    void end() {
        const auto& progress = data_.progress;
        if (progress.phase() == formation::detail::Phase::unplaced) return;
        if (task().verb == Verb::stop || agenda_.has_caught_up || group_.need != Need::nothing ||
            data_.orders.needs_path())
            return;
        const bool is_there = progress.is_halting() && data_.orders.reach() == Reach::complete;
        if (!progress.is_still() && !(is_there && passes_through())) return;
        // Attackers that can get no nearer may be in range already, so combat has a look first.
        const bool is_first_try_at_attack = task().verb == Verb::attack && group_.retries == 0;
        if (is_first_try_at_attack || (!progress.is_halting() && group_.retries < most_retries)) {
            ++group_.retries;
            return group_.require(Need::fresh_start);
        }
        agenda_.has_caught_up = task().verb == Verb::guard || task().verb == Verb::follow;
        if (!agenda_.has_caught_up)
            return finish(is_there && task().has_goal() ? Outcome::arrived : Outcome::blocked);
        agenda_.was_blocked = !is_there;
    }

private:
    [[nodiscard]] Task& task() const noexcept { return agenda_.current; }
    [[nodiscard]] glm::vec2 middle() const noexcept { return middle_of(state_, group_.units); }
    [[nodiscard]] const KindSettings& first_kind() const noexcept { return state_.kind_of(group_.units[0]); }

    [[nodiscard]] Pursuer pursuer() const noexcept {
        return {middle(), first_kind().radius, group_.team, state_.group_of[group_.units[0]]};
    }

    /// Whether its leader is at a goal from which it marches on, so that it need not form up there.
    [[nodiscard]] bool passes_through() const noexcept {
        if (!task().has_goal() || agenda_.queued == 0) return false;
        const Task& next = state_.queues.front(agenda_);
        return (next.has_goal() || next.has_target()) &&
               detail::distance(data_.leader.position, data_.halt.point) <= data_.unit_width();
    }

    /// For a group that has arrived.
    void report_each_member() {
        for (const formation::detail::Member& member : data_.members()) {
            const bool is_left = is_left_behind(data_, member);
            report_end(tick_.scratch.events, agenda_, is_left ? Outcome::blocked : Outcome::arrived,
                       {&member.id, 1});
            // Then the same order is another try.
            if (is_left && task().verb != Verb::patrol) task().mark = 0;
        }
    }

    void finish(Outcome outcome) {
        outcome == Outcome::arrived ? report_each_member()
                                    : report_end(tick_.scratch.events, agenda_, outcome, group_.ids);
        end_task(state_.queues, agenda_, middle(), outcome == Outcome::blocked);
        // The formation already rests where it should.
        if (outcome == Outcome::arrived && task().verb == Verb::stop) agenda_.is_new = false;
    }

    void take_task(bool is_new_task) {
        group_.require(Need::order);
        if (!is_new_task) return;
        group_.retries = 0;
        group_.fights_until = 0;
        if (std::exchange(task().has_layout, false)) {
            data_.settings.layout = group_.layouts[0];
            group_.layouts.pop_front();
            data_.reshape();
        }
        if (task().verb != Verb::stop) return;
        group_.formation.stop();
        if (group_.need == Need::fresh_start) start_where_it_stands();
    }

    /// The leader was left behind, so another is placed among the members, facing as most of them do.
    void start_where_it_stands() noexcept {
        data_.progress.on(formation::detail::Event::emptied);
        data_.table.make_stale();
        data_.queue.dissolve();
        for (formation::detail::Member& member : data_.members()) {
            member.is_new = true;
            member.target = {member.target.point};
        }
        glm::vec2 sum(0);
        for (const std::uint32_t unit : group_.units) sum += state_.motions[unit].facing;
        data_.leader.facing = direction_or(sum, data_.leader.facing);
        if (data_.rotates()) data_.leader.bearing = data_.leader.facing;
    }

    bool plan() {
        const Need need = std::exchange(group_.need, Need::nothing);
        if (std::exchange(group_.has_map_changed, false)) group_.formation.map_changed();
        if (need != Need::map_check && task().verb != Verb::stop)
            must(group_.formation.move_to(order_of_task()));
        if (need == Need::fresh_start) {
            // It comes back from a fight to stand as it stood, whichever way it comes.
            if (task().verb == Verb::stop && !data_.orders.is_empty() && data_.progress.is_halting())
                must(group_.formation.move_to({within_world(data_.halt.point), data_.leader.facing}));
            data_.orders.start_afresh();
            data_.patience = {};
            data_.progress.on(formation::detail::Event::went_on);
        }
        return true;
    }

    [[nodiscard]] formation::Order order_of_task() const {
        const glm::vec2 goal = task().goal;
        if (task().verb == Verb::guard || task().verb == Verb::follow) {
            const glm::vec2 way = goal - middle();
            const std::uint32_t target = target_of(state_, task(), group_.team);
            const float gap = target != none ? following_distance(state_, target, first_kind().radius) : 0;
            return {within_world(goal - detail::limited(way, gap + data_.extent().ahead())), way};
        }
        if (goal == task().anchor) return {goal, task().facing};
        Guide guide = tick_.guide_of(largest_member(state_, group_));
        const formation::detail::Terrain terrain(guide.lend());
        return {within_world(formation::detail::on_same_side(task().anchor, goal, data_.extent().width(),
                                                             terrain, tick_.scratch.path)),
                task().facing};
    }

    [[nodiscard]] static glm::vec2 within_world(glm::vec2 point) noexcept {
        return {std::clamp(point.x, -world_limit, world_limit),
                std::clamp(point.y, -world_limit, world_limit)};
    }

    /// Returns false.
    bool leave_formation(Activity activity) {
        group_.need = Need::fresh_start;
        glm::vec2 velocity(0);
        if (activity == Activity::waiting_for_path && task().verb != Verb::stop) {
            float speed = largest_setting;
            for (const std::uint32_t unit : group_.units) speed = lesser(speed, state_.kind_of(unit).speed);
            velocity = detail::limited((task().goal - middle()) / tick_.period(),
                                       speed * data_.settings.speed_share);
        }
        const glm::vec2 heading = direction_or(velocity, glm::vec2(0));
        for (const std::uint32_t unit : group_.units) {
            Motion& motion = state_.motions[unit];
            motion.wanted_velocity = velocity;
            motion.activity = activity;
            motion.holds_ground = activity == Activity::holding;
            if (heading != glm::vec2(0)) state_.minds[unit].wanted_facing = heading;
        }
        return false;
    }

    Tick& tick_;
    State& state_;
    GroupData& group_;
    Agenda& agenda_;
    formation::detail::FormationData& data_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
