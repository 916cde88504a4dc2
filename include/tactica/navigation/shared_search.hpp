#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/search/search_state.hpp>
#include <tactica/navigation/mesh.hpp>

#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::navigation {

/// Where to head for, on the shortest path to a goal.
struct NextCorner {
    /// The next corner, which is in plain sight. On the last leg, it is the goal.
    glm::vec2 point = glm::vec2(0);
    /// The length of the whole path from the point that was asked about, in metres.
    float distance_to_goal = 0;
    /// Whether `point` is the end of the path.
    bool is_goal = false;
};

/// One search that serves any number of units with the same goal. It spreads from the goal, nearest ground
/// first, and may be spread over several ticks. The mesh must outlive it and stay where it is. If the mesh is
/// assigned a different one, the search has no answers until `advance`, which then starts it again.
class SharedSearch {
public:
    /// Refers to the mesh, and does not copy it. It has no goal yet.
    explicit SharedSearch(const Mesh& mesh) noexcept : mesh_(&mesh) {}
    /// A temporary mesh would not outlive the search.
    explicit SharedSearch(const Mesh&&) = delete;

    /// Starts a search from this goal, in place of the last. A goal off the mesh stands for the nearest
    /// point, and one that is not finite is refused.
    [[nodiscard]] Result<> set_goal(glm::vec2 goal);

    /// Does about `work` more steps, as `SearchLimit` counts them. Returns whether the search is finished.
    bool advance(std::uint32_t work = SearchLimit().work);

    /// Where a unit at `from` should head. Nothing if the search has not got there yet, or the goal cannot be
    /// reached from there. A point off the mesh is first moved to the nearest point. Any number of threads
    /// may ask at once.
    [[nodiscard]] std::optional<NextCorner> next_corner(glm::vec2 from) const noexcept;

private:
    [[nodiscard]] bool is_started() const noexcept { return started_on_ == mesh_->data_.fingerprint; }

    const Mesh* mesh_;
    std::optional<glm::vec2> goal_;
    std::optional<std::uint64_t> started_on_; ///< The fingerprint of the mesh that `state_` belongs to.
    detail::SharedState state_;
};

} // namespace TACTICA_NAMESPACE::navigation

#ifndef TACTICA_COMPILED
#include <tactica/navigation/shared_search.ipp>
#endif
