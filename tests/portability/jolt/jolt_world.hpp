#pragma once

// The least of Jolt that flies shells, which pass through one another.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <glm/vec3.hpp>

namespace engines {

/// Jolt's global set-up, done once however many are made.
struct JoltLibrary {
    JoltLibrary() {
        if (JPH::Factory::sInstance != nullptr) return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
};

class JoltWorld : JoltLibrary {
public:
    JPH::JobSystemThreadPool jobs;

    JoltWorld(const glm::vec3& gravity, unsigned most_shells, int threads)
        : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads) {
        layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        physics_.Init(most_shells, 0, 1024, 1024, layers_, broad_filter_, pair_filter_);
        physics_.SetGravity({gravity.x, gravity.y, gravity.z});
    }

    JPH::BodyID launch(const glm::vec3& from, const glm::vec3& velocity, float damping) {
        JPH::BodyCreationSettings shell(new JPH::SphereShape(0.1f), {from.x, from.y, from.z},
                                        JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, 0);
        shell.mLinearVelocity = {velocity.x, velocity.y, velocity.z};
        shell.mLinearDamping = damping;
        shell.mAllowSleeping = false;
        return physics_.GetBodyInterface().CreateAndAddBody(shell, JPH::EActivation::Activate);
    }

    void step(float dt) { physics_.Update(dt, 1, &scratch_, &jobs); }

    [[nodiscard]] glm::vec3 position_of(JPH::BodyID shell) const {
        const JPH::RVec3 position = physics_.GetBodyInterface().GetPosition(shell);
        return {position.GetX(), position.GetY(), position.GetZ()};
    }

private:
    JPH::TempAllocatorMalloc scratch_;
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
    JPH::ObjectLayerPairFilterTable pair_filter_{1};
    JPH::PhysicsSystem physics_;
};

} // namespace engines
