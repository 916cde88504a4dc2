#pragma once

#include <tactica/navigation/detail/map/scratch.hpp>
#include <tactica/navigation/map.hpp>
#include <tactica/navigation/shared_search.hpp>

#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::navigation {

/// One search on a map that serves any number of units of one kind and team with the same goal. The map must
/// outlive it and stay where it is. After an edit it has no answers until `advance`, which starts it again.
class MapSharedSearch {
public:
    /// Refers to the map, and does not copy it. It has no goal yet.
    explicit MapSharedSearch(const Map& map) noexcept : map_(&map) {}
    /// A temporary map would not outlive the search.
    explicit MapSharedSearch(const Map&&) = delete;

    /// Starts a search from this goal, in place of the last. A goal off the ground stands for the nearest
    /// point. One that is not finite is refused, and so is a kind or a team that the map lacks.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<> set_goal(glm::vec2 goal, Traveller traveller = {});

    /// Does about `work` more steps, as `SearchLimit` counts them. Returns whether the search is finished.
    TACTICA_DETAIL_HEAVY bool advance(std::uint32_t work = SearchLimit().work);

    /// Where a unit at `from` should head. Nothing until the search is finished, or if the goal cannot be
    /// reached from there. A point off the ground is first moved to the nearest point. On a long leg it gives
    /// a point on the way, and `distance_to_goal` is an estimate that counts the areas' costs. It keeps what
    /// it works out, so only one thread may ask.
    [[nodiscard]] TACTICA_DETAIL_HEAVY std::optional<NextCorner> next_corner(glm::vec2 from);

private:
    const Map* map_;
    Traveller traveller_;
    std::optional<glm::vec2> goal_;
    std::optional<std::uint64_t> started_on_; ///< The fingerprint of the ground that `scratch_` belongs to.
    detail::map::SharedScratch scratch_;
};

} // namespace TACTICA_NAMESPACE::navigation

#ifndef TACTICA_COMPILED
#include <tactica/navigation/map_shared_search.ipp>
#endif
