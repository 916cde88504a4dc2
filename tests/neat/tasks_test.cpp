#include "benchmarks/neat/searches.hpp"
#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>

using namespace neat_support;

namespace {

double momentum_of(const poles::Cart& cart) {
    double momentum = poles::cart_mass * cart.velocity;
    for (std::size_t i = 0; i < 2; ++i) {
        momentum += poles::pole_masses[i] *
                    (cart.velocity + poles::half_lengths[i] * cart.spins[i] * std::cos(cart.angles[i]));
    }
    return momentum;
}

/// Of the cart and two uniform rods.
double energy_of(const poles::Cart& cart) {
    double energy = poles::cart_mass * cart.velocity * cart.velocity / 2;
    for (std::size_t i = 0; i < 2; ++i) {
        const double swing = poles::half_lengths[i] * cart.spins[i];
        const double cosine = std::cos(cart.angles[i]);
        energy += poles::pole_masses[i] *
                  (cart.velocity * cart.velocity / 2 + cart.velocity * swing * cosine +
                   swing * swing * 2 / 3 + poles::gravity * poles::half_lengths[i] * cosine);
    }
    return energy;
}

} // namespace

TEST_CASE("the cart gains the momentum and the energy that the force gives it") {
    poles::Cart cart;
    const double start = energy_of(cart);
    for (int action = 0; action < 12; ++action) poles::push(cart, 2);
    CHECK(std::abs(momentum_of(cart) - 2 * 0.24) < 1e-6);
    CHECK(std::abs(energy_of(cart) - start - 2 * cart.position) < 2e-4); // less the hinges' friction
    CHECK(poles::has_failed(cart));
    for (const double angle : {-0.65, 0.3, 0.649, 2.0}) {
        CHECK(std::abs(poles::sine_cosine(angle).sine - std::sin(angle)) < 1e-12);
        CHECK(std::abs(poles::sine_cosine(angle).cosine - std::cos(angle)) < 1e-12);
    }
}

TEST_CASE("a network that does nothing scores as the tasks' formulas say") {
    neat::Network undecided(support::must(neat::Genome::create({2, 1, {{2}}})));
    CHECK(xor_task::fitness(undecided) == 4);
    CHECK(!xor_task::is_solved_by(undecided));
    neat::Network idle(support::must(neat::Genome::create({3, 1, {{3}}})));
    const int actions = poles::balance(idle, 1000);
    CHECK(actions > 10);
    CHECK(actions < 50);
    CHECK(poles::damping_fitness(idle) == doctest::Approx(0.1 * actions / 1000));
    CHECK(poles::generalisation(idle) == 5); // the starts that are upright and at rest
}

TEST_CASE("evolution solves XOR, also from no links, and both pole tasks") {
    for (std::uint64_t seed = 501; seed <= 505; ++seed) {
        CHECK(searches::exclusive_or({.inputs = 2, .seed = seed}, 20'000).is_solved);
        CHECK(searches::exclusive_or({.inputs = 2, .seed = seed, .initial_links = 0}, 20'000).is_solved);
    }
    CHECK(searches::exclusive_or(neat::paper_settings(2, 1), 50'000).is_solved);
    CHECK(searches::sighted_poles({.inputs = 6, .seed = 501}, 20'000).is_solved);
    neat::Settings blind = poles::blind_settings();
    blind.seed = 501;
    CHECK(searches::blind_poles(blind, 50'000).is_solved);
}

TEST_CASE(
    "the defaults solve the multiplexer, fit 30 inputs and evolve a memory, and random search does not") {
    CHECK(searches::multiplexer({.inputs = 6, .seed = 1001}, 15'000).is_solved);
    CHECK(!searches::multiplexer<searches::RandomSearch>({.inputs = 6, .seed = 1001}, 1000).is_solved);
    CHECK(searches::regression({.inputs = 30, .seed = 1001}, 4000).score > 0.8);
    CHECK(searches::blind_poles({.inputs = 3, .seed = 1001, .is_recurrent = true}, 10'000).is_solved);
}

TEST_CASE("a pendulum hangs still at its cost, and a push changes it as the formula says") {
    neat::Runner runner;
    searches::Pendulum hanging{.angle = searches::Pendulum::pi, .control = {0.5f}};
    hanging.sense();
    CHECK(hanging.step() == doctest::Approx(9.8696));
    searches::Pendulum pushed{.angle = 0, .spin = 2, .control = {1}};
    pushed.sense();
    CHECK(pushed.step() == doctest::Approx(0.1 * 4 + 0.001 * 4));
    CHECK(pushed.spin == doctest::Approx(2.3));
    CHECK(pushed.angle == doctest::Approx(0.115));
    const neat::Network idle(support::must(neat::Genome::create({3, 1, {{3}}})));
    CHECK(searches::pendulum_return(idle, 20, tactica::Random(1), runner) < -900);
}

TEST_CASE("novelty leaves the maze, and fitness alone does not in as many evaluations") {
    neat::Settings settings = maze::settings(true);
    settings.seed = 1215;
    const searches::Outcome by_novelty = searches::leave_maze(settings, 15'000);
    CHECK(by_novelty.is_solved);
    settings.novelty = {};
    CHECK(!searches::leave_maze(settings, by_novelty.evaluations).is_solved);
}
