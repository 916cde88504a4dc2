#pragma once

#include "tests/support/engine_flight.hpp"

#include <tactica/intercept/solve.hpp>

#include <glm/geometric.hpp>

#include <algorithm>

namespace engines {

/// The worst miss in metres when `fly` flies shots of 70 m/s at a target 100 m off, still or moving steadily:
/// at 30 and 60 Hz, on both arcs, with damping from 0 to 0.3. A missing shot counts as 100 m.
inline float worst_miss(glm::vec3 (*fly)(const Flight&), tactica::intercept::DampingRule rule,
                        bool allows_for_step = true) {
    using tactica::intercept::Arc;
    float worst = 0;
    const auto shoot = [&](tactica::intercept::Problem<glm::vec3> problem, float dt) {
        problem.time_step = allows_for_step ? dt : 0;
        problem.damping_rule = rule;
        for (const Arc arc : {Arc::low, Arc::high}) {
            problem.arc = arc;
            const auto shot = tactica::intercept::solve(problem);
            const float miss =
                shot ? glm::distance(fly({shot->velocity, problem.gravity, problem.damping, dt, shot->time}),
                                     problem.target + problem.target_velocity * shot->time)
                     : 100;
            worst = std::max(worst, miss);
        }
    };
    for (const float dt : {1.0f / 30, 1.0f / 60}) {
        for (const float damping : {0.0f, 0.05f, 0.1f, 0.2f, 0.3f}) {
            for (const glm::vec3& velocity : {glm::vec3(0), glm::vec3(-6, 0.5f, 3)})
                shoot({.target = {80, 0, 60},
                       .target_velocity = velocity,
                       .speed = 70,
                       .gravity = {0, -9.81f, 0},
                       .damping = damping},
                      dt);
        }
    }
    return worst;
}

} // namespace engines
