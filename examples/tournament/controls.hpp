#pragma once

// What a learner is judged against: the one tactic that does best against all opponents, and random tactics.

#include <examples/tournament/games.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace tournament {

struct FixedTactic {
    combat::Tactics tactics{};
    float win_share = 0;
    /// The win share, with the survivors breaking ties.
    float score = 0;
};

/// Plays `games` against each opponent.
[[nodiscard]] inline FixedTactic try_out(const combat::Tactics& tactics, std::size_t units, std::size_t games,
                                         std::uint64_t seed) {
    FixedTactic result{tactics};
    tactica::Random seeds(seed, 2);
    const auto count = static_cast<float>(games * opponents.size());
    for (std::size_t game = 0; game < games * opponents.size(); ++game) {
        const Outcome outcome = play(tactics, opponents[game % opponents.size()], units, seeds.next());
        const float lead =
            (static_cast<float>(outcome.own) - static_cast<float>(outcome.enemy)) / static_cast<float>(units);
        result.win_share += (outcome.is_won() ? 1.0f : 0.0f) / count;
        result.score += ((outcome.is_won() ? 1.0f : 0.0f) + lead / 4) / count;
    }
    return result;
}

/// Tries every other value of each field in turn, and keeps those that do better.
[[nodiscard]] inline combat::Tactics improved(const combat::Tactics& start, std::size_t units,
                                              std::uint64_t seed) {
    constexpr std::size_t games = 2;
    FixedTactic best = try_out(start, units, games, seed);
    const auto vary = [&](auto field, const auto& values) {
        for (const auto value : values) {
            combat::Tactics tactics = best.tactics;
            if (std::exchange(tactics.*field, value) == value) continue;
            const FixedTactic tried = try_out(tactics, units, games, seed);
            if (tried.score > best.score) best = tried;
        }
    };
    const combat::Repertoire all;
    vary(&combat::Tactics::units_per_line, all.units_per_line);
    vary(&combat::Tactics::formations, all.formations);
    vary(&combat::Tactics::spacing, all.spacings);
    vary(&combat::Tactics::line_spacing, all.line_spacings);
    vary(&combat::Tactics::stagger, all.staggers);
    vary(&combat::Tactics::speed_share, all.speed_shares);
    vary(&combat::Tactics::selection, all.selections);
    vary(&combat::Tactics::behaviour, all.behaviours);
    return best.tactics;
}

/// There are too many tactics to try all. It starts from every policy in a wide line and from whatever the
/// learners settled on, improves the best three starts that differ in behaviour, and gives those `games`
/// fresh games against each opponent.
[[nodiscard]] inline FixedTactic find_best_fixed(std::span<const Training> trainings, std::size_t units,
                                                 std::size_t games, std::uint64_t seed) {
    constexpr std::size_t finalists = 3;
    const combat::Repertoire all;
    std::vector<FixedTactic> starts;
    for (const Behaviour behaviour : all.behaviours) {
        FixedTactic& best = starts.emplace_back(FixedTactic{.score = -1});
        const auto consider = [&](const combat::Tactics& tactics) {
            if (tactics.behaviour != behaviour) return;
            const FixedTactic tried = try_out(tactics, units, 1, seed);
            if (tried.score > best.score) best = tried;
        };
        for (const TargetSelection selection : all.selections)
            consider({.spacing = 1,
                      .line_spacing = 1,
                      .units_per_line = 25,
                      .selection = selection,
                      .behaviour = behaviour});
        for (const Training& training : trainings) consider(training.best);
    }
    std::sort(starts.begin(), starts.end(), [](const FixedTactic& a, const FixedTactic& b) {
        return std::pair(a.score, a.tactics.behaviour) > std::pair(b.score, b.tactics.behaviour);
    });
    FixedTactic best{.win_share = -1};
    for (const FixedTactic& start : std::span(starts).first(finalists)) {
        const FixedTactic tried = try_out(improved(start.tactics, units, seed + 1), units, games, seed + 2);
        if (tried.win_share > best.win_share) best = tried;
    }
    return best;
}

/// Of `games` against each opponent, each with a tactic from a learner that has learned nothing.
[[nodiscard]] inline float random_win_share(std::size_t units, std::size_t games, std::uint64_t seed) {
    auto dice = must(combat::Learner::create({}, {.seed = seed}));
    float sum = 0;
    for (std::size_t game = 0; game < games; ++game) {
        for (const Opponent& opponent : opponents)
            sum += play(dice.draw(), opponent, units, seed + game).is_won() ? 1.0f : 0.0f;
    }
    return sum / static_cast<float>(games * opponents.size());
}

} // namespace tournament
