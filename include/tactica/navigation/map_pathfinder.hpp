#pragma once

#include <tactica/core/debug_shape.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/map/scratch.hpp>
#include <tactica/navigation/map.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::navigation {

namespace detail::map {
struct PathfinderAccess;
} // namespace detail::map

/// Finds nearly cheapest paths, and is the Navigator of a map for one kind of unit and one team. It holds
/// only scratch memory: make one per thread, though any number may share its `const` calls. The map must
/// outlive it and stay where it is, but may be edited or assigned another between calls.
class MapPathfinder {
public:
    /// It serves kind 0 and team 0. While the map lacks its kind, it finds no ground.
    explicit MapPathfinder(const Map& map) noexcept : map_(&map) {}
    /// A temporary map would not outlive the finder.
    explicit MapPathfinder(const Map&&) = delete;

    /// Serves another kind or team from now on. It costs nothing, so one finder can serve all in turn.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<> set_traveller(Traveller traveller) noexcept;

    /// Replaces `path` with a nearly cheapest way. A start off the ground is first moved to the nearest
    /// point. If the goal is off the ground or cannot be reached, the path is partial. It is absent only if
    /// there is no ground or a point is not finite.
    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) { return find_path_within(from, to, {}, path); }

    /// As `find_path`, but it gives up at a limit. Work is counted only beyond the squares of 128 cells round
    /// both ends, which take no search.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Reach find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit,
                                                              Path& path);

    /// The steps that the last search took. If they reach `SearchLimit::work`, it may have been cut short.
    [[nodiscard]] std::uint64_t work_done() const noexcept { return scratch_.work; }

    /// The nearest point on the ground, which may be `point` itself. Nothing if it is not finite or there is
    /// no ground.
    [[nodiscard]] TACTICA_DETAIL_HEAVY std::optional<glm::vec2> nearest_point(glm::vec2 point) const noexcept;

    /// Goes straight towards `to` until a wall is in the way. A start off the ground is first moved to the
    /// nearest point. With no ground, or a point that is not finite, it is blocked at `from`.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Walk walk(glm::vec2 from, glm::vec2 to) const noexcept;

    /// For a line that `walk` passes: its length, with each part multiplied by the cost of its area. It is 0
    /// if a point is not finite.
    [[nodiscard]] TACTICA_DETAIL_HEAVY float cost(glm::vec2 from, glm::vec2 to) const noexcept;

    /// Whether the edit may have blocked these points of a path, changed their cost, or removed what they
    /// bend round. It does not tell of a better way that has opened elsewhere.
    [[nodiscard]] TACTICA_DETAIL_HEAVY bool is_touched(std::span<const glm::vec2> points,
                                                       const MapChange& change) const noexcept;

    /// One tile's share of the border, with ground on the left and the radius as clearance. Those of all
    /// tiles form closed loops. The span holds until the next call.
    [[nodiscard]] TACTICA_DETAIL_HEAVY std::span<const Wall> walls(std::uint32_t tile);

    /// Gives a `wall` line for each of the walls of every tile, as its kind and team meet them.
    TACTICA_DETAIL_HEAVY void draw(DebugDraw show) const;

private:
    friend struct detail::map::PathfinderAccess;

    const Map* map_;
    Traveller traveller_;
    detail::map::PathScratch scratch_;
    StdVector<Wall> walls_;
};

namespace detail::map {

/// For code that keeps a pathfinder for each thread, where any may get the hardest search.
struct PathfinderAccess {
    static void reserve(MapPathfinder& finder) { finder.scratch_.reserve(data_of(*finder.map_)); }
};

} // namespace detail::map
} // namespace TACTICA_NAMESPACE::navigation

#ifndef TACTICA_COMPILED
#include <tactica/navigation/map_pathfinder.ipp>
#endif
