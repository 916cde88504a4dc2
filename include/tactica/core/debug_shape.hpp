#pragma once

// Debug drawing as data. A `draw` call hands your callable one shape at a time, and you render it however you
// like. Nothing is kept for it, so it costs nothing unless it is called.

#include <tactica/core/config.hpp>
#include <tactica/core/function_ref.hpp>
#include <tactica/core/navigator.hpp>

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace TACTICA_NAMESPACE {

/// What a shape shows, so that a game can colour it or leave it out.
enum class DebugCategory : std::uint8_t {
    mesh,      ///< The sides of a mesh's triangles.
    wall,      ///< The border of the walkable ground.
    path,      ///< The way that a unit or a formation has yet to go.
    slot,      ///< Where a formation wants a member.
    neighbour, ///< From a unit to one that it avoids.
    target,    ///< From a unit to the enemy that it attacks.
    status,    ///< What a unit or a formation is doing, in words.
};

/// A line, a circle or a label on the ground.
struct DebugShape {
    /// Which of the fields mean something.
    enum class Form : std::uint8_t {
        line,   ///< From `position` to `end`.
        circle, ///< Of `radius` round `position`.
        label,  ///< `text` at `position`.
    };

    /// What it is.
    Form form = Form::line;
    /// What it shows.
    DebugCategory category = DebugCategory::path;
    /// In metres, as are `end` and `radius`.
    glm::vec2 position = glm::vec2(0);
    /// Of a line.
    glm::vec2 end = glm::vec2(0);
    /// Of a circle.
    float radius = 0;
    /// Of a label. It holds only until your callable returns.
    std::string_view text{};
};

/// Your callable, which is given each shape in turn.
using DebugDraw = FunctionRef<void(const DebugShape&)>;

namespace detail {

/// Draws in one category.
struct Pen {
    const DebugDraw& draw;
    DebugCategory category;

    void line(glm::vec2 from, glm::vec2 to) const {
        if (draw) draw({.category = category, .position = from, .end = to});
    }

    void circle(glm::vec2 centre, float radius) const {
        if (draw) draw({DebugShape::Form::circle, category, centre, centre, radius});
    }

    void label(glm::vec2 position, std::string_view text) const {
        if (draw) draw({DebugShape::Form::label, category, position, position, 0, text});
    }
};

inline void draw_legs(std::span<const glm::vec2> points, const DebugDraw& show) {
    for (std::size_t i = 1; i < points.size(); ++i)
        Pen{show, DebugCategory::path}.line(points[i - 1], points[i]);
}

} // namespace detail

/// Gives a `path` line for each leg, from the start to the end.
inline void draw(const Path& path, DebugDraw show) {
    detail::draw_legs(path.points, show);
}

} // namespace TACTICA_NAMESPACE
