#include "benchmarks/boids/workload.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/adapters/openmp.hpp>

namespace flocking {
namespace {

const bench::Timed one_thread(
    "boids/threads/1", [](benchmark::State& state) { time_flock(state, open_flock<glm::vec3>(100'000)); },
    bench::Clock::wall);

const bench::Timed two_threads(
    "boids/threads/2",
    [](benchmark::State& state) {
        time_flock(state, open_flock<glm::vec3>(100'000), {}, {}, tactica::OpenMpExecutor{.threads = 2});
    },
    bench::Clock::wall);

const bench::Ratio thread_gain("boids.two_threads", "boids/threads/1", "boids/threads/2");

} // namespace
} // namespace flocking
