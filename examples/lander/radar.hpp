#pragma once

// Finds the asteroid that will pass nearest and soonest. The rocket is taken to keep its velocity, and each
// asteroid to follow its path, which depends on nothing but where it is and how it moves. The gap between the
// two is followed in straight pieces, skipping the time in which it cannot have closed.

#include "examples/lander/rocket.hpp"

#include <algorithm>
#include <cstddef>

namespace lander {

/// How far ahead the radar looks: 3.4 seconds, in which the rocket can turn aside or stop.
inline constexpr int radar_steps = 170;
/// Metres. It ignores an asteroid that will pass with a wider gap.
inline constexpr float radar_gap = 5;

template <class Vec>
struct Approach {
    std::size_t asteroid = 0;
    /// The direction from the rocket to the asteroid's centre as it passes.
    Vec bearing = Vec(0);
    /// 1 for a graze at this instant, and more for a deeper hit. It falls to 0 at `radar_gap`, and at
    /// `radar_steps` ahead.
    float threat = 0;
};

/// `closing` is the most that the gap can shrink in a step.
template <class Vec>
Approach<Vec> approach_of(const Asteroids<Vec>& asteroids, std::size_t i, const gravity::Body<Vec>& rocket,
                          int step, float closing) {
    const auto offset = [&](int ahead) {
        return asteroids.at(step + ahead)[i] -
               (rocket.position + rocket.velocity * (static_cast<float>(ahead) * dt));
    };
    const float range = asteroids.radius(i) + rocket_radius + radar_gap;
    Approach<Vec> worst{i};
    for (int ahead = 0; ahead < radar_steps;) {
        const Vec from = offset(ahead);
        const float clear_steps = (length(from) - range) / closing;
        if (clear_steps >= steps_per_row) {
            ahead += static_cast<int>(clear_steps);
            continue;
        }
        const int piece = steps_per_row - (step + ahead) % steps_per_row;
        const Vec to = offset(ahead + piece);
        const float share = nearest_share(from, to);
        const Vec miss = from + (to - from) * share;
        const float distance = length(miss);
        const float when = static_cast<float>(ahead) + share * static_cast<float>(piece);
        const float threat = std::max(1 - when / radar_steps, 0.0f) * (range - distance) / radar_gap;
        if (threat > worst.threat) worst = {i, miss / std::max(distance, 1e-3f), threat};
        ahead += piece;
    }
    return worst;
}

template <class Vec>
Approach<Vec> worst_approach(const Asteroids<Vec>& asteroids, const gravity::Body<Vec>& rocket, int step) {
    // Most are ruled out by one look, at the middle of the time.
    constexpr int half = radar_steps / 2;
    const auto halfway = asteroids.at(step + half);
    const Vec rocket_halfway = rocket.position + rocket.velocity * (half * dt);
    const float closing = std::max(asteroids.top_speed() + length(rocket.velocity), 1.0f) * dt;
    Approach<Vec> worst;
    for (std::size_t i = 0; i < asteroids.size(); ++i) {
        const Vec offset = halfway[i] - rocket_halfway;
        const float reach = asteroids.radius(i) + (rocket_radius + radar_gap + closing * half);
        if (dot(offset, offset) > reach * reach) continue;
        const Approach<Vec> approach = approach_of(asteroids, i, rocket, step, closing);
        if (approach.threat > worst.threat) worst = approach;
    }
    return worst;
}

} // namespace lander
