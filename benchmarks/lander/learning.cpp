#include "benchmarks/support/figures.hpp"
#include "examples/lander/race.hpp"
#include "examples/lander/training.hpp"

#include <tactica/adapters/json.hpp>

#ifdef _OPENMP
#include <tactica/adapters/openmp.hpp>
#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace {

using namespace lander;

/// The figures are counts, so the runs may share the cores.
tactica::ExecutorRef every_core() {
#ifdef _OPENMP
    return tactica::OpenMpExecutor();
#else
    return {};
#endif
}

struct Outcome {
    /// Up to and including the first that landed on every planet.
    int flights = 0;
    std::size_t most_landings = 0;

    [[nodiscard]] bool is_solved() const { return most_landings == planet_count; }
};

/// Trains on the layout of the settings' seed.
Outcome train_on_one_layout(const neat::Settings& settings, int most_flights) {
    const World world = make_world<glm::vec2>(settings.seed);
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

double count_solved(const std::vector<Outcome>& outcomes) {
    return static_cast<double>(std::count_if(outcomes.begin(), outcomes.end(),
                                             [](const Outcome& outcome) { return outcome.is_solved(); }));
}

/// On each of seeds 1 to 40, random search gets as many flights as NEAT took.
void measure_evaluations(benchmark::State& state) {
    std::vector<Outcome> bred(40);
    std::vector<Outcome> drawn(bred.size());
    for (auto _ : state) {
        every_core()(bred.size(), [&](std::size_t i) {
            bred[i] = train_on_one_layout(default_settings(i + 1), 30'000);
            drawn[i] =
                train_on_one_layout(random_search_settings<glm::vec2>({.seed = i + 1}), bred[i].flights);
        });
    }
    if (!bench::require(state, count_solved(bred) == 40, "a seed was not solved")) return;
    std::sort(bred.begin(), bred.end(),
              [](const Outcome& a, const Outcome& b) { return a.flights < b.flights; });
    state.counters["lander.evaluations"] = (bred[19].flights + bred[20].flights) / 2.0;
    state.counters["lander.evaluations_most"] = bred.back().flights;
    state.counters["lander.evaluations_random_solved"] = count_solved(drawn);
}

/// Seeds 1 to 10, for ten generations. A whole classic run has 78, which would take minutes.
void measure_classic(benchmark::State& state) {
    std::vector<Outcome> outcomes(10);
    for (auto _ : state) {
        every_core()(outcomes.size(), [&](std::size_t i) {
            outcomes[i] = train_on_one_layout(classic_settings(i + 1), 2000);
        });
    }
    double landings = 0;
    for (const Outcome& outcome : outcomes) landings += static_cast<double>(outcome.most_landings);
    state.counters["lander.classic_solved"] = count_solved(outcomes);
    state.counters["lander.classic_landings"] = landings / 10;
}

/// A figure, and the file of the pilot that it is about.
struct Entry {
    std::string id;
    std::string path;
    /// Cuts the links from the radar's asteroid readings.
    bool is_blinded = false;
};

tactica::Result<neat::Genome> load_entry(const Entry& entry) {
    auto genome = neat::load_json<neat::Genome>(TACTICA_SOURCE_DIRECTORY "/" + entry.path + ".json");
    if (!genome || !entry.is_blinded) return genome;
    neat::Genes genes = genome->genes();
    std::erase_if(genes.links, [](const neat::LinkGene& link) {
        return link.from < input_names.size() && std::string(input_names[link.from]).starts_with("asteroid");
    });
    return neat::Genome::create(genes);
}

/// The share of 200 layouts, used neither to train nor to choose them, that each pilot completes.
template <class Vec>
bench::Once register_pilots(const std::string& name, std::size_t asteroids,
                            const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) const bench::Counted figure(entry.id, name);
    return {name, [asteroids, entries](benchmark::State& state) {
                constexpr std::size_t layouts = 200;
                std::vector<neat::Genome> pilots;
                for (const Entry& entry : entries) {
                    const auto pilot = load_entry(entry);
                    if (!bench::require(state, pilot.has_value(), pilot.error().message)) return;
                    pilots.push_back(*pilot);
                }
                std::vector<Record> records;
                for (auto _ : state)
                    records = examine<Vec>(pilots, {Purpose::flying, layouts, asteroids}, every_core());
                for (std::size_t i = 0; i < entries.size(); ++i)
                    state.counters[entries[i].id] = static_cast<double>(records[i].complete) / layouts;
            }};
}

const bench::Once one_layout("lander/one_layout", measure_evaluations);
const bench::Counted evaluations("lander.evaluations", "lander/one_layout");
const bench::Counted evaluations_most("lander.evaluations_most", "lander/one_layout");
const bench::Counted evaluations_random("lander.evaluations_random_solved", "lander/one_layout");

const bench::Once classic("lander/classic", measure_classic);
const bench::Counted classic_solved("lander.classic_solved", "lander/classic");
const bench::Counted classic_landings("lander.classic_landings", "lander/classic");

// Random search on a pilot's budget takes minutes, so its champions are kept in controls/. docs/lander.md has
// the commands that make them.
const bench::Once flat =
    register_pilots<glm::vec2>("lander/2d", 0,
                               {{"lander.unseen", "examples/lander/pilot"},
                                {"lander.unseen_random", "benchmarks/lander/controls/pilot"}});
const bench::Once flat_rocky =
    register_pilots<glm::vec2>("lander/2d_asteroids", 20,
                               {{"lander.asteroids", "examples/lander/pilot_asteroids"},
                                {"lander.asteroids_blind", "examples/lander/pilot"},
                                {"lander.asteroids_radar_off", "examples/lander/pilot_asteroids", true},
                                {"lander.asteroids_random", "benchmarks/lander/controls/pilot_asteroids"}});
const bench::Once deep = register_pilots<glm::vec3>(
    "lander/3d", 0,
    {{"lander.3d", "examples/lander/pilot"}, {"lander.3d_random", "benchmarks/lander/controls/pilot"}});
const bench::Once deep_rocky = register_pilots<glm::vec3>(
    "lander/3d_asteroids", 200,
    {{"lander.3d_asteroids", "examples/lander/pilot_3d_asteroids"},
     {"lander.3d_asteroids_blind", "examples/lander/pilot"},
     {"lander.3d_asteroids_radar_off", "examples/lander/pilot_3d_asteroids", true},
     {"lander.3d_asteroids_random", "benchmarks/lander/controls/pilot_3d_asteroids"}});

} // namespace
