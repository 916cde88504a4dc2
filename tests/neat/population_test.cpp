#include "tests/determinism/neat.hpp"
#include "tests/neat/genomes.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

using namespace neat_support;
using support::must;
using support::refused_with;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double largest = std::numeric_limits<double>::max();

/// One generation in which genome i scores `fitness_of(i)`.
neat::Statistics step(neat::Population& population, const auto& fitness_of) {
    while (const auto trial = population.ask()) REQUIRE(population.tell(*trial, fitness_of(trial->index)));
    return must(population.advance());
}

int copies_of(const neat::Genome& genome, const neat::Population& population) {
    int copies = 0;
    for (int i = 0; i < population.size(); ++i) copies += population.genome(i) == genome ? 1 : 0;
    return copies;
}

neat::Settings random_settings(tactica::Random& random) {
    const auto chance = [&] { return std::clamp(random.uniform(-0.5f, 1.5f), 0.0f, 1.0f); };
    const auto count = [&](int low, int high) {
        return low + static_cast<int>(random.below(static_cast<std::uint32_t>(high - low + 1)));
    };
    const auto size = [&] { return std::array{1e-30f, 0.5f, 3.0f, 1e6f}[random.below(4)]; };
    const auto activation = [&] { return static_cast<neat::Activation>(random.below(19)); };
    // A braced list is evaluated in order.
    neat::Settings settings{.inputs = count(1, 4),
                            .outputs = count(1, 3),
                            .population = count(2, 40),
                            .seed = random.next(),
                            .is_recurrent = random.chance(0.5f),
                            .initial_links = chance(),
                            .hidden_activation = activation(),
                            .output_activation = activation(),
                            .mutation = {.add_link = chance(),
                                         .add_node = chance(),
                                         .remove_link = chance(),
                                         .remove_node = chance(),
                                         .toggle_link = chance(),
                                         .weights = chance(),
                                         .perturb = chance(),
                                         .sigma = size(),
                                         .sigma_spread = std::max(size(), 1.0f),
                                         .fresh_sigma = size(),
                                         .weight_limit = size(),
                                         .change_activation = chance(),
                                         .activations = {activation(), activation()}},
                            .speciation = {.excess = size(),
                                           .disjoint = size(),
                                           .weight = size(),
                                           .threshold = size(),
                                           .target_species = count(0, 2) * count(1, 30),
                                           .stagnation = count(0, 3),
                                           .spared_species = count(1, 3)},
                            .breeding = {.sharing = static_cast<neat::Sharing>(count(0, 1)),
                                         .parents = chance(),
                                         .crossover = chance(),
                                         .interspecies = chance(),
                                         .stay_disabled = chance(),
                                         .differential = chance(),
                                         .species_elite_above = count(0, 5),
                                         .reevaluates_elites = random.chance(0.5f),
                                         .restart_every = count(0, 1) * 7}};
    settings.initial_delayed_links = settings.is_recurrent ? chance() : 0;
    settings.mutation.replace = (1 - settings.mutation.perturb) * chance();
    settings.breeding.elite_copies = count(1, 3);
    settings.breeding.elites = count(0, (settings.population - 1) / settings.breeding.elite_copies);
    return settings;
}

} // namespace

static_assert(neat::Fitness<decltype(curve_fitness)> && neat::Fitness<decltype(noisy_fitness)>);
static_assert(!neat::Fitness<double (*)(const neat::Trial&)>);

TEST_CASE("under any settings and fitness the size is exact and every genome is valid") {
    tactica::Random random(1);
    const std::array<double, 9> scores{0,       -0.0,     -1,           5e-324,      1e300,
                                       largest, -largest, not_a_number, -largest * 2};
    for (int round = 0; round < 250; ++round) {
        const neat::Settings settings = random_settings(random);
        neat::Population population = must(neat::Population::create(settings));
        for (int generation = 0; generation < 12; ++generation) {
            const std::uint32_t first = random.below(9);
            const std::uint32_t kinds = 1 + random.below(9);
            const neat::Statistics statistics =
                step(population, [&](int) { return scores[(first + random.below(kinds)) % 9]; });
            CHECK(population.size() == settings.population);
            CHECK(std::isfinite(statistics.mean_fitness));
            CHECK(statistics.worst_fitness <= statistics.mean_fitness);
            CHECK(statistics.mean_fitness <= statistics.best_fitness);
        }
        neat::Settings later = random_settings(random);
        later.inputs = settings.inputs;
        later.outputs = settings.outputs;
        CHECK(population.set_settings(later).has_value() == (later.is_recurrent || !settings.is_recurrent));
        // Loading validates every genome, and refuses a cycle or a delayed link in a feed-forward run.
        std::vector<std::byte> bytes;
        REQUIRE(population.save(bytes));
        CHECK(must(neat::Population::load(bytes)) == population);
    }
}

TEST_CASE("a feed-forward genome never gains a cycle, however dense") {
    neat::Settings settings = restless_settings(false);
    settings.mutation.add_link = 1;
    settings.mutation.add_node = 0.1f;
    neat::Population population = must(neat::Population::create(settings));
    for (int generation = 0; generation < 80; ++generation) {
        step(population,
             [&](int i) { return static_cast<double>(population.genome(i).genes().links.size()); });
        for (int i = 0; i < population.size(); ++i) {
            CHECK(neat::Network(must(neat::Genome::create(population.genome(i).genes()))).state_size() == 0);
        }
    }
    CHECK(population.champion()->fitness > 60);
}

TEST_CASE("negative, tiny, huge and hugely spread fitness all lead uphill") {
    using Scale = double (*)(double);
    const std::array<Scale, 5> scales{
        [](double x) { return x; }, [](double x) { return x - 1e6; }, [](double x) { return x * 1e-300; },
        [](double x) { return x * largest; }, [](double x) { return std::exp(700 * x); }};
    // From -1 to 1, and about 0 without selection.
    const auto height = [](const neat::Genome& genome) {
        double sum = 0;
        for (const neat::LinkGene& link : genome.genes().links) sum += static_cast<double>(link.weight);
        return sum / (8 * 30);
    };
    for (const neat::Sharing sharing : {neat::Sharing::by_rank, neat::Sharing::by_fitness}) {
        for (const Scale scale : scales) {
            neat::Population population = must(neat::Population::create(
                {.inputs = 8, .mutation = {.add_node = 0}, .breeding = {.sharing = sharing}}));
            for (int generation = 0; generation < 50; ++generation)
                step(population, [&](int i) { return scale(height(population.genome(i))); });
            CHECK(height(population.champion()->genome) > 0.6);
        }
    }
}

TEST_CASE("a NaN or an infinity never wins and is reported") {
    neat::Population population = must(neat::Population::create({.population = 10}));
    CHECK(step(population, [](int) { return not_a_number; }).skipped == 10);
    CHECK(!population.champion());
    CHECK(!population.latest_champion());
    const neat::Genome scored = population.genome(7);
    const neat::Statistics statistics = step(population, [](int i) {
        return i == 7 ? -1e300 : i == 2 ? largest * 2 : not_a_number;
    });
    CHECK(statistics.skipped == 9);
    CHECK(statistics.best_fitness == -1e300);
    CHECK(*population.champion() == neat::Champion{scored, -1e300, 1});
}

TEST_CASE("total stagnation neither loses the champion nor ends the run") {
    for (neat::Settings settings : {restless_settings(), neat::paper_settings(3, 2)}) {
        settings.speciation.stagnation = 1;
        neat::Population population = must(neat::Population::create(settings));
        const neat::Genome champion = population.genome(3);
        for (int generation = 0; generation < 40; ++generation) {
            step(population, [&](int i) { return population.genome(i) == champion ? 1.0 : 0.0; });
            CHECK(copies_of(champion, population) > 0);
        }
        CHECK(population.champion()->genome == champion);
        CHECK(population.size() == settings.population);
    }
}

TEST_CASE("with a repeatable fitness the best never falls, and nothing traps") {
    for (const neat::Settings& settings : {restless_settings(), neat::paper_settings(3, 2)}) {
        neat::Population population = must(neat::Population::create(settings));
        CHECK(!support::would_trap([&] { neat::evolve(population, curve_fitness, {.generations = 40}); }));
        const auto history = population.history();
        for (std::size_t i = 1; i < history.size(); ++i)
            CHECK(history[i].best_fitness >= history[i - 1].best_fitness);
        CHECK(history.back().best_fitness > history.front().best_fitness);
    }
}

TEST_CASE("the top three pass on twice each, and are evaluated again unless that is turned off") {
    for (const bool reevaluates : {true, false}) {
        neat::Population population =
            must(neat::Population::create({.inputs = 20,
                                           .breeding = {.elites = 3,
                                                        .elite_copies = 2,
                                                        .species_elite_above = 50,
                                                        .reevaluates_elites = reevaluates}}));
        const neat::Population before = population;
        const neat::Statistics statistics = step(population, [](int i) { return i; });
        CHECK(statistics == neat::Statistics{.evaluations = 50,
                                             .best_fitness = 49,
                                             .mean_fitness = 24.5,
                                             .species = statistics.species,
                                             .threshold = 3,
                                             .mean_links = 20});
        for (int i = 45; i < 50; ++i) CHECK(copies_of(before.genome(i), population) == (i >= 47 ? 2 : 0));
        CHECK(population.untold() == (reevaluates ? 50 : 44));
        step(population, [](int) { return -1; });
        CHECK(population.latest_champion()->fitness == (reevaluates ? -1 : 49));
        CHECK(population.champion()->fitness == 49);
    }
}

TEST_CASE("a restart keeps only the champion and the history") {
    neat::Population population = must(neat::Population::create(
        {.inputs = 3, .outputs = 2, .mutation = {.add_node = 1}, .breeding = {.restart_every = 5}}));
    neat::evolve(population, curve_fitness, {.generations = 6});
    CHECK(population.history()[4].mean_hidden_nodes > 1);
    CHECK(population.history()[5].mean_hidden_nodes == 0);
    CHECK(population.champion()->fitness >= population.history()[4].best_fitness);
}

TEST_CASE("a first generation is connected, empty or in between") {
    const auto mean_links = [](float share, float delayed) {
        neat::Population population = must(neat::Population::create({.inputs = 10,
                                                                     .outputs = 4,
                                                                     .is_recurrent = true,
                                                                     .initial_links = share,
                                                                     .initial_delayed_links = delayed}));
        return step(population, [](int) { return 0; }).mean_links;
    };
    CHECK(mean_links(1, 0) == 40);
    CHECK(mean_links(0, 0) == 0);
    CHECK(mean_links(0, 1) == 56);
    CHECK(mean_links(0.25f, 0) == doctest::Approx(10).epsilon(0.15));
}

TEST_CASE("the order of telling, and a save at any point, change nothing") {
    neat::Population unbroken = must(neat::Population::create(restless_settings()));
    neat::Population engine = unbroken;
    neat::evolve(unbroken, noisy_fitness, {.generations = 10});

    tactica::Random random(1);
    std::vector<neat::Trial> flying;
    std::vector<std::byte> bytes;
    while (engine.generation() < 10) {
        while (flying.size() < 4) {
            const auto trial = engine.ask();
            if (!trial) break;
            flying.push_back(*trial);
        }
        random.shuffle(flying);
        neat::Network network(engine.genome(flying.back().index));
        REQUIRE(engine.tell(flying.back(), noisy_fitness(network, flying.back())));
        flying.pop_back();
        if (random.chance(0.1f)) {
            engine.save(bytes);
            engine = must(neat::Population::load(bytes));
            flying.clear();
        }
        if (engine.untold() == 0) engine.advance();
    }
    CHECK(engine == unbroken);
}

TEST_CASE("a wrong tell or an early advance is refused and changes nothing") {
    neat::Population population = must(neat::Population::create({.population = 3}));
    const neat::Trial trial = *population.ask();
    CHECK(support::allocations_during([&] { population.tell(trial, 1); }) == 0);
    const neat::Population before = population;
    CHECK(refused_with(population.tell(trial, 2), "genome 0 has its fitness already"));
    CHECK(refused_with(population.tell({0, 3}, 2), "index must be from 0 to 2, got 3"));
    CHECK(refused_with(population.tell({0, -1}, 2), "got -1"));
    CHECK(refused_with(population.tell({1, 1}, 2), "of generation 1, and the population is at 0"));
    CHECK(refused_with(population.advance(), "2 of 3 genomes still need a fitness"));
    CHECK(population == before);
}

TEST_CASE("evolve stops at the first limit, or when its rule says so") {
    const auto generations_under = [](const auto& stop) {
        neat::Population population = must(neat::Population::create({.population = 10}));
        CHECK(population.ask()); // handed out and abandoned
        neat::evolve(
            population, [](neat::Network&, const neat::Trial& trial) { return trial.generation; }, stop);
        return population.generation();
    };
    CHECK(generations_under(neat::Limits{.generations = 0}) == 0);
    CHECK(generations_under(neat::Limits{.generations = 4, .evaluations = 1000}) == 4);
    CHECK(generations_under(neat::Limits{.evaluations = 21}) == 3);
    CHECK(generations_under(neat::Limits{.fitness = 5}) == 6);
    CHECK(generations_under(neat::Limits{.fitness = 120}) == 121);
    CHECK(generations_under(neat::Limits{}) == 100);
    CHECK(generations_under(neat::Limits{.generations = -1}) == 0);
    CHECK(generations_under(neat::Limits{.fitness = not_a_number}) == 100);
    CHECK(generations_under(neat::Limits{.fitness = largest * 2}) == 100);
    CHECK(generations_under(neat::Limits{.generations = 3, .fitness = not_a_number}) == 3);
    CHECK(generations_under([](const neat::Population& run) { return run.history().size() == 2; }) == 2);
    CHECK(generations_under(neat::StopRule()) == 1);
}

TEST_CASE("a population starts from the genomes of other runs") {
    std::vector<neat::Genome> ancestors;
    neat::Settings settings = restless_settings();
    double best = -10;
    for (settings.seed = 1; settings.seed <= 3; ++settings.seed) {
        neat::Population run = must(neat::Population::create(settings));
        neat::evolve(run, curve_fitness, {.generations = 15});
        ancestors.push_back(run.champion()->genome);
        best = std::max(best, run.champion()->fitness);
    }
    neat::Population population = must(neat::Population::create(settings, ancestors));
    neat::evolve(population, curve_fitness, {.generations = 10});
    CHECK(population.history().front().best_fitness >= best);
    std::vector<std::byte> bytes;
    population.save(bytes);
    CHECK(neat::Population::load(bytes));

    CHECK(
        refused_with(neat::Population::create({.population = 2}, ancestors), "ancestors must be at most 2"));
    CHECK(refused_with(neat::Population::create({}, ancestors), "ancestor 0: it has 3 inputs and 2 outputs"));
    CHECK(refused_with(neat::Population::create({}, std::array{neat::Genome()}), "it has 0 inputs"));
    CHECK(refused_with(neat::Population::create({.inputs = 2}, std::array{sample_genome()}), "delayed link"));
}

TEST_CASE("bad settings are refused by name, and a live run takes good ones") {
    neat::Population population = must(neat::Population::create());
    const auto is_refused = [&](const neat::Settings& settings, std::string_view cause) {
        return refused_with(neat::Population::create(settings), cause) &&
               refused_with(population.set_settings(settings), cause);
    };
    CHECK(is_refused({.inputs = 0}, "inputs must be from 1"));
    CHECK(is_refused({.inputs = 1 << 20, .outputs = 1 << 20}, "links of a first genome"));
    CHECK(is_refused({.inputs = 1000, .population = 1'000'000}, "links of the first generation"));
    CHECK(is_refused({.population = 1}, "population must be from 2"));
    CHECK(is_refused({.initial_delayed_links = 1}, "needs is_recurrent"));
    CHECK(is_refused({.mutation = {.add_link = support::nan}}, "mutation.add_link"));
    CHECK(is_refused({.mutation = {.perturb = 0.9f, .replace = 0.2f}}, "perturb plus"));
    CHECK(is_refused({.mutation = {.change_activation = 1, .activations = {}}}, "must not be empty"));
    CHECK(is_refused({.speciation = {.threshold = 0}}, "speciation.threshold must be above 0"));
    CHECK(is_refused({.breeding = {.elites = 25, .elite_copies = 2}}, "below the population of 50, got 50"));
    CHECK(refused_with(population.set_settings({.inputs = 2}), "cannot change"));
    CHECK(population.settings() == neat::Settings());

    for (const int size : {7, 200, 2}) {
        REQUIRE(population.set_settings(
            {.population = size, .is_recurrent = true, .breeding = {.elites = size - 1}}));
        step(population, [](int i) { return i; });
        CHECK(population.size() == size);
    }
    CHECK(refused_with(population.set_settings({}), "cannot be turned off"));
}

TEST_CASE("a generation's memory follows the population") {
    const auto bytes_at = [](int size) {
        neat::Population population =
            must(neat::Population::create({.inputs = 3, .outputs = 2, .population = size}));
        return support::bytes_allocated_during(
            [&] { neat::evolve(population, curve_fitness, {.generations = 3}); });
    };
    CHECK(bytes_at(1500) < 12 * bytes_at(150));
}

TEST_CASE("the memory of saving and loading follows the population") {
    const auto bytes_at = [](int size) {
        const neat::Population population = must(neat::Population::create({.inputs = 3, .population = size}));
        std::vector<std::byte> bytes;
        return support::bytes_allocated_during(
            [&] { CHECK((population.save(bytes) && neat::Population::load(bytes))); });
    };
    CHECK(bytes_at(1500) < 11 * bytes_at(150));
}

TEST_CASE("the scenario's hash depends on neither the executor nor reloading") {
    determinism::Run plain;
    determinism::run_neat(plain);
    determinism::run_neat_adaptation(plain);
    support::ShuffledExecutor shuffled;
    determinism::Run other{.executor = shuffled, .reloads = {true}};
    determinism::run_neat(other);
    determinism::run_neat_adaptation(other);
    CHECK(plain.hash == other.hash);
}
