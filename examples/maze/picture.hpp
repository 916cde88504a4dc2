#pragma once

#include "examples/maze/task.hpp"
#include "examples/support/replay.hpp"

#include <cstddef>
#include <vector>

namespace maze {

/// Draws one search in its own copy of the maze.
class Picture {
public:
    struct Pens {
        example::Pen wall;
        example::Pen exit;
        example::Pen robot;
        example::Pen best;
    };

    Picture(example::Replay& replay, const Pens& pens, glm::vec2 corner, const char* title)
        : pens_(pens), corner_(corner) {
        example::Drawing& backdrop = replay.backdrop();
        for (int y = 0; y < static_cast<int>(size.y); ++y) {
            for (int x = 0; x < static_cast<int>(size.x); ++x) {
                const glm::vec2 low = corner + glm::vec2(x, y);
                if (is_wall({x, y})) backdrop.box(pens.wall, low, low + 1.0f);
            }
        }
        backdrop.disc(pens.exit, corner + way_out, exit_radius);
        backdrop.label(pens.best, corner + start + glm::vec2(0, 0.6f), "start");
        backdrop.label(pens.best, corner + glm::vec2(size.x / 2, -0.7f), title);
    }

    /// Where each robot of the generation under way ends, and the way of the best so far.
    void draw(example::Drawing& frame, const neat::Population& population) const {
        for (int index = 0; index < population.size(); ++index) {
            neat::Network robot(population.genome(index));
            frame.disc(pens_.robot, corner_ + walk(robot), 0.13f);
        }
        if (!population.champion()) return;
        neat::Network best(population.champion()->genome);
        std::vector<glm::vec2> trail{start};
        walk(best, &trail);
        for (glm::vec2& place : trail) place += corner_;
        frame.path(pens_.best, trail);
    }

private:
    Pens pens_;
    glm::vec2 corner_;
};

} // namespace maze
