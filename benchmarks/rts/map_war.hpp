#pragma once

// A game of 20,000 units of three sizes on a map. Two armies stand in companies all over it, a fifth of them
// loose. Each second, ten companies are sent at an enemy, a wall is built or pulled down beside one, and
// fresh companies make up for the dead.

#include <examples/support/grid_map.hpp>
#include <tactica/core/random.hpp>
#include <tests/rts/game.hpp>

#include <array>
#include <vector>

namespace map_war {

using playing::sure;
namespace rts = tactica::rts;

inline constexpr std::size_t unit_count = 20'000;
inline constexpr int steps_a_second = 60;

struct Troop {
    rts::KindSettings kind;
    int columns;
    int rows;
    float health;
};

enum class Arms : std::uint8_t {
    /// As in combat.tick, all shoot, and each group has any of the selections and behaviours.
    shooters,
    /// Half of the foot and all the riders fight in melee instead, and take places round their targets.
    mixed,
};

/// Two kinds of foot, riders and engines.
[[nodiscard]] inline std::array<Troop, 4> troops_of(Arms arms) {
    const float range = arms == Arms::mixed ? 0.2f : 7;
    return {{
        {{.radius = 0.35f, .speed = 3, .range = range, .cooldown = 1.2f, .damage = 10}, 5, 10, 120},
        {{.radius = 0.35f, .speed = 3, .range = 7, .cooldown = 1.2f, .damage = 10}, 5, 10, 80},
        {{.radius = 0.6f, .speed = 5, .range = range, .cooldown = 1, .damage = 15, .map_kind = 1}, 4, 6, 200},
        {{.radius = 1.2f,
          .speed = 1.5f,
          .range = 14,
          .least_range = 3,
          .cooldown = 4,
          .damage = 60,
          .map_kind = 2},
         2,
         3,
         300},
    }};
}

class War {
public:
    playing::Game game;

    War(const example::GridMap& grid, Arms arms, std::uint64_t seed)
        : arms_(arms), random_(seed), size_(grid.width, grid.height) {
        game.map = sure(tactica::navigation::Map::create({grid.width, grid.height, grid.walkable}));
        for (const float radius : {0.35f, 0.6f, 1.2f}) sure(game.map->add_kind({.radius = radius}));
        for (const Troop& troop : troops_of(arms)) game.add_kind(troop.kind);
        while (game.units.size() < unit_count) raise_company();
        random_.shuffle(game.units);
        order_everyone();
    }

    /// The players' part of a tick, and then the tick.
    rts::Report tick(tactica::ExecutorRef executor = {}, const rts::Profiler& profiler = {}) {
        if (steps_ % (steps_a_second / 10) == 0) order(companies_[below(companies_.size())]);
        if (steps_ % steps_a_second == 3) edit_map();
        if (steps_ % 4 == 1 && game.units.size() < unit_count) raise_company();
        ++steps_;
        return game.tick_on(game.ground(), executor, profiler);
    }

    /// Each company gets an order of its own.
    void order_everyone() {
        for (Company& company : companies_) order(company);
    }

    /// Each army gets one order, as when a player selects all.
    void order_armies() {
        for (const std::uint32_t team : {0U, 1U}) {
            playing::Ids ids;
            for (const playing::Unit& unit : game.units) {
                if (unit.team == team) ids.push_back(unit.id);
            }
            sure(game.world.order(ids, rts::AttackMove{.goal = near_enemy_of(team)}));
        }
    }

    void kill_half() {
        for (playing::Unit& unit : game.units) unit.health = random_.chance(0.5f) ? 0 : unit.health;
    }

private:
    struct Company {
        playing::Ids ids;
        std::uint32_t team = 0;
    };

    [[nodiscard]] std::size_t below(std::size_t count) {
        return random_.below(static_cast<std::uint32_t>(count));
    }

    [[nodiscard]] glm::vec2 near_enemy_of(std::uint32_t team) {
        for (;;) {
            if (const playing::Unit& unit = game.units[below(game.units.size())]; unit.team != team)
                return unit.position;
        }
    }

    void order(Company& company) {
        std::erase_if(company.ids, [&](std::uint64_t id) { return !game.world.inspect(id); });
        sure(game.world.order(company.ids, rts::AttackMove{.goal = near_enemy_of(company.team)}));
    }

    [[nodiscard]] bool is_free(glm::vec2 centre, glm::vec2 half) const {
        const tactica::navigation::MapGrid grid = game.map->grid();
        const glm::ivec2 low(centre - half), high(centre + half);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                if (x < 0 || y < 0 || x >= grid.width || y >= grid.height ||
                    grid.areas[static_cast<std::size_t>(y) * static_cast<std::size_t>(grid.width) +
                               static_cast<std::size_t>(x)] == 0)
                    return false;
            }
        }
        const auto is_inside = [&](glm::vec2 point) {
            return std::abs(point.x - centre.x) < half.x && std::abs(point.y - centre.y) < half.y;
        };
        return std::none_of(game.units.begin(), game.units.end(),
                            [&](const playing::Unit& unit) { return is_inside(unit.position); });
    }

    [[nodiscard]] glm::vec2 free_place(glm::vec2 half) {
        for (;;) {
            glm::vec2 centre(random_.uniform(0, size_.x), 0);
            centre.y = random_.uniform(0, size_.y);
            if (is_free(centre, half)) return centre;
        }
    }

    void raise_company() {
        constexpr std::array<std::uint32_t, 8> mix{0, 1, 0, 1, 2, 0, 1, 3};
        const std::uint32_t kind = mix[companies_.size() / 2 % mix.size()];
        const Troop troop = troops_of(arms_)[kind];
        const float spacing = 3 * troop.kind.radius;
        const glm::vec2 centre = free_place(glm::vec2(troop.columns, troop.rows) * (spacing / 2) + 1.5f);
        // The teams hold alternate squares of a chessboard, so that there are many fronts.
        const auto team =
            static_cast<std::uint32_t>(centre.x / 128) + static_cast<std::uint32_t>(centre.y / 128);
        Company company{
            game.spawn_block({.kind = static_cast<rts::Kind>(kind), .team = team % 2, .position = centre},
                             troop.columns, troop.rows, spacing, troop.health),
            team % 2};
        rts::GroupSettings settings{
            {.units_per_line = troop.rows, .spacing = spacing, .line_spacing = spacing}};
        if (const tactica::combat::Repertoire all; arms_ == Arms::shooters) {
            settings.selection = all.selections[below(all.selections.size())];
            settings.behaviour = all.behaviours[below(all.behaviours.size())];
        }
        if (companies_.size() % 5 != 4) sure(game.world.group(company.ids, settings));
        companies_.push_back(std::move(company));
        if (steps_ > 0) order(companies_.back());
    }

    /// Builds a wall on free ground, or pulls down the oldest of four.
    void edit_map() {
        if (built_ - razed_ == 4) return sure(game.world.map_changed(sure(game.map->remove(razed_++))));
        const glm::ivec2 centre(free_place({6, 3}));
        sure(game.world.map_changed(
            sure(game.map->place(built_++, tactica::navigation::Cells{centre.x - 4, centre.y - 1, 8, 2}))));
    }

    Arms arms_;
    tactica::Random random_;
    glm::vec2 size_;
    std::vector<Company> companies_;
    std::uint64_t built_ = 0;
    std::uint64_t razed_ = 0;
    int steps_ = 0;
};

} // namespace map_war
