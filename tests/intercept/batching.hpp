#pragma once

#include "flying.hpp"

#include <cstdint>
#include <vector>

namespace batching {

/// Which fields a batch is given.
struct Fields {
    bool gravity = true;
    bool extras = true;
};

template <class Vec>
struct Entity : intercept::Problem<Vec> {
    intercept::Shot<Vec> shot{};
    std::uint8_t is_solved = 2;
};

/// Views of `entities`, whose fields that are left out are set to their defaults.
template <class Vec>
intercept::Batch<Vec> batch_of(std::vector<Entity<Vec>>& entities, Fields fields, intercept::Arc arc) {
    using Problem = intercept::Problem<Vec>;
    using Shot = intercept::Shot<Vec>;
    using tactica::view;
    for (Problem& problem : entities) {
        if (!fields.extras)
            problem = {problem.shooter, problem.target, problem.target_velocity, problem.speed,
                       problem.gravity};
        if (!fields.gravity) problem.gravity = problem.target_acceleration = Vec(0);
        problem.arc = arc;
    }
    const auto out = [&](auto field) {
        return view(entities, [field](Entity<Vec>& entity) -> auto& { return entity.shot.*field; });
    };
    intercept::Batch<Vec> batch{.shooters = view(entities, &Problem::shooter),
                                .targets = view(entities, &Problem::target),
                                .target_velocities = view(entities, &Problem::target_velocity),
                                .speeds = view(entities, &Problem::speed),
                                .arc = arc,
                                .directions = out(&Shot::direction),
                                .times = out(&Shot::time),
                                .velocities = out(&Shot::velocity),
                                .points = out(&Shot::point),
                                .solved = view(entities, &Entity<Vec>::is_solved)};
    if (fields.gravity) batch.gravities = view(entities, &Problem::gravity);
    if (!fields.extras) return batch;
    if (fields.gravity) batch.target_accelerations = view(entities, &Problem::target_acceleration);
    batch.shooter_velocities = view(entities, &Problem::shooter_velocity);
    batch.inheritances = view(entities, &Problem::inheritance);
    batch.muzzle_lengths = view(entities, &Problem::muzzle_length);
    batch.delays = view(entities, &Problem::delay);
    batch.longest_flights = view(entities, &Problem::longest_flight);
    batch.dampings = view(entities, &Problem::damping);
    return batch;
}

/// Checks that every kind of batch gives just what single solves give, and leaves refused entities alone.
template <class Vec>
void check_against_singles(const std::vector<intercept::Problem<Vec>>& problems) {
    const intercept::Shot<Vec> untouched{Vec(7), Vec(7), 7, Vec(7)};
    intercept::BatchSolver<Vec> solver;
    for (int kind = 0; kind < 8; ++kind) {
        std::vector<Entity<Vec>> entities;
        entities.reserve(problems.size());
        for (const auto& problem : problems) entities.push_back({problem, untouched});
        const auto batch = batch_of(entities, {kind % 2 == 0, kind % 4 < 2},
                                    kind < 4 ? intercept::Arc::low : intercept::Arc::high);
        const intercept::Report report = support::must(solver.solve(batch, support::ShuffledExecutor{}));
        intercept::Report expected;
        for (const Entity<Vec>& entity : entities) {
            const auto shot = intercept::solve<Vec>(entity);
            const bool is_valid = intercept::validate<Vec>(entity).has_value();
            expected.solved += shot ? 1U : 0U;
            expected.skipped += is_valid ? 0U : 1U;
            CHECK(entity.is_solved == (shot ? 1 : 0));
            CHECK(
                flying::are_equal(entity.shot, shot.value_or(is_valid ? intercept::Shot<Vec>{} : untouched)));
        }
        CHECK(report.solved == expected.solved);
        CHECK(report.skipped == expected.skipped);
    }
}

} // namespace batching
