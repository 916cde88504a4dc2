#pragma once

#include <tactica/core/config.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::combat {

/// Whom a unit attacks, once its formation has found the nearest enemy formation. Ties go to the lowest id.
enum class TargetSelection : std::uint8_t {
    relative, ///< The enemy whose place mirrors the unit's own: front meets front, wing meets wing.
    leader,   ///< The leader selects relatively, and all share its target.
    centre,   ///< The enemy nearest that formation's centre.
    nearby,   ///< The enemy nearest the unit, of any formation unless `Settings::nearby_keeps_to_foe`.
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

namespace detail {

// The compiler warns here of an enumerator that is left out. New ones go last, since saves hold their
// numbers.

/// Whether a value, as from a data file, is one of the enumerators.
[[nodiscard]] constexpr bool is_known(TargetSelection selection) noexcept {
    switch (selection) {
    case TargetSelection::relative:
    case TargetSelection::leader:
    case TargetSelection::centre:
    case TargetSelection::nearby:
    case TargetSelection::focus:
    case TargetSelection::custom: return true;
    }
    return false;
}

[[nodiscard]] constexpr bool is_known(Behaviour behaviour) noexcept {
    switch (behaviour) {
    case Behaviour::overrun:
    case Behaviour::hold:
    case Behaviour::advance_and_hold:
    case Behaviour::retreat:
    case Behaviour::bounce:
    case Behaviour::border:
    case Behaviour::custom: return true;
    }
    return false;
}

/// How many enumerators there are.
template <class Enum>
inline constexpr std::uint8_t enumerator_count = [] {
    std::uint8_t count = 0;
    while (is_known(static_cast<Enum>(count))) ++count;
    return count;
}();

template <class Enum>
inline constexpr auto last_of = static_cast<Enum>(enumerator_count<Enum> - 1);

} // namespace detail
} // namespace TACTICA_NAMESPACE::combat
