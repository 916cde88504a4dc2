#pragma once

#include "replay.hpp"

#include <tactica/core/debug_shape.hpp>

#include <initializer_list>
#include <map>
#include <string>
#include <utility>

namespace example {

/// Puts the library's debug shapes into a replay: `formation.draw(overlay.on(frame))`.
class Overlay {
public:
    /// Categories without a style are left out.
    Overlay(Replay& replay, std::initializer_list<std::pair<tactica::DebugCategory, Style>> styles) {
        for (auto [category, style] : styles) {
            style.is_filled = false;
            pens_[category] = replay.add(style);
        }
    }

    /// A callable for a `draw` call.
    [[nodiscard]] auto on(Drawing& drawing) const {
        return [this, &drawing](const tactica::DebugShape& shape) {
            using Form = tactica::DebugShape::Form;
            const auto found = pens_.find(shape.category);
            if (found == pens_.end()) return;
            const Pen pen = found->second;
            if (shape.form == Form::line) drawing.line(pen, shape.position, shape.end);
            if (shape.form == Form::circle) drawing.disc(pen, shape.position, shape.radius);
            if (shape.form == Form::label) drawing.label(pen, shape.position, std::string(shape.text));
        };
    }

private:
    std::map<tactica::DebugCategory, Pen> pens_;
};

} // namespace example
