// Every policy plays every other, then a learner trains against six opponents. The games are in games.hpp.

#include "controls.hpp"
#include "games.hpp"

#include <examples/battle/picture.hpp>
#include <examples/support/arguments.hpp>
#include <examples/support/replay.hpp>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

namespace {

using namespace tournament;

struct Plan {
    int units = 50;
    int rounds = 1;
    int games = 200;
    std::uint64_t seed = 0;
};

/// Each job has its own seed, so the results do not depend on the threads.
void on_all_cores(std::size_t jobs, const auto& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::thread> threads((std::max)(std::thread::hardware_concurrency(), 1U));
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            for (std::size_t job = next++; job < jobs; job = next++) work(job);
        });
    }
    for (std::thread& thread : threads) thread.join();
}

/// Each pair plays once from either side in every round, in the same layout.
example::HeatMap play_all_pairs(const Plan& plan) {
    example::HeatMap map{
        .title = "Share of games that the row's policy won against the column's; a draw counts half"};
    std::vector<combat::Tactics> policies;
    const combat::Repertoire all;
    for (const Behaviour behaviour : all.behaviours) {
        for (const TargetSelection selection : all.selections) {
            policies.push_back({.selection = selection, .behaviour = behaviour});
            map.rows.push_back(battle::policy_name(policies.back()));
        }
    }
    const std::size_t count = policies.size();
    std::vector<float> scores(count * count);
    on_all_cores(scores.size(), [&](std::size_t pair) {
        tactica::Random seeds(plan.seed, pair);
        for (int round = 0; round < plan.rounds; ++round) {
            const Outcome outcome = play(policies[pair / count], {.tactics = policies[pair % count]},
                                         static_cast<std::size_t>(plan.units), seeds.next());
            scores[pair] += (outcome.is_won()    ? 1
                             : outcome.is_lost() ? 0
                                                 : 0.5f) /
                            static_cast<float>(plan.rounds);
        }
    });
    for (std::size_t pair = 0; pair < scores.size(); ++pair) {
        map.values.push_back((scores[pair] + 1 - scores[pair % count * count + pair / count]) / 2);
    }
    map.columns = map.rows;
    return map;
}

void print_best_policies(const example::HeatMap& map) {
    const std::size_t count = map.rows.size();
    std::vector<std::pair<float, std::string>> ranking;
    for (std::size_t row = 0; row < count; ++row) {
        const float* const first = &map.values[row * count];
        ranking.emplace_back(std::accumulate(first, first + count, 0.0f) / static_cast<float>(count),
                             map.rows[row]);
    }
    std::sort(ranking.rbegin(), ranking.rend());
    std::printf("The best of %zu policies:\n", count);
    for (std::size_t i = 0; i < 5; ++i) {
        std::printf("  %3.0f%%  %s\n", static_cast<double>(100 * ranking[i].first),
                    ranking[i].second.c_str());
    }
}

/// Prints the first and last quarter of the games against each opponent, and returns the curve over all.
example::Chart::Series summarise(const char* name, std::uint32_t colour,
                                 std::span<const Training> trainings) {
    const std::size_t games = trainings[0].wins.size();
    const std::size_t quarter = games / 4;
    const auto mean_share = [&](std::size_t first, std::size_t last) {
        float sum = 0;
        for (const Training& training : trainings) sum += training.win_share(first, last);
        return sum / static_cast<float>(trainings.size());
    };
    const auto print_row = [&](const char* against, float early, float late, const std::string& learned) {
        std::printf("  %-12s %3.0f%% %4.0f%%  %s\n", against, static_cast<double>(100 * early),
                    static_cast<double>(100 * late), learned.c_str());
    };
    std::printf("With %s, wins in games 1 to %zu and %zu to %zu:\n", name, quarter, games - quarter + 1,
                games);
    for (std::size_t i = 0; i < trainings.size(); ++i) {
        print_row(opponents[i].name, trainings[i].win_share(1, quarter),
                  trainings[i].win_share(games - quarter + 1, games), battle::policy_name(trainings[i].best));
    }
    print_row("all", mean_share(1, quarter), mean_share(games - quarter + 1, games), "");

    example::Chart::Series curve{.name = name, .colour = colour};
    for (std::size_t game = 1; game <= games; ++game) {
        curve.points.emplace_back(game, mean_share(game > 20 ? game - 19 : 1, game));
    }
    return curve;
}

/// Prints what the learner should be judged against.
void print_controls(const Plan& plan, std::span<const Training> trainings) {
    const auto units = static_cast<std::size_t>(plan.units);
    const auto games = static_cast<std::size_t>(plan.games) / 4;
    const FixedTactic fixed = find_best_fixed(trainings, units, games, plan.seed);
    std::printf("Without learning, against all six:\n  %3.0f%%  the best fixed tactic: %s, %d abreast\n",
                static_cast<double>(100 * fixed.win_share), battle::policy_name(fixed.tactics).c_str(),
                fixed.tactics.units_per_line);
    std::printf("  %3.0f%%  a random tactic in each game\n",
                static_cast<double>(100 * random_win_share(units, games, plan.seed)));
}

} // namespace

int main(int argc, char** argv) {
    Plan plan;
    example::Arguments arguments("tournament",
                                 "Every combat policy plays every other, and a learner finds what wins.");
    arguments.number("--units", plan.units, 3, 500, "in each army");
    arguments.number("--rounds", plan.rounds, 1, 100, "games of each pair of policies from each side");
    arguments.number("--games", plan.games, 4, 10'000, "that a learner plays against each opponent");
    if (const auto status = arguments.parse(argc, argv)) return *status;
    plan.seed = arguments.seed;
    const auto units = static_cast<std::size_t>(plan.units);

    example::Replay replay({.title = "Tournament", .low = {-60, -40}, .high = {60, 40}});
    const example::HeatMap matrix = play_all_pairs(plan);
    print_best_policies(matrix);

    constexpr std::size_t count = opponents.size();
    std::array<Training, 2 * count> trainings;
    on_all_cores(trainings.size(), [&](std::size_t job) {
        trainings[job] = train(job < count ? combat::LearningRule::advantage : combat::LearningRule::additive,
                               opponents[job % count], units, static_cast<std::size_t>(plan.games),
                               plan.seed * count + job % count);
    });
    replay.add(example::Chart{
        .title = "The learner against six opponents",
        .x_label = "game",
        .y_label = "share of the last 20 games won",
        .series = {summarise("the default rule", example::colour::blue, std::span(trainings).first(count)),
                   summarise("the paper's rule", example::colour::grey, std::span(trainings).last(count))}});
    replay.add(matrix);
    print_controls(plan, std::span(trainings).first(count));

    constexpr std::size_t shown = 0;
    replay.note("The replay shows what the learner settled on, " +
                battle::policy_name(trainings[shown].best) + ", against the " + opponents[shown].name + ".");
    battle::Picture picture(replay, {"learner", opponents[shown].name});
    play(trainings[shown].best, opponents[shown], units, plan.seed,
         [&](const battle::Battle& game, float seconds) { picture.record(game, seconds, 0); });
    if (const auto saved = replay.save(arguments.out); !saved) return arguments.refuse(saved.error().message);
}
