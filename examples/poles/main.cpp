// Evolves a network that balances two poles on one cart, with one call to `evolve` and a stop rule.

#include "examples/poles/picture.hpp"
#include "examples/poles/task.hpp"
#include "examples/support/arguments.hpp"
#include "examples/support/draw_neat.hpp"

#include <tactica/neat.hpp>

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

namespace {

namespace neat = tactica::neat;

neat::Settings settings_for(bool is_blind, bool uses_paper) {
    if (is_blind) return uses_paper ? poles::blind_paper_settings() : poles::blind_settings();
    if (uses_paper) return neat::paper_settings(poles::sighted_inputs, 1);
    return {.inputs = poles::sighted_inputs, .outputs = 1};
}

} // namespace

int main(int argc, char** argv) {
    example::Arguments arguments("poles", "Evolves a network that balances two poles on one cart.");
    bool is_blind = false;
    bool uses_paper = false;
    int generations = 1000;
    arguments.flag("--blind", is_blind, "hide the velocities, so that the network needs a memory");
    arguments.flag("--paper", uses_paper, "use the NEAT paper's settings");
    arguments.number("--generations", generations, 1, 100'000, "when to give up");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    neat::Settings settings = settings_for(is_blind, uses_paper);
    settings.seed = arguments.seed;
    auto population = neat::Population::create(settings);
    if (!population) return arguments.refuse(population.error().message);

    example::Replay replay({.title = "Double pole", .low = {-2.9f, -0.5f}, .high = {2.9f, 1.3f}});
    poles::Picture picture(replay);
    poles::Examiner examiner;
    bool is_solved = false;
    neat::evolve(
        *population, is_blind ? poles::damping_fitness : poles::sighted_fitness,
        [&](const neat::Population& trained) {
            const neat::Champion& best = *trained.latest_champion();
            is_solved = is_blind ? examiner.generalisation_of(best.genome) >= poles::starts_to_win
                                 : best.fitness >= poles::actions_to_win;
            if (!is_solved && (best.generation == 0 || best.generation == 5 || best.generation == 15)) {
                picture.film(best.genome, "The best of generation " + std::to_string(best.generation), 200);
            }
            return is_solved || trained.generation() >= generations;
        });

    const neat::Genome& genome = population->latest_champion()->genome;
    std::printf("%s after %d generations and %llu evaluations.\n",
                is_solved ? "Balanced for 100,000 actions" : "Not solved", population->generation(),
                static_cast<unsigned long long>(population->history().back().evaluations));
    if (is_blind)
        std::printf("It recovers from %d of 625 other starts.\n", examiner.generalisation_of(genome));

    picture.film(genome, is_solved ? "The winner" : "The last generation's best", poles::actions_per_trial);
    std::vector<std::string> names{"position", "long angle", "short angle",
                                   "velocity", "long spin",  "short spin"};
    names.resize(static_cast<std::size_t>(settings.inputs));
    names.emplace_back("force");
    replay.note(
        is_blind
            ? "The network sees the cart's position and the poles' angles, and must work out their speeds."
            : "The network sees the cart's position, the poles' angles, and the speed of each.");
    replay.add(example::fitness_chart(population->history(), true));
    example::draw_network(replay, genome.genes(), names);
    if (const auto saved = replay.save(arguments.out); !saved) return arguments.refuse(saved.error().message);
}
