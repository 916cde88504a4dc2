#pragma once

#include <tactica/avoidance/walls.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/navigation/map.hpp>

#include <concepts>
#include <span>

namespace TACTICA_NAMESPACE::rts {

namespace detail {
class Terrain;
}

/// What units walk on, lent for one step. A unit that is off it runs to its nearest point.
///
/// Only on open ground is a building an obstacle by itself. On any other it is only a target: put it into the
/// map or the navigator too, take it out when it dies, and call `World::map_changed` each time.
class Ground {
public:
    /// Open ground, on which units go round the living buildings.
    Ground() noexcept = default;

    /// An editable map. It must have every kind's `map_kind`, with at least that kind's radius. Lines of fire
    /// are tested for the map's kind with the fewest barred areas, so add one with none for shots to cross
    /// water.
    Ground(const navigation::Map& map) noexcept : map_(&map) {}

    /// Any Navigator, for all kinds and teams. It is called only on the calling thread, and in every step for
    /// each unit that moves.
    template <Navigator N>
    Ground(N& navigator) noexcept : navigator_(navigator) {}

    /// The same with the border of its ground. That is quicker, and units steer clear of walls in time.
    Ground(NavigatorRef navigator, const avoidance::Walls& walls) noexcept
        : navigator_(navigator), walls_(&walls) {}

    /// A navigator for each `map_kind`, and the walls of the smallest. Team n has layer bit n. Lines of fire
    /// are tested with the first.
    Ground(std::span<const NavigatorRef> navigators, const avoidance::Walls& walls) noexcept
        : navigators_(navigators), walls_(&walls) {}

private:
    friend class detail::Terrain;

    const navigation::Map* map_ = nullptr;
    NavigatorRef navigator_;
    std::span<const NavigatorRef> navigators_;
    const avoidance::Walls* walls_ = nullptr;
};

} // namespace TACTICA_NAMESPACE::rts
