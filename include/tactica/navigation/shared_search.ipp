#pragma once

#include <tactica/navigation/detail/search/queries.hpp>
#include <tactica/navigation/detail/search/spread.hpp>
#include <tactica/navigation/shared_search.hpp>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY Result<> SharedSearch::set_goal(glm::vec2 goal) {
    if (!detail::is_finite(goal)) return make_error("goal must be finite");
    goal_ = goal;
    started_on_.reset();
    return {};
}

TACTICA_DETAIL_HEAVY bool SharedSearch::advance(std::uint32_t work) {
    const detail::Surface& surface = mesh_->data_.surface;
    if (!goal_ || surface.triangles.empty()) return true;
    detail::EveryPoint target(surface, state_);
    detail::FunnelSearch search(surface, state_.search, target);
    if (!is_started()) {
        state_.arrivals.clear();
        state_.first_arrivals.clear(surface.triangles.size());
        search.start(detail::Queries(mesh_->data_).nearest_place(*goal_));
        started_on_ = mesh_->data_.fingerprint;
    }
    // No route is cut short by `work`, so that ties fall the same way however the work is divided.
    const std::uint64_t last_step =
        work == SearchLimit().work ? detail::endless_work : state_.search.work + work;
    while (!state_.search.queue.is_empty() && state_.search.work < last_step) {
        search.take_next(state_.search.work + detail::steps_between_checks);
    }
    return state_.search.queue.is_empty();
}

TACTICA_DETAIL_HEAVY std::optional<NextCorner> SharedSearch::next_corner(glm::vec2 from) const noexcept {
    const detail::Queries queries(mesh_->data_);
    if (!is_started() || !queries.can_answer(from)) return std::nullopt;
    const detail::Place place = queries.nearest_place(from);
    std::optional<detail::Index> node = detail::first_node_back(state_, place);
    if (!node) return std::nullopt;
    const detail::Surface& surface = mesh_->data_.surface;
    const detail::PathTree& tree = state_.search.tree;
    const auto distance = static_cast<float>(tree.distance_via(*node, place.point));
    // A unit that stands on a corner has passed it, and a corner that lies on the goal is the goal.
    while (*node != 0 && surface.are_together(tree[*node].point, place.point)) node = tree[*node].parent;
    if (tree[*node].distance > surface.tolerance)
        return NextCorner{detail::rounded(tree[*node].point), distance};
    const bool is_on_mesh = surface.are_together(tree[0].point, detail::widened(*goal_));
    return NextCorner{is_on_mesh ? *goal_ : detail::rounded(tree[0].point), distance, true};
}

} // namespace TACTICA_NAMESPACE::navigation
