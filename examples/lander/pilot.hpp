#pragma once

// How a network flies the rocket.

#include "examples/lander/flight.hpp"
#include "examples/lander/sensors.hpp"

#include <tactica/neat/network.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

namespace lander {

namespace neat = tactica::neat;

struct Cockpit {
    int inputs = 0;
    int outputs = 0;
    int steps_per_decision = 1;

    bool operator==(const Cockpit&) const = default;
};

/// Instruments in, and a throttle and a signed steering out, ten times a second.
inline constexpr Cockpit default_cockpit{std::tuple_size_v<InstrumentInputs>, 2, 5};
/// Rays in, and three throttles out, at every step.
inline constexpr Cockpit classic_cockpit{std::tuple_size_v<RayInputs>, 3, 1};

/// The one that a network fits, if any.
inline std::optional<Cockpit> cockpit_for(const neat::Network& network) {
    for (const Cockpit& cockpit : {default_cockpit, classic_cockpit}) {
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

inline Throttles steer_by_rays(neat::Network& network, const World& world, const Flight& flight) {
    std::array<float, 3> outputs{};
    network.activate(to_inputs(cast_rays(world, flight.rocket, flight.target())), outputs);
    return {to_throttle(outputs[0]), to_throttle(outputs[1]), to_throttle(outputs[2])};
}

/// The network is also asked about the scene's mirror image, and the two answers are averaged. What it learns
/// about turning left then holds for turning right, which more than halves the training.
inline Throttles steer_by_instruments(neat::Network& network, const World& world, const Flight& flight) {
    const Rocket& rocket = flight.rocket;
    const Instruments instruments = read_instruments(world, rocket, flight.target());
    std::array<float, 2> direct{};
    std::array<float, 2> mirrored{};
    network.activate(to_inputs(instruments, rocket.left(), rocket.nose), direct);
    network.activate(to_inputs(instruments, -rocket.left(), rocket.nose), mirrored);
    const float power = (direct[0] + mirrored[0]) / 2;
    const float steering = (direct[1] - mirrored[1]) / 2;
    return {to_throttle(0.5f + 0.5f * power), to_throttle(steering), to_throttle(-steering)};
}

/// Flies to the end, calling `watch(flight, throttles)` after every step. The network must fit a cockpit.
template <class Watch>
Flight fly(const World& world, neat::Network& network, const Watch& watch) {
    const Cockpit cockpit = *cockpit_for(network);
    const auto steer = cockpit == classic_cockpit ? steer_by_rays : steer_by_instruments;
    network.reset();
    Flight flight(world);
    Throttles throttles;
    while (!flight.is_over()) {
        if (flight.steps % cockpit.steps_per_decision == 0) throttles = steer(network, world, flight);
        flight.step(world, throttles);
        watch(flight, throttles);
    }
    return flight;
}

inline Flight fly(const World& world, neat::Network& network) {
    return fly(world, network, [](const Flight&, const Throttles&) {});
}

} // namespace lander
