#pragma once

// What a scene draws, as a list of numbers that page/painter.js paints. Lengths are in metres, and y is up.

#include <tactica/core/debug_shape.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace playground {

namespace colour {
inline constexpr std::uint32_t white = 0xe8edf3, grey = 0x8794a3, stone = 0x414b59, ground = 0x131a22;
inline constexpr std::uint32_t blue = 0x4da6ff, red = 0xff6b5e, green = 0x5fdc9a, yellow = 0xffd166;
inline constexpr std::uint32_t violet = 0xb794ff, teal = 0x4fd8d8;
} // namespace colour

struct Box {
    glm::vec2 low = glm::vec2(0);
    glm::vec2 high = glm::vec2(0);
};

class Canvas {
public:
    enum class Align : std::uint8_t { left, centre, right };

    /// The size of a pixel in the main picture, for what should not grow with the zoom.
    float pixel = 1;

    /// Begins the main picture, which shows `view` until the player pans or zooms.
    void begin(const Box& view) {
        numbers_.clear();
        begin_inset("", view);
    }

    /// What follows goes into a small picture of its own.
    void begin_inset(std::string_view title, const Box& view) {
        add(Command::picture, {view.low.x, view.low.y, view.high.x, view.high.y}, title);
    }

    /// The shapes that follow are outlines, `width` pixels wide.
    void stroke(std::uint32_t rgb, float opacity = 1, float width = 1) {
        add(Command::ink, {static_cast<float>(rgb), opacity, width});
    }

    /// The shapes that follow are filled.
    void fill(std::uint32_t rgb, float opacity = 1) { stroke(rgb, opacity, 0); }

    void circle(glm::vec2 centre, float radius) { add(Command::circle, {centre.x, centre.y, radius}); }

    /// An arrowhead that reaches `size` ahead of its position, along the unit vector `facing`.
    void dart(glm::vec2 position, glm::vec2 facing, float size) {
        add(Command::dart, {position.x, position.y, facing.x * size, facing.y * size});
    }

    void path(std::span<const glm::vec2> points) {
        numbers_.push_back(static_cast<float>(Command::path));
        numbers_.push_back(static_cast<float>(2 * points.size()));
        for (const glm::vec2 point : points) numbers_.insert(numbers_.end(), {point.x, point.y});
    }

    void line(glm::vec2 from, glm::vec2 to) { add(Command::path, {from.x, from.y, to.x, to.y}); }

    void rectangle(glm::vec2 from, glm::vec2 to) {
        path(std::array{from, glm::vec2(to.x, from.y), to, glm::vec2(from.x, to.y), from});
    }

    void label(glm::vec2 position, std::string_view text, Align align = Align::centre) {
        add(Command::label, {position.x, position.y, static_cast<float>(align)}, text);
    }

    /// Renders one of the library's debug shapes, so a Canvas can be given to any `draw` call.
    void operator()(const tactica::DebugShape& shape) {
        stroke(colour_of(shape.category), 0.65f);
        switch (shape.form) {
        case tactica::DebugShape::Form::line: line(shape.position, shape.end); break;
        case tactica::DebugShape::Form::circle: circle(shape.position, shape.radius); break;
        case tactica::DebugShape::Form::label: label(shape.position, shape.text); break;
        }
    }

    /// Each command is its number, how many values it has, and those values.
    [[nodiscard]] std::span<const float> numbers() const { return numbers_; }

private:
    enum class Command : std::uint8_t { picture, ink, circle, dart, path, label };

    static std::uint32_t colour_of(tactica::DebugCategory category) {
        switch (category) {
        case tactica::DebugCategory::path: return colour::green;
        case tactica::DebugCategory::slot: return colour::teal;
        case tactica::DebugCategory::neighbour: return colour::violet;
        case tactica::DebugCategory::target: return colour::yellow;
        case tactica::DebugCategory::status: return colour::white;
        default: return colour::grey;
        }
    }

    void add(Command command, std::initializer_list<float> values, std::string_view text = {}) {
        numbers_.push_back(static_cast<float>(command));
        numbers_.push_back(static_cast<float>(values.size() + text.size()));
        numbers_.insert(numbers_.end(), values);
        for (const char letter : text) numbers_.push_back(static_cast<float>(letter));
    }

    std::vector<float> numbers_;
};

} // namespace playground
