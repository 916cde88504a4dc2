#include "benchmarks/boids/canyon.hpp"
#include "benchmarks/support/figures.hpp"

namespace flocking {
namespace {

/// Each figure is the worse of a level given as a raycast and as a distance. The control is given neither.
void chase_in_canyon(benchmark::State& state) {
    const Canyon canyon(1);
    for ([[maybe_unused]] auto iteration : state) {
        const Chase rays = chase_through(canyon, levels::level_of<glm::vec3>(canyon, true));
        const Chase field = chase_through(canyon, levels::level_of<glm::vec3>(canyon, false));
        const Chase blind = chase_through(canyon, {});
        state.counters["boids.in_geometry"] = std::max(rays.entered, field.entered);
        state.counters["boids.in_geometry_control"] = blind.entered;
        state.counters["boids.in_geometry_calls"] = std::max(rays.calls, field.calls);
        state.counters["boids.in_geometry_lag"] =
            std::max(rays.metres_to_goal, field.metres_to_goal) / blind.metres_to_goal;
    }
}

/// 10,000 boids in a field of rocks, with 25 to the flock's own volume. More rocks make the field wider.
template <int Rocks>
void time_rocks(benchmark::State& state) {
    const float side = side_for_30_neighbours<glm::vec3>(10'000) * std::cbrt(Rocks / 25.0f);
    std::vector<tactica::boids::Sphere<glm::vec3>> rocks;
    for (const auto& place : fill_box<glm::vec3>(Rocks, side))
        rocks.push_back({.centre = place.position, .radius = 2});
    time_flock(state, open_flock<glm::vec3>(10'000), {}, {.spheres = rocks});
}

const bench::Once canyon_run("boids/canyon/tactica", chase_in_canyon);
const bench::Counted entered("boids.in_geometry", "boids/canyon/tactica");
const bench::Counted entered_blind("boids.in_geometry_control", "boids/canyon/tactica");
const bench::Counted level_calls("boids.in_geometry_calls", "boids/canyon/tactica");
const bench::Counted lag("boids.in_geometry_lag", "boids/canyon/tactica");

const bench::Timed some_rocks("boids/100_spheres/tactica", time_rocks<100>);
const bench::Timed many_rocks("boids/1000_spheres/tactica", time_rocks<1000>);
const bench::Ratio rocks_growth("boids.spheres_growth", "boids/1000_spheres/tactica",
                                "boids/100_spheres/tactica");
const bench::Ratio rocks_cost("boids.spheres", "boids/1000_spheres/tactica", "boids/3d/tactica");

} // namespace
} // namespace flocking
