#pragma once

#include "examples/support/bullet_world.hpp"
#include "tests/support/engine_flight.hpp"

namespace engines {

/// `pull(position, velocity)` is an acceleration that the game applies as a force before each step.
glm::vec3 fly_in_bullet_under(const Flight& flight, const auto& pull) {
    example::BulletWorld world(flight.gravity);
    constexpr float mass = 2;
    example::BulletSphere shell(world, glm::vec3(0), 0.1f, mass);
    shell.body.setDamping(flight.damping, 0);
    shell.body.setLinearVelocity(example::to_bullet(flight.velocity));
    return end_of(flight, [&] {
        shell.body.applyCentralForce(example::to_bullet(pull(shell.position(), shell.velocity()) * mass));
        world.step(flight.dt);
        return shell.position();
    });
}

inline glm::vec3 fly_in_bullet(const Flight& flight) {
    return fly_in_bullet_under(flight, [](auto...) { return glm::vec3(0); });
}

} // namespace engines
