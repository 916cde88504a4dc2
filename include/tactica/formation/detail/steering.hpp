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
    if (is_content || member.aside != glm::vec2(0) || moved > (std::min)(pitch / 2, tick.speed / 4))
        return member.wake();
    member.stalled += (std::min)(elapsed, 2 * review_period);
    if (member.stalled < tick.company.settings.patience) return;
    member.effort = Effort::given_up;
    member.anchor = member.position;
}

/// In a large formation each review looks at only every so-manyth member, which bounds the pairs it tests.
[[nodiscard]] inline std::uint32_t review_stride(const Company& company) noexcept {
    return static_cast<std::uint32_t>(1 + company.members.size() / 256);
}

/// Opens a lane for a member that is crossing to its slot. Those beside the lane squeeze up to make room.
inline void open_lane(const Tick& tick, const Member& crosser) {
    const Extent& extent = tick.company.extent;
    const float length = detail::distance(crosser.position, crosser.mark);
    const glm::vec2 way = (crosser.mark - crosser.position) / length;
    const float ahead =
        (std::min)(length - extent.pitch / 2, 2 * extent.pitch + tick.hurry * 2 * review_period);
    const float give = (std::max)(1 - extent.tight_pitch / extent.pitch, 0.2f);
    const auto for_each_bystander = [&](const auto& visit) {
        for (Member& member : tick.company.members) {
            const glm::vec2 seen = in_frame(member.mark - crosser.position, way);
            if (seen.x < -extent.pitch / 2 || seen.x > ahead) continue;
            if (distance_squared(member.position, member.mark) >= squared(extent.pitch)) continue;
            visit(member, seen.y < 0, std::abs(seen.y));
        }
    };
    float to_left = 0;
    float to_right = 0;
    for_each_bystander([&](const Member& member, bool is_right, float off_line) {
        const float shortfall = (member.radius + crosser.radius) * elbow_room - off_line;
        float& push = is_right ? to_right : to_left;
        if (shortfall > 0) push = (std::max)(push, shortfall + give * off_line);
    });
    for_each_bystander([&](Member& member, bool is_right, float off_line) {
        const float step = (is_right ? to_right : to_left) - give * off_line;
        if (step <= 0 || squared(step) <= length_squared(member.aside)) return;
        const glm::vec2 side = is_right ? -left_of(way) : left_of(way);
        member.aside = side * tick.terrain.room(member.mark, side, step);
        if (member.effort == Effort::resting) member.wake();
    });
}

inline void step_aside(const Tick& tick) {
    std::vector<Member>& members = tick.company.members;
    for (Member& member : members) member.aside = glm::vec2(0);
    if (tick.company.files != 0) return;
    const std::uint32_t stride = review_stride(tick.company);
    for (std::size_t i = tick.company.reviews % stride; i < members.size(); i += stride) {
        const Member& member = members[i];
        const bool is_crossing =
            member.is_present && member.effort == Effort::active && member.way == Way::straight &&
            member.stalled < 3 &&
            distance_squared(member.position, member.mark) > squared(tick.company.extent.pitch);
        if (is_crossing) open_lane(tick, member);
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
