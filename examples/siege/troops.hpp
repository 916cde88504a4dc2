#pragma once

// The kinds of unit and building, and how many of each an army has.

#include <tactica/rts.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace siege {

namespace rts = tactica::rts;
namespace navigation = tactica::navigation;
using tactica::Result;

/// The walls are a team of their own that both sides leave alone, so they are struck only on an order.
inline constexpr std::uint32_t attackers = 0, defenders = 1, masonry = 2;

/// In the order in which they are added to the world, so each has the number of its rts::Kind.
enum class Type : std::uint8_t { foot, archer, rider, engine, wall, gate, tower, keep };

[[nodiscard]] constexpr bool is_building(Type type) {
    return type >= Type::wall;
}

struct Troop {
    rts::KindSettings kind;
    float health = 0;
    /// Of a full company.
    int files = 1;
    int ranks = 1;
    /// In metres.
    float spacing = 1;
};

[[nodiscard]] inline const std::array<Troop, 8>& troops() {
    static const std::array<Troop, 8> all{{
        {{.speed = 3, .range = 0.4f, .cooldown = 1, .damage = 20}, 60, 8, 6},
        {{.speed = 3, .range = 18, .cooldown = 2.5f, .damage = 8, .fires_over_walls = true}, 30, 8, 6},
        {{.radius = 0.6f,
          .speed = 6,
          .acceleration = 6,
          .turn_rate = 4,
          .moves_along_facing = true,
          .range = 0.8f,
          .cooldown = 1,
          .damage = 35,
          .map_kind = 1},
         120,
         4,
         4,
         1.6f},
        {{.radius = 1.1f,
          .speed = 2,
          .range = 34,
          .least_range = 8,
          .cooldown = 4,
          .damage = 150,
          .fires_over_walls = true,
          .map_kind = 2},
         400,
         2,
         1,
         4},
        {{.radius = 0, .speed = 0, .damage = 0, .half_extent = {5, 1}}, 1500},
        {{.radius = 0, .speed = 0, .damage = 0, .half_extent = {5, 1}}, 1500},
        {{.radius = 0, .speed = 0, .range = 20, .cooldown = 0.7f, .damage = 20, .half_extent = {2, 2}}, 1500},
        {{.radius = 0, .speed = 0, .range = 20, .cooldown = 0.4f, .damage = 20, .half_extent = {4, 4}}, 8000},
    }};
    return all;
}

[[nodiscard]] inline const Troop& troop_of(Type type) {
    return troops()[static_cast<std::size_t>(type)];
}

struct Company {
    Type type = Type::foot;
    int size = 0;
    /// Where it belongs in its army, from 0 at the front to 1 at the back.
    float depth = 0;
};

/// The companies of one side, from the front to the back.
[[nodiscard]] inline std::vector<Company> muster(std::uint32_t team, int units) {
    std::vector<Company> army;
    const auto raise = [&](Type type, int count, float front, float back) {
        const int full = troop_of(type).files * troop_of(type).ranks;
        for (int done = 0; done < count; done += full) {
            const float share = static_cast<float>(done) / static_cast<float>(count);
            army.push_back({type, std::min(full, count - done), front + (back - front) * share});
        }
    };
    const int engines = team == attackers ? std::max(units / 100, 4) : 0;
    const int riders = units / 10;
    const int archers = units * 3 / 10;
    raise(Type::engine, engines, 0, 0.6f);
    raise(Type::rider, riders, team == attackers ? 0.3f : 0, 0.7f);
    raise(Type::archer, archers, team == attackers ? 0.5f : 0, 1);
    raise(Type::foot, units - engines - riders - archers, 0, 0.9f);
    std::sort(army.begin(), army.end(), [](const Company& a, const Company& b) {
        return a.depth != b.depth ? a.depth < b.depth : a.type > b.type;
    });
    return army;
}

} // namespace siege
