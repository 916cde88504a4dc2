#pragma once

#include "scenario.hpp"

#include <tactica/core/random.hpp>
#include <tactica/navigation.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace determinism::map_scene {

namespace navigation = tactica::navigation;

/// In cells: three blocks by one, so that searches cross between them.
inline constexpr int width = 270;
inline constexpr int height = 40;

/// Anywhere on the map, or just off it.
inline glm::vec2 any_point(tactica::Random& random) {
    const float x = random.uniform(-61, 130);
    return {x, random.uniform(16, 46)};
}

inline navigation::Map create(tactica::Random& random) {
    std::vector<std::uint8_t> cells(std::size_t{width} * height);
    for (std::uint8_t& cell : cells) cell = random.chance(0.005f) ? 0 : 1;
    navigation::Map map = must(navigation::Map::create({width, height, cells, 0.7f, {-60.3f, 17.1f}}));
    const std::array<navigation::AreaCost, 2> costs{{{2, 0.6f}, {3, 2.7f}}};
    const std::array<std::uint8_t, 1> barred{3};
    must(map.add_kind({.radius = 0.3f, .costs = costs}));
    must(map.add_kind({.radius = 0.9f, .barred_areas = barred}));
    return map;
}

/// Paints a triangle, builds, changes a gate or pulls down, in turn.
inline navigation::MapChange edit(navigation::Map& map, std::uint32_t number, tactica::Random& random) {
    const glm::vec2 place = glm::vec2(35, 31) + (any_point(random) - glm::vec2(35, 31)) * 0.9f;
    const glm::vec2 way = any_point(random) - place;
    if (number % 4 == 0) {
        const std::array corners{place, place + way, place + glm::vec2(2, 5)};
        return must(map.paint(corners, number % 12 == 0 ? 3 : 2));
    }
    if (number % 4 == 1)
        return must(map.place(number / 4, navigation::RotatedRectangle{place, {3, 14}, way}));
    if (number % 4 == 2) return must(map.set_open_to(number / 4, random.below(4)));
    return number % 8 == 3 ? must(map.remove(number / 4))
                           : must(map.paint(navigation::Cells{128, 9, 3, 3}, 0));
}

inline void ask(Run& run, navigation::MapPathfinder& finder, const navigation::MapChange& change,
                tactica::Random& random) {
    const glm::vec2 from = any_point(random);
    const glm::vec2 to = any_point(random);
    tactica::Path path;
    run.record(finder.find_path_within(from, to, {.work = random.below(1000)}, path));
    for (const glm::vec2& corner : path.points) run.record(corner);
    run.record(finder.work_done());
    run.record(finder.is_touched(path.points, change));
    run.record(finder.walk(from, to).end);
    run.record(finder.cost(path.points[0], path.points[1]));
    for (const std::uint32_t tile : change.tiles) {
        for (const tactica::Wall& wall : finder.walls(tile)) run.record(wall.from);
    }
}

} // namespace determinism::map_scene

namespace determinism {

inline void run_map(Run& run) {
    namespace navigation = tactica::navigation;
    tactica::Random random(32);
    navigation::Map map = map_scene::create(random);
    navigation::MapPathfinder finder{map};
    navigation::MapSharedSearch shared{map};
    for (std::uint32_t number = 0; number < 32; ++number) {
        if (run.reloads && number == 19) {
            tactica::StdVector<std::byte> bytes;
            map.save(bytes);
            map = must(navigation::Map::load(bytes));
        }
        const navigation::MapChange change = map_scene::edit(map, number, random);
        for (std::uint32_t view = 0; view < 4; ++view) {
            must(finder.set_traveller({view / 2, view % 2}));
            map_scene::ask(run, finder, change, random);
        }
        must(shared.set_goal(map_scene::any_point(random)));
        shared.advance();
        if (const auto next = shared.next_corner(map_scene::any_point(random))) {
            run.record(next->point * next->distance_to_goal);
        }
    }
}

} // namespace determinism
