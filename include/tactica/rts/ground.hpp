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

/// What units walk on, lent for one step.
class Ground {
public:
    /// Open ground.
    Ground() noexcept = default;

    /// An editable map. It must have every kind's `map_kind`.
    Ground(const navigation::Map& map) noexcept : map_(&map) {}

    /// Any Navigator, for all kinds and teams. It is called only on the calling thread.
    template <Navigator N>
    Ground(N& navigator) noexcept : navigator_(navigator) {}

    /// The same with the border of its ground. Units then steer along walls rather than only stop at them.
    Ground(NavigatorRef navigator, const avoidance::Walls& walls) noexcept
        : navigator_(navigator), walls_(&walls) {}

    /// A navigator for each `map_kind`, and the walls of the smallest. Team n has layer bit n.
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
