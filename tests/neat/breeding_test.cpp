#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <vector>

using namespace neat_support;
using support::must;

namespace {

constexpr std::uint32_t many_links = 4000;

neat::Mutation no_mutation() {
    return {.add_link = 0, .add_node = 0, .remove_link = 0, .remove_node = 0, .toggle_link = 0, .weights = 0};
}

/// One output, with a link of this weight from each of the listed inputs.
neat::Genes fan(int inputs, const std::vector<std::uint32_t>& linked, float weight) {
    const auto output = static_cast<std::uint32_t>(inputs);
    neat::Genes genes{inputs, 1, {{output}}};
    for (const std::uint32_t from : linked) genes.links.push_back({from, from, output, weight});
    return genes;
}

neat::Genes wide_fan(float weight) {
    std::vector<std::uint32_t> all(many_links);
    std::iota(all.begin(), all.end(), 0U);
    return fan(many_links, all, weight);
}

double share_of(const neat::Genes& genes, const auto& holds) {
    return static_cast<double>(std::count_if(genes.links.begin(), genes.links.end(), holds)) / many_links;
}

neat::Genes mutated(neat::Genes genes, const neat::Mutation& mutation) {
    const neat::Settings settings{.inputs = genes.inputs, .outputs = genes.outputs, .mutation = mutation};
    tactica::Random random(1);
    neat::detail::Counters next{.node = 5000, .innovation = 6000};
    neat::detail::Mutator(settings, random, next).mutate(genes);
    return genes;
}

/// Two species that nothing mutates, told apart by their number of links: 80 with one and 20 with six.
struct TwoSpecies {
    neat::Population population;

    static neat::Population create(const neat::Breeding& breeding, int stagnation) {
        std::vector<neat::Genome> ancestors(80, must(neat::Genome::create(fan(6, {0}, 1))));
        ancestors.resize(100, must(neat::Genome::create(fan(6, {0, 1, 2, 3, 4, 5}, 1))));
        return must(neat::Population::create({.inputs = 6,
                                              .population = 100,
                                              .mutation = no_mutation(),
                                              .speciation = {.target_species = 0, .stagnation = stagnation},
                                              .breeding = breeding},
                                             ancestors));
    }

    /// Returns how many the second species has afterwards.
    int step(double first_fitness, double second_fitness) {
        const auto is_second = [&](int i) { return population.genome(i).genes().links.size() == 6; };
        while (const auto trial = population.ask())
            population.tell(*trial, is_second(trial->index) ? second_fitness : first_fitness);
        population.advance();
        int count = 0;
        for (int i = 0; i < population.size(); ++i) count += is_second(i) ? 1 : 0;
        return count;
    }
};

} // namespace

TEST_CASE("the same mutation in one generation gets the same numbers, and no other does") {
    neat::Settings settings = restless_settings();
    settings.population = 200;
    settings.mutation.add_node = 1;
    neat::Population population = must(neat::Population::create(settings));
    std::map<std::uint32_t, neat::detail::LinkEnds> ends_by_number;
    for (int generation = 0; generation < 6; ++generation) {
        std::map<neat::detail::LinkEnds, std::uint32_t> new_numbers;
        const auto old = ends_by_number;
        for (int i = 0; i < population.size(); ++i) {
            for (const neat::LinkGene& link : population.genome(i).genes().links) {
                const neat::detail::LinkEnds ends{link.from, link.to, link.is_delayed};
                CHECK(ends_by_number.try_emplace(link.innovation, ends).first->second == ends);
                if (old.contains(link.innovation)) continue;
                CHECK(new_numbers.try_emplace(ends, link.innovation).first->second == link.innovation);
            }
        }
        neat::evolve(population, curve_fitness, {.generations = generation + 1});
    }

    neat::Mutation splitting = no_mutation();
    splitting.add_node = 1;
    population = must(neat::Population::create({.inputs = 2, .mutation = splitting},
                                               std::array{must(neat::Genome::create(fan(2, {0, 1}, 1)))}));
    std::set<std::uint32_t> last_ids;
    for (int i = 1; i < population.size(); ++i) last_ids.insert(population.genome(i).genes().nodes.back().id);
    CHECK(last_ids == std::set<std::uint32_t>{3, 4});
}

TEST_CASE("each structural mutation does what it says") {
    const auto after = [](float neat::Mutation::* chance, const neat::Genes& genes) {
        neat::Mutation mutation = no_mutation();
        mutation.*chance = 1;
        mutation.activations = {neat::Activation::gauss};
        return mutated(genes, mutation);
    };
    const neat::Genes start = fan(2, {0}, 3);
    const neat::Genes split = after(&neat::Mutation::add_node, start);
    CHECK(split == neat::Genes{2,
                               1,
                               {{2}, {5000, 0, neat::Activation::tanh}},
                               {{0, 0, 2, 3, false}, {6000, 0, 5000, 1}, {6001, 5000, 2, 3}}});
    CHECK(after(&neat::Mutation::remove_node, split) == neat::Genes{2, 1, {{2}}, {{0, 0, 2, 3, false}}});
    CHECK(after(&neat::Mutation::remove_node, start) == start);
    CHECK(after(&neat::Mutation::remove_link, start).links.empty());
    CHECK(!after(&neat::Mutation::toggle_link, start).links.at(0).is_enabled);
    CHECK(after(&neat::Mutation::add_link, start).links.at(1).from == 1);
    CHECK(after(&neat::Mutation::add_link, fan(2, {0, 1}, 3)).links.size() == 2);
    CHECK(after(&neat::Mutation::change_activation, split).nodes.at(1).activation == neat::Activation::gauss);
    CHECK(after(&neat::Mutation::change_activation, start) == start);
}

TEST_CASE("weights and biases are nudged and replaced at the set rates and sizes") {
    neat::Mutation mutation = no_mutation();
    mutation.weights = 1;
    mutation.perturb = 0.6f;
    mutation.replace = 0.1f;
    mutation.sigma = 0.5f;
    mutation.sigma_spread = 1;
    mutation.fresh_sigma = 1;
    const neat::Genes genes = mutated(wide_fan(20), mutation);
    CHECK(std::abs(share_of(genes, [](auto link) { return link.weight == 20; }) - 0.3) < 0.025);
    CHECK(std::abs(share_of(genes, [](auto link) { return link.weight < 10; }) - 0.1) < 0.02);
    double squares = 0;
    for (const neat::LinkGene& link : genes.links)
        squares += link.weight > 10 ? std::pow(link.weight - 20, 2) : 0;
    CHECK(std::abs(std::sqrt(squares / (0.6 * many_links)) - 0.5) < 0.025);

    mutation.perturb = 1;
    mutation.replace = 0;
    mutation.weight_limit = 20;
    const neat::Genes limited = mutated(wide_fan(20), mutation);
    CHECK(share_of(limited, [](auto link) { return link.weight > 20; }) == 0);
    CHECK(limited.nodes[0].bias != 0);
}

TEST_CASE("crossover takes matching genes from either parent and the others from the fitter") {
    tactica::Random random(1);
    neat::Genes child = wide_fan(1);
    neat::Genes other = wide_fan(2);
    for (neat::LinkGene& link : other.links) link.is_enabled = false;
    neat::detail::cross(child, other, 0.75f, random);
    CHECK(std::abs(share_of(child, [](auto link) { return link.weight == 2; }) - 0.5) < 0.025);
    CHECK(std::abs(share_of(child, [](auto link) { return link.is_enabled; }) - 0.25) < 0.025);

    child = fan(9, {0, 2, 8}, 1);
    neat::detail::cross(child, fan(9, {1, 3, 5}, 2), 0.75f, random);
    CHECK(child == fan(9, {0, 2, 8}, 1));
}

TEST_CASE("a differential step moves only the genes that all three parents have") {
    neat::Genes child = fan(4, {0, 1, 2}, 1);
    neat::detail::shift(child.links, fan(4, {0, 1, 3}, 7).links, fan(4, {1, 2, 3}, 3).links,
                        &neat::LinkGene::innovation, &neat::LinkGene::weight, 0.5f, 30);
    CHECK(child.links == std::vector<neat::LinkGene>{{0, 0, 4, 1}, {1, 1, 4, 3}, {2, 2, 4, 1}});
}

TEST_CASE("distance counts excess and disjoint links and the mean difference of the rest") {
    // The parents in figure 4 of the paper. Five links and the output's bias match.
    const neat::Genes first = fan(11, {1, 2, 3, 4, 5, 8}, 1);
    const neat::Genes second = fan(11, {1, 2, 3, 4, 5, 6, 7, 9, 10}, 4);
    const neat::Speciation weights{.excess = 1000, .disjoint = 100, .weight = 2};
    CHECK(neat::detail::distance(first, second, weights) == 2305);
    CHECK(neat::detail::distance(second, first, weights) == 2305);
    CHECK(neat::detail::distance(first, fan(11, {}, 0), weights) == 6000);
    CHECK(neat::detail::distance(first, first, weights) == 0);
}

TEST_CASE("a species' children follow its mean fitness and not its size") {
    const auto second_size = [](neat::Sharing sharing, double first, double second) {
        return TwoSpecies{TwoSpecies::create({.sharing = sharing, .interspecies = 0, .elites = 0}, 0)}.step(
            first, second);
    };
    CHECK(second_size(neat::Sharing::by_fitness, 1, 3) == 75);
    CHECK(second_size(neat::Sharing::by_fitness, -1, -3) == 0);
    CHECK(second_size(neat::Sharing::by_rank, 1, 1e300) == 69); // mean ranks 0.4 and 0.9
    CHECK(second_size(neat::Sharing::by_rank, 1, static_cast<double>(support::nan)) == 0);
    for (const neat::Sharing sharing : {neat::Sharing::by_fitness, neat::Sharing::by_rank}) {
        for (const double equal : {0.0, -7.0, 1e308}) CHECK(second_size(sharing, equal, equal) == 50);
    }
}

TEST_CASE("a species that stops improving dies out, unless it is the fittest") {
    TwoSpecies idle{TwoSpecies::create({.interspecies = 0}, 3)};
    TwoSpecies rising = idle;
    for (int generation = 0; generation < 6; ++generation) {
        CHECK((idle.step(10, 1) > 0) == (generation < 3));
        CHECK(rising.step(10, generation) > 0);
    }
}

TEST_CASE("each large species keeps its best") {
    for (const int above : {19, 20}) {
        neat::Population population =
            TwoSpecies::create({.elites = 0, .species_elite_above = above, .reevaluates_elites = false}, 0);
        while (const auto trial = population.ask()) population.tell(*trial, trial->index);
        population.advance();
        CHECK(population.untold() == (above == 19 ? 98 : 99));
    }
}

TEST_CASE("the threshold finds the target number of species from far off, or stays fixed") {
    for (const float start : {0.01f, 200.0f}) {
        neat::Population population =
            must(neat::Population::create({.inputs = 3,
                                           .outputs = 2,
                                           .population = 100,
                                           .speciation = {.threshold = start, .target_species = 8}}));
        neat::evolve(population, noisy_fitness, {.generations = 90});
        int species = 0;
        for (const neat::Statistics& generation : population.history().last(30))
            species += generation.species;
        CHECK(std::abs(species / 30.0 - 8) < 3);
    }
    neat::Population fixed = must(neat::Population::create(neat::paper_settings(3, 2)));
    neat::evolve(fixed, curve_fitness, {.generations = 10});
    CHECK(fixed.history().back().threshold == 3);
}
