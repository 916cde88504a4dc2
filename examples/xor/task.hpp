#pragma once

// XOR as the NEAT paper sets it. No network without a hidden node can solve it.

#include <tactica/neat/network.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace xor_task {

struct Case {
    std::array<float, 2> inputs;
    float wanted;
};

inline constexpr std::array<Case, 4> cases{{{{0, 0}, 0}, {{0, 1}, 1}, {{1, 0}, 1}, {{1, 1}, 0}}};

[[nodiscard]] inline float answer(tactica::neat::Network& network, const std::array<float, 2>& inputs) {
    std::array<float, 1> output{};
    network.activate(inputs, output);
    return output[0];
}

/// From 0 to 16.
[[nodiscard]] inline double fitness(tactica::neat::Network& network) {
    double score = 4;
    for (const Case& row : cases)
        score -= static_cast<double>(std::abs(answer(network, row.inputs) - row.wanted));
    return score * score;
}

/// Whether all four answers are on the right side of 0.5.
[[nodiscard]] inline bool is_solved_by(tactica::neat::Network& network) {
    for (const Case& row : cases) {
        if (std::abs(answer(network, row.inputs) - row.wanted) >= 0.5f) return false;
    }
    return true;
}

} // namespace xor_task
