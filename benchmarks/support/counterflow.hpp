#pragma once

// The workload of avoidance.speed: a square of units on open ground, half of them walking each way.

#include <tactica/core/random.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace bench::counterflow {

inline constexpr float radius = 0.6f;
inline constexpr float spacing = 2;
inline constexpr float wanted_speed = 2;
inline constexpr float top_speed = 3.5f;
inline constexpr float range = 7.2f;
inline constexpr std::size_t timed_count = 1000;
/// DetourCrowd picks its neighbours from the first 32 agents that it finds in range, so it sees them all only
/// in a crowd this small.
inline constexpr std::size_t checked_count = 30;
inline constexpr int steps = 30;
inline constexpr float dt = 1.0f / 30;

struct Unit {
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted_velocity = glm::vec2(0);
    float radius = counterflow::radius;
    float top_speed = counterflow::top_speed;
};

/// Along each row, units walk left and right in turn, so that every one has another coming straight at it.
/// They are a little out of line, and listed in no order, as in a game.
[[nodiscard]] inline std::vector<Unit> units(std::size_t count) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    tactica::Random random(1);
    std::vector<Unit> made(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t column = i % columns;
        const std::size_t row = i / columns;
        made[i].position.x = static_cast<float>(column) * spacing + random.uniform(-0.1f, 0.1f);
        made[i].position.y = static_cast<float>(row) * spacing + random.uniform(-0.1f, 0.1f);
        made[i].wanted_velocity.x = (column + row) % 2 == 0 ? wanted_speed : -wanted_speed;
    }
    random.shuffle(made);
    return made;
}

/// The share of its wanted distance that the average unit covered.
[[nodiscard]] inline float progress(const std::vector<Unit>& before, const std::vector<Unit>& after) {
    float seconds = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        seconds += (after[i].position.x - before[i].position.x) / before[i].wanted_velocity.x;
    }
    return seconds / (steps * dt * static_cast<float>(after.size()));
}

/// The share of units that overlap another by more than a hundredth of their summed radii.
[[nodiscard]] inline float overlap(const std::vector<Unit>& units) {
    const auto overlaps = [&](const Unit& unit) {
        return std::any_of(units.begin(), units.end(), [&](const Unit& other) {
            const glm::vec2 offset = other.position - unit.position;
            const float least = 0.99f * (unit.radius + other.radius);
            return &other != &unit && offset.x * offset.x + offset.y * offset.y < least * least;
        });
    };
    return static_cast<float>(std::count_if(units.begin(), units.end(), overlaps)) /
           static_cast<float>(units.size());
}

struct Outcome {
    float progress = 0;
    float overlap = 0; ///< The mean over the steps.

    /// Two methods give different velocities, but each must move units on and keep them apart.
    [[nodiscard]] bool avoids() const { return progress > 0.3f && overlap < 0.05f; }
};

/// `step(units)` moves them for one step, by the velocities that it chooses and nothing else.
[[nodiscard]] Outcome play(const std::vector<Unit>& start, const auto& step) {
    std::vector<Unit> moved = start;
    float overlaps = 0;
    for (int i = 0; i < steps; ++i) {
        step(moved);
        overlaps += overlap(moved);
    }
    return {progress(start, moved), overlaps / steps};
}

} // namespace bench::counterflow
