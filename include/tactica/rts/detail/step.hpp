#pragma once

// One step of a World. Start reading here.
//
// Every step copies all units in and out, but only some are *updated*: they decide on a velocity, which they
// keep until their next update (scheduling.hpp). An update runs the modules' own solvers, one after another:
//
//   formations  A group works on its task (groups.hpp), and its formation is stepped (formations.hpp).
//   loose       A unit in no group works on its task (loose_units.hpp), and follows a way (walking.hpp).
//   combat      Those with an enemy in sight choose a target, and may move otherwise (fighting.hpp).
//   traffic     Formations keep clear of each other (traffic.hpp).
//   avoidance   The wanted velocities are made safe (avoiding.hpp).
//
// Combat and avoidance take the units in *batches* from one piece of ground, which are small enough to stay
// in the cache, and independent, so that threads can share them. state.hpp lists what is remembered, and
// tuning.hpp has the numbers.

#include <tactica/rts/detail/avoiding.hpp>
#include <tactica/rts/detail/compacting.hpp>
#include <tactica/rts/detail/engine_views.hpp>
#include <tactica/rts/detail/fighting.hpp>
#include <tactica/rts/detail/footing.hpp>
#include <tactica/rts/detail/formations.hpp>
#include <tactica/rts/detail/loose_units.hpp>
#include <tactica/rts/detail/scheduling.hpp>
#include <tactica/rts/detail/sites.hpp>
#include <tactica/rts/detail/traffic.hpp>
#include <tactica/rts/detail/validation.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// Makes room for whatever this many units and groups can do, so that a step allocates nothing.
inline void reserve(const State& state, Scratch& scratch, bool has_executor) {
    if (scratch.room < state.size()) scratch.room = with_spare(state.size());
    const std::size_t count = scratch.room;
    const std::size_t workers = has_executor ? (std::min)(2 + count / units_a_worker, most_workers) : 1;
    if (scratch.workers.size() < workers) scratch.workers.resize(workers);
    std::size_t members = 0;
    for (const GroupData& group : state.groups) members = (std::max)(members, group.units.size());
    for (Worker& worker : scratch.workers) worker.reserve(count, members, state.settings);
    scratch.shots.reserve(count);
    scratch.events.reserve(count);
    scratch.path.points.reserve(navigation::detail::map::usual_waypoints);
    scratch.rows.reserve(count);
    scratch.packs.units.reserve(count);
    scratch.volleys.resize(count);
    scratch.reaches.reserve(state.kinds.size());
    const auto each = [](std::size_t size, auto&... lists) { (lists.reserve(size), ...); };
    each(count, scratch.skipped, scratch.fallen, scratch.teleported);

    formation::detail::Workspace& work = scratch.traffic;
    each(state.groups.capacity(), scratch.first_packs, scratch.due_groups, scratch.guides, work.entries);
    work.neighbours.reserve_formations(state.groups.capacity());
    work.scratch.reserve(members, 0);
    each((std::min)(count, most_in_batch), work.units.positions, work.units.radii, work.units.ids.unindexed(),
         work.neighbours.firm_units);
}

/// The rest of that room, once it is known how many units are loose.
inline void reserve_packs(const State& state, Scratch& scratch) {
    const std::size_t loose = state.loose.pool.entries.capacity();
    const std::size_t packs =
        (std::min)(scratch.room, loose + state.groups.capacity() + scratch.room / members_a_pack);
    scratch.placed.reserve(loose);
    scratch.pack_in_cell.reserve(loose);
    scratch.packs.reserve(packs);
    scratch.due_packs.reserve(packs);
    scratch.batch_starts.reserve(packs + 1);
}

[[nodiscard]] inline std::uint32_t steps_an_update(const Settings& settings, float dt) noexcept {
    const float steps =
        1 / greater(settings.updates_per_second * dt, 1.0f / most_steps_an_update) + update_rounding;
    return (std::max)(static_cast<std::uint32_t>(steps), 1U);
}

[[nodiscard]] inline Result<Report> step(State& state, Scratch& scratch, const Units& units, float dt,
                                         const Ground& ground, const ExecutorRef& executor,
                                         const Profiler& profiler) {
    const auto begin = [&](Phase phase) {
        if (profiler) profiler(phase);
    };
    if (const Result<> valid = validate(units, dt); !valid) return valid.error();
    begin(Phase::read);
    reserve(state, scratch, is_given(executor));
    const Terrain terrain(ground, scratch.map_walls, scratch.buildings);
    if (const Result<> ready = terrain.prepare(state, scratch.finder); !ready) return ready.error();
    if (terrain.map() != nullptr) {
        scratch.finder.reserve(*terrain.map());
        for (Worker& worker : scratch.workers) worker.finder.reserve(*terrain.map());
    }
    if (const Result<> found = scratch.rows.find(state, units.ids); !found) return found.error();

    dt = dt < shortest_step ? 0 : lesser(dt, longest_step);
    Tick tick{state,
              scratch,
              terrain,
              executor,
              dt,
              steps_an_update(state.settings, dt),
              Budget(state.settings.planning_budget),
              sides_of(state.settings.combat)};
    scratch.shots.clear();
    scratch.events.clear();
    remove_missing(tick);
    read_units(tick, units);
    admit_loose_units(state);
    reserve_packs(state, scratch);
    tick.count_work(Phase::read, state.size());
    if (dt == 0) return tick.report;

    begin(Phase::schedule);
    update_sites(tick);
    compact_groups(state, scratch.rows);
    Scheduler(tick).run();

    // Work that cannot be shared out runs beside work that can, unless it must ask the game's own navigator.
    const bool overlaps = is_given(executor) && !terrain.is_foreign();
    begin(Phase::formations);
    begin_group_updates(tick);
    step_formations(tick, [&] {
        if (!overlaps) begin(Phase::loose);
        update_loose_units(tick);
    });
    if (overlaps) begin(Phase::loose);
    begin(Phase::combat);
    run_combat(tick);
    begin(Phase::traffic);
    if (!overlaps) Traffic(tick).run();
    begin(Phase::avoidance);
    run_avoidance(tick, [&] {
        if (overlaps) Traffic(tick).run();
    });

    begin(Phase::write);
    ease_all(state, dt);
    keep_on_ground(tick);
    write_units(tick, units);
    tick.count_work(Phase::write, state.size() - tick.report.skipped);

    state.time += static_cast<double>(dt);
    ++state.steps;
    tick.report.planned = tick.budget.spent();
    return tick.report;
}

} // namespace TACTICA_NAMESPACE::rts::detail
