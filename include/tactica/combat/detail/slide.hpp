#pragma once

// Keeps a fighting unit out of walls. It tries a short walk along its velocity, and if that is blocked, turns
// along the wall.

#include <tactica/combat/detail/decision.hpp>
#include <tactica/core/navigator.hpp>

#include <cmath>

namespace TACTICA_NAMESPACE::combat::detail {

/// Looks for a way on from one place. A direction of zero means that there is none.
struct WallProbe {
    const NavigatorRef& navigator;
    glm::vec2 from;
    float length;
    /// 1 to try the left first where both sides are alike, or -1.
    float favoured_side;

    [[nodiscard]] Walk walk(glm::vec2 direction) const {
        return navigator.walk(from, from + direction * length);
    }

    [[nodiscard]] glm::vec2 along_wall(glm::vec2 heading, glm::vec2 normal) const {
        const float leftward = detail::cross(-normal, heading);
        const bool is_head_on = std::abs(leftward) < head_on_sine;
        const glm::vec2 along = left_of(-normal) * (is_head_on ? favoured_side : leftward > 0 ? 1.0f : -1.0f);
        for (const float lean : wall_leans) {
            for (const float side : {1.0f, -1.0f}) {
                // Doubling back would shuffle in a corner for ever.
                if (side < 0 && !is_head_on) continue;
                const glm::vec2 way = detail::direction_or(along * side + normal * lean, along);
                if (!walk(way).is_blocked) return way;
            }
        }
        return glm::vec2(0);
    }

    /// For a navigator that gives no normals: the least turn that is free, up to a right angle.
    [[nodiscard]] glm::vec2 least_turn(glm::vec2 heading) const {
        for (const float forward : turn_cotangents) {
            for (const float side : {favoured_side, -favoured_side}) {
                const glm::vec2 way =
                    detail::direction_or(heading * forward + left_of(heading) * side, heading);
                if (!walk(way).is_blocked) return way;
            }
        }
        return glm::vec2(0);
    }
};

/// The move's velocity, turned along a wall that is in its way. A withdrawing unit looks `look_ahead` far
/// and keeps its speed; an advancing one loses the part that points into the wall. A cornered unit stands.
[[nodiscard]] inline glm::vec2 slide(const NavigatorRef& navigator, glm::vec2 from, const Move& move,
                                     bool prefers_left, float look_ahead, float dt) {
    const bool withdraws = move.stance == Stance::withdraws;
    const float speed = detail::length(move.velocity);
    const float length = lesser(greater(speed * dt, withdraws ? look_ahead : 0.0f), largest_number);
    if (speed == 0 || length == 0) return move.velocity;
    const WallProbe probe{navigator, from, length, prefers_left ? 1.0f : -1.0f};
    const glm::vec2 heading = move.velocity / speed;
    const Walk ahead = probe.walk(heading);
    if (!ahead.is_blocked) return move.velocity;
    const glm::vec2 normal = detail::direction_or(ahead.normal, glm::vec2(0));
    const glm::vec2 way =
        normal == glm::vec2(0) ? probe.least_turn(heading) : probe.along_wall(heading, normal);
    return way * (withdraws ? speed : greater(detail::dot(way, move.velocity), 0.0f));
}

} // namespace TACTICA_NAMESPACE::combat::detail
