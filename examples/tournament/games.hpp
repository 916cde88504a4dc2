#pragma once

// Games on open ground, and the opponents that a learner trains against.

#include <examples/battle/battle.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tournament {

namespace combat = tactica::combat;
using battle::must;
using combat::Behaviour;
using combat::TargetSelection;

struct Opponent {
    const char* name = "";
    combat::Tactics tactics{};
    battle::Troops troops{};
};

/// The learner always has archers. It must keep away from some of these troops, and rush others.
inline constexpr std::array<Opponent, 6> opponents{{
    {"ogres",
     {.spacing = 1.2f, .line_spacing = 1.2f, .units_per_line = 17},
     {.speed = 1.5f, .range = 0.5f, .health = 150, .damage = 20}},
    {"mortars",
     {.units_per_line = 17, .selection = TargetSelection::relative, .behaviour = Behaviour::hold},
     {.speed = 1.5f, .range = 12, .least_range = 5, .cooldown = 3, .health = 55, .damage = 14}},
    {"marksmen", {.units_per_line = 17, .selection = TargetSelection::focus}, {}},
    {"slingers",
     {.stagger = -0.4f, .units_per_line = 17, .behaviour = Behaviour::overrun},
     {.speed = 2.2f, .range = 4.5f, .health = 70, .damage = 12}},
    {"longbows",
     {.formations = 2, .behaviour = Behaviour::retreat},
     {.speed = 1.5f, .range = 11, .cooldown = 1.6f, .health = 25, .damage = 8}},
    {"wolves",
     {.formations = 3, .units_per_line = 5},
     {.speed = 5, .range = 0.5f, .cooldown = 0.8f, .health = 50}},
}};

/// Draws up an army in its formations, side by side, with its foremost unit level with `front`.
inline void draw_up(battle::Battle& game, std::uint32_t team, const combat::Tactics& tactics,
                    std::size_t units, glm::vec2 front, glm::vec2 facing, const battle::Troops& troops = {}) {
    const tactica::formation::Layout layout = battle::layout_of(tactics);
    const auto formations = static_cast<std::size_t>(tactics.formations);
    const std::size_t most = (units + formations - 1) / formations;
    const float width =
        static_cast<float>((std::min)(static_cast<int>(most), tactics.units_per_line)) * tactics.spacing + 1;
    for (std::size_t i = 0; i < formations; ++i) {
        const auto slots = must(tactica::formation::lay_out(layout, (units + i) / formations));
        float foremost = 0;
        for (const auto& slot : slots) foremost = (std::max)(foremost, slot.offset.x);
        const float side = width * (static_cast<float>(i) - static_cast<float>(tactics.formations - 1) / 2);
        std::vector<glm::vec2> places;
        places.reserve(slots.size());
        for (const auto& slot : slots) {
            places.push_back(front + facing * (slot.offset.x - foremost) +
                             glm::vec2(-facing.y, facing.x) * (slot.offset.y + side));
        }
        game.deploy(team, tactics, layout, places, troops);
        must(game.formations.back().move_to(
            {.goal = front + facing * 1000.0f + glm::vec2(-facing.y, facing.x) * side}));
    }
}

struct Outcome {
    std::size_t own = 0;
    std::size_t enemy = 0;

    /// Only the last side standing wins.
    [[nodiscard]] bool is_won() const { return own > 0 && enemy == 0; }
    [[nodiscard]] bool is_lost() const { return own == 0 && enemy > 0; }
};

/// The armies start 24 metres apart and a little to one side of each other. `watch(battle, seconds)` sees
/// each tick.
Outcome play(const combat::Tactics& own, const Opponent& enemy, std::size_t units, std::uint64_t seed,
             const auto& watch) {
    battle::Battle game(seed);
    const glm::vec2 front(-12, tactica::Random(seed, 1).uniform(-2, 2));
    draw_up(game, 0, own, units, front, {1, 0});
    draw_up(game, 1, enemy.tactics, units, -front, {-1, 0}, enemy.troops);
    game.play(120, 10, {}, [&](float seconds, const combat::Report&) { watch(game, seconds); });
    return {game.survivors(0), game.survivors(1)};
}

[[nodiscard]] inline Outcome play(const combat::Tactics& own, const Opponent& enemy, std::size_t units,
                                  std::uint64_t seed) {
    return play(own, enemy, units, seed, [](const battle::Battle&, float) {});
}

/// What a fresh learner did against one opponent.
struct Training {
    /// 1 or 0 for each game.
    std::vector<float> wins{};
    combat::Tactics best{};

    /// Of games `first` to `last`, counted from 1.
    [[nodiscard]] float win_share(std::size_t first, std::size_t last) const {
        float won = 0;
        for (std::size_t game = first; game <= last; ++game) won += wins[game - 1];
        return won / static_cast<float>(last + 1 - first);
    }
};

[[nodiscard]] inline Training train(combat::LearningRule rule, const Opponent& opponent, std::size_t units,
                                    std::size_t games, std::uint64_t seed) {
    auto learner = must(combat::Learner::create({}, {.rule = rule, .seed = seed}));
    tactica::Random seeds(seed, 1);
    Training training;
    for (std::size_t game = 0; game < games; ++game) {
        const combat::Tactics tactics = learner.draw();
        const Outcome outcome = play(tactics, opponent, units, seeds.next());
        must(learner.learn(tactics, outcome.own, outcome.enemy));
        training.wins.push_back(outcome.is_won() ? 1 : 0);
    }
    training.best = learner.best();
    return training;
}

} // namespace tournament
