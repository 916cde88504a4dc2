#include "benchmarks/support/figures.hpp"
#include "benchmarks/support/registry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench {
namespace {

/// Many short ones, so that some escape whatever else the machine is doing.
constexpr int repetitions = 18;

double seconds_per_item(const Measurements& measured, const std::string& name) {
    return 1 / measured.at(name).at("items_per_second");
}

} // namespace

std::vector<Figure>& figures() {
    static std::vector<Figure> all;
    return all;
}

Timed::Timed(const std::string& name, const Body& body, Clock clock) {
    auto* const added = benchmark::RegisterBenchmark(name.c_str(), body);
    added->Repetitions(repetitions)->Unit(benchmark::kMicrosecond);
    if (clock == Clock::wall) added->UseRealTime();
}

Once::Once(const std::string& name, const Body& body) {
    benchmark::RegisterBenchmark(name.c_str(), body)->Iterations(1)->Unit(benchmark::kMillisecond);
}

Ratio::Ratio(const std::string& id, const std::vector<Pair>& pairs, Combined combined) {
    std::vector<std::string> names;
    for (const Pair& pair : pairs) names.insert(names.end(), {pair.numerator, pair.denominator});
    const auto value = [=](const Measurements& measured) {
        std::vector<double> ratios;
        ratios.reserve(pairs.size());
        for (const Pair& pair : pairs) {
            ratios.push_back(seconds_per_item(measured, pair.numerator) /
                             seconds_per_item(measured, pair.denominator));
        }
        if (combined == Combined::least) return *std::min_element(ratios.begin(), ratios.end());
        const double product = std::accumulate(ratios.begin(), ratios.end(), 1.0, std::multiplies<>());
        return std::pow(product, 1 / static_cast<double>(ratios.size()));
    };
    figures().push_back({id, names, value});
}

Nanoseconds::Nanoseconds(const std::string& id, const std::string& benchmark) {
    figures().push_back({id, {benchmark}, [=](const Measurements& measured) {
                             return 1e9 * seconds_per_item(measured, benchmark);
                         }});
}

Counted::Counted(const std::string& id, const std::string& benchmark) {
    figures().push_back(
        {id, {benchmark}, [=](const Measurements& measured) { return measured.at(benchmark).at(id); }});
}

std::optional<std::filesystem::path> reference_file(benchmark::State& state, const std::string& name) {
    const std::filesystem::path folder = TACTICA_DATA_DIRECTORY;
    if (!folder.empty() && std::filesystem::exists(folder / name)) return folder / name;
    state.SkipWithError((skipped_mark + ("TACTICA_DATA does not hold " + name)).c_str());
    return std::nullopt;
}

bool require(benchmark::State& state, bool holds, const std::string& complaint) {
    if (!holds) state.SkipWithError(complaint.c_str());
    return holds;
}

} // namespace bench
