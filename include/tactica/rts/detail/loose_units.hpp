#pragma once

// The loose phase: how a unit in no group carries out its tasks. walking.hpp gets it there.

#include <tactica/rts/detail/pursuit.hpp>
#include <tactica/rts/detail/walking.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// One update of one loose unit.
class LooseUpdate {
public:
    LooseUpdate(Tick& tick, std::uint32_t unit) noexcept
        : tick_(tick), state_(tick.state), unit_(unit), body_(state_.bodies[unit]),
          kind_(state_.kind_of(unit)), motion_(state_.motions[unit]), loose_(state_.loose[unit]),
          agenda_(loose_.agenda) {}

    void run() {
        loose_.planned_until = tick_.end_of_period();
        const bool has_fought = motion_.activity == Activity::fighting && !agenda_.is_new;
        report_repeat(tick_.scratch.events, agenda_, {&state_.ids[unit_], 1});
        if (gives_way(agenda_)) end_task(state_.queues, agenda_, body_.position);
        track_target();
        const bool is_new = std::exchange(agenda_.is_new, false);
        if (is_new || has_fought) take_task();
        motion_.wanted_velocity = glm::vec2(0);
        motion_.holds_ground = task().verb == Verb::hold || kind_.speed == 0;
        motion_.activity = task().verb == Verb::hold ? Activity::holding
                           : agenda_.was_blocked     ? Activity::blocked
                                                     : Activity::idle;
        // It waits for combat to leave it alone once, so that a fight costs no searches.
        if (has_fought && task().may_fight()) return forget_arrival(agenda_);
        if (loose_.walker.is_walking()) return go_on(is_new);
        // Its place is wherever it has been pushed to.
        if (task().verb != Verb::stop || is_at_post()) return;
        task().goal = body_.position;
        forget_arrival(agenda_);
    }

private:
    [[nodiscard]] Task& task() const noexcept { return agenda_.current; }

    [[nodiscard]] bool is_at_post() const noexcept {
        return detail::distance(body_.position, task().goal) <= post_radii * kind_.radius;
    }

    void track_target() {
        if (task().has_target() && !keep_track(state_, agenda_, {body_.position, kind_.radius, body_.team}))
            finish(Outcome::target_lost);
    }

    void take_task() {
        const bool stands =
            kind_.speed == 0 || task().verb == Verb::hold || (task().verb == Verb::stop && is_at_post());
        stands ? stand_still(state_, unit_) : start_walking(state_, unit_);
        agenda_.has_caught_up = false;
    }

    [[nodiscard]] bool has_caught_up() const noexcept {
        if (task().verb != Verb::guard && task().verb != Verb::follow) return false;
        const std::uint32_t target = target_of(state_, task(), body_.team);
        if (target == none) return false;
        // The other followers need room too.
        const Gathering& gathering = state_.crowds.gatherings[loose_.walker.gathering];
        const float crowd = packed_radius(static_cast<double>(whole_area(gathering)) - area_of(kind_));
        return detail::distance_squared(body_.position, state_.bodies[target].position) <=
               combat::detail::square(following_distance(state_, target, kind_.radius)) +
                   crowd * crowd / followers_share;
    }

    void go_on(bool is_new) {
        const Stride stride = has_caught_up() ? Stride{Stride::Kind::arrived} : walk_on(tick_, unit_);
        if (stride.kind == Stride::Kind::arrived || stride.kind == Stride::Kind::blocked) {
            // An attacker that can get no nearer may be in range already, so combat has a look first.
            if (!is_new || task().verb != Verb::attack) end_walk(stride.kind == Stride::Kind::arrived);
            return;
        }
        motion_.wanted_velocity = stride.velocity;
        motion_.activity =
            stride.kind == Stride::Kind::moving ? Activity::moving : Activity::waiting_for_path;
        glm::vec2& facing = state_.minds[unit_].wanted_facing;
        facing = direction_or(stride.velocity, facing);
    }

    void end_walk(bool has_arrived) {
        come_to_rest(state_, unit_);
        const Task ended = task();
        agenda_.has_caught_up = ended.verb == Verb::guard || ended.verb == Verb::follow;
        if (agenda_.has_caught_up) agenda_.was_blocked = !has_arrived;
        if (!agenda_.has_caught_up && ended.verb != Verb::stop)
            finish(has_arrived && ended.has_goal() ? Outcome::arrived : Outcome::blocked);
        if (task().verb != Verb::stop && !agenda_.has_caught_up) {
            // It goes on as it was until the next step, in which it takes up the next task.
            if (has_arrived && task().has_goal())
                motion_.wanted_velocity = detail::limited(body_.velocity, kind_.speed);
            return;
        }
        agenda_.is_new = false;
        task().anchor = ended.goal;
        if (agenda_.was_blocked) motion_.activity = Activity::blocked;
        if (ended.facing != glm::vec2(0)) state_.minds[unit_].wanted_facing = ended.facing;
    }

    void finish(Outcome outcome) {
        report_end(tick_.scratch.events, agenda_, outcome, {&state_.ids[unit_], 1});
        // A patrol that follows leads back to the goal, which the whole crowd shares.
        const bool patrols = outcome == Outcome::arrived && agenda_.queued > 0 &&
                             state_.queues.front(agenda_).verb == Verb::patrol;
        end_task(state_.queues, agenda_, patrols ? task().goal : body_.position, outcome == Outcome::blocked);
    }

    Tick& tick_;
    State& state_;
    std::uint32_t unit_;
    const Body& body_;
    const KindSettings& kind_;
    Motion& motion_;
    Loose& loose_;
    Agenda& agenda_;
};

inline void update_loose_units(Tick& tick) {
    const Packs& packs = tick.scratch.packs;
    const StdVector<DuePack>& due = tick.scratch.due_packs;
    tick.budget.leave(chunk_count(tick.state.settings.planning_budget, parts_of_budget));
    // A start that varies shares out a budget that is short.
    const std::size_t start =
        due.empty() ? 0 : static_cast<std::size_t>(scramble(tick.state.steps) % due.size());
    for (std::size_t i = 0; i < due.size(); ++i) {
        const Pack& pack = packs.all[due[(start + i) % due.size()].pack];
        if (pack.group != none) continue;
        const std::span<const std::uint32_t> units = packs.due_units_of(pack);
        for (const std::uint32_t unit : units) detail::prefetch(&tick.state.loose[unit], 1);
        const std::size_t first =
            i == 0 ? static_cast<std::size_t>((scramble(tick.state.steps) >> 32) % units.size()) : 0;
        for (const auto part : {units.subspan(first), units.first(first)}) {
            for (const std::uint32_t unit : part) LooseUpdate(tick, unit).run();
        }
        tick.count_work(Phase::loose, pack.due);
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
