#pragma once

// When a loose unit's walk ends.
//
// A gathering knows the area of those that already rest at its goal, and so the disc that they fill. That
// disc grows towards those that come, so it starts beyond the goal, and is round the goal once all are there.
// A unit has arrived once it is in it. Walls and crowds are seldom round, so it has also arrived when one
// that rests there holds it up: at once near the disc, and further off after it has tried for a while to get
// nearer. A unit arrives only once, so a crowd comes to rest and stays there.

#include <tactica/rts/detail/unit_on_way.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

class Arrival : UnitOnWay {
public:
    explicit Arrival(const UnitOnWay& on_way) noexcept : UnitOnWay(on_way) {}

    /// The radius of the disc that those at rest fill.
    [[nodiscard]] float taken() const noexcept {
        return packed_radius(gathering.resting_areas[walker.ending.is_short ? 1 : 0]);
    }

    /// From the goal to the middle of that disc.
    [[nodiscard]] glm::vec2 shift() const noexcept {
        if (gathering.walkers < 2 || walker.ending.is_short || !task.has_goal() ||
            passes_through(state, unit))
            return glm::vec2(0);
        const float whole =
            packed_radius(gathering.resting_areas[0] + gathering.walking_area - area_of(kind));
        return gathering.approach * (overshoot * (whole - taken()));
    }

    /// `left` is how far it has yet to go on foot: to its aim if it goes straight, and otherwise to its end.
    [[nodiscard]] bool has_arrived(float left) const noexcept {
        if (passes_through(state, unit) && has_passed(left)) return true;
        const float radius = taken();
        const float near_enough = lopsidedness * radius + 2 * kind.radius;
        if (left > near_enough && walker.stalled_for < settling_time) return false;
        const float to_middle =
            walker.stage == Walker::Stage::straight ? left : left + detail::length(shift());
        if (to_middle <= radius + (gathering.members > 1 ? 1 : stopping_radii) * kind.radius) return true;
        const bool is_near = to_middle <= near_enough;
        if (!is_near && walker.stalled_for < settling_time) return false;
        const std::uint32_t other = holder();
        if (other == none) return false;
        const Walker& ahead = state.loose[other].walker;
        if (ahead.stage == Walker::Stage::resting && ahead.gathering == walker.gathering) return true;
        return walker.stalled_for >= settling_time && is_goal_taken_by(other, left);
    }

private:
    /// A crowd passes a point at its own width. Each unit turns where its lane meets that to the next point,
    /// or abreast of the point if that comes first, so that lanes do not cross.
    [[nodiscard]] bool has_passed(float left) const noexcept {
        const float crowd = packed_radius(static_cast<double>(gathering.peak_area) - area_of(kind));
        if (left <= kind.radius) return true;
        if (gathering.walkers == 1 || left > kind.radius + passing_radii * crowd) return false;
        const glm::vec2 next = state.queues.front(state.loose[unit].agenda).goal;
        const glm::vec2 onward = direction_or(next - task.goal, glm::vec2(0));
        const glm::vec2 offset = position - walker.ending.point;
        const bool turns_back = detail::dot(onward, gathering.approach) < turning_back_cosine;
        return walker.stalled_for >= settling_time || detail::dot(offset, gathering.approach) >= -lead() ||
               (!turns_back && detail::dot(offset, gathering.approach + onward) >= 0);
    }

    /// Whether one that stands in its way is, with others, on the ground round its goal.
    [[nodiscard]] bool is_goal_taken_by(std::uint32_t other, float left) const noexcept {
        const Walker& ahead = state.loose[other].walker;
        if (ahead.is_walking()) return false;
        const float touching = 2 * (kind.radius + state.kind_of(other).radius);
        const double area = gathering.walking_area + gathering.resting_areas[0];
        if (walker.stalled_for >= patience() / 2 && left <= 2 * (touching + packed_radius(area))) return true;
        // Goals that are too near each other: the other could not stay on its own.
        const float displaced = detail::distance(state.bodies[other].position, ahead.ending.point);
        return ahead.stage == Walker::Stage::resting && displaced > touching / 2 &&
               left <= 2 * displaced + touching &&
               detail::distance(ahead.ending.point, walker.ending.point) <= displaced + touching;
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
