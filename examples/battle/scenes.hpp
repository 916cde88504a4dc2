#pragma once

// Two set pieces with swordsmen: a clash of lines, and a building under attack.

#include <examples/battle/battle.hpp>
#include <examples/support/grid_map.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace battle {

inline const glm::ivec2 scene_size(80, 56);
inline const glm::ivec2 keep_centre(48, 28);
inline constexpr int keep_half_side = 4;

/// Adds a formation of swordsmen in its ranks, and sends it straight ahead.
inline void add_swordsmen(Battle& game, std::uint32_t team, std::size_t units, int abreast, glm::vec2 middle,
                          float heading) {
    const formation::Layout layout{.units_per_line = abreast, .spacing = 1.2f, .line_spacing = 1.2f};
    std::vector<glm::vec2> places;
    for (const auto& slot : must(formation::lay_out(layout, units)))
        places.push_back(middle + slot.offset * heading);
    game.deploy(team, {}, layout, places, swordsmen);
    must(game.formations.back().move_to({.goal = middle + glm::vec2(30 * heading, 0)}));
}

[[nodiscard]] inline example::GridMap open_field() {
    example::GridMap map{.width = scene_size.x, .height = scene_size.y};
    map.walkable.assign(static_cast<std::size_t>(map.width) * static_cast<std::size_t>(map.height), 1);
    return map;
}

/// 300 against 300, ten ranks deep.
[[nodiscard]] inline Battle melee_scene(std::uint64_t seed) {
    Battle game(seed);
    add_swordsmen(game, 0, 300, 30, {20, 28}, 1);
    add_swordsmen(game, 1, 300, 30, {60, 28.3f}, -1);
    return game;
}

/// The keep, and a wall before it.
[[nodiscard]] inline example::GridMap siege_map() {
    example::GridMap map = open_field();
    const auto block = [&](glm::ivec2 low, glm::ivec2 high) {
        for (int y = low.y; y < high.y; ++y)
            std::fill_n(map.walkable.begin() + y * map.width + low.x, high.x - low.x, std::uint8_t{0});
    };
    block(keep_centre - keep_half_side, keep_centre + keep_half_side);
    block({36, 24}, {37, 32});
    return map;
}

/// 60 men attack the keep.
[[nodiscard]] inline Battle siege_scene(std::uint64_t seed) {
    Battle game(seed);
    add_swordsmen(game, 0, 60, 10, {18, 28}, 1);
    game.build(1, keep_centre, glm::vec2(keep_half_side), 6000);
    return game;
}

} // namespace battle
