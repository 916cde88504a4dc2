#pragma once

// One step of one formation, on plain columns. Start reading here.
//
// A formation is a *leader*, which is a point, and *members* that each hold a *slot* around it. On the march
// the leader moves along a *corridor* laid on the navigator's path, and each member steers for a *target*
// that moves along the corridor toward its slot. At a narrow gap the members form a *queue* of a few *files*.
// A file runs front to back, and a *line* side to side. At a *halt* each slot becomes a *place* on free
// ground.
//
// A step reads the members' rows of the columns, and then has three phases:
//
//   plan        acts on what the game changed: who has which slot, and which way to go (plan/planning.hpp).
//   coordinate  *reviews*, a few times a second, what members decide together: how many go abreast
//               (move/queueing.hpp), and who trades slots or steps aside (move/giving_way.hpp). It also ends
//               a march.
//   steer       moves the leader and the targets, and writes velocities and facings (move/marching.hpp,
//               move/halting.hpp).
//
// formation_data.hpp lists what is remembered, progress.hpp is the state machine, and tuning.hpp has the
// numbers.

#include <tactica/formation/detail/assign/losses.hpp>
#include <tactica/formation/detail/plan/planning.hpp>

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
    if (is_adrift && (formation.queue.holds(member) || (!member.goes_straight() && formation.rotates()))) {
        put_target_beside(tick, member, member.target.along + formation.corridor.step());
    }
    check_sight(tick, member);
}

inline void review(const Tick& tick) {
    FormationData& formation = tick.formation;
    ReviewClock& clock = formation.reviews;
    const float left_over = std::fmod(clock.elapsed, tuning::review_period);
    const float elapsed = clock.elapsed - left_over;
    clock = {left_over, clock.count + 1};
    for (Member& member : formation.members()) {
        if (member.body.is_present) review_member(tick, member, elapsed);
    }
    formation.progress.is_marching() ? review_march(tick) : review_halt(tick, elapsed);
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
    /// Its ids, positions, radii, speeds and `skipped` are read, and the members' wanted velocities written.
    UnitColumns& units;
    /// As long as `units`.
    OutputColumns& outputs;
    Scratch& scratch;
    NavigatorRef navigator;
    /// Seconds; finite, and 0 or more.
    float dt = 0;
    Report report{};
};

/// Finds each member's row, and removes those that have none. Most are where they were in the last step.
inline void find_members(FormationData& formation, Batch& batch) {
    const UnitIds& ids = batch.units.ids;
    batch.report.lost += remove_members(formation, [&](Member& member) {
        std::uint32_t& row = member.body.row;
        if (row >= ids.size() || ids[row] != member.id) row = ids.index_of(member.id);
        return row == IdMap::absent;
    });
    if (formation.members().empty()) formation.progress.on(Event::arrived);
}

/// Copies each member's row, and clears its velocity. Returns the speed of the slowest that can move, or
/// nothing if no member is present.
[[nodiscard]] inline std::optional<float> read_members(FormationData& formation, Batch& batch) {
    UnitColumns& units = batch.units;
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
        batch.outputs.is_untouched[row] = 0;
    }
    batch.report.skipped += skipped;
    return skipped < formation.members().size() ? std::optional(slowest) : std::nullopt;
}

/// Spreads the march of the longest tick over a longer one.
inline void slow_down(const Tick& tick, float share) {
    for (const Member& member : tick.formation.members()) {
        if (member.body.is_present) tick.set_velocity(member, tick.velocities.at(member.body.row) * share);
    }
}

/// Gives the corridor room for the longest that it can get with the layouts and speeds seen so far.
inline void reserve_corridor(const Tick& tick, CorridorDemand& demand) {
    FormationData& formation = tick.formation;
    Corridor& corridor = formation.corridor;
    const Extent& extent = formation.extent();
    // `reforming_distance` is longest for a single file, and the leader goes on between reviews.
    const float stride = tick.speed * (tuning::review_period + tuning::longest_tick);
    const float widths = tuning::narrowing_lead + tuning::reforming_spare + 1 +
                         static_cast<float>(formation.members().size()) / 2;
    const float ahead = extent.ahead() + extent.depth() + extent.half_width() + extent.turn_radius() +
                        extent.unit_width * widths + stride;
    const float length = longest_tail(formation) + stride + ahead;

    // A change of layout on the march keeps the sections as close as they were.
    demand = {(std::max)(demand.most_steps, length / wanted_section_step(tick)),
              (std::min)(demand.least_unit_width, extent.unit_width),
              (std::max)(demand.most_unit_width, extent.unit_width)};
    float steps = demand.most_steps *
                  (std::min)(demand.most_unit_width / demand.least_unit_width, tuning::most_step_ratio);
    if (formation.progress.is_marching()) steps = (std::max)(steps, length / corridor.step());

    constexpr float rounding = 4; // Sections, for the part steps at both ends.
    const auto needed =
        static_cast<std::size_t>(clamped(steps + tuning::least_trimmed + rounding, 0, most_sections));
    // With some to spare, so that a speed that creeps up does not allocate every tick.
    if (needed > corridor.capacity()) corridor.reserve_sections(needed + needed / 8);
}

inline void reserve_path(FormationData& formation, std::size_t corners) {
    constexpr std::size_t usual_orders = 4;
    formation.orders.reserve(usual_orders);
    formation.corridor.reserve_route(corners);
}

inline void step_formation(FormationData& formation, CorridorDemand& demand, Batch& batch) {
    Scratch& scratch = batch.scratch;
    if (formation.members().size() > scratch.reserved.members) scratch.reserve(formation.members().size(), 0);
    reserve_path(formation, scratch.reserved.corners);
    find_members(formation, batch);
    const std::optional<float> slowest = read_members(formation, batch);
    if (!slowest) return;
    const Terrain terrain(batch.navigator);
    const Tick tick{.formation = formation,
                    .scratch = scratch,
                    .terrain = terrain,
                    .dt = batch.dt < tuning::shortest_tick ? 0 : (std::min)(batch.dt, tuning::longest_tick),
                    .speed = *slowest * formation.settings.speed_share,
                    .catch_up_speed = *slowest * formation.settings.catch_up,
                    .velocities = batch.units.wanted_velocities,
                    .facings = batch.outputs.facings};
    plan(tick);
    coordinate(tick);
    steer(tick);
    if (batch.dt > tuning::longest_tick) slow_down(tick, tuning::longest_tick / batch.dt);
    reserve_corridor(tick, demand);
}

} // namespace TACTICA_NAMESPACE::formation::detail
