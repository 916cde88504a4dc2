#pragma once

#include "benchmarks/boids/bird.hpp"

#include <tactica/boids.hpp>
#include <tactica/core/random.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace flocking {

/// Birds in random order and uniform in a box, flying every way at 6 m/s.
template <class Vec>
std::vector<Bird<Vec>> fill_box(int count, float side) {
    tactica::Random random(1);
    std::vector<Bird<Vec>> birds;
    for (int i = 0; i < count; ++i) {
        Bird<Vec> bird{.position = Vec(0), .velocity = Vec(0), .kind = random.below(3)};
        for (int axis = 0; axis < Vec::length(); ++axis) {
            bird.position[axis] = random.uniform(-side / 2, side / 2);
            bird.velocity[axis] = random.normal();
        }
        bird.velocity *= 6 / tactica::detail::length(bird.velocity);
        birds.push_back(bird);
    }
    return birds;
}

/// The side of a box in which birds have 30 neighbours on average, counting those near its faces.
template <class Vec>
float side_for_30_neighbours(int count) {
    constexpr double pi = std::numbers::pi;
    const double radius = tactica::boids::Settings{}.radius;
    double side = radius;
    for (int round = 0; round < 20; ++round) {
        const double t = round == 0 ? 0 : radius / side;
        // The first terms of the chance that two points in a unit square or cube lie within t, over t^2 or
        // t^3.
        side = Vec::length() == 2
                   ? radius * std::sqrt(count * (pi - 8 * t / 3) / 30)
                   : radius * std::cbrt(count * (4 * pi / 3 - 1.5 * pi * t + 1.6 * t * t) / 30);
    }
    return static_cast<float>(side);
}

template <class Vec>
std::vector<Bird<Vec>> open_flock(int count) {
    return fill_box<Vec>(count, side_for_30_neighbours<Vec>(count));
}

template <class Vec>
tactica::boids::Boids<Vec> views_of(std::vector<Bird<Vec>>& birds) {
    return {.positions = tactica::view(birds, &Bird<Vec>::position),
            .velocities = tactica::view(birds, &Bird<Vec>::velocity)};
}

/// Times `step(birds)`. The birds go back to the start every few steps, so that the density stays as stated
/// while no two steps in a row are alike.
template <class Vec, class Step>
void time_steps(benchmark::State& state, const std::vector<Bird<Vec>>& start, const Step& step) {
    std::vector<Bird<Vec>> birds = start;
    step(birds);
    int steps = 0;
    for ([[maybe_unused]] auto iteration : state) {
        if (steps++ % 4 == 0) {
            state.PauseTiming();
            birds = start;
            state.ResumeTiming();
        }
        step(birds);
        benchmark::DoNotOptimize(birds.data());
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(start.size()));
}

template <class Vec>
void time_flock(benchmark::State& state, const std::vector<Bird<Vec>>& start,
                const tactica::boids::Settings& settings = {},
                const tactica::boids::Surroundings<Vec>& surroundings = {},
                tactica::ExecutorRef executor = {}) {
    auto flock = tactica::boids::Flock<Vec>::create(settings);
    std::uint64_t neighbours = 0;
    time_steps(state, start, [&](std::vector<Bird<Vec>>& birds) {
        neighbours = flock->step(views_of(birds), dt, surroundings, executor)->neighbours;
    });
    state.counters["neighbours"] = static_cast<double>(neighbours) / static_cast<double>(start.size());
}

} // namespace flocking
