// Commander::step alone, on one melee: two formations mixed over a square, with every unit in the fight.

#include <benchmarks/support/figures.hpp>
#include <tests/combat/soldiers.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace {

/// One unit to 2.25 square metres, with every built-in selection and behaviour among them.
soldiers::Army melee_of(std::size_t units, tactica::Random& random) {
    soldiers::Army army = soldiers::random_army(units, 1.5f * std::sqrt(static_cast<float>(units)), random);
    for (soldiers::Soldier& unit : army) {
        unit.team = random.below(2);
        unit.formation = 0;
        unit.seen_by = 0b11;
    }
    return army;
}

/// Different melees take turns, since the branch predictor would learn a single small one by heart.
template <std::size_t Units>
void time_melee(benchmark::State& state) {
    constexpr std::size_t units_in_all = 20'000;
    tactica::Random random(1);
    std::vector<soldiers::Army> armies(units_in_all / Units);
    for (soldiers::Army& army : armies) army = melee_of(Units, random);
    auto commander = *tactica::combat::Commander::create();
    commander.reserve(Units);
    for ([[maybe_unused]] const auto iteration : state) {
        std::size_t fighting = 0;
        for (soldiers::Army& army : armies)
            fighting += commander.step(soldiers::views_of(army), 1.0f / 30)->fighting;
        if (!bench::require(state, fighting > units_in_all * 9 / 10, "nearly all units must fight")) return;
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(units_in_all));
}

const bench::Timed large_melee("combat/melee/10000", time_melee<10'000>);
const bench::Timed small_melee("combat/melee/1000", time_melee<1000>);

const bench::Ratio melee_growth("combat.melee_growth", "combat/melee/10000", "combat/melee/1000");

} // namespace
