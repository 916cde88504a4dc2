#pragma once

// A click or a drag in the armies scene.

#include "examples/playground/canvas.hpp"
#include "examples/playground/scene.hpp"

#include <tactica/navigation/map_contents.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace playground {

enum class Tool : std::uint8_t { select, order, wall, erase };

struct Stroke {
    Tool tool = Tool::select;
    /// How far a click may miss, and how far it may slip before it is a drag, in metres.
    float reach = 0;
    /// Where the pointer has been since it was pressed.
    std::vector<glm::vec2> points;

    /// The right button gives orders whatever the tool, but erases beside the wall tool.
    Stroke(const Pointer& press, Tool chosen)
        : tool(chosen), reach(12 * press.pixel), points{press.position} {
        if (press.is_right) tool = chosen == Tool::wall ? Tool::erase : Tool::order;
    }

    void extend(glm::vec2 point) {
        if (glm::distance(points.back(), point) > reach / 3) points.push_back(point);
    }

    [[nodiscard]] bool is_click() const {
        const auto is_near = [&](glm::vec2 point) { return glm::distance(point, points.front()) < reach; };
        return std::all_of(points.begin(), points.end(), is_near);
    }

    /// What it builds or erases: a straight strip between its ends.
    [[nodiscard]] tactica::navigation::RotatedRectangle strip() const {
        const glm::vec2 way = points.back() - points.front();
        const float width = tool == Tool::wall ? 1.2f : 4;
        return {.centre = points.front() + way / 2.0f,
                .size = {glm::length(way) + width, width},
                .facing = way == glm::vec2(0) ? glm::vec2(1, 0) : glm::normalize(way)};
    }

    void draw(Canvas& canvas) const {
        if (tool == Tool::select) {
            canvas.stroke(colour::green);
            canvas.rectangle(points.front(), points.back());
        } else if (tool != Tool::order) {
            canvas.stroke(tool == Tool::wall ? colour::grey : colour::red, 0.5f,
                          strip().size.y / canvas.pixel);
            canvas.line(points.front(), points.back());
        } else if (!is_click()) {
            canvas.stroke(colour::green, 0.9f, 2);
            canvas.path(points);
            // Units will face the left of the line.
            const glm::vec2 left(-strip().facing.y, strip().facing.x);
            canvas.fill(colour::green);
            canvas.dart(points[points.size() / 2] + left * (14 * canvas.pixel), left, 9 * canvas.pixel);
        }
    }
};

} // namespace playground
