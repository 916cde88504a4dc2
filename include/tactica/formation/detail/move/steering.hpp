#pragma once

// How one member gets to its target. While it sees the target it moves with it, and closes the distance like
// a spring. While it does not, or dear ground lies between, it follows a path of its own, of which it keeps
// only the next corner. One that gets nowhere for `Settings::patience` gives up.

#include <tactica/formation/detail/tick.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

inline void find_detour(const Tick& tick, Member& member) {
    if (tick.terrain.is_open()) {
        member.detour.way = Way::straight;
        return;
    }
    const glm::vec2 position = member.body.position;
    const StdVector<glm::vec2>& points = tick.scratch.probe.points;
    if (tick.terrain.find_path(position, member.target.point, tick.scratch.probe) == Reach::absent) {
        // It may stand just off the navigator's ground.
        const glm::vec2 ground = tick.terrain.grounded(position);
        member.detour = {Way::cut_off, ground, detail::distance(ground, member.target.point)};
        return;
    }
    const float unit_width = tick.formation.unit_width();
    std::size_t next = 1;
    while (next + 1 < points.size() &&
           detail::distance(points[next], position) < tuning::corner_skipped * unit_width)
        ++next;
    const float shortfall = detail::distance(points.back(), member.target.point);
    const Way last_leg = shortfall < unit_width ? Way::straight : Way::cut_off;
    member.detour = {next + 1 < points.size() ? Way::by_corner : last_leg, points[next],
                     length_of(std::span(points).subspan(next)) + shortfall};
}

/// Chooses between the straight way and a detour.
inline void check_sight(const Tick& tick, Member& member) {
    const float unit_width = tick.formation.unit_width();
    const glm::vec2 position = member.body.position;
    Detour& detour = member.detour;
    const bool is_close =
        distance_squared(position, member.target.point) < squared(tuning::on_target * unit_width);
    if (is_close || tick.is_direct(position, member.target.point)) {
        detour.way = Way::straight;
        return;
    }
    const bool is_costly = detour.way == Way::cut_off || detour.beyond > tuning::long_detour * unit_width;
    const bool can_go_on = !member.goes_straight() && is_costly &&
                           tick.formation.reviews.count % tuning::long_detour_reviews != 0;
    if (!can_go_on || !tick.terrain.sees(position, detour.corner)) find_detour(tick, member);
}

/// A velocity whose stride ends at the first wall. One that is already up against it follows a path to
/// `point` instead, or it would stay there for good.
[[nodiscard]] inline glm::vec2 short_of_walls(const Tick& tick, glm::vec2 from, glm::vec2 velocity,
                                              glm::vec2 point) {
    const glm::vec2 way = direction_or(velocity, glm::vec2(0));
    const float stride = detail::length(velocity) * tick.dt;
    const float room = tick.terrain.room(from, way, stride);
    Path& path = tick.scratch.probe;
    if (room < tuning::against_wall * stride && tick.terrain.find_path(from, point, path) != Reach::absent) {
        for (const glm::vec2& corner : path.points) {
            if (detail::distance(corner, from) > tuning::same_point * tick.formation.unit_width())
                return limited(corner - from, stride) / tick.dt;
        }
    }
    return way * (room / tick.dt);
}

[[nodiscard]] inline bool is_at_corner(const Tick& tick, const Member& member) noexcept {
    return member.detour.way == Way::by_corner &&
           distance_squared(member.body.position, member.detour.corner) <
               squared(tuning::corner_reached * tick.formation.unit_width());
}

[[nodiscard]] inline bool has_long_stride(const Tick& tick, float top_speed) noexcept {
    return top_speed * tick.dt > tuning::long_stride * tick.formation.unit_width();
}

/// Gives a member the velocity that takes it to `point`, which itself moves at `drift`.
TACTICA_DETAIL_INLINE void steer_toward(const Tick& tick, Member& member, glm::vec2 point, glm::vec2 drift,
                                        float top_speed) {
    const glm::vec2 position = member.body.position;
    const Detour& detour = member.detour;
    if (is_at_corner(tick, member)) find_detour(tick, member);
    const float gain = (std::min)(tuning::steering_gain, tick.rate);
    glm::vec2 velocity = drift + (point + member.aside - position) * gain;
    if (!member.goes_straight()) {
        velocity = (detour.corner - position) * (detour.way == Way::by_corner ? tick.rate : gain);
    }
    const float speed_squared = length_squared(velocity);
    if (speed_squared > squared(top_speed)) velocity *= top_speed / std::sqrt(speed_squared);
    if (has_long_stride(tick, top_speed) && member.goes_straight() && speed_squared > 0) {
        velocity = short_of_walls(tick, position, velocity, point);
    }
    tick.set_velocity(member, velocity);
}

/// Has a member that was pushed try again, unless the halt has been abandoned (patience.hpp).
inline void wake_pushed(FormationData& formation, Member& member) noexcept {
    formation.strangers.is_stirred = true;
    if (!formation.halt.is_abandoned) return member.wake();
    const bool is_close = member.distance_to_go() < tuning::on_target * formation.width_of(member);
    member.stand(is_close ? member.headway.effort : Effort::given_up);
}

/// Makes a member give up once it has got nowhere for too long, and try again if something moves it.
inline void watch_headway(const Tick& tick, Member& member, float elapsed) {
    const float unit_width = tick.formation.unit_width();
    const float moved = detail::distance(member.body.position, member.headway.from);
    if (!member.is_active()) {
        if (member.has_given_up() && moved > unit_width) wake_pushed(tick.formation, member);
        return;
    }
    // In a crowd, only the formation as a whole can tell whether the queue is moving.
    const bool is_in_crowd = tick.formation.queue.is_merged() && !member.is_apart();
    const bool is_on_target =
        member.target.is_waiting || member.distance_to_go() < tuning::on_target * unit_width;
    const bool is_keeping_up =
        !member.target.is_final && (is_in_crowd ? tick.formation.progress.is_marching() : is_on_target);
    const float enough = (std::min)(tuning::headway * unit_width, tuning::headway_time * tick.speed);
    if (is_keeping_up || member.is_aside() || moved > enough) return member.wake();
    member.headway.stalled += (std::min)(elapsed, tuning::most_stall_per_review);
    if (member.headway.stalled >= tick.formation.settings.patience) member.stand(Effort::given_up);
}

} // namespace TACTICA_NAMESPACE::formation::detail
