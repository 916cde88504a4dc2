#pragma once

#include "tests/support/helpers.hpp"

#include <tactica/gravity.hpp>

#include <cmath>
#include <cstddef>
#include <vector>

namespace fixtures {

using namespace tactica;

template <class Vec>
Vec random_vector(Random& random, float size) {
    Vec v(0);
    for (int axis = 0; axis < detail::dimensions<Vec>; ++axis) v[axis] = random.uniform(-size, size);
    return v;
}

template <class Vec>
bool same_bits(const Vec& a, const Vec& b) {
    for (int axis = 0; axis < detail::dimensions<Vec>; ++axis) {
        if (detail::to_bits(a[axis]) != detail::to_bits(b[axis])) return false;
    }
    return true;
}

template <class Vec>
bool same_bits(const gravity::Body<Vec>& a, const gravity::Body<Vec>& b) {
    return same_bits(a.position, b.position) && same_bits(a.velocity, b.velocity);
}

template <class Vec>
std::vector<gravity::Body<Vec>> random_bodies(Random& random, std::size_t count) {
    std::vector<gravity::Body<Vec>> bodies(count);
    for (auto& body : bodies) {
        body.position = random_vector<Vec>(random, 60);
        body.velocity = random_vector<Vec>(random, 8);
    }
    return bodies;
}

template <class Vec>
gravity::Bodies<Vec> views_of(std::vector<gravity::Body<Vec>>& bodies) {
    return {.positions = view(bodies, &gravity::Body<Vec>::position),
            .velocities = view(bodies, &gravity::Body<Vec>::velocity)};
}

/// Every kind of source, overlapping.
template <class Vec>
gravity::Settings<Vec> busy_settings(Random& random) {
    gravity::Settings<Vec> settings{.linear_drag = 0.25f, .quadratic_drag = 0.125f};
    settings.uniform = random_vector<Vec>(random, 1);
    for (const gravity::Fade fade : {gravity::Fade::linear, gravity::Fade::smoothstep}) {
        settings.planets.push_back({random_vector<Vec>(random, 30), 9, 20, 45, 5, fade});
    }
    for (int i = 0; i < 3; ++i) {
        settings.point_masses.push_back(
            {random_vector<Vec>(random, 30), 300, static_cast<ScalarOf<Vec>>(i), 1});
    }
    return settings;
}

/// Sets every source but the last point mass moving, in every way at once.
template <class Vec>
void set_moving(gravity::Settings<Vec>& settings, Random& random) {
    const auto random_motion = [&] {
        gravity::Motion<Vec> motion{random_vector<Vec>(random, 5), random_vector<Vec>(random, 1),
                                    random_vector<Vec>(random, 20)};
        if constexpr (detail::dimensions<Vec> == 2)
            motion.angular_velocity = random.uniform(-1, 1);
        else
            motion.angular_velocity = random_vector<Vec>(random, 1);
        motion.time = random.uniform(0, 3);
        return motion;
    };
    for (auto& planet : settings.planets) planet.motion = random_motion();
    for (std::size_t i = 0; i + 1 < settings.point_masses.size(); ++i)
        settings.point_masses[i].motion = random_motion();
}

/// Where Kepler's equation puts a body `time` after periapsis, which is on the x axis. The focus is the
/// origin.
inline gravity::Body<glm::dvec2> on_ellipse(double strength, double major, double eccentricity, double time) {
    const double rate = std::sqrt(strength / (major * major * major));
    double low = rate * time - 1;
    double high = rate * time + 1;
    for (int i = 0; i < 60; ++i) {
        const double middle = (low + high) / 2;
        (middle - eccentricity * std::sin(middle) < rate * time ? low : high) = middle;
    }
    const double minor = major * std::sqrt(1 - eccentricity * eccentricity);
    const double turning = rate / (1 - eccentricity * std::cos(low));
    return {{major * (std::cos(low) - eccentricity), minor * std::sin(low)},
            {-major * std::sin(low) * turning, minor * std::cos(low) * turning}};
}

template <class Vec>
gravity::Field<Vec> field_of(const gravity::Settings<Vec>& settings) {
    return support::must(gravity::Field<Vec>::create(settings));
}

} // namespace fixtures
