#pragma once

// Keeps units on the ground where avoidance cannot.
//
// A *stranded* unit is off the ground, as when a building has been put on it. Whatever its orders, it runs
// straight to the nearest point. That is looked into for a new unit, for those near an edit, and now and then
// for every unit, since the engine may move one anywhere.
//
// Where avoidance cannot vouch for a step, the navigator is asked about it: for every unit if there are no
// walls, and otherwise for those with limits, whose way between two updates is a curve (easing.hpp).

#include <tactica/avoidance/detail/wall_contact.hpp>
#include <tactica/combat/detail/slide.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline bool has_each_step_checked(const Terrain& terrain, const KindSettings& kind) noexcept {
    return terrain.lacks_walls() || is_driven(kind);
}

[[nodiscard]] inline Guide guide_along_walls(const Tick& tick, const Body& body) {
    return tick.terrain.guide(tick.scratch.finder,
                              tick.terrain.navigator_of_walls(tick.state.kinds[body.kind]), body.team);
}

/// If the unit is stranded, gives it a velocity for the next `seconds` and returns true.
inline bool rescue(const Tick& tick, std::uint32_t unit, float seconds) {
    const Body& body = tick.state.bodies[unit];
    const KindSettings& kind = tick.state.kinds[body.kind];
    Motion& motion = tick.state.motions[unit];
    motion.may_be_stranded = false;
    if (kind.speed == 0) return false;
    Guide guide = guide_along_walls(tick, body);
    const std::optional<glm::vec2> ground = guide.lend().nearest_point(body.position);
    if (!ground || !combat::detail::Ground::is_sound(*ground)) return false;
    const float allowed =
        kind.radius *
        (has_each_step_checked(tick.terrain, kind) ? stranded_radii : stranded_radii_with_walls);
    if (detail::distance(body.position, *ground) <= allowed + avoidance::detail::skin_at(body.position, 0))
        return false;
    motion.velocity =
        detail::limited((*ground - body.position) / seconds, kind.speed * tick.state.settings.sprint);
    tick.state.easings[unit].time_left = 0;
    return motion.may_be_stranded = true;
}

inline void check_step(const Tick& tick, std::uint32_t unit) {
    const Body& body = tick.state.bodies[unit];
    Motion& motion = tick.state.motions[unit];
    if (motion.may_be_stranded && rescue(tick, unit, tick.dt)) return;
    if (motion.velocity == glm::vec2(0)) return;
    Guide guide = guide_along_walls(tick, body);
    motion.velocity = combat::detail::slide(guide.lend(), body.position, {motion.velocity},
                                            tick.state.ids[unit] % 2 == 0, 0, tick.dt);
}

/// It has the last word on the velocities, and runs on the calling thread.
inline void keep_on_ground(const Tick& tick) {
    if (tick.terrain.is_open()) return;
    State& state = tick.state;
    for (std::size_t unit = state.steps % steps_to_check_footing; unit < state.size();
         unit += steps_to_check_footing)
        state.motions[unit].may_be_stranded = true;
    const auto is_checked = [&](const KindSettings& kind) {
        return has_each_step_checked(tick.terrain, kind);
    };
    if (std::any_of(state.kinds.begin(), state.kinds.end(), is_checked)) {
        for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
            if (is_checked(state.kind_of(unit)) && state.bodies[unit].is_present()) check_step(tick, unit);
        }
    }
    const Packs& packs = tick.scratch.packs;
    for (const DuePack& due : tick.scratch.due_packs) {
        for (const std::uint32_t unit : packs.due_units_of(packs.all[due.pack])) {
            if (state.motions[unit].may_be_stranded && !is_checked(state.kind_of(unit)))
                rescue(tick, unit, tick.period());
        }
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
