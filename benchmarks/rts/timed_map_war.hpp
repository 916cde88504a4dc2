#pragma once

#include "benchmarks/rts/map_war.hpp"
#include "benchmarks/support/figures.hpp"
#include "benchmarks/support/scenarios.hpp"

#include <map>

namespace map_war {

/// By then the armies have met all over the map.
inline constexpr int warm_seconds = 30;

/// The game on BigGameHunters at that time, made once. Null if the benchmark should return.
[[nodiscard]] inline const War* warm_war(benchmark::State& state, Arms arms) {
    static std::map<Arms, War> made;
    if (const auto known = made.find(arms); known != made.end()) return &known->second;
    const auto file = bench::reference_file(state, bench::map_file("BigGameHunters"));
    if (!file) return nullptr;
    const auto grid = example::read_grid_map(*file);
    if (!bench::require(state, grid.has_value(), grid.error().message)) return nullptr;
    War& war = made.try_emplace(arms, *grid, arms, 1).first->second;
    for (int step = 0; step < warm_seconds * steps_a_second; ++step) war.tick();
    return &war;
}

/// Goes back to `start`, and takes the one step in which the World's scratch memory catches up.
inline void rewind(War& war, const War& start, tactica::ExecutorRef executor = {}) {
    war = start;
    war.tick(executor);
}

/// Two seconds of the game, the players' orders, edits and reinforcements included.
inline void time_war(benchmark::State& state, Arms arms, tactica::ExecutorRef executor = {}) {
    constexpr int steps = 2 * steps_a_second;
    const War* const start = warm_war(state, arms);
    if (start == nullptr) return;
    War war = *start;
    std::size_t units = 0;
    std::size_t shots = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        rewind(war, *start, executor);
        state.ResumeTiming();
        for (int step = 0; step < steps; ++step) {
            units += war.game.units.size();
            war.tick(executor);
            shots += war.game.world.shots().size();
        }
    }
    if (!bench::require(state, shots * steps_a_second > units / 20,
                        "a twentieth of the units must fire each second"))
        return;
    state.SetItemsProcessed(static_cast<std::int64_t>(units));
}

} // namespace map_war
