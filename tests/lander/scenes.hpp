#pragma once

#include "examples/lander/flight.hpp"
#include "tests/support/helpers.hpp"

#include <vector>

namespace scenes {

using namespace lander;
using glm::vec2;
using glm::vec3;

/// A point of the plane z = 0.
template <class Vec = vec2>
Vec point(float x, float y) {
    return Vec(vec3(x, y, 0));
}

/// Planets of size 40 far apart along +x. The first has its top 1000 below the origin.
template <class Vec = vec2>
std::vector<Planet<Vec>> row_of_planets() {
    std::vector<Planet<Vec>> planets;
    for (const float x : {0.0f, 1000.0f, 2000.0f, 3000.0f, 4000.0f})
        planets.push_back(planet_of_size(point<Vec>(x, -1020), 40));
    return planets;
}

/// A rocket just over the top of a planet, on its way down. In 3D it is tilted out of the plane.
template <class Vec>
Rocket<Vec> about_to_touch(const World<Vec>& world, std::size_t planet, float speed, float tilt = 0) {
    const Planet<Vec>& ground = world.planets()[planet];
    const Vec position = ground.centre + point<Vec>(0, ground.solid_radius + rocket_radius + 0.001f);
    Rocket<Vec> rocket{.body = {position, point<Vec>(0, -speed)}};
    PerSide<Vec> radians{};
    radians.back() = tilt;
    rocket.attitude.turn(radians);
    return rocket;
}

} // namespace scenes
