#pragma once

#include <tactica/avoidance/detail/tuning.hpp>
#include <tactica/core/detail/columns/screen.hpp>
#include <tactica/core/detail/validation.hpp>

namespace TACTICA_NAMESPACE::avoidance {

/// How far units look, and how readily they give way.
struct Settings {
    /// How far ahead units foresee each other, in seconds; 0 to 1000, and never less than the tick. Longer
    /// turns earlier and more gently, but is timid in a crowd. Close ranks want about 0.5; much less lets
    /// crowds lock.
    float horizon = 1;
    /// The same for walls. Longer brakes earlier, and shies from a wall that a path only turns in front of.
    float wall_horizon = 0.1f;
    /// How far a unit looks, centre to centre, in metres; above 0, at most 1e9, and never less than three
    /// times the largest radius. Time grows with the number of units in range.
    float range = 5;
    /// How many of the nearest units in range each one avoids; 1 to 32. Below 6, a packed crowd overlaps.
    int neighbour_cap = 10;
    /// How readily a unit makes room for one that it holds up; 0 to 1. At 0 only units in motion are given
    /// room; near 1, crowds jostle.
    float push = 0.6f;
    /// How far a unit that is held up turns aside to look for a way round; 0 to 1. At 0 it queues, and
    /// columns that meet in a corridor can lock.
    float sidestep = 0.3f;
};

/// The same behaviour in a world whose lengths are not metres: 100 for centimetres.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) noexcept {
    settings.range *= units_per_metre;
    return settings;
}

namespace detail {

[[nodiscard]] inline Result<> validate(const Settings& settings) noexcept {
    return Validation()
        .within("horizon", settings.horizon, 0, 1000)
        .within("wall_horizon", settings.wall_horizon, 0, 1000)
        .above("range", settings.range, 0)
        .at_most("range", settings.range, largest_size)
        .within("neighbour_cap", settings.neighbour_cap, 1, static_cast<int>(most_neighbours))
        .within("push", settings.push, 0, 1)
        .within("sidestep", settings.sidestep, 0, 1)
        .result();
}

} // namespace detail
} // namespace TACTICA_NAMESPACE::avoidance
