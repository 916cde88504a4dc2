// Every rank runs this program. MPI starts only once in a process, so it is one test case.

#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/adapters/mpi.hpp>

#include <cstdint>

using namespace neat_support;
using support::must;
using support::refused_with;

namespace {

void ends_as_one_process_does(int rank) {
    neat::Population spread = must(neat::Population::create(restless_settings()));
    if (rank != 0) {
        CHECK(refused_with(neat::mpi::evolve(spread, noisy_fitness, {.generations = 1}), "is for rank 0"));
        CHECK(refused_with(neat::mpi::dismiss(), "is for rank 0"));
        CHECK(must(neat::mpi::serve(noisy_fitness)) >= 15);
        return;
    }
    CHECK(refused_with(neat::mpi::serve(noisy_fitness), "is for ranks above 0"));
    CHECK(refused_with(neat::mpi::dismiss(MPI_COMM_NULL), "MPI_COMM_NULL"));
    neat::Population alone = spread;
    neat::evolve(alone, noisy_fitness, {.generations = 16});

    CHECK(neat::mpi::evolve(spread, noisy_fitness,
                            [](const neat::Population& run) { return run.generation() == 6; }));
    tell_some(spread, spread.size() - 1); // leaves fewer genomes than ranks
    CHECK(neat::mpi::evolve(spread, noisy_fitness, {.generations = 16}));
    CHECK(neat::mpi::evolve(spread, noisy_fitness, {.generations = 16}));
    CHECK(neat::mpi::dismiss());
    CHECK(spread == alone);
}

void seeks_novelty_as_one_process_does(int rank) {
    // Generation 8 has a behaviour that is too short.
    const auto episode = [](neat::Network& network, const neat::Trial& trial) {
        neat::Outcome outcome = noisy_episode(network, trial);
        if (trial == neat::Trial{3, 2}) outcome.behaviour[1] = support::nan;
        if (trial == neat::Trial{8, 5}) outcome.behaviour.pop_back();
        return outcome;
    };
    if (rank != 0) {
        CHECK(neat::mpi::serve(episode));
        return;
    }
    neat::Population spread = must(neat::Population::create(curious_settings()));
    neat::Population alone = spread;
    CHECK(neat::evolve(alone, episode, {.generations = 8}));
    CHECK(neat::mpi::evolve(spread, episode, {.generations = 8}));
    CHECK(spread == alone);
    CHECK(
        refused_with(neat::mpi::evolve(spread, episode, {.generations = 9}), "the behaviour has 1 numbers"));
    CHECK(neat::mpi::dismiss());
}

/// Rank 1's first episode lasts until rank 2 has reached the last genome. An even split would never end.
void long_episode_holds_up_no_other(int rank) {
    constexpr int size = 20;
    if (rank == 0) {
        neat::Population population = must(neat::Population::create({.population = size}));
        CHECK(neat::mpi::evolve(population, [](neat::Network&) { return -1; }, {.generations = 1}));
        CHECK(neat::mpi::dismiss());
        CHECK(population.history().back().mean_fitness == doctest::Approx((1.0 + 2 * (size - 1)) / size));
        return;
    }
    const std::uint64_t scored = must(neat::mpi::serve([&](neat::Network&, const neat::Trial& trial) {
        if (rank == 1) MPI_Recv(nullptr, 0, MPI_BYTE, 2, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (trial.index == size - 1) MPI_Send(nullptr, 0, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
        return rank;
    }));
    CHECK(scored == (rank == 1 ? 1 : size - 1));
}

} // namespace

TEST_CASE("ranks share the evaluations and end in the same population") {
    CHECK(refused_with(neat::mpi::dismiss(), "between MPI_Init and MPI_Finalize"));
    MPI_Init(nullptr, nullptr);
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    ends_as_one_process_does(rank);
    seeks_novelty_as_one_process_does(rank);
    if (ranks == 3) long_episode_holds_up_no_other(rank);
    MPI_Finalize();
}
