// The default learning rule beside the paper's, on the same opponents and seeds.

#include <benchmarks/support/figures.hpp>
#include <examples/tournament/games.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace {

/// Sets the counter `id` to the win share in games 151 to 200, `id`_early to that in games 1 to 50, and
/// `id`_early_small to the same with 10 units a side.
void learn(benchmark::State& state, tactica::combat::LearningRule rule, const std::string& id) {
    constexpr std::uint64_t seeds = 3;
    constexpr std::uint64_t trainings = seeds * tournament::opponents.size();
    const auto add = [&](const std::string& counter, float share) {
        state.counters[counter].value += static_cast<double>(share) / trainings;
    };
    for ([[maybe_unused]] const auto iteration : state) {
        for (std::uint64_t run = 0; run < trainings; ++run) {
            const auto& opponent = tournament::opponents[run % tournament::opponents.size()].tactics;
            const tournament::Training training = tournament::train(rule, opponent, 50, 200, run);
            add(id, training.win_share(151, 200));
            add(id + "_early", training.win_share(1, 50));
            add(id + "_early_small", tournament::train(rule, opponent, 10, 50, run).win_share(1, 50));
        }
    }
}

const bench::Once default_rule("combat/learning/advantage", [](benchmark::State& state) {
    learn(state, tactica::combat::LearningRule::advantage, "combat.learned_wins");
});
const bench::Once papers_rule("combat/learning/additive", [](benchmark::State& state) {
    learn(state, tactica::combat::LearningRule::additive, "combat.paper_wins");
});

const bench::Counted learned_wins("combat.learned_wins", "combat/learning/advantage");
const bench::Counted learned_early("combat.learned_wins_early", "combat/learning/advantage");
const bench::Counted learned_small("combat.learned_wins_early_small", "combat/learning/advantage");
const bench::Counted paper_wins("combat.paper_wins", "combat/learning/additive");
const bench::Counted paper_early("combat.paper_wins_early", "combat/learning/additive");
const bench::Counted paper_small("combat.paper_wins_early_small", "combat/learning/additive");

} // namespace
