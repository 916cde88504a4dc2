// The default learning rule beside the paper's, on the same opponents and seeds, and beside not learning.

#include <benchmarks/support/figures.hpp>
#include <examples/tournament/controls.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace {

/// Sets the counter `id` to the win share in games 151 to 200, `id`_early to that in games 1 to 50, and
/// `id`_early_small to the same with 10 units a side.
std::vector<tournament::Training> learn(benchmark::State& state, tactica::combat::LearningRule rule,
                                        const std::string& id) {
    constexpr std::uint64_t seeds = 3;
    constexpr std::uint64_t trainings = seeds * tournament::opponents.size();
    const auto add = [&](const std::string& counter, float share) {
        state.counters[counter].value += static_cast<double>(share) / trainings;
    };
    std::vector<tournament::Training> all;
    for (std::uint64_t run = 0; run < trainings; ++run) {
        const auto& opponent = tournament::opponents[run % tournament::opponents.size()];
        all.push_back(tournament::train(rule, opponent, 50, 200, run));
        add(id, all.back().win_share(151, 200));
        add(id + "_early", all.back().win_share(1, 50));
        add(id + "_early_small", tournament::train(rule, opponent, 10, 50, run).win_share(1, 50));
    }
    return all;
}

const bench::Once default_rule("combat/learning/advantage", [](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
        const auto trainings = learn(state, tactica::combat::LearningRule::advantage, "combat.learned_wins");
        const auto fixed = static_cast<double>(tournament::find_best_fixed(trainings, 50, 50, 0).win_share);
        state.counters["combat.fixed_wins"] = fixed;
        state.counters["combat.random_wins"] = static_cast<double>(tournament::random_win_share(50, 50, 0));
        state.counters["combat.learned_margin"] = state.counters["combat.learned_wins"].value - fixed;
    }
});
const bench::Once papers_rule("combat/learning/additive", [](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state)
        learn(state, tactica::combat::LearningRule::additive, "combat.paper_wins");
});

const bench::Counted margin("combat.learned_margin", "combat/learning/advantage");
const bench::Counted fixed_wins("combat.fixed_wins", "combat/learning/advantage");
const bench::Counted random_wins("combat.random_wins", "combat/learning/advantage");
const bench::Counted learned_wins("combat.learned_wins", "combat/learning/advantage");
const bench::Counted learned_early("combat.learned_wins_early", "combat/learning/advantage");
const bench::Counted learned_small("combat.learned_wins_early_small", "combat/learning/advantage");
const bench::Counted paper_wins("combat.paper_wins", "combat/learning/additive");
const bench::Counted paper_early("combat.paper_wins_early", "combat/learning/additive");
const bench::Counted paper_small("combat.paper_wins_early_small", "combat/learning/additive");

} // namespace
