#pragma once

#include "examples/lander/flight.hpp"
#include "tests/support/helpers.hpp"

#include <vector>

namespace scenes {

using namespace lander;

/// Planets of size 40 far apart along +x. The first has its top 1000 below the origin.
inline std::vector<Planet> row_of_planets() {
    std::vector<Planet> planets;
    for (const float x : {0.0f, 1000.0f, 2000.0f, 3000.0f, 4000.0f})
        planets.push_back(planet_of_size({x, -1020}, 40));
    return planets;
}

/// A rocket just over the top of a planet, on its way down.
inline Rocket about_to_touch(const World& world, std::size_t planet, float speed, float tilt = 0) {
    const Planet& ground = world.settings().planets[planet];
    const glm::vec2 position = ground.centre + glm::vec2(0, ground.solid_radius + rocket_radius + 0.001f);
    return {.body = {position, {0, -speed}}, .heading = tilt, .nose = direction_at(tilt)};
}

} // namespace scenes
