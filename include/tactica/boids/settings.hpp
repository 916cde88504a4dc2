#pragma once

#include <tactica/core/config.hpp>

#include <cstdint>
#include <numbers>

namespace TACTICA_NAMESPACE::boids {

/// How a flock flies (Reynolds, "Flocks, Herds, and Schools", 1987). A rule's weight is from 0, which turns
/// it off, to 1000. Its reach is its own radius as a share of `radius`, from 0.001 to 1.
struct Settings {
    /// How far a boid sees, in metres; 1e-6 to 1e9. A step's time grows with the boids in sight.
    float radius = 4;

    /// How hard boids push apart. Higher spaces them more evenly.
    float separation_weight = 1;
    /// About how far apart they stay.
    float separation_reach = 0.4f;
    /// How fast a boid takes on its flockmates' velocity. Low makes a swarm of gnats, high a school of fish.
    float alignment_weight = 1;
    /// Shorter lets parts of a flock turn on their own.
    float alignment_reach = 1;
    /// How hard a boid pulls to its flockmates' centre. Higher makes rounder, tighter flocks.
    float cohesion_weight = 0.3f;
    /// Shorter lets flocks split more easily.
    float cohesion_reach = 1;

    /// The whole width of a boid's view, in radians; above 0, and 2 pi or more sees all round. Narrower draws
    /// flocks out into files. A boid at rest sees all round.
    float view_angle = 2 * std::numbers::pi_v<float>;

    /// In metres per second, from 0 to `top_speed`. At 0 boids can hover.
    float least_speed = 4;
    /// In metres per second; 1e-6 to 1e9. Alignment and goals measure velocities against it.
    float top_speed = 8;
    /// In metres per second squared; 1e-6 to 1e9. Every weight is a share of it, so higher is twitchier.
    float top_acceleration = 20;

    /// The gap that boids like to keep from obstacles and soft bounds, in metres; 1e-6 to 1e9.
    float clearance = 1.5f;
    /// How long before they would have to brake they begin to turn away, in seconds; 0 to 1000.
    float look_ahead = 0.5f;

    /// The most neighbours that a boid heeds, up to 1,000,000; 0 heeds all. A boid with more takes an even
    /// sample, so that a dense clump costs little more than an open flock. 32 is plenty.
    int neighbour_cap = 0;
};

/// The same flock in a world with `units_per_metre` units to the metre.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) noexcept {
    settings.radius *= units_per_metre;
    settings.least_speed *= units_per_metre;
    settings.top_speed *= units_per_metre;
    settings.top_acceleration *= units_per_metre;
    settings.clearance *= units_per_metre;
    return settings;
}

} // namespace TACTICA_NAMESPACE::boids
