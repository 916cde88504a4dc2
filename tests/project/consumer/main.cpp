#include <tactica/boids.hpp>
#include <tactica/core/lockstep.hpp>
#include <tactica/intercept.hpp>

#include <cmath>
#include <vector>

#ifdef EXPECT_LOCKSTEP
static_assert(tactica::lockstep::enabled);
#endif

struct Ship {
    glm::vec3 position;
    glm::vec3 velocity;
};

int main() {
    using namespace tactica;
    std::vector<Ship> ships{{{0, 0, 0}, {2, 0, 0}}, {{0, 1, 0}, {2, 0, 0}}};
    auto flock = boids::Flock<glm::vec3>::create({.radius = 4});
    if (!flock) return 1;
    flock->step({.positions = view(ships, &Ship::position), .velocities = view(ships, &Ship::velocity)},
                0.1f);

    // A 3-4-5 triangle takes one second.
    const auto shot = intercept::solve<glm::vec2>({.target = {3, 0}, .target_velocity = {0, 4}, .speed = 5});
    return ships[0].position.x > 0 && shot && std::abs(shot->time - 1) < 1e-5f ? 0 : 1;
}
