#pragma once

#include <tactica/rts/detail/gatherings.hpp>
#include <tactica/rts/detail/lanes.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// One walking unit in one update: what all the rules of walking ask of it.
struct UnitOnWay {
    UnitOnWay(Tick& in_tick, std::uint32_t index) noexcept
        : tick(in_tick), state(tick.state), crowds(state.crowds), unit(index), kind(state.kind_of(unit)),
          task(state.loose[unit].agenda.current), walker(state.loose[unit].walker),
          gathering(crowds.gatherings[walker.gathering]), position(state.bodies[unit].position) {}

    Tick& tick;
    State& state;
    Crowds& crowds;
    std::uint32_t unit;
    const KindSettings& kind;
    const Task& task;
    Walker& walker;
    Gathering& gathering;
    glm::vec2 position;

    [[nodiscard]] std::uint32_t team() const noexcept { return state.bodies[unit].team; }

    /// The unit in its way, or `none`.
    [[nodiscard]] std::uint32_t holder() const noexcept {
        const std::uint64_t id = state.minds[unit].held_up_by;
        return id == combat::no_target ? none : state.find(id);
    }

    /// In seconds. It allows for turning round.
    [[nodiscard]] float patience() const noexcept {
        const auto time_for = [](float change, float rate) {
            return rate > 0 ? change / greater(rate, slowest_rate) : 0;
        };
        return stuck_time + tick.period() + time_for(2 * kind.speed, kind.acceleration) +
               (kind.moves_along_facing ? time_for(half_turn, kind.turn_rate) : 0);
    }

    /// How far ahead of a section it turns to the next.
    [[nodiscard]] float lead() const noexcept {
        const float stop = kind.acceleration > 0 ? kind.speed / greater(kind.acceleration, slowest_rate) : 0;
        return lead_radii * kind.radius + kind.speed * (tick.period() + lead_stops * stop);
    }

    [[nodiscard]] bool sees(glm::vec2 point) const {
        Guide guide = tick.guide_of(unit);
        return !guide.lend().walk(position, point).is_blocked;
    }

    /// The way that it has left is measured differently from here on.
    void take_new_aim() const noexcept { walker.mark = endless_way; }

    /// A goal against a wall counts as reached if the unit's body can cover it.
    [[nodiscard]] Ending ending_of(Reach reach, glm::vec2 end) const noexcept {
        return {end,
                reach != Reach::complete && detail::distance(end, task.goal) > covering_radii * kind.radius};
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
