// Evolves a robot for a deceptive maze twice, side by side: by fitness, and by novelty.

#include "examples/maze/picture.hpp"
#include "examples/maze/task.hpp"
#include "examples/support/arguments.hpp"

#include <tactica/neat.hpp>

#include <cstdint>
#include <cstdio>
#include <string>

namespace {

namespace neat = tactica::neat;
namespace colour = example::colour;

tactica::Result<neat::Population> create(bool seeks_novelty, std::uint64_t seed) {
    neat::Settings settings = maze::settings(seeks_novelty);
    settings.seed = seed;
    return neat::Population::create(settings);
}

bool is_solved(const neat::Population& population) {
    return population.champion() && maze::has_left(population.champion()->fitness);
}

void report(const char* name, const neat::Population& population) {
    std::printf("By %s: %s after %llu evaluations.\n", name, is_solved(population) ? "out" : "still inside",
                static_cast<unsigned long long>(population.history().back().evaluations));
}

example::Chart::Series distances(const char* name, std::uint32_t tint, const neat::Population& population) {
    example::Chart::Series series{.name = name, .colour = tint};
    for (const neat::Statistics& generation : population.history())
        series.points.emplace_back(generation.evaluations, -generation.best_fitness);
    return series;
}

} // namespace

int main(int argc, char** argv) {
    example::Arguments arguments("maze", "Evolves a robot for a deceptive maze, by fitness and by novelty.");
    int generations = 600;
    arguments.number("--generations", generations, 1, 10'000, "when to give up");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    auto by_fitness = create(false, arguments.seed);
    auto by_novelty = create(true, arguments.seed);
    if (!by_fitness) return arguments.refuse(by_fitness.error().message);
    if (!by_novelty) return arguments.refuse(by_novelty.error().message);

    const glm::vec2 right(maze::size.x + 1, 0);
    example::Replay replay(
        {.title = "Maze", .low = {0, -1.5f}, .high = right + maze::size, .y_points_down = true});
    const maze::Picture::Pens pens{.wall = replay.add(example::Style{.colour = colour::slate}),
                                   .exit = replay.add(example::Style{"exit", colour::green, 0.5f}),
                                   .robot = replay.add(example::Style{"where a robot ends", colour::orange}),
                                   .best = replay.add(example::Style{"the best so far", colour::white})};
    const maze::Picture left_picture(replay, pens, {0, 0}, "by fitness");
    const maze::Picture right_picture(replay, pens, right, "by novelty");

    for (int generation = 1; generation <= generations && !is_solved(*by_novelty); ++generation) {
        const neat::Limits limits{.generations = generation};
        neat::evolve(*by_fitness, maze::fitness, limits);
        if (const auto done = neat::evolve(*by_novelty, maze::episode, limits); !done)
            return arguments.refuse(done.error().message);
        example::Drawing& frame =
            replay.frame(static_cast<float>(generation - 1) / 8, "Generation " + std::to_string(generation));
        left_picture.draw(frame, *by_fitness);
        right_picture.draw(frame, *by_novelty);
    }
    report("fitness", *by_fitness);
    report("novelty", *by_novelty);

    replay.note(
        "On the left, the robots that end nearest to the exit breed. On the right, those breed that end "
        "where few others have.");
    replay.add(example::Chart{.title = "The nearest robot of each generation",
                              .x_label = "evaluations",
                              .y_label = "cells from the exit",
                              .series = {distances("by fitness", colour::pink, *by_fitness),
                                         distances("by novelty", colour::blue, *by_novelty)}});
    if (const auto saved = replay.save(arguments.out); !saved) return arguments.refuse(saved.error().message);
}
