#pragma once

// The part of invariants.hpp that is about walkers, gatherings and ways.

#include <tactica/formation/detail/invariants.hpp>
#include <tactica/rts/detail/state.hpp>

#include <algorithm>

namespace TACTICA_NAMESPACE::rts::detail {

/// For a length, an area or a time.
template <class T>
[[nodiscard]] bool is_measure(const T& value, T least = 0) noexcept {
    return detail::is_finite(value) && value >= least && value <= static_cast<T>(largest_measure);
}

[[nodiscard]] inline bool is_sound(const navigation::Follower& follower) noexcept {
    const navigation::detail::FollowedPath& path = follower.path;
    return is_sound_point(follower.goal) && is_sound_point(path.goal) &&
           follower.progress <= navigation::Progress::stuck &&
           std::all_of(path.points.begin(), path.points.end(), is_sound_point) &&
           (path.count == 0 || !follower.points_ahead().empty()) && is_measure(path.least_distance) &&
           is_measure(path.seconds_without_gain) && is_measure(path.seconds_since_plan);
}

[[nodiscard]] inline bool is_sound(const Section& section) noexcept {
    return is_sound_point(section.point) && formation::detail::is_direction(section.across) &&
           is_sound_point({section.low, section.high}) && is_measure(section.remaining);
}

[[nodiscard]] inline bool is_sound(const Way& way) noexcept {
    return way.count >= 2 && way.count <= most_sections && is_sound_point(way.goal) &&
           is_sound_point(way.ending.point) && formation::detail::is_within(way.approach, 2) &&
           is_measure(way.area) && is_measure(way.keeps_right_until) &&
           std::all_of(way.sections.begin(), way.sections.begin() + way.count,
                       [](const Section& section) { return is_sound(section); });
}

[[nodiscard]] inline bool is_sound(const Gathering& gathering) noexcept {
    // Rounding may leave a sum below 0.
    const auto is_area = [](const double& area) { return is_measure(area, -double{largest_measure}); };
    return is_area(gathering.walking_area) && is_area(gathering.resting_areas[0]) &&
           is_area(gathering.resting_areas[1]) && is_measure(gathering.peak_area) &&
           formation::detail::is_within(gathering.approach, 2) && is_measure(gathering.approaches) &&
           is_measure(gathering.moved_at) && is_sound_point(gathering.origin) &&
           gathering.way_count <= most_offered_ways;
}

[[nodiscard]] inline bool is_way_of(const Crowds& crowds, std::uint32_t way,
                                    std::uint32_t gathering) noexcept {
    return way < crowds.ways.entries.size() && crowds.ways[way].users > 0 &&
           crowds.ways[way].gathering == gathering;
}

[[nodiscard]] inline const char* fault_of(const Crowds& crowds, const Walker& walker) noexcept {
    if (walker.stage == Walker::Stage::idle) return nullptr;
    if (walker.stage > Walker::Stage::alone || walker.reason > Walker::Reason::lost)
        return "its stage of walking must be known";
    if (walker.gathering >= crowds.gatherings.entries.size()) return "its gathering must be known";
    if (walker.stage == Walker::Stage::sharing
            ? !is_way_of(crowds, walker.way, walker.gathering) || walker.next >= crowds.ways[walker.way].count
            : walker.way != none)
        return "a way that it shares must be one of its gathering";
    const bool is_in_range = is_sound_point(walker.ending.point) && is_sound_point(walker.aim) &&
                             is_measure(walker.look_in, -largest_measure) &&
                             is_measure(walker.record, -largest_measure) &&
                             is_measure(walker.mark, -largest_measure) && is_measure(walker.stalled_for) &&
                             is_measure(walker.gained_at) && is_measure(walker.run) &&
                             is_measure(walker.beyond) && is_sound(walker.follower);
    return is_in_range ? nullptr : "its path must be whole and in range";
}

[[nodiscard]] inline const char* fault_of_crowds(const State& state) noexcept {
    const Crowds& crowds = state.crowds;
    // Each count is taken off again by those that it counts.
    std::array<std::size_t, 3> counts{};
    for (const Way& way : crowds.ways.entries) {
        if (way.users > 0 && !is_sound(way)) return "each shared way must be whole and in range";
        counts[0] += way.users;
    }
    for (std::uint32_t index = 0; index < crowds.gatherings.entries.size(); ++index) {
        const Gathering& gathering = crowds.gatherings[index];
        if (gathering.members == 0) continue;
        if (!is_sound(gathering) || crowds.gathering_indices.find(gathering.key) != index)
            return "each gathering must be in range, and have a goal of its own";
        for (std::uint32_t i = 0; i < gathering.way_count; ++i) {
            if (!is_way_of(crowds, gathering.ways[i], index))
                return "a gathering must offer only its own ways";
        }
        counts[1] += gathering.members;
        counts[2] += gathering.walkers;
    }
    for (const Loose& loose : state.loose) {
        counts[0] -= loose.walker.way != none ? 1U : 0U;
        counts[1] -= loose.walker.gathering != none ? 1U : 0U;
        counts[2] -= loose.walker.is_walking() ? 1U : 0U;
    }
    return counts == std::array<std::size_t, 3>{} ? nullptr : "gatherings and ways must count their units";
}

} // namespace TACTICA_NAMESPACE::rts::detail
