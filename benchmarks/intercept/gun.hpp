#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace aiming {

/// An engine's gun, with its fields in no helpful order. A time of 0 means that it has no shot.
struct Gun {
    float speed = 0;
    float time = 0;
    glm::vec3 position = glm::vec3(0);
    glm::vec3 direction = glm::vec3(0);
    glm::vec3 target = glm::vec3(0);
    glm::vec3 target_velocity = glm::vec3(0);
};

using Guns = std::vector<Gun>;

[[nodiscard]] inline glm::vec3 earth() {
    return {0, -9.81f, 0};
}

/// The baselines.
void straight_textbook(Guns& guns);
void ballistic_textbook(Guns& guns);

} // namespace aiming
