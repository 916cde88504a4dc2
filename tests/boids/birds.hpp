#pragma once

#include "tests/support/helpers.hpp"
#include "tests/support/wild.hpp"

#include <tactica/boids.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace birds {

namespace boids = tactica::boids;
using support::wild_number;
using support::wild_vector;

template <class Vec>
struct Bird {
    Vec position = Vec(0);
    Vec velocity = Vec(0);
    Vec acceleration = Vec(0);
    std::uint32_t kind = 0;
    bool is_active = true;

    bool operator==(const Bird&) const = default;
};

template <class Vec>
using Birds = std::vector<Bird<Vec>>;

/// The first two or three of the coordinates.
template <class Vec>
Vec at(double x, double y = 0, double z = 0) {
    return Vec(glm::dvec3(x, y, z));
}

/// On a lattice of 1/64, where float and double agree on every distance.
template <class Vec>
Vec random_point(tactica::Random& random, float reach) {
    Vec point(0);
    for (int axis = 0; axis < Vec::length(); ++axis)
        point[axis] = std::floor(random.uniform(-reach, reach) * 64) / 64;
    return point;
}

template <class Vec>
Birds<Vec> cloud(int count, float reach, std::uint64_t seed = 1) {
    tactica::Random random(seed);
    Birds<Vec> made(static_cast<std::size_t>(count));
    for (Bird<Vec>& bird : made) {
        bird.position = random_point<Vec>(random, reach);
        bird.velocity = random_point<Vec>(random, 5);
    }
    return made;
}

template <class Vec>
boids::Flock<Vec> flock(const boids::Settings& settings = {}) {
    return support::must(boids::Flock<Vec>::create(settings));
}

template <class Vec>
boids::Boids<Vec> views(Birds<Vec>& all) {
    return {.positions = tactica::view(all, &Bird<Vec>::position),
            .velocities = tactica::view(all, &Bird<Vec>::velocity)};
}

/// Writes each bird's acceleration, before any speed limit unless `dt` is given.
template <class Vec>
boids::Report steer(Birds<Vec>& all, const boids::Settings& settings = {},
                    const boids::Surroundings<Vec>& surroundings = {}, float dt = 0) {
    boids::SteeredBoids<Vec> steered{.positions = tactica::view(all, &Bird<Vec>::position),
                                     .velocities = tactica::view(all, &Bird<Vec>::velocity),
                                     .accelerations = tactica::view(all, &Bird<Vec>::acceleration),
                                     .active = tactica::view(all, &Bird<Vec>::is_active)};
    if (std::any_of(all.begin(), all.end(), [](const Bird<Vec>& bird) { return bird.kind != 0; })) {
        steered.kinds = tactica::view(all, &Bird<Vec>::kind);
    }
    return support::must(flock<Vec>(settings).steer(steered, dt, surroundings));
}

/// Flies for `seconds`, and calls `watch()` after each step.
template <class Vec>
void fly(Birds<Vec>& all, int seconds, const boids::Settings& settings,
         const boids::Surroundings<Vec>& surroundings, tactica::FunctionRef<void()> watch = {},
         int rate = 60) {
    auto flying = flock<Vec>(settings);
    for (int tick = 0; tick < seconds * rate; ++tick) {
        REQUIRE(flying.step(views(all), 1 / static_cast<float>(rate), surroundings).has_value());
        if (watch) watch();
    }
}

template <class Vec>
double nearest_other(const Birds<Vec>& all, const Bird<Vec>& bird) {
    double nearest = 1e30;
    for (const Bird<Vec>& other : all) {
        if (&other != &bird)
            nearest = std::min<double>(nearest, glm::distance(other.position, bird.position));
    }
    return nearest;
}

/// One of the two ends of a range, or a usual value.
inline float extreme(tactica::Random& random, float low, float usual, float high) {
    return std::array{low, usual, high}[random.below(3)];
}

} // namespace birds
