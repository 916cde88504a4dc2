#pragma once

// Units that the engine has put somewhere else. One that has moved much further in a step than it could have
// run starts its task anew from where it is. So does a group, once most of its members have. If only a few
// have, they run back to it.

#include <tactica/rts/detail/roster.hpp>
#include <tactica/rts/detail/tick.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::rts::detail {

/// A unit that has moved further than this along an axis was teleported.
[[nodiscard]] inline float longest_move(const Tick& tick, const KindSettings& kind) noexcept {
    return teleport_radii * kind.radius +
           kind.speed * tick.state.settings.sprint * greater(tick.dt, longest_usual_step);
}

/// The least of those, so that most units need no look at their kind.
[[nodiscard]] inline float least_teleport(const Tick& tick) noexcept {
    float least = endless_way;
    for (const KindSettings& kind : tick.state.kinds) {
        if (kind.speed > 0) least = lesser(least, longest_move(tick, kind));
    }
    return least;
}

/// It sorts `units`.
inline void restart_teleported(State& state, std::span<std::uint32_t> units) {
    std::sort(units.begin(), units.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(state.group_of[a], a) < std::pair(state.group_of[b], b);
    });
    std::size_t members = 0;
    for (std::size_t i = 0; i < units.size(); ++i) {
        const std::uint32_t unit = units[i];
        const std::uint32_t index = state.group_of[unit];
        state.motions[unit].may_be_stranded = true;
        if (state.loose.has(unit)) restart_at(state.loose[unit].agenda, state.bodies[unit].position);
        members = i > 0 && state.group_of[units[i - 1]] == index ? members + 1 : 1;
        if (index == none || members != state.groups[index].units.size() / 2 + 1) continue;
        GroupData& group = state.groups[index];
        restart_at(group.agenda, middle_of(state, group.units));
        group.require(Need::fresh_start);
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
