#pragma once

// What the classic pilot senses. It flies only in 2D.

#include "examples/lander/rocket.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace lander {

inline constexpr std::size_t ray_count = 6;
inline constexpr float ray_length = 50;
inline constexpr float unseen = -1;

struct Ray {
    glm::vec2 direction{0, 1};
    /// Distances as shares of the ray's length, or `unseen`.
    float target = unseen;
    float obstacle = unseen;
    /// The cosine between the ray and the target's direction.
    float alignment = 0;
};

using Rays = std::array<Ray, ray_count>;

/// Shortens the `reading` of each ray that meets a disc at `offset` from the rocket.
inline void meet_disc(Rays& rays, float Ray::* reading, glm::vec2 offset, float radius) {
    if (dot(offset, offset) > (radius + ray_length) * (radius + ray_length)) return;
    for (Ray& ray : rays) {
        const float along = dot(offset, ray.direction);
        const float half_chord_squared = radius * radius - (dot(offset, offset) - along * along);
        if (along <= 0 || half_chord_squared < 0) continue;
        const float share = std::max(along - std::sqrt(half_chord_squared), 0.0f) / ray_length;
        float& nearest = ray.*reading;
        if (share <= 1 && (nearest == unseen || share < nearest)) nearest = share;
    }
}

/// From the nose, anticlockwise.
inline Rays cast_rays(const World<glm::vec2>& world, const Rocket<glm::vec2>& rocket, std::size_t target,
                      int step) {
    const auto& planets = world.planets();
    const glm::vec2 position = rocket.body.position;
    const glm::vec2 nose = rocket.attitude.nose;
    const glm::vec2 ahead = nose * 0.5f;
    const glm::vec2 left = rocket.attitude.sides[0] * (std::numbers::sqrt3_v<float> / 2);
    Rays rays{{{nose}, {ahead + left}, {left - ahead}, {-nose}, {-ahead - left}, {ahead - left}}};

    const glm::vec2 to_target = unit(planets[target].centre - position);
    for (Ray& ray : rays) ray.alignment = dot(ray.direction, to_target);
    for (std::size_t i = 0; i < planets.size(); ++i) {
        meet_disc(rays, i == target ? &Ray::target : &Ray::obstacle, planets[i].centre - position,
                  planets[i].solid_radius);
    }
    const auto asteroids = world.asteroids.at(step);
    for (std::size_t i = 0; i < world.asteroids.size(); ++i)
        meet_disc(rays, &Ray::obstacle, asteroids[i] - position, world.asteroids.radius(i));
    return rays;
}

using RayInputs = std::array<float, 3 * ray_count>;

inline RayInputs to_inputs(const Rays& rays) {
    RayInputs inputs{};
    for (std::size_t i = 0; i < ray_count; ++i) {
        inputs[3 * i] = rays[i].target;
        inputs[3 * i + 1] = rays[i].obstacle;
        inputs[3 * i + 2] = rays[i].alignment;
    }
    return inputs;
}

} // namespace lander
