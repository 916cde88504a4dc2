#include "benchmarks/rts/timed_map_war.hpp"

#include <tactica/adapters/openmp.hpp>

namespace map_war {
namespace {

const bench::Timed one_thread(
    "rts/threads/1", [](benchmark::State& state) { time_war(state, Arms::shooters); }, bench::Clock::wall);

const bench::Timed two_threads(
    "rts/threads/2",
    [](benchmark::State& state) { time_war(state, Arms::shooters, tactica::OpenMpExecutor{.threads = 2}); },
    bench::Clock::wall);

const bench::Ratio thread_gain("rts.two_threads", "rts/threads/1", "rts/threads/2");

} // namespace
} // namespace map_war
