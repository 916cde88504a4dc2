#pragma once

#include "benchmarks/neat/agent.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/core/random.hpp>
#include <tactica/neat/runner.hpp>

namespace thinking {

namespace neat = tactica::neat;

/// In `tangled`, any hidden node may feed any later one, which makes about eight layers that wait on each
/// other.
enum class Wiring { tangled, one_layer };

/// The links are drawn evenly from all that lead forwards: inputs, hidden nodes by id, outputs.
inline neat::Genome random_genome(Wiring wiring) {
    tactica::Random random(1);
    neat::Genes genes{.inputs = input_count, .outputs = output_count};
    for (std::uint32_t to = input_count; to < first_hidden + hidden_count; ++to) {
        genes.nodes.push_back(
            {.id = to, .bias = random.uniform(-1, 1), .activation = neat::Activation::sigmoid});
        for (std::uint32_t from = 0; from < first_hidden + hidden_count; ++from) {
            const bool is_from_earlier_hidden =
                from >= first_hidden && (to < first_hidden || (wiring == Wiring::tangled && from < to));
            if (from >= input_count && !is_from_earlier_hidden) continue;
            const auto innovation = static_cast<std::uint32_t>(genes.links.size());
            genes.links.push_back(
                {.innovation = innovation, .from = from, .to = to, .weight = random.normal()});
        }
    }
    random.shuffle(genes.links);
    genes.links.resize(link_count);
    return *neat::Genome::create(genes);
}

inline std::vector<Agent> random_agents() {
    tactica::Random random(2);
    std::vector<Agent> agents(agent_count);
    for (Agent& agent : agents) {
        for (float& sense : agent.senses) sense = random.uniform(-1, 1);
    }
    return agents;
}

inline Think in_a_batch(const neat::Genome& genome) {
    return [network = neat::Network(genome), runner = neat::Runner()](std::vector<Agent>& agents) mutable {
        runner.activate(network, {.inputs = neat::rows(agents, &Agent::senses),
                                  .outputs = neat::rows(agents, &Agent::actions)});
    };
}

inline void time_agents(benchmark::State& state, const Think& think) {
    std::vector<Agent> agents = random_agents();
    think(agents);
    for ([[maybe_unused]] const auto pass : state) think(agents);
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(agent_count));
}

} // namespace thinking
