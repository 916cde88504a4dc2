// How well NEAT learns. Beside each figure, ID_random is what random search gets on the same seeds and
// budget.

#include "benchmarks/neat/searches.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/neat.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace {

namespace neat = tactica::neat;
using searches::RandomSearch;

enum class Measure : std::uint8_t {
    /// The mean, in which a run that fails counts as its budget.
    evaluations,
    /// The same, and the benchmark fails unless every seed is solved.
    evaluations_of_all,
    share_solved,
    mean_score,
};

struct Figure {
    std::string id;
    Measure measure;
};

struct Study {
    searches::Outcome (*search)(const neat::Settings&, std::uint64_t budget);
    neat::Settings settings;
    /// The seeds are 1 to this.
    int seeds;
    std::uint64_t budget;
    std::vector<Figure> figures;
};

double measured(const searches::Outcome& outcome, Measure measure) {
    if (measure == Measure::share_solved) return outcome.is_solved ? 1 : 0;
    return measure == Measure::mean_score ? outcome.score : static_cast<double>(outcome.evaluations);
}

void carry_out(const Study& study, benchmark::State& state) {
    std::vector<searches::Outcome> outcomes;
    for ([[maybe_unused]] auto pass : state) {
        neat::Settings settings = study.settings;
        for (int seed = 1; seed <= study.seeds; ++seed) {
            settings.seed = static_cast<std::uint64_t>(seed);
            outcomes.push_back(study.search(settings, study.budget));
        }
    }
    for (const Figure& figure : study.figures) {
        double sum = 0;
        for (const searches::Outcome& outcome : outcomes) {
            const bool counts = outcome.is_solved || figure.measure != Measure::evaluations_of_all;
            if (!bench::require(state, counts, "a seed was not solved")) return;
            sum += measured(outcome, figure.measure);
        }
        state.counters[figure.id] = sum / study.seeds;
    }
}

/// Registers a study and its figures.
struct Reported {
    explicit Reported(const Study& study) {
        const std::string name = study.figures.front().id + "/search";
        const bench::Once run(name, [study](benchmark::State& state) { carry_out(study, state); });
        for (const Figure& figure : study.figures) {
            const bench::Counted counted(figure.id, name);
        }
    }
};

/// For a search that may fail.
std::vector<Figure> mean_and_share(const std::string& id) {
    return {{id, Measure::evaluations}, {id + "_solved", Measure::share_solved}};
}

std::vector<Figure> share(const std::string& id) {
    return {{id, Measure::share_solved}};
}

std::vector<Figure> share_and_mean(const std::string& id) {
    return {{id, Measure::share_solved}, {id + "_evaluations", Measure::evaluations}};
}

neat::Settings defaults_for(int inputs) {
    return {.inputs = inputs};
}

const neat::Settings plain_blind{.inputs = poles::blind_inputs, .is_recurrent = true};

/// Shows how little of the blind pole's figure is owed to hidden nodes.
neat::Settings without_hidden_nodes(neat::Settings settings) {
    settings.most_hidden_nodes = 0;
    return settings;
}

const std::vector<Reported> studies{
    Reported(
        {searches::exclusive_or, defaults_for(2), 100, 20'000, {{"neat.xor", Measure::evaluations_of_all}}}),
    Reported(
        {searches::exclusive_or, neat::paper_settings(2, 1), 100, 100'000, mean_and_share("neat.xor_paper")}),
    Reported({searches::exclusive_or<RandomSearch>, defaults_for(2), 100, 20'000,
              mean_and_share("neat.xor_random")}),

    Reported({searches::sighted_poles,
              defaults_for(6),
              50,
              20'000,
              {{"neat.poles", Measure::evaluations_of_all}}}),
    Reported({searches::sighted_poles, neat::paper_settings(6, 1), 50, 100'000,
              mean_and_share("neat.poles_paper")}),
    Reported({searches::sighted_poles<RandomSearch>, defaults_for(6), 50, 20'000,
              mean_and_share("neat.poles_random")}),

    Reported(
        {searches::blind_poles,
         poles::blind_settings(),
         20,
         60'000,
         {{"neat.poles_blind", Measure::evaluations_of_all}, {"neat.poles_general", Measure::mean_score}}}),
    Reported({searches::blind_poles, without_hidden_nodes(poles::blind_settings()), 20, 60'000,
              mean_and_share("neat.poles_blind_no_hidden")}),
    Reported({searches::blind_poles, plain_blind, 20, 60'000, share_and_mean("neat.poles_blind_plain")}),
    Reported({searches::blind_poles<RandomSearch>, plain_blind, 20, 60'000,
              mean_and_share("neat.poles_blind_random")}),

    Reported({searches::multiplexer, defaults_for(6), 20, 30'000, share_and_mean("neat.multiplexer")}),
    Reported(
        {searches::multiplexer<RandomSearch>, defaults_for(6), 20, 30'000, share("neat.multiplexer_random")}),

    Reported({searches::regression, defaults_for(30), 5, 20'000, {{"neat.regression", Measure::mean_score}}}),
    Reported({searches::regression<RandomSearch>,
              defaults_for(30),
              5,
              20'000,
              {{"neat.regression_random", Measure::mean_score}}}),

    Reported({searches::pendulum, defaults_for(3), 20, 15'000, share_and_mean("neat.pendulum")}),
    Reported({searches::pendulum<RandomSearch>, defaults_for(3), 20, 15'000, share("neat.pendulum_random")}),

    Reported({searches::leave_maze, maze::settings(true), 20, 30'000, share_and_mean("neat.maze")}),
    Reported({searches::leave_maze, maze::settings(false), 20, 30'000, share("neat.maze_fitness")}),
    Reported(
        {searches::leave_maze<RandomSearch>, maze::settings(false), 20, 30'000, share("neat.maze_random")})};

} // namespace
