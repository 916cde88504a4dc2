#include "benchmarks/support/figures.hpp"
#include "textbook.hpp"

#include <tactica/core/random.hpp>
#include <tactica/intercept.hpp>

#include <cstdint>
#include <vector>

namespace {

using namespace tactica;
using textbook::Gun;
using Guns = std::vector<Gun>;

constexpr std::size_t gun_count = 32'768;
const glm::vec3 earth(0, -9.81f, 0);

/// Targets 10 to 300 m off in any direction, at up to 70% of the shot's 20 to 200 m/s. Under gravity about a
/// tenth are out of reach.
Guns make_guns() {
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

void straight_textbook(Guns& guns) {
    for (Gun& gun : guns) textbook::aim_straight(gun);
}

void ballistic_textbook(Guns& guns) {
    for (Gun& gun : guns) textbook::aim_ballistic(gun, earth);
}

void one_at_a_time(Guns& guns, const glm::vec3& gravity, float damping = 0) {
    for (Gun& gun : guns) {
        const auto shot = intercept::solve<glm::vec3>({.shooter = gun.position,
                                                       .target = gun.target,
                                                       .target_velocity = gun.target_velocity,
                                                       .speed = gun.speed,
                                                       .gravity = gravity,
                                                       .damping = damping});
        gun.direction = shot ? shot->direction : glm::vec3(0);
        gun.time = shot ? shot->time : 0;
    }
}

void in_a_batch(Guns& guns, const View<const glm::vec3>& gravities) {
    static intercept::BatchSolver<glm::vec3> solver;
    solver.solve({.shooters = view(guns, &Gun::position),
                  .targets = view(guns, &Gun::target),
                  .target_velocities = view(guns, &Gun::target_velocity),
                  .speeds = view(guns, &Gun::speed),
                  .gravities = gravities,
                  .directions = view(guns, &Gun::direction),
                  .times = view(guns, &Gun::time)});
}

/// The same through callables for the scalars, which keeps each from being copied with the vector beside it.
void in_a_batch_apart(Guns& guns) {
    static intercept::BatchSolver<glm::vec3> solver;
    solver.solve({.shooters = view(guns, &Gun::position),
                  .targets = view(guns, &Gun::target),
                  .target_velocities = view(guns, &Gun::target_velocity),
                  .speeds = view(guns, [](const Gun& gun) { return gun.speed; }),
                  .directions = view(guns, &Gun::direction),
                  .times = view(guns, [](Gun& gun) -> float& { return gun.time; })});
}

bool agree(const Guns& guns, const Guns& others) {
    for (std::size_t i = 0; i < guns.size(); ++i) {
        if (!(std::abs(guns[i].time - others[i].time) <= 1e-3f * others[i].time &&
              glm::distance(guns[i].direction, others[i].direction) <= 1e-3f))
            return false;
    }
    return true;
}

/// Times `aim`, once it has given the answers of `reference`, if there is one.
bench::Body timing(void (*aim)(Guns&), void (*reference)(Guns&) = nullptr) {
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

const bench::Timed straight_baseline("intercept/straight/textbook", timing(straight_textbook));
const bench::Timed straight_single("intercept/straight/tactica_single",
                                   timing([](Guns& guns) { one_at_a_time(guns, glm::vec3(0)); },
                                          straight_textbook));
const bench::Timed straight_batch("intercept/straight/tactica_batch",
                                  timing([](Guns& guns) { in_a_batch(guns, {}); }, straight_textbook));
const bench::Timed apart_batch("intercept/straight/tactica_apart",
                               timing(in_a_batch_apart, straight_textbook));
const bench::Timed ballistic_baseline("intercept/ballistic/textbook", timing(ballistic_textbook));
const bench::Timed ballistic_single("intercept/ballistic/tactica_single",
                                    timing([](Guns& guns) { one_at_a_time(guns, earth); },
                                           ballistic_textbook));
const bench::Timed ballistic_batch("intercept/ballistic/tactica_batch",
                                   timing([](Guns& guns) { in_a_batch(guns, earth); }, ballistic_textbook));
const bench::Timed damped_single("intercept/damped/tactica_single",
                                 timing([](Guns& guns) { one_at_a_time(guns, earth, 0.1f); }));

const bench::Ratio batch_figure("intercept.batch", "intercept/straight/textbook",
                                "intercept/straight/tactica_batch");
const bench::Ratio apart_figure("intercept.batch_apart", "intercept/straight/textbook",
                                "intercept/straight/tactica_apart");
const bench::Ratio ballistic_figure("intercept.ballistic", "intercept/ballistic/textbook",
                                    "intercept/ballistic/tactica_single");
const bench::Ratio ballistic_batch_figure("intercept.ballistic_batch", "intercept/ballistic/textbook",
                                          "intercept/ballistic/tactica_batch");
const bench::Ratio single_figure("intercept.single", "intercept/straight/textbook",
                                 "intercept/straight/tactica_single");
const bench::Nanoseconds damped_figure("intercept.damped_ns", "intercept/damped/tactica_single");

} // namespace
