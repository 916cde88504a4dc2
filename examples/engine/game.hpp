#pragma once

// All the code that joins the engine to Tactica.

#include "examples/engine/engine.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>

namespace game {

inline constexpr float centimetres_per_metre = 100;
inline constexpr float dt = 1.0f / 20;

/// What changes as the game runs.
struct World {
    engine::Pool actors;
    std::vector<tactica::formation::Formation> companies;
    tactica::Random luck;
    int tick = 0;
};

/// What is built from the level, and scratch memory. None of it needs saving.
struct Systems {
    tactica::navigation::Pathfinder finder;
    tactica::avoidance::Walls walls;
    tactica::avoidance::Crowd crowd;
    tactica::formation::Stepper stepper{};
};

/// One member of every actor in the pool.
template <class Member>
auto field(engine::Pool& pool, Member engine::Actor::* member) {
    return tactica::view(pool.size(), [&pool, member](std::size_t i) -> Member& { return pool[i].*member; });
}

inline tactica::Result<> advance(World& world, Systems& systems, engine::JobSystem& jobs) {
    using engine::Actor;
    engine::Pool& actors = world.actors;
    const auto ground = [&](engine::Vector Actor::* member) { return tactica::on_xy(field(actors, member)); };
    const auto executor = [&](std::size_t count, const tactica::Task& task) {
        jobs.parallel_for(count, task);
    };

    const auto marched = systems.stepper.step(world.companies,
                                              {.ids = field(actors, &Actor::id),
                                               .positions = ground(&Actor::location),
                                               .radii = field(actors, &Actor::radius),
                                               .speeds = field(actors, &Actor::speed),
                                               .wanted_velocities = ground(&Actor::wanted_velocity),
                                               .facings = ground(&Actor::forward)},
                                              dt, systems.finder);
    if (!marched) return marched.error();

    const auto avoided = systems.crowd.step({.positions = ground(&Actor::location),
                                             .velocities = ground(&Actor::velocity),
                                             .wanted_velocities = ground(&Actor::wanted_velocity),
                                             .radii = field(actors, &Actor::radius),
                                             .top_speeds = 4 * centimetres_per_metre},
                                            dt, systems.walls, executor);
    if (!avoided) return avoided.error();

    for (std::size_t i = 0; i < actors.size(); ++i) {
        actors[i].location.X += actors[i].velocity.X * dt;
        actors[i].location.Y += actors[i].velocity.Y * dt;
    }
    // A formation needs no word of a death: it sees that the id is gone.
    const bool is_under_fire = world.tick >= 100 && world.tick < 400;
    if (is_under_fire && world.luck.chance(0.1f)) {
        actors.remove(world.luck.below(static_cast<std::uint32_t>(actors.size())));
    }
    ++world.tick;
    return {};
}

/// A saved game. For a rollback within one process, a copy of the World would do.
struct Save {
    engine::Pool actors;
    std::vector<std::vector<std::byte>> companies;
    tactica::Random::State luck;
    int tick = 0;

    bool operator==(const Save&) const = default;
};

inline Save save(const World& world) {
    Save saved{world.actors, {}, world.luck.state(), world.tick};
    for (const auto& company : world.companies) company.save(saved.companies.emplace_back());
    return saved;
}

inline tactica::Result<World> load(const Save& saved) {
    World world{saved.actors, {}, tactica::Random(saved.luck), saved.tick};
    for (const auto& bytes : saved.companies) {
        const auto company = tactica::formation::Formation::load(bytes);
        if (!company) return company.error();
        world.companies.push_back(*company);
    }
    return world;
}

} // namespace game
