#pragma once

#include <tactica/core/navigator.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

struct Walker {
    glm::vec2 position = glm::vec2(0);
    glm::vec2 goal = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted_velocity = glm::vec2(0);
    float radius = 0.5f;
    float speed = 2;
    float top_speed = 3;
    std::int32_t priority = 0;
    /// Which colour it is drawn in.
    int team = 0;
    /// Only riders have limits.
    bool is_rider = false;
    float acceleration = 0;
    float turn_rate = 0;
    glm::vec2 facing = glm::vec2(0);
};

struct Scene {
    std::vector<Walker> walkers{};
    std::vector<tactica::Wall> walls{};
};
