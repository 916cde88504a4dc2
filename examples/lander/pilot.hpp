#pragma once

// How a network flies the rocket.

#include "examples/lander/flight.hpp"
#include "examples/lander/rays.hpp"
#include "examples/lander/sensors.hpp"

#include <tactica/neat/network.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

namespace lander {

namespace neat = tactica::neat;

struct Cockpit {
    int inputs = 0;
    int outputs = 0;
    int steps_per_decision = 1;

    bool operator==(const Cockpit&) const = default;
};

/// Instruments in, and a throttle and a signed steering out, ten times a second. It is blind to asteroids.
inline constexpr Cockpit default_cockpit{instrument_inputs, 2, 5};
/// The same, and the radar.
inline constexpr Cockpit radar_cockpit{std::tuple_size_v<Inputs>, 2, 5};
/// Rays in, and three throttles out, at every step.
inline constexpr Cockpit classic_cockpit{std::tuple_size_v<RayInputs>, 3, 1};

/// The one that a network fits in this kind of world, if any.
template <class Vec>
std::optional<Cockpit> cockpit_for(const neat::Network& network) {
    for (const Cockpit& cockpit : {default_cockpit, radar_cockpit, classic_cockpit}) {
        if (is_3d<Vec> && cockpit == classic_cockpit) continue;
        if (network.input_count() == static_cast<std::size_t>(cockpit.inputs) &&
            network.output_count() == static_cast<std::size_t>(cockpit.outputs)) {
            return cockpit;
        }
    }
    return std::nullopt;
}

inline float to_throttle(float output) {
    return std::clamp(output, 0.0f, 1.0f);
}

inline Throttles<glm::vec2> steer_by_rays(neat::Network& network, const World<glm::vec2>& world,
                                          const Flight<glm::vec2>& flight) {
    std::array<float, 3> outputs{};
    network.activate(to_inputs(cast_rays(world, flight.rocket, flight.target(), flight.steps)), outputs);
    return {to_throttle(outputs[0]), {to_throttle(outputs[1])}, {to_throttle(outputs[2])}};
}

/// The network is asked once for each side thruster, about the scene as seen with that side to the left. The
/// main throttle is the mean of its answers, and the steering along an axis is half the difference of two.
/// What it learns about one side then holds for all, and a network has the same shape in 2D and 3D.
template <class Vec>
Throttles<Vec> steer_by_instruments(neat::Network& network, const World<Vec>& world,
                                    const Flight<Vec>& flight) {
    const Rocket<Vec>& rocket = flight.rocket;
    const Instruments<Vec> instruments = read_instruments(world, rocket, flight.target());
    const bool has_radar = network.input_count() > instrument_inputs;
    const Radar<Vec> radar = has_radar ? read_radar(world, rocket, flight.steps) : Radar<Vec>{};
    const auto ask = [&](Vec side) {
        const Inputs inputs = to_inputs(instruments, radar, side, rocket.attitude.nose);
        std::array<float, 2> outputs{};
        network.activate(std::span(inputs).first(network.input_count()), outputs);
        return outputs;
    };
    Throttles<Vec> throttles;
    float power = 0;
    for (std::size_t side = 0; side < side_count<Vec>; ++side) {
        const auto direct = ask(rocket.attitude.sides[side]);
        const auto mirrored = ask(-rocket.attitude.sides[side]);
        power += (direct[0] + mirrored[0]) / (2 * side_count<Vec>);
        const float steering = (direct[1] - mirrored[1]) / 2;
        throttles.toward[side] = to_throttle(steering);
        throttles.away[side] = to_throttle(-steering);
    }
    throttles.main = to_throttle(0.5f + 0.5f * power);
    return throttles;
}

template <class Vec>
Throttles<Vec> steer(const Cockpit& cockpit, neat::Network& network, const World<Vec>& world,
                     const Flight<Vec>& flight) {
    if constexpr (!is_3d<Vec>) {
        if (cockpit == classic_cockpit) return steer_by_rays(network, world, flight);
    }
    return steer_by_instruments(network, world, flight);
}

/// Flies to the end, calling `watch(flight, throttles)` after every step. The network must fit a cockpit.
template <class Vec, class Watch>
Flight<Vec> fly(const World<Vec>& world, neat::Network& network, Rules rules, const Watch& watch) {
    const Cockpit cockpit = *cockpit_for<Vec>(network);
    network.reset();
    Flight<Vec> flight(world, rules);
    Throttles<Vec> throttles;
    while (!flight.is_over()) {
        if (flight.steps % cockpit.steps_per_decision == 0)
            throttles = steer(cockpit, network, world, flight);
        flight.step(world, throttles);
        watch(flight, throttles);
    }
    return flight;
}

template <class Vec>
Flight<Vec> fly(const World<Vec>& world, neat::Network& network, Rules rules = Rules::real) {
    return fly(world, network, rules, [](const Flight<Vec>&, const Throttles<Vec>&) {});
}

} // namespace lander
