#pragma once

// Named figures, worked out from Google Benchmark's runs. Declare benchmarks and figures as constants at
// namespace scope; main.cpp runs those that a prefix asks for, prints a table and records it.

#include <benchmark/benchmark.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

using Body = std::function<void(benchmark::State&)>;

/// CPU time suits one thread, since other load barely shows in it.
enum class Clock { cpu, wall };

/// A hot loop, repeated in turns with the others; its quickest repetition counts. It must call
/// SetItemsProcessed.
struct Timed {
    Timed(const std::string& name, const Body& body, Clock clock = Clock::cpu);
};

/// A workload that runs once and leaves what it found in `state.counters`.
struct Once {
    Once(const std::string& name, const Body& body);
};

/// Time per item of one Timed benchmark over that of another.
struct Ratio {
    struct Pair {
        std::string numerator;
        std::string denominator;
    };

    enum class Combined { geometric_mean, least };

    Ratio(const std::string& id, const std::vector<Pair>& pairs,
          Combined combined = Combined::geometric_mean);
    Ratio(const std::string& id, const std::string& numerator, const std::string& denominator)
        : Ratio(id, {Pair{numerator, denominator}}) {}
};

/// Nanoseconds per item of a Timed benchmark.
struct Nanoseconds {
    Nanoseconds(const std::string& id, const std::string& benchmark);
};

/// The counter named `id` that a benchmark sets.
struct Counted {
    Counted(const std::string& id, const std::string& benchmark);
};

/// A file of the reference data. Without it the benchmark is marked as skipped, and should return.
[[nodiscard]] std::optional<std::filesystem::path> reference_file(benchmark::State& state,
                                                                  const std::string& name);

/// Fails the whole run unless `holds`, as when a baseline gives other answers; the benchmark should return.
[[nodiscard]] bool require(benchmark::State& state, bool holds, const std::string& complaint);

} // namespace bench
