#pragma once

#include <tactica/navigation.hpp>
#include <tests/combat/soldiers.hpp>
#include <tests/determinism/scenario.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace determinism {

inline void run_combat_melee(Run& run) {
    namespace combat = tactica::combat;
    tactica::Random random(5);
    soldiers::Army army = soldiers::random_army(1203, 110, random);
    const soldiers::Yard yard{.low = glm::vec2(-0.5f), .high = glm::vec2(110.5f)};
    combat::Settings settings{.cluster_distance = 6, .stickiness = 0.7f, .focus_stickiness = 0.2f};
    auto commander = must(combat::Commander::create(settings));
    for (int tick = 0; tick < 40; ++tick) {
        if (tick == 15) settings.allies[2] = 0b10;
        settings.clusters_enemies = tick % 7 == 0;
        must(commander.set_settings(settings));
        if (tick == 20 && run.reloads) commander = must(combat::Commander::create(settings));
        const float dt = tick % 5 == 0 ? 0.3f : 0.07f;
        run.record(must(commander.step(soldiers::views_of(army), dt, yard, run.executor)).firing);
        soldiers::carry_out(army, dt);
        for (std::size_t i = army.size(); i-- > 0;) {
            run.record(army[i].target);
            run.record(army[i].position);
            if (army[i].health > 0) continue;
            army[i] = army.back();
            army.pop_back();
        }
    }
}

/// Places, queues, footprints, paths and facings, among short walls.
inline void run_combat_siege(Run& run) {
    namespace combat = tactica::combat;
    constexpr int side = 60;
    std::vector<std::uint8_t> cells(std::size_t{side} * side);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = i % 12 == 6 && i / side % 15 < 10 ? 0 : 1;
    const auto mesh =
        must(tactica::navigation::Mesh::from_grid({.width = side, .height = side, .walkable = cells}));
    tactica::navigation::Pathfinder finder(mesh);
    tactica::Random random(6);
    soldiers::Army army = soldiers::random_army_with_melee(400, side, random);
    const combat::Settings settings{.stickiness = 0.5f, .nearby_keeps_to_foe = true, .searches_per_tick = 3};
    auto commander = must(combat::Commander::create(settings));
    for (int tick = 0; tick < 30; ++tick) {
        if (tick == 11 && run.reloads) commander = must(combat::Commander::create(settings));
        run.record(must(commander.step(soldiers::all_views_of(army), 0.1f, finder, run.executor)).firing);
        soldiers::carry_out(army, 0.1f);
        for (const soldiers::Soldier& unit : army) {
            for (const glm::vec2& vector : {unit.position, unit.facing, unit.route.corner})
                run.record(vector);
            run.record(unit.holds_ground ? unit.target : 0);
        }
    }
}

inline void run_combat_learner(Run& run, tactica::combat::LearningRule rule) {
    namespace combat = tactica::combat;
    tactica::Random luck(9);
    auto learner = must(combat::Learner::create({}, {.rule = rule, .seed = 3}));
    for (int game = 0; game < 300; ++game) {
        if (game == 141 && run.reloads) {
            std::vector<std::byte> bytes;
            learner.save(bytes);
            learner = must(combat::Learner::load(bytes));
        }
        const combat::Tactics tactics = learner.draw();
        must(learner.learn(tactics,
                           static_cast<std::size_t>(tactics.units_per_line) +
                               static_cast<std::size_t>(tactics.behaviour),
                           luck.below(40)));
        run.record(tactics.stagger);
        for (const float weight : learner.weights(combat::Parameter::behaviour)) run.record(weight);
    }
}

inline void run_combat(Run& run) {
    run_combat_melee(run);
    run_combat_learner(run, tactica::combat::LearningRule::advantage);
    run_combat_learner(run, tactica::combat::LearningRule::additive);
}

} // namespace determinism
