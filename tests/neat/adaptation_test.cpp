#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

using namespace neat_support;
using support::must;
using support::refused_with;

namespace {

/// One generation, scored from the genes alone.
neat::Statistics judge_genes(neat::Population& population, const auto& fitness_of) {
    while (const auto trial = population.ask())
        REQUIRE(population.tell(*trial, fitness_of(population.genome(trial->index).genes())));
    return must(population.advance());
}

neat::Population reloaded(const neat::Population& population) {
    std::vector<std::byte> bytes;
    REQUIRE(population.save(bytes));
    return must(neat::Population::load(bytes));
}

/// The root mean square of how far the direct links' weights are from `scale` times a fixed pattern.
double distance_from_pattern(const neat::Genes& genes, double scale) {
    std::vector<double> weights(static_cast<std::size_t>(genes.inputs));
    for (const neat::LinkGene& link : genes.links) {
        if (link.innovation < weights.size()) weights[link.innovation] = static_cast<double>(link.weight);
    }
    double sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const double miss = weights[i] - scale * (static_cast<double>(i % 5) - 1.5);
        sum += miss * miss;
    }
    return std::sqrt(sum / static_cast<double>(weights.size()));
}

} // namespace

TEST_CASE("setting any rate turns adaptation off, and nothing else does") {
    const auto adapts = [](neat::Settings settings) {
        const auto second_generation = [&](neat::Adaptation adaptation) {
            settings.adaptation = adaptation;
            neat::Population population = must(neat::Population::create(settings));
            judge_genes(population, [](const neat::Genes&) { return 0; });
            return population.genome(0);
        };
        return second_generation(neat::Adaptation::automatic) != second_generation(neat::Adaptation::off);
    };
    CHECK(adapts({.inputs = 4}));
    CHECK(adapts(
        {.inputs = 4, .population = 20, .is_recurrent = true, .initial_links = 0.9f, .most_links = 9}));
    CHECK(!adapts({.inputs = 4, .mutation = {.sigma = 1}}));
    CHECK(!adapts({.inputs = 4, .speciation = {.target_species = 5}}));
    CHECK(!adapts({.inputs = 4, .breeding = {.elites = 2}}));
    CHECK(!adapts(neat::paper_settings(4, 1)));
}

TEST_CASE("with adaptation on, a rate that it replaces is refused by name") {
    const auto is_refused = [](neat::Settings settings, const char* cause) {
        settings.adaptation = neat::Adaptation::on;
        return refused_with(neat::Population::create(settings), cause);
    };
    CHECK(is_refused({.mutation = {.sigma = 1}}, "mutation.sigma cannot be set while adaptation is on"));
    CHECK(is_refused({.mutation = {.add_node = 0}}, "mutation.add_node cannot be set"));
    CHECK(is_refused({.speciation = {.threshold = 2}}, "speciation cannot be set"));
    CHECK(is_refused({.breeding = {.differential = 1}}, "breeding.differential cannot be set"));
}

TEST_CASE("with adaptation on, the rates that it leaves apply") {
    neat::Population population = must(neat::Population::create(
        {.inputs = 3,
         .is_recurrent = true,
         .mutation = {.weight_limit = 0.5f, .change_activation = 1, .activations = {neat::Activation::hat}},
         .breeding = {.elites = 2, .elite_copies = 3, .reevaluates_elites = false, .restart_every = 20},
         .adaptation = neat::Adaptation::on}));
    bool has_hat = false;
    float largest_size = 0;
    const auto size_of = [&](const neat::Genes& genes) {
        for (const neat::LinkGene& link : genes.links)
            largest_size = std::max(largest_size, std::abs(link.weight));
        for (const neat::NodeGene& node : genes.nodes)
            has_hat = has_hat || node.activation == neat::Activation::hat;
        return static_cast<double>(genes.nodes.size());
    };
    for (int generation = 0; generation < 19; ++generation) judge_genes(population, size_of);
    CHECK(population.untold() == 44);
    CHECK(has_hat);
    CHECK(largest_size == 0.5f);
    CHECK(judge_genes(population, size_of).mean_hidden_nodes > 1);
    CHECK(judge_genes(population, size_of).mean_hidden_nodes == 0);
}

TEST_CASE("one default finds weights that are small or large, few or many") {
    struct Task {
        int inputs;
        double scale;
        double tolerance;
    };
    for (const Task task : {Task{3, 0.1, 0.001}, Task{3, 10, 0.01}, Task{30, 0.2, 0.1}}) {
        neat::Population population = must(neat::Population::create({.inputs = task.inputs, .seed = 1001}));
        for (int generation = 0; generation < 100; ++generation)
            judge_genes(population,
                        [&](const neat::Genes& genes) { return -distance_from_pattern(genes, task.scale); });
        CHECK(-population.champion()->fitness < task.tolerance);
    }
}

TEST_CASE("a stalled run gains a challenger, one that makes progress has none, and the best is never lost") {
    neat::Population population = must(neat::Population::create({.inputs = 2}));
    for (int generation = 0; generation < 15; ++generation)
        CHECK(judge_genes(population, [&](const neat::Genes&) { return generation; }).species == 1);

    population = must(neat::Population::create({.inputs = 3, .outputs = 2, .seed = 1001}));
    neat::evolve(population, curve_fitness, {.generations = 120});
    const auto history = population.history();
    CHECK(history.back().species == 2);
    for (std::size_t i = 1; i < history.size(); ++i)
        CHECK(history[i].best_fitness >= history[i - 1].best_fitness);
}

TEST_CASE("a challenger leaves a peak that the leader cannot") {
    // The ancestor is the best of all that have its bias, and only a bias far from that is better still.
    const neat::Genome ancestor = must(neat::Genome::create({1, 1, {{1, 25}}}));
    neat::Population population = must(neat::Population::create({.seed = 1001}, std::array{ancestor}));
    const auto two_peaks = [](const neat::Genes& genes) {
        const auto bias = static_cast<double>(genes.nodes[0].bias);
        return std::max(1 - std::abs(bias - 25), 2 - std::abs(bias + 3));
    };
    for (int generation = 0; generation < 80; ++generation) judge_genes(population, two_peaks);
    CHECK(population.history().back().best_fitness > 1.9);
}

TEST_CASE("under any fitness an adaptive run keeps its size, stays valid and raises no trap") {
    constexpr double huge = std::numeric_limits<double>::max();
    const std::array<double, 6> scores{0, -1, 5e-324, huge, -huge, std::numeric_limits<double>::quiet_NaN()};
    tactica::Random random(1);
    for (const int size : {2, 3, 7, 17, 18, 40}) {
        for (const bool is_recurrent : {false, true}) {
            neat::Settings settings{.inputs = 1 + size % 5,
                                    .outputs = 1 + size % 3,
                                    .population = size,
                                    .is_recurrent = is_recurrent,
                                    .initial_links = size % 2 == 0 ? 1.0f : 0.0f};
            neat::Population population = must(neat::Population::create(settings));
            for (int generation = 0; generation < 50; ++generation) {
                const std::uint32_t first = random.below(6);
                const std::uint32_t kinds = 1 + random.below(6);
                const auto any_score = [&](const neat::Genes&) {
                    return scores[(first + random.below(kinds)) % 6];
                };
                CHECK(!support::would_trap([&] { judge_genes(population, any_score); }));
                CHECK(population.size() == settings.population);
                if (generation % 6 != 5) continue;
                CHECK(reloaded(population) == population);
                if (generation < 25) continue;
                settings.adaptation = static_cast<neat::Adaptation>(random.below(3));
                settings.population = 2 + static_cast<int>(random.below(30));
                REQUIRE(population.set_settings(settings));
            }
        }
    }
}

TEST_CASE("an adaptive run that is saved in every generation ends as one that never stopped") {
    neat::Population unbroken =
        must(neat::Population::create({.inputs = 3, .outputs = 2, .population = 20, .is_recurrent = true}));
    neat::Population resumed = unbroken;
    neat::evolve(unbroken, noisy_fitness, {.generations = 50});
    while (resumed.generation() < 50) {
        tell_some(resumed, 13);
        resumed = reloaded(resumed);
        if (resumed.untold() == 0) resumed.advance();
    }
    CHECK(resumed == unbroken);
    CHECK(unbroken.history().back().species == 2);
}

TEST_CASE("genomes grow up to the caps and no further") {
    for (const neat::Adaptation adaptation : {neat::Adaptation::off, neat::Adaptation::on}) {
        neat::Population population = must(neat::Population::create({.inputs = 4,
                                                                     .outputs = 2,
                                                                     .is_recurrent = true,
                                                                     .initial_delayed_links = 0.5f,
                                                                     .adaptation = adaptation,
                                                                     .most_links = 24,
                                                                     .most_hidden_nodes = 1}));
        std::size_t links = 0;
        std::size_t nodes = 0;
        for (int generation = 0; generation < 40; ++generation) {
            judge_genes(population, [&](const neat::Genes& genes) {
                links = std::max(links, genes.links.size());
                nodes = std::max(nodes, genes.nodes.size());
                return static_cast<double>(genes.links.size() + 10 * genes.nodes.size());
            });
        }
        CHECK(links == 24);
        CHECK(nodes == 3);
    }
    CHECK(refused_with(neat::Population::create({.inputs = 12, .outputs = 4, .most_links = 47}),
                       "most_links must be at least the 48 links of a first genome, got 47"));
    CHECK(refused_with(neat::Population::create({.most_hidden_nodes = -1}), "most_hidden_nodes"));
}

TEST_CASE("the distance divided by size is neat-python's") {
    const neat::Genes first{
        2, 1, {{2, 0.5f}, {5}}, {{0, 0, 2, 1}, {1, 1, 2, 2, false}, {4, 0, 5, 1}, {5, 5, 2, 1}}};
    const neat::Genes second{2, 1, {{2, 1.5f}}, {{0, 0, 2, -1}, {1, 1, 2, 2}}};
    const neat::Speciation speciation{.excess = 1, .disjoint = 1, .weight = 0.5f, .divides_by_size = true};
    // Nodes: one unmatched, and biases 1 apart. Links: two unmatched, weights 2 apart, and one switched off.
    const float expected = (1 + 0.5f * 1) / 2 + (2 + 0.5f * (2 + 1)) / 4;
    CHECK(neat::detail::distance(first, second, speciation) == expected);
    CHECK(neat::detail::distance(second, first, speciation) == expected);
}

TEST_CASE("neat-python's threshold gives a few species only if the distance is divided by size") {
    const auto species_with = [](bool divides) {
        neat::Population population = must(neat::Population::create(
            {.inputs = 8,
             .outputs = 4,
             .population = 150,
             .initial_links = 0.5f,
             .speciation = {
                 .weight = 0.5f, .threshold = 3, .target_species = 0, .divides_by_size = divides}}));
        return judge_genes(population, [](const neat::Genes&) { return 0; }).species;
    };
    CHECK(species_with(false) > 100);
    CHECK(species_with(true) < 10);
}
