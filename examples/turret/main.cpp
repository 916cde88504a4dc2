// Four guns fire at one drone: a perfect gun, and one for each way of being fair. A mortar shells a truck.

#include "drawing.hpp"
#include "examples/support/arguments.hpp"
#include "range.hpp"

#include <tactica/intercept.hpp>

#include <glm/geometric.hpp>

#include <cmath>
#include <cstdio>
#include <vector>

namespace {

using namespace range;
namespace intercept = tactica::intercept;

constexpr float bullet_speed = 50;
constexpr int ticks_per_bullet = 8;

/// Starts a pass across the field of fire, from the side where the last one ended.
void begin_pass(World& world, tactica::Random& random) {
    const float side = world.drone.position.x > 0 ? 1.0f : -1.0f;
    const float range = random.uniform(18, 36);
    const float speed = random.uniform(4, 11);
    world.drone = {.position = {side * (field_of_fire - 2), range}, .velocity = {-side * speed, 0}};
    for (Booth& booth : world.booths) {
        booth.gunner.firing_time = 0;
        booth.bullets.clear();
    }
}

/// Moves the shots, and counts those that hit or are spent.
void fly(std::vector<Body>& shots, glm::vec2 gravity, const Body& target, float radius, auto& score) {
    score.since_hit += dt;
    for (Body& shot : shots) {
        shot.position += (shot.velocity + gravity * (dt / 2)) * dt;
        shot.velocity += gravity * dt;
        shot.life -= dt;
        if (glm::distance(shot.position, target.position) < radius) {
            shot.life = 0;
            score.since_hit = 0;
            ++score.hits;
        }
    }
    score.spent += static_cast<int>(std::erase_if(shots, [](const Body& shot) { return shot.life <= 0; }));
}

tactica::Result<> work_gun(Booth& booth, const Body& drone, bool is_loaded) {
    fly(booth.bullets, glm::vec2(0), drone, drone_radius, booth);
    booth.gunner.firing_time += dt;
    if (!is_loaded) return {};

    const intercept::Problem<glm::vec2> problem{
        .target = drone.position, .target_velocity = drone.velocity, .speed = bullet_speed};
    const auto aim = intercept::aim(problem, booth.fairness, booth.gunner);
    if (!aim) return aim.error();
    booth.facing = aim->direction;
    const float life = (drone.position.y + 5) / (bullet_speed * aim->direction.y);
    if (aim->fires) booth.bullets.push_back({.velocity = aim->direction * bullet_speed, .life = life});
    return {};
}

tactica::Result<> work_mortar(Mortar& mortar, const Body& truck) {
    intercept::Problem<glm::vec2>& problem = mortar.problem;
    fly(mortar.shells, problem.gravity, truck, 1, mortar);
    problem.target = truck.position;
    problem.target_velocity = truck.velocity;
    const auto tracking = intercept::track(problem, mortar.turret, dt);
    if (!tracking) return tracking.error();
    mortar.reloading -= dt;
    if (!tracking->is_on_target || mortar.reloading > 0) return {};

    mortar.shells.push_back({tracking->muzzle, tracking->velocity, tracking->shot->time + 0.1f});
    mortar.reloading = 2;
    problem.arc = problem.arc == intercept::Arc::low ? intercept::Arc::high : intercept::Arc::low;
    return {};
}

tactica::Result<> step(World& world, int tick, tactica::Random& random) {
    world.drone.position += world.drone.velocity * dt;
    world.truck.position += world.truck.velocity * dt;
    if (tick == 0 || std::abs(world.drone.position.x) > field_of_fire - 2) begin_pass(world, random);
    for (Booth& booth : world.booths) {
        if (const auto worked = work_gun(booth, world.drone, tick % ticks_per_bullet == 0); !worked)
            return worked;
    }
    return work_mortar(world.mortar, world.truck);
}

} // namespace

int main(int argc, char** argv) {
    float seconds = 40;
    float accuracy = 0.65f;
    float honing_time = 4;
    float spread = 0.07f;
    example::Arguments arguments("turret", "Three ways to aim fairly, and a mortar's two arcs.");
    arguments.number("--seconds", seconds, 1, 300, "how long to run");
    arguments.number("--accuracy", accuracy, 0, 1, "the second gun's share of the full lead");
    arguments.number("--honing", honing_time, 0, 60, "seconds that the third gun takes to hone in");
    arguments.number("--spread", spread, 0, 0.4f, "radians that the fourth gun's shots may stray");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    tactica::Random random(arguments.seed);
    World world;
    world.truck = {.position = {230, 0}, .velocity = {-std::fmin(150 / seconds, 8.0f), 0}};
    world.booths = {{"perfect", {}},
                    {"accuracy", {.accuracy = accuracy}},
                    {"honing", {.honing_time = honing_time}},
                    {"spread", {.spread = spread}, {.random = tactica::Random(arguments.seed, 1)}}};

    Recorder recorder;
    for (int tick = 0; static_cast<float>(tick) * dt < seconds; ++tick) {
        if (const auto stepped = step(world, tick, random); !stepped)
            return arguments.refuse(stepped.error().message);
        if (tick % 2 == 0) recorder.record(static_cast<float>(tick) * dt, world);
    }

    for (const Booth& booth : world.booths)
        std::printf("%-8s hit with %3d of %3d shots (%d%%)\n", booth.name.c_str(), booth.hits, booth.spent,
                    booth.hit_percent());
    std::printf("mortar   hit with %3d of %3d shells\n", world.mortar.hits, world.mortar.spent);
    const auto saved = recorder.replay.save(arguments.out);
    return saved ? 0 : arguments.refuse(saved.error().message);
}
