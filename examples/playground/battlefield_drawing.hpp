#pragma once

#include "examples/playground/battlefield.hpp"
#include "examples/playground/canvas.hpp"

#include <tactica/formation/selection.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace playground {

/// A ring that shrinks round the last order.
struct Marker {
    glm::vec2 position = glm::vec2(0);
    std::uint32_t rgb = colour::green;
    /// In seconds.
    float age = 1;

    void draw(Canvas& canvas) const {
        if (age >= 0.5f) return;
        canvas.stroke(rgb, 1 - 2 * age, 2);
        canvas.circle(position, (18 - 28 * age) * canvas.pixel);
    }
};

inline void draw_ground(Canvas& canvas, const Battlefield& field) {
    canvas.fill(colour::ground);
    canvas.rectangle({0, 0}, field.size);
    for (const auto team : {Battlefield::blue, Battlefield::red}) {
        canvas.fill(team == Battlefield::blue ? colour::blue : colour::red, 0.14f);
        for (const auto& unit : field.fallen) {
            if (unit.team == team) canvas.circle(unit.position, 0.35f);
        }
    }
    canvas.fill(colour::stone);
    const navigation::MapGrid grid = field.map.grid();
    for (int y = 0; y < grid.height; ++y) {
        const auto is_wall = [&](int x) {
            const int cell = y * grid.width + x;
            return x < grid.width && grid.areas[static_cast<std::size_t>(cell)] == Battlefield::wall;
        };
        for (int x = 0; x < grid.width; ++x) {
            const int start = x;
            while (is_wall(x)) ++x;
            if (x > start) canvas.rectangle(glm::vec2(start, y), glm::vec2(x, y + 1));
        }
    }
}

inline void draw_way(Canvas& canvas, const rts::World& world, rts::Group group) {
    tactica::Path path;
    if (!world.path(world.members(group).front(), path) || path.points.size() < 2) return;
    canvas.stroke(colour::green, 0.3f);
    canvas.path(path.points);
    canvas.circle(path.points.back(), 3 * canvas.pixel);
}

/// Archers are paler and riders larger. The wounded fade.
inline void draw_units(Canvas& canvas, const Battlefield& field,
                       const tactica::formation::Selection& selection) {
    const auto size_of = [&](const Battlefield::Unit& unit) {
        return std::max(1.45f * Battlefield::kinds[unit.kind].radius, 2.5f * canvas.pixel);
    };
    canvas.stroke(colour::white, 0.9f, std::clamp(0.2f / canvas.pixel, 1.0f, 3.0f));
    for (const auto& unit : field.units) {
        if (selection.contains(unit.id)) canvas.dart(unit.position, unit.facing, size_of(unit));
    }
    for (const auto& unit : field.units) {
        const bool is_blue = unit.team == Battlefield::blue;
        const std::uint32_t pale = is_blue ? 0x8fe3ff : 0xffc2b0,
                            strong = is_blue ? colour::blue : colour::red;
        canvas.fill(unit.kind == Battlefield::archer ? pale : strong,
                    0.4f + 0.6f * unit.health / Battlefield::full_health);
        canvas.dart(unit.position, unit.facing, size_of(unit));
    }
    canvas.stroke(colour::yellow, 0.85f, 1.25f);
    for (const auto& streak : field.streaks) {
        const float share = streak.age / Battlefield::streak_life;
        canvas.line(glm::mix(streak.from, streak.to, share),
                    glm::mix(streak.from, streak.to, std::min(share + 0.15f, 1.0f)));
    }
}

} // namespace playground
