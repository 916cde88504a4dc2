#pragma once

// The workload of neat.activate, in types that both sides can use.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace thinking {

inline constexpr std::uint32_t input_count = 25;
inline constexpr std::uint32_t hidden_count = 20;
inline constexpr std::uint32_t output_count = 5;
inline constexpr std::uint32_t link_count = 200;
inline constexpr std::uint32_t first_hidden = input_count + output_count;
inline constexpr std::size_t agent_count = 1024;

struct Agent {
    std::array<float, input_count> senses{};
    std::array<float, output_count> actions{};
};

/// Fills in every agent's actions.
using Think = std::function<void(std::vector<Agent>&)>;

/// Between node ids: the inputs, then the outputs, then the hidden nodes.
struct Connection {
    std::uint32_t from;
    std::uint32_t to;
    float weight;
};

/// The baseline. `biases` is by node id.
Think object_network(const std::vector<float>& biases, const std::vector<Connection>& connections);

} // namespace thinking
