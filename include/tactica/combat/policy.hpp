#pragma once

#include <tactica/core/config.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::combat {

/// Whom a unit attacks, once its formation has found the nearest enemy formation. Ties go to the lowest id.
enum class TargetSelection : std::uint8_t {
    relative, ///< The enemy whose place mirrors the unit's own: front meets front, wing meets wing.
    leader,   ///< The leader selects relatively, and all share its target.
    centre,   ///< The enemy nearest that formation's centre.
    nearby,   ///< The enemy nearest the unit, of any formation.
    focus,    ///< In range, the most damage per second per health that no shot has claimed; else the nearest.
    custom,   ///< Asks `Units::select`.
};

/// How a unit with a target moves.
enum class Behaviour : std::uint8_t {
    overrun,          ///< Keeps pushing toward its target.
    hold,             ///< Stands and lets the enemy come into range.
    advance_and_hold, ///< Advances until an enemy is in range, and stands only while one is.
    retreat,          ///< Fires, then withdraws for the whole cooldown.
    bounce,           ///< Fires, withdraws for half the cooldown, and advances for the rest.
    border,           ///< Fires, steps outside the range of every enemy, and waits out the cooldown there.
    custom,           ///< Asks `Units::behave`.
};

} // namespace TACTICA_NAMESPACE::combat
