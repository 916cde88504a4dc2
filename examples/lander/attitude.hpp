#pragma once

// Which way the rocket points. This is the one part of its physics that differs between 2D and 3D.

#include "examples/lander/space.hpp"

#include <array>
#include <cstddef>

namespace lander {

/// The axes at right angles to the nose. Each has a pair of side thrusters.
template <class Vec>
inline constexpr std::size_t side_count = is_3d<Vec> ? 2 : 1;

/// One number for each of those axes.
template <class Vec>
using PerSide = std::array<float, side_count<Vec>>;

/// Unit vectors `nose` and `sides`. `turn(radians)` swings the nose toward each side by so much.
template <class Vec>
struct Attitude;

template <>
struct Attitude<glm::vec2> {
    /// Radians anticlockwise from +y.
    float heading = 0;
    glm::vec2 nose{0, 1};
    std::array<glm::vec2, 1> sides{{{-1, 0}}};

    void turn(PerSide<glm::vec2> radians) {
        heading += radians[0];
        nose = direction_at(heading);
        sides[0] = {-nose.y, nose.x};
    }
};

template <>
struct Attitude<glm::vec3> {
    glm::vec3 nose{0, 1, 0};
    std::array<glm::vec3, 2> sides{{{-1, 0, 0}, {0, 0, 1}}};

    /// Both turns are made as one, so that neither comes first and the rocket does not roll.
    void turn(PerSide<glm::vec3> radians) {
        const float angle = length(glm::vec2(radians[0], radians[1]));
        if (angle < 1e-9f) return;
        const glm::vec3 toward = (sides[0] * radians[0] + sides[1] * radians[1]) / angle;
        const float sine = math::sin(angle);
        const float cosine = math::cos(angle);
        const glm::vec3 side = sides[0] + (toward * (cosine - 1) - nose * sine) * (radians[0] / angle);
        // Squared up at every turn, or rounding would skew the axes over a flight.
        nose = unit(nose * cosine + toward * sine);
        sides[0] = unit(across(side, nose));
        sides[1] = {nose.y * sides[0].z - nose.z * sides[0].y, nose.z * sides[0].x - nose.x * sides[0].z,
                    nose.x * sides[0].y - nose.y * sides[0].x};
    }
};

} // namespace lander
