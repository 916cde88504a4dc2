#include "benchmarks/neat/workload.hpp"

#include <algorithm>
#include <cmath>

namespace thinking {
namespace {

Think with_objects(const neat::Genome& genome) {
    std::vector<float> biases(first_hidden + hidden_count);
    for (const neat::NodeGene& node : genome.genes().nodes) biases[node.id] = node.bias;
    std::vector<Connection> connections;
    for (const neat::LinkGene& link : genome.genes().links)
        connections.push_back({link.from, link.to, link.weight});
    return object_network(biases, connections);
}

Think one_by_one(const neat::Genome& genome) {
    return [network = neat::Network(genome)](std::vector<Agent>& agents) mutable {
        for (Agent& agent : agents) network.activate(agent.senses, agent.actions);
    };
}

bool agree(const Think& think, const Think& other) {
    std::vector<Agent> agents = random_agents();
    std::vector<Agent> others = agents;
    think(agents);
    other(others);
    return std::equal(agents.begin(), agents.end(), others.begin(), [](const Agent& a, const Agent& b) {
        return std::equal(a.actions.begin(), a.actions.end(), b.actions.begin(),
                          [](float x, float y) { return std::abs(x - y) < 1e-5f; });
    });
}

bench::Body timed(Think (*make)(const neat::Genome&), Wiring wiring) {
    return [=](benchmark::State& state) {
        const neat::Genome genome = random_genome(wiring);
        if (!bench::require(state, agree(make(genome), with_objects(genome)), "the networks disagree"))
            return;
        time_agents(state, make(genome));
    };
}

const bench::Timed objects("neat/activate/objects", timed(with_objects, Wiring::tangled));
const bench::Timed single("neat/activate/tactica", timed(one_by_one, Wiring::tangled));
const bench::Timed batch("neat/activate_batch/tactica", timed(in_a_batch, Wiring::tangled));
const bench::Timed layer_objects("neat/one_layer/objects", timed(with_objects, Wiring::one_layer));
const bench::Timed layer_single("neat/one_layer/tactica", timed(one_by_one, Wiring::one_layer));

const bench::Ratio single_ratio("neat.activate", "neat/activate/objects", "neat/activate/tactica");
const bench::Ratio batch_ratio("neat.activate_batch", "neat/activate/objects", "neat/activate_batch/tactica");
const bench::Ratio layer_ratio("neat.activate_one_layer", "neat/one_layer/objects", "neat/one_layer/tactica");
const bench::Nanoseconds single_time("neat.activate_ns", "neat/activate/tactica");
const bench::Nanoseconds batch_time("neat.activate_batch_ns", "neat/activate_batch/tactica");

} // namespace
} // namespace thinking
