#pragma once

// Plain, slow answers to hold the mesh against, and the maps to ask them on.

#include "examples/support/grid_map.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/navigation.hpp>
#include <tactica/navigation/detail/validate.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace reference {

using example::GridMap;
using tactica::navigation::Mesh;

/// `#` is blocked.
[[nodiscard]] inline GridMap map_of(std::initializer_list<std::string_view> rows) {
    GridMap map{static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())};
    for (const std::string_view row : rows) {
        for (const char cell : row) map.walkable.push_back(cell == '#' ? 0 : 1);
    }
    return map;
}

[[nodiscard]] inline GridMap random_map(tactica::Random& random, int width, int height, float blocked_share) {
    GridMap map{width, height};
    for (int cell = 0; cell < width * height; ++cell)
        map.walkable.push_back(random.chance(blocked_share) ? 0 : 1);
    return map;
}

/// The mesh of a call that must succeed, once it has passed the validator.
[[nodiscard]] inline Mesh validated(tactica::Result<Mesh> built) {
    namespace inner = tactica::navigation::detail;
    Mesh mesh = support::must(std::move(built));
    const tactica::Result<> valid = inner::validate(inner::MeshAccess::data_of(mesh));
    REQUIRE_MESSAGE(valid.has_value(), std::string(valid.error().message));
    return mesh;
}

[[nodiscard]] inline Mesh mesh_of(const GridMap& map, float agent_radius = 0, float cell_size = 1) {
    return validated(Mesh::from_grid({.width = map.width,
                                      .height = map.height,
                                      .walkable = map.walkable,
                                      .cell_size = cell_size,
                                      .agent_radius = agent_radius}));
}

/// One blocked cell in each four by four.
[[nodiscard]] inline GridMap orchard(int width, int height) {
    GridMap map{width, height};
    for (int cell = 0; cell < width * height; ++cell)
        map.walkable.push_back(cell / width % 4 == 1 && cell % width % 4 == 1 ? 0 : 1);
    return map;
}

/// Anywhere on the map, or up to a cell outside it.
[[nodiscard]] inline glm::vec2 random_point(tactica::Random& random, const GridMap& map,
                                            float cell_size = 1) {
    const float x = random.uniform(-1, static_cast<float>(map.width + 1));
    const float y = random.uniform(-1, static_cast<float>(map.height + 1));
    return glm::vec2(x, y) * cell_size;
}

[[nodiscard]] inline double length_of(const tactica::Path& path) {
    double length = 0;
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        length += tactica::detail::distance(glm::dvec2(path.points[leg - 1]), glm::dvec2(path.points[leg]));
    }
    return length;
}

[[nodiscard]] inline bool is_walkable_throughout(const Mesh& mesh, const tactica::Path& path) {
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        const glm::vec2 from = path.points[leg - 1];
        const glm::vec2 to = path.points[leg];
        const glm::vec2 partway = from + (to - from) * 0.37f;
        if (mesh.walk(from, to).is_blocked || mesh.walk(to, from).is_blocked ||
            mesh.walk(partway, to).is_blocked)
            return false;
    }
    return true;
}

[[nodiscard]] inline double area_of(const Mesh& mesh) {
    double area = 0;
    for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
        const auto [a, b, c] = mesh.triangle(index);
        area +=
            std::abs(tactica::detail::cross(glm::dvec2(b) - glm::dvec2(a), glm::dvec2(c) - glm::dvec2(a))) /
            2;
    }
    return area;
}

/// The distance in cells to the nearest blocked cell or the map's edge, up to `limit`.
[[nodiscard]] inline double clearance(const GridMap& map, glm::dvec2 point, int limit) {
    double least = limit;
    const glm::ivec2 cell(static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y)));
    for (int y = cell.y - limit; y <= cell.y + limit; ++y) {
        for (int x = cell.x - limit; x <= cell.x + limit; ++x) {
            if (map.is_walkable(x, y)) continue;
            const glm::dvec2 nearest(std::clamp<double>(point.x, x, x + 1),
                                     std::clamp<double>(point.y, y, y + 1));
            least = std::min(least, tactica::detail::distance(point, nearest));
        }
    }
    return least;
}

/// Whether a straight line stays on the ground that `walls` enclose, passing no point where two corners
/// touch. Exact while coordinates have few bits.
[[nodiscard]] inline bool is_clear(std::span<const tactica::Wall> walls, glm::dvec2 from, glm::dvec2 to) {
    const auto side = [](glm::dvec2 a, glm::dvec2 b, glm::dvec2 point) {
        return tactica::detail::cross(b - a, point - a);
    };
    for (const tactica::Wall& wall : walls) {
        const glm::dvec2 a(wall.from);
        const glm::dvec2 b(wall.to);
        if (side(from, to, a) * side(from, to, b) < 0 && side(a, b, from) * side(a, b, to) < 0) return false;
        if (side(from, to, b) != 0 || tactica::detail::dot(from - b, to - b) > 0) continue;
        // Where corners touch, two walls start; the one that turns left bounds the same ground.
        glm::dvec2 c = b;
        for (const tactica::Wall& next : walls) {
            if (next.from == wall.to && side(a, b, c) <= 0) c = glm::dvec2(next.to);
        }
        for (const glm::dvec2& end : {from, to}) {
            const int walls_faced = (side(a, b, end) >= 0 ? 1 : 0) + (side(b, c, end) >= 0 ? 1 : 0);
            if (walls_faced < (side(a, b, c) > 0 ? 2 : 1)) return false;
        }
    }
    return true;
}

/// Dijkstra's algorithm over every pair of wall corners in sight of each other; below 0 if there is no way.
[[nodiscard]] inline double shortest_length(std::span<const tactica::Wall> walls, glm::vec2 from,
                                            glm::vec2 to) {
    std::vector<glm::dvec2> points{glm::dvec2(from), glm::dvec2(to)};
    for (const tactica::Wall& wall : walls) points.emplace_back(wall.from);
    constexpr double unreached = 1e30;
    std::vector<double> lengths(points.size(), unreached);
    std::vector<bool> is_done(points.size());
    lengths[0] = 0;
    for (std::size_t current = 0; current != 1;) {
        is_done[current] = true;
        std::size_t nearest = 1;
        for (std::size_t other = 0; other < points.size(); ++other) {
            if (is_done[other]) continue;
            const double length =
                lengths[current] + tactica::detail::distance(points[current], points[other]);
            if (length < lengths[other] && is_clear(walls, points[current], points[other]))
                lengths[other] = length;
            if (lengths[other] < lengths[nearest]) nearest = other;
        }
        current = nearest;
    }
    return lengths[1] < unreached ? lengths[1] : -1;
}

} // namespace reference
