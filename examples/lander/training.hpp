#pragma once

// What NEAT is asked to do. Everything here follows from the course and the generation's number, so a run
// gives the same bits on any number of threads or ranks, and after any number of interruptions.

#include "examples/lander/course.hpp"
#include "examples/lander/fitness.hpp"

#include <tactica/neat.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace lander {

/// Among asteroids, pilots differ ever less as they improve, so it takes ever more flights to rank them.
inline int layouts_in(const Course& course, int generation) {
    return course.asteroids == 0 ? 6 : std::min(2 + generation / 5, 24);
}

/// A generation's layouts: new ones for each, with half as many asteroids again as the pilot is meant for. A
/// classic pilot always gets the one that `lander fly` shows for the same seed.
template <class Vec>
std::vector<World<Vec>> training_worlds(const Course& course, int generation) {
    if (course.is_classic) return {make_world<Vec>(course.seed)};
    tactica::Random layouts(course.seed, static_cast<std::uint64_t>(generation));
    std::vector<World<Vec>> worlds;
    const int count = layouts_in(course, generation);
    worlds.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        worlds.push_back(make_world<Vec>(layouts.next(), Purpose::training, course.asteroids * 3 / 2));
    return worlds;
}

/// The fitness function. Any number of threads may call it at once.
template <class Vec>
class Trainer {
public:
    explicit Trainer(const Course& course) : course_(course) {}

    /// A geometric mean over the generation's layouts. A plain mean would be ruled by the one best flight,
    /// since fitness spans ten orders of magnitude.
    double operator()(neat::Network& network, const neat::Trial& trial) {
        const std::shared_ptr<const Worlds> worlds = worlds_of(trial.generation);
        double sum = 0;
        for (const World<Vec>& world : *worlds) {
            sum += course_.asteroids > 0 ? safety_score(fly(world, network, Rules::practice))
                                         : log_fitness(fly(world, network));
        }
        return math::exp(sum / static_cast<double>(worlds->size()));
    }

private:
    using Worlds = std::vector<World<Vec>>;

    /// The asteroids' paths cost several flights, so the first caller works them out for all.
    std::shared_ptr<const Worlds> worlds_of(int generation) {
        const std::scoped_lock lock(mutex_);
        if (!worlds_ || generation != generation_) {
            worlds_.reset();
            worlds_ = std::make_shared<const Worlds>(training_worlds<Vec>(course_, generation));
            generation_ = generation;
        }
        return worlds_;
    }

    Course course_;
    std::mutex mutex_;
    int generation_ = 0;
    std::shared_ptr<const Worlds> worlds_;
};

/// The control for a training run: the same flights, but every generation is drawn afresh like the first.
template <class Vec>
neat::Settings random_search_settings(const Course& course) {
    neat::Settings settings = settings_for<Vec>(course);
    settings.breeding.restart_every = 1;
    return settings;
}

} // namespace lander
