// Usage: bench_MODULE [--figures=PREFIX] [--record=FILE] [Google Benchmark's flags]

#include "benchmarks/support/registry.hpp"

#include <tactica/core/lockstep.hpp>
#include <tactica/core/simd.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <optional>
#include <string_view>

namespace {

/// Why a run stopped early, if it did. Google Benchmark 1.8 renamed the field.
std::string complaint_of(const auto& run) {
    if constexpr (requires { run.skip_message; }) {
        return run.skip_message;
    } else {
        return run.error_message;
    }
}

/// Prints and keeps the median of each repeated benchmark, and the one run of the others.
class Collector : public benchmark::ConsoleReporter {
public:
    bench::Measurements measured;
    bool has_failed = false;

    Collector() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") continue;
            ConsoleReporter::ReportRuns({run});
            if (const std::string complaint = complaint_of(run); !complaint.empty()) {
                has_failed = has_failed || !complaint.starts_with(bench::skipped_mark);
                return;
            }
            for (const auto& [name, counter] : run.counters)
                measured[run.run_name.function_name][name] = counter;
        }
    }
};

std::optional<std::string> take_flag(std::vector<std::string>& arguments, std::string_view flag) {
    const auto found = std::find_if(arguments.begin(), arguments.end(),
                                    [&](const std::string& argument) { return argument.starts_with(flag); });
    if (found == arguments.end()) return std::nullopt;
    std::string value = found->substr(flag.size());
    arguments.erase(found);
    return value;
}

std::string filter_for(const std::string& prefix) {
    std::string names;
    for (const bench::Figure& figure : bench::figures()) {
        if (!figure.id.starts_with(prefix)) continue;
        for (const std::string& name : figure.benchmarks) names += (names.empty() ? "" : "|") + name;
    }
    return names.empty() ? names : "^(" + names + ")(/(iterations|repeats):|$)";
}

std::map<std::string, double> work_out_figures(const std::string& prefix,
                                               const bench::Measurements& measured) {
    std::map<std::string, double> values;
    for (const bench::Figure& figure : bench::figures()) {
        const bool has_run = std::all_of(figure.benchmarks.begin(), figure.benchmarks.end(),
                                         [&](const std::string& name) { return measured.contains(name); });
        if (has_run && figure.id.starts_with(prefix)) values[figure.id] = figure.value(measured);
    }
    return values;
}

/// Rewrites the rows of `values` in a file of `id<TAB>value` lines, and keeps the others.
bool record(const std::string& path, std::map<std::string, double> values) {
    std::ifstream old(path);
    std::string id;
    for (double value = 0; old >> id >> value;) values.emplace(id, value);
    old.close();
    std::ofstream file(path);
    for (const auto& [name, value] : values) file << name << '\t' << value << '\n';
    file.close();
    if (!file) std::fprintf(stderr, "cannot write %s\n", path.c_str());
    return file.good();
}

} // namespace

int main(int argc, char** argv) {
    std::vector<std::string> arguments(argv, argv + argc);
    const std::string prefix = take_flag(arguments, "--figures=").value_or("");
    const std::optional<std::string> record_path = take_flag(arguments, "--record=");

    // The caller's own flags come later, and so win.
    arguments.insert(arguments.begin() + 1,
                     {"--benchmark_enable_random_interleaving=true", "--benchmark_min_time=0.15"});
    if (!prefix.empty()) {
        const std::string filter = filter_for(prefix);
        if (filter.empty()) {
            std::fprintf(stderr, "no figure starts with \"%s\"; there are:\n", prefix.c_str());
            for (const bench::Figure& figure : bench::figures())
                std::fprintf(stderr, "  %s\n", figure.id.c_str());
            return 2;
        }
        arguments.insert(arguments.begin() + 1, "--benchmark_filter=" + filter);
    }

    std::vector<char*> pointers;
    pointers.reserve(arguments.size());
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    int count = static_cast<int>(pointers.size());
    benchmark::Initialize(&count, pointers.data());
    if (benchmark::ReportUnrecognizedArguments(count, pointers.data())) return 2;

    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    benchmark::Shutdown();

    const auto values = work_out_figures(prefix, collector.measured);
    std::printf("\nFigures on %s, lockstep %s\n", tactica::instruction_set,
                tactica::lockstep::enabled ? "on" : "off");
    for (const auto& [id, value] : values) std::printf("  %-40s %12.5g\n", id.c_str(), value);
    const bool is_recorded = !record_path || record(*record_path, values);
    return collector.has_failed || !is_recorded ? 1 : 0;
}
