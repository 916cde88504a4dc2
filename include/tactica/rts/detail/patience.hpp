#pragma once

// When a loose unit is stuck, and when it gives up.
//
// A unit that gains no ground for a while is *stuck*, and seeks a new way. One that has not got nearer than
// ever before for much longer is *overdue*, and gives up once a few more ways have not helped. So every walk
// ends. But a unit in a queue waits for as long as the queue moves. It learns that from its gathering, or,
// behind friends with other goals, from the one in its way.

#include <tactica/rts/detail/unit_on_way.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

class Patience : UnitOnWay {
public:
    explicit Patience(const UnitOnWay& on_way) noexcept : UnitOnWay(on_way) {}

    /// `left` is how far it has yet to go to the end of its path, and below 0 beyond that.
    void note_progress(float left) const noexcept {
        const float gain = lesser(kind.radius, kind.speed * gaining_time);
        walker.stalled_for += tick.period();
        if (left <= walker.mark - gain) {
            walker.mark = left;
            walker.stalled_for = 0;
        }
        if (left <= walker.record - gain) {
            // In a jam, units gain a little at each other's cost. That is no sign that it moves.
            if (time_since(walker.gained_at) <= 2 * gain / kind.speed + tick.period()) {
                walker.run += gain;
                if (walker.run >= free_run_radii * kind.radius) gathering.moved_at = state.time;
            } else {
                walker.run = 0;
            }
            walker.record = left;
            note_gain(state.time);
        }
        if (time_since(walker.gained_at) >= settling_time) learn_from_holder();
    }

    [[nodiscard]] bool is_stuck() const noexcept { return walker.stalled_for >= patience(); }
    [[nodiscard]] bool is_overdue() const noexcept {
        return time_since(walker.gained_at) >= overdue_patiences * patience();
    }

    /// For a unit that is stuck or lost. It counts a setback if it is overdue.
    [[nodiscard]] bool gives_up() const noexcept {
        const bool is_jammed = walker.reason == Walker::Reason::stuck && gathering.walkers > 1 &&
                               time_since(gathering.moved_at) >= jammed_patiences * patience();
        return is_jammed || (is_overdue() && ++walker.setbacks > most_setbacks);
    }

private:
    [[nodiscard]] float time_since(double time) const noexcept {
        return static_cast<float>(state.time - time);
    }

    /// A member's own activity may be being written on another thread.
    [[nodiscard]] bool is_fighting(std::uint32_t other) const noexcept {
        const std::uint32_t group = state.group_of[other];
        return group != none ? state.time < state.groups[group].fights_until
                             : state.motions[other].activity == Activity::fighting;
    }

    void learn_from_holder() const noexcept {
        const std::uint32_t other = holder();
        if (other == none) return;
        const Walker& ahead = state.loose[other].walker;
        if (task.may_fight() && is_fighting(other)) {
            gathering.moved_at = state.time;
        } else if (!ahead.is_walking() || tick.side_of(state.bodies[other].team) != tick.side_of(team())) {
            return;
        } else if (ahead.gathering != walker.gathering) {
            gathering.moved_at = greater(gathering.moved_at, ahead.gained_at);
        }
        note_gain(gathering.moved_at);
    }

    void note_gain(double time) const noexcept {
        if (time <= walker.gained_at) return;
        walker.gained_at = time;
        walker.setbacks = 0;
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
