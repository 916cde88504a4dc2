#include "examples/lander/race.hpp"
#include "examples/lander/training.hpp"
#include "tests/lander/scenes.hpp"

#include <array>

namespace {

using namespace scenes;
using support::must;

TEST_CASE("a pilot does the mirror image in a mirrored world") {
    neat::Network network(must(neat::Population::create(default_settings(1))).genome(3));
    std::vector<Planet<vec2>> planets = make_world<vec2>(1).planets();
    const Flight flight = fly(World(planets), network);
    for (Planet<vec2>& planet : planets) planet.centre.x = -planet.centre.x;
    const Flight mirrored = fly(World(planets), network);
    CHECK(flight.rocket.attitude.heading != 0);
    CHECK(mirrored.rocket.attitude.heading == -flight.rocket.attitude.heading);
    CHECK(mirrored.rocket.body.position == flight.rocket.body.position * glm::vec2(-1, 1));
}

TEST_CASE("a 3D pilot treats its four sides alike") {
    neat::Network network(must(neat::Population::create(radar_settings(1))).genome(3));
    const World world = make_world<vec3>(1, Purpose::training, 5);
    Flight flight(world);
    flight.rocket.body = {world.asteroids.at(50)[0] + vec3(1, 2, -1), {0.5f, 0, 0.2f}};
    REQUIRE(worst_approach(world.asteroids, flight.rocket.body, 0).threat > 0);
    const Throttles<vec3> before = steer_by_instruments(network, world, flight);
    auto& sides = flight.rocket.attitude.sides;
    sides = {sides[1], -sides[0]};
    const Throttles<vec3> rolled = steer_by_instruments(network, world, flight);
    CHECK(before.toward != before.away);
    CHECK(rolled.main == before.main);
    CHECK(rolled.toward == std::array{before.toward[1], before.away[0]});
    CHECK(rolled.away == std::array{before.away[1], before.toward[0]});
}

TEST_CASE("a network that answers nothing does nothing about what it senses") {
    neat::Genes genes = must(neat::Population::create(radar_settings(1))).genome(0).genes();
    genes.links.clear();
    for (neat::NodeGene& node : genes.nodes) node.bias = 0;
    neat::Network network(must(neat::Genome::create(genes)));
    int interventions = 0;
    fly(make_world<vec3>(1, Purpose::training, 20), network, Rules::real,
        [&](const Flight<vec3>&, const Throttles<vec3>& throttles) {
            const bool is_idle = throttles.main == 0.5f && throttles.toward == PerSide<vec3>{} &&
                                 throttles.away == PerSide<vec3>{};
            interventions += is_idle ? 0 : 1;
        });
    CHECK(interventions == 0);
}

TEST_CASE("a network's shape picks its cockpit") {
    const auto cockpit_of = [](const neat::Settings& settings) {
        return cockpit_for<vec2>(neat::Network(must(neat::Population::create(settings)).genome(0)));
    };
    CHECK(cockpit_of(default_settings(1)) == default_cockpit);
    CHECK(cockpit_of(classic_settings(1)) == classic_cockpit);
    CHECK(cockpit_of(radar_settings(1)) == radar_cockpit);
    CHECK(!cockpit_of({.inputs = 9, .outputs = 3}));
}

TEST_CASE("a generation shares its layouts, and the next gets new ones") {
    neat::Network network(must(neat::Population::create(default_settings(1))).genome(0));
    Trainer<vec2> fitness({.seed = 1});
    CHECK(fitness(network, {0, 0}) == fitness(network, {0, 7}));
    CHECK(fitness(network, {0, 0}) != fitness(network, {1, 0}));
}

TEST_CASE("fitness among asteroids does not depend on what was flown before") {
    neat::Network network(must(neat::Population::create(radar_settings(1))).genome(0));
    const Course course{.seed = 1, .asteroids = 4};
    Trainer<vec3> used(course);
    const double first = used(network, {0, 0});
    CHECK(used(network, {1, 0}) == Trainer<vec3>(course)(network, {1, 5}));
    CHECK(used(network, {1, 0}) != first);
    CHECK(used(network, {0, 3}) == first);
}

TEST_CASE("each course has settings of its own, so a checkpoint fits only one") {
    CHECK(settings_for<vec2>({.seed = 5}) == default_settings(5));
    CHECK(settings_for<vec3>({.seed = 5}) != settings_for<vec2>({.seed = 5}));
    CHECK(settings_for<vec3>({5, 20}) != settings_for<vec2>({5, 20}));
    CHECK(settings_for<vec2>({5, 20}) != settings_for<vec2>({5, 21}));
}

TEST_CASE("the surer record wins, and then the quicker") {
    CHECK(Record{2, 10, 900}.beats({1, 14, 100}));
    CHECK(Record{0, 3, 900}.beats({0, 2, 100}));
    CHECK(Record{2, 10, 100}.beats({2, 10, 900}));
    CHECK(!Record{2, 10, 100}.beats({2, 10, 100}));
}

TEST_CASE("training learns a layout, and the race picks the pilot that it made") {
    neat::Population population = must(neat::Population::create(default_settings(3)));
    const World world = make_world<vec2>(3);
    const auto fitness = [&](neat::Network& network) { return math::exp(log_fitness(fly(world, network))); };
    const auto is_solved = [&](const neat::Population& now) {
        neat::Network network(now.champion()->genome);
        return fly(world, network).is_complete();
    };
    neat::evolve(population, fitness,
                 [&](const neat::Population& now) { return is_solved(now) || now.generation() == 60; });
    REQUIRE(is_solved(population));

    const neat::Genome novice = must(neat::Population::create(default_settings(3))).genome(0);
    const std::array pilots{novice, population.champion()->genome, novice};
    support::ShuffledExecutor shuffled;
    const Choice choice = choose_champion<vec2>(pilots, 16, 0, shuffled);
    CHECK(choice.index == 1);
    CHECK(choice.record.steps == examine<vec2>(pilots, {Purpose::choosing, 16})[1].steps);
}

} // namespace
