// Usage: bench_MODULE [--figures=PREFIX] [--record=FILE] [--cap=sse2|avx2] [Google Benchmark's flags]

#include "benchmarks/support/registry.hpp"

#include <tactica/core/lockstep.hpp>
#include <tactica/core/simd.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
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

/// How many separate sets of repetitions show a figure's spread.
constexpr std::size_t samples = 3;

/// Prints and keeps the quickest repetition of each benchmark: noise only ever adds time.
class Collector : public benchmark::ConsoleReporter {
public:
    bench::Measurements measured;
    /// The same from every third repetition alone.
    std::array<bench::Measurements, samples> sampled;
    bool has_failed = false;

    Collector() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        if (runs.empty() || runs.front().run_type == Run::RT_Aggregate) return;
        for (const Run& run : runs) {
            if (const std::string complaint = complaint_of(run); !complaint.empty()) {
                has_failed = has_failed || !complaint.starts_with(bench::skipped_mark);
                return ConsoleReporter::ReportRuns({run});
            }
        }
        ConsoleReporter::ReportRuns({keep_quickest(runs, 0, 1, measured)});
        for (std::size_t sample = 0; sample < samples; ++sample) {
            keep_quickest(runs, sample % runs.size(), samples, sampled[sample]);
        }
    }

private:
    static double rate_of(const Run& run) {
        const auto rate = run.counters.find("items_per_second");
        return rate != run.counters.end() ? rate->second.value : 0;
    }

    static const Run& keep_quickest(const std::vector<Run>& runs, std::size_t first, std::size_t stride,
                                    bench::Measurements& kept) {
        const Run* quickest = &runs[first];
        for (std::size_t i = first; i < runs.size(); i += stride) {
            if (rate_of(runs[i]) > rate_of(*quickest)) quickest = &runs[i];
        }
        for (const auto& [name, counter] : quickest->counters)
            kept[quickest->run_name.function_name][name] = counter;
        return *quickest;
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

void print_figures(const std::string& prefix, const std::map<std::string, double>& values,
                   const Collector& collector) {
    std::printf("\nFigures on %s, lockstep %s; then their range over %zu separate sets of repetitions\n",
                tactica::active_instruction_set(), tactica::lockstep::enabled ? "on" : "off", samples);
    for (const auto& [id, value] : values) {
        std::array<double, samples> estimates{};
        for (std::size_t i = 0; i < samples; ++i)
            estimates[i] = work_out_figures(prefix, collector.sampled[i]).at(id);
        const auto [least, most] = std::minmax_element(estimates.begin(), estimates.end());
        std::printf("  %-40s %12.5g", id.c_str(), value);
        if (*least != *most) std::printf("   %.4g to %.4g", *least, *most);
        std::printf("\n");
    }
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
    if (const std::optional<std::string> cap = take_flag(arguments, "--cap=")) {
        if (cap != "sse2" && cap != "avx2") {
            std::fprintf(stderr, "--cap must be sse2 or avx2, got \"%s\"\n", cap->c_str());
            return 2;
        }
        tactica::cap_instruction_set(cap == "sse2" ? tactica::InstructionSet::sse2
                                                   : tactica::InstructionSet::avx2);
    }

    // The caller's own flags come later, and so win.
    arguments.insert(arguments.begin() + 1,
                     {"--benchmark_enable_random_interleaving=true", "--benchmark_min_time=0.05"});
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
    print_figures(prefix, values, collector);
    const bool is_recorded = !record_path || record(*record_path, values);
    return collector.has_failed || !is_recorded ? 1 : 0;
}
