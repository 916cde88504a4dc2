// Plays every module's scenario in several ways and compares the stored hashes. It uses no test framework, so
// that every platform can build it.

#include "tests/determinism/scenarios.hpp"

#include <tactica/core/lockstep.hpp>
#include <tactica/core/simd.hpp>

#include <atomic>
#include <cstdio>
#include <numeric>
#include <thread>
#include <vector>

namespace {

void run_shuffled(std::size_t count, const tactica::Task& task) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    tactica::Random(count).shuffle(order);
    for (const std::size_t index : order) task(index);
}

template <std::size_t Threads>
void run_on_threads(std::size_t count, const tactica::Task& task) {
    std::atomic<std::size_t> next{0};
    std::array<std::thread, Threads> threads;
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            for (std::size_t index = next++; index < count; index = next++) task(index);
        });
    }
    for (std::thread& thread : threads) thread.join();
}

struct Way {
    const char* name;
    determinism::Run run;
};

} // namespace

int main() {
    if (const auto verdict = tactica::lockstep::self_check(); !verdict) {
        std::printf("the self-check failed: %s\n", verdict.error().message);
        return 1;
    }
    const std::vector<Way> ways{
        {"in order", {}},
        {"shuffled", {.executor = run_shuffled}},
        {"reloaded", {.reloads = true}},
#ifndef __EMSCRIPTEN__
        {"on 2 threads", {.executor = run_on_threads<2>}},
        {"on 7 threads", {.executor = run_on_threads<7>}},
#endif
    };

    std::printf("lockstep version %u on %s\n", tactica::lockstep::version, tactica::instruction_set);
    int failures = 0;
    for (const determinism::Scenario& scenario : determinism::scenarios) {
        const int failures_before = failures;
        for (const Way& way : ways) {
            determinism::Run run = way.run;
            scenario.play(run);
            if (run.hash == scenario.hash) continue;
            std::printf("%-12s 0x%016llx %s DIFFERS\n", scenario.name,
                        static_cast<unsigned long long>(run.hash), way.name);
            ++failures;
        }
        if (failures == failures_before) {
            std::printf("%-12s 0x%016llx in all %zu ways\n", scenario.name,
                        static_cast<unsigned long long>(scenario.hash), ways.size());
        }
    }
    return failures == 0 ? 0 : 1;
}
