#pragma once

// Choke points: the formation drops files ahead of one, queues through it, and re-forms beyond.

#include <tactica/formation/detail/roster.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// What marks keep from a wall, in pitches.
inline constexpr float wall_margin = 0.05f;

/// How many files a gap takes, or 0 if it takes the whole layout.
[[nodiscard]] inline std::uint32_t files_for(const Company& company, float gap) noexcept {
    const Extent& extent = company.extent;
    if (gap >= extent.width() * extent.squeeze) return 0;
    const float most =
        (std::min)(extent.width() / extent.pitch + 1, static_cast<float>(company.members.size()));
    return static_cast<std::uint32_t>(clamped(gap / extent.tight_pitch + 1, 1, most));
}

/// How far ahead of the leader a gap makes the formation narrow.
[[nodiscard]] inline float warning_distance(const Tick& tick) noexcept {
    const Extent& extent = tick.company.extent;
    return (std::max)(extent.front, 0.0f) + 2 * extent.pitch +
           tick.speed * (review_period + (std::max)(review_period, tick.dt));
}

/// How much wide ground ahead makes it worth leaving a queue.
[[nodiscard]] inline float reforming_distance(const Tick& tick) noexcept {
    const Company& company = tick.company;
    const float queue = static_cast<float>(company.members.size()) / static_cast<float>(company.files);
    return warning_distance(tick) + company.extent.reach() + company.extent.depth() +
           company.extent.pitch * (2 + queue / 2);
}

[[nodiscard]] inline bool is_queueing(const Company& company, const Member& member) noexcept {
    return company.files != 0 && (!company.reform_from || member.along < *company.reform_from);
}

/// A member's place as if the track were straight, with the way it has yet to go to its mark taken off.
[[nodiscard]] inline glm::vec2 on_straight_track(const Company& company, const Member& member) noexcept {
    const float behind = (std::max)(member.distance_to_go() - company.extent.pitch / 2, 0.0f);
    const float dropped = member.effort == Effort::given_up ? company.track.length() : 0;
    return {member.along - behind - dropped, member.across};
}

/// Puts a member's mark beside it on the track, if it sees the nearest station and that is past `from`.
inline bool seat_on_track(const Tick& tick, Member& member, float from = -world_limit) {
    const Track& track = tick.company.track;
    std::size_t nearest = 0;
    float least = distance_squared(member.position, track.stations[0].centre);
    for (std::size_t i = 1; i < track.stations.size(); ++i) {
        const float distance = distance_squared(member.position, track.stations[i].centre);
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    // Beside a doorway the nearest may be hidden, and one just before it in sight.
    for (int tries = 0; !tick.terrain.sees(member.position, track.stations[nearest].centre); ++tries) {
        if (tries == 3 || nearest == 0) return false;
        --nearest;
    }
    if (static_cast<float>(nearest) * track.step <= from) return false;
    const Station& station = track.stations[nearest];
    const glm::vec2 offset = in_frame(member.position - station.centre, station.heading);
    member.along = static_cast<float>(nearest) * track.step + clamped(offset.x, -track.step, track.step);
    member.across = clamped(offset.y, -station.right, station.left);
    const Station there = track.at(member.along);
    member.mark = there.centre + left_of(there.heading) * member.across;
    member.way = Way::straight;
    return true;
}

/// Orders the members line by line, `files` abreast.
inline void form_queue(const Tick& tick, std::uint32_t files) {
    Company& company = tick.company;
    Scratch& scratch = tick.scratch;
    const float pitch = company.extent.pitch;
    scratch.from.clear();
    scratch.to.clear();
    for (std::uint32_t i = 0; i < company.members.size(); ++i) {
        const glm::vec2 place = on_straight_track(company, company.members[i]);
        // Of a line that meets a gap, the middle goes first.
        scratch.from.emplace_back(place.x - std::abs(place.y) / 16, place.y);
        const std::uint32_t line = i / files;
        scratch.to.push_back(glm::vec2(static_cast<float>(line), static_cast<float>(i % files)) * -pitch);
    }
    const auto turn_of =
        scratch.matcher.match(scratch.from, scratch.to, files == 1 ? Matching::quick : Matching::swaps);
    scratch.members.assign(company.members.begin(), company.members.end());
    for (std::size_t i = 0; i < turn_of.size(); ++i) company.members[turn_of[i]] = scratch.members[i];
    company.files = files;
}

[[nodiscard]] inline bool is_queue_jumbled(const Company& company) noexcept {
    for (std::size_t i = company.files; i < company.members.size(); ++i) {
        const Member& member = company.members[i];
        const Member& ahead = company.members[i - company.files];
        if (!is_queueing(company, member) || member.is_released || ahead.is_released) continue;
        const float lead = on_straight_track(company, member).x - on_straight_track(company, ahead).x;
        if (lead > company.extent.pitch / 2) return true;
    }
    return false;
}

/// Hands out slots by where the members are on the track.
inline void dress_on_track(const Tick& tick) {
    Company& company = tick.company;
    const glm::vec2 turn = in_frame(company.facing, company.bearing);
    dress(company, tick.scratch,
          [&](const Member& member) { return rotated(on_straight_track(company, member), turn); });
}

inline void begin_reforming(const Tick& tick) {
    Company& company = tick.company;
    const Track& track = company.track;
    std::size_t wide = track.index_at(company.along);
    while (wide > 0 && files_for(company, track.stations[wide].left + track.stations[wide].right) == 0)
        --wide;
    dress_on_track(tick);
    company.reform_from = static_cast<float>(wide + 2) * track.step;
}

[[nodiscard]] inline float tail_of(const Company& company) noexcept {
    float tail = company.along;
    for (const Member& member : company.members) {
        if (member.effort != Effort::given_up) tail = (std::min)(tail, member.along);
    }
    return tail;
}

/// Decides how many go abreast.
inline void choose_width(const Tick& tick) {
    Company& company = tick.company;
    const Track& track = company.track;
    const float tail = tail_of(company);
    const auto files_between = [&](float from, float ahead) {
        return files_for(company, track.narrowest(from, company.along + ahead));
    };
    if (company.reform_from && tail >= *company.reform_from) {
        company.files = 0;
        company.reform_from.reset();
    }
    if (company.reform_from && files_between(company.along, warning_distance(tick)) != 0)
        company.reform_from.reset();
    if (!company.reform_from) {
        const std::uint32_t files = files_between(tail, warning_distance(tick));
        if (files != 0 && (company.files == 0 || files < company.files)) {
            if (!turns(company.settings.layout)) {
                for (Member& member : company.members) seat_on_track(tick, member);
            }
            if (company.files == 0) company.coasting = company.pace;
            // Narrow once, for the neck of the funnel.
            return form_queue(tick, files_between(tail, warning_distance(tick) + company.extent.reach()));
        }
        if (company.files == 0) return;
        if (files_between(company.along, reforming_distance(tick)) == 0) return begin_reforming(tick);
        const std::uint32_t for_a_while = files_between(tail, reforming_distance(tick));
        if (for_a_while > company.files) return form_queue(tick, for_a_while);
    }
    if (is_queue_jumbled(company)) form_queue(tick, company.files);
}

} // namespace TACTICA_NAMESPACE::formation::detail
