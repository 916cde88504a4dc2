#include <benchmarks/support/figures.hpp>
#include <examples/tournament/games.hpp>

#include <cstdint>
#include <string>

namespace {

/// Sets the counters `id` for games 151 to 200, and `id`_early for games 1 to 50.
void learn(benchmark::State& state, tactica::combat::Rule rule, const std::string& id) {
    constexpr std::uint64_t seeds = 3;
    constexpr std::uint64_t trainings = seeds * tournament::opponents.size();
    double early = 0;
    double late = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (std::uint64_t run = 0; run < trainings; ++run) {
            const auto& opponent = tournament::opponents[run % tournament::opponents.size()];
            const tournament::Training training = tournament::train(rule, opponent.tactics, 50, 200, run);
            early += static_cast<double>(training.win_share(1, 50));
            late += static_cast<double>(training.win_share(151, 200));
        }
    }
    state.counters[id + "_early"] = early / trainings;
    state.counters[id] = late / trainings;
}

const bench::Once default_rule("combat/learning/advantage", [](benchmark::State& state) {
    learn(state, tactica::combat::Rule::advantage, "combat.learned_wins");
});
const bench::Once papers_rule("combat/learning/additive", [](benchmark::State& state) {
    learn(state, tactica::combat::Rule::additive, "combat.paper_wins");
});

const bench::Counted learned_wins("combat.learned_wins", "combat/learning/advantage");
const bench::Counted learned_wins_early("combat.learned_wins_early", "combat/learning/advantage");
const bench::Counted paper_wins("combat.paper_wins", "combat/learning/additive");
const bench::Counted paper_wins_early("combat.paper_wins_early", "combat/learning/additive");

} // namespace
