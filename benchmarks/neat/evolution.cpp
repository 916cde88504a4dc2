#include "benchmarks/neat/searches.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/neat.hpp>

#include <cstdint>
#include <string>

namespace {

namespace neat = tactica::neat;

constexpr int generations = 50;

/// Evolves under a random fitness; `Builds` also compiles each genome's network.
template <int Size, int ItemsPerGeneration, bool Builds = false>
void time_generations(benchmark::State& state) {
    for ([[maybe_unused]] auto pass : state) {
        neat::Population population =
            *neat::Population::create({.inputs = 25, .outputs = 5, .population = Size});
        tactica::Random random(1);
        for (int generation = 0; generation < generations; ++generation) {
            while (const auto trial = population.ask()) {
                if constexpr (Builds) {
                    neat::Network network(population.genome(trial->index));
                    benchmark::DoNotOptimize(network);
                }
                population.tell(*trial, static_cast<double>(random.uniform()));
            }
            population.advance();
        }
        benchmark::DoNotOptimize(population);
    }
    state.SetItemsProcessed(state.iterations() * generations * ItemsPerGeneration);
}

const bench::Timed few_genomes("neat/growth/150", time_generations<150, 150>);
const bench::Timed many_genomes("neat/growth/1500", time_generations<1500, 1500>);
const bench::Timed breeding("neat/generation/breeding", time_generations<150, 1>);
const bench::Timed building("neat/generation/with_networks", time_generations<150, 1, true>);

const bench::Ratio growth("neat.growth", "neat/growth/1500", "neat/growth/150");
const bench::Nanoseconds breeding_time("neat.generation_ns", "neat/generation/breeding");
const bench::Nanoseconds building_time("neat.generation_with_networks_ns", "neat/generation/with_networks");

struct Study {
    /// The figure for the mean evaluations; others add to it.
    std::string id;
    searches::Outcome (*search)(const neat::Settings&, std::uint64_t budget);
    neat::Settings settings;
    /// The seeds are 1 to this.
    int seeds;
    std::uint64_t budget;
    /// If not, a run that fails counts as its budget.
    bool must_solve_all;
};

bench::Body body_of(const Study& study) {
    return [study](benchmark::State& state) {
        double evaluations = 0;
        double generalisation = 0;
        int solved = 0;
        for ([[maybe_unused]] auto pass : state) {
            neat::Settings settings = study.settings;
            for (int seed = 1; seed <= study.seeds; ++seed) {
                settings.seed = static_cast<std::uint64_t>(seed);
                const searches::Outcome outcome = study.search(settings, study.budget);
                evaluations += static_cast<double>(outcome.evaluations);
                generalisation += outcome.generalisation;
                solved += outcome.is_solved ? 1 : 0;
            }
        }
        if (!bench::require(state, solved == study.seeds || !study.must_solve_all, "a seed was not solved"))
            return;
        state.counters[study.id] = evaluations / study.seeds;
        state.counters[study.id + "_solved"] = static_cast<double>(solved) / study.seeds;
        if (study.search == searches::blind_poles)
            state.counters["neat.poles_general"] = generalisation / solved;
    };
}

/// Registers a study and its figures.
struct Reported {
    explicit Reported(const Study& study)
        : run(study.id + "/search", body_of(study)), mean(study.id, study.id + "/search") {
        if (!study.must_solve_all) {
            const bench::Counted share(study.id + "_solved", study.id + "/search");
        }
    }

    bench::Once run;
    bench::Counted mean;
};

const Reported xor_default({"neat.xor", searches::exclusive_or, {.inputs = 2}, 100, 100'000, true});
const Reported xor_paper({"neat.xor_paper", searches::exclusive_or, neat::paper_settings(2, 1), 100, 100'000,
                          false});
const Reported poles_default({"neat.poles", searches::sighted_poles, {.inputs = 6}, 50, 100'000, true});
const Reported poles_paper({"neat.poles_paper", searches::sighted_poles, neat::paper_settings(6, 1), 50,
                            100'000, false});
const Reported blind({"neat.poles_blind", searches::blind_poles, poles::blind_settings(), 20, 300'000, true});

const bench::Counted general("neat.poles_general", "neat.poles_blind/search");

} // namespace
