#pragma once

// A deceptive maze. The robot starts in a room whose far wall is next to the exit, and the way out begins in
// the opposite direction. Lengths are in cells, and y points down.

#include <tactica/neat.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

namespace maze {

namespace neat = tactica::neat;

// clang-format off
inline constexpr std::array<std::string_view, 13> plan{
    "################",
    "#......#.......#",
    "#..E...#.......#",
    "#..............#",
    "#########....###",
    "#.....#........#",
    "#.....#........#",
    "#.....#...######",
    "#..S..#........#",
    "#.....#####....#",
    "#..............#",
    "#..............#",
    "################"};
// clang-format on
inline const glm::vec2 size(16, 13);
inline const glm::vec2 start(3.5f, 8.5f);
inline const glm::vec2 way_out(3.5f, 2.5f);
inline constexpr float exit_radius = 1;
/// Along each axis in one step. It is below 1, so that no wall can be jumped.
inline constexpr float top_speed = 0.5f;
inline constexpr int steps = 120;
inline constexpr int sight = 4;

[[nodiscard]] inline bool is_wall(glm::ivec2 cell) {
    return plan[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] == '#';
}

[[nodiscard]] inline float distance_to_exit(glm::vec2 place) {
    const glm::vec2 offset = way_out - place;
    return std::sqrt(offset.x * offset.x + offset.y * offset.y);
}

/// How near a wall is along one axis: 1 in the next cell, and 0 out of sight.
[[nodiscard]] inline float nearness(glm::vec2 place, glm::ivec2 direction) {
    int free_cells = 0;
    while (free_cells < sight && !is_wall(glm::ivec2(place) + direction * (free_cells + 1))) ++free_cells;
    return 1 - static_cast<float>(free_cells) / sight;
}

/// The robot senses the walls on four sides and where the exit lies. It slides along a wall that it hits.
[[nodiscard]] inline glm::vec2 moved(neat::Network& robot, glm::vec2 place) {
    const glm::vec2 to_exit = (way_out - place) / 8.0f;
    const std::array senses{nearness(place, {1, 0}),
                            nearness(place, {-1, 0}),
                            nearness(place, {0, 1}),
                            nearness(place, {0, -1}),
                            to_exit.x,
                            to_exit.y};
    std::array<float, 2> velocity{};
    robot.activate(senses, velocity);
    for (int axis = 0; axis < 2; ++axis) {
        glm::vec2 next = place;
        next[axis] += top_speed * velocity[static_cast<std::size_t>(axis)];
        if (!is_wall(glm::ivec2(next))) place = next;
    }
    return place;
}

/// Returns where the robot ends, and leaves its way in `trail` if that is given.
inline glm::vec2 walk(neat::Network& robot, std::vector<glm::vec2>* trail = nullptr) {
    glm::vec2 place = start;
    for (int step = 0; step < steps && distance_to_exit(place) > exit_radius; ++step) {
        const glm::vec2 next = moved(robot, place);
        if (next == place) break; // with no memory, it would stand there for good
        place = next;
        if (trail != nullptr) trail->push_back(place);
    }
    return place;
}

[[nodiscard]] inline double fitness_at(glm::vec2 end) {
    return -static_cast<double>(distance_to_exit(end));
}

[[nodiscard]] inline bool has_left(double fitness) {
    return fitness >= -static_cast<double>(exit_radius);
}

[[nodiscard]] inline double fitness(neat::Network& robot) {
    return fitness_at(walk(robot));
}

/// The behaviour is where the robot ends.
[[nodiscard]] inline neat::Outcome episode(neat::Network& robot) {
    const glm::vec2 end = walk(robot);
    return {fitness_at(end), {end.x, end.y}};
}

[[nodiscard]] inline neat::Settings settings(bool seeks_novelty) {
    return {.inputs = 6,
            .outputs = 2,
            .output_activation = neat::Activation::tanh,
            .novelty = {.behaviour_size = seeks_novelty ? 2 : 0}};
}

} // namespace maze
