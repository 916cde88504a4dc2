#pragma once

// Five fighters: a leader that circles the planetoid, and four that hold slots beside it. Their engines
// cancel gravity, and their shields take any number of hits.

#include "examples/flak/sky.hpp"

#include <tactica/boids/steering.hpp>

#include <glm/geometric.hpp>

#include <cmath>
#include <utility>
#include <vector>

namespace flak {

inline constexpr float fighter_radius = 1.5f;

struct Fighter {
    tactica::boids::Agent<vec3> agent{.top_speed = 42,
                                      .top_acceleration = 40,
                                      .clearance = 4,
                                      .look_ahead = 1,
                                      .least_speed = 12,
                                      .turn_rate = 1.6f};
    tactica::boids::Slot<vec3> slot{.up = {0, 0, 1}};
    float since_hit = 9;
    bool is_in_rock = false;
};

struct Wing {
    /// The leader is last, since the others must steer before it moves.
    std::vector<Fighter> fighters;
    int crashes = 0;

    Wing() {
        for (const float place : {-2.0f, -1.0f, 1.0f, 2.0f, 0.0f}) {
            Fighter& fighter = fighters.emplace_back();
            fighter.slot.offset = {-8 * std::abs(place), 9 * place, 0};
            fighter.agent.position = {235 - fighter.slot.offset.y, fighter.slot.offset.x, 0};
            fighter.agent.velocity = {0, 28, 0};
        }
        fighters.back().agent.top_speed = 28;
        fighters.back().agent.top_acceleration = 25;
        fighters.back().agent.turn_rate = 0.8f;
    }

    tactica::Result<> fly(const Sky& sky) {
        namespace boids = tactica::boids;
        const boids::Agent<vec3>& leader = fighters.back().agent;
        const float ahead = tactica::math::atan2(leader.position.y, leader.position.x) + 0.4f;
        for (Fighter& fighter : fighters) {
            const vec3 wish =
                &fighter.agent == &leader
                    ? boids::seek(leader, on_ring(ahead, 170, 25 * tactica::math::sin(2 * ahead)))
                    : boids::hold_slot(fighter.agent, leader, fighter.slot, dt);
            if (const auto moved =
                    boids::advance(fighter.agent, wish + 3.0f * boids::avoid(fighter.agent, sky.spheres), dt);
                !moved)
                return moved;
            fighter.since_hit += dt;
            count_crash(fighter, sky);
        }
        return {};
    }

private:
    void count_crash(Fighter& fighter, const Sky& sky) {
        const bool was_in_rock = std::exchange(fighter.is_in_rock, false);
        for (const Sphere& sphere : sky.spheres)
            fighter.is_in_rock |=
                glm::distance(sphere.centre, fighter.agent.position) < sphere.radius + fighter_radius;
        if (fighter.is_in_rock && !was_in_rock) ++crashes;
    }
};

} // namespace flak
