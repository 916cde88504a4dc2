#pragma once

// What the engine tells a World about its units.

#include <tactica/core/config.hpp>
#include <tactica/core/view.hpp>

#include <glm/vec2.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::rts {

/// A kind of unit, as `World::add_kind` gave it. Kinds are numbered from 0.
enum class Kind : std::uint32_t {};

/// A group of units that moves in formation, as `World::group` gave it. No number is given twice.
enum class Group : std::uint64_t {};

/// A unit as it enters the game.
struct NewUnit {
    /// Its size, speed and weapon.
    Kind kind{};
    /// 0 to 31.
    std::uint32_t team = 0;
    /// In metres; up to 1e9 each way.
    glm::vec2 position = glm::vec2(0);
    /// Of any length above 0.
    glm::vec2 facing = glm::vec2(1, 0);
};

/// The engine's units in one step, in any order. `ids`, `positions` and `velocities` must be given.
struct Units {
    /// All different, and all added. A unit whose id is missing is removed from the world.
    View<const std::uint64_t> ids{};
    /// Where each is now.
    View<const glm::vec2> positions{};
    /// A unit at 0 or below is dead. It leaves its group, loses its orders and is in nobody's way. 1 if not
    /// given.
    View<const float> healths{};
    /// Read as how each unit moved in the last tick, then overwritten. Move it by this times `dt`.
    View<glm::vec2> velocities{};
    /// Written with unit vectors.
    View<glm::vec2> facings{};
    /// Fog: one bit for each team that sees the unit. All see it if not given.
    View<const std::uint32_t> seen_by{};
    /// Damage in flight toward each unit, so that focused fire wastes no shots; 0 if not given.
    View<const float> incoming_damages{};
};

} // namespace TACTICA_NAMESPACE::rts
