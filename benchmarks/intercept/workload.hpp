#pragma once

#include "benchmarks/intercept/gun.hpp"
#include "benchmarks/support/figures.hpp"

#include <tactica/core/random.hpp>
#include <tactica/intercept.hpp>

#include <glm/geometric.hpp>

#include <cstdint>

namespace aiming {

using namespace tactica;

inline constexpr std::size_t gun_count = 32'768;

/// Targets 10 to 300 m off in any direction, at up to 70% of the shot's 20 to 200 m/s. Under gravity about a
/// tenth are out of reach.
inline Guns make_guns() {
    Random random(8);
    const auto vector_up_to = [&](float least, float most) {
        glm::vec3 v(0);
        for (int axis = 0; axis < 3; ++axis) v[axis] = random.normal();
        return glm::normalize(v) * random.uniform(least, most);
    };
    Guns guns(gun_count);
    for (Gun& gun : guns) {
        gun.speed = random.uniform(20, 200);
        gun.position = vector_up_to(0, 100);
        gun.target = gun.position + vector_up_to(10, 300);
        gun.target_velocity = vector_up_to(0, 0.7f * gun.speed);
    }
    return guns;
}

inline void in_a_batch(Guns& guns, const View<const glm::vec3>& gravities) {
    static intercept::BatchSolver<glm::vec3> solver;
    solver.solve({.shooters = view(guns, &Gun::position),
                  .targets = view(guns, &Gun::target),
                  .target_velocities = view(guns, &Gun::target_velocity),
                  .speeds = view(guns, &Gun::speed),
                  .gravities = gravities,
                  .directions = view(guns, &Gun::direction),
                  .times = view(guns, &Gun::time)});
}

inline bool agree(const Guns& guns, const Guns& others) {
    for (std::size_t i = 0; i < guns.size(); ++i) {
        if (!(std::abs(guns[i].time - others[i].time) <= 1e-3f * others[i].time &&
              glm::distance(guns[i].direction, others[i].direction) <= 1e-3f))
            return false;
    }
    return true;
}

/// Times `aim`, once it has given the answers of `reference`, if there is one.
inline bench::Body timing(void (*aim)(Guns&), void (*reference)(Guns&) = nullptr) {
    return [=](benchmark::State& state) {
        Guns guns = make_guns();
        if (reference != nullptr) {
            Guns expected = guns;
            reference(expected);
            aim(guns);
            if (!bench::require(state, agree(guns, expected), "the baseline gives other shots")) return;
        }
        for ([[maybe_unused]] const auto turn : state) {
            aim(guns);
            benchmark::DoNotOptimize(guns.data());
            benchmark::ClobberMemory();
        }
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(guns.size()));
    };
}

inline void ballistic_in_a_batch(Guns& guns) {
    in_a_batch(guns, earth());
}

} // namespace aiming
