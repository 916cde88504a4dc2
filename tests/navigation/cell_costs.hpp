#pragma once

// Plain, slow answers about a grid whose cells have costs, for tests and benchmarks alike.

#include <tactica/core/random.hpp>
#include <tactica/core/vector.hpp>
#include <tactica/navigation/map_contents.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

namespace reference {

inline constexpr std::uint8_t grass = 1;
inline constexpr std::uint8_t road = 2;
inline constexpr std::uint8_t swamp = 3;
inline constexpr std::array<tactica::navigation::AreaCost, 3> area_costs{
    {{grass, 1}, {road, 0.5f}, {swamp, 3}}};

/// Cells one unit wide, each blocked or one of the three areas.
struct CostGrid {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> areas{};

    [[nodiscard]] std::size_t index_of(glm::ivec2 cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) +
               static_cast<std::size_t>(cell.x);
    }

    /// 0 where it is blocked.
    [[nodiscard]] double cost_of(glm::ivec2 cell) const {
        if (cell.x < 0 || cell.y < 0 || cell.x >= width || cell.y >= height) return 0;
        const std::uint8_t area = areas[index_of(cell)];
        return area == 0 ? 0 : static_cast<double>(area_costs[area - 1U].cost);
    }

    /// Gives the area to the grass within `radius` of a segment, and returns how many cells that is.
    std::size_t spread(std::uint8_t area, glm::vec2 from, glm::vec2 to, float radius) {
        std::size_t count = 0;
        const int first_row = std::max(static_cast<int>(std::min(from.y, to.y) - radius), 0);
        const int end_row = std::min(static_cast<int>(std::max(from.y, to.y) + radius) + 1, height);
        for (int cell = first_row * width; cell < end_row * width; ++cell) {
            const glm::ivec2 place(cell % width, cell / width);
            const glm::vec2 centre = glm::vec2(place) + 0.5f;
            if (areas[index_of(place)] != grass) continue;
            if (tactica::detail::distance(centre, tactica::detail::nearest_on_segment(centre, from, to)) >
                radius)
                continue;
            areas[index_of(place)] = area;
            ++count;
        }
        return count;
    }

    /// Covers a sixth of the grass with straight roads 3 to 8 cells wide, and a sixth with round swamps.
    void add_roads_and_swamps(tactica::Random& random) {
        const auto sixth = static_cast<std::size_t>(std::count(areas.begin(), areas.end(), grass)) / 6;
        const auto anywhere = [&] {
            const float x = random.uniform(0, static_cast<float>(width));
            return glm::vec2(x, random.uniform(0, static_cast<float>(height)));
        };
        for (std::size_t covered = 0; covered < sixth;) {
            const glm::vec2 from = anywhere();
            const glm::vec2 to = anywhere();
            covered += spread(road, from, to, random.uniform(1.5f, 4));
        }
        for (std::size_t covered = 0; covered < sixth;) {
            const glm::vec2 centre = anywhere();
            covered += spread(swamp, centre, centre, random.uniform(6, 24));
        }
    }

    /// What a line costs, cut at every border of a cell. Below 0 if it passes through a blocked one.
    [[nodiscard]] double cost_along(glm::dvec2 from, glm::dvec2 to) const {
        std::vector<double> cuts{0, 1};
        for (int axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax(from[axis], to[axis]);
            for (int line = static_cast<int>(std::floor(low)) + 1; line < high; ++line) {
                cuts.push_back((line - from[axis]) / (to[axis] - from[axis]));
            }
        }
        std::sort(cuts.begin(), cuts.end());
        double sum = 0;
        for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
            const double length = (cuts[cut] - cuts[cut - 1]) * tactica::detail::distance(from, to);
            const glm::dvec2 middle = from + (to - from) * ((cuts[cut] + cuts[cut - 1]) / 2);
            // A line along the border between two cells may keep to either.
            double cost = 0;
            for (const double nudge : {-1e-6, 1e-6}) {
                const double beside = cost_of(glm::ivec2(middle + (1 + nudge)) - 1);
                if (cost == 0 || (beside > 0 && beside < cost)) cost = beside;
            }
            if (cost == 0 && length > 1e-3) return -1;
            sum += length * cost;
        }
        return sum;
    }

    [[nodiscard]] double cost_along(std::span<const glm::vec2> points) const {
        double sum = 0;
        for (std::size_t leg = 1; leg < points.size(); ++leg) {
            const double cost = cost_along(glm::dvec2(points[leg - 1]), glm::dvec2(points[leg]));
            if (cost < 0) return cost;
            sum += cost;
        }
        return sum;
    }

    /// The cost of a king's or a knight's move between cells' centres; 0 if it touches a blocked cell.
    [[nodiscard]] double move_cost(glm::ivec2 from, glm::ivec2 step) const {
        const double ends = cost_of(from) + cost_of(from + step);
        const double length = tactica::detail::length(glm::dvec2(step));
        const bool is_knights = length > 2;
        const double one = cost_of(from + (is_knights ? step / 2 : glm::ivec2(step.x, 0)));
        const double other = cost_of(from + (is_knights ? step - step / 2 : glm::ivec2(0, step.y)));
        if (cost_of(from + step) == 0 || one == 0 || other == 0) return 0;
        return length * (is_knights ? (ends + one + other) / 4 : ends / 2);
    }

    /// Dijkstra's algorithm over the cells' centres, with 16 neighbours each. Below 0 if there is no way.
    [[nodiscard]] double cheapest(glm::ivec2 from, glm::ivec2 to) const {
        using Entry = std::pair<double, std::array<int, 2>>;
        std::vector<double> costs(areas.size(), 1e30);
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        for (queue.push({0, {from.x, from.y}}); !queue.empty();) {
            const auto [cost, place] = queue.top();
            const glm::ivec2 cell(place[0], place[1]);
            queue.pop();
            if (cell == to) return cost;
            if (cost > costs[index_of(cell)]) continue;
            for (glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(1, 1), glm::ivec2(2, 1), glm::ivec2(1, 2)}) {
                for (int turn = 0; turn < 4; ++turn, step = glm::ivec2(-step.y, step.x)) {
                    const double move = move_cost(cell, step);
                    if (move == 0 || cost + move >= costs[index_of(cell + step)]) continue;
                    costs[index_of(cell + step)] = cost + move;
                    queue.push({cost + move, {cell.x + step.x, cell.y + step.y}});
                }
            }
        }
        return -1;
    }
};

} // namespace reference
