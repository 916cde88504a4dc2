#pragma once

// Collects debug shapes, so that tests can compare them with what a module reports by other means.

#include "tests/support/helpers.hpp"

#include <tactica/core/debug_shape.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <tuple>

namespace support {

using Category = tactica::DebugCategory;

/// Shapes, in no order.
struct Sketch {
    using Form = tactica::DebugShape::Form;

    std::multiset<std::tuple<Category, Form, std::array<float, 4>, std::string>> shapes{};

    void line(Category category, glm::vec2 from, glm::vec2 to) {
        shapes.insert({category, Form::line, {from.x, from.y, to.x, to.y}, ""});
    }

    void circle(Category category, glm::vec2 centre, float radius) {
        shapes.insert({category, Form::circle, {centre.x, centre.y, radius, 0}, ""});
    }

    void label(glm::vec2 at, const std::string& text, Category category = Category::status) {
        shapes.insert({category, Form::label, {at.x, at.y, 0, 0}, text});
    }

    void path(std::span<const glm::vec2> points) {
        for (std::size_t i = 1; i < points.size(); ++i) line(Category::path, points[i - 1], points[i]);
    }

    void walls(std::span<const tactica::Wall> all) {
        for (const tactica::Wall& wall : all) line(Category::wall, wall.from, wall.to);
    }

    void operator()(const tactica::DebugShape& shape) {
        if (shape.form == Form::line) line(shape.category, shape.position, shape.end);
        if (shape.form == Form::circle) circle(shape.category, shape.position, shape.radius);
        if (shape.form == Form::label) label(shape.position, std::string(shape.text), shape.category);
    }

    [[nodiscard]] std::size_t count(Category category) const {
        const auto is_in = [&](const auto& shape) { return std::get<Category>(shape) == category; };
        return static_cast<std::size_t>(std::count_if(shapes.begin(), shapes.end(), is_in));
    }

    [[nodiscard]] bool is_empty() const { return shapes.empty(); }

    bool operator==(const Sketch&) const = default;
};

/// What `source.draw` gives. It also checks that drawing allocates nothing, and takes an empty callable.
[[nodiscard]] Sketch sketch_of(const auto& source, const auto&... more) {
    CHECK(runs_cleanly([&] { source.draw([](const tactica::DebugShape&) {}, more...); }));
    source.draw({}, more...);
    Sketch sketch;
    source.draw(sketch, more...);
    return sketch;
}

} // namespace support
