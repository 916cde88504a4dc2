#pragma once

// The battle of combat.tick, handed to a World.

#include <benchmarks/combat/workload.hpp>
#include <tests/rts/game.hpp>

#include <vector>

namespace open_war {

inline constexpr std::size_t unit_count = 100'000;
inline constexpr float dt = 1.0f / 60;
/// Long enough for every group to be planned, and for the fights to be thick.
inline constexpr int warm_steps = 180;
inline constexpr int steps = 60;

/// The same soldiers in the same order, formations and tactics, on an attack-move to the same goals.
inline playing::Game game_of(const battle::Battle& war) {
    playing::Game game;
    const battle::Soldier& any = war.soldiers[0];
    const auto archer = game.add_kind({.radius = any.radius,
                                       .speed = any.speed,
                                       .range = any.range,
                                       .cooldown = any.cooldown,
                                       .damage = any.damage});
    std::vector<playing::Ids> members(war.formations.size());
    std::vector<const battle::Soldier*> samples(members.size());
    for (const battle::Soldier& soldier : war.soldiers) {
        members[soldier.formation].push_back(
            game.spawn({.kind = archer, .team = soldier.team, .position = soldier.position}, soldier.health));
        samples[soldier.formation] = &soldier;
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        const auto& formation = war.formations[i];
        playing::sure(game.world.group(
            members[i], {formation.settings().layout, samples[i]->selection, samples[i]->behaviour}));
        playing::sure(
            game.world.order(members[i], tactica::rts::AttackMove{.goal = formation.orders()[0].goal}));
    }
    return game;
}

} // namespace open_war
