#pragma once

// The march: the leader moves along the track, and each member follows a mark that trails it.

#include <tactica/formation/detail/queueing.hpp>
#include <tactica/formation/detail/steering.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// A member more pitches than this from its mark no longer holds it back, and heads for its slot.
inline constexpr float stray_distance = 8;

/// Where a line that spans `right` to `left` puts its point `y`: shifted, then squeezed, to fit a station.
[[nodiscard]] inline float fit_across(const Station& station, float margin, float right, float left,
                                      float y) noexcept {
    const float high = station.left - margin;
    const float low = margin - station.right;
    if (high - low >= left - right) return y + clamped(0, low - right, high - left);
    const float middle = (high + low) / 2;
    return high > low ? middle + (y - (left + right) / 2) * ((high - low) / (left - right)) : middle;
}

[[nodiscard]] inline float slot_across(const Extent& extent, const Station& station, float y) noexcept {
    return fit_across(station, wall_margin * extent.pitch, extent.right, extent.left, y);
}

[[nodiscard]] inline float queue_across(const Company& company, const Station& station,
                                        std::size_t turn) noexcept {
    const float pitch = company.extent.pitch;
    const float half = static_cast<float>(company.files - 1) * pitch / 2;
    const float y = half - static_cast<float>(turn % company.files) * pitch;
    return fit_across(station, wall_margin * pitch, -half, half, y);
}

/// How far along the track the queue lets the member at `turn` go.
[[nodiscard]] inline float queue_limit(const Company& company, std::size_t turn) noexcept {
    if (turn < company.files) return company.along;
    const Member& ahead = company.members[turn - company.files];
    const bool is_out = !ahead.is_present || ahead.effort == Effort::given_up || ahead.is_released ||
                        !is_queueing(company, ahead);
    if (is_out) return company.reform_from ? *company.reform_from + company.extent.pitch : company.along;
    return ahead.along - company.extent.pitch;
}

/// Moves the mark of the member at `turn` along the track and steers for it. Returns how far it lags.
inline float follow_track(const Tick& tick, std::size_t turn) {
    Company& company = tick.company;
    Member& member = company.members[turn];
    const float pitch = company.extent.pitch;
    const bool queues = is_queueing(company, member);
    const float limit = queues ? queue_limit(company, turn) : slot_along(company, member);
    const float top_speed = tick.top_speed_of(member);
    const float to_go = member.distance_to_go();
    const bool is_stray = to_go > stray_distance * pitch;
    const float leash = clamped(2.5f - 2 * to_go / pitch, 0, 1);
    const float stride = top_speed * tick.dt * leash * (queues ? 1 : 1 + 2 * company.bend);
    const float advance =
        clamped(limit - member.along, company.coasting * tick.dt * leash, is_stray ? world_limit : stride);
    member.is_waiting = !is_stray && limit < member.along - pitch / 4;
    member.along += advance;
    if (queues && !member.is_waiting && member.way == Way::straight && to_go < 2 * pitch) {
        // One that was pushed past its mark does not step back against the queue.
        const float past = detail::dot(member.position - member.mark, company.track.at(member.along).heading);
        member.along += clamped(past - advance, 0, top_speed * tick.dt);
    }

    const Station station = company.track.at(member.along);
    const float across = queues ? queue_across(company, station, turn)
                                : slot_across(company.extent, station, member.slot.offset.y);
    const float sidestep = member.is_waiting ? 0 : advance + (queues ? 0 : tick.speed * tick.dt * leash / 2);
    member.across += clamped(across - member.across, -sidestep, sidestep);
    member.across = clamped(member.across, -station.right, station.left);
    const glm::vec2 old_mark = member.mark;
    member.mark = station.centre + left_of(station.heading) * member.across;
    if (station.is_split) member.mark = tick.terrain.grounded(member.mark);

    if (queues) tick.facings[member.index] = direction_or(station.heading, company.facing);
    if (!(queues && member.is_waiting)) {
        // It gets into its file before it closes up, or it could wedge behind a neighbour.
        const glm::vec2 error = in_frame(old_mark - member.position, station.heading);
        const float held_back = queues ? 0 : clamped((std::min)(error.x, pitch), 0, std::abs(error.y));
        const glm::vec2 drift = (member.mark - old_mark) / tick.dt;
        tick.velocities[member.index] =
            steer(tick, member, old_mark - station.heading * held_back, drift, top_speed);
    } else if (company.coasting > 0) {
        tick.velocities[member.index] = station.heading * (advance / tick.dt);
    }
    if (member.is_waiting) return 0;
    if (!queues) return limit - member.along + (std::max)(to_go, std::abs(across - member.across));
    const std::size_t line = turn / company.files;
    const float due = company.reform_from ? member.slot.offset.x : static_cast<float>(line) * -pitch;
    return company.along + due - member.along + to_go;
}

/// The same for a layout that keeps its bearing, whose slots are rigid about the leader.
inline float follow_leader(const Tick& tick, Member& member, glm::vec2 stride) {
    const Company& company = tick.company;
    glm::vec2 offset = rotated(member.slot.offset, company.bearing);
    if (const float reach = detail::length(offset); reach > 0) {
        offset *= tick.terrain.room(company.leader, offset / reach, reach) / reach;
    }
    const glm::vec2 on_track = in_frame(offset, company.facing);
    member.along = (std::max)(company.along + on_track.x, company.reform_from.value_or(0.0f));
    member.across = on_track.y;
    member.mark = company.leader + offset;
    member.is_waiting = false;
    tick.velocities[member.index] =
        steer(tick, member, member.mark - stride, stride / tick.dt, tick.top_speed_of(member));
    return (std::max)(member.distance_to_go() - detail::length(stride), 0.0f);
}

/// How much the outermost slot outruns the leader in the sharpest bend that the formation spans.
[[nodiscard]] inline float measure_bend(const Company& company) noexcept {
    const Track& track = company.track;
    const Extent& extent = company.extent;
    if (!turns(company.settings.layout)) return 0;
    const float reach =
        company.files == 0 ? extent.reach() : static_cast<float>(company.files - 1) * extent.pitch / 2;
    constexpr std::size_t window = 4;
    float sharpest = 0;
    const std::size_t last =
        track.index_at(company.along + extent.front + 2 * extent.pitch + company.pace * review_period);
    for (std::size_t i = (std::max)(track.index_at(tail_of(company)), window); i <= last; ++i) {
        sharpest = (std::max)(
            sharpest, detail::distance(track.stations[i - window].heading, track.stations[i].heading));
    }
    return (std::min)(sharpest * reach / (window * track.step), 1.5f);
}

/// Stations are forgotten this many at a time, or more.
inline constexpr std::size_t least_trimmed = 16;

/// How much track is kept behind the leader at most: twice the layout or a single file, and some to spare.
[[nodiscard]] inline float longest_tail(const Company& company) noexcept {
    const Extent& extent = company.extent;
    const float single_file = static_cast<float>(company.members.size()) * extent.pitch;
    return 2 * (std::max)(extent.span(), single_file) + 48 * extent.pitch;
}

/// Forgets the stations that all have passed. One who lags beyond the longest tail finds its own way.
inline void trim_track(Company& company) {
    Track& track = company.track;
    const float keep_from = (std::min)(tail_of(company), company.along + company.extent.back);
    const std::size_t passed = track.index_at(
        (std::max)(keep_from - 4 * company.extent.pitch, company.along - longest_tail(company)));
    if (passed < least_trimmed) return;
    track.stations.erase(track.stations.begin(),
                         track.stations.begin() + static_cast<std::ptrdiff_t>(passed));
    const float length = static_cast<float>(passed) * track.step;
    company.along -= length;
    if (company.reform_from) company.reform_from = (std::max)(*company.reform_from - length, 0.0f);
    for (Member& member : company.members) member.along = (std::max)(member.along - length, 0.0f);
}

inline void scout_ahead(const Tick& tick) {
    const Company& company = tick.company;
    // A gap shows in the stations before it only once the scout is there.
    const float needed = company.files == 0 ? warning_distance(tick) : reforming_distance(tick);
    tick.scout().extend_to(company.along + needed + company.extent.turn_radius() + company.extent.pitch);
}

inline void review_march(const Tick& tick) {
    Company& company = tick.company;
    trim_track(company);
    scout_ahead(tick);
    choose_width(tick);
    if (company.files == 0) untangle(tick);
    company.bend = measure_bend(company);
}

/// Puts the leader where its distance along the track says.
inline void place_leader(Company& company) {
    const Station station = company.track.at(company.along);
    const float across =
        company.files == 0 || company.reform_from ? slot_across(company.extent, station, 0) : 0;
    company.leader = station.centre + left_of(station.heading) * across;
    company.facing = direction_or(station.heading, company.facing);
    if (turns(company.settings.layout)) company.bearing = company.facing;
}

/// How far behind their slots the members are.
struct Lag {
    float least = world_limit;
    float most = 0;
    float of_leading_unit = 0;
    std::size_t followers = 0;
    bool is_anyone_trying = false;
};

inline void set_pace(const Tick& tick, const Lag& lag) {
    Company& company = tick.company;
    const float pitch = company.extent.pitch;
    const auto share_for = [&](float behind) { return clamped(1.25f - behind / (3 * pitch), 0, 1); };
    float share = share_for(lag.of_leading_unit);
    // The leader first makes room beyond a gap for all to re-form in.
    const bool makes_room =
        company.reform_from && company.along + company.extent.back < *company.reform_from + pitch;
    if (company.settings.waits_for_stragglers) {
        constexpr float crawl = 0.25f; // One far straggler slows the march, but does not stop it.
        share = (std::min)(
            {share, share_for(lag.least), makes_room ? 1 : (std::max)(share_for(lag.most), crawl)});
    }
    if (makes_room) share = (std::max)(share, 0.5f);
    const float wanted = (std::min)(tick.speed * share, tick.hurry / (1 + company.bend));
    const float change = 2 * tick.speed * tick.dt;
    company.coasting = (std::max)(company.coasting - change, 0.0f);
    company.pace =
        lag.followers == 0 ? 0 : company.pace + clamped(wanted - company.pace, -2 * change, change);
    if (!lag.is_anyone_trying) {
        company.state = State::blocked;
    } else if (company.state != State::forming || lag.most < pitch || company.files != 0) {
        company.state = State::moving;
    }
}

inline void march(const Tick& tick) {
    Company& company = tick.company;
    const glm::vec2 before = company.leader;
    company.along = (std::min)(company.along + company.pace * tick.dt, company.track.length());
    place_leader(company);
    const bool is_rigid = !turns(company.settings.layout);
    Lag lag;
    for (std::size_t turn = 0; turn < company.members.size(); ++turn) {
        Member& member = company.members[turn];
        if (!member.is_present) continue;
        tick.facings[member.index] = company.facing;
        if (member.effort == Effort::given_up) continue;
        lag.is_anyone_trying = true;
        const float behind = is_rigid && !is_queueing(company, member)
                                 ? follow_leader(tick, member, company.leader - before)
                                 : follow_track(tick, turn);
        if (member.way == Way::cut_off || member.speed == 0) continue;
        lag.least = (std::min)(lag.least, behind);
        lag.most = (std::max)(lag.most, behind);
        if (member.id == company.leading_unit && company.files == 0) lag.of_leading_unit = behind;
        ++lag.followers;
    }
    set_pace(tick, lag);
}

} // namespace TACTICA_NAMESPACE::formation::detail
