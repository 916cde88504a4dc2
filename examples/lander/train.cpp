#include "examples/lander/commands.hpp"
#include "examples/lander/files.hpp"
#include "examples/lander/page.hpp"
#include "examples/lander/race.hpp"
#include "examples/lander/training.hpp"
#include "examples/lander/workers.hpp"
#include "examples/support/arguments.hpp"

#include <atomic>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace lander {
namespace {

using Evolve = tactica::FunctionRef<tactica::Result<>(neat::Population&, neat::StopRule)>;

std::atomic<bool> is_interrupted = false;

/// The first Ctrl-C lets the generation finish, and a second ends the program at once.
void on_interrupt(int /*signal*/) {
    is_interrupted = true;
    std::signal(SIGINT, SIG_DFL);
}

struct Options {
    bool is_classic = false;
    bool is_3d = false;
    bool is_random = false;
    int asteroids = 0;
    int generations = 0;
    int threads = 0;
    int final_layouts = 400;
    std::string checkpoint = "lander-checkpoint.json";
    std::string pilot = "lander-pilot.json";

    [[nodiscard]] Course course(std::uint64_t seed) const {
        return {seed, static_cast<std::size_t>(asteroids), is_classic};
    }
};

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return std::filesystem::absolute(a, ignored).lexically_normal() ==
           std::filesystem::absolute(b, ignored).lexically_normal();
}

void print_progress(const neat::Statistics& last, int generations) {
    std::printf("Generation %3d of %d: best %9.3g, mean %9.3g, %d species, %.1f hidden nodes, %.1f links\n",
                last.generation + 1, generations, last.best_fitness, last.mean_fitness, last.species,
                static_cast<double>(last.mean_hidden_nodes), static_cast<double>(last.mean_links));
    std::fflush(stdout);
}

/// Returns the pilots that will race for champion: the last generation, or the best of each in a random
/// search, which therefore cannot be resumed and saves no checkpoint.
tactica::Result<std::vector<neat::Genome>> train(neat::Population& population, const Options& options,
                                                 Evolve evolve) {
    std::vector<neat::Genome> finalists;
    if (population.generation() < options.generations) {
        tactica::Result<> saved;
        if (!options.is_random) std::signal(SIGINT, on_interrupt);
        const tactica::Result<> evolved = evolve(population, [&](const neat::Population& now) {
            if (options.is_random) {
                finalists.push_back(now.latest_champion()->genome);
            } else {
                saved = save_checkpoint(options.checkpoint, now);
            }
            print_progress(now.history().back(), options.generations);
            return !saved || is_interrupted || now.generation() >= options.generations;
        });
        std::signal(SIGINT, SIG_DFL);
        if (!evolved) return evolved.error();
        if (!saved) return saved.error();
    }
    for (int i = 0; !options.is_random && i < population.size(); ++i)
        finalists.push_back(population.genome(i));
    return finalists;
}

template <class Vec>
Pilot choose_pilot(const neat::Population& population, const std::vector<neat::Genome>& finalists,
                   const Options& options) {
    Pilot pilot;
    for (const neat::Statistics& past : population.history()) {
        pilot.curve.push_back({past.best_fitness, past.mean_fitness});
    }
    if (options.is_classic && population.champion()) {
        pilot.genome = population.champion()->genome;
        return pilot;
    }
    std::printf("Choosing the champion on separate layouts\n");
    std::fflush(stdout);
    const Choice choice =
        choose_champion<Vec>(finalists, static_cast<std::size_t>(options.final_layouts),
                             static_cast<std::size_t>(options.asteroids), thread_executor(options.threads));
    std::printf("It landed on all five planets in %zu of %d\n", choice.record.complete,
                options.final_layouts);
    pilot.genome = finalists[choice.index];
    return pilot;
}

template <class Vec>
int lead(const example::Arguments& arguments, const Options& options, Evolve evolve) {
    const Course course = options.course(arguments.seed);
    const auto settings = options.is_random ? random_search_settings<Vec>(course) : settings_for<Vec>(course);
    std::error_code ignored;
    const bool resumes = !options.is_random && std::filesystem::exists(options.checkpoint, ignored);
    auto population = resumes ? load_checkpoint(options.checkpoint) : neat::Population::create(settings);
    if (!population) return arguments.refuse(population.error().message);
    if (!is_same_run(population->settings(), settings)) {
        return arguments.refuse(options.checkpoint +
                                " is of a run with other settings; repeat its --seed, --3d, --asteroids and "
                                "--classic, or name another --checkpoint");
    }
    if (resumes) {
        std::printf("Resuming %s after generation %d\n", options.checkpoint.c_str(),
                    population->generation());
    }

    const auto finalists = train(*population, options, evolve);
    if (!finalists) return arguments.refuse(finalists.error().message);
    if (is_interrupted) {
        std::printf("Interrupted. The same command goes on from %s\n", options.checkpoint.c_str());
        return 128 + SIGINT;
    }

    const Pilot pilot = choose_pilot<Vec>(*population, *finalists, options);
    if (const auto saved = save_pilot(options.pilot, pilot); !saved)
        return arguments.refuse(saved.error().message);
    std::printf("Wrote %s\n", options.pilot.c_str());
    const std::string title = "Lander, layout " + std::to_string(arguments.seed);
    const auto shown = show_flight(pilot, make_world<Vec>(arguments.seed, Purpose::flying, course.asteroids),
                                   title, arguments.out);
    return shown ? 0 : arguments.refuse(shown.error().message);
}

template <class Vec>
int train_in(const example::Arguments& arguments, const Options& options) {
    Trainer<Vec> trainer(options.course(arguments.seed));
    return with_workers(trainer, thread_executor(options.threads),
                        [&](Evolve evolve) { return lead<Vec>(arguments, options, evolve); });
}

} // namespace

int train_command(int argc, const char* const* argv) {
    Options options;
    example::Arguments arguments("lander train",
                                 "Trains a pilot by NEAT and flies it. Ctrl-C stops, and the same "
                                 "command resumes.\nUnder mpirun the ranks share the flights.");
    arguments.out = "lander.html";
    arguments.flag("--classic", options.is_classic, "rays for senses, population 200, and one layout");
    arguments.flag("--3d", options.is_3d, "train in three dimensions");
    arguments.number("--asteroids", options.asteroids, 0, 500, "train a pilot with radar, for so many");
    arguments.flag("--random-search", options.is_random,
                   "a control: the same flights with no breeding, and no checkpoint");
    arguments.number("--generations", options.generations, 0, 100'000, "0 stands for 100, or 78 if classic");
    arguments.number("--threads", options.threads, 0, 1024, "0 takes every core");
    arguments.number("--choose-on", options.final_layouts, 1, 100'000, "layouts to choose the champion on");
    arguments.file("--checkpoint", options.checkpoint,
                   "saved after each generation, and resumed if it exists");
    arguments.file("--pilot", options.pilot, "where to write the champion");
    if (const auto status = arguments.parse(argc, argv)) return *status;
    if (options.generations == 0)
        options.generations = options.is_classic ? classic_generations : default_generations;
    if (options.is_classic && (options.is_3d || options.asteroids > 0))
        return arguments.refuse("--classic trains only in 2D and without asteroids");
    if (is_same_file(options.checkpoint, options.pilot))
        return arguments.refuse("--checkpoint and --pilot must differ");
#ifndef LANDER_HAS_MPI
    if (is_under_mpirun()) return arguments.refuse("this program was built without MPI");
#endif

    return options.is_3d ? train_in<glm::vec3>(arguments, options) : train_in<glm::vec2>(arguments, options);
}

} // namespace lander
