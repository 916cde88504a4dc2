#include "benchmarks/intercept/workload.hpp"

namespace aiming {
namespace {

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

const bench::Timed straight_baseline("intercept/straight/textbook", timing(straight_textbook));
const bench::Timed straight_single("intercept/straight/tactica_single",
                                   timing([](Guns& guns) { one_at_a_time(guns, glm::vec3(0)); },
                                          straight_textbook));
const bench::Timed straight_batch("intercept/straight/tactica_batch",
                                  timing([](Guns& guns) { in_a_batch(guns, {}); }, straight_textbook));
const bench::Timed ballistic_baseline("intercept/ballistic/textbook", timing(ballistic_textbook));
const bench::Timed ballistic_single("intercept/ballistic/tactica_single",
                                    timing([](Guns& guns) { one_at_a_time(guns, earth()); },
                                           ballistic_textbook));
const bench::Timed ballistic_batch("intercept/ballistic/tactica_batch",
                                   timing(ballistic_in_a_batch, ballistic_textbook));
const bench::Timed damped_single("intercept/damped/tactica_single",
                                 timing([](Guns& guns) { one_at_a_time(guns, earth(), 0.1f); }));

const bench::Ratio apart_figure("intercept.batch_apart", "intercept/straight/textbook",
                                "intercept/straight/tactica_batch");
const bench::Ratio ballistic_figure("intercept.ballistic", "intercept/ballistic/textbook",
                                    "intercept/ballistic/tactica_single");
const bench::Ratio ballistic_batch_figure("intercept.ballistic_batch", "intercept/ballistic/textbook",
                                          "intercept/ballistic/tactica_batch");
const bench::Ratio single_figure("intercept.single", "intercept/straight/textbook",
                                 "intercept/straight/tactica_single");
const bench::Nanoseconds damped_figure("intercept.damped_ns", "intercept/damped/tactica_single");

} // namespace
} // namespace aiming
