#pragma once

// Keeps units on the ground where avoidance cannot.
//
// A *stranded* unit is off the ground, as when a building has been put on it. Whatever its orders, it runs
// straight to the nearest point. That is looked into for a new unit, for those near an edit, and now and then
// for every unit, since the engine may move one anywhere.
//
// A navigator that comes without walls is asked about each step that a unit takes.

#include <tactica/avoidance/detail/wall_contact.hpp>
#include <tactica/combat/detail/slide.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// If the unit is stranded, gives it a velocity for the next `seconds` and returns true.
inline bool rescue(const Tick& tick, std::uint32_t unit, float seconds) {
    const Body& body = tick.state.bodies[unit];
    const KindSettings& kind = tick.state.kinds[body.kind];
    Motion& motion = tick.state.motions[unit];
    motion.may_be_stranded = false;
    if (kind.speed == 0) return false;
    Guide guide = tick.terrain.guide(tick.scratch.finder, tick.terrain.navigator_of_walls(kind), body.team);
    const std::optional<glm::vec2> ground = guide.lend().nearest_point(body.position);
    if (!ground || !combat::detail::Ground::is_sound(*ground)) return false;
    const float allowed =
        kind.radius * (tick.terrain.lacks_walls() ? stranded_radii : stranded_radii_with_walls);
    if (detail::distance(body.position, *ground) <= allowed + avoidance::detail::skin_at(body.position, 0))
        return false;
    motion.velocity =
        detail::limited((*ground - body.position) / seconds, kind.speed * tick.state.settings.sprint);
    tick.state.easings[unit].time_left = 0;
    return motion.may_be_stranded = true;
}

inline void slide_along_ground(const Tick& tick) {
    for (std::uint32_t unit = 0; unit < tick.state.size(); ++unit) {
        const Body& body = tick.state.bodies[unit];
        Motion& motion = tick.state.motions[unit];
        if (!body.is_present() || (motion.may_be_stranded && rescue(tick, unit, tick.dt)) ||
            motion.velocity == glm::vec2(0))
            continue;
        Guide guide = tick.guide_of(unit);
        motion.velocity = combat::detail::slide(guide.lend(), body.position, {motion.velocity},
                                                tick.state.ids[unit] % 2 == 0, 0, tick.dt);
    }
}

/// It has the last word on the velocities, and runs on the calling thread.
inline void keep_on_ground(const Tick& tick) {
    if (tick.terrain.is_open()) return;
    State& state = tick.state;
    for (std::size_t unit = state.steps % steps_to_check_footing; unit < state.size();
         unit += steps_to_check_footing)
        state.motions[unit].may_be_stranded = true;
    if (tick.terrain.lacks_walls()) return slide_along_ground(tick);
    const Packs& packs = tick.scratch.packs;
    for (const DuePack& due : tick.scratch.due_packs) {
        for (const std::uint32_t unit : packs.due_units_of(packs.all[due.pack])) {
            if (state.motions[unit].may_be_stranded) rescue(tick, unit, tick.period());
        }
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
