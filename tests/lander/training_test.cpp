#include "examples/lander/training.hpp"
#include "tests/lander/scenes.hpp"

#include <array>

namespace {

using namespace scenes;
using support::must;

TEST_CASE("a pilot does the mirror image in a mirrored world") {
    neat::Network network(must(neat::Population::create(default_settings(1))).genome(3));
    std::vector<Planet> planets = make_world(1).settings().planets;
    const Flight flight = fly(make_world(planets), network);
    for (Planet& planet : planets) planet.centre.x = -planet.centre.x;
    const Flight mirrored = fly(make_world(planets), network);
    CHECK(flight.rocket.heading != 0);
    CHECK(mirrored.rocket.heading == -flight.rocket.heading);
    CHECK(mirrored.rocket.body.position == flight.rocket.body.position * glm::vec2(-1, 1));
}

TEST_CASE("a network's shape picks its cockpit") {
    const auto cockpit_of = [](const neat::Settings& settings) {
        return cockpit_for(neat::Network(must(neat::Population::create(settings)).genome(0)));
    };
    CHECK(cockpit_of(default_settings(1)) == default_cockpit);
    CHECK(cockpit_of(classic_settings(1)) == classic_cockpit);
    CHECK(!cockpit_of({.inputs = 9, .outputs = 3}));
}

TEST_CASE("a generation shares its layouts, and the next gets new ones") {
    neat::Network network(must(neat::Population::create(default_settings(1))).genome(0));
    const FreshLayouts fitness{1};
    CHECK(fitness(network, {0, 0}) == fitness(network, {0, 7}));
    CHECK(fitness(network, {0, 0}) != fitness(network, {1, 0}));
}

TEST_CASE("the surer record wins, and then the quicker") {
    CHECK(Record{2, 10, 900}.beats({1, 14, 100}));
    CHECK(Record{0, 3, 900}.beats({0, 2, 100}));
    CHECK(Record{2, 10, 100}.beats({2, 10, 900}));
    CHECK(!Record{2, 10, 100}.beats({2, 10, 100}));
}

TEST_CASE("training learns a layout, and the race picks the pilot that it made") {
    neat::Population population = must(neat::Population::create(default_settings(3)));
    const auto is_solved = [](const neat::Population& now) {
        neat::Network network(now.champion()->genome);
        return fly(make_world(3), network).is_complete();
    };
    neat::evolve(population, OneLayout{3},
                 [&](const neat::Population& now) { return is_solved(now) || now.generation() == 60; });
    REQUIRE(is_solved(population));

    neat::Settings small = default_settings(3);
    small.population = 3;
    const neat::Genome novice = must(neat::Population::create(small)).genome(0);
    const std::array ancestors{novice, population.champion()->genome, novice};
    support::ShuffledExecutor shuffled;
    const Choice choice = choose_champion(must(neat::Population::create(small, ancestors)), 16, shuffled);
    CHECK(choice.index == 1);
    CHECK(choice.record.steps == examine(ancestors[1], Purpose::choosing, 16).steps);
}

} // namespace
