#pragma once

#include <tactica/core/view.hpp>

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace TACTICA_NAMESPACE::avoidance {

/// The priority of a unit that never gives way. It keeps its wanted velocity, unless a wall stops it.
inline constexpr std::int32_t immovable = (std::numeric_limits<std::int32_t>::max)();

/// Stands for no unit in `held_up_by`.
inline constexpr std::uint32_t nobody = 0xffff'ffff;

/// The engine's units. The first five views are needed; a read-only one may be one value for all.
struct Units {
    /// Where the units' centres are, in metres.
    View<const glm::vec2> positions{};
    /// Read as how each unit moved in the last tick, then overwritten with its safe velocity.
    View<glm::vec2> velocities{};
    /// How each unit would move if nothing were in its way, in metres a second.
    View<const glm::vec2> wanted_velocities{};
    /// The sizes of the units' discs, in metres. Below 0 counts as 0.
    View<const float> radii{};
    /// The fastest that each may go, in metres a second. Leave room above the wanted speed for dodging. A
    /// unit with 0 or less is immovable.
    View<const float> top_speeds{};
    /// Of two units, the lower makes way; equals share the effort. All 0 if not given.
    View<const std::int32_t> priorities{};
    /// A bit for each layer that the unit is on; all if not given. They say who avoids it, and which walls
    /// stop it.
    View<const std::uint32_t> layers{};
    /// A unit avoids those whose layers share a bit with its mask. All ones if not given.
    View<const std::uint32_t> masks{};
    /// Where each unit is going in the end. If given, units sent to one place pack around it and come to
    /// rest: once the first is there, each stops behind one that has stopped.
    View<const glm::vec2> goals{};
    /// A unit makes way only for its own team. It blocks all others, whatever their priority, unless they are
    /// immovable. All are friends if not given.
    View<const std::uint32_t> teams{};
    /// Such a unit makes way for nobody, and others go round it. It still walks where it wants to, without
    /// walking into anyone.
    View<const bool> holds_ground{};
    /// If given, the order of the units never changes a result. They must all differ.
    View<const std::uint64_t> ids{};
    /// The most that a velocity changes in a second, by speeding up, braking or turning. 0 or less is no
    /// limit. Walls and the top speed win over it.
    View<const float> accelerations{};
    /// How fast a facing turns at most, in radians per second. 0 or less is no limit. Needs `facings`.
    View<const float> turn_rates{};
    /// Such a unit moves only forward, as a horse or a tank does, and can turn on the spot. Needs `facings`.
    View<const bool> moves_along_facing{};
    /// Read, then overwritten with a unit vector that has turned toward where the unit goes. Zero is read as
    /// the way that it moves or wants to.
    View<glm::vec2> facings{};
    /// Written: whether the unit stands on its goal, or rests in a group that does. Needs `goals`.
    View<bool> arrived{};
    /// Written: the index of the unit that keeps this one under half its wanted speed, or `nobody`.
    View<std::uint32_t> held_up_by{};
};

/// What a step found among the units.
struct Report {
    /// Units with a NaN or an infinity. They keep their velocity, and no other unit sees them.
    std::size_t skipped = 0;
};

} // namespace TACTICA_NAMESPACE::avoidance
