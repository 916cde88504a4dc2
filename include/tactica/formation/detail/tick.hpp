#pragma once

#include <tactica/formation/detail/formation_data.hpp>
#include <tactica/formation/detail/memory.hpp>
#include <tactica/formation/detail/plan/corridor_builder.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// One step of one formation that has a member present.
struct Tick {
    FormationData& formation;
    Scratch& scratch;
    const Terrain& terrain;
    /// Seconds; 0 in a pause.
    float dt = 0;
    /// 1 over `dt`, or 0.
    float rate = 0;
    /// The formation's full speed, and what its slowest member may run at to catch up.
    float speed = 0;
    float catch_up_speed = 0;
    GroundColumns& velocities;
    GroundColumns& facings;

    void set_velocity(const Member& member, glm::vec2 value) const noexcept {
        velocities.set(member.body.row, value);
    }

    void set_facing(const Member& member, glm::vec2 value) const noexcept {
        facings.set(member.body.row, value);
    }

    [[nodiscard]] float top_speed_of(const Member& member) const noexcept {
        return member.body.speed > 0 ? (std::max)(member.body.speed, catch_up_speed) : 0;
    }

    /// Whether a member may walk straight there, or must ask for a path.
    [[nodiscard]] bool is_direct(glm::vec2 from, glm::vec2 to) const {
        return CostlyGround(terrain, formation.unit_width()).is_direct(from, to);
    }

    /// For the slots as they are now.
    [[nodiscard]] CorridorBuilder corridor_builder() const noexcept {
        return {formation.corridor,
                formation.extent(),
                formation.settings.split_size,
                formation.traffic.passing.side_room,
                terrain,
                scratch.probe};
    }
};

} // namespace TACTICA_NAMESPACE::formation::detail
