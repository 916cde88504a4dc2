// Plays every module's scenario in several ways and compares the stored hashes. It uses no test framework, so
// that every platform can build it.
//
// Usage: PROGRAM [--in-order] [SET]. SET names the instruction set that must be in use. With --in-order,
// tasks are not also run shuffled and on threads, which halves the time of a slow build.

#include "tests/determinism/released.hpp"
#include "tests/determinism/scenarios.hpp"

#include <tactica/core/lockstep.hpp>
#include <tactica/core/simd.hpp>

#include <atomic>
#include <cstdio>
#include <numeric>
#include <string>
#include <string_view>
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

/// Plays one scenario in each way that makes a difference to it, and says which those were.
class Player {
public:
    Player(const determinism::Scenario& scenario, bool varies_tasks)
        : scenario_(scenario), varies_tasks_(varies_tasks) {}

    bool matches() {
        bool has_tasks = false;
        const auto in_order = [&](std::size_t count, const tactica::Task& task) {
            has_tasks = true;
            for (std::size_t index = 0; index < count; ++index) task(index);
        };
        const determinism::Run first = play(tactica::active_instruction_set(), {.executor = in_order});
        if (first.reloads.was_asked) play("reloaded", {.reloads = {true}});
        if (has_tasks && varies_tasks_) {
            play("shuffled", {.executor = run_shuffled});
#ifndef __EMSCRIPTEN__
            play("2 threads", {.executor = run_on_threads<2>});
            play("7 threads", {.executor = run_on_threads<7>});
#endif
        }
        play_on_narrower_sets();
        std::printf("%-12s 0x%016llx %s\n", scenario_.name, static_cast<unsigned long long>(scenario_.hash),
                    ways_.c_str());
        return all_match_;
    }

private:
    determinism::Run play(const std::string& way, determinism::Run run) {
        scenario_.play(run);
        if (run.hash == scenario_.hash) {
            ways_ += (ways_.empty() ? "" : ", ") + way;
        } else {
            std::printf("%-12s 0x%016llx %s DIFFERS\n", scenario_.name,
                        static_cast<unsigned long long>(run.hash), way.c_str());
            all_match_ = false;
        }
        return run;
    }

    void play_on_narrower_sets() {
        for (const auto cap : {tactica::InstructionSet::avx2, tactica::InstructionSet::sse2}) {
            const std::string_view wider = tactica::active_instruction_set();
            tactica::cap_instruction_set(cap);
            if (tactica::active_instruction_set() != wider) play(tactica::active_instruction_set(), {});
        }
        tactica::cap_instruction_set(tactica::InstructionSet::avx512);
    }

    const determinism::Scenario& scenario_;
    bool varies_tasks_;
    std::string ways_;
    bool all_match_ = true;
};

} // namespace

int main(int argc, char** argv) {
    if (const auto verdict = tactica::lockstep::self_check(); !verdict) {
        std::printf("the self-check failed: %s\n", verdict.error().message);
        return 1;
    }
    std::printf("lockstep version %u on %s\n", tactica::lockstep::version, tactica::active_instruction_set());
    const bool is_in_order = argc > 1 && std::string_view(argv[1]) == "--in-order";
    const int set = is_in_order ? 2 : 1;
    if (argc > set && std::string_view(argv[set]) != tactica::active_instruction_set()) {
        std::printf("it should have run on %s\n", argv[set]);
        return 1;
    }
    bool all_match = true;
    for (const determinism::Scenario& scenario : determinism::scenarios)
        all_match &= Player(scenario, !is_in_order).matches();
    return all_match ? 0 : 1;
}
