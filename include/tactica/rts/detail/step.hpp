#pragma once

// One step of a World. Start reading here.
//
// Every step copies all units in and out, but only some are *updated*: they decide on a velocity, which they
// keep until their next update (scheduling.hpp). An update runs the modules' own solvers, one after another:
//
//   formations  A group works on its task (groups.hpp), and its formation is stepped (formations.hpp).
//   loose       A unit in no group works on its task (loose_units.hpp), and follows a way (walking.hpp).
//   combat      Those with an enemy in sight choose a target, and may move otherwise (fighting.hpp).
//   avoidance   The wanted velocities are made safe (avoiding.hpp).
//
// The last two take the units in *batches* from one piece of ground, which are small enough to stay in the
// cache, and independent, so that threads can share them. state.hpp lists what is remembered, and tuning.hpp
// has the numbers.

#include <tactica/rts/detail/avoiding.hpp>
#include <tactica/rts/detail/engine_views.hpp>
#include <tactica/rts/detail/fighting.hpp>
#include <tactica/rts/detail/formations.hpp>
#include <tactica/rts/detail/loose_units.hpp>
#include <tactica/rts/detail/scheduling.hpp>
#include <tactica/rts/detail/validation.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// Makes room for whatever this many units and groups can do, so that a step allocates nothing.
inline void reserve(const State& state, Scratch& scratch, bool has_executor) {
    const std::size_t count = scratch.room = (std::max)(scratch.room, room_for(state.size(), scratch.room));
    const std::size_t workers = has_executor ? (std::min)(2 + count / units_a_worker, most_workers) : 1;
    if (scratch.workers.size() < workers) scratch.workers.resize(workers);
    for (Worker& worker : scratch.workers) worker.reserve(count, state.settings);
    scratch.shots.reserve(count);
    scratch.events.reserve(count);
    scratch.rows.reserve(count);
    scratch.packs.reserve(count);
    scratch.pack_in_cell.reserve(count);
    scratch.volleys.resize(count);
    scratch.reaches.reserve(state.kinds.size());
    const auto each = [](std::size_t size, auto&... lists) { (lists.reserve(size), ...); };
    each(count + 1, scratch.skipped, scratch.fallen, scratch.placed, scratch.due_packs, scratch.batch_starts,
         scratch.is_pack_listed);

    formation::detail::Workspace& work = scratch.formations;
    each(state.groups.capacity(), scratch.is_group_due, scratch.entry_groups, scratch.guides, work.entries);
    work.neighbours.reserve_formations(state.groups.capacity());
    if (state.groups.empty()) return;
    each(count, work.units.positions, work.units.wanted_velocities, work.units.radii, work.units.speeds,
         work.units.skipped, work.units.ids.unindexed(), work.outputs.facings, work.outputs.is_untouched,
         work.sides.teams, work.sides.holds_ground);
    work.neighbours.reserve_units(count);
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
    const Terrain terrain(ground, scratch.map_walls);
    if (const Result<> ready = terrain.prepare(state, scratch.workers[0].finder); !ready)
        return ready.error();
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
    tick.count_work(Phase::read, state.size());
    if (dt == 0) return tick.report;

    begin(Phase::schedule);
    Scheduler(tick).run();
    begin(Phase::formations);
    FormationsPhase(tick).run();
    begin(Phase::loose);
    update_loose_units(tick);
    begin(Phase::combat);
    run_combat(tick);
    begin(Phase::avoidance);
    run_avoidance(tick);
    begin(Phase::write);
    ease_all(state, dt);
    write_units(tick, units);
    tick.count_work(Phase::write, state.size() - tick.report.skipped);

    state.time += static_cast<double>(dt);
    ++state.steps;
    tick.report.planned = tick.budget.spent();
    return tick.report;
}

} // namespace TACTICA_NAMESPACE::rts::detail
