#pragma once

// Editable maps to ask questions on, and what they should hold.

#include "cell_costs.hpp"
#include "reference.hpp"

#include <tactica/navigation/detail/map/validate.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace reference {

using tactica::navigation::Map;
using tactica::navigation::MapPathfinder;
using tactica::navigation::Traveller;
using tactica::navigation::UnitKind;

[[nodiscard]] inline CostGrid meadow(int width, int height) {
    return {width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width * height), grass)};
}

/// Grass with blocked rectangles of up to `largest` cells a side.
[[nodiscard]] inline CostGrid rocky(tactica::Random& random, int width, int height, int rocks,
                                    std::uint32_t largest) {
    CostGrid grid = meadow(width, height);
    for (int rock = 0; rock < rocks; ++rock) {
        glm::ivec2 low(0);
        glm::ivec2 end(0);
        for (int axis = 0; axis < 2; ++axis) {
            const int side = axis == 0 ? width : height;
            low[axis] = static_cast<int>(random.below(static_cast<std::uint32_t>(side)));
            end[axis] = std::min(low[axis] + 1 + static_cast<int>(random.below(largest)), side);
        }
        for (int y = low.y; y < end.y; ++y) {
            for (int x = low.x; x < end.x; ++x) grid.areas[grid.index_of({x, y})] = 0;
        }
    }
    return grid;
}

inline void require_valid(const Map& map, Traveller traveller = {}) {
    namespace inner = tactica::navigation::detail::map;
    const tactica::Result<> valid = inner::validate(inner::data_of(map), traveller);
    REQUIRE_MESSAGE(valid.has_value(), std::string(valid.error().message));
}

[[nodiscard]] inline Map map_for(const CostGrid& grid, const UnitKind& kind = {}) {
    Map map = support::must(Map::create({grid.width, grid.height, grid.areas}));
    REQUIRE(support::must(map.add_kind(kind)) == 0);
    return map;
}

[[nodiscard]] inline MapPathfinder finder_for(const Map& map, Traveller traveller) {
    MapPathfinder finder{map};
    REQUIRE(finder.set_traveller(traveller));
    return finder;
}

/// Anywhere on the map, or up to a cell outside it.
[[nodiscard]] inline glm::vec2 random_point(tactica::Random& random, const Map& map) {
    const tactica::navigation::MapGrid grid = map.grid();
    return grid.origin + random_point(random, GridMap{grid.width, grid.height}, grid.cell_size);
}

[[nodiscard]] inline bool is_walkable_throughout(const MapPathfinder& finder, const tactica::Path& path) {
    return std::adjacent_find(path.points.begin(), path.points.end(), [&](glm::vec2 from, glm::vec2 to) {
               return finder.walk(from, to).is_blocked ||
                      finder.walk(to, from + (to - from) * 0.37f).is_blocked;
           }) == path.points.end();
}

[[nodiscard]] inline std::vector<std::byte> bytes_of(const Map& map) {
    std::vector<std::byte> bytes;
    map.save(bytes);
    return bytes;
}

} // namespace reference
