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

    /// The speed that boids settle back to, in metres per second; from `least_speed` to `top_speed`, or 0 for
    /// none.
    float cruise_speed = 0;
    /// How firmly they hold it. Lower lets them surge and dawdle for longer.
    float cruise_weight = 1;

    /// How hard a smooth random pull of its own tugs at each boid. 0.1 keeps a flock from setting rigid, and
    /// near 1 it makes a swarm.
    float noise_weight = 0;
    /// About how far a boid flies while that pull swings to and fro once, in metres; 1e-6 to 1e9.
    float noise_length = 12;
    /// Any number. With the boid's index, it picks the pull.
    std::uint64_t noise_seed = 0;
};

/// The same flock in a world with `units_per_metre` units to the metre.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) noexcept {
    settings.radius *= units_per_metre;
    settings.least_speed *= units_per_metre;
    settings.top_speed *= units_per_metre;
    settings.top_acceleration *= units_per_metre;
    settings.clearance *= units_per_metre;
    settings.cruise_speed *= units_per_metre;
    settings.noise_length *= units_per_metre;
    return settings;
}

/// Fish that cruise side by side, trade places, and dart when they must.
[[nodiscard]] inline Settings school() noexcept {
    return {.alignment_weight = 1.5f,
            .cohesion_weight = 0.5f,
            .view_angle = 5.4f,
            .least_speed = 1.5f,
            .cruise_speed = 4,
            .noise_weight = 0.2f};
}

/// Gnats that mill about in a cloud, each on its own course.
[[nodiscard]] inline Settings swarm() noexcept {
    return {.radius = 11,
            .separation_reach = 0.15f,
            .alignment_weight = 0,
            .cohesion_weight = 1.3f,
            .least_speed = 1,
            .top_speed = 6,
            .neighbour_cap = 32,
            .cruise_speed = 3.5f,
            .noise_weight = 0.75f,
            .noise_length = 4};
}

/// Starlings in fast flocks that stretch, part and join.
[[nodiscard]] inline Settings murmuration() noexcept {
    return {.radius = 9,
            .separation_reach = 0.27f,
            .alignment_weight = 2,
            .alignment_reach = 0.45f,
            .cohesion_weight = 0.7f,
            .view_angle = 4.8f,
            .least_speed = 8,
            .top_speed = 16,
            .top_acceleration = 30,
            .cruise_speed = 11,
            .noise_weight = 0.3f,
            .noise_length = 30};
}

} // namespace TACTICA_NAMESPACE::boids
