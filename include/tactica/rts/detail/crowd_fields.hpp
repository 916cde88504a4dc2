#pragma once

// The working state of walkers, gatherings and ways, as working_fields.hpp saves it. Who uses an entry is
// counted again on loading, so the counts cannot be wrong.

#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/rts/detail/gatherings.hpp>

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<rts::detail::Ending> {
    static void list(auto& ending, auto& visit) {
        auto& [point, is_short] = ending;
        visit_each(visit, point, is_short);
    }
};

template <>
struct Fields<rts::detail::Section> {
    static void list(auto& section, auto& visit) {
        auto& [point, across, low, high, remaining] = section;
        visit_each(visit, point, across, low, high, remaining);
    }
};

template <>
struct Fields<rts::detail::Way> {
    static void list(auto& way, auto& visit) {
        auto& [sections, count, has_more, goal, navigator, team, ending, approach, area, keeps_right_until,
               users, gathering] = way;
        visit_each(visit, count, has_more, goal, navigator, team, ending, approach, area, keeps_right_until);
        for (std::size_t i = 0; i < count && i < sections.size(); ++i) visit("section", sections[i]);
    }
};

template <>
struct Fields<rts::detail::Gathering> {
    static void list(auto& gathering, auto& visit) {
        auto& [key, members, walkers, walking_area, resting_areas, peak_area, approach, approaches, origin,
               moved_at, ways, way_count] = gathering;
        visit_each(visit, key, walking_area, resting_areas, peak_area, approach, approaches, origin, moved_at,
                   way_count);
        for (std::size_t i = 0; i < way_count && i < ways.size(); ++i) visit("way", ways[i]);
    }
};

template <>
struct Fields<rts::detail::Walker> {
    static void list(auto& walker, auto& visit) {
        using Stage = rts::detail::Walker::Stage;
        auto& [stage, reason, setbacks, next, gathering, way, ending, aim, has_fixed_aim, look_in, record,
               mark, stalled_for, gained_at, run, beyond, follower] = walker;
        visit("stage", stage);
        if (stage == Stage::idle) return;
        visit_each(visit, reason, gathering, ending);
        if (stage == Stage::resting) return;
        visit_each(visit, setbacks, next, way, aim, has_fixed_aim, look_in, record, mark, stalled_for,
                   gained_at, run, beyond);
        if (stage == Stage::alone) list_follower(follower, visit);
    }

    static void list_follower(auto& follower, auto& visit) {
        auto& [goal, points, count, next, has_more, ends_at_goal, starts_off_ground, least_distance,
               seconds_without_gain, seconds_since_plan] = follower.path;
        visit_each(visit, follower.goal, follower.progress, goal, points, count, next, has_more, ends_at_goal,
                   starts_off_ground, least_distance, seconds_without_gain, seconds_since_plan);
    }
};

} // namespace TACTICA_NAMESPACE::detail

namespace TACTICA_NAMESPACE::rts::detail {

/// For a pool that has just been read and counted.
template <class Entry>
void list_unused(Pool<Entry>& pool, std::uint32_t Entry::* users) {
    for (std::uint32_t index = 0; index < pool.entries.size(); ++index) {
        if (pool[index].*users == 0) pool.give_back(index);
    }
}

/// Works out what follows from the walkers, which have not been validated yet.
inline void link_crowds(State& state) {
    Crowds& crowds = state.crowds;
    for (const Loose& loose : state.loose) {
        const Walker& walker = loose.walker;
        if (walker.gathering >= crowds.gatherings.entries.size()) continue;
        Gathering& gathering = crowds.gatherings[walker.gathering];
        if (gathering.members++ == 0) crowds.gathering_indices.insert(gathering.key, walker.gathering);
        gathering.walkers += walker.is_walking() ? 1U : 0U;
        if (walker.way >= crowds.ways.entries.size()) continue;
        ++crowds.ways[walker.way].users;
        crowds.ways[walker.way].gathering = walker.gathering;
    }
    list_unused(crowds.gatherings, &Gathering::members);
    list_unused(crowds.ways, &Way::users);
    reserve_crowds(state);
}

void list_working_crowds(auto& crowds, auto& visit) {
    auto& [gatherings, ways, gathering_indices] = crowds;
    visit_each(visit, gatherings.entries, ways.entries);
}

} // namespace TACTICA_NAMESPACE::rts::detail
