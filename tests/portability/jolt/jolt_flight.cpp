// This file gets Jolt's compiler flags, so it includes nothing of Tactica's that a benchmark times.

#include "tests/portability/jolt/jolt_world.hpp"
#include "tests/support/engine_flight.hpp"

glm::vec3 engines::fly_in_jolt(const Flight& flight) {
    JoltWorld world(flight.gravity, 1, 0);
    const JPH::BodyID shell = world.launch(glm::vec3(0), flight.velocity, flight.damping);
    return end_of(flight, [&] {
        world.step(flight.dt);
        return world.position_of(shell);
    });
}
