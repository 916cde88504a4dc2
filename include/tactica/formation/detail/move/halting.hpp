#pragma once

// The halt. Each member gets a place on the map (places.hpp), leaves the corridor for it, and rests there
// until it is pushed off. Those still in a queue stay in it until they are through the gap. The formation has
// arrived once all rest, and a halt that gets nowhere is ended (patience.hpp).

#include <tactica/formation/detail/assign/places.hpp>
#include <tactica/formation/detail/move/giving_way.hpp>
#include <tactica/formation/detail/move/merging.hpp>
#include <tactica/formation/detail/move/patience.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

inline void send_to_place(const Tick& tick, Member& member) {
    member.target.point = member.assigned.place;
    member.target.is_waiting = false;
    member.target.is_final = true;
    member.target.errand = Errand::none;
    member.detour.way = Way::straight;
    if (member.body.is_present) check_sight(tick, member);
}

/// Halts the formation with its leader at `point`. A queue keeps going until it is through.
inline void begin_halt(const Tick& tick, glm::vec2 point, glm::vec2 facing) {
    FormationData& formation = tick.formation;
    const glm::vec2 bearing = formation.rotates() ? facing : formation.leader.bearing;
    const bool keeps_slots = formation.progress.is_halting() && !formation.table.is_stale() &&
                             detail::dot(bearing, formation.leader.bearing) > tuning::keeps_slots_cosine;
    formation.progress.on(Event::halt_begun);
    formation.march.coasting = 0;
    formation.traffic.passing = {};
    formation.traffic.outlook.is_due = true;
    formation.traffic.claim.is_settled = false;
    formation.halt.point = point;
    formation.halt.restart_patience();
    formation.leader.facing = facing;
    formation.leader.bearing = bearing;
    // A queue is matched as if it came up in a straight line, so that its head takes the furthest places.
    const auto where = [&](const Member& member) {
        if (!formation.queue.is_formed() || member.target.is_final || member.is_apart())
            return member.body.position;
        const Corridor& corridor = formation.corridor;
        const glm::vec2 from_end = position_in_corridor(formation, member) - glm::vec2(corridor.length(), 0);
        return point + rotated(from_end, corridor.sections().back().heading);
    };
    if (!keeps_slots) {
        assign_slots(formation, tick.scratch,
                     [&](const Member& member) { return in_frame(where(member) - point, bearing); });
    }
    if (find_places(tick)) match_to_places(formation, tick.scratch, where);
    for (Member& member : formation.members()) {
        if (member.target.is_final || !formation.queue.holds(member)) send_to_place(tick, member);
        if (!member.is_active()) member.wake();
    }
}

/// Whether a member has come up to the ground that the formation halts on, or sees its own place close by.
/// `left` are those that have left the queue.
[[nodiscard]] inline bool has_come_up(const Tick& tick, const Member& member,
                                      std::span<const std::uint32_t> left, const Box& their_places) {
    const Extent& extent = tick.formation.extent();
    const auto sees_place_of = [&](const Member& other, float within) {
        return distance_squared(member.body.position, other.assigned.place) < squared(within) &&
               tick.terrain.sees(member.body.position, other.assigned.place);
    };
    const float size = extent.depth() + extent.turn_radius();
    if (sees_place_of(member, size + tuning::own_place_in_sight * extent.unit_width)) return true;
    if (!their_places.overlaps(
            Box::around(member.body.position, tuning::other_place_in_sight * extent.unit_width)))
        return false;
    return std::any_of(left.begin(), left.end(), [&](std::uint32_t other) {
        return sees_place_of(tick.formation.members()[other],
                             tuning::other_place_in_sight * extent.unit_width);
    });
}

/// Lets members leave the queue for their places.
inline void drain_queue(const Tick& tick) {
    FormationData& formation = tick.formation;
    StdVector<std::uint32_t>& left = tick.scratch.order;
    Box their_places;
    left.clear();
    for (std::uint32_t i = 0; i < formation.members().size(); ++i) {
        if (!formation.members()[i].target.is_final) continue;
        left.push_back(i);
        their_places.include(formation.members()[i].assigned.place);
    }
    const float most_stall =
        formation.queue.is_merged() ? formation.settings.patience / 2 : tuning::queue_stall;
    bool is_empty = true;
    for (Member& member : formation.members()) {
        if (member.target.is_final) continue;
        const bool is_through = !formation.queue.holds(member) || member.headway.stalled > most_stall ||
                                member.target.along >= formation.corridor.length() - formation.unit_width();
        if (is_through || has_come_up(tick, member, left, their_places)) {
            send_to_place(tick, member);
        } else {
            is_empty = false;
        }
    }
    is_empty ? formation.queue.dissolve() : keep_queue_in_order(tick);
}

inline void review_halt(const Tick& tick, float elapsed) {
    if (tick.formation.queue.is_formed()) drain_queue(tick);
    trade_crossed_slots(tick);
    watch_halt(tick, elapsed);
}

[[nodiscard]] inline glm::vec2 facing_in_place(const FormationData& formation,
                                               const Member& member) noexcept {
    return rotated(member.assigned.slot.facing, formation.leader.bearing);
}

/// Walks a member to its place, so as to get there with the one that has `furthest` to go.
inline void walk_to_place(const Tick& tick, Member& member, float furthest) {
    FormationData& formation = tick.formation;
    const float unit_width = formation.width_of(member);
    if (member.is_resting() && distance_squared(member.body.position, member.headway.from) >
                                   squared(tuning::pushed_off_place * unit_width)) {
        wake_pushed(formation, member);
    }
    const float to_go = member.is_active() ? member.distance_to_go() : 0;
    // A large member takes longer to shoulder its way in.
    const float spacing = (std::min)(unit_width, formation.settings.layout.spacing);
    const bool is_there =
        to_go < tuning::at_place * unit_width ||
        (to_go < tuning::near_place * spacing && member.headway.stalled > tuning::near_place_stall) ||
        (to_go < tuning::near_place * unit_width && member.headway.stalled > formation.settings.patience / 2);
    if (member.is_active() && is_there && !member.is_aside()) member.stand(Effort::resting);
    if (to_go < tuning::on_target * unit_width) tick.set_facing(member, facing_in_place(formation, member));
    if (!member.is_active()) return;
    float speed = tick.top_speed_of(member);
    if (!formation.queue.is_formed() && !member.is_aside() &&
        to_go < tuning::stray_distance * formation.unit_width()) {
        speed = (std::min)(speed, tick.speed * clamped(to_go / furthest, tuning::least_closing_share, 1));
    }
    steer_toward(tick, member, member.assigned.place, glm::vec2(0), speed);
}

/// Moves the leader toward the halt, and returns whether it is there.
inline bool walk_leader(const Tick& tick) {
    FormationData& formation = tick.formation;
    glm::vec2& position = formation.leader.position;
    const glm::vec2 rest_of_way = formation.halt.point - position;
    const bool is_there = detail::length(rest_of_way) <= tick.speed * tick.dt || tick.speed == 0;
    formation.march.speed = is_there ? detail::length(rest_of_way) / tick.dt : tick.speed;
    formation.march.speed = (std::min)(formation.march.speed, tick.speed);
    position = is_there ? formation.halt.point : position + limited(rest_of_way, tick.speed * tick.dt);
    if (formation.queue.is_formed()) formation.march.along = formation.corridor.length();
    return is_there;
}

/// The longest straight way that an active member has to go, and at least a unit width.
[[nodiscard]] inline float furthest_to_go(const FormationData& formation) noexcept {
    float furthest = squared(formation.unit_width());
    for (const Member& member : formation.members()) {
        if (member.is_active())
            furthest = (std::max)(furthest, distance_squared(member.body.position, member.target.point));
    }
    return std::sqrt(furthest);
}

inline void steer_halt(const Tick& tick) {
    FormationData& formation = tick.formation;
    const std::span<Member> members = formation.members();
    bool is_still = walk_leader(tick) && !formation.orders.needs_path() && !formation.orders.has_next();
    bool is_whole = formation.orders.reach() == Reach::complete;
    const float furthest = furthest_to_go(formation);
    for (std::size_t index = 0; index < members.size(); ++index) {
        Member& member = members[index];
        if (!member.body.is_present) continue;
        tick.set_facing(member, formation.leader.facing);
        if (!member.target.is_final && !formation.queue.holds(member)) send_to_place(tick, member);
        if (member.target.is_final) {
            walk_to_place(tick, member, furthest);
        } else if (member.is_active()) {
            follow_queue_or_crowd(tick, index);
        }
        is_still = is_still && !member.is_active();
        is_whole = is_whole && !member.has_given_up();
    }
    formation.progress.on(!is_still ? Event::disturbed : is_whole ? Event::arrived : Event::got_stuck);
}

} // namespace TACTICA_NAMESPACE::formation::detail
