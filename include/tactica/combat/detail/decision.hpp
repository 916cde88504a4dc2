#pragma once

// What the units of one team decide, step by step, and how that goes into the columns.

#include <tactica/combat/detail/roster.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// A way to move that is not straight at the target: round a wall, to a place, or behind a friend.
struct Steering {
    glm::vec2 heading = glm::vec2(0); ///< A unit vector, or zero if the unit is not steered.
    float distance = 0;               ///< How far it may go that way; 0 to wait.

    [[nodiscard]] bool is_given() const noexcept { return heading != glm::vec2(0); }
};

/// Four bytes, so that it is returned in a register beside a velocity.
enum class Stance : std::uint32_t { keeps_formation, advances, withdraws, holds_ground };

struct Move {
    glm::vec2 velocity = glm::vec2(0);
    Stance stance = Stance::advances;
};

/// Only units that are near an enemy or under orders have one. `target` and `victim` are ordinals.
struct Decision {
    std::uint32_t ordinal = nobody;
    std::uint32_t group = 0; ///< Among those of its team.
    std::uint32_t target = nobody;
    /// Whom it fires at now.
    std::uint32_t victim = nobody;
    Steering steering{};
    Move move{.stance = Stance::keeps_formation};
    /// Zero leaves it as it is.
    glm::vec2 facing = glm::vec2(0);
    /// Whether its target is the one that the player forced.
    bool is_forced = false;
    /// Whether it was, even if the unit has turned on another. That frees it from its leash.
    bool has_orders = false;
    /// Whether it has turned from the target that it chose or was given to another.
    bool has_turned = false;
    /// Whether it selects by `TargetSelection::focus`, and so after the others.
    bool selects_last = false;

    void turn_on(std::uint32_t enemy) noexcept {
        target = enemy;
        is_forced = false;
        has_turned = true;
    }
};

/// Writes what holds for a unit that decides nothing.
inline void clear_outputs(CombatColumns& arms) noexcept {
    std::fill(arms.targets.begin(), arms.targets.end(), no_target);
    std::fill(arms.firing_at.begin(), arms.firing_at.end(), nobody);
    std::fill(arms.keeps_formation.begin(), arms.keeps_formation.end(), std::uint8_t{1});
    std::fill(arms.keeps_facing.begin(), arms.keeps_facing.end(), std::uint8_t{1});
    std::fill(arms.holds_ground.begin(), arms.holds_ground.end(), std::uint8_t{0});
    if (arms.has_routes) std::fill(arms.routes.begin(), arms.routes.end(), Route{});
}

inline void write_outputs(std::span<const Decision> decisions, const IdOrder& order, UnitColumns& units,
                          CombatColumns& arms, Report& report) noexcept {
    for (const Decision& decision : decisions) {
        if (decision.target == nobody) continue;
        const std::uint32_t i = order.index_of(decision.ordinal);
        ++report.fighting;
        arms.targets[i] = order.id_of(decision.target);
        if (decision.victim != nobody) {
            ++report.firing;
            arms.firing_at[i] = order.index_of(decision.victim);
        }
        if (decision.move.stance != Stance::keeps_formation) {
            arms.keeps_formation[i] = 0;
            units.wanted_velocities.set(i, decision.move.velocity);
        }
        if (decision.facing != glm::vec2(0)) {
            arms.keeps_facing[i] = 0;
            arms.facings.set(i, decision.facing);
        }
        if (decision.move.stance == Stance::holds_ground) arms.holds_ground[i] = 1;
    }
}

} // namespace TACTICA_NAMESPACE::combat::detail
