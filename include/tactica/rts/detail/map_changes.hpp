#pragma once

// Whose way an edit of the ground touches. Those find a new one at their next update, as the budget allows.

#include <tactica/navigation/map_contents.hpp>
#include <tactica/rts/detail/outline.hpp>
#include <tactica/rts/detail/packs.hpp>
#include <tactica/rts/detail/walking.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

struct Change {
    Box box;
    navigation::Teams teams;

    [[nodiscard]] bool concerns(std::uint32_t team) const noexcept {
        return combat::detail::has_team(teams, team);
    }

    /// Whether the path comes within `margin` of the box.
    [[nodiscard]] bool touches(std::span<const glm::vec2> path, float margin) const noexcept {
        const Box wide = grown(box, margin);
        for (std::size_t i = 1; i < path.size(); ++i) {
            if (meets(wide, path[i - 1], path[i])) return true;
        }
        return false;
    }
};

/// One that is on its way to a goal that it could not reach may now have a way, wherever the change is.
[[nodiscard]] inline bool is_touched(const GroupData& group, const Change& change, Path& path) {
    const formation::detail::FormationData& data = group.data();
    if (group.agenda.current.verb != Verb::stop && data.orders.reach() != Reach::complete) return true;
    const Box wide = grown(change.box, data.unit_width());
    for (const formation::detail::Member& member : data.members()) {
        Box way{member.body.position, member.body.position};
        way.include(member.target.point);
        if (way.overlaps(wide)) return true;
    }
    group.formation.path(path);
    return change.touches(path.points, data.extent().half_width() + data.unit_width());
}

/// How many of a way's sections a unit must have passed for the change to lie behind it.
[[nodiscard]] inline std::uint32_t sections_touched(const Way& way, const Change& change,
                                                    float margin) noexcept {
    if (way.ending.is_short) return way.count;
    for (std::uint32_t i = way.count - 1; i > 0; --i) {
        const Section& from = way.sections[i - 1];
        const Section& to = way.sections[i];
        const std::array middle{from.at((from.low + from.high) / 2), to.at((to.low + to.high) / 2)};
        const float half_width = greater(from.high - from.low, to.high - to.low) / 2;
        if (change.touches(std::array{from.point, to.point}, margin) || change.touches(middle, half_width))
            return i + 1;
    }
    return 0;
}

inline void disturb_walkers(State& state, const Change& change, Path& path) {
    // Units of one way mostly follow each other in the list.
    std::tuple<std::uint32_t, float> last{none, 0};
    std::uint32_t touched = 0;
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
        const Walker& walker = state.loose[unit].walker;
        if (!walker.is_walking() || !change.concerns(state.bodies[unit].team)) continue;
        const float margin = 2 * state.kind_of(unit).radius;
        if (walker.stage != Walker::Stage::sharing) {
            way_of_walker(state, unit, path);
            if (walker.ending.is_short || change.touches(path.points, margin)) start_walking(state, unit);
            continue;
        }
        if (const std::tuple key(walker.way, margin); std::exchange(last, key) != key)
            touched = sections_touched(state.crowds.ways[walker.way], change, margin);
        if (touched > 0) withdraw_way(state.crowds.gatherings[walker.gathering], walker.way);
        if (walker.next < touched) start_walking(state, unit);
    }
}

/// A unit may stand where the ground has gone, and a follower that could not get to its target may now.
inline void alert_standing_units(State& state, const Change& change) {
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
        const Body& body = state.bodies[unit];
        if (!change.concerns(body.team)) continue;
        Motion& motion = state.motions[unit];
        if (change.box.overlaps(Box::around(body.position, 2 * state.kinds[body.kind].radius)))
            motion.may_be_stranded = true;
        if (motion.activity != Activity::blocked || !state.loose.has(unit)) continue;
        Agenda& agenda = state.loose[unit].agenda;
        agenda.is_new = agenda.is_new || agenda.has_caught_up;
    }
}

inline void note_change(State& state, const Change& change, Path& path) {
    alert_standing_units(state, change);
    for (GroupData& group : state.groups) {
        // One that is out of formation makes a fresh start anyway.
        if (group.units.empty() || group.need == Need::fresh_start || !change.concerns(group.team) ||
            !is_touched(group, change, path))
            continue;
        group.require(Need::map_check);
        group.agenda.has_caught_up = false;
        group.has_map_changed = true;
    }
    disturb_walkers(state, change, path);
}

} // namespace TACTICA_NAMESPACE::rts::detail
