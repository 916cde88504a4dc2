#pragma once

// The battle example's whole tick: formation, combat, avoidance, then the engine's own damage and movement.

#include <benchmarks/support/figures.hpp>
#include <examples/tournament/games.hpp>

#include <cstddef>
#include <cstdint>

namespace warring {

inline constexpr std::size_t formation_size = 50;
inline constexpr int steps = 30;
inline constexpr float dt = 1.0f / 30;

/// Hostile formations stand in pairs, 60 metres from the next pair. In every other pair they are in the thick
/// of a fight, by every selection and behaviour in turn; in the rest they march apart.
inline battle::Battle armies_of(std::size_t units) {
    const tactica::combat::Repertoire all;
    battle::Battle war(1);
    std::size_t fighting = 0;
    for (std::size_t number = 0; number < units / formation_size; ++number) {
        const std::size_t pair = number / 2;
        const std::size_t row = pair / 10;
        const std::uint32_t team = number % 2 == 0 ? 0 : 1;
        const bool fights = pair % 2 == 0;
        const tactica::combat::Tactics tactics{.selection = all.selections[fighting % all.selections.size()],
                                               .behaviour = all.behaviours[fighting % all.behaviours.size()]};
        fighting += fights ? 1 : 0;
        const glm::vec2 middle(60 * (pair % 10), 60 * row);
        const glm::vec2 outward(team == 0 ? -1 : 1, 0);
        tournament::draw_up(war, team, tactics, formation_size, middle + outward * (fights ? 4.0f : 15.0f),
                            fights ? -outward : outward);
    }
    // The units are listed in no order, as in a game, and none dies, so that their number stays.
    tactica::Random(2).shuffle(war.soldiers);
    for (battle::Soldier& soldier : war.soldiers) soldier.health = 1e5f;
    return war;
}

/// Those armies, two seconds on.
inline battle::Battle war_of(std::size_t units) {
    battle::Battle war = armies_of(units);
    for (int step = 0; step < 2 * steps; ++step) war.tick(dt);
    return war;
}

template <std::size_t Units>
void time_war(benchmark::State& state) {
    static const battle::Battle start = war_of(Units);
    battle::Battle war = start;
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        war = start;
        state.ResumeTiming();
        std::size_t fighting = 0;
        std::size_t shots = 0;
        for (int step = 0; step < steps; ++step) {
            const tactica::combat::Report report = war.tick(dt);
            fighting += report.fighting;
            shots += report.firing;
        }
        if (!bench::require(state, fighting == steps * Units / 2 && shots > Units / 10,
                            "half the units must fight"))
            return;
    }
    state.SetItemsProcessed(state.iterations() * steps * static_cast<std::int64_t>(Units));
}

} // namespace warring
