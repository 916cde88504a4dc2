#pragma once

#include "examples/support/draw_debug.hpp"
#include "examples/support/replay.hpp"
#include "scene.hpp"

#include <tactica/avoidance.hpp>

#include <array>
#include <cstddef>
#include <string>

/// Draws the scene into a replay.
class Picture {
public:
    Picture(const tactica::avoidance::Walls& walls, glm::vec2 low, glm::vec2 high)
        : replay_({.title = "Crowd", .low = low, .high = high}),
          teams_{replay_.add({.name = "eastward", .colour = example::colour::blue}),
                 replay_.add({.name = "westward", .colour = example::colour::orange}),
                 replay_.add({.name = "higher priority", .colour = example::colour::green})},
          overlay_(replay_,
                   {{tactica::DebugCategory::wall, {.colour = example::colour::white}},
                    {tactica::DebugCategory::neighbour,
                     {.name = "whom it avoids", .colour = example::colour::green, .opacity = 0.7f}}}) {
        replay_.note(
            "Every unit wants to walk straight to its goal. Avoidance does the rest. The riders at the "
            "bottom speed up and turn slowly, and move only along the mark that shows their facing.");
        walls.draw(overlay_.on(replay_.backdrop()));
    }

    /// Call it after the step, and before the walkers move.
    void draw(const Scene& scene, const tactica::avoidance::Crowd& crowd, float seconds,
              std::size_t arrived) {
        example::Drawing& frame = replay_.frame(seconds, std::to_string(arrived) + " arrived");
        for (const Walker& walker : scene.walkers) {
            const example::Pen pen = teams_[static_cast<std::size_t>(walker.team)];
            if (walker.is_rider) {
                frame.unit(pen, walker.position, walker.radius, walker.facing);
            } else {
                frame.disc(pen, walker.position, walker.radius);
            }
            if (walker.priority == 0) continue;
            crowd.draw([&](const tactica::DebugShape& shape) {
                if (shape.position == walker.position) overlay_.on(frame)(shape);
            });
        }
    }

    [[nodiscard]] tactica::Result<> save(const std::string& path) const { return replay_.save(path); }

private:
    example::Replay replay_;
    std::array<example::Pen, 3> teams_;
    example::Overlay overlay_;
};
