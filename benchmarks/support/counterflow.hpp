#pragma once

// The workload of avoidance.speed: a square of units on open ground, half of them walking each way.

#include <tactica/core/random.hpp>

#include <glm/vec2.hpp>

#include <cmath>
#include <cstddef>
#include <vector>

namespace bench::counterflow {

inline constexpr float radius = 0.6f;
inline constexpr float spacing = 2;
inline constexpr float wanted_speed = 2;
inline constexpr float top_speed = 3.5f;
inline constexpr float range = 7.2f;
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

/// Two methods give different velocities, but each must have moved the units on and held them back too.
[[nodiscard]] inline bool is_plausible(const std::vector<Unit>& before, const std::vector<Unit>& after) {
    const float share = progress(before, after);
    return share > 0.3f && share < 0.8f;
}

} // namespace bench::counterflow
