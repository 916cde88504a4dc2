#pragma once

// A planetoid, its moon and some rocks: what pulls at shells, and what is in everyone's way.

#include "examples/support/bullet_world.hpp"

#include <tactica/boids/surroundings.hpp>
#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>
#include <tactica/gravity/field.hpp>

#include <cstddef>
#include <deque>
#include <numbers>
#include <vector>

namespace flak {

using glm::vec3;
using Sphere = tactica::boids::Sphere<vec3>;

inline constexpr float dt = 1.0f / 60;
inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
inline constexpr float planetoid_radius = 30;

/// The moon's orbit lies in the plane of x and y.
[[nodiscard]] inline vec3 on_ring(float angle, float radius, float height) {
    return {radius * tactica::math::cos(angle), radius * tactica::math::sin(angle), height};
}

class Sky {
public:
    static constexpr std::size_t moon = 1;

    example::BulletWorld physics{vec3(0)};
    tactica::gravity::Field<vec3> field = *tactica::gravity::Field<vec3>::create(
        {.point_masses = {{.strength = 70'000, .solid_radius = planetoid_radius},
                          {.centre = {0, 95, 0},
                           .strength = 40'000,
                           .solid_radius = 14,
                           .motion = {.angular_velocity = {0, 0, -0.16f}}}}});
    /// The planetoid, the moon, and then the rocks.
    std::vector<Sphere> spheres;

    Sky(int rocks, tactica::Random& random) {
        for (const auto& mass : field.settings().point_masses)
            spheres.push_back({mass.centre, mass.solid_radius});
        for (int i = 0; i < rocks; ++i) {
            const float angle =
                (static_cast<float>(i) + random.uniform(0, 0.6f)) * full_turn / static_cast<float>(rocks);
            const float distance = random.uniform(125, 200);
            const float height = random.uniform(-30, 30);
            spheres.push_back({on_ring(angle, distance, height), random.uniform(4, 9)});
        }
        for (const Sphere& sphere : spheres)
            bodies_.emplace_back(physics, sphere.centre, sphere.radius, 0.0f);
        bodies_[moon].body.getBroadphaseHandle()->m_collisionFilterGroup = btBroadphaseProxy::KinematicFilter;
    }

    void move_moon(float now) {
        const auto state = *field.source_at(tactica::gravity::SourceKind::point_mass, moon, now);
        spheres[moon].centre = state.position;
        spheres[moon].velocity = state.velocity;
        bodies_[moon].body.getWorldTransform().setOrigin(example::to_bullet(state.position));
    }

    /// The field knows where the moon will be, and Bullet's raycast finds what stands still.
    [[nodiscard]] bool is_clear(const vec3& from, const vec3& to, float time) const {
        if (field.first_impact({from}, {to}, 0, 1, time)) return false;
        btCollisionWorld::ClosestRayResultCallback ray(example::to_bullet(from), example::to_bullet(to));
        ray.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
        physics.dynamics.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        return !ray.hasHit();
    }

private:
    std::deque<example::BulletSphere> bodies_;
};

} // namespace flak
