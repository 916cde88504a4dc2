#pragma once

#include "tests/determinism/scenario.hpp"

#include <tactica/boids.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace determinism {
namespace flocking {

namespace boids = tactica::boids;

template <class Vec>
Vec draw(tactica::Random& random, float reach) {
    Vec point(0);
    for (int axis = 0; axis < tactica::detail::dimensions<Vec>; ++axis)
        point[axis] = random.uniform(-reach, reach);
    return point;
}

/// Each tick turns on another mix of options, for a flock with a clump, a pile on one spot and a far colony.
template <class Vec>
void run_flock(Run& run, const Vec& home, float reach) {
    using T = typename Vec::value_type;
    constexpr std::size_t count = 1101;
    tactica::Random random(11);
    std::vector<Vec> positions(count, home);
    std::vector<Vec> velocities(count, Vec(0));
    std::vector<Vec> accelerations(count, Vec(0));
    std::vector<std::uint32_t> kinds(count);
    for (std::size_t i = 5; i < count; ++i) {
        positions[i] += draw<Vec>(random, i % 2 == 0 ? reach : 2.5f) + Vec(i % 50 == 1 ? T(9000) : T(0));
        velocities[i] = draw<Vec>(random, 6);
        kinds[i] = random.below(3);
    }
    const Vec corner(reach);
    const std::array bounds{boids::Bounds<Vec>{}, boids::soft_box(Vec(home - corner), Vec(home + corner)),
                            boids::soft_sphere(home, reach),
                            boids::wrap_around(Vec(home - corner), Vec(home + corner))};
    const std::array goals{boids::Goal<Vec>{.position = home + corner},
                           boids::Goal<Vec>{.position = home, .kind = 1}};
    const std::array predators{boids::Predator<Vec>{.position = home - Vec(3)}};
    const std::array spheres{boids::Sphere<Vec>{.centre = home + Vec(4), .radius = 2, .velocity = Vec(1)}};
    const std::array planes{boids::Plane<Vec>{.point = home - Vec(5), .normal = draw<Vec>(random, 1)}};

    auto flock = must(boids::Flock<Vec>::create());
    for (std::size_t tick = 0; tick < 12; ++tick) {
        if (run.reloads && tick == 5) flock = must(boids::Flock<Vec>::create());
        must(flock.set_settings({.alignment_reach = tick % 5 == 2 ? 0.7f : 1.0f,
                                 .view_angle = tick % 4 == 3 ? 4.5f : 7.0f,
                                 .neighbour_cap = tick % 5 == 0 ? 0 : 24}));
        boids::Surroundings<Vec> around{.bounds = bounds[tick / 3]};
        boids::Boids<Vec> birds{.positions = positions, .velocities = velocities};
        if (tick % 3 == 2) {
            around = {around.bounds, goals, predators, spheres, planes};
            birds.kinds = kinds;
            birds.active = tactica::view(count, [](std::size_t i) { return i % 17 != 9; });
            birds.outside_accelerations = accelerations;
        } else if (tick % 3 == 1) {
            must(flock.steer({positions, velocities, accelerations}, 0.03f, around, run.executor));
        }
        run.record(must(flock.step(birds, 0.03f, around, run.executor)).neighbours);
    }
    for (const auto* column : {&positions, &velocities, &accelerations}) {
        for (const Vec& value : *column) run.record(value);
    }
}

template <class Vec>
void run_agents(Run& run) {
    using T = typename Vec::value_type;
    constexpr float dt = 0.04f;
    tactica::Random random(12);
    std::array<Vec, 5> path{};
    for (Vec& point : path) point = draw<Vec>(random, 20);
    const std::array spheres{boids::Sphere<Vec>{.centre = (path[1] + path[2]) / T(2), .radius = 2}};
    const std::array planes{boids::Plane<Vec>{.point = Vec(-9), .normal = Vec(1)}};
    boids::Agent<Vec> walker;
    boids::Agent<Vec> hunter{.top_speed = 6};
    boids::Agent<Vec> prey{.position = path[0]};
    boids::PathProgress progress;
    boids::Wander<Vec> wander;
    for (int tick = 0; tick < 500; ++tick) {
        boids::advance(walker,
                       boids::follow_path(walker, path, progress, dt) +
                           boids::avoid(walker, spheres, planes) * T(3),
                       dt);
        boids::advance(hunter,
                       boids::pursue(hunter, prey.position, prey.velocity) +
                           boids::flee(hunter, walker.position) / T(4),
                       dt);
        boids::advance(prey,
                       boids::wander(prey, wander, random, dt) +
                           boids::evade(prey, hunter.position, hunter.velocity) + boids::seek(prey, path[0]) +
                           boids::arrive(prey, path[1], dt),
                       dt);
        for (const auto* agent : {&walker, &hunter, &prey}) run.record(agent->position);
    }
}

/// A floor, by rays, and a ball, by distance.
template <class Vec>
boids::Level<Vec> floor_and_ball() {
    using T = typename Vec::value_type;
    return {.raycast = [](const Vec& from, const Vec& direction, T length) -> std::optional<boids::Hit<Vec>> {
                const T height = from.y + 12;
                if (height <= 0 || height > -direction.y * length) return std::nullopt;
                boids::Hit<Vec> hit{.distance = height / -direction.y};
                hit.normal.y = 1;
                return hit;
            },
            .distance = [](const Vec& point) { return tactica::detail::distance(point, Vec(6)) - 4; }};
}

template <class Vec>
void run_wing(Run& run) {
    using T = typename Vec::value_type;
    constexpr float dt = 0.04f;
    tactica::Random random(13);
    std::array<Vec, 6> path{};
    for (Vec& point : path) point = draw<Vec>(random, 14);
    std::array<boids::Sphere<Vec>, 4> row{};
    for (std::size_t i = 0; i < row.size(); ++i) row[i].centre = path[1] + Vec(static_cast<T>(i));
    boids::Agent<Vec> leader{.top_speed = 6, .least_speed = 2, .turn_rate = 2};
    boids::Agent<Vec> wingman{.position = path[2], .turn_rate = 3};
    boids::PathProgress progress{.loops = true};
    boids::Slot<Vec> slot{.offset = Vec(-2)};
    for (int tick = 0; tick < 600; ++tick) {
        const Vec holding = boids::hold_slot(wingman, leader, slot, dt);
        boids::advance(wingman, holding + boids::avoid_level(wingman, floor_and_ball<Vec>()) * T(3), dt);
        boids::advance(leader,
                       boids::follow_path(leader, path, progress, dt) + boids::avoid(leader, row) * T(3), dt);
        run.record(wingman.position);
        run.record(leader.facing);
    }
}

template <class Vec>
void run_level(Run& run) {
    constexpr std::size_t count = 4500;
    tactica::Random random(14);
    std::vector<Vec> positions(count, Vec(0));
    std::vector<Vec> velocities(count, Vec(0));
    std::vector<float> factors(count);
    for (std::size_t i = 0; i < count; ++i) {
        positions[i] = draw<Vec>(random, 60);
        velocities[i] = draw<Vec>(random, 6);
        factors[i] = random.uniform(0.5f, 2);
    }
    std::array<boids::Sphere<Vec>, 40> spheres{};
    for (auto& sphere : spheres) {
        sphere.centre = draw<Vec>(random, 70);
        sphere.velocity = draw<Vec>(random, 3);
    }
    for (const boids::Settings& settings : {boids::school(), boids::swarm(), boids::murmuration()}) {
        auto flock = must(boids::Flock<Vec>::create(settings));
        const boids::Report report = must(flock.step(
            {.positions = positions, .velocities = velocities, .speed_factors = factors}, 0.03f,
            {.bounds = boids::soft_sphere(Vec(0), 70), .spheres = spheres, .level = floor_and_ball<Vec>()},
            run.executor));
        run.record(report.level_calls);
    }
    for (const Vec& velocity : velocities) run.record(velocity);
}

} // namespace flocking

inline void run_boids_level(Run& run) {
    flocking::run_level<glm::vec2>(run);
    flocking::run_level<glm::vec3>(run);
    flocking::run_level<glm::dvec3>(run);
}

inline void run_boids_wing(Run& run) {
    flocking::run_wing<glm::vec2>(run);
    flocking::run_wing<glm::vec3>(run);
    flocking::run_wing<glm::dvec3>(run);
}

inline void run_boids(Run& run) {
    flocking::run_flock(run, glm::vec2(-3, 50), 25);
    flocking::run_flock(run, glm::vec3(0), 11);
    flocking::run_flock(run, glm::dvec3(2e6, -1e5, 7), 11);
    flocking::run_agents<glm::vec2>(run);
    flocking::run_agents<glm::dvec3>(run);
}

} // namespace determinism
