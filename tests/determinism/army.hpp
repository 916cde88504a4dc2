#pragma once

#include "formation.hpp"

namespace determinism {

/// Orders for an army of mixed shapes and sizes, a drawn line with radii, and the loss of half of all units.
inline void run_army(Run& run) {
    using namespace formation_scenario;
    using tactica::view;
    tactica::Random random(17);
    const tactica::navigation::Mesh mesh = make_mesh();
    tactica::navigation::Pathfinder finder(mesh);
    std::vector<Soldier> soldiers;
    std::vector<formation::Formation> formations = enlist(soldiers, random);
    std::vector<const formation::Formation*> army;
    army.reserve(formations.size());
    for (const formation::Formation& each : formations) army.push_back(&each);
    const auto units = [&] {
        return formation::Units{.ids = view(soldiers, &Soldier::id),
                                .positions = view(soldiers, &Soldier::position),
                                .radii = view(soldiers, &Soldier::radius),
                                .speeds = view(soldiers, &Soldier::speed),
                                .wanted_velocities = view(soldiers, &Soldier::wanted)};
    };

    const std::vector<glm::vec2> stroke{{50, 58}, {71.3f, 31}, {47, 3.7f}};
    const std::vector<int> lines{1, 0, 1, 0, 0};
    for (const formation::ArmyOrder& order :
         {formation::ArmyOrder{.goal = {44, 27}}, formation::ArmyOrder{.stroke = stroke, .lines = lines}}) {
        for (const formation::Order& each : must(formation::deploy(army, units(), order, finder))) {
            run.record(each.goal);
            run.record(each.facing);
        }
    }
    for (const formation::Slot& slot : must(formation::drawn_line(stroke, 150, 1, 0.7f)).layout.slots)
        run.record(slot.offset);

    formation::Stepper stepper;
    std::vector<std::byte> bytes;
    must(stepper.step(formations, units(), 0.1f));
    random.shuffle(soldiers);
    for (int i = 0; i < 32; ++i) {
        for (formation::Formation& each : formations) {
            if (!each.remove(soldiers.back().id) || !run.reloads) continue;
            each.save(bytes);
            each = must(formation::Formation::load(bytes));
        }
        soldiers.resize(soldiers.size() - 2);
    }
    must(stepper.step(formations, units(), 0.1f));
    for (const formation::Formation& each : formations) {
        for (std::size_t i = 0; i < each.size(); ++i) run.record(each.post(i).slot.offset);
    }
}

} // namespace determinism
