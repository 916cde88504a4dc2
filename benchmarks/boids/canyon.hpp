#pragma once

// A flock chases a goal through boxes and rolling terrain. The goal itself passes through both.

#include "benchmarks/boids/workload.hpp"
#include "tests/boids/levels.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace flocking {

class Canyon {
public:
    using Hit = tactica::boids::Hit<glm::vec3>;

    /// Towers, thin walls and beams in the air, clear of the start.
    explicit Canyon(std::uint64_t seed) {
        tactica::Random random(seed);
        const std::array<glm::vec3, 4> halves{{{3, 16, 3}, {0.25f, 12, 8}, {8, 12, 0.25f}, {7, 1.5f, 4}}};
        while (buildings_.boxes.size() < 32) {
            glm::vec3 centre(0, 8, 0);
            centre.x = random.uniform(-55, 55);
            centre.z = random.uniform(-55, 55);
            const glm::vec3 half = halves[buildings_.boxes.size() % 4] * random.uniform(0.8f, 1.4f);
            if (tactica::detail::length(centre) > 26)
                buildings_.boxes.push_back({centre - half, centre + half});
        }
    }

    [[nodiscard]] float distance(const glm::vec3& point) const {
        return std::min(buildings_.distance(point), above_ground(point) * flatness);
    }

    [[nodiscard]] std::optional<Hit> raycast(const glm::vec3& from, const glm::vec3& direction,
                                             float length) const {
        const std::optional<Hit> building = buildings_.raycast(from, direction, length);
        const float end = building ? building->distance : length;
        for (float along = 0;;) {
            const glm::vec3 point = from + direction * along;
            const float height = above_ground(point);
            if (height <= 0) return Hit{along, normal_at(point)};
            if (along >= end) return building;
            along = std::min(end, along + std::max(height * flatness, 0.05f));
        }
    }

    /// Whether a straight move touches a building, or ends in one or under the ground.
    [[nodiscard]] bool is_entered(const glm::vec3& from, const glm::vec3& to) const {
        const float gap = distance(to);
        const float step = tactica::detail::distance(from, to);
        return gap <= 0 || (gap < step && buildings_.raycast(from, (to - from) / step, step));
    }

private:
    /// The cosine of the steepest slope, or less.
    static constexpr float flatness = 0.8f;

    static float above_ground(const glm::vec3& point) {
        return point.y - 4 * std::sin(point.x / 9) - 3 * std::sin(point.z / 6);
    }

    static glm::vec3 normal_at(const glm::vec3& point) {
        return {-4 * std::cos(point.x / 9) / 9, 1, -std::cos(point.z / 6) / 2};
    }

    levels::Boxes<glm::vec3> buildings_;
};

struct Chase {
    /// The share of the boids that ever entered the level.
    double entered = 0;
    /// Means over boids and steps.
    double metres_to_goal = 0;
    double calls = 0;
};

/// 500 boids for 2 minutes.
inline Chase chase_through(const Canyon& canyon, const tactica::boids::Level<glm::vec3>& level,
                           const tactica::boids::Settings& settings = {}) {
    constexpr int count = 500;
    constexpr int ticks = 120 * 60;
    auto birds = fill_box<glm::vec3>(count, 12);
    for (auto& bird : birds) bird.position.y += 16;
    auto flock = tactica::boids::Flock<glm::vec3>::create(settings);
    std::vector<bool> has_entered(count);
    Chase chase;
    for (int tick = 0; tick < ticks; ++tick) {
        const float time = static_cast<float>(tick) * dt;
        const glm::vec3 goal(45 * std::sin(time / 11), 4 + 7 * std::sin(time / 3),
                             45 * std::sin(time / 16 + 1));
        const std::array goals{tactica::boids::Goal<glm::vec3>{.position = goal, .weight = 2}};
        const auto before = birds;
        chase.calls += static_cast<double>(
            flock->step(views_of(birds), dt, {.goals = goals, .level = level})->level_calls);
        for (std::size_t i = 0; i < birds.size(); ++i) {
            if (canyon.is_entered(before[i].position, birds[i].position)) has_entered[i] = true;
            chase.metres_to_goal += tactica::detail::distance(birds[i].position, goal);
        }
    }
    return {static_cast<double>(std::count(has_entered.begin(), has_entered.end(), true)) / count,
            chase.metres_to_goal / (count * ticks), chase.calls / (count * ticks)};
}

} // namespace flocking
