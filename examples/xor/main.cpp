// Evolves a network for XOR by asking for genomes and telling their fitness, as an engine would.

#include "examples/support/arguments.hpp"
#include "examples/support/draw_neat.hpp"
#include "examples/xor/picture.hpp"
#include "examples/xor/task.hpp"

#include <tactica/neat.hpp>

#include <array>
#include <cstdio>
#include <string_view>

namespace neat = tactica::neat;

int main(int argc, char** argv) {
    example::Arguments arguments("xor", "Evolves a network that computes XOR, starting with no hidden node.");
    bool uses_paper = false;
    bool prints_dot = false;
    int generations = 500;
    arguments.flag("--paper", uses_paper, "use the NEAT paper's settings in place of the defaults");
    arguments.flag("--dot", prints_dot, "print the last network as a Graphviz graph");
    arguments.number("--generations", generations, 1, 10'000, "when to give up");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    neat::Settings settings =
        uses_paper ? neat::paper_settings(2, 1) : neat::Settings{.inputs = 2, .outputs = 1};
    settings.seed = arguments.seed;
    auto population = neat::Population::create(settings);
    if (!population) return arguments.refuse(population.error().message);

    example::Replay replay({.title = "XOR", .low = glm::vec2(-0.2f), .high = glm::vec2(1.2f)});
    xor_task::Picture picture(replay);
    bool is_solved = false;
    while (!is_solved && population->generation() < generations) {
        while (const auto trial = population->ask()) {
            neat::Network network(population->genome(trial->index));
            const auto told = population->tell(*trial, xor_task::fitness(network));
            if (!told) return arguments.refuse(told.error().message);
        }
        const neat::Statistics statistics = *population->advance();
        neat::Network best(population->champion()->genome);
        picture.record(best, statistics.generation);
        is_solved = xor_task::is_solved_by(best);
    }

    const neat::Genome& genome = population->champion()->genome;
    std::printf("%s after %d generations and %llu evaluations. Hidden nodes: %zu.\n",
                is_solved ? "Solved" : "Not solved", population->generation(),
                static_cast<unsigned long long>(population->history().back().evaluations),
                genome.genes().nodes.size() - 1);
    neat::Network network(genome);
    for (const xor_task::Case& row : xor_task::cases) {
        std::printf("  %.0f xor %.0f = %.3f\n", static_cast<double>(row.inputs[0]),
                    static_cast<double>(row.inputs[1]),
                    static_cast<double>(xor_task::answer(network, row.inputs)));
    }
    if (prints_dot)
        std::fputs(neat::to_dot(genome, std::array<std::string_view, 3>{"a", "b", "a xor b"}).c_str(),
                   stdout);

    replay.note(
        "What each generation's best network answers, with input a to the right and input b upwards.");
    replay.add(example::fitness_chart(population->history(), false));
    example::draw_network(replay, genome.genes(), {"a", "b", "a xor b"});
    if (const auto saved = replay.save(arguments.out); !saved) return arguments.refuse(saved.error().message);
}
