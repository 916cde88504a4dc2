#pragma once

// The NEAT paper's two tasks on the double pole: with the velocities as inputs, and blind to them.

#include "examples/poles/cart.hpp"

#include <tactica/neat/network.hpp>
#include <tactica/neat/settings.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace poles {

using tactica::neat::Network;

inline constexpr int sighted_inputs = 6;
inline constexpr int blind_inputs = 3;
inline constexpr int actions_to_win = 100'000;
inline constexpr int actions_per_trial = 1000;
inline constexpr int starts_to_win = 200;

/// Lets the network push the cart once, and returns the force. A blind network gets the first three senses.
inline double act(Network& network, Cart& cart) {
    const auto sense = [](double value, double scale) { return static_cast<float>(value / scale); };
    const std::array<float, sighted_inputs> senses{sense(cart.position, 4.8),   sense(cart.angles[0], 0.52),
                                                   sense(cart.angles[1], 0.52), sense(cart.velocity, 2),
                                                   sense(cart.spins[0], 2),     sense(cart.spins[1], 2)};
    std::array<float, 1> output{};
    network.activate(std::span(senses).first(network.input_count()), output);
    const double force = (2 * static_cast<double>(output[0]) - 1) * top_force;
    push(cart, force);
    return force;
}

/// How many actions the poles stand for, up to `limit`.
[[nodiscard]] inline int balance(Network& network, int limit, Cart cart = {}) {
    network.reset();
    for (int actions = 0; actions < limit; ++actions) {
        act(network, cart);
        if (has_failed(cart)) return actions;
    }
    return limit;
}

[[nodiscard]] inline double sighted_fitness(Network& network) {
    return balance(network, actions_to_win);
}

/// Rewards standing still, since jiggling can balance the poles without knowing their speed (Gruau, Whitley
/// and Pyeatt, 1996).
[[nodiscard]] inline double damping_fitness(Network& network) {
    std::array<double, 100> unrest{};
    Cart cart;
    std::size_t actions = 0;
    for (; actions < actions_per_trial; ++actions) {
        act(network, cart);
        if (has_failed(cart)) break;
        unrest[actions % unrest.size()] = std::abs(cart.position) + std::abs(cart.velocity) +
                                          std::abs(cart.angles[0]) + std::abs(cart.spins[0]);
    }
    const double lasting = 0.1 * static_cast<double>(actions) / actions_per_trial;
    if (actions < unrest.size()) return lasting;
    double sum = 0;
    for (const double part : unrest) sum += part;
    return lasting + 0.9 * 0.75 / sum;
}

/// From how many of 625 starts the poles stand for 1,000 actions.
[[nodiscard]] inline int generalisation(Network& network) {
    constexpr std::array<double, 5> shares{0.05, 0.25, 0.5, 0.75, 0.95};
    const auto within = [&](double limit, std::size_t choice) {
        return (2 * shares[choice % 5] - 1) * limit;
    };
    int score = 0;
    for (std::size_t start = 0; start < 625; ++start) {
        const Cart cart{.position = within(2.16, start),
                        .velocity = within(1.35, start / 5),
                        .angles = {within(3.6 * degree, start / 25), 0},
                        .spins = {within(8.6 * degree, start / 125), 0}};
        if (balance(network, actions_per_trial, cart) == actions_per_trial) ++score;
    }
    return score;
}

/// Tests each generation's blind champion, remembering the last, since a champion often reigns for a while.
class Examiner {
public:
    /// 0 if it cannot last 100,000 actions. It wins with `starts_to_win`.
    [[nodiscard]] int generalisation_of(const tactica::neat::Genome& champion) {
        if (champion != examined_) {
            examined_ = champion;
            Network network(champion);
            score_ = balance(network, actions_to_win) == actions_to_win ? generalisation(network) : 0;
        }
        return score_;
    }

private:
    tactica::neat::Genome examined_;
    int score_ = 0;
};

/// The fitness comes from one start, so a run can settle on a champion that fails from the others. A run that
/// passes mostly does so early, so it is begun afresh every 30 generations.
[[nodiscard]] inline tactica::neat::Settings blind_settings() {
    return {.inputs = blind_inputs,
            .outputs = 1,
            .is_recurrent = true,
            .breeding = {.restart_every = 30},
            .adaptation = tactica::neat::Adaptation::on};
}

[[nodiscard]] inline tactica::neat::Settings blind_paper_settings() {
    tactica::neat::Settings settings = tactica::neat::paper_settings(blind_inputs, 1);
    settings.population = 1000;
    settings.is_recurrent = true;
    settings.speciation.weight = 3;
    settings.speciation.threshold = 4;
    settings.mutation.add_link = 0.3f;
    return settings;
}

} // namespace poles
