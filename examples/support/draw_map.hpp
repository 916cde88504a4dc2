#pragma once

#include "grid_map.hpp"
#include "replay.hpp"

#include <glm/vec2.hpp>

#include <algorithm>
#include <cstddef>

namespace example {

/// Draws the blocked cells, one unit wide each, merged into few boxes.
inline void draw(Drawing& drawing, Pen pen, const GridMap& map) {
    GridMap rest = map; // Cells turn walkable here once they are drawn.
    const auto end_of_run = [&](int x, int y, int limit) {
        while (x < limit && !rest.is_walkable(x, y)) ++x;
        return x;
    };
    for (int top = 0; top < map.height; ++top) {
        for (int left = 0; left < map.width; ++left) {
            const int right = end_of_run(left, top, map.width);
            if (right == left) continue;
            int bottom = top;
            for (; bottom < map.height && end_of_run(left, bottom, right) == right; ++bottom) {
                std::fill_n(rest.walkable.begin() + std::ptrdiff_t{bottom} * map.width + left, right - left,
                            1);
            }
            drawing.box(pen, glm::vec2(left, top), glm::vec2(right, bottom));
        }
    }
}

} // namespace example
