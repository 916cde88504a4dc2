#include "benchmarks/rts/open_war.hpp"

#include <algorithm>
#include <cmath>

namespace open_war {
namespace {

void time_world(benchmark::State& state) {
    static const playing::Game start = [] {
        playing::Game game = game_of(warring::armies_of(unit_count));
        for (int step = 0; step < warm_steps; ++step) game.tick();
        return game;
    }();
    static playing::Game game = start;
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        game = start;
        state.ResumeTiming();
        for (int step = 0; step < steps; ++step) game.tick();
    }
    const auto has_target = [](const playing::Unit& unit) {
        return game.world.inspect(unit.id)->target.has_value();
    };
    const auto fighting =
        static_cast<std::size_t>(std::count_if(game.units.begin(), game.units.end(), has_target));
    if (!bench::require(state, fighting == unit_count / 2, "half the units must fight")) return;
    state.SetItemsProcessed(state.iterations() * steps * static_cast<std::int64_t>(unit_count));
}

/// How many overlap another by more than a hundredth of their summed radii, which are all alike.
template <class Unit>
[[nodiscard]] std::size_t count_overlapping(std::vector<Unit> units) {
    std::sort(units.begin(), units.end(),
              [](const Unit& a, const Unit& b) { return a.position.y < b.position.y; });
    const float least = 0.99f * 2 * units[0].radius;
    std::vector<bool> overlaps(units.size());
    for (std::size_t i = 0; i < units.size(); ++i) {
        for (std::size_t j = i + 1; j < units.size() && units[j].position.y - units[i].position.y < least;
             ++j) {
            if (battle::squared_distance(units[i].position, units[j].position) < least * least)
                overlaps[i] = overlaps[j] = true;
        }
    }
    return static_cast<std::size_t>(std::count(overlaps.begin(), overlaps.end(), true));
}

/// The same battle through the World and through the three modules' own calls, both at 60 Hz.
void compare_conduct(benchmark::State& state) {
    constexpr int compared_steps = 360;
    constexpr int steps_between_looks = 11;
    battle::Battle war = warring::armies_of(unit_count);
    playing::Game game = game_of(war);
    std::array<std::size_t, 2> shots{}, overlaps{};
    for ([[maybe_unused]] const auto iteration : state) {
        for (int step = 0; step < compared_steps; ++step) {
            game.tick();
            shots[0] += game.world.shots().size();
            shots[1] += war.tick(dt).firing;
            if (step % steps_between_looks != 0) continue;
            overlaps[0] += count_overlapping(game.units);
            overlaps[1] += count_overlapping(war.soldiers);
        }
    }
    const double shot_ratio = static_cast<double>(shots[0]) / static_cast<double>(shots[1]);
    const double overlap_ratio = static_cast<double>(overlaps[0]) / static_cast<double>(overlaps[1]);
    state.counters["rts.tick_shots"] = shot_ratio;
    state.counters["rts.tick_overlaps"] = overlap_ratio;
    (void)bench::require(state, std::abs(shot_ratio - 1) <= 0.1 && overlap_ratio <= 1.1,
                         "shots and overlaps must stay within a tenth of the three calls'");
}

const bench::Timed world("rts/tick/100000", time_world);
const bench::Nanoseconds tick_time("rts.tick_ns", "rts/tick/100000");
const bench::Once conduct("rts/conduct", compare_conduct);
const bench::Counted shots("rts.tick_shots", "rts/conduct");
const bench::Counted overlaps("rts.tick_overlaps", "rts/conduct");

} // namespace
} // namespace open_war
