#pragma once

// What a map tells others about its tiles and its edits.

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/map/ground.hpp>
#include <tactica/navigation/detail/map/shapes.hpp>
#include <tactica/navigation/detail/map/tile_builder.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// Calls `visit(wall)` for the tile's walls, cut where they leave it. The cuts lie on whole steps, so both
/// tiles agree on them.
inline void for_each_wall(const Ground& ground, glm::ivec2 place, const auto& visit) {
    const Frame& frame = ground.frame();
    const glm::ivec2 low(frame.tile_corner(place));
    const glm::ivec2 high(frame.tile_corner(place + 1));
    for (const TileWall& wall : ground.tile(place).walls) {
        const glm::ivec2 from(wall.from);
        const glm::ivec2 way(way_of(wall.from, wall.to));
        int entry = 0;
        int exit = static_cast<int>(detail::largest_component(glm::vec2(wall.to - wall.from)));
        for (int axis = 0; axis < 2; ++axis) {
            if (way[axis] == 0) {
                if (from[axis] < low[axis] || from[axis] >= high[axis]) exit = 0;
                continue;
            }
            entry = (std::max)(entry, ((way[axis] > 0 ? low : high)[axis] - from[axis]) * way[axis]);
            exit = (std::min)(exit, ((way[axis] > 0 ? high : low)[axis] - from[axis]) * way[axis]);
        }
        if (entry >= exit) continue;
        visit(Wall{frame.to_metres(Point(from + way * entry)), frame.to_metres(Point(from + way * exit)),
                   ground.layer().kind.radius});
    }
}

/// Whether a unit that follows these points comes as near to the change as its radius lets it.
[[nodiscard]] inline bool touches(const Ground& ground, const MapChange& change,
                                  std::span<const glm::vec2> points) noexcept {
    const Frame& frame = ground.frame();
    const double reach = ground.layer().radius + 2 * tolerance;
    const Point low = frame.to_steps(change.low) - reach;
    const Point high = frame.to_steps(change.high) + reach;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::vec2& from = points[i > 0 ? i - 1 : 0];
        if (!detail::is_finite(points[i])) return true;
        const auto span = extent_in_band(frame.to_steps(from), frame.to_steps(points[i]), {low.y, high.y});
        if (span && span->low <= high.x && span->high >= low.x) return true;
    }
    return false;
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
