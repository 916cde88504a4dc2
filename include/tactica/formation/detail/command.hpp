#pragma once

// Orders become plans, and plans a tick of marching or halting.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/halting.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The middle of the members, on ground that the one nearest it can walk straight to.
[[nodiscard]] inline glm::vec2 middle_of(const Tick& tick) {
    StdVector<glm::vec2>& points = tick.scratch.points;
    points.clear();
    for (const Member& member : tick.company.members) {
        if (member.is_present) points.push_back(member.position);
    }
    glm::vec2 middle = mean_of(points);
    if (tick.company.settings.leader == Leader::box_middle) {
        for (int axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax_element(
                points.begin(), points.end(), [&](glm::vec2 a, glm::vec2 b) { return a[axis] < b[axis]; });
            middle[axis] = ((*low)[axis] + (*high)[axis]) / 2;
        }
    }
    const glm::vec2 nearest =
        tick.terrain.grounded(*std::min_element(points.begin(), points.end(), [&](glm::vec2 a, glm::vec2 b) {
            return distance_squared(a, middle) < distance_squared(b, middle);
        }));
    return tick.terrain.sees(nearest, middle) ? middle : nearest;
}

/// Puts the marks of a formation that is setting off in its slots or, before a gap, beside its members.
inline void set_marks(const Tick& tick) {
    Company& company = tick.company;
    const Track& track = company.track;
    const float gap =
        track.narrowest(company.along + company.extent.back, company.along + warning_distance(tick));
    const std::uint32_t files = files_for(company, gap);
    for (Member& member : company.members) {
        member.is_released = false;
        member.is_waiting = false;
        member.way = Way::straight;
        if (member.effort != Effort::active) member.wake();
        if (files != 0 && seat_on_track(tick, member)) continue;
        member.along = files != 0 ? 0 : company.along + member.slot.offset.x;
        const Station station = track.at(member.along);
        member.across = files != 0 ? 0 : slot_across(company.extent, station, member.slot.offset.y);
        member.mark = station.centre + left_of(station.heading) * member.across;
        if (member.is_present) check_sight(tick, member);
    }
    if (files == 0) return;
    form_queue(tick, files);
    company.along = clamped(company.members[0].along, 0, track.length());
}

/// A formation sets off afresh once it wants its stations this many times further apart than they are.
inline constexpr float most_outgrown = 3;

/// The distance between stations: half a pitch, unless the formation is so large or fast as to need too many.
[[nodiscard]] inline float station_step(const Tick& tick) noexcept {
    const Extent& extent = tick.company.extent;
    return (std::max)(extent.pitch / 2, (extent.span() + extent.turn_radius() + tick.speed) / 512);
}

/// Sets off along `scratch.path`, which starts amid the members. They take the slots nearest them in the new
/// direction, so an order to the rear is an about-turn on the spot.
inline void set_off(const Tick& tick) {
    Company& company = tick.company;
    const Extent& extent = company.extent;
    company.track.step = station_step(tick);
    company.facing = tick.scout().follow(tick.scratch.path.points, company.facing, tick.scratch.offsets);
    if (turns(company.settings.layout)) company.bearing = company.facing;
    dress_on_map(company, tick.scratch, company.bearing);
    float mean_x = 0;
    if (turns(company.settings.layout)) {
        for (const Member& member : company.members) mean_x += member.slot.offset.x;
        mean_x /= static_cast<float>(company.members.size());
    }
    tick.scout().begin(company.facing, (std::max)(mean_x - extent.back, -mean_x) + 2 * company.track.step);
    company.along = (std::max)({company.track.length() - mean_x, -extent.back, 0.0f});
    company.phase = Phase::marching;
    company.state = State::forming;
    company.pace = 0;
    company.bend = 0;
    company.coasting = 0;
    company.files = 0;
    company.reform_from.reset();
    scout_ahead(tick);
    company.along = (std::min)(company.along, company.track.length());
    set_marks(tick);
    place_leader(company);
}

/// The last station that a new route must keep, since a slot or mark has reached it.
[[nodiscard]] inline std::size_t last_used_station(const Company& company) noexcept {
    float head = company.along + (std::max)(company.extent.front, 0.0f);
    for (const Member& member : company.members) head = (std::max)(head, member.along);
    return company.track.index_at(head + company.track.step);
}

/// Bends the track onto `scratch.path`, unless that turns too sharply to wheel.
[[nodiscard]] inline bool wheel_onto_path(const Tick& tick) {
    Company& company = tick.company;
    Track& track = company.track;
    track.stations.resize(last_used_station(company) + 1);
    const Station last = track.stations.back();
    const glm::vec2 way = tick.scout().follow(tick.scratch.path.points, last.heading, tick.scratch.offsets);
    const glm::vec2 turn = in_frame(way, last.heading);
    const float distance = length_of(track.route);
    const bool is_inside_wheel =
        turn.x < 0.7f && distance < 2 * company.extent.turn_radius() * std::abs(turn.y);
    if (turn.x < -0.3f || is_inside_wheel) return false;
    scout_ahead(tick);
    company.bend = measure_bend(company);
    return true;
}

inline void halt_as_ordered(const Tick& tick, glm::vec2 place, glm::vec2 default_facing, bool keeps_queue) {
    Company& company = tick.company;
    const glm::vec2 facing = company.planned.facing;
    if (facing != glm::vec2(0) && !turns(company.settings.layout) && facing != company.bearing) {
        company.bearing = facing;
        company.needs_dressing = true;
    }
    begin_halt(tick, place, facing != glm::vec2(0) ? facing : default_facing, keeps_queue);
}

inline void plan(const Tick& tick) {
    Company& company = tick.company;
    Path& path = tick.scratch.path;

    company.planned = company.orders.front();
    company.needs_plan = false;
    company.since_plan = 0;
    const bool is_fresh = std::exchange(company.needs_fresh_start, false);
    for (Member& member : company.members) {
        if (member.effort == Effort::given_up) member.wake();
    }
    const glm::vec2 goal = company.planned.goal;
    if (company.phase == Phase::marching && !is_fresh) {
        const glm::vec2 from = company.track.stations[last_used_station(company)].centre;
        company.reach = tick.terrain.find_path(from, goal, path);
        if (company.reach != Reach::absent && wheel_onto_path(tick)) return;
    }
    const glm::vec2 middle = middle_of(tick);
    company.reach = tick.terrain.find_path(middle, goal, path);
    if (company.reach == Reach::absent) {
        if (company.orders.size() > 1) {
            company.orders.erase(company.orders.begin());
            company.needs_plan = true;
        }
        return begin_halt(tick, company.leader, company.facing, false);
    }
    // A few steps are taken sideways or backward, without turning.
    const glm::vec2 end = path.points.back();
    const Extent& extent = company.extent;
    const float few_steps = clamped(extent.reach(), 2 * extent.pitch, 4 * extent.pitch);
    const bool is_short = company.orders.size() == 1 && detail::distance(company.leader, end) <= few_steps &&
                          length_of(path.points) <= 2 * few_steps + extent.depth() + extent.turn_radius();
    if (!is_short) return set_off(tick);
    halt_as_ordered(tick, end, company.facing, false);
    if (!is_fresh) company.state = State::moving;
}

/// A goal that keeps moving is planned for only now and then, and less often the further off it is.
[[nodiscard]] inline bool is_plan_due(const Company& company) noexcept {
    if (company.needs_fresh_start) return true;
    if (company.since_plan < review_period) return false;
    const glm::vec2 goal = company.orders.front().goal;
    return company.since_order >= review_period || company.phase != Phase::marching ||
           detail::distance(goal, company.planned.goal) > detail::distance(goal, company.leader) / 16;
}

/// Between plans, a halted formation keeps up with a goal that creeps.
inline void creep_with_goal(const Tick& tick) {
    Company& company = tick.company;
    const glm::vec2 shift = company.orders.front().goal - company.halt;
    if (company.files != 0 || company.orders.size() > 1 || detail::length(shift) > company.extent.pitch)
        return;
    if (company.reach != Reach::complete || !tick.terrain.sees(company.halt, company.halt + shift)) return;
    // The goal tows the formation round, as a hitch does a trailer.
    glm::vec2 turn(1, 0);
    if (company.orders.front().facing == glm::vec2(0) && shift != glm::vec2(0)) {
        const glm::vec2 towed =
            direction_or(company.facing * company.extent.turn_radius() + shift, company.facing);
        if (turns(company.settings.layout)) {
            turn = in_frame(towed, company.bearing);
            company.bearing = towed;
        }
        company.facing = towed;
    }
    const glm::vec2 old_halt = std::exchange(company.halt, company.halt + shift);
    for (Member& member : company.members) {
        member.place = company.halt + rotated(member.place - old_halt, turn);
        member.mark = member.place;
        if (member.effort == Effort::resting) member.wake();
    }
}

inline void spawn_leader(const Tick& tick) {
    Company& company = tick.company;
    company.leader = middle_of(tick);
    for (const Member& member : company.members) {
        if (member.id == company.leading_unit && member.is_present) {
            company.leader = tick.terrain.grounded(member.position);
        }
    }
    // Formations made together spread their reviews over the ticks.
    company.since_review = review_period * static_cast<float>(scramble(company.members[0].id) % 16) / 16;
    company.needs_plan = !company.orders.empty();
    company.needs_fresh_start = true;
    company.needs_dressing = true;
    company.phase = Phase::halting;
    company.halt = company.leader;
    company.files = 0;
}

/// Takes in new members, a new layout or a new leading unit.
inline void dress_again(const Tick& tick) {
    Company& company = tick.company;
    company.state = State::forming;
    if (company.phase == Phase::halting) return begin_halt(tick, company.halt, company.facing, true);
    for (Member& member : company.members) {
        if (member.is_new || !turns(company.settings.layout)) seat_on_track(tick, member);
    }
    dress_on_track(tick);
    company.coasting = company.files == 0 ? company.pace / 2 : 0;
    place_leader(company);
    tick.scout().measure_again();
    company.since_review = review_period;
}

inline void take_orders(const Tick& tick) {
    Company& company = tick.company;
    choose_leading_unit(company);
    if (company.phase == Phase::unformed) spawn_leader(tick);
    if (std::exchange(company.needs_stop, false)) {
        company.reach = Reach::complete;
        const float to_stop = company.phase == Phase::marching ? company.pace / steering_gain : 0;
        const glm::vec2 leader = tick.terrain.grounded(company.leader);
        begin_halt(tick,
                   leader + company.facing * (tick.terrain.room(leader, company.facing, 2 * to_stop) / 2),
                   company.facing, false);
    }
    for (Member& member : company.members) {
        if (!member.is_new) continue;
        if (!member.is_present) member.position = company.leader;
        member.anchor = member.position;
        member.mark = company.phase == Phase::marching ? company.track.stations[0].centre : member.position;
    }
    if (company.needs_dressing) dress_again(tick);
    for (Member& member : company.members) member.is_new = false;

    if (company.phase == Phase::marching && !company.orders.empty()) {
        const float outgrown = station_step(tick) / company.track.step;
        if (outgrown > most_outgrown || outgrown < 0.3f)
            company.needs_plan = company.needs_fresh_start = true;
    }
    if (company.needs_plan && is_plan_due(company)) {
        plan(tick);
    } else if (company.needs_plan && company.phase == Phase::halting) {
        creep_with_goal(tick);
    } else if (std::exchange(company.needs_fresh_start, false)) {
        begin_halt(tick, tick.terrain.grounded(company.halt), company.facing, false);
    }
}

/// At the end of the track, takes the next waypoint or halts.
inline void check_arrival(const Tick& tick) {
    Company& company = tick.company;
    const Track& track = company.track;
    const float head = company.along + (std::max)(company.extent.front, 0.0f);
    const float braking = company.orders.size() > 1 ? 0 : company.pace / steering_gain;
    if (!track.is_finished || head < track.length() - company.extent.pitch - braking) return;
    if (company.orders.size() > 1 && !company.needs_plan) {
        company.orders.erase(company.orders.begin());
        return plan(tick);
    }
    if (company.state == State::forming) company.state = State::moving;
    const glm::vec2 approach =
        track.stations.back().centre - track.at(track.length() - 3 * company.extent.pitch).centre;
    halt_as_ordered(tick, track.route.back(), direction_or(approach, company.facing), true);
}

inline void review(const Tick& tick) {
    Company& company = tick.company;
    const float elapsed = company.since_review;
    company.since_review = std::fmod(elapsed, review_period);
    ++company.reviews;
    const bool is_rigid = !turns(company.settings.layout);
    for (Member& member : company.members) {
        if (!member.is_present) continue;
        watch_headway(tick, member, elapsed - company.since_review);
        if (member.effort != Effort::active) continue;
        // A member that has got ahead of its mark goes on from where it is. Moving a mark back could loop.
        const bool is_adrift = !member.is_released && member.distance_to_go() > company.extent.pitch &&
                               member.distance_to_go() < stray_distance * company.extent.pitch;
        if (is_adrift && (is_queueing(company, member) || (member.way != Way::straight && !is_rigid))) {
            seat_on_track(tick, member, member.along + company.track.step);
        }
        check_sight(tick, member);
    }
    if (company.phase == Phase::marching) {
        review_march(tick);
    } else {
        review_halt(tick, elapsed - company.since_review);
    }
    step_aside(tick);
}

/// One tick of a formation that has at least one member present.
inline void advance(const Tick& tick) {
    Company& company = tick.company;
    take_orders(tick);
    if (tick.dt == 0) {
        for (const Member& member : company.members) {
            if (!member.is_present) continue;
            const bool is_there = member.is_released && member.effort == Effort::resting;
            tick.facings[member.index] =
                is_there ? rotated(member.slot.facing, company.bearing) : company.facing;
        }
        return;
    }
    company.since_plan = (std::min)(company.since_plan + tick.dt, review_period);
    company.since_order = (std::min)(company.since_order + tick.dt, review_period);
    company.since_review += tick.dt;
    if (company.since_review >= review_period) review(tick);
    if (company.phase == Phase::marching) check_arrival(tick);
    if (company.phase == Phase::marching) {
        march(tick);
    } else {
        halt(tick);
    }
}

} // namespace TACTICA_NAMESPACE::formation::detail
