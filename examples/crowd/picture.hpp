#pragma once

#include "examples/support/replay.hpp"
#include "scene.hpp"

#include <array>
#include <cstddef>
#include <string>

/// Draws the scene into a replay.
class Picture {
public:
    Picture(const Scene& scene, glm::vec2 low, glm::vec2 high)
        : replay_({.title = "Crowd", .low = low, .high = high}),
          teams_{replay_.add({.name = "eastward", .colour = example::colour::blue}),
                 replay_.add({.name = "westward", .colour = example::colour::orange}),
                 replay_.add({.name = "higher priority", .colour = example::colour::green})} {
        replay_.note(
            "Every unit wants to walk straight to its goal. Avoidance does the rest. The riders at the "
            "bottom speed up and turn slowly, and move only along the mark that shows their facing.");
        const example::Pen stone = replay_.add({.colour = example::colour::white});
        for (const tactica::Wall& wall : scene.walls) replay_.backdrop().line(stone, wall.from, wall.to);
    }

    void draw(const Scene& scene, float seconds, std::size_t arrived) {
        example::Drawing& frame = replay_.frame(seconds, std::to_string(arrived) + " arrived");
        for (const Walker& walker : scene.walkers) {
            const example::Pen pen = teams_[static_cast<std::size_t>(walker.team)];
            if (walker.is_rider) {
                frame.unit(pen, walker.position, walker.radius, walker.facing);
            } else {
                frame.disc(pen, walker.position, walker.radius);
            }
        }
    }

    [[nodiscard]] tactica::Result<> save(const std::string& path) const { return replay_.save(path); }

private:
    example::Replay replay_;
    std::array<example::Pen, 3> teams_;
};
