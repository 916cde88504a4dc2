// How much of the room round a disc and round a building 60 melee units use, from four sides.

#include <benchmarks/support/figures.hpp>
#include <tests/combat/field.hpp>

#include <algorithm>

namespace {

/// The mean share of the places from which a unit strikes standing, after 25 seconds.
double share_used(float radius, glm::vec2 half_extent, soldiers::Town* town, bool takes_places) {
    double sum = 0;
    for (const glm::vec2 from :
         {glm::vec2(-1, 0), glm::vec2(0.6f, 0.8f), glm::vec2(-0.28f, 0.96f), glm::vec2(0.71f, -0.71f)}) {
        soldiers::Field field = soldiers::siege_of(radius, half_extent, town, from);
        for (soldiers::Soldier& unit : field.army) unit.takes_places = takes_places;
        field.run(25);
        sum += static_cast<double>(field.count_standing_strikers()) /
               static_cast<double>(soldiers::places_round(field.army[0]));
    }
    return sum / 4;
}

double worse_share(bool takes_places) {
    soldiers::Town town(80, {{{36, 36}, {44, 44}}});
    return (std::min)(share_used(4, {0, 0}, nullptr, takes_places),
                      share_used(0, {4, 4}, &town, takes_places));
}

const bench::Once sieges("combat/surround", [](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
        state.counters["combat.surround"] = worse_share(true);
        state.counters["combat.surround_without_places"] = worse_share(false);
    }
});

const bench::Counted surround("combat.surround", "combat/surround");
const bench::Counted without_places("combat.surround_without_places", "combat/surround");

} // namespace
