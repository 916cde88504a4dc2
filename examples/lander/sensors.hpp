#pragma once

// What a pilot senses: the classic rays, or the instruments of the default pilot.

#include "examples/lander/rocket.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

namespace lander {

inline glm::vec2 direction_to(const Planet& planet, glm::vec2 from) {
    const glm::vec2 offset = planet.centre - from;
    return offset / length(offset);
}

inline float altitude_over(const Planet& planet, glm::vec2 position) {
    return length(planet.centre - position) - planet.solid_radius - rocket_radius;
}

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

/// From the nose, anticlockwise.
inline std::array<Ray, ray_count> cast_rays(const World& world, const Rocket& rocket, std::size_t target) {
    const std::vector<Planet>& planets = world.settings().planets;
    const glm::vec2 position = rocket.body.position;
    const glm::vec2 ahead = rocket.nose * 0.5f;
    const glm::vec2 left = rocket.left() * (std::numbers::sqrt3_v<float> / 2);
    std::array<Ray, ray_count> rays{
        {{rocket.nose}, {ahead + left}, {left - ahead}, {-rocket.nose}, {-ahead - left}, {ahead - left}}};

    const glm::vec2 to_target = direction_to(planets[target], position);
    for (Ray& ray : rays) ray.alignment = dot(ray.direction, to_target);
    for (std::size_t i = 0; i < planets.size(); ++i) {
        const glm::vec2 offset = planets[i].centre - position;
        const float radius = planets[i].solid_radius;
        if (dot(offset, offset) > (radius + ray_length) * (radius + ray_length)) continue;
        for (Ray& ray : rays) {
            const float along = dot(offset, ray.direction);
            const float half_chord_squared = radius * radius - (dot(offset, offset) - along * along);
            if (along <= 0 || half_chord_squared < 0) continue;
            const float share = std::max(along - std::sqrt(half_chord_squared), 0.0f) / ray_length;
            float& nearest = i == target ? ray.target : ray.obstacle;
            if (share <= 1 && (nearest == unseen || share < nearest)) nearest = share;
        }
    }
    return rays;
}

using RayInputs = std::array<float, 3 * ray_count>;

inline RayInputs to_inputs(const std::array<Ray, ray_count>& rays) {
    RayInputs inputs{};
    for (std::size_t i = 0; i < ray_count; ++i) {
        inputs[3 * i] = rays[i].target;
        inputs[3 * i + 1] = rays[i].obstacle;
        inputs[3 * i + 2] = rays[i].alignment;
    }
    return inputs;
}

/// In the world's frame, and scaled so that 1 is a typical size.
struct Instruments {
    glm::vec2 velocity{0, 0};
    glm::vec2 pull{0, 0};
    /// Toward the target.
    glm::vec2 target{0, 0};
    /// Toward the nearest other ground, and longer the nearer it is.
    glm::vec2 obstacle{0, 0};
    /// 1 on the target's ground, and falling with altitude.
    float nearness = 0;
};

inline Instruments read_instruments(const World& world, const Rocket& rocket, std::size_t target) {
    const std::vector<Planet>& planets = world.settings().planets;
    const glm::vec2 position = rocket.body.position;
    const auto nearness_of = [&](const Planet& planet, float half_at) {
        return half_at / (half_at + std::max(altitude_over(planet, position), 0.0f));
    };
    Instruments instruments{.velocity = rocket.body.velocity / 5.0f,
                            .pull = world(position) / surface_gravity,
                            .target = direction_to(planets[target], position),
                            .nearness = nearness_of(planets[target], 20)};
    float nearest = 0;
    for (std::size_t i = 0; i < planets.size(); ++i) {
        const float nearness = i == target ? 0 : nearness_of(planets[i], 40);
        if (nearness <= nearest) continue;
        nearest = nearness;
        instruments.obstacle = direction_to(planets[i], position) * nearness;
    }
    return instruments;
}

using InstrumentInputs = std::array<float, 9>;

/// Each vector as its parts along `side` and along the nose.
inline InstrumentInputs to_inputs(const Instruments& instruments, glm::vec2 side, glm::vec2 nose) {
    const auto& [velocity, pull, target, obstacle, nearness] = instruments;
    return {dot(velocity, side), dot(velocity, nose), dot(pull, side),     dot(pull, nose), dot(target, side),
            dot(target, nose),   dot(obstacle, side), dot(obstacle, nose), nearness};
}

} // namespace lander
