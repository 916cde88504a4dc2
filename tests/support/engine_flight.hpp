#pragma once

// What a test asks a physics engine to fly.

#include <glm/vec3.hpp>

namespace engines {

/// A shell that leaves the origin.
struct Flight {
    glm::vec3 velocity;
    glm::vec3 gravity;
    /// The engine's own setting.
    float damping;
    float dt;
    float seconds;
};

/// Where the shell ends. `step()` takes one step and gives the new position; within a step it goes straight.
glm::vec3 end_of(const Flight& flight, const auto& step) {
    const double steps = double{flight.seconds} / double{flight.dt};
    const int whole = static_cast<int>(steps);
    glm::vec3 position(0);
    for (int i = 0; i < whole; ++i) position = step();
    return position + (step() - position) * static_cast<float>(steps - whole);
}

glm::vec3 fly_in_jolt(const Flight& flight);

} // namespace engines
