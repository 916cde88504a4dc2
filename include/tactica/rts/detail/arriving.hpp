#pragma once

// When a loose unit's walk ends.
//
// A gathering knows the area of those that already rest at its goal, and so the disc that they fill. That
// disc grows towards those that come, so it starts beyond the goal, and is round the goal once all are there.
// A unit has arrived once it is in it. Walls and crowds are seldom round, so it has also arrived when one
// that rests there holds it up: at once near the disc, and further off after it has tried for a while to get
// nearer. A unit arrives only once, so a crowd comes to rest and stays there.
//
// A unit that gains no ground seeks a new way, and in the end gives up. But one in a queue waits for as long
// as the queue's head moves, which it learns from the unit in its way.

#include <tactica/rts/detail/seeking_ways.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

class Arrival : Traveller {
public:
    explicit Arrival(const Traveller& traveller) noexcept : Traveller(traveller), state_(tick.state) {}

    /// Whether its goal is only a point to pass, with another goal queued behind it.
    [[nodiscard]] bool passes_through() const noexcept {
        const Agenda& agenda = state_.loose[unit].agenda;
        return agenda.queued > 0 && task.has_goal() && state_.queues.front(agenda).has_goal();
    }

    /// The radius of the disc that those at rest fill.
    [[nodiscard]] float taken() const noexcept {
        return packed_radius(gathering.resting_areas[walker.ending.is_short ? 1 : 0]);
    }

    /// From the goal to the middle of that disc.
    [[nodiscard]] glm::vec2 shift() const noexcept {
        if (gathering.walkers < 2 || walker.ending.is_short || !task.has_goal() || passes_through())
            return glm::vec2(0);
        const float whole =
            packed_radius(gathering.resting_areas[0] + gathering.walking_area - area_of(kind));
        return gathering.approach * (overshoot * (whole - taken()));
    }

    /// `left` is how far it has yet to go on foot: to its aim if it goes straight, and otherwise to its end.
    [[nodiscard]] bool has_arrived(float left) const noexcept {
        if (passes_through() && left <= passing_distance()) return true;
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
        const Walker& ahead = state_.loose[other].walker;
        if (ahead.stage == Walker::Stage::resting && ahead.gathering == walker.gathering) return true;
        return walker.stalled_for >= patience() / 2 && is_goal_taken_by(other, left);
    }

    void note_progress(float left) const noexcept {
        const float gain = lesser(kind.radius, kind.speed * gaining_time);
        walker.stalled_for += tick.period();
        if (left <= walker.mark - gain) {
            walker.mark = left;
            walker.stalled_for = 0;
        }
        if (left <= walker.record - gain) {
            walker.record = left;
            note_gain(state_.time);
        }
        const std::uint32_t other = walker.stalled_for >= settling_time ? holder() : none;
        if (other == none) return;
        const bool waits_for_fight = task.may_fight() && is_fighting(other);
        if (waits_for_fight || state_.loose[other].walker.is_walking())
            note_gain(waits_for_fight ? state_.time : state_.loose[other].walker.gained_at);
    }

    [[nodiscard]] bool is_stuck() const noexcept { return walker.stalled_for >= patience(); }

    /// Counts a setback if it is overdue. Returns whether that was one too many.
    [[nodiscard]] bool gives_up() const noexcept {
        const bool is_overdue =
            state_.time - walker.gained_at >= static_cast<double>(overdue_patiences * patience());
        return is_overdue && ++walker.setbacks > most_setbacks;
    }

private:
    /// A member's own activity may be being written on another thread.
    [[nodiscard]] bool is_fighting(std::uint32_t other) const noexcept {
        const std::uint32_t group = state_.group_of[other];
        return group != none ? state_.time < state_.groups[group].fights_until
                             : state_.motions[other].activity == Activity::fighting;
    }

    /// The unit in its way, or `none`.
    [[nodiscard]] std::uint32_t holder() const noexcept {
        const std::uint64_t id = state_.minds[unit].held_up_by;
        return id == combat::no_target ? none : state_.find(id);
    }

    /// In seconds. It allows for turning round.
    [[nodiscard]] float patience() const noexcept {
        const auto time_for = [](float change, float rate) {
            return rate > 0 ? change / greater(rate, slowest_rate) : 0;
        };
        return stuck_time + tick.period() + time_for(2 * kind.speed, kind.acceleration) +
               (kind.moves_along_facing ? time_for(half_turn, kind.turn_rate) : 0);
    }

    /// A crowd passes a point at its own width. But each unit goes most of the way to the next, or a large
    /// crowd would stand still on a short patrol.
    [[nodiscard]] float passing_distance() const noexcept {
        const glm::vec2 next = state_.queues.front(state_.loose[unit].agenda).goal;
        const float crowd = packed_radius(static_cast<double>(gathering.peak_area) - area_of(kind));
        const float most = walker.stalled_for < settling_time
                               ? passing_share * detail::distance(task.goal, next)
                               : endless_way;
        return kind.radius + lesser(passing_widths * crowd, most);
    }

    /// Whether one that stands in its way is, with others, on the ground round its goal.
    [[nodiscard]] bool is_goal_taken_by(std::uint32_t other, float left) const noexcept {
        const Walker& ahead = state_.loose[other].walker;
        if (ahead.is_walking()) return false;
        const float touching = 2 * (kind.radius + state_.kind_of(other).radius);
        const double area = static_cast<double>(gathering.peak_area) + gathering.resting_areas[0];
        if (left <= touching + 2 * packed_radius(area)) return true;
        const glm::vec2 its_goal = ahead.ending.point;
        return ahead.stage == Walker::Stage::resting &&
               left <= 2 * (detail::distance(state_.bodies[other].position, its_goal) + touching);
    }

    void note_gain(double time) const noexcept {
        if (time <= walker.gained_at) return;
        walker.gained_at = time;
        walker.setbacks = 0;
    }

    const State& state_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
