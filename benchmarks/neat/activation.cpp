#include "benchmarks/support/figures.hpp"

#include <tactica/neat.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace {

namespace neat = tactica::neat;

constexpr std::uint32_t input_count = 25;
constexpr std::uint32_t hidden_count = 20;
constexpr std::uint32_t output_count = 5;
constexpr std::uint32_t link_count = 200;
constexpr std::uint32_t first_hidden = input_count + output_count;
constexpr std::size_t agent_count = 1024;

struct Agent {
    std::array<float, input_count> senses{};
    std::array<float, output_count> actions{};
};

/// In `tangled`, any hidden node may feed any later one, which makes about eight layers that wait on each
/// other.
enum class Wiring { tangled, one_layer };

/// The links are drawn evenly from all that lead forwards: inputs, hidden nodes by id, outputs.
neat::Genome random_genome(Wiring wiring) {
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

std::vector<Agent> random_agents() {
    tactica::Random random(2);
    std::vector<Agent> agents(agent_count);
    for (Agent& agent : agents) {
        for (float& sense : agent.senses) sense = random.uniform(-1, 1);
    }
    return agents;
}

/// The baseline: node objects that hold pointers to their links, visited in topological order.
class ObjectNetwork {
public:
    explicit ObjectNetwork(const neat::Genome& genome) : nodes_(first_hidden + hidden_count) {
        for (std::unique_ptr<Node>& node : nodes_) node = std::make_unique<Node>();
        for (const neat::NodeGene& gene : genome.genes().nodes) nodes_[gene.id]->bias = gene.bias;
        for (const neat::LinkGene& gene : genome.genes().links) {
            links_.push_back(std::make_unique<Link>(Link{nodes_[gene.from].get(), gene.weight}));
            nodes_[gene.to]->incoming.push_back(links_.back().get());
        }
        for (std::size_t id = first_hidden; id < nodes_.size(); ++id) order_.push_back(nodes_[id].get());
        for (std::size_t id = input_count; id < first_hidden; ++id) order_.push_back(nodes_[id].get());
    }

    void activate(std::span<const float> inputs, std::span<float> outputs) {
        for (std::size_t i = 0; i < inputs.size(); ++i) nodes_[i]->value = inputs[i];
        for (Node* node : order_) {
            float total = node->bias;
            for (const Link* link : node->incoming) total += link->weight * link->from->value;
            node->value = 1 / (1 + std::exp(-total));
        }
        for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = nodes_[input_count + i]->value;
    }

private:
    struct Node;

    struct Link {
        const Node* from;
        float weight;
    };

    struct Node {
        float bias = 0;
        float value = 0;
        std::vector<const Link*> incoming;
    };

    std::vector<std::unique_ptr<Node>> nodes_;
    std::vector<std::unique_ptr<Link>> links_;
    std::vector<Node*> order_;
};

bool agrees_with_baseline(const neat::Genome& genome, const std::vector<Agent>& agents) {
    ObjectNetwork baseline(genome);
    return std::all_of(agents.begin(), agents.end(), [&](const Agent& agent) {
        std::array<float, output_count> expected{};
        baseline.activate(agent.senses, expected);
        return std::equal(expected.begin(), expected.end(), agent.actions.begin(),
                          [](float a, float b) { return std::abs(a - b) < 1e-5f; });
    });
}

/// `think(agents)` fills in every agent's actions.
void time_agents(benchmark::State& state, const neat::Genome& genome, const auto& think) {
    std::vector<Agent> agents = random_agents();
    think(agents);
    if (!bench::require(state, agrees_with_baseline(genome, agents), "the networks disagree")) return;
    for ([[maybe_unused]] auto pass : state) {
        think(agents);
        benchmark::DoNotOptimize(agents.data());
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(agent_count));
}

template <class AnyNetwork, Wiring Kind>
void time_one_by_one(benchmark::State& state) {
    const neat::Genome genome = random_genome(Kind);
    AnyNetwork network(genome);
    time_agents(state, genome, [&](std::vector<Agent>& agents) {
        for (Agent& agent : agents) network.activate(agent.senses, agent.actions);
    });
}

void time_batch(benchmark::State& state) {
    const neat::Genome genome = random_genome(Wiring::tangled);
    const neat::Network network(genome);
    neat::Runner runner;
    time_agents(state, genome, [&](std::vector<Agent>& agents) {
        runner.activate(network, {.inputs = neat::rows(agents, &Agent::senses),
                                  .outputs = neat::rows(agents, &Agent::actions)});
    });
}

const bench::Timed objects("neat/activate/objects", time_one_by_one<ObjectNetwork, Wiring::tangled>);
const bench::Timed single("neat/activate/tactica", time_one_by_one<neat::Network, Wiring::tangled>);
const bench::Timed batch("neat/activate_batch/tactica", time_batch);
const bench::Timed layer_objects("neat/one_layer/objects", time_one_by_one<ObjectNetwork, Wiring::one_layer>);
const bench::Timed layer_single("neat/one_layer/tactica", time_one_by_one<neat::Network, Wiring::one_layer>);

const bench::Ratio single_ratio("neat.activate", "neat/activate/objects", "neat/activate/tactica");
const bench::Ratio batch_ratio("neat.activate_batch", "neat/activate/objects", "neat/activate_batch/tactica");
const bench::Ratio layer_ratio("neat.activate_one_layer", "neat/one_layer/objects", "neat/one_layer/tactica");
const bench::Nanoseconds single_time("neat.activate_ns", "neat/activate/tactica");
const bench::Nanoseconds batch_time("neat.activate_batch_ns", "neat/activate_batch/tactica");

} // namespace
