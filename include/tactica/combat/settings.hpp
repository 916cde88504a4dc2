#pragma once

#include <tactica/combat/detail/tuning.hpp>
#include <tactica/core/detail/validation.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat {

/// Teams are numbered from 0, and a set of teams is one bit for each.
inline constexpr std::size_t most_teams = 32;

/// When units fight, and how firmly they keep to a target. Every length is from 0 to 1e15.
struct Settings {
    /// A formation fights while an enemy is this near one of its units, edge to edge, or in its range;
    /// metres. Lower keeps ranks for longer.
    float engage_distance = 15;
    /// Units in no formation are clustered: centres this near each other belong together; metres. Set it
    /// between the spacing inside a formation and the space between two.
    float cluster_distance = 4;
    /// How much nearer to the place a unit aims for a new target must be to replace its last; metres.
    /// 0 chooses afresh every tick; about one spacing stops the flicker.
    float stickiness = 0;
    /// The same for `TargetSelection::focus`: the share by which a new target must score higher; 0 to 1000.
    float focus_stickiness = 0;
    /// A gap this small counts as touching, so no range is shorter; metres, above 0. Raise it if avoidance
    /// keeps melee units out of reach.
    float contact_distance = 0.1f;
    /// How far outside an enemy's range `Behaviour::border` waits; metres. More is safer and fires less.
    float border_margin = 0.25f;
    /// How far ahead a withdrawing unit looks for a wall to slide along; metres. More turns sooner.
    float wall_distance = 0.5f;
    /// Whether a ready unit whose target is out of range fires at the enemy in range nearest that target.
    /// Without it, a unit that cannot get to its target never fires.
    bool opportunity_fire = true;
    /// Whether enemies are clustered even where their formations are given, which a player could not know.
    bool clusters_enemies = false;
    /// Team `a` leaves team `b` alone if `allies[a]` has bit `b`; set both ways for an alliance.
    std::array<std::uint32_t, most_teams> allies{};
    /// Whether `TargetSelection::nearby` picks only from the nearest enemy formation, as in the paper.
    bool nearby_keeps_to_foe = false;
    /// How many paths to targets behind walls each team may search in a tick. Units that stand together share
    /// one, and the others wait their turn. With 0, all chase in straight lines.
    std::uint32_t searches_per_tick = 8;
    /// The most work in one search, in the navigator's steps, as in `SearchLimit`; 1 or more. A target that
    /// takes more counts as unreachable from where the unit stands.
    std::uint32_t search_work = 10'000;
};

/// The same settings for an engine whose unit of length is not the metre.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) noexcept {
    for (float* length : {&settings.engage_distance, &settings.cluster_distance, &settings.stickiness,
                          &settings.contact_distance, &settings.border_margin, &settings.wall_distance}) {
        *length *= units_per_metre;
    }
    return settings;
}

namespace detail {

[[nodiscard]] inline Result<> validate(const Settings& settings) noexcept {
    return Validation()
        .within("engage_distance", settings.engage_distance, 0, largest_number)
        .within("cluster_distance", settings.cluster_distance, 0, largest_number)
        .within("stickiness", settings.stickiness, 0, largest_number)
        .within("focus_stickiness", settings.focus_stickiness, 0, 1000)
        .above("contact_distance", settings.contact_distance, 0)
        .at_most("contact_distance", settings.contact_distance, largest_number)
        .within("border_margin", settings.border_margin, 0, largest_number)
        .within("wall_distance", settings.wall_distance, 0, largest_number)
        .at_least("search_work", settings.search_work, 1)
        .result();
}

} // namespace detail
} // namespace TACTICA_NAMESPACE::combat
