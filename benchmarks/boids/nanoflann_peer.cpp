#include "benchmarks/boids/workload.hpp"
#include "benchmarks/support/figures.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstddef>

namespace flocking {
namespace {

template <class Vec>
void time_tree(benchmark::State& state) {
    const std::vector<Bird<Vec>> start = open_flock<Vec>(10'000);
    const auto peer = tree_flock<Vec>();
    auto ours = start;
    auto theirs = start;
    tactica::boids::Flock<Vec>::create()->step(views_of(ours), dt);
    peer(theirs);
    float worst = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        worst = std::max(worst, glm::distance(ours[i].velocity, theirs[i].velocity));
    }
    if (!bench::require(state, worst < 1e-4f, "the tree's flock flies differently")) return;
    time_steps(state, start, peer);
}

const bench::Timed tree_3d("boids/3d/nanoflann", time_tree<glm::vec3>);
const bench::Timed tree_2d("boids/2d/nanoflann", time_tree<glm::vec2>);
const bench::Ratio speed_3d("boids.3d", "boids/3d/nanoflann", "boids/3d/tactica");
const bench::Ratio speed_2d("boids.2d", "boids/2d/nanoflann", "boids/2d/tactica");

} // namespace
} // namespace flocking
