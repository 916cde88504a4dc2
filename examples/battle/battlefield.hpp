#pragma once

// The built-in map, and where on any map the armies start.

#include <examples/support/grid_map.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace battle {

/// Two camps behind gates, and ruins between them. It looks the same from either camp.
[[nodiscard]] inline example::GridMap built_in_map() {
    example::GridMap map{.width = 120, .height = 64};
    map.walkable.assign(static_cast<std::size_t>(map.width) * static_cast<std::size_t>(map.height), 1);
    struct Obstacle {
        std::size_t left, top, right, bottom;
    };
    for (const Obstacle& obstacle :
         {Obstacle{26, 0, 29, 18}, Obstacle{26, 24, 29, 50}, Obstacle{0, 47, 26, 50}, Obstacle{40, 4, 50, 11},
          Obstacle{39, 38, 44, 43}, Obstacle{52, 48, 62, 51}, Obstacle{57, 19, 60, 22}}) {
        for (std::size_t y = obstacle.top; y < obstacle.bottom; ++y) {
            for (std::size_t x = obstacle.left; x < obstacle.right; ++x) {
                const std::size_t cell = y * static_cast<std::size_t>(map.width) + x;
                map.walkable[cell] = map.walkable[map.walkable.size() - 1 - cell] = 0;
            }
        }
    }
    return map;
}

[[nodiscard]] inline std::uint8_t& cell_of(example::GridMap& map, glm::ivec2 cell) {
    return map.walkable[static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(map.width) +
                        static_cast<std::size_t>(cell.x)];
}

/// The cells that can be walked to from `start`, the nearest first. They are struck off `map`. A `turn` of -1
/// breaks ties the opposite way round.
[[nodiscard]] inline std::vector<glm::ivec2> flood(example::GridMap& map, glm::ivec2 start, int turn = 1) {
    std::vector<glm::ivec2> cells;
    const auto visit = [&](glm::ivec2 cell) {
        if (!map.is_walkable(cell.x, cell.y)) return;
        cell_of(map, cell) = 0;
        cells.push_back(cell);
    };
    visit(start);
    for (std::size_t next = 0; next < cells.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        for (const glm::ivec2 step :
             {glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(-1, 0), glm::ivec2(0, -1)}) {
            visit(cells[next] + step * turn);
        }
    }
    return cells;
}

using Camps = std::array<std::vector<glm::vec2>, 2>;

/// A place for each unit, at the two ends of the largest piece of ground; nothing if that is too small.
[[nodiscard]] inline std::optional<Camps> place_camps(const example::GridMap& map, std::size_t units) {
    example::GridMap unvisited = map;
    std::vector<glm::ivec2> ground;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            std::vector<glm::ivec2> piece = flood(unvisited, {x, y});
            if (piece.size() > ground.size()) ground.swap(piece);
        }
    }
    if (ground.size() < 2 * units) return std::nullopt;

    Camps camps;
    example::GridMap vacant = map;
    for (const int turn : {-1, 1}) {
        ground = flood(unvisited = map, ground.back(), turn);
        std::vector<glm::vec2>& camp = camps[turn < 0 ? 1 : 0];
        for (std::size_t i = 0; camp.size() < units; ++i) {
            std::uint8_t& is_vacant = cell_of(vacant, ground[i]);
            if (is_vacant != 0) camp.push_back(glm::vec2(ground[i]) + 0.5f);
            is_vacant = 0;
        }
    }
    return camps;
}

} // namespace battle
