#pragma once

// What a pilot senses: instruments for the planets, and a radar for asteroids and close ground. They only
// measure; what to do about a reading is left to the network.

#include "examples/lander/radar.hpp"
#include "examples/lander/rocket.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace lander {

template <class Vec>
float altitude_over(const Planet<Vec>& planet, Vec position) {
    return length(planet.centre - position) - planet.solid_radius - rocket_radius;
}

/// In the world's frame, and scaled so that 1 is a typical size.
template <class Vec>
struct Instruments {
    Vec velocity = Vec(0);
    Vec pull = Vec(0);
    /// Toward the target.
    Vec target = Vec(0);
    /// Toward the nearest other planet, and longer the nearer it is.
    Vec obstacle = Vec(0);
    /// 1 on the target's ground, and falling with altitude.
    float nearness = 0;
};

template <class Vec>
Instruments<Vec> read_instruments(const World<Vec>& world, const Rocket<Vec>& rocket, std::size_t target) {
    const auto& planets = world.planets();
    const Vec position = rocket.body.position;
    const auto nearness_of = [&](const Planet<Vec>& planet, float half_at) {
        return half_at / (half_at + std::max(altitude_over(planet, position), 0.0f));
    };
    Instruments<Vec> instruments{.velocity = rocket.body.velocity / 5.0f,
                                 .pull = world.field(position) / surface_gravity,
                                 .target = unit(planets[target].centre - position),
                                 .nearness = nearness_of(planets[target], 20)};
    float nearest = 0;
    for (std::size_t i = 0; i < planets.size(); ++i) {
        const float nearness = i == target ? 0 : nearness_of(planets[i], 40);
        if (nearness <= nearest) continue;
        nearest = nearness;
        instruments.obstacle = unit(planets[i].centre - position) * nearness;
    }
    return instruments;
}

/// Metres. The radar sees ground from this altitude down.
inline constexpr float low_altitude = 25;
/// Sizes of readings, such that weights near 1 already matter.
inline constexpr float asteroid_gain = 5;
inline constexpr float ground_gain = 2;

/// In the world's frame.
template <class Vec>
struct Radar {
    /// Where the most threatening asteroid will pass, and longer the greater its threat.
    Vec asteroid = Vec(0);
    /// Toward the nearest planet.
    Vec down = Vec(0);
    /// 1 on its ground, and 0 from `low_altitude` up.
    float lowness = 0;
};

template <class Vec>
Radar<Vec> read_radar(const World<Vec>& world, const Rocket<Vec>& rocket, int step) {
    const Approach<Vec> approach = worst_approach(world.asteroids, rocket.body, step);
    Radar<Vec> radar{.asteroid = approach.bearing * (approach.threat * asteroid_gain)};
    for (const Planet<Vec>& planet : world.planets()) {
        const float share = 1 - altitude_over(planet, rocket.body.position) / low_altitude;
        if (share <= 0 || share * share <= radar.lowness) continue;
        radar.lowness = share * share;
        radar.down = unit(planet.centre - rocket.body.position);
    }
    return radar;
}

/// A pilot without radar gets only the first `instrument_inputs`.
inline constexpr std::size_t instrument_inputs = 9;
inline constexpr std::array input_names{
    "velocity, side",        "velocity, nose",         "gravity, side",          "gravity, nose",
    "target, side",          "target, nose",           "ground, side",           "ground, nose",
    "target is near",        "asteroid if high, side", "asteroid if high, nose", "asteroid if low, side",
    "asteroid if low, nose", "down if low, side",      "down if low, nose",      "velocity if low, side",
    "velocity if low, nose"};
using Inputs = std::array<float, input_names.size()>;

/// Each vector as its parts along `side` and along the nose. Some are weighted by lowness, so that a network
/// can answer them differently near the ground without first having to evolve a product.
template <class Vec>
Inputs to_inputs(const Instruments<Vec>& instruments, const Radar<Vec>& radar, Vec side, Vec nose) {
    Inputs inputs{};
    std::size_t count = 0;
    const auto add = [&](Vec reading, float weight = 1) {
        inputs[count++] = dot(reading, side) * weight;
        inputs[count++] = dot(reading, nose) * weight;
    };
    add(instruments.velocity);
    add(instruments.pull);
    add(instruments.target);
    add(instruments.obstacle);
    inputs[count++] = instruments.nearness;
    add(radar.asteroid, 1 - radar.lowness);
    add(radar.asteroid, radar.lowness);
    add(radar.down, radar.lowness * ground_gain);
    add(instruments.velocity, radar.lowness * ground_gain);
    return inputs;
}

} // namespace lander
