#include "tests/neat/genomes.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <map>
#include <span>
#include <vector>

using namespace neat_support;
using support::must;
using support::refused_with;

namespace {

double plain_activation(neat::Activation activation, double x) {
    switch (activation) {
    case neat::Activation::relu: return std::max(x, 0.0);
    case neat::Activation::clamped: return std::clamp(x, -1.0, 1.0);
    case neat::Activation::tanh: return std::tanh(x);
    case neat::Activation::sigmoid: return 1 / (1 + std::exp(-x));
    case neat::Activation::steep_sigmoid: return 1 / (1 + std::exp(-4.9 * x));
    default: return x;
    }
}

/// The definition of a network of sums, read straight off its genes.
struct PlainNetwork {
    neat::Genes genes;
    std::map<std::uint32_t, double> now{};
    std::map<std::uint32_t, double> before{};

    void call(std::span<const float> inputs) {
        before = now;
        now.clear();
        for (std::uint32_t id = 0; id < inputs.size(); ++id) now[id] = static_cast<double>(inputs[id]);
        for (const neat::NodeGene& node : genes.nodes) value_of(node.id);
    }

    double value_of(std::uint32_t id) {
        if (now.contains(id)) return now[id];
        double sum = 0;
        for (const neat::LinkGene& link : genes.links) {
            if (link.to != id || !link.is_enabled) continue;
            sum += static_cast<double>(link.weight) *
                   (link.is_delayed ? before[link.from] : value_of(link.from));
        }
        const auto node =
            std::find_if(genes.nodes.begin(), genes.nodes.end(), [&](auto gene) { return gene.id == id; });
        return now[id] = plain_activation(node->activation, static_cast<double>(node->bias) +
                                                                static_cast<double>(node->gain) * sum);
    }
};

Recipe random_recipe(tactica::Random& random) {
    Recipe recipe;
    recipe.inputs = 1 + static_cast<int>(random.below(27));
    recipe.outputs = 1 + static_cast<int>(random.below(11));
    recipe.hidden = static_cast<int>(random.below(45));
    recipe.link_share = random.uniform(0, 0.4f);
    recipe.delayed_share = random.chance(0.5f) ? 0.05f : 0;
    return recipe;
}

bool same_bits(std::span<const float> a, std::span<const float> b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

/// One output, fed by each input with weight 1.
float one_node(neat::Activation activation, neat::Aggregation aggregation, const std::vector<float>& inputs) {
    const auto id = static_cast<std::uint32_t>(inputs.size());
    neat::Genes genes{static_cast<int>(id), 1, {{id, 0, activation, aggregation}}};
    for (std::uint32_t from = 0; from < id; ++from) genes.links.push_back({from, from, id, 1});
    std::array<float, 1> output{};
    REQUIRE(neat::Network(must(neat::Genome::create(genes))).activate(inputs, output));
    return output[0];
}

neat::Genome chain(std::uint32_t length) {
    neat::Genes genes{.inputs = 1, .outputs = 1};
    for (std::uint32_t id = 1; id <= length; ++id) {
        genes.nodes.push_back({id, 1, neat::Activation::identity});
        genes.links.push_back({id, id == length ? 0 : id + 1, id, 1});
    }
    return must(neat::Genome::create(genes));
}

struct Thinker {
    char name = 'a';
    float senses[5] = {}; // NOLINT(*-avoid-c-arrays): as engines have them
    std::array<float, 3> actions{};
    std::array<float, 20> memory{};
};

neat::Agents agents_of(std::vector<Thinker>& thinkers) {
    return {neat::rows(thinkers, &Thinker::senses), neat::rows(thinkers, &Thinker::actions),
            neat::rows(thinkers, &Thinker::memory)};
}

} // namespace

TEST_CASE("a network computes what its genes say") {
    tactica::Random random(1);
    for (int round = 0; round < 150; ++round) {
        Recipe recipe = random_recipe(random);
        recipe.weight = 0.7f;
        const neat::Genome genome = random_genome(recipe, random);
        neat::Network network(genome);
        PlainNetwork plain{genome.genes()};
        std::vector<float> outputs(network.output_count());
        for (int call = 0; call < 3; ++call) {
            const std::vector<float> inputs = random_floats(network.input_count(), random);
            REQUIRE(network.activate(inputs, outputs));
            plain.call(inputs);
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                const double expected = plain.now[static_cast<std::uint32_t>(inputs.size() + i)];
                CHECK(std::abs(static_cast<double>(outputs[i]) - expected) < 2e-5 * (1 + std::abs(expected)));
            }
        }
    }
}

TEST_CASE("the SIMD curves are within 1e-6, stay in range and reach its ends") {
    for (const neat::Activation activation :
         {neat::Activation::tanh, neat::Activation::sigmoid, neat::Activation::steep_sigmoid}) {
        neat::Network network(must(neat::Genome::create({1, 1, {{1, 0, activation}}, {{0, 0, 1, 1}}})));
        const auto at = [&](float x) {
            std::array<float, 1> output{};
            network.activate(std::array{x}, output);
            return static_cast<double>(output[0]);
        };
        const double low = activation == neat::Activation::tanh ? -1 : 0;
        double worst = 0;
        bool is_in_range = true;
        for (int step = -100'000; step <= 100'000; ++step) {
            const float x = static_cast<float>(step) / 4001;
            worst = std::max(worst, std::abs(at(x) - plain_activation(activation, static_cast<double>(x))));
            is_in_range = is_in_range && at(x) >= low && at(x) <= 1;
        }
        CHECK(worst < 1e-6);
        CHECK(is_in_range);
        CHECK(at(3e38f) == 1);
        CHECK(at(-30) == low);
        CHECK(at(0) == (low + 1) / 2);
    }
}

TEST_CASE("the other activations and the aggregations follow their formulas") {
    using enum neat::Activation;
    const std::map<neat::Activation, double> at_minus_half{
        {leaky_relu, -0.0025}, {elu, -0.39346934}, {selu, -0.69175819}, {softplus, 0.01577795},
        {sin, -0.47942554},    {gauss, 0.2865048}, {hat, 0.5},          {abs, 0.5},
        {square, 0.25},        {cube, -0.125},     {exp, 0.60653066},   {log, -16.118096},
        {inverse, -2}};
    for (const auto& [activation, expected] : at_minus_half) {
        CHECK(one_node(activation, neat::Aggregation::sum, {-0.5f}) ==
              doctest::Approx(expected).epsilon(1e-6));
    }
    for (const neat::Activation activation : {identity, relu, clamped, tanh, sigmoid, steep_sigmoid}) {
        CHECK(one_node(activation, neat::Aggregation::mean, {-1.25f}) ==
              doctest::Approx(plain_activation(activation, -1.25)).epsilon(1e-6));
    }
    CHECK(one_node(inverse, neat::Aggregation::sum, {0}) == 0);
    using enum neat::Aggregation;
    const std::map<neat::Aggregation, float> joined{{sum, 1.0f},    {product, -30.0f},     {greatest, 3.0f},
                                                    {least, -5.0f}, {largest_size, -5.0f}, {median, 1.5f},
                                                    {mean, 0.25f}};
    for (const auto& [aggregation, expected] : joined) {
        CHECK(one_node(identity, aggregation, {2, -5, 3, 1}) == expected);
        CHECK(one_node(identity, aggregation, {}) == (aggregation == product ? 1 : 0));
    }
}

TEST_CASE("an output with no path from the inputs still evaluates") {
    neat::Network network(must(neat::Genome::create(
        {1, 2, {{1}, {2, 1, neat::Activation::identity}, {3, 4, neat::Activation::relu}}, {{0, 3, 2, 2}}})));
    std::array<float, 2> outputs{};
    REQUIRE(network.activate(std::array{5.0f}, outputs));
    CHECK(outputs == std::array{0.5f, 9.0f});
    CHECK(neat::Network(neat::Genome()).activate({}, {}));
}

TEST_CASE("a delayed link remembers until reset, and a refused call changes nothing") {
    neat::Network network(sample_genome());
    CHECK(network.state_size() == 1);
    const std::array inputs{1.0f, 0.5f};
    std::array<float, 1> output{};
    network.activate(inputs, output);
    CHECK(output[0] == -0.75f); // 0.25 + 1.5 - (2 * 1.5 - 0.5)
    CHECK(refused_with(network.activate(std::array{support::nan, 0.0f}, output), "inputs must be finite"));
    CHECK(
        refused_with(network.activate(std::array{0.0f}, output), "has 2 inputs and 1 outputs, got 1 and 1"));
    CHECK(refused_with(network.activate(inputs, {}), "got 2 and 0"));
    CHECK(output[0] == -0.75f);
    network.activate(inputs, output);
    CHECK(output[0] == -1.125f);
    network.reset();
    network.activate(inputs, output);
    CHECK(output[0] == -0.75f);
}

TEST_CASE("each agent of a batch gets the bits that it would alone, all finite") {
    tactica::Random random(2);
    neat::Runner runner;
    support::ShuffledExecutor shuffled;
    for (std::size_t round = 0; round < 120; ++round) {
        Recipe recipe = random_recipe(random);
        recipe.is_exotic = round % 4 == 3;
        recipe.weight = round % 5 == 0 ? 1e6f : 1.5f;
        const float size = std::array{1.0f, 3e38f, 1e-42f, 0.0f, 20.0f, 1.0f, 1.0f}[round % 7];
        const std::size_t count = round % 40 == 39 || round == 1 ? 515 : round % 70;
        const neat::Network shared(random_genome(recipe, random));
        std::vector<neat::Network> own(count, shared);
        std::vector<float> outputs(count * shared.output_count());
        std::vector<float> alone = outputs;
        std::vector<float> states(count * shared.state_size());
        for (int call = 0; call < 3; ++call) {
            const std::vector<float> inputs = random_floats(count * shared.input_count(), random, size);
            const neat::Agents agents{neat::rows(inputs, shared.input_count()),
                                      neat::rows(outputs, shared.output_count()),
                                      neat::rows(states, shared.state_size())};
            CHECK(must(runner.activate(shared, agents, shuffled)).skipped == 0);
            for (std::size_t i = 0; i < count; ++i)
                own[i].activate(agents.inputs[i], neat::rows(alone, shared.output_count())[i]);
            CHECK((count == 0 || same_bits(outputs, alone)));
            CHECK(std::all_of(outputs.begin(), outputs.end(),
                              [](float value) { return std::isfinite(value); }));
        }
    }
}

TEST_CASE("an agent with a NaN or an infinity is left alone and harms no other") {
    tactica::Random random(3);
    for (const bool is_exotic : {false, true}) {
        const neat::Network network(random_genome({.delayed_share = 0.2f, .is_exotic = is_exotic}, random));
        std::vector<Thinker> clean(67, {.senses = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f}, .actions = {7, 7, 7}});
        std::vector<Thinker> spoilt = clean;
        spoilt[0].senses[4] = support::nan;
        spoilt[31].memory[0] = support::infinity;
        spoilt[66].senses[0] = -support::infinity;
        neat::Runner runner;
        CHECK(must(runner.activate(network, agents_of(clean))).skipped == 0);
        neat::Report report;
        CHECK(!support::would_trap([&] { report = must(runner.activate(network, agents_of(spoilt))); }));
        CHECK(report.skipped == 3);
        for (std::size_t i = 0; i < clean.size(); ++i) {
            const bool is_spoilt = i == 0 || i == 31 || i == 66;
            CHECK(spoilt[i].actions == (is_spoilt ? std::array{7.0f, 7.0f, 7.0f} : clean[i].actions));
            CHECK(spoilt[i].memory[1] == (is_spoilt ? 0 : clean[i].memory[1]));
        }
    }
}

TEST_CASE("rows that do not fit the network are refused") {
    const neat::Network network(sample_genome());
    std::vector<float> six(6);
    std::vector<float> three(3);
    neat::Runner runner;
    const neat::Rows<const float> inputs = neat::rows(six, 2);
    const neat::Rows<float> column(three.data(), 3, 1, sizeof(float));
    CHECK(refused_with(runner.activate(network, {inputs, neat::rows(six, 1), column}),
                       "outputs must have 3 rows, got 6"));
    CHECK(refused_with(runner.activate(network, {inputs, column}), "states must have 3 rows, got 0"));
    CHECK(refused_with(runner.activate(network, {column, column, column}),
                       "inputs must be 2 floats wide, got 1"));
    CHECK(refused_with(runner.activate(network, {inputs, neat::rows(six, 2), column}),
                       "outputs must be 1 floats wide"));
    CHECK(runner.activate(network, {}));
}

TEST_CASE("a call allocates nothing and raises no trap") {
    tactica::Random random(4);
    for (const bool is_exotic : {false, true}) {
        neat::Network network(
            random_genome({.hidden = 12, .delayed_share = 0.1f, .is_exotic = is_exotic}, random));
        std::vector<Thinker> many(1001);
        std::vector<Thinker> few(2);
        neat::Runner original;
        original.reserve(network, few.size());
        neat::Runner runner = original;
        runner.reserve(network, is_exotic ? many.size() : ~std::size_t{0});
        bool has_run = false;
        const auto work = [&] {
            has_run = network.activate(few[0].senses, few[0].actions) &&
                      runner.activate(network, agents_of(many)) && runner.activate(network, agents_of(few));
        };
        CHECK(support::allocations_during(work) == 0);
        CHECK(!support::would_trap(work));
        CHECK(has_run);
    }
}

TEST_CASE("a runner's memory follows the network, and stops growing with the agents") {
    const auto bytes_for = [](const neat::Genome& genome, std::size_t count) {
        const neat::Network network(genome);
        std::vector<float> values(2 * count);
        const neat::Agents agents{neat::rows(std::span(values).first(count), 1),
                                  neat::rows(std::span(values).last(count), 1)};
        CHECK(agents.inputs.width() == 1);
        return support::bytes_allocated_during([&] { CHECK(neat::Runner().activate(network, agents)); });
    };
    CHECK(bytes_for(chain(10), 100'000) == bytes_for(chain(10), 10'000));
    CHECK(bytes_for(chain(1000), 300) < 11 * bytes_for(chain(100), 300));
}

TEST_CASE("a chain of 100,000 nodes compiles, runs, saves and breeds, in memory that follows its length") {
    const neat::Genome genome = chain(100'000);
    std::array<float, 1> output{};
    const std::size_t bytes =
        support::bytes_allocated_during([&] { neat::Network(genome).activate(std::array{0.5f}, output); });
    CHECK(output[0] == 100'000.5f);
    const neat::Genome shorter = chain(10'000);
    CHECK(bytes < 15 * support::bytes_allocated_during([&] { const neat::Network network(shorter); }));

    std::vector<std::byte> saved;
    genome.save(saved);
    CHECK(must(neat::Genome::load(saved)) == genome);
    neat::Population population =
        must(neat::Population::create({.population = 2, .mutation = {.add_link = 1}}, std::array{genome}));
    while (const auto trial = population.ask()) population.tell(*trial, 1);
    CHECK(must(population.advance()).mean_hidden_nodes > 99'990);
}
