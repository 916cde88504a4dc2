#pragma once

// What a formation shows of itself: the way that it has yet to go, and its debug shapes.

#include <tactica/core/debug_shape.hpp>
#include <tactica/formation/detail/formation_data.hpp>

#include <string_view>

namespace TACTICA_NAMESPACE::formation::detail {

/// Calls `visit(point)` for the leader, and then for the end of each straight run of its way.
inline void for_each_point_ahead(const FormationData& formation, const auto& visit) {
    glm::vec2 start = formation.leader.position;
    if (formation.progress.is_halting() && start != formation.halt.point) {
        visit(start);
        visit(formation.halt.point);
    }
    if (!formation.progress.is_marching()) return;
    visit(start);
    const float tolerance = tuning::same_point * formation.unit_width();
    glm::vec2 end = start;
    bool has_run = false;
    formation.corridor.for_each_leg(formation.march.along, [&](glm::vec2 /*from*/, glm::vec2 to) {
        const bool goes_straight_on = detail::distance(end, nearest_on_segment(end, start, to)) < tolerance;
        if (has_run && !goes_straight_on) visit(start = end);
        end = to;
        has_run = true;
        return true;
    });
    if (has_run) visit(end);
}

[[nodiscard]] constexpr std::string_view name_of(State state) noexcept {
    switch (state) {
    case State::forming: return "forming";
    case State::moving: return "moving";
    case State::arrived: return "arrived";
    case State::blocked: break;
    }
    return "blocked";
}

inline void draw_member(const FormationData& formation, const Member& member, const DebugDraw& show) {
    const Pen pen{show, DebugCategory::slot};
    const Body& body = member.body;
    // Radii are optional, and a circle of no size would not show.
    pen.circle(member.target.point, body.radius > 0 ? body.radius : formation.unit_width() / 4);
    if (!body.is_present) return;
    if (body.position != member.target.point) pen.line(body.position, member.target.point);
    if (member.has_given_up()) Pen{show, DebugCategory::status}.label(body.position, "gave up");
}

inline void draw_formation(const FormationData& formation, const DebugDraw& show) {
    if (formation.progress.phase() == Phase::unplaced) return;
    glm::vec2 last(0);
    bool has_begun = false;
    for_each_point_ahead(formation, [&](glm::vec2 point) {
        if (has_begun) Pen{show, DebugCategory::path}.line(last, point);
        last = point;
        has_begun = true;
    });
    for (const Member& member : formation.members()) {
        if (!member.is_new) draw_member(formation, member, show);
    }
    Pen{show, DebugCategory::status}.label(formation.leader.position, name_of(formation.progress.state()));
}

} // namespace TACTICA_NAMESPACE::formation::detail
