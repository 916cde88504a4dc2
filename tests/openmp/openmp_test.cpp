#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/adapters/openmp.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace neat = tactica::neat;

static_assert(tactica::Executor<tactica::OpenMpExecutor>);

TEST_CASE("every task runs once, on a team of the size asked for") {
    omp_set_dynamic(0);
    for (const int threads : {-1, 0, 1, 3}) {
        const int team = std::min(threads > 0 ? threads : omp_get_max_threads(), omp_get_thread_limit());
        for (const std::size_t count : {0U, 1U, 1001U}) {
            std::vector<int> teams(count);
            tactica::OpenMpExecutor{threads}(
                count, [&](std::size_t index) { teams[index] += omp_get_num_threads(); });
            CHECK(teams == std::vector<int>(count, team));
        }
    }
}

TEST_CASE("one, two and seven threads end in the same population") {
    const auto trained = [](tactica::ExecutorRef executor) {
        neat::Population population =
            support::must(neat::Population::create(neat_support::restless_settings()));
        neat::evolve(population, neat_support::noisy_fitness, {.generations = 15}, executor);
        return population;
    };
    const neat::Population alone = trained({});
    for (const int threads : {1, 2, 7}) CHECK(trained(tactica::OpenMpExecutor{threads}) == alone);
}
