// The manual's recipe for Jolt, flown by Jolt: single shots, and a battery that lives in EnTT and is aimed on
// Jolt's job system.

#include "tests/portability/jolt/jolt_world.hpp"
#include "tests/support/engine_miss.hpp"

#include <tactica/core/lockstep.hpp>
#include <tactica/core/random.hpp>
#include <tactica/intercept/batch.hpp>

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace {

namespace intercept = tactica::intercept;

constexpr float dt = 1.0f / 60;
constexpr float damping = 0.05f;
/// More than a page of EnTT's storage, and enough for several tasks.
constexpr unsigned gun_count = 1'500;
const glm::vec3 gravity(0, -9.81f, 0);

struct Gun {
    glm::vec3 position = glm::vec3(0), target = glm::vec3(0), target_velocity = glm::vec3(0),
              direction = glm::vec3(0), velocity = glm::vec3(0);
    float time = 0;
};

struct Shell {
    JPH::BodyID body;
    glm::vec3 position;
};

/// A tactica::Executor.
struct JoltExecutor {
    JPH::JobSystem& jobs;
    std::size_t tasks_run = 0;

    void operator()(std::size_t count, const tactica::Task& task) {
        JPH::JobSystem::Barrier* barrier = jobs.CreateBarrier();
        for (std::size_t i = 0; i < count; ++i)
            barrier->AddJob(jobs.CreateJob("tactica", JPH::Color::sGreen, [&task, i] { task(i); }));
        jobs.WaitForJobs(barrier);
        jobs.DestroyBarrier(barrier);
        tasks_run += count;
    }
};

bool expect(bool holds, const char* what, double value) {
    std::printf("%s %s: %g\n", holds ? "ok    " : "FAILED", what, value);
    return holds;
}

void add_guns(entt::registry& registry) {
    tactica::Random random(1);
    const auto draw = [&](float size) {
        return glm::vec3{random.uniform(-size, size), random.uniform(0, size / 4),
                         random.uniform(-size, size)};
    };
    for (unsigned i = 0; i < gun_count; ++i)
        registry.emplace<Gun>(registry.create(), Gun{draw(60), draw(60), draw(9)});
}

/// Says whether every gun got the very shot that a single call gives.
bool aim_guns(entt::registry& registry, JoltExecutor& executor) {
    auto& guns = registry.storage<Gun>();
    const auto field = [&](auto member) {
        return tactica::view(guns.size(), [&guns, member](std::size_t i) -> auto& {
            return guns.get(guns.data()[i]).*member;
        });
    };
    const auto report =
        intercept::BatchSolver<glm::vec3>().solve({.shooters = field(&Gun::position),
                                                   .targets = field(&Gun::target),
                                                   .target_velocities = field(&Gun::target_velocity),
                                                   .speeds = 70.0f,
                                                   .gravities = gravity,
                                                   .dampings = damping,
                                                   .directions = field(&Gun::direction),
                                                   .times = field(&Gun::time),
                                                   .velocities = field(&Gun::velocity),
                                                   .time_step = dt},
                                                  executor);
    return report && std::all_of(guns.begin(), guns.end(), [](const Gun& gun) {
               const auto shot = intercept::solve<glm::vec3>({.shooter = gun.position,
                                                              .target = gun.target,
                                                              .target_velocity = gun.target_velocity,
                                                              .speed = 70,
                                                              .gravity = gravity,
                                                              .damping = damping,
                                                              .time_step = dt});
               return shot && shot->velocity == gun.velocity && shot->time == gun.time;
           });
}

float worst_miss_of_salvo(entt::registry& registry, engines::JoltWorld& world) {
    for (const auto [entity, gun] : registry.view<const Gun>().each())
        registry.emplace<Shell>(entity, world.launch(gun.position, gun.velocity, damping), gun.position);
    float worst = 0;
    for (int tick = 0; !registry.storage<Shell>().empty(); ++tick) {
        world.step(dt);
        for (const auto [entity, shell] : registry.view<Shell>().each()) {
            const Gun& gun = registry.get<Gun>(entity);
            const glm::vec3 before = std::exchange(shell.position, world.position_of(shell.body));
            const float share = gun.time / dt - static_cast<float>(tick);
            if (share > 1) continue;
            worst = std::max(worst, glm::distance(before + (shell.position - before) * share,
                                                  gun.target + gun.target_velocity * gun.time));
            registry.remove<Shell>(entity);
        }
    }
    return worst;
}

} // namespace

int main() {
    bool passes = expect(tactica::lockstep::self_check().has_value(), "lockstep under Jolt's flags, version",
                         tactica::lockstep::version);
    const float miss = engines::worst_miss(engines::fly_in_jolt, intercept::DampingRule::linear);
    passes &= expect(miss < 0.01f, "worst miss in metres", miss);
    const float unstepped = engines::worst_miss(engines::fly_in_jolt, intercept::DampingRule::linear, false);
    passes &= expect(unstepped > 0.5f, "the same with no time_step", unstepped);

    engines::JoltWorld world(gravity, gun_count, 3);
    JoltExecutor executor{world.jobs};
    entt::registry registry;
    add_guns(registry);
    const bool is_same = aim_guns(registry, executor);
    passes &= expect(is_same && executor.tasks_run > 1, "a batch equals single calls, in tasks",
                     static_cast<double>(executor.tasks_run));
    const float salvo = worst_miss_of_salvo(registry, world);
    passes &= expect(salvo < 0.01f, "worst miss of the salvo", salvo);
    return passes ? 0 : 1;
}
