#pragma once

// The formations phase. Each group that is due and in formation goes through the formation module's step by
// itself, so threads can share them. The part of that step in which formations mind each other comes later,
// in traffic.hpp.

#include <tactica/avoidance/detail/intent.hpp>
#include <tactica/formation/detail/step.hpp>
#include <tactica/rts/detail/groups.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// The navigator that serves the whole group.
[[nodiscard]] inline Guide guide_of(const Tick& tick, const GroupData& group, Finder& finder) {
    const std::uint32_t unit = tick.terrain.is_open() ? group.units[0] : largest_member(tick.state, group);
    return tick.terrain.guide(finder, tick.terrain.navigator_of(tick.state.kind_of(unit)), group.team);
}

/// It writes only to the group and its members.
class FormationStep {
public:
    FormationStep(const Tick& tick, Worker& worker, GroupData& group) noexcept
        : tick_(tick), state_(tick.state), worker_(worker), work_(worker.formation), group_(group),
          data_(group.data()) {}

    /// Returns whether it is due to mind the others.
    [[nodiscard]] bool run(float seconds) {
        fill_columns();
        Guide guide = guide_of(tick_, group_, worker_.finder);
        work_.entries.clear();
        work_.add_entry(data_, formation::detail::FormationAccess::demand(group_.formation), guide.lend());
        formation::detail::Entry& entry = work_.entries[0];
        formation::detail::Batch batch{work_, seconds};
        const bool was_unplaced = data_.progress.phase() == formation::detail::Phase::unplaced;
        formation::detail::read_and_plan(entry, batch);
        if (was_unplaced && entry.is_present && data_.orders.is_empty())
            centre_on_members(batch.tick_of(entry));
        list_members(state_, group_);
        if (!entry.is_present) return false;
        const bool is_due_to_mind = formation::detail::is_due_to_mind(data_, batch.dt);
        formation::detail::coordinate_entry(batch, entry);
        formation::detail::steer_entry(batch, entry);
        list_members(state_, group_);
        group_.speed = entry.speed;
        group_.catch_up_speed = entry.catch_up_speed;
        carry_out();
        return is_due_to_mind;
    }

private:
    /// A formation puts its leader amid its members, and the leader's place may be in the first line. They
    /// would then all step back by half their depth.
    void centre_on_members(const formation::detail::Tick& tick) const {
        glm::dvec2 sum(0);
        for (const formation::detail::Member& member : data_.members())
            sum += glm::dvec2(member.body.position - data_.leader.position -
                              rotated(member.assigned.slot.offset, data_.leader.bearing));
        const glm::vec2 shift(sum / static_cast<double>(data_.members().size()));
        const glm::vec2 way = direction_or(shift, glm::vec2(0));
        const glm::vec2 point = data_.leader.position +
                                way * tick.terrain.room(data_.leader.position, way, detail::length(shift));
        if (!formation::detail::is_within(point, world_limit)) return;
        formation::detail::halt_at(tick, data_.leader.position = point);
    }

    void fill_columns() {
        UnitColumns& units = work_.units;
        const auto count = static_cast<std::uint32_t>(group_.units.size());
        detail::prefetch(data_.members().data(), count);
        units.reset(count);
        units.ids.unindexed() = group_.ids;
        work_.outputs.facings.resize(count);
        work_.outputs.is_untouched.assign(count, 1);
        for (std::uint32_t row = 0; row < count; ++row) {
            const Body& body = state_.bodies[group_.units[row]];
            data_.members()[row].body.row = row;
            units.positions.set(row, body.position);
            units.radii[row] = state_.kinds[body.kind].radius;
            units.speeds[row] = state_.kinds[body.kind].speed;
            units.skipped[row] = body.is_skipped ? 1 : 0;
            detail::prefetch(&state_.motions[group_.units[row]]);
            detail::prefetch(&state_.minds[group_.units[row]].wanted_facing);
        }
    }

    /// A formation knows nothing of its members' brakes.
    [[nodiscard]] glm::vec2 braked(glm::vec2 velocity, float acceleration,
                                   const formation::detail::Member& member) const noexcept {
        const float ahead = data_.progress.is_marching() ? data_.corridor.way_left(data_.march.along) : 0;
        const float left = greater(ahead, 0.0f) + member.distance_to_go();
        return detail::limited(velocity, avoidance::detail::braking_speed(acceleration, left));
    }

    void carry_out() {
        const Activity standing = !data_.progress.is_still()  ? Activity::waiting_for_group
                                  : group_.agenda.was_blocked ? Activity::blocked
                                                              : Activity::idle;
        for (std::size_t i = 0; i < group_.units.size(); ++i) {
            const formation::detail::Member& member = data_.members()[i];
            if (!member.body.is_present) continue;
            const std::uint32_t unit = group_.units[i];
            glm::vec2 wanted = work_.units.wanted_velocities.at(member.body.row);
            if (const float limit = state_.kind_of(unit).acceleration; limit > 0)
                wanted = braked(wanted, limit, member);
            const bool moves =
                detail::length_squared(wanted) > combat::detail::square(standing_share * member.body.speed);
            Motion& motion = state_.motions[unit];
            motion.wanted_velocity = wanted;
            motion.activity = moves                           ? Activity::moving
                              : is_left_behind(data_, member) ? Activity::blocked
                                                              : standing;
            motion.holds_ground = false;
            state_.minds[unit].wanted_facing = work_.outputs.facings.at(member.body.row);
        }
    }

    const Tick& tick_;
    State& state_;
    Worker& worker_;
    formation::detail::Workspace& work_;
    GroupData& group_;
    formation::detail::FormationData& data_;
};

/// Has the groups that are due work on their tasks, and lists those whose formations are to be stepped.
inline void begin_group_updates(Tick& tick) {
    StdVector<DueGroup>& due = tick.scratch.due_groups;
    // A start that varies shares out a budget that is short.
    if (!due.empty())
        std::rotate(due.begin(),
                    due.begin() + static_cast<std::ptrdiff_t>(scramble(tick.state.steps) % due.size()),
                    due.end());
    std::size_t kept = 0;
    for (const DueGroup entry : due) {
        GroupData& group = tick.state.groups[entry.index];
        tick.count_work(Phase::formations, group.units.size());
        if (GroupUpdate(tick, group).begin()) due[kept++] = entry;
    }
    due.resize(kept);
}

/// `meanwhile` is other work, which may touch no group.
inline void step_formations(Tick& tick, const auto& meanwhile) {
    StdVector<DueGroup>& due = tick.scratch.due_groups;
    const auto step_some = [&](Worker& worker, std::size_t job) {
        for (std::size_t i = job * groups_a_job; i < (std::min)((job + 1) * groups_a_job, due.size()); ++i) {
            // Only the address of the group is read here, since another thread may be stepping it.
            if (i + 1 < due.size()) detail::prefetch(&tick.state.groups[due[i + 1].index], 1);
            due[i].is_due_to_mind =
                FormationStep(tick, worker, tick.state.groups[due[i].index]).run(due[i].seconds);
        }
    };
    tick.share_out(chunk_count(due.size(), groups_a_job), !tick.terrain.is_foreign(), step_some, meanwhile);
    for (const DueGroup& entry : due) GroupUpdate(tick, tick.state.groups[entry.index]).end();
}

} // namespace TACTICA_NAMESPACE::rts::detail
