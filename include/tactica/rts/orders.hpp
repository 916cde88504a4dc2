#pragma once

// What a player can tell units to do. Points are in metres, and up to 1e9 from the origin on each axis.

#include <tactica/core/config.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <variant>

namespace TACTICA_NAMESPACE::rts {

/// Stands here, fights enemies that come near, and comes back. It is what a unit with no order does.
struct Stop {};

/// Goes there without fighting.
struct Move {
    /// Groups stand side by side round it, and loose units gather on it.
    glm::vec2 goal = glm::vec2(0);
    /// The way to face there, of any length; zero for the way it came.
    glm::vec2 facing = glm::vec2(0);
};

/// Goes there, and fights every enemy that it meets on the way.
struct AttackMove {
    /// As for Move.
    glm::vec2 goal = glm::vec2(0);
    /// As for Move.
    glm::vec2 facing = glm::vec2(0);
};

/// Goes after one unit of any team, until that dies or is no longer seen.
struct Attack {
    /// Its id.
    std::uint64_t target = 0;
};

/// Stands, makes way for nobody, and fires at what comes into range. A group does not form up.
struct Hold {};

/// Goes to and fro between here and there, as AttackMove. Each Patrol queued after it adds a point to
/// the round, and any other order ends it. A point that cannot be reached is dropped. For a crowd of
/// 16 or more loose units, here is its middle.
struct Patrol {
    /// The far end.
    glm::vec2 goal = glm::vec2(0);
};

/// Stays near a unit, and fights enemies near it.
struct Guard {
    /// Its id.
    std::uint64_t target = 0;
};

/// Stays near a unit without fighting.
struct Follow {
    /// Its id.
    std::uint64_t target = 0;
};

/// Spreads along a line that the player drew, and faces its left. Each group takes its part of the line as
/// its layout. Those that do not fit stand in further lines behind.
struct FormLine {
    /// 1 to 4,096 points. They are copied.
    std::span<const glm::vec2> stroke{};
};

/// Any order. A queued one starts when the one before is done. Hold is done as soon as there is another,
/// and so are Guard and Follow once the unit has caught up.
using Order = std::variant<Stop, Move, AttackMove, Attack, Hold, Patrol, Guard, Follow, FormLine>;

} // namespace TACTICA_NAMESPACE::rts
