#pragma once

#include <tactica/avoidance/detail/wall_sets.hpp>
#include <tactica/core/debug_shape.hpp>
#include <tactica/core/navigator.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance {

class Walls;

namespace detail {
[[nodiscard]] inline const WallSets& sets_of(const Walls& walls) noexcept;
} // namespace detail

/// A copy of a map's walls, indexed. Build it once, and share it between crowds and threads.
///
/// A wall with no clearance is a fence: it stops units a radius away on either side, and may be a single
/// point. A wall with a clearance is a border of walkable ground, as a mesh gives: it stops units that come
/// from its left, and brings back those that are slightly behind it. Borders meet at exactly equal ends.
class Walls {
public:
    /// Open ground.
    Walls() = default;

    /// Copies up to 16,777,216 walls, with coordinates and clearances of at most 1e9 in size.
    [[nodiscard]] static Result<Walls> create(std::span<const Wall> walls) {
        Walls made;
        if (const Result<> assigned = made.assign(walls); !assigned) return assigned.error();
        return made;
    }

    /// Replaces all the walls after the map has changed, reusing memory.
    TACTICA_DETAIL_HEAVY Result<> assign(std::span<const Wall> walls);

    /// Replaces the walls of one tile, numbered from 0 to 65,535, in a time that follows their number alone.
    /// Those of `assign` are tile 0. Steps are quickest if tiles with near numbers lie near each other.
    ///
    /// With `layers`, they stop only the units whose own layers share a bit with it. Each value of `layers`
    /// has tiles of its own, so a call replaces only walls that were given the same value.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<> assign_tile(std::uint32_t tile, std::span<const Wall> walls,
                                                            std::uint32_t layers = 0xffff'ffff);

    /// Gives a `wall` line for each wall that stops a unit with these `layers`.
    TACTICA_DETAIL_HEAVY void draw(DebugDraw show, std::uint32_t layers = 0xffff'ffff) const;

    /// How many walls there are, in all tiles and for all layers.
    [[nodiscard]] std::size_t size() const noexcept { return sets_.size(); }

private:
    friend class Crowd;
    friend const detail::WallSets& detail::sets_of(const Walls& walls) noexcept;

    detail::WallSets sets_;
};

inline const detail::WallSets& detail::sets_of(const Walls& walls) noexcept {
    return walls.sets_;
}

} // namespace TACTICA_NAMESPACE::avoidance

#ifndef TACTICA_COMPILED
#include <tactica/avoidance/walls.ipp>
#endif
