#include "benchmarks/neat/agent.hpp"

#include <cmath>
#include <memory>
#include <span>

namespace thinking {
namespace {

/// Node objects that hold pointers to their links, visited in topological order.
class ObjectNetwork {
public:
    ObjectNetwork(const std::vector<float>& biases, const std::vector<Connection>& connections)
        : nodes_(first_hidden + hidden_count) {
        for (std::unique_ptr<Node>& node : nodes_) node = std::make_unique<Node>();
        for (std::size_t id = 0; id < nodes_.size(); ++id) nodes_[id]->bias = biases[id];
        for (const Connection& gene : connections) {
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

} // namespace

Think object_network(const std::vector<float>& biases, const std::vector<Connection>& connections) {
    return [network = std::make_shared<ObjectNetwork>(biases, connections)](std::vector<Agent>& agents) {
        for (Agent& agent : agents) network->activate(agent.senses, agent.actions);
    };
}

} // namespace thinking
