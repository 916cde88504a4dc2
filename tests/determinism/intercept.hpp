#pragma once

#include "tests/determinism/scenario.hpp"

#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>
#include <tactica/intercept.hpp>

#include <cstring>
#include <optional>
#include <vector>

namespace determinism {
namespace intercept_scenario {

namespace intercept = tactica::intercept;

template <class Vec>
Vec draw_vector(tactica::Random& random, float size) {
    Vec v(0);
    for (int axis = 0; axis < tactica::detail::dimensions<Vec>; ++axis) v[axis] = random.uniform(-size, size);
    return v;
}

template <class Vec>
struct Gun {
    intercept::Problem<Vec> problem;
    intercept::Shot<Vec> shot;
};

template <class Vec>
Gun<Vec> draw_gun(tactica::Random& random) {
    intercept::Problem<Vec> problem;
    problem.shooter = draw_vector<Vec>(random, 50);
    problem.target = draw_vector<Vec>(random, 200);
    problem.target_velocity = draw_vector<Vec>(random, 30);
    problem.speed = random.uniform(10, 90);
    if (random.chance(0.7f)) problem.gravity = draw_vector<Vec>(random, 10);
    if (random.chance(0.3f)) problem.target_acceleration = draw_vector<Vec>(random, 3);
    if (random.chance(0.3f)) problem.shooter_velocity = draw_vector<Vec>(random, 10);
    if (random.chance(0.3f)) problem.inheritance = random.uniform();
    if (random.chance(0.3f)) problem.muzzle_length = random.uniform(0, 3);
    if (random.chance(0.3f)) problem.delay = random.uniform();
    if (random.chance(0.3f)) problem.longest_flight = random.uniform(1, 9);
    if (random.chance(0.05f)) problem.damping = random.uniform(0, 0.4f);
    return {problem, {}};
}

template <class Vec>
void record(Run& run, const std::optional<intercept::Shot<Vec>>& shot) {
    run.record(shot.has_value());
    if (!shot) return;
    run.record(shot->direction);
    run.record(shot->velocity);
    run.record(shot->time);
    run.record(shot->point);
    run.record(shot->speed);
}

template <class Vec>
void run_batches(Run& run, std::vector<Gun<Vec>>& guns, float time_step = 0) {
    using Problem = intercept::Problem<Vec>;
    using Shot = intercept::Shot<Vec>;
    const auto in = [&](auto field) {
        return tactica::view(guns, [field](const Gun<Vec>& gun) { return gun.problem.*field; });
    };
    const auto out = [&](auto field) {
        return tactica::view(guns, [field](Gun<Vec>& gun) -> auto& { return gun.shot.*field; });
    };
    intercept::BatchSolver<Vec> solver;
    intercept::Batch<Vec> batch{.shooters = in(&Problem::shooter),
                                .targets = in(&Problem::target),
                                .target_velocities = in(&Problem::target_velocity),
                                .speeds = in(&Problem::speed),
                                .directions = out(&Shot::direction),
                                .times = out(&Shot::time),
                                .velocities = out(&Shot::velocity),
                                .points = out(&Shot::point),
                                .time_step = time_step};
    const auto solve = [&] {
        run.record(must(solver.solve(batch, run.executor)).solved);
        for (const Gun<Vec>& gun : guns) record<Vec>(run, gun.shot);
    };
    solve();
    batch.gravities = in(&Problem::gravity);
    solve();
    batch.target_accelerations = in(&Problem::target_acceleration);
    batch.shooter_velocities = in(&Problem::shooter_velocity);
    batch.inheritances = in(&Problem::inheritance);
    batch.muzzle_lengths = in(&Problem::muzzle_length);
    batch.delays = in(&Problem::delay);
    batch.longest_flights = in(&Problem::longest_flight);
    batch.dampings = in(&Problem::damping);
    batch.arc = intercept::Arc::high;
    solve();
}

template <class Vec>
void run_singles(Run& run, const intercept::Problem<Vec>& problem) {
    using T = typename Vec::value_type;
    const auto orbit = [&](T time) {
        Vec position = problem.target;
        position.x += 20 * tactica::math::cos(time);
        position.y += 20 * tactica::math::sin(time);
        return position;
    };
    record(run, intercept::solve(problem));
    for (const auto& shot : intercept::solve_all(problem)) record<Vec>(run, shot);
    record(run, intercept::solve(problem, orbit));
    record(run, intercept::solve_for_time(problem, 2));
    record(run, intercept::solve_for_apex(problem, 150));
    record(run, intercept::solve_for_least_speed(problem));
}

template <class Vec>
void run_duel(Run& run, intercept::Problem<Vec> problem) {
    struct State {
        intercept::Turret<Vec> turret;
        intercept::Gunner<Vec> gunner;
    };
    const auto dt = static_cast<typename Vec::value_type>(0.0625);
    const intercept::Fairness fairness{0.8f, 1.5f, 0.05f, intercept::Fallback::last_solution};
    State state{{.turn_rate = 1}, {.random = tactica::Random(3)}};
    for (int tick = 0; tick < 41; ++tick) {
        if (run.reloads && tick == 20) {
            const State saved = state;
            state = {};
            std::memcpy(static_cast<void*>(&state), &saved, sizeof saved);
        }
        problem.target += problem.target_velocity * dt;
        state.gunner.firing_time += dt;
        const auto tracking = must(intercept::track(problem, state.turret, dt));
        run.record(tracking.is_on_target);
        run.record(tracking.wait);
        run.record(state.turret.facing);
        run.record(must(intercept::aim(problem, fairness, state.gunner)).direction);
    }
}

template <class Vec>
void run_in(Run& run) {
    tactica::Random random(11);
    std::vector<Gun<Vec>> guns(1'301);
    for (Gun<Vec>& gun : guns) gun = draw_gun<Vec>(random);
    run_batches(run, guns);
    for (std::size_t i = 0; i < 61; ++i) run_singles(run, guns[i].problem);
    for (std::size_t i = 0; i < 5; ++i) run_duel(run, guns[i].problem);
}

template <class Vec>
void run_surroundings(Run& run, const intercept::Problem<Vec>& problem) {
    using T = typename Vec::value_type;
    const auto spring = [](const Vec& position, const Vec&, T) { return Vec(position * T(-0.015625)); };
    const auto is_clear = [&](const Vec&, const Vec& to, auto...) {
        return tactica::detail::length(to) > 40;
    };
    const intercept::Surroundings<Vec> around{spring, T(0x1p-9), problem.target_acceleration, is_clear,
                                              8'000};
    const auto shot = intercept::solve_through(problem, around);
    record(run, shot);
    record(run, intercept::solve(problem));
    record(run, intercept::solve_for_apex(problem, 150));
    record(run, intercept::solve_lowest_clear(problem, is_clear));
    if (shot) run.record(must(intercept::position_at(problem, *shot, 1)));
}

template <class Vec>
void run_chase(Run& run, intercept::Problem<Vec> problem, tactica::Random& random) {
    const auto dt = static_cast<typename Vec::value_type>(0.0625);
    intercept::Estimator<Vec> estimator{.sharpest_turn = 1};
    intercept::Mount<Vec> mount{.least_yaw = -2, .least_pitch = -1};
    intercept::Missile<Vec> missile{.velocity = draw_vector<Vec>(random, 60)};
    for (int tick = 0; tick < 24; ++tick) {
        problem.target += problem.target_velocity * dt;
        must(intercept::observe(estimator, Vec(problem.target + draw_vector<Vec>(random, 1)), dt));
        run.record(intercept::path_of(estimator)(1));
        must(intercept::guide(missile, estimator.position, estimator.velocity, dt));
        missile.position += missile.velocity * dt;
        run.record(missile.position);
        const auto tracking = must(intercept::track(problem, mount, dt));
        run.record(tracking.wait);
        run.record(tracking.velocity);
    }
}

template <class Vec>
void run_engine_in(Run& run) {
    tactica::Random random(12);
    std::vector<Gun<Vec>> guns(41);
    for (std::size_t i = 0; i < guns.size(); ++i) {
        guns[i] = draw_gun<Vec>(random);
        intercept::Problem<Vec> problem = guns[i].problem;
        if (i % 2 == 0) problem.time_step = 0.03125f;
        if (i % 3 == 0) problem.damping = 0.125f;
        problem.damping_rule = static_cast<intercept::DampingRule>(random.below(4));
        run_surroundings(run, problem);
        if (i < 3) run_chase(run, problem, random);
    }
    run_batches(run, guns, 0.03125f);
}

} // namespace intercept_scenario

inline void run_intercept(Run& run) {
    intercept_scenario::run_in<glm::vec3>(run);
    intercept_scenario::run_in<glm::dvec2>(run);
}

inline void run_gunnery(Run& run) {
    intercept_scenario::run_engine_in<glm::vec3>(run);
    intercept_scenario::run_engine_in<glm::dvec2>(run);
}

} // namespace determinism
