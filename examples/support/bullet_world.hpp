#pragma once

// The least of Bullet that flies shells: a world, and spheres in it.

#include <btBulletDynamicsCommon.h>
#include <glm/vec3.hpp>

namespace example {

[[nodiscard]] inline btVector3 to_bullet(const glm::vec3& v) {
    return {v.x, v.y, v.z};
}

[[nodiscard]] inline glm::vec3 to_glm(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

struct BulletWorld {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broad_phase, &solver, &configuration};

    explicit BulletWorld(const glm::vec3& gravity) { dynamics.setGravity(to_bullet(gravity)); }

    /// Exactly one step, with none of Bullet's own substeps or interpolation.
    void step(float dt) { dynamics.stepSimulation(dt, 0); }
};

/// A body that is in the world for as long as it lives. With no mass it is static.
class BulletSphere {
    btDiscreteDynamicsWorld& dynamics_;
    btSphereShape shape_;

public:
    btRigidBody body;

    BulletSphere(BulletWorld& world, const glm::vec3& centre, float radius, float mass)
        : dynamics_(world.dynamics), shape_(radius), body(mass, nullptr, &shape_) {
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), to_bullet(centre)));
        body.setActivationState(DISABLE_DEACTIVATION);
        dynamics_.addRigidBody(&body);
    }
    BulletSphere(const BulletSphere&) = delete;
    BulletSphere& operator=(const BulletSphere&) = delete;
    ~BulletSphere() { dynamics_.removeRigidBody(&body); }

    [[nodiscard]] glm::vec3 position() const { return to_glm(body.getCenterOfMassPosition()); }
    [[nodiscard]] glm::vec3 velocity() const { return to_glm(body.getLinearVelocity()); }
};

} // namespace example
