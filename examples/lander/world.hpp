#pragma once

// Five planets to land on, in order.

#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>
#include <tactica/gravity.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

namespace lander {

namespace gravity = tactica::gravity;
namespace math = tactica::math;

// GLM's own sums change with its settings, and training must repeat bit for bit.
inline float dot(glm::vec2 a, glm::vec2 b) {
    return a.x * b.x + a.y * b.y;
}

inline float length(glm::vec2 v) {
    return std::sqrt(dot(v, v));
}

/// Anticlockwise from +y.
inline glm::vec2 direction_at(float radians) {
    return {-math::sin(radians), math::cos(radians)};
}

inline constexpr std::size_t planet_count = 5;
inline constexpr float surface_gravity = 9.81f;

using Planet = gravity::Planet<glm::vec2>;

/// Its `planets` are the five targets, and after them any asteroids: solid, and with no pull.
using World = gravity::Field<glm::vec2>;

/// Each purpose has layouts of its own, so a pilot is never judged on those that shaped it.
enum class Purpose : std::uint8_t { flying, training, choosing };

inline Planet planet_of_size(glm::vec2 centre, float size) {
    return {.centre = centre,
            .pull = surface_gravity,
            .full_radius = 2 * size,
            .fade_radius = 3 * size,
            .solid_radius = size / 2};
}

inline glm::vec2 random_direction(tactica::Random& random) {
    return direction_at(random.uniform(0, 2 * std::numbers::pi_v<float>));
}

/// A chain whose zones of full gravity do not overlap. The origin takes up room like a planet.
inline std::vector<Planet> place_planets(tactica::Random& random) {
    std::vector<Planet> chain{planet_of_size(glm::vec2(0), random.uniform(40, 90))};
    for (int attempt = 1; chain.size() <= planet_count; ++attempt) {
        if (attempt % 200 == 0) chain.resize(1); // The chain has walled itself in.
        Planet next = planet_of_size(chain.back().centre, random.uniform(40, 90));
        const float distance = chain.back().full_radius + next.full_radius + random.uniform(10, 30);
        next.centre += random_direction(random) * distance;
        const auto is_clear_of = [&](const Planet& earlier) {
            return length(next.centre - earlier.centre) > next.full_radius + earlier.full_radius;
        };
        if (std::all_of(chain.begin(), chain.end(), is_clear_of)) chain.push_back(next);
    }
    chain.erase(chain.begin());
    return chain;
}

/// Somewhere on the rim of a planet's full gravity.
inline Planet place_asteroid(const Planet& host, tactica::Random& random) {
    const glm::vec2 centre = host.centre + random_direction(random) * host.full_radius;
    return {.centre = centre,
            .pull = 0,
            .full_radius = 0,
            .fade_radius = 0,
            .solid_radius = random.uniform(2, 5)};
}

inline World make_world(const std::vector<Planet>& planets) {
    return *World::create({.planets = planets, .quadratic_drag = 0.1f});
}

inline World make_world(std::uint64_t seed, Purpose purpose = Purpose::flying, std::size_t asteroids = 0) {
    tactica::Random random(seed, static_cast<std::uint64_t>(purpose));
    std::vector<Planet> planets = place_planets(random);
    for (std::size_t i = 0; i < asteroids; ++i)
        planets.push_back(place_asteroid(planets[i % planet_count], random));
    return make_world(planets);
}

} // namespace lander
