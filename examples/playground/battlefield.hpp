#pragma once

// The game under the armies scene. It owns the units and the map, moves the units as rts::World says, and
// deals the damage.

#include "examples/playground/scene.hpp"

#include <tactica/rts.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace playground {

namespace navigation = tactica::navigation;
namespace rts = tactica::rts;

struct Battlefield {
    enum Team : std::uint8_t { blue, red };
    enum Kind : std::uint8_t { swordsman, archer, rider };
    enum Area : std::uint8_t { wall, grass };

    struct Unit {
        std::uint64_t id;
        Team team;
        Kind kind;
        glm::vec2 position;
        glm::vec2 facing;
        glm::vec2 velocity = glm::vec2(0);
        float health = full_health;
    };

    /// A shot or a blow, kept for a moment so that it can be seen.
    struct Streak {
        glm::vec2 from;
        glm::vec2 to;
        float age = 0;
    };

    static constexpr int company_size = 32;
    static constexpr float full_health = 10;
    static constexpr float streak_life = 0.25f;
    static constexpr std::array<rts::KindSettings, 3> kinds{
        {{.radius = 0.45f, .speed = 4.5f, .cooldown = 0.8f, .damage = 1.5f},
         {.radius = 0.4f, .speed = 4.5f, .range = 12, .cooldown = 1.5f, .damage = 1},
         {.radius = 0.6f, .speed = 7.5f, .acceleration = 12, .turn_rate = 5, .damage = 2}}};

    rts::World world = *rts::World::create();
    navigation::Map map;
    glm::vec2 size = glm::vec2(0);
    /// The blue ones come first.
    std::vector<Unit> units;
    std::vector<Unit> fallen;
    std::vector<Streak> streaks;

    /// Two armies of so many companies each, which march up to a broken wall between them.
    tactica::Result<> set_up(int companies) {
        const int rows = static_cast<int>(std::ceil(std::sqrt(1.5 * companies)));
        const int height = 16 * std::max(rows, 3) + 20;
        if (const auto made = make_map(height * 8 / 5, height); !made) return made;
        for (const rts::KindSettings& kind : kinds) {
            if (const auto added = world.add_kind(kind); !added) return added.error();
        }
        for (const Team team : {blue, red}) {
            for (int i = 0; i < companies; ++i) {
                const int column = i / rows, row = i % rows;
                const int in_column = std::min(rows, companies - column * rows);
                const Kind kind = column % 2 == 0 ? swordsman : row % 3 == 0 ? rider : archer;
                const glm::vec2 place(size.x * 0.3f + static_cast<float>(8 * column),
                                      8 * (2 * row - in_column + 1));
                const glm::vec2 ahead(team == blue ? 1 : -1, 0);
                if (const auto added = add_company(team, kind, size / 2.0f - place * ahead.x, ahead); !added)
                    return added;
            }
        }
        return {};
    }

    tactica::Result<> paint(const navigation::Shape& shape, Area area) {
        const auto change = map.paint(shape, area);
        return change ? world.map_changed(*change) : change.error();
    }

    tactica::Result<> tick() {
        using tactica::view;
        const auto report = world.step({.ids = view(units, &Unit::id),
                                        .positions = view(units, &Unit::position),
                                        .healths = view(units, &Unit::health),
                                        .velocities = view(units, &Unit::velocity),
                                        .facings = view(units, &Unit::facing)},
                                       dt, map);
        if (!report) return report.error();

        for (Streak& streak : streaks) streak.age += dt;
        std::erase_if(streaks, [](const Streak& streak) { return streak.age >= streak_life; });
        for (const rts::Shot& shot : world.shots()) {
            units[shot.at_index].health -= kinds[units[shot.from_index].kind].damage;
            streaks.push_back({units[shot.from_index].position, units[shot.at_index].position});
        }
        for (Unit& unit : units) {
            unit.position += unit.velocity * dt;
            if (unit.health <= 0) fallen.push_back(unit);
        }
        std::erase_if(units, [](const Unit& unit) { return unit.health <= 0; });
        return {};
    }

    [[nodiscard]] std::span<const Unit> army(Team team) const {
        const auto is_blue = [](const Unit& unit) { return unit.team == blue; };
        const auto blues = static_cast<std::size_t>(std::count_if(units.begin(), units.end(), is_blue));
        const std::span<const Unit> all(units.data(), units.size());
        return team == blue ? all.first(blues) : all.subspan(blues);
    }

private:
    tactica::Result<> make_map(int width, int height) {
        size = glm::vec2(width, height);
        const std::vector<std::uint8_t> areas(static_cast<std::size_t>(width * height), grass);
        auto made = navigation::Map::create({.width = width, .height = height, .areas = areas});
        if (!made) return made.error();
        map = *std::move(made);
        const int middle = width / 2 - 1, eighth = height / 8;
        for (const navigation::Cells cells : {navigation::Cells{middle, 0, 2, eighth},
                                              {middle, 3 * eighth, 2, height - 6 * eighth},
                                              {middle, height - 2 * eighth, 2, 2 * eighth}}) {
            if (const auto painted = map.paint(cells, wall); !painted) return painted.error();
        }
        const auto added = map.add_kind({.radius = kinds[rider].radius});
        return added ? tactica::Result<>() : added.error();
    }

    tactica::Result<> add_company(Team team, Kind kind, glm::vec2 front, glm::vec2 ahead) {
        const float spacing = 2 * kinds[kind].radius + 0.4f;
        std::vector<std::uint64_t> ids;
        for (int i = 0; i < company_size; ++i) {
            const int line = i / 8, file = i % 8;
            const glm::vec2 position = front + spacing * glm::vec2(-ahead.x * static_cast<float>(line),
                                                                   static_cast<float>(file) - 3.5f);
            ids.push_back(units.size() + 1);
            units.push_back({ids.back(), team, kind, position, ahead});
            if (const auto added = world.add(ids.back(), {rts::Kind{kind}, team, position, ahead}); !added)
                return added;
        }
        const auto group = world.group(ids, {.layout = {.spacing = 1.3f, .line_spacing = 1.3f}});
        return group ? world.order(ids, rts::Move{front + ahead * (size.x * 0.1f), ahead}) : group.error();
    }
};

} // namespace playground
