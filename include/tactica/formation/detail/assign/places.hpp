#pragma once

// At a halt each slot becomes a place on the map. One that is in or across a wall is displaced to the free
// ground nearest the leader on foot, and the members are then matched to the places again.

#include <tactica/formation/detail/assign/slot_assignment.hpp>
#include <tactica/formation/detail/tick.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Whether a place is on walkable ground and, if the leader cannot see it, only a short way round.
[[nodiscard]] inline bool is_on_leaders_side(const Tick& tick, glm::vec2 place) {
    const glm::vec2 halt = tick.formation.halt.point;
    if (tick.terrain.sees(halt, place)) return true;
    const float unit_width = tick.formation.unit_width();
    const float limit =
        tuning::walk_round_factor * detail::distance(halt, place) + tuning::walk_round_allowance * unit_width;
    return tick.terrain.ground_near(place, tuning::on_ground * unit_width) &&
           tick.terrain.is_near_on_foot(halt, place, limit, tick.scratch.probe);
}

/// Gives each of the `displaced` members a place clear of those `placed`, and adds it to them.
inline void find_free_ground(const Tick& tick, std::span<const std::uint32_t> displaced,
                             StdVector<std::uint32_t>& placed) {
    FormationData& formation = tick.formation;
    const std::span<Member> members = formation.members();
    const Layout& layout = formation.settings.layout;
    constexpr float share = tuning::displaced_spacing;
    const float spacing = share * (std::min)({layout.spacing, layout.line_spacing, formation.unit_width()});
    FloodFill& flood = tick.scratch.flood;
    flood.begin(formation.halt.point,
                formation.leader.bearing * (tuning::lattice_step * formation.unit_width()), members.size());
    for (const std::uint32_t index : displaced) {
        Assignment& own = members[index].assigned;
        const auto is_taken = [&](glm::vec2 point) {
            return std::any_of(placed.rbegin(), placed.rend(), [&](std::uint32_t i) {
                const Assignment& other = members[i].assigned;
                const float gap = share * gap_between(own.radius, other.radius, spacing / share);
                return distance_squared(point, other.place) < squared(gap);
            });
        };
        std::optional<glm::vec2> point = flood.next(tick.terrain, tick.scratch.probe);
        while (point && is_taken(*point)) point = flood.next(tick.terrain, tick.scratch.probe);
        // Where there is no room for all, the rest stay where they are.
        own.place = point.value_or(members[index].body.position);
        placed.push_back(index);
    }
}

/// Puts each slot on the map, and returns whether any was displaced.
inline bool find_places(const Tick& tick) {
    FormationData& formation = tick.formation;
    const std::span<Member> members = formation.members();
    StdVector<std::uint32_t>& placed = tick.scratch.slot_order;
    StdVector<std::uint32_t>& displaced = tick.scratch.order;
    placed.clear();
    displaced.clear();
    for (std::uint32_t i = 0; i < members.size(); ++i) {
        Assignment& own = members[i].assigned;
        own.place = formation.halt.point + rotated(own.slot.offset, formation.leader.bearing);
        (is_on_leaders_side(tick, own.place) ? placed : displaced).push_back(i);
    }
    if (displaced.empty()) return false;
    sort_by(displaced, [&](std::uint32_t i) {
        const glm::vec2 offset = members[i].assigned.slot.offset;
        return std::tuple(length_squared(offset), offset.x, offset.y);
    });
    find_free_ground(tick, displaced, placed);
    return true;
}

/// Matches members of one priority and size to their places again. `where(member)` is its position on the
/// map.
template <class Where>
void match_to_places(FormationData& formation, Scratch& scratch, const Where& where) {
    const std::span<Member> members = formation.members();
    const auto kind = [&](std::uint32_t i) {
        return std::pair(priority_of(formation.table, members[i]), members[i].assigned.radius);
    };
    const auto from_halt = [&](glm::vec2 point) {
        return in_frame(point - formation.halt.point, formation.leader.bearing);
    };
    number(scratch.order, members.size());
    sort_by(scratch.order, kind);
    scratch.members.assign(members.begin(), members.end());
    for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
        scratch.from.clear();
        scratch.to.clear();
        for (; end < members.size() && kind(scratch.order[end]) == kind(scratch.order[first]); ++end) {
            const Member& member = members[scratch.order[end]];
            scratch.from.push_back(from_halt(where(member)));
            scratch.to.push_back(from_halt(member.assigned.place));
        }
        const auto matched = scratch.matcher.match(scratch.from, scratch.to, formation.settings.matching);
        for (std::size_t i = first; i < end; ++i) {
            members[scratch.order[i]].assigned =
                scratch.members[scratch.order[first + matched[i - first]]].assigned;
        }
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
