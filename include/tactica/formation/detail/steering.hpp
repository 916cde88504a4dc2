#pragma once

// How one member gets to its mark.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/roster.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The share of its distance from its mark that a member makes up each second.
inline constexpr float steering_gain = 4;

/// Plans a path of the member's own, and keeps its next corner.
inline void find_detour(const Tick& tick, Member& member) {
    const StdVector<glm::vec2>& points = tick.scratch.probe.points;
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

/// A velocity whose stride ends at the first wall. One that is already up against it follows a path to
/// `target` instead, or it would stay there for good.
[[nodiscard]] inline glm::vec2 short_of_walls(const Tick& tick, glm::vec2 from, glm::vec2 velocity,
                                              glm::vec2 target) {
    const glm::vec2 way = direction_or(velocity, glm::vec2(0));
    const float stride = detail::length(velocity) * tick.dt;
    const float room = tick.terrain.room(from, way, stride);
    Path& path = tick.scratch.probe;
    if (room < stride / 64 && tick.terrain.find_path(from, target, path) != Reach::absent) {
        for (const glm::vec2& point : path.points) {
            if (detail::distance(point, from) > tick.company.extent.pitch / 1000)
                return limited(point - from, stride) / tick.dt;
        }
    }
    return way * (room / tick.dt);
}

/// The velocity that takes a member to `target`, which itself moves at `drift`.
[[nodiscard]] TACTICA_DETAIL_INLINE glm::vec2 steer(const Tick& tick, Member& member, glm::vec2 target,
                                                    glm::vec2 drift, float top_speed) {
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
        velocity = short_of_walls(tick, member.position, velocity, target);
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

/// Whether `other` stands in the way of a member that is getting nowhere, and is not about to move on.
[[nodiscard]] inline bool is_in_way(const Member& member, const Member& other, float pitch) noexcept {
    const auto way_of = [](const Member& walker) {
        return direction_or((walker.way == Way::straight ? walker.mark : walker.detour) - walker.position,
                            glm::vec2(0));
    };
    const glm::vec2 between = other.position - member.position;
    const float distance = detail::length(between);
    if (distance > member.radius + other.radius + pitch / 2) return false;
    if (detail::dot(way_of(member), between) < distance / 2) return false;
    return other.distance_to_go() < pitch / 2 || detail::dot(way_of(other), between) < -distance / 2;
}

/// Trades slots where that shortens the walks, which it does whenever one member would pass through another.
inline void untangle(const Tick& tick) {
    Company& company = tick.company;
    StdVector<Member>& members = company.members;
    const float pitch = company.extent.pitch;
    const std::uint32_t stride = review_stride(company);
    const auto can_move = [&](const Member& member) {
        return (member.is_released || company.files == 0) && member.is_present && member.speed > 0 &&
               member.effort != Effort::given_up;
    };
    for (std::size_t i = company.reviews % stride; i < members.size(); i += stride) {
        Member& member = members[i];
        if (!can_move(member) || member.distance_to_go() < pitch / 3) continue;
        const bool is_held_up =
            member.stalled >= 2 * review_period && member.distance_to_go() > pitch * 0.75f;
        for (Member& other : members) {
            const bool is_crossed = detail::dot(member.position - other.position, member.mark - other.mark) <
                                    -squared(pitch) / 16;
            if (!(is_crossed || is_held_up) || &other == &member) continue;
            if (!can_move(other) || !can_trade(company, member, other)) continue;
            const bool gains = is_crossed && tick.terrain.sees(member.position, other.mark) &&
                               tick.terrain.sees(other.position, member.mark);
            if (!gains && !(is_held_up && is_in_way(member, other, pitch))) continue;
            std::swap(member.mark, other.mark);
            std::swap(member.along, other.along);
            std::swap(member.across, other.across);
            trade_slots(member, other);
            if (gains) continue;
            check_sight(tick, member);
            check_sight(tick, other);
            break;
        }
    }
}

/// How far along the track a member's slot is. The inside of a bend is shorter than the track, so a file
/// there drops back to keep its spacing.
[[nodiscard]] inline float slot_along(const Company& company, const Member& member) noexcept {
    const float ahead = member.slot.offset.x;
    if (company.bend == 0) return company.along + ahead;
    const glm::vec2 heading = company.track.at(member.along).heading;
    const float chord = detail::distance(heading, company.facing);
    const float angle = chord + chord * chord * chord / 20; // Near enough, and cheaper than an arc sine.
    const float across = clamped(member.across, -company.extent.reach(), company.extent.reach());
    const float lost = detail::cross(heading, company.facing) > 0 ? across * angle : -across * angle;
    return company.along + ahead - (ahead < 0 ? (std::max)(lost, 0.0f) : (std::min)(lost, 0.0f));
}

/// From a member to its slot, which on the march may lie beyond its mark.
[[nodiscard]] inline glm::vec2 trip_of(const Company& company, const Member& member) noexcept {
    const bool is_on_track = !member.is_released && turns(company.settings.layout);
    const float beyond = is_on_track ? (std::max)(slot_along(company, member) - member.along, 0.0f) : 0;
    return member.mark + company.facing * beyond - member.position;
}

/// Opens a lane for a member that is crossing to its slot. Those beside the lane squeeze up to make room.
inline void open_lane(const Tick& tick, const Member& crosser, glm::vec2 trip) {
    const Extent& extent = tick.company.extent;
    const float length = detail::length(trip);
    const glm::vec2 way = trip / length;
    const float ahead =
        (std::min)(length - extent.pitch / 2, 2 * extent.pitch + tick.hurry * 2 * review_period);
    const float give = (std::max)(1 - extent.tight_pitch / extent.pitch, 0.2f);
    const auto for_each_bystander = [&](const auto& visit) {
        for (Member& member : tick.company.members) {
            const glm::vec2 seen = in_frame(member.mark - crosser.position, way);
            if (seen.x < -extent.pitch / 2 || seen.x > ahead || &member == &crosser) continue;
            if (length_squared(trip_of(tick.company, member)) >= squared(extent.pitch)) continue;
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
    StdVector<Member>& members = tick.company.members;
    for (Member& member : members) member.aside = glm::vec2(0);
    if (tick.company.files != 0) return;
    const std::uint32_t stride = review_stride(tick.company);
    for (std::size_t i = tick.company.reviews % stride; i < members.size(); i += stride) {
        const Member& member = members[i];
        if (!member.is_present || member.effort != Effort::active || member.way != Way::straight) continue;
        const glm::vec2 trip = trip_of(tick.company, member);
        if (member.stalled < 3 && length_squared(trip) > squared(tick.company.extent.pitch))
            open_lane(tick, member, trip);
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
