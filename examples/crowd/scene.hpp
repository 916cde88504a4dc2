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
    std::int32_t priority = 0;
    /// Which colour it is drawn in.
    int team = 0;
};

struct Scene {
    std::vector<Walker> walkers{};
    std::vector<tactica::Wall> walls{};
};
