#pragma once

// The halt: slots become places on free ground, and members go to them and stand still.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/marching.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Whether a slot is on walkable ground and, if the leader cannot see it, only a short way round.
[[nodiscard]] inline bool is_on_leaders_side(const Tick& tick, glm::vec2 place) {
    const Company& company = tick.company;
    if (tick.terrain.sees(company.halt, place)) return true;
    const float pitch = company.extent.pitch;
    const float limit = 1.2f * detail::distance(company.halt, place) + 2 * pitch;
    return tick.terrain.ground_near(place, pitch / 100) &&
           tick.terrain.is_near_on_foot(company.halt, place, limit, tick.scratch.probe);
}

/// Puts each slot on the map. Those that do not fit go to the free ground nearest the leader on foot.
/// Returns whether any had to.
inline bool find_places(const Tick& tick) {
    Company& company = tick.company;
    StdVector<Member>& members = company.members;
    StdVector<std::uint32_t>& placed = tick.scratch.slot_order;
    StdVector<std::uint32_t>& displaced = tick.scratch.order;
    placed.clear();
    displaced.clear();
    for (std::uint32_t i = 0; i < members.size(); ++i) {
        members[i].place = company.halt + rotated(members[i].slot.offset, company.bearing);
        (is_on_leaders_side(tick, members[i].place) ? placed : displaced).push_back(i);
    }
    if (displaced.empty()) return false;

    sort_by(displaced, [&](std::uint32_t i) {
        const glm::vec2 offset = members[i].slot.offset;
        return std::tuple(length_squared(offset), offset.x, offset.y);
    });
    const float pitch = company.extent.pitch;
    const Layout& layout = company.settings.layout;
    const float spacing = 0.95f * (std::min)({layout.spacing, layout.line_spacing, pitch});
    Flood& flood = tick.scratch.flood;
    flood.begin(company.halt, company.bearing * (pitch / 2), Scratch::flood_size(members.size()));
    for (const std::uint32_t index : displaced) {
        Member& member = members[index];
        const auto is_taken = [&](glm::vec2 point) {
            return std::any_of(placed.rbegin(), placed.rend(), [&](std::uint32_t other) {
                const float gap =
                    0.95f * gap_between(member.slot_radius, members[other].slot_radius, spacing / 0.95f);
                return distance_squared(point, members[other].place) < squared(gap);
            });
        };
        std::optional<glm::vec2> point = flood.next(tick.terrain, tick.scratch.probe);
        while (point && is_taken(*point)) point = flood.next(tick.terrain, tick.scratch.probe);
        // Where there is no room for all, the rest stay where they are.
        member.place = point.value_or(member.position);
        placed.push_back(index);
    }
    return true;
}

/// Matches members to places again once some have moved. `where(member)` is its place on the map.
template <class Where>
void share_places(const Tick& tick, const Where& where) {
    Company& company = tick.company;
    Scratch& scratch = tick.scratch;
    StdVector<Member>& members = company.members;
    const auto kind = [&](std::uint32_t i) {
        return std::pair(claim_of(company, members[i]), members[i].slot_radius);
    };
    number(scratch.order, members.size());
    sort_by(scratch.order, kind);
    scratch.members.assign(members.begin(), members.end());
    for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
        scratch.from.clear();
        scratch.to.clear();
        for (; end < members.size() && kind(scratch.order[end]) == kind(scratch.order[first]); ++end) {
            const Member& member = members[scratch.order[end]];
            scratch.from.push_back(in_frame(where(member) - company.halt, company.bearing));
            scratch.to.push_back(in_frame(member.place - company.halt, company.bearing));
        }
        const auto matched = scratch.matcher.match(scratch.from, scratch.to, company.settings.matching);
        for (std::size_t i = first; i < end; ++i) {
            const Member& holder = scratch.members[scratch.order[first + matched[i - first]]];
            members[scratch.order[i]].slot = holder.slot;
            members[scratch.order[i]].place = holder.place;
        }
    }
}

inline void release(const Tick& tick, Member& member) {
    member.is_released = true;
    member.is_waiting = false;
    member.mark = member.place;
    member.way = Way::straight;
    if (member.is_present) check_sight(tick, member);
}

inline void restart_patience(Company& company) noexcept {
    company.least_to_go = world_limit;
    company.since_gain = 0;
}

/// Halts the formation with its leader at `halt`. A queue that ends there keeps going until it is through.
inline void begin_halt(const Tick& tick, glm::vec2 halt, glm::vec2 facing, bool keeps_queue) {
    Company& company = tick.company;
    const glm::vec2 bearing = turns(company.settings.layout) ? facing : company.bearing;
    const bool keeps_slots = company.phase == Phase::halting && !company.needs_dressing &&
                             detail::dot(bearing, company.bearing) > 0.9f;
    if (!keeps_queue) company.files = 0;
    if (company.files == 0) company.reform_from.reset();
    company.phase = Phase::halting;
    company.coasting = 0;
    company.halt = halt;
    company.facing = facing;
    company.bearing = bearing;
    // A queue is matched as if it came up in a straight line, so that its head takes the furthest places.
    const auto where = [&](const Member& member) {
        if (company.files == 0 || member.is_released) return member.position;
        const Track& track = company.track;
        const glm::vec2 from_end = on_straight_track(company, member) - glm::vec2(track.length(), 0);
        return halt + rotated(from_end, track.stations.back().heading);
    };
    if (!keeps_slots) {
        dress(company, tick.scratch,
              [&](const Member& member) { return in_frame(where(member) - halt, bearing); });
    }
    if (find_places(tick)) share_places(tick, where);
    for (Member& member : company.members) {
        if (member.is_released || !is_queueing(company, member)) release(tick, member);
        if (member.effort != Effort::active) member.wake();
    }
    restart_patience(company);
}

/// Whether a member has come up to the ground that the formation halts on, or sees its own place close by.
[[nodiscard]] inline bool has_come_up(const Tick& tick, const Member& member) {
    const Extent& extent = tick.company.extent;
    const auto is_in_sight = [&](glm::vec2 place, float within) {
        return distance_squared(member.position, place) < squared(within) &&
               tick.terrain.sees(member.position, place);
    };
    if (is_in_sight(member.place, extent.depth() + extent.turn_radius() + 2 * extent.pitch)) return true;
    return std::any_of(tick.company.members.begin(), tick.company.members.end(), [&](const Member& other) {
        return other.is_released && is_in_sight(other.place, 1.5f * extent.pitch);
    });
}

/// Lets members leave the queue for their places.
inline void drain_queue(const Tick& tick) {
    Company& company = tick.company;
    bool is_empty = true;
    for (Member& member : company.members) {
        if (member.is_released) continue;
        const bool is_through = !is_queueing(company, member) || member.stalled > 1 ||
                                member.along >= company.track.length() - company.extent.pitch;
        if (is_through || has_come_up(tick, member)) {
            release(tick, member);
        } else {
            is_empty = false;
        }
    }
    if (is_empty) {
        company.files = 0;
        company.reform_from.reset();
    } else if (is_queue_jumbled(company)) {
        form_queue(tick, company.files);
    }
}

/// Ends a halt in which members keep moving but the whole gets no nearer.
inline void watch_halt(const Tick& tick, float elapsed) {
    Company& company = tick.company;
    float to_go = 0;
    bool is_still = true;
    for (const Member& member : company.members) {
        if (member.effort != Effort::active || !member.is_present) continue;
        to_go += member.distance_to_go() + (member.is_released ? 0 : company.track.length() - member.along);
        is_still = false;
    }
    company.since_gain += elapsed;
    if (is_still) return restart_patience(company);
    if (to_go < company.least_to_go - (std::min)(company.extent.pitch, tick.speed) / 4) {
        company.least_to_go = to_go;
        company.since_gain = 0;
    }
    if (company.since_gain < 3 * company.settings.patience) return;
    for (Member& member : company.members) {
        if (member.effort != Effort::active) continue;
        member.effort =
            member.distance_to_go() < company.extent.pitch / 2 ? Effort::resting : Effort::given_up;
        member.anchor = member.position;
    }
}

inline void review_halt(const Tick& tick, float elapsed) {
    if (tick.company.files != 0) drain_queue(tick);
    untangle(tick);
    watch_halt(tick, elapsed);
}

/// Walks a released member to its place, so as to get there with the one that has `furthest` to go.
inline void take_place(const Tick& tick, Member& member, float furthest) {
    const Company& company = tick.company;
    const float pitch = company.extent.pitch;
    if (member.effort == Effort::resting &&
        distance_squared(member.position, member.anchor) > squared(pitch / 16)) {
        member.wake();
    }
    const float to_go = member.effort == Effort::active ? member.distance_to_go() : 0;
    const bool is_there = to_go < pitch / 50 || (to_go < 0.3f * pitch && member.stalled > 1);
    if (member.effort == Effort::active && is_there && member.aside == glm::vec2(0)) {
        member.effort = Effort::resting;
        member.anchor = member.position;
    }
    if (to_go < pitch / 2) tick.facings[member.index] = rotated(member.slot.facing, company.bearing);
    if (member.effort != Effort::active) return;
    float speed = tick.top_speed_of(member);
    if (company.files == 0 && member.aside == glm::vec2(0) && to_go < stray_distance * pitch) {
        speed = (std::min)(speed, tick.speed * clamped(to_go / furthest, 0.5f, 1));
    }
    tick.velocities[member.index] = steer(tick, member, member.place, glm::vec2(0), speed);
}

inline void halt(const Tick& tick) {
    Company& company = tick.company;
    const glm::vec2 rest_of_way = company.halt - company.leader;
    const bool is_leader_there = detail::length(rest_of_way) <= tick.speed * tick.dt || tick.speed == 0;
    company.leader =
        is_leader_there ? company.halt : company.leader + limited(rest_of_way, tick.speed * tick.dt);
    if (company.files != 0) company.along = company.track.length();

    float furthest = squared(company.extent.pitch);
    for (const Member& member : company.members) {
        if (member.effort != Effort::active) continue;
        furthest = (std::max)(furthest, distance_squared(member.position, member.mark));
    }
    furthest = std::sqrt(furthest);
    bool is_still = is_leader_there && !company.needs_plan;
    bool is_whole = company.reach == Reach::complete;
    for (std::size_t turn = 0; turn < company.members.size(); ++turn) {
        Member& member = company.members[turn];
        if (!member.is_present) continue;
        tick.facings[member.index] = company.facing;
        if (!member.is_released && !is_queueing(company, member)) release(tick, member);
        if (member.is_released) {
            take_place(tick, member, furthest);
        } else if (member.effort == Effort::active) {
            follow_track(tick, turn);
        }
        is_still = is_still && member.effort != Effort::active;
        is_whole = is_whole && member.effort != Effort::given_up;
    }
    if (is_still) {
        company.state = is_whole ? State::arrived : State::blocked;
    } else if (company.state != State::moving) {
        company.state = State::forming;
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
