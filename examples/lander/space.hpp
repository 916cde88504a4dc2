#pragma once

// Vector sums for both kinds of world. `Vec` is glm::vec2 or glm::vec3 in every file of the lander.

#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <numbers>

namespace lander {

namespace math = tactica::math;

template <class Vec>
inline constexpr bool is_3d = std::same_as<Vec, glm::vec3>;

// GLM's own sums change with its settings, and training must repeat bit for bit.
inline float dot(glm::vec2 a, glm::vec2 b) {
    return a.x * b.x + a.y * b.y;
}

inline float dot(glm::vec3 a, glm::vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline float length(glm::vec2 v) {
    return std::sqrt(dot(v, v));
}

inline float length(glm::vec3 v) {
    return std::sqrt(dot(v, v));
}

template <class Vec>
Vec unit(Vec v) {
    return v / length(v);
}

/// What is left of `v` without its part along the unit vector `axis`.
template <class Vec>
Vec across(Vec v, Vec axis) {
    return v - axis * dot(v, axis);
}

/// The share of the straight way from `from` to `to` at which it is nearest the origin.
template <class Vec>
float nearest_share(Vec from, Vec to) {
    const Vec way = to - from;
    const float ahead = -dot(from, way);
    if (ahead <= 0) return 0;
    return ahead >= dot(way, way) ? 1 : ahead / dot(way, way);
}

/// Anticlockwise from +y.
inline glm::vec2 direction_at(float radians) {
    return {-math::sin(radians), math::cos(radians)};
}

/// Every direction is as likely. On a sphere that holds if the height is uniform.
template <class Vec>
Vec random_direction(tactica::Random& random) {
    const glm::vec2 flat = direction_at(random.uniform(0, 2 * std::numbers::pi_v<float>));
    if constexpr (is_3d<Vec>) {
        const float z = random.uniform(-1, 1);
        return {flat * std::sqrt(1 - z * z), z};
    } else {
        return flat;
    }
}

} // namespace lander
