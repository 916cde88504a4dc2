#include "benchmarks/boids/workload.hpp"
#include "benchmarks/support/figures.hpp"
#include "tests/support/allocations.hpp"

#include <cstddef>

namespace flocking {
namespace {

using glm::vec3;

void time_clump(benchmark::State& state) {
    const tactica::boids::Settings settings{.neighbour_cap = 32};
    time_flock(state, fill_box<vec3>(10'000, 2 * settings.radius), settings);
}

void time_outlier(benchmark::State& state) {
    auto birds = open_flock<vec3>(10'000);
    birds.front().position = vec3(1e7f);
    time_flock(state, birds);
}

/// A dozen flocks of 833, each at 30 neighbours, about 100 km apart.
template <class Vec>
void time_dozen(benchmark::State& state) {
    tactica::Random random(2);
    std::vector<Bird<Vec>> birds;
    for (int flock = 0; flock < 12; ++flock) {
        Vec centre(0);
        for (int axis = 0; axis < 3; ++axis) centre[axis] = random.uniform(-1e5f, 1e5f);
        for (Bird<Vec> bird : open_flock<Vec>(833)) {
            bird.position += centre;
            birds.push_back(bird);
        }
    }
    random.shuffle(birds);
    time_flock(state, birds);
}

/// Three kinds with a blind spot in a soft box, with gravity, a goal, a predator and eight spheres.
void time_options(benchmark::State& state) {
    namespace boids = tactica::boids;
    const vec3 corner(side_for_30_neighbours<vec3>(10'000) / 2);
    const std::vector<boids::Goal<vec3>> goals(1);
    const std::vector<boids::Predator<vec3>> predators(1);
    std::vector<boids::Sphere<vec3>> spheres;
    for (const auto& place : fill_box<vec3>(8, 2 * corner.x))
        spheres.push_back({.centre = place.position, .radius = 3});
    auto flock = boids::Flock<vec3>::create({.view_angle = 5});
    time_steps(state, open_flock<vec3>(10'000), [&](std::vector<Bird<vec3>>& birds) {
        boids::Boids<vec3> views = views_of(birds);
        views.kinds = tactica::view(birds, &Bird<vec3>::kind);
        views.outside_accelerations = vec3(0, -9.81f, 0);
        flock->step(views, dt,
                    {.bounds = boids::soft_box(-corner, corner),
                     .goals = goals,
                     .predators = predators,
                     .spheres = spheres});
    });
}

void count_bytes(benchmark::State& state) {
    auto birds = open_flock<vec3>(1'000'000);
    std::size_t bytes = 0;
    for ([[maybe_unused]] auto iteration : state) {
        bytes = support::bytes_allocated_during(
            [&] { tactica::boids::Flock<vec3>::create()->step(views_of(birds), dt); });
    }
    state.counters["boids.million_megabytes"] = static_cast<double>(bytes) / 1e6;
}

template <class Vec, int Count>
void time_open(benchmark::State& state) {
    time_flock(state, open_flock<Vec>(Count));
}

/// At the density of the 10,000, whose box has relatively more surface.
template <int Count>
void time_as_dense(benchmark::State& state) {
    time_flock(state, fill_box<vec3>(Count, side_for_30_neighbours<vec3>(10'000) * std::cbrt(Count / 1e4f)));
}

const bench::Timed open_3d("boids/3d/tactica", time_open<vec3, 10'000>);
const bench::Timed open_2d("boids/2d/tactica", time_open<glm::vec2, 10'000>);
const bench::Timed open_double("boids/double/tactica", time_open<glm::dvec3, 10'000>);
const bench::Timed larger("boids/100000/tactica", time_as_dense<100'000>);
const bench::Timed million("boids/million/tactica", time_open<vec3, 1'000'000>);
const bench::Timed clump("boids/clump/tactica", time_clump);
const bench::Timed outlier("boids/outlier/tactica", time_outlier);
const bench::Timed dozen("boids/dozen/tactica", time_dozen<vec3>);
const bench::Timed options("boids/options/tactica", time_options);
const bench::Once memory("boids/million/memory", count_bytes);

const bench::Ratio growth("boids.growth", "boids/100000/tactica", "boids/3d/tactica");
const bench::Ratio clump_cost("boids.clump", "boids/clump/tactica", "boids/3d/tactica");
const bench::Ratio outlier_cost("boids.outlier", "boids/outlier/tactica", "boids/3d/tactica");
const bench::Ratio dozen_cost("boids.dozen_flocks", "boids/dozen/tactica", "boids/3d/tactica");
const bench::Ratio double_cost("boids.double", "boids/double/tactica", "boids/3d/tactica");
const bench::Ratio options_cost("boids.options", "boids/options/tactica", "boids/3d/tactica");
const bench::Nanoseconds each_3d("boids.3d_ns", "boids/3d/tactica");
const bench::Nanoseconds each_2d("boids.2d_ns", "boids/2d/tactica");
// Nanoseconds for one boid are milliseconds for a million.
const bench::Nanoseconds million_time("boids.million_ms", "boids/million/tactica");
const bench::Counted million_bytes("boids.million_megabytes", "boids/million/memory");

} // namespace
} // namespace flocking
