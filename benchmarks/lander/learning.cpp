#include "benchmarks/support/figures.hpp"
#include "examples/lander/training.hpp"

#include <tactica/adapters/json.hpp>

#ifdef _OPENMP
#include <tactica/adapters/openmp.hpp>
#endif

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace {

using namespace lander;

struct Outcome {
    /// Up to and including the first that landed on every planet.
    int flights = 0;
    std::size_t most_landings = 0;

    [[nodiscard]] bool is_solved() const { return most_landings == planet_count; }
};

/// Trains on the layout of the settings' seed.
Outcome train_on_one_layout(const neat::Settings& settings, int most_flights) {
    const World world = make_world(settings.seed);
    neat::Population population = *neat::Population::create(settings);
    Outcome outcome;
    while (!outcome.is_solved() && outcome.flights < most_flights) {
        if (population.untold() == 0) population.advance();
        const neat::Trial trial = *population.ask();
        neat::Network network(population.genome(trial.index));
        const Flight flight = fly(world, network);
        population.tell(trial, math::exp(log_fitness(flight)));
        outcome = {outcome.flights + 1, std::max(outcome.most_landings, flight.landings)};
    }
    return outcome;
}

/// Seeds 1 to 10. These figures are counts, so the runs may share the cores.
std::array<Outcome, 10> ten_runs(neat::Settings (*settings_for)(std::uint64_t), int most_flights) {
    std::array<Outcome, 10> outcomes{};
    tactica::ExecutorRef executor;
#ifdef _OPENMP
    executor = tactica::OpenMpExecutor();
#endif
    executor(outcomes.size(),
             [&](std::size_t i) { outcomes[i] = train_on_one_layout(settings_for(i + 1), most_flights); });
    return outcomes;
}

void measure_evaluations(benchmark::State& state) {
    std::array<Outcome, 10> outcomes{};
    for (auto _ : state) outcomes = ten_runs(default_settings, 30'000);
    const auto is_solved = [](const Outcome& outcome) { return outcome.is_solved(); };
    if (!bench::require(state, std::all_of(outcomes.begin(), outcomes.end(), is_solved),
                        "a seed was not solved"))
        return;
    std::sort(outcomes.begin(), outcomes.end(),
              [](const Outcome& a, const Outcome& b) { return a.flights < b.flights; });
    state.counters["lander.evaluations"] = (outcomes[4].flights + outcomes[5].flights) / 2.0;
    state.counters["lander.evaluations_most"] = outcomes.back().flights;
}

void measure_classic(benchmark::State& state) {
    std::array<Outcome, 10> outcomes{};
    for (auto _ : state)
        outcomes = ten_runs(classic_settings, classic_generations * classic_settings(1).population);
    double solved = 0;
    double landings = 0;
    for (const Outcome& outcome : outcomes) {
        solved += outcome.is_solved() ? 1 : 0;
        landings += static_cast<double>(outcome.most_landings);
    }
    state.counters["lander.classic_solved"] = solved;
    state.counters["lander.classic_landings"] = landings / 10;
}

void measure_unseen(benchmark::State& state) {
    constexpr std::size_t layouts = 200;
    const auto pilot = neat::load_json<neat::Genome>(TACTICA_SOURCE_DIRECTORY "/examples/lander/pilot.json");
    if (!bench::require(state, pilot.has_value(), pilot.error().message)) return;
    Record record;
    for (auto _ : state) record = examine(*pilot, Purpose::flying, layouts);
    state.counters["lander.unseen"] = static_cast<double>(record.complete) / layouts;
}

const bench::Once one_layout("lander/one_layout", measure_evaluations);
const bench::Counted evaluations("lander.evaluations", "lander/one_layout");
const bench::Counted evaluations_most("lander.evaluations_most", "lander/one_layout");

const bench::Once shipped("lander/shipped", measure_unseen);
const bench::Counted unseen_share("lander.unseen", "lander/shipped");

const bench::Once classic("lander/classic", measure_classic);
const bench::Counted classic_solved("lander.classic_solved", "lander/classic");
const bench::Counted classic_landings("lander.classic_landings", "lander/classic");

} // namespace
