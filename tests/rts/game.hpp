#pragma once

// A plain engine round a World, for tests and benchmarks: an array of structs that moves by velocity times
// dt, clamps nothing, and deals every shot at once.

#include <tactica/rts.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <vector>

namespace playing {

namespace rts = tactica::rts;
namespace navigation = tactica::navigation;

using Ids = std::vector<std::uint64_t>;

/// The value of a call that is given sound input.
template <class T>
T sure(tactica::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "refused: %s\n", result.error().message);
        std::abort();
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

struct Unit {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    float health = 40;
    float damage = 0;
    float radius = 0;
    std::uint32_t team = 0;
    std::uint32_t seen_by = 0xffff'ffff;
    rts::Kind kind{};
};

/// A copy goes on as the original does.
struct Game {
    rts::World world;
    std::vector<Unit> units;
    std::vector<rts::KindSettings> kinds;
    /// Without one, the ground is open.
    std::optional<navigation::Map> map;
    std::uint64_t next_id = 1;
    float dt = 1.0f / 60;
    /// Whether the dead are erased from `units` after each tick.
    bool buries = true;

    explicit Game(const rts::Settings& settings = {}) : world(sure(rts::World::create(settings))) {}

    rts::Kind add_kind(const rts::KindSettings& settings) {
        kinds.push_back(settings);
        return sure(world.add_kind(settings));
    }

    std::uint64_t spawn(const rts::NewUnit& unit, float health = 40) {
        const rts::KindSettings& kind = kinds[static_cast<std::size_t>(unit.kind)];
        sure(world.add(next_id, unit));
        units.push_back({.id = next_id,
                         .position = unit.position,
                         .facing = unit.facing,
                         .health = health,
                         .damage = kind.damage,
                         .radius = kind.radius,
                         .team = unit.team,
                         .kind = unit.kind});
        return next_id++;
    }

    /// `columns` along x by `rows` along y, round `unit.position`.
    Ids spawn_block(rts::NewUnit unit, int columns, int rows, float spacing = 1, float health = 40) {
        const glm::vec2 corner = unit.position - glm::vec2(columns - 1, rows - 1) * (spacing / 2);
        Ids ids;
        for (int i = 0; i < columns * rows; ++i) {
            const int row = i / columns;
            unit.position = corner + glm::vec2(i % columns, row) * spacing;
            ids.push_back(spawn(unit, health));
        }
        return ids;
    }

    /// Null once it is buried.
    [[nodiscard]] Unit* find(std::uint64_t id) {
        const auto found =
            std::find_if(units.begin(), units.end(), [&](const Unit& unit) { return unit.id == id; });
        return found != units.end() ? &*found : nullptr;
    }

    [[nodiscard]] rts::Units views() {
        using tactica::view;
        return {.ids = view(units, &Unit::id),
                .positions = view(units, &Unit::position),
                .healths = view(units, &Unit::health),
                .velocities = view(units, &Unit::velocity),
                .facings = view(units, &Unit::facing),
                .seen_by = view(units, &Unit::seen_by)};
    }

    [[nodiscard]] rts::Ground ground() const { return map ? rts::Ground(*map) : rts::Ground(); }

    rts::Report tick(tactica::ExecutorRef executor = {}) { return tick_on(ground(), executor); }

    rts::Report tick_on(const rts::Ground& on, tactica::ExecutorRef executor = {},
                        const rts::Profiler& profiler = {}) {
        const rts::Report report = sure(world.step(views(), dt, on, executor, profiler));
        for (const rts::Shot& shot : world.shots())
            units[shot.at_index].health -= units[shot.from_index].damage;
        bool has_dead = false;
        for (Unit& unit : units) {
            unit.position += unit.velocity * dt;
            has_dead |= unit.health <= 0;
        }
        if (buries && has_dead) std::erase_if(units, [](const Unit& unit) { return unit.health <= 0; });
        return report;
    }
};

} // namespace playing
