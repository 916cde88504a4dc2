#pragma once

// Guns on the planetoid. Each sees one fighter through a noisy radar, turns its mount, and hands its shells
// to Bullet.

#include "examples/flak/wing.hpp"

#include <tactica/intercept.hpp>

#include <cstddef>
#include <list>
#include <optional>
#include <vector>

namespace flak {

namespace intercept = tactica::intercept;

inline constexpr float shell_speed = 105;
inline constexpr float shell_damping = 0.05f;
inline constexpr float barrel_length = 6;
/// A shell bursts this near a fighter.
inline constexpr float fuse_radius = 3;
inline constexpr float radar_noise = 0.15f;

struct Gun {
    vec3 position;
    intercept::Mount<vec3> mount;
    intercept::Estimator<vec3> estimator{.noise = radar_noise, .agility = 1, .sharpest_turn = 1};
    vec3 barrel = vec3(0);
    float reloading = 0;
};

struct Shell {
    example::BulletSphere sphere;
    float life;
    std::vector<vec3> trail;

    Shell(Sky& sky, const intercept::Tracking<vec3>& tracking)
        : sphere(sky.physics, tracking.muzzle, 0.2f, 1), life(tracking.shot->time + 0.3f),
          trail{tracking.muzzle} {
        sphere.body.setLinearVelocity(example::to_bullet(tracking.velocity));
        sphere.body.setDamping(shell_damping, 0);
    }
};

class Battery {
public:
    std::vector<Gun> guns;
    std::list<Shell> shells;
    int spent = 0;
    int hits = 0;

    /// Without `allows_for_gravity`, the guns aim as if shells flew straight.
    explicit Battery(bool allows_for_gravity) : allows_for_gravity_(allows_for_gravity) {
        for (int i = 0; i < 5; ++i) {
            const vec3 up = on_ring(static_cast<float>(i) * full_turn / 5, 1, 0);
            guns.push_back({up * (planetoid_radius + 2),
                            {.forward = {0, 0, 1},
                             .up = up,
                             .yaw_rate = 1.5f,
                             .pitch_rate = 1,
                             .least_pitch = 0.1f,
                             .tolerance = 0.004f}});
        }
    }

    tactica::Result<> aim_and_fire(Sky& sky, const Wing& wing, float now, tactica::Random& random) {
        for (std::size_t i = 0; i < guns.size(); ++i) {
            const auto seen = intercept::observe(guns[i].estimator, sighting(wing.fighters[i], random), dt);
            if (const auto worked = seen ? work(guns[i], sky, now) : seen; !worked) return worked;
        }
        return {};
    }

    /// The field acts on each shell as a force, and Bullet does the rest.
    void fly_shells(Sky& sky, float now) {
        for (Shell& shell : shells)
            shell.sphere.body.applyCentralForce(
                example::to_bullet(sky.field(shell.sphere.position(), vec3(0), now)));
        sky.physics.step(dt);
    }

    void burst_shells(Sky& sky, Wing& wing) {
        for (Shell& shell : shells) {
            shell.trail.push_back(shell.sphere.position());
            shell.life = has_struck(shell, sky) ? 0 : shell.life - dt;
            for (Fighter& fighter : wing.fighters) {
                if (shell.life <= 0 ||
                    glm::distance(shell.trail.back(), fighter.agent.position) > fuse_radius)
                    continue;
                shell.life = fighter.since_hit = 0;
                ++hits;
            }
        }
        spent += static_cast<int>(shells.remove_if([](const Shell& shell) { return shell.life <= 0; }));
    }

private:
    /// About 20 a second, at uneven times.
    static std::optional<vec3> sighting(const Fighter& fighter, tactica::Random& random) {
        if (!random.chance(20 * dt)) return std::nullopt;
        vec3 position = fighter.agent.position;
        for (int axis = 0; axis < 3; ++axis) position[axis] += radar_noise * random.normal();
        return position;
    }

    static bool has_struck(const Shell& shell, Sky& sky) {
        for (int i = 0; i < sky.physics.dispatcher.getNumManifolds(); ++i) {
            const btPersistentManifold& pair = *sky.physics.dispatcher.getManifoldByIndexInternal(i);
            if (pair.getNumContacts() > 0 &&
                (pair.getBody0() == &shell.sphere.body || pair.getBody1() == &shell.sphere.body))
                return true;
        }
        return false;
    }

    tactica::Result<> work(Gun& gun, Sky& sky, float now) {
        const intercept::Problem<vec3> problem{.shooter = gun.position,
                                               .speed = shell_speed,
                                               .muzzle_length = barrel_length,
                                               .longest_flight = 3,
                                               .damping = shell_damping,
                                               .time_step = dt,
                                               .damping_rule = intercept::DampingRule::power};
        const auto is_clear = [&sky](const vec3& from, const vec3& to, float time) {
            return sky.is_clear(from, to, time);
        };
        intercept::Surroundings<vec3> surroundings{.is_clear = is_clear, .budget = 3'000, .time = now};
        if (allows_for_gravity_) surroundings.acceleration = sky.field;
        // A search for a shot that does not exist takes the whole budget, so below the horizon it only turns.
        if (glm::dot(gun.estimator.position - gun.position, gun.mount.up) < 0) surroundings.budget = 1;
        const auto tracking =
            intercept::track(problem, intercept::path_of(gun.estimator), surroundings, gun.mount, dt);
        if (!tracking) return tracking.error();
        gun.barrel = tracking->direction;
        gun.reloading -= dt;
        if (!tracking->is_on_target || gun.reloading > 0 || gun.estimator.sightings < 20) return {};
        shells.emplace_back(sky, *tracking);
        gun.reloading = 0.7f;
        return {};
    }

    bool allows_for_gravity_;
};

} // namespace flak
