#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"

#include <array>
#include <cstddef>
#include <vector>

using namespace neat_support;
using support::must;
using support::refused_with;

static_assert(neat::Episode<decltype(noisy_episode)> && !neat::Fitness<decltype(noisy_episode)>);
static_assert(!neat::Episode<decltype(noisy_fitness)>);

TEST_CASE("novelty is the mean distance to the nearest behaviours, in the generation and the archive") {
    neat::detail::State state{.settings = {.novelty = {.behaviour_size = 2, .neighbours = 2}},
                              .members = {{.fitness = 0, .behaviour = {0, 0}},
                                          {.fitness = 0, .behaviour = {3, 4}},
                                          {},
                                          {.fitness = 0, .behaviour = {5, 12}}}};
    std::vector<double> scratch;
    CHECK(neat::detail::novelty_of(state, state.members[0], scratch) == (5 + 13) / 2.0);
    state.archive = {3e38f, -3e38f, 0, -2};
    CHECK(neat::detail::novelty_of(state, state.members[0], scratch) == (2 + 5) / 2.0);
    state.members.resize(1);
    state.archive.clear();
    CHECK(neat::detail::novelty_of(state, state.members[0], scratch) == 0);
}

TEST_CASE("the share decides whether the fittest, the most novel or the best at both passes on") {
    // By fitness the order is 0 1 2 3 4, and by novelty 4 1 3, and then 0 and 2.
    const std::array<float, 5> places{0, -10, 1, 5, 50};
    const auto elite_at = [&](float share, neat::Adaptation adaptation) {
        neat::Population population = must(
            neat::Population::create({.population = 5,
                                      .adaptation = adaptation,
                                      .novelty = {.behaviour_size = 1, .share = share, .neighbours = 1}}));
        const neat::Population before = population;
        while (const auto trial = population.ask())
            REQUIRE(population.tell(*trial, -trial->index,
                                    std::array{places[static_cast<std::size_t>(trial->index)]}));
        CHECK(must(population.advance()).mean_fitness == doctest::Approx(-2));
        CHECK(*population.champion() == neat::Champion{before.genome(0), 0, 0});
        int index = 0;
        while (index < 5 && before.genome(index) != population.genome(4)) ++index;
        return index;
    };
    for (const neat::Adaptation adaptation : {neat::Adaptation::off, neat::Adaptation::on}) {
        CHECK(elite_at(0, adaptation) == 0);
        CHECK(elite_at(0.5f, adaptation) == 1);
        CHECK(elite_at(1, adaptation) == 4);
    }
}

TEST_CASE("a search for novelty repeats on any executor and after a load, and its archive stays bounded") {
    neat::Population unbroken = must(neat::Population::create(curious_settings()));
    neat::Population resumed = unbroken;
    REQUIRE(neat::evolve(unbroken, noisy_episode, {.generations = 20}));
    support::ShuffledExecutor shuffled;
    std::vector<std::byte> bytes;
    while (resumed.generation() < 20) {
        tell_some(resumed, 7);
        REQUIRE(resumed.save(bytes));
        resumed = must(neat::Population::load(bytes));
        REQUIRE(neat::evolve(resumed, noisy_episode, neat::StopRule(), shuffled));
    }
    CHECK(resumed == unbroken);
    CHECK(neat::detail::PopulationAccess::state(unbroken).archive.size() == 2 * 3);
}

TEST_CASE("a behaviour of the wrong size is refused, and one that is not finite is skipped") {
    neat::Population population = must(neat::Population::create(curious_settings()));
    const neat::Population before = population;
    CHECK(refused_with(population.tell({0, 0}, 1), "behaviour_size is 2, and the behaviour has 0 numbers"));
    const auto last_is_long = [&](neat::Network&, const neat::Trial& trial) {
        return neat::Outcome{0, std::vector<float>(trial.index + 1 == before.size() ? 3 : 2)};
    };
    CHECK(refused_with(neat::evolve(population, last_is_long, {.generations = 1}), "has 3 numbers"));
    neat::evolve(population, curve_fitness, {.generations = 1});
    CHECK(refused_with(population.set_settings({.inputs = 3, .outputs = 2}), "behaviour_size cannot change"));
    CHECK(population == before);

    while (const auto trial = population.ask())
        REQUIRE(population.tell(*trial, -trial->index,
                                std::array{0.0f, trial->index == 0 ? support::nan : 1.0f}));
    CHECK(must(population.advance()).skipped == 1);
    CHECK(population.champion()->fitness == -1);
}

TEST_CASE("bad settings for novelty are refused by name") {
    const auto is_refused = [](const neat::Settings& settings, const char* cause) {
        return refused_with(neat::Population::create(settings), cause);
    };
    CHECK(is_refused({.novelty = {.share = 0.5f}}, "behaviour_size must be above 0"));
    CHECK(is_refused({.novelty = {.behaviour_size = 1, .share = 2}}, "novelty.share"));
    CHECK(is_refused({.novelty = {.behaviour_size = 1, .neighbours = 0}}, "novelty.neighbours"));
    CHECK(is_refused({.breeding = {.reevaluates_elites = false}, .novelty = {.behaviour_size = 1}},
                     "needs breeding.reevaluates_elites"));
}
