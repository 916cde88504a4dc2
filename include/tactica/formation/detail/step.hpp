#pragma once

// One step of some formations, on plain columns. Start reading here.
//
// A formation is a *leader*, which is a point, and *members* that each hold a *slot* around it. On the march
// the leader moves along a *corridor* laid on the navigator's path, and each member steers for a *target*
// that moves along the corridor toward its slot. At a narrow gap the members form a *queue* of a few *files*.
// A file runs front to back, and a *line* side to side. At a *halt* each slot becomes a *place* on free
// ground.
//
// A step reads the members' rows of the columns, and then has four phases. Each runs for every formation
// before the next begins:
//
//   plan        acts on what the game changed: who has which slot, and which way to go (plan/planning.hpp).
//               It also has a blocked formation try again (plan/retrying.hpp).
//   mind        keeps clear of other formations and of units that hold their ground (together/minding.hpp).
//   coordinate  *reviews*, a few times a second, what members decide together: how many go abreast
//               (move/queueing.hpp), and who trades slots or steps aside (move/giving_way.hpp). It also ends
//               a march.
//   steer       moves the leader and the targets, and writes velocities and facings (move/marching.hpp,
//               move/halting.hpp).
//
// formation_data.hpp lists what is remembered, progress.hpp is the state machine, and tuning.hpp has the
// numbers.

#include <tactica/core/executor.hpp>
#include <tactica/formation/detail/assign/losses.hpp>
#include <tactica/formation/detail/plan/reserving.hpp>
#include <tactica/formation/detail/plan/retrying.hpp>
#include <tactica/formation/detail/together/minding.hpp>
#include <tactica/formation/detail/workspace.hpp>

#include <cmath>

namespace TACTICA_NAMESPACE::formation::detail {

inline void review_member(const Tick& tick, Member& member, float elapsed) {
    const FormationData& formation = tick.formation;
    watch_headway(tick, member, elapsed);
    if (!member.is_active()) return;
    // A member that has got ahead of its target goes on from where it is. Moving a target back could loop.
    const float to_go = member.distance_to_go();
    const bool is_adrift = !member.target.is_final && to_go > formation.unit_width() &&
                           to_go < tuning::stray_distance * formation.unit_width();
    if (formation.queue.is_merged() && formation.queue.holds(member) && !member.target.is_final)
        return check_sight_in_crowd(tick, member);
    if (is_adrift && (formation.queue.holds(member) || (!member.goes_straight() && formation.rotates()))) {
        put_target_beside(tick, member, member.target.along + formation.corridor.step(),
                          2 * tuning::stray_distance * formation.unit_width());
    }
    check_sight(tick, member);
}

inline void review(const Tick& tick) {
    FormationData& formation = tick.formation;
    ReviewClock& clock = formation.reviews;
    const float left_over =
        clock.elapsed - tuning::review_period * std::floor(clock.elapsed / tuning::review_period);
    const float elapsed = clock.elapsed - left_over;
    clock = {left_over, clock.count + 1};
    for (Member& member : formation.members()) {
        if (member.body.is_present) review_member(tick, member, elapsed);
    }
    formation.progress.is_marching() ? review_march(tick, elapsed) : review_halt(tick, elapsed);
    open_lanes(tick);
}

inline void coordinate(const Tick& tick) {
    FormationData& formation = tick.formation;
    if (tick.dt == 0) return;
    formation.orders.pass_time(tick.dt);
    formation.reviews.elapsed += tick.dt;
    if (formation.reviews.elapsed >= tuning::review_period) review(tick);
    if (formation.progress.is_marching()) check_arrival(tick);
}

inline void steer(const Tick& tick) {
    const FormationData& formation = tick.formation;
    if (tick.dt > 0) return formation.progress.is_marching() ? steer_march(tick) : steer_halt(tick);
    for (const Member& member : formation.members()) {
        if (!member.body.is_present) continue;
        const bool is_in_place = member.target.is_final && member.is_resting();
        tick.set_facing(member, is_in_place ? facing_in_place(formation, member) : formation.leader.facing);
    }
}

/// What all the formations of one step share.
struct Batch {
    /// The caller fills in `entries`, and the columns' ids, positions, radii, speeds and `skipped`. The
    /// members' wanted velocities and the outputs are written.
    Workspace& work;
    /// Seconds; finite, and 0 or more.
    float dt = 0;
    Report report{};

    [[nodiscard]] Tick tick_of(const Entry& entry) const noexcept {
        const float seconds = dt < tuning::shortest_tick ? 0 : (std::min)(dt, tuning::longest_tick);
        return {.formation = *entry.formation,
                .scratch = work.scratch,
                .terrain = entry.terrain,
                .dt = seconds,
                .rate = seconds > 0 ? 1 / seconds : 0,
                .speed = entry.speed,
                .catch_up_speed = entry.catch_up_speed,
                .velocities = work.units.wanted_velocities,
                .facings = work.outputs.facings};
    }
};

/// Finds each member's row, and removes those that have none. Most are where they were in the last step.
inline void find_members(FormationData& formation, Batch& batch) {
    const UnitIds& ids = batch.work.units.ids;
    batch.report.lost += remove_members(formation, [&](Member& member) {
        std::uint32_t& row = member.body.row;
        if (row >= ids.size() || ids[row] != member.id) row = ids.index_of(member.id);
        return row == IdMap::absent;
    });
    if (formation.members().empty()) formation.progress.on(Event::arrived);
}

/// Copies each member's row, clears its velocity, and fills in the entry.
inline void read_members(Entry& entry, Batch& batch) {
    FormationData& formation = *entry.formation;
    UnitColumns& units = batch.work.units;
    StdVector<std::uint8_t>& is_untouched = batch.work.outputs.is_untouched;
    bool shares_member = false;
    float slowest = 0;
    std::size_t skipped = 0;
    for (Member& member : formation.members()) {
        Body& body = member.body;
        const std::uint32_t row = body.row;
        const glm::vec2 position = units.positions.at(row);
        body.is_present =
            units.skipped[row] == 0 && (std::max)(std::abs(position.x), std::abs(position.y)) <= world_limit;
        if (!body.is_present) {
            ++skipped;
            continue;
        }
        body.position = position;
        body.radius = clamped(units.radii[row], 0, size_limit);
        body.speed = clamped(units.speeds[row], 0, size_limit);
        if (body.speed > 0 && (slowest == 0 || body.speed < slowest)) slowest = body.speed;
        if (body.radius > member.assigned.radius) formation.table.make_stale();
        units.wanted_velocities.set(row, glm::vec2(0));
        shares_member = std::exchange(is_untouched[row], std::uint8_t{0}) == 0 || shares_member;
    }
    batch.report.skipped += skipped;
    entry.is_present = skipped < formation.members().size();
    entry.is_serial = shares_member;
    entry.speed = slowest * formation.settings.speed_share;
    entry.catch_up_speed = slowest * formation.settings.catch_up;
    const StdVector<std::uint32_t>& teams = batch.work.sides.teams;
    entry.team = teams.empty() || !entry.is_present ? 0 : teams[formation.members()[0].body.row];
}

/// Spreads the march of the longest tick over a longer one.
inline void slow_down(const Tick& tick, float share) {
    for (const Member& member : tick.formation.members()) {
        if (member.body.is_present) tick.set_velocity(member, tick.velocities.at(member.body.row) * share);
    }
}

inline void read_and_plan(Entry& entry, Batch& batch) {
    FormationData& formation = *entry.formation;
    Scratch& scratch = batch.work.scratch;
    if (formation.members().size() > scratch.reserved.members) scratch.reserve(formation.members().size(), 0);
    reserve_path(formation, scratch.reserved.corners);
    find_members(formation, batch);
    read_members(entry, batch);
    if (entry.is_present) plan(batch.tick_of(entry));
}

/// For the entries that `neighbours.due` lists.
inline void mind_due(const Batch& batch) {
    const std::span<const Entry> entries = batch.work.entries;
    Neighbours& neighbours = batch.work.neighbours;
    for (const std::uint32_t i : neighbours.due) update_outlook(*entries[i].formation);
    sort_by(neighbours.due, [&](std::uint32_t i) { return entries[i].formation->traffic.outlook.way_left; });
    for (const std::uint32_t i : neighbours.due)
        mind_others(batch.tick_of(entries[i]), entries[i], neighbours);
}

inline void mind_all(const Batch& batch) {
    const std::span<const Entry> entries = batch.work.entries;
    Neighbours& neighbours = batch.work.neighbours;
    neighbours.begin_step(entries, batch.work.units, batch.work.sides);
    if (batch.dt < tuning::shortest_tick) return;
    neighbours.due.clear();
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (entries[i].is_present && is_due_to_mind(*entries[i].formation, batch.dt))
            neighbours.due.push_back(i);
    }
    mind_due(batch);
}

inline void coordinate_entry(const Batch& batch, const Entry& entry) {
    const Tick tick = batch.tick_of(entry);
    coordinate(tick);
    reserve_corridor(tick, *entry.demand);
}

/// Whether steering may ask the terrain anything in this tick, or borrow scratch memory to do so.
[[nodiscard]] inline bool steering_needs_terrain(const Tick& tick) noexcept {
    const FormationData& formation = tick.formation;
    const bool is_marching = formation.progress.is_marching();
    if (tick.terrain.is_open()) return false;
    if (is_marching ? !formation.rotates() || formation.settings.split_size > 0 : formation.queue.is_formed())
        return true;
    return std::any_of(formation.members().begin(), formation.members().end(), [&](const Member& member) {
        return member.body.is_present &&
               (is_at_corner(tick, member) || has_long_stride(tick, tick.top_speed_of(member)));
    });
}

inline void steer_entry(const Batch& batch, const Entry& entry) {
    const Tick tick = batch.tick_of(entry);
    steer(tick);
    if (batch.dt > tuning::longest_tick) slow_down(tick, tuning::longest_tick / batch.dt);
}

/// A task steers whole formations, and writes only to them and their members' rows. One that needs its
/// navigator is left to the calling thread, and so is one with a member that an earlier formation has too.
inline void steer_all(const Batch& batch, const ExecutorRef& executor) {
    const std::span<const Entry> entries = batch.work.entries;
    const std::size_t per_task =
        1 + entries.size() * tuning::units_per_task / (std::max)(batch.work.units.size(), std::size_t{1});
    for_each_chunk(executor, entries.size(), per_task, [&](std::size_t first, std::size_t end) {
        for (const Entry& entry : entries.subspan(first, end - first)) {
            if (entry.is_present && !entry.is_serial) steer_entry(batch, entry);
        }
    });
    for (const Entry& entry : entries) {
        if (entry.is_present && entry.is_serial) steer_entry(batch, entry);
    }
}

inline void step_formations(Batch& batch, const ExecutorRef& executor = {}) {
    for (Entry& entry : batch.work.entries) {
        read_and_plan(entry, batch);
        if (entry.is_present)
            retry_if_freed(batch.tick_of(entry), entry, batch.work.units, batch.work.sides.teams);
    }
    mind_all(batch);
    for (Entry& entry : batch.work.entries) {
        if (!entry.is_present) continue;
        coordinate_entry(batch, entry);
        entry.is_serial = entry.is_serial || steering_needs_terrain(batch.tick_of(entry));
    }
    steer_all(batch, executor);
}

} // namespace TACTICA_NAMESPACE::formation::detail
