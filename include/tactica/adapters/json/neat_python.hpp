#pragma once

// Reads the network export format 1 of neat-python.

#include <tactica/adapters/json/reader.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/genome.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace TACTICA_NAMESPACE::neat::detail {

/// `Genome::create` for a caller that rewords the error, so that TACTICA_ON_REFUSAL does not hear it first.
[[nodiscard]] inline Result<Genome> genome_of(Genes genes) {
    if (const Result<> valid = normalise(genes); !valid) return valid.error();
    Genome genome;
    GenomeAccess::genes(genome) = std::move(genes);
    return genome;
}

namespace python {

struct Function {
    std::string name;
    bool is_custom = false;
};

struct Node {
    std::int64_t id = 0;
    Function activation;
    Function aggregation;
    double bias = 0;
    double response = 1;
};

struct Connection {
    std::int64_t from = 0;
    std::int64_t to = 0;
    float weight = 0;
    bool is_enabled = true;
};

struct Topology {
    StdVector<std::int64_t> input_keys;
    StdVector<std::int64_t> output_keys;
};

struct Export {
    Topology topology;
    StdVector<Node> nodes;
    StdVector<Connection> connections;
};

/// Its functions scale their argument, which here goes into the bias and the gain.
struct KnownActivation {
    std::string_view name;
    Activation activation;
    double scale = 1;
};

inline constexpr std::array<KnownActivation, 18> activations{{
    {"sigmoid", Activation::sigmoid, 5},
    {"tanh", Activation::tanh, 2.5},
    {"sin", Activation::sin, 5},
    {"gauss", Activation::gauss},
    {"relu", Activation::relu},
    {"elu", Activation::elu},
    {"lelu", Activation::leaky_relu},
    {"selu", Activation::selu},
    {"softplus", Activation::softplus},
    {"identity", Activation::identity},
    {"clamped", Activation::clamped},
    {"inv", Activation::inverse},
    {"log", Activation::log},
    {"exp", Activation::exp},
    {"abs", Activation::abs},
    {"hat", Activation::hat},
    {"square", Activation::square},
    {"cube", Activation::cube},
}};

/// In the order of Aggregation.
inline constexpr std::array<std::string_view, 7> aggregations{"sum",    "product", "max", "min",
                                                              "maxabs", "median",  "mean"};

[[nodiscard]] inline Result<NodeGene> gene_of(const Node& node, std::uint32_t id) {
    const auto refusal = [&](std::string_view kind, const Function& function) {
        return make_error("node ", node.id, " has the ", function.is_custom ? "custom " : "unknown ", kind,
                          " \"", json::excerpt(function.name), "\", and only neat-python's own can be run");
    };
    const auto activation = std::find_if(activations.begin(), activations.end(), [&](const auto& known) {
        return known.name == node.activation.name;
    });
    const auto aggregation = std::find(aggregations.begin(), aggregations.end(), node.aggregation.name);
    if (node.activation.is_custom || activation == activations.end())
        return refusal("activation", node.activation);
    if (node.aggregation.is_custom || aggregation == aggregations.end()) {
        return refusal("aggregation", node.aggregation);
    }
    const double limit = static_cast<double>(largest_weight) / activation->scale;
    Validation rules;
    rules.within("bias", node.bias, -limit, limit).within("response", node.response, -limit, limit);
    if (!rules.result()) return make_error("node ", node.id, ": ", rules.result().error().message);
    return NodeGene{.id = id,
                    .bias = static_cast<float>(node.bias * activation->scale),
                    .activation = activation->activation,
                    .aggregation = static_cast<Aggregation>(aggregation - aggregations.begin()),
                    .gain = static_cast<float>(node.response * activation->scale)};
}

/// Renumbers an export's nodes as genes. A key that is used but not listed becomes a node that is always 0.
class Translator {
public:
    [[nodiscard]] Result<Genome> translate(const Export& file, bool is_recurrent) {
        Result<> done = add_terminals(file.topology);
        if (done) done = add_nodes(file.nodes);
        if (done) done = add_links(file.connections, is_recurrent);
        if (!done) return done.error();
        Result<Genome> genome = genome_of(std::move(genes_));
        if (!genome)
            return make_error("with nodes renumbered from 0, inputs first: ", genome.error().message);
        return genome;
    }

private:
    std::uint32_t id_of(std::int64_t key) {
        const auto [entry, is_new] = ids_.try_emplace(key, count_of(ids_));
        if (is_new && !is_input(genes_, entry->second)) {
            genes_.nodes.push_back({.id = entry->second, .activation = Activation::identity});
            is_listed_.push_back(false);
        }
        return entry->second;
    }

    [[nodiscard]] std::size_t index_of(std::uint32_t id) const noexcept {
        return id - static_cast<std::size_t>(genes_.inputs);
    }

    [[nodiscard]] Result<> add_terminals(const Topology& topology) {
        genes_.inputs = static_cast<int>(topology.input_keys.size());
        genes_.outputs = static_cast<int>(topology.output_keys.size());
        if (Result<> counts = validate_counts(genes_); !counts) return counts;
        for (const auto* keys : {&topology.input_keys, &topology.output_keys}) {
            for (const std::int64_t key : *keys) {
                if (ids_.contains(key)) return make_error("topology names the key ", key, " twice");
                id_of(key);
            }
        }
        return {};
    }

    [[nodiscard]] Result<> add_nodes(const StdVector<Node>& nodes) {
        for (const Node& node : nodes) {
            const std::uint32_t id = id_of(node.id);
            if (is_input(genes_, id)) continue;
            if (is_listed_[index_of(id)]) return make_error("node ", node.id, " appears twice");
            const Result<NodeGene> gene = gene_of(node, id);
            if (!gene) return gene.error();
            genes_.nodes[index_of(id)] = *gene;
            is_listed_[index_of(id)] = true;
        }
        return {};
    }

    [[nodiscard]] Result<> add_links(const StdVector<Connection>& connections, bool is_recurrent) {
        for (const Connection& connection : connections) {
            if (!connection.is_enabled) continue;
            const std::uint32_t from = id_of(connection.from);
            const std::uint32_t to = id_of(connection.to);
            if (is_input(genes_, to)) return make_error("a connection leads to the input ", connection.to);
            if (!is_listed_[index_of(to)]) continue;
            genes_.links.push_back({.innovation = count_of(genes_.links),
                                    .from = from,
                                    .to = to,
                                    .weight = connection.weight,
                                    .is_delayed = is_recurrent && !is_input(genes_, from)});
        }
        return {};
    }

    std::map<std::int64_t, std::uint32_t> ids_;
    StdVector<bool> is_listed_;
    Genes genes_;
};

} // namespace python
} // namespace TACTICA_NAMESPACE::neat::detail

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<neat::detail::python::Function> {
    static void list(auto& function, auto& visit) {
        visit("name", function.name);
        visit("custom", function.is_custom);
    }
};

template <>
struct Fields<neat::detail::python::Node> {
    static void list(auto& node, auto& visit) {
        visit("id", node.id);
        visit("activation", node.activation);
        visit("aggregation", node.aggregation);
        visit("bias", node.bias);
        visit("response", node.response);
    }
};

template <>
struct Fields<neat::detail::python::Connection> {
    static void list(auto& connection, auto& visit) {
        visit("from", connection.from);
        visit("to", connection.to);
        visit("weight", connection.weight);
        visit("enabled", connection.is_enabled);
    }
};

template <>
struct Fields<neat::detail::python::Topology> {
    static void list(auto& topology, auto& visit) {
        visit("input_keys", topology.input_keys);
        visit("output_keys", topology.output_keys);
    }
};

template <>
struct Fields<neat::detail::python::Export> {
    static void list(auto& file, auto& visit) {
        visit("topology", file.topology);
        visit("nodes", file.nodes);
        visit("connections", file.connections);
    }
};

} // namespace TACTICA_NAMESPACE::detail

namespace TACTICA_NAMESPACE::neat::detail {

[[nodiscard]] inline Result<Genome> read_neat_python(const json::Object& document) {
    JsonReader reader({.allows_unknown_keys = true});
    std::string version;
    std::string type;
    reader.read_member(document, "format_version", version);
    if (reader.result() && version != "1" && !version.starts_with("1.")) {
        return make_error("format_version is \"", json::excerpt(version), "\", and this release reads 1.x");
    }
    reader.read_member(document, "network_type", type);
    if (reader.result() && type != "feedforward" && type != "recurrent") {
        return make_error("network_type is \"", json::excerpt(type),
                          "\", and only feedforward and recurrent networks can be run");
    }
    python::Export file;
    reader.read_object(document, file);
    if (!reader.result()) return reader.result().error();
    return python::Translator().translate(file, type == "recurrent");
}

} // namespace TACTICA_NAMESPACE::neat::detail
