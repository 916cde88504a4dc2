#pragma once

// Loose units joining and leaving gatherings, and taking and dropping shared ways. Only these functions
// change the counts, and an entry is freed with its last user.

#include <tactica/core/detail/columns/axis_columns.hpp>
#include <tactica/rts/detail/state.hpp>

#include <algorithm>
#include <cmath>

namespace TACTICA_NAMESPACE::rts::detail {

/// How many shared ways a world with room for so many loose units may have.
[[nodiscard]] constexpr std::size_t most_ways(std::size_t units) noexcept {
    return (std::min)(units, spare_ways + units / units_a_way);
}

/// After this, a step allocates nothing for them.
inline void reserve_crowds(State& state) {
    Crowds& crowds = state.crowds;
    const std::size_t room = crowds.gatherings.entries.capacity();
    const std::size_t count = state.loose_room();
    if (room < count) crowds.gatherings.reserve(with_spare(count));
    if (state.loose.pool.entries.capacity() < count) state.loose.pool.reserve(with_spare(count));
    crowds.gatherings.unused.reserve(crowds.gatherings.entries.capacity());
    crowds.ways.reserve(most_ways(crowds.gatherings.entries.capacity()));
    crowds.gathering_indices.make_room(count);
}

/// The radius of the disc that units of this area fill when they stand packed.
[[nodiscard]] inline float packed_radius(double area) noexcept {
    return std::sqrt(greater(static_cast<float>(area), 0.0f) * (1 / packed_density));
}

[[nodiscard]] inline double area_of(const KindSettings& kind) noexcept {
    return static_cast<double>(kind.radius) * static_cast<double>(kind.radius);
}

[[nodiscard]] inline float whole_area(const Gathering& gathering) noexcept {
    return static_cast<float>(gathering.walking_area + gathering.resting_areas[0] +
                              gathering.resting_areas[1]);
}

/// Teams do not count, since all who go to one point take up the ground there.
[[nodiscard]] inline std::uint64_t gathering_key(const Task& task) noexcept {
    if (task.has_target()) return scramble(~task.target);
    return std::uint64_t{detail::to_bits(task.goal.x)} << 32 | detail::to_bits(task.goal.y);
}

inline void withdraw_way(Gathering& gathering, std::uint32_t way) noexcept {
    std::uint32_t* const ways = gathering.ways.data();
    std::uint32_t* const end = std::remove(ways, ways + gathering.way_count, way);
    std::fill(end, ways + gathering.way_count, 0U);
    gathering.way_count = static_cast<std::uint32_t>(end - ways);
}

/// Puts it first. If the list is full, the last drops out.
inline void offer_way(Gathering& gathering, std::uint32_t way) noexcept {
    withdraw_way(gathering, way);
    gathering.way_count = (std::min)(gathering.way_count + 1, most_offered_ways);
    std::uint32_t* const ways = gathering.ways.data();
    std::copy_backward(ways, ways + gathering.way_count - 1, ways + gathering.way_count);
    ways[0] = way;
}

/// Leaves its way or its own path, and goes on to `stage`.
inline void drop_way(Crowds& crowds, Walker& walker, Walker::Stage stage) {
    if (walker.stage == Walker::Stage::alone) walker.follower = {};
    walker.stage = stage;
    walker.next = 0;
    const std::uint32_t way = std::exchange(walker.way, none);
    if (way == none || --crowds.ways[way].users > 0) return;
    withdraw_way(crowds.gatherings[walker.gathering], way);
    crowds.ways.give_back(way);
}

inline void note_approach(Gathering& gathering, glm::vec2 approach) noexcept {
    gathering.approaches += 1;
    gathering.approach += (approach - gathering.approach) / gathering.approaches;
}

inline void take_way(Crowds& crowds, Walker& walker, std::uint32_t way, std::uint32_t next) {
    ++crowds.ways[way].users;
    crowds.ways[way].gathering = walker.gathering;
    drop_way(crowds, walker, Walker::Stage::sharing);
    offer_way(crowds.gatherings[walker.gathering], way);
    note_approach(crowds.gatherings[walker.gathering], crowds.ways[way].approach);
    walker.way = way;
    walker.next = static_cast<std::uint8_t>(next);
    walker.ending = crowds.ways[way].ending;
}

/// Takes it out of its gathering's areas, and off its way.
inline void count_out(Crowds& crowds, Walker& walker, double area) {
    Gathering& gathering = crowds.gatherings[walker.gathering];
    if (!walker.is_walking()) {
        gathering.resting_areas[walker.ending.is_short ? 1 : 0] -= area;
    } else if (--gathering.walkers > 0) {
        gathering.walking_area -= area;
    } else {
        gathering.walking_area = gathering.peak_area = gathering.approaches = 0;
        gathering.approach = glm::vec2(0);
    }
    drop_way(crowds, walker, Walker::Stage::idle);
}

/// It leaves its gathering too.
inline void stop_walking(State& state, std::uint32_t unit) {
    Crowds& crowds = state.crowds;
    Walker& walker = state.loose[unit].walker;
    if (walker.stage == Walker::Stage::idle) return;
    count_out(crowds, walker, area_of(state.kind_of(unit)));
    if (Gathering& gathering = crowds.gatherings[walker.gathering]; --gathering.members == 0) {
        crowds.gathering_indices.erase(gathering.key);
        crowds.gatherings.give_back(walker.gathering);
    }
    walker = {};
}

/// For the goal of its current task.
inline void start_walking(State& state, std::uint32_t unit) {
    Crowds& crowds = state.crowds;
    Walker& walker = state.loose[unit].walker;
    const Task& task = state.loose[unit].agenda.current;
    const std::uint64_t key = gathering_key(task);
    const double area = area_of(state.kind_of(unit));
    std::uint32_t index = crowds.gathering_indices.find(key);
    const bool is_member = index != none && index == walker.gathering;
    // A crowd that passes a point joins the next gathering one by one, but needs its width from the start.
    const bool goes_on = walker.stage == Walker::Stage::resting && walker.reason == Walker::Reason::going_on;
    const float crowd_area = goes_on ? whole_area(crowds.gatherings[walker.gathering]) : 0;
    const glm::vec2 passed = walker.ending.point;
    if (is_member) {
        count_out(crowds, walker, area);
    } else {
        stop_walking(state, unit);
        if (index == none) crowds.gathering_indices.insert(key, index = crowds.gatherings.take());
        crowds.gatherings[index].key = key;
        ++crowds.gatherings[index].members;
    }
    Gathering& gathering = crowds.gatherings[index];
    const bool waits = !is_member && !goes_on && gathering.walkers > 0 && gathering.way_count == 0;
    ++gathering.walkers;
    gathering.walking_area += area;
    gathering.peak_area =
        greater(greater(gathering.peak_area, crowd_area), static_cast<float>(gathering.walking_area));
    gathering.origin += (state.bodies[unit].position - gathering.origin) / to_float(gathering.walkers);
    gathering.moved_at = state.time;
    walker = {.stage = waits ? Walker::Stage::joining : Walker::Stage::seeking,
              .reason = goes_on ? Walker::Reason::going_on : Walker::Reason::new_start,
              .gathering = index,
              .ending = {task.goal},
              .aim = passed,
              .gained_at = state.time};
}

/// Whether its goal is only a point to pass, with another goal queued behind it.
[[nodiscard]] inline bool passes_through(const State& state, std::uint32_t unit) noexcept {
    const Agenda& agenda = state.loose[unit].agenda;
    return agenda.queued > 0 && agenda.current.has_goal() && state.queues.front(agenda).has_goal();
}

/// It stays in its gathering, so that later ones know how much of the ground there is taken.
inline void come_to_rest(State& state, std::uint32_t unit) {
    Walker& walker = state.loose[unit].walker;
    if (!walker.is_walking()) return;
    const double area = area_of(state.kind_of(unit));
    count_out(state.crowds, walker, area);
    state.crowds.gatherings[walker.gathering].resting_areas[walker.ending.is_short ? 1 : 0] += area;
    state.crowds.gatherings[walker.gathering].moved_at = state.time;
    const auto reason = passes_through(state, unit) ? Walker::Reason::going_on : Walker::Reason::new_start;
    walker = {.stage = Walker::Stage::resting,
              .reason = reason,
              .gathering = walker.gathering,
              .ending = walker.ending};
}

/// For a task that keeps it where it stands. If it rests in a gathering, it goes on doing so.
inline void stand_still(State& state, std::uint32_t unit) {
    if (state.loose[unit].walker.is_walking()) stop_walking(state, unit);
}

} // namespace TACTICA_NAMESPACE::rts::detail
