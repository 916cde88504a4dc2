#pragma once

// How one member gets to its mark.

#include <tactica/formation/detail/roster.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The share of its distance from its mark that a member makes up each second.
inline constexpr float steering_gain = 4;

/// Plans a path of the member's own, and keeps its next corner.
inline void find_detour(const Tick& tick, Member& member) {
    const std::vector<glm::vec2>& points = tick.scratch.probe.points;
    if (tick.terrain.find_path(member.position, member.mark, tick.scratch.probe) == Reach::absent) {
        // It may stand just off the navigator's ground.
        member.way = Way::cut_off;
        member.detour = tick.terrain.grounded(member.position);
        member.beyond_detour = detail::distance(member.detour, member.mark);
        return;
    }
    const float pitch = tick.company.extent.pitch;
    std::size_t next = 1;
    while (next + 1 < points.size() && detail::distance(points[next], member.position) < pitch / 4) ++next;
    const float shortfall = detail::distance(points.back(), member.mark);
    member.detour = points[next];
    member.beyond_detour = length_of(std::span(points).subspan(next)) + shortfall;
    if (next + 1 < points.size()) {
        member.way = Way::by_corner;
    } else {
        member.way = shortfall < pitch ? Way::straight : Way::cut_off;
    }
}

/// Keeps a member going straight while it sees its mark, and on a path of its own while it does not.
inline void check_sight(const Tick& tick, Member& member) {
    const float pitch = tick.company.extent.pitch;
    const bool is_close = distance_squared(member.position, member.mark) < squared(pitch / 2);
    if (is_close || tick.terrain.sees(member.position, member.mark)) {
        member.way = Way::straight;
        return;
    }
    // A long or fruitless search is not worth repeating at every review.
    const bool is_costly = member.way == Way::cut_off || member.beyond_detour > 16 * pitch;
    const bool can_go_on = member.way != Way::straight && is_costly && tick.company.reviews % 8 != 0;
    if (!can_go_on || !tick.terrain.sees(member.position, member.detour)) find_detour(tick, member);
}

/// The velocity that takes a member to `target`, which itself moves at `drift`.
[[nodiscard]] inline glm::vec2 steer(const Tick& tick, Member& member, glm::vec2 target, glm::vec2 drift,
                                     float top_speed) {
    const float pitch = tick.company.extent.pitch;
    if (member.way == Way::by_corner &&
        distance_squared(member.position, member.detour) < squared(pitch / 5)) {
        find_detour(tick, member);
    }
    const float gain = (std::min)(steering_gain, 1 / tick.dt);
    glm::vec2 velocity = drift + (target + member.aside - member.position) * gain;
    if (member.way != Way::straight) {
        velocity = (member.detour - member.position) * (member.way == Way::by_corner ? 1 / tick.dt : gain);
    }
    const float speed_squared = length_squared(velocity);
    if (speed_squared > squared(top_speed)) velocity *= top_speed / std::sqrt(speed_squared);
    // In a hitch, one stride could cross a wall.
    if (top_speed * tick.dt > pitch / 2 && member.way == Way::straight && speed_squared > 0) {
        const glm::vec2 way = direction_or(velocity, glm::vec2(0));
        velocity =
            way * (tick.terrain.room(member.position, way, detail::length(velocity) * tick.dt) / tick.dt);
    }
    return velocity;
}

/// Makes a member give up once it has got nowhere for too long, and try again if something moves it.
inline void watch_headway(const Tick& tick, Member& member, float elapsed) {
    const float pitch = tick.company.extent.pitch;
    const float moved = detail::distance(member.position, member.anchor);
    if (member.effort == Effort::given_up) {
        if (moved > pitch) member.wake();
        return;
    }
    if (member.effort == Effort::resting) return;
    const bool is_content = !member.is_released && (member.is_waiting || member.distance_to_go() < pitch / 2);
    if (is_content || moved > (std::min)(pitch / 2, tick.speed / 4)) return member.wake();
    member.stalled += elapsed;
    if (member.stalled < tick.company.settings.patience) return;
    member.effort = Effort::given_up;
    member.anchor = member.position;
}

/// In a large formation each review looks at only every so-manyth member, which bounds the pairs it tests.
[[nodiscard]] inline std::uint32_t review_stride(const Company& company) noexcept {
    return static_cast<std::uint32_t>(1 + company.members.size() / 256);
}

/// Members in their slots step out of the way of one that is crossing to its own.
inline void step_aside(const Tick& tick) {
    std::vector<Member>& members = tick.company.members;
    const float pitch = tick.company.extent.pitch;
    for (Member& member : members) member.aside = glm::vec2(0);
    if (tick.company.files != 0) return;
    const std::uint32_t stride = review_stride(tick.company);
    for (std::size_t i = tick.company.reviews % stride; i < members.size(); i += stride) {
        const Member& crosser = members[i];
        const glm::vec2 trip = crosser.mark - crosser.position;
        if (length_squared(trip) < squared(pitch) || crosser.effort != Effort::active) continue;
        if (!crosser.is_present || crosser.way != Way::straight || crosser.stalled > 3) continue;
        const float length = detail::length(trip);
        const glm::vec2 way = trip / length;
        for (Member& member : members) {
            const glm::vec2 seen = in_frame(member.mark - crosser.position, way);
            const float clearance = (member.radius + crosser.radius) * elbow_room;
            if (std::abs(seen.y) >= clearance || seen.x < -clearance / 2) continue;
            if (seen.x > (std::min)(length - clearance / 2, 2 * pitch + tick.hurry * 2 * review_period))
                continue;
            if (distance_squared(member.position, member.mark) > squared(pitch)) continue;
            const glm::vec2 side = seen.y < 0 ? -left_of(way) : left_of(way);
            member.aside = side * tick.terrain.room(member.mark, side, clearance - std::abs(seen.y));
            if (member.effort == Effort::resting) member.wake();
        }
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
