#pragma once

#include <tactica/navigation/detail/map/goal_field.hpp>
#include <tactica/navigation/detail/map/nearest.hpp>
#include <tactica/navigation/map_shared_search.hpp>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY Result<> MapSharedSearch::set_goal(glm::vec2 goal, Traveller traveller) {
    detail::Validation validation;
    validation.finite("goal", goal).passes(detail::map::knows(detail::map::data_of(*map_), traveller));
    if (!validation.result()) return validation.result();
    goal_ = goal;
    traveller_ = traveller;
    started_on_.reset();
    return {};
}

TACTICA_DETAIL_HEAVY bool MapSharedSearch::advance(std::uint32_t work) {
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    if (!ground || !goal_) return true;
    detail::map::GoalField field(*ground, scratch_);
    if (started_on_ != ground->fingerprint()) {
        const auto goal = detail::map::settle(ground, *goal_);
        if (!goal) return true;
        field.begin(*goal);
        started_on_ = ground->fingerprint();
    }
    return field.advance(work);
}

TACTICA_DETAIL_HEAVY std::optional<NextCorner> MapSharedSearch::next_corner(glm::vec2 from) {
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    const auto start = detail::map::settle(ground, from);
    if (!start || started_on_ != ground->fingerprint()) return std::nullopt;
    detail::map::GoalField field(*ground, scratch_);
    const auto cost = field.advance(0) ? field.lead(*start) : std::nullopt;
    if (!cost) return std::nullopt;
    const detail::Point corner = detail::map::first_corner(scratch_.routes.route);
    const detail::map::Frame& frame = ground->frame();
    const bool is_goal = corner == scratch_.goal.point;
    const double cells = static_cast<double>(*cost) / detail::map::cost_resolution;
    return NextCorner{.point =
                          is_goal ? detail::map::in_place_of(frame, *goal_, corner) : frame.to_metres(corner),
                      .distance_to_goal = static_cast<float>(cells * static_cast<double>(frame.cell_size)),
                      .is_goal = is_goal};
}

} // namespace TACTICA_NAMESPACE::navigation
