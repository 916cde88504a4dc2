#pragma once

// How a formation passes a gate, or any gap too narrow for its layout. The corridor's sections know their
// widths, so a gap is a run of narrow sections.
//
//  1. At each review, `review_queue` looks `narrowing_distance` ahead. While `queue_files_for` says that the
//     layout fits when squeezed, nothing happens here.
//  2. Otherwise `form_queue` sorts the members into as many files as fit, those nearest the gap first.
//  3. Each tick, `follow_queue` keeps a member one unit width behind the one before it in its file. Those who
//     have got too far ahead stand and wait. Where the gap narrows or widens, the queue is formed again.
//  4. Once the leader has `reforming_distance` of wide ground before it, `begin_reforming` hands out the
//     slots again and notes where the gap ends. Members who pass that exit follow their slots (marching.hpp),
//     while the leader goes on to make room for them. Another gap in sight closes the exit again.
//  5. When the last is through, the queue is dissolved. If the goal comes first, halting.hpp drains it.
//
// A formation that sets off inside a gap starts as a queue (plan/setting_off.hpp).
// The distances are under "The queue at a gap" in tuning.hpp.

#include <tactica/formation/detail/move/targets.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// How many files a queue at this gap has, or 0 if the whole layout fits and needs no queue. `gap` is room
/// for centres, so a gap of 0 still takes one file.
[[nodiscard]] inline std::uint32_t queue_files_for(const FormationData& formation, float gap) noexcept {
    const Extent& extent = formation.extent();
    if (gap >= extent.width() * extent.squeeze) return 0;
    const float most =
        (std::min)(extent.width() / extent.unit_width + 1, static_cast<float>(formation.members().size()));
    return static_cast<std::uint32_t>(clamped(gap / extent.tight_width + 1, 1, most));
}

/// The same for the narrowest section from `from` along the corridor to `ahead` of the leader.
[[nodiscard]] inline std::uint32_t files_between(const FormationData& formation, float from,
                                                 float ahead) noexcept {
    return queue_files_for(formation, formation.corridor.narrowest(from, formation.march.along + ahead));
}

/// How far ahead of the leader a gap makes the formation narrow.
[[nodiscard]] inline float narrowing_distance(const Tick& tick) noexcept {
    const Extent& extent = tick.formation.extent();
    return extent.ahead() + tuning::narrowing_lead * extent.unit_width +
           tick.speed * (tuning::review_period + (std::max)(tuning::review_period, tick.dt));
}

/// How much wide ground ahead makes it worth leaving a queue: room for the layout, to narrow again after it,
/// and for the leader to go on while the rest of the queue comes through, taken as half the queue's length.
[[nodiscard]] inline float reforming_distance(const Tick& tick) noexcept {
    const FormationData& formation = tick.formation;
    const Extent& extent = formation.extent();
    const float lines =
        static_cast<float>(formation.members().size()) / static_cast<float>(formation.queue.files());
    return narrowing_distance(tick) + extent.half_width() + extent.depth() +
           extent.unit_width * (tuning::reforming_spare + lines / 2);
}

/// The place in `scratch.to`, which is a queue `files` abreast, for each of `scratch.from`. The points are
/// sorted from the front, and then matched a few lines at a time, so that a long queue costs no more per
/// member.
[[nodiscard]] inline std::span<const std::uint32_t> match_to_files(Scratch& scratch, std::size_t files) {
    const std::size_t count = scratch.from.size();
    const std::size_t piece = files * (1 + tuning::queue_piece / files);
    const Matching matching =
        files == 1 || piece > 2 * tuning::queue_piece ? Matching::quick : Matching::swaps;
    number(scratch.order, count);
    sort_by(scratch.order, [&](std::uint32_t i) { return -scratch.from[i].x; });
    scratch.slot_of.resize(count);
    for (std::size_t first = 0; first < count; first += piece) {
        const auto members = std::span(scratch.order).subspan(first, (std::min)(piece, count - first));
        scratch.points.clear();
        for (const std::uint32_t member : members) scratch.points.push_back(scratch.from[member]);
        const auto matched = scratch.matcher.match(
            scratch.points, std::span(scratch.to).subspan(first, members.size()), matching);
        for (std::size_t i = 0; i < members.size(); ++i)
            scratch.slot_of[members[i]] = static_cast<std::uint32_t>(first) + matched[i];
    }
    return scratch.slot_of;
}

/// Sorts the members into a queue `files` abreast.
inline void form_queue(const Tick& tick, std::uint32_t files) {
    FormationData& formation = tick.formation;
    Scratch& scratch = tick.scratch;
    scratch.from.clear();
    scratch.to.clear();
    for (std::uint32_t i = 0; i < formation.members().size(); ++i) {
        const glm::vec2 position = position_in_corridor(formation, formation.members()[i]);
        scratch.from.emplace_back(position.x - tuning::middle_first * std::abs(position.y), position.y);
        const std::uint32_t line = i / files;
        scratch.to.push_back(glm::vec2(static_cast<float>(line), static_cast<float>(i % files)) *
                             -formation.unit_width());
    }
    formation.table.reorder(match_to_files(scratch, files), scratch.members);
    formation.queue.form(files);
}

/// Sorts the queue again if a member has got ahead of the one before it.
inline void keep_queue_in_order(const Tick& tick) {
    const FormationData& formation = tick.formation;
    const std::span<const Member> members = formation.members();
    const std::uint32_t files = formation.queue.files();
    if (formation.queue.is_merged()) return;
    for (std::size_t index = files; index < members.size(); ++index) {
        const Member& member = members[index];
        const Member& before = members[index - files];
        if (!formation.queue.holds(member) || member.target.is_final || before.target.is_final ||
            before.is_apart())
            continue;
        const float lead =
            position_in_corridor(formation, member).x - position_in_corridor(formation, before).x;
        if (lead > tuning::overtaken * formation.unit_width()) return form_queue(tick, files);
    }
}

/// Forms a queue, or a narrower one, for the neck of the funnel ahead, so as to narrow only once.
inline void narrow_queue(const Tick& tick, float tail) {
    FormationData& formation = tick.formation;
    // Slots that keep their bearing do not follow the corridor, so first find where in it their members are.
    if (!formation.rotates()) {
        for (Member& member : formation.members()) put_target_beside(tick, member);
    }
    if (!formation.queue.is_formed()) formation.march.coasting = formation.march.speed;
    form_queue(tick,
               files_between(formation, tail, narrowing_distance(tick) + formation.extent().half_width()));
}

/// Hands out the slots again, and opens the exit just past the last narrow section.
inline void begin_reforming(const Tick& tick) {
    FormationData& formation = tick.formation;
    const Corridor& corridor = formation.corridor;
    std::size_t last_narrow = corridor.index_at(formation.march.along);
    while (last_narrow > 0 && queue_files_for(formation, corridor.sections()[last_narrow].width()) == 0)
        --last_narrow;
    assign_slots_in_corridor(tick);
    formation.queue.set_exit(corridor.along_at(last_narrow + tuning::exit_sections));
}

/// Dissolves, narrows, opens or widens the queue, whichever applies first; or forms one.
inline void review_queue(const Tick& tick) {
    FormationData& formation = tick.formation;
    GapQueue& queue = formation.queue;
    if (queue.is_merged()) return;
    const float leader = formation.march.along;
    const float tail = tail_of(formation);
    if (queue.exit() && tail >= *queue.exit()) queue.dissolve();
    if (queue.exit() && files_between(formation, leader, narrowing_distance(tick)) != 0) queue.close_exit();
    if (!queue.exit()) {
        const std::uint32_t files = files_between(formation, tail, narrowing_distance(tick));
        if (files != 0 && (!queue.is_formed() || files < queue.files())) return narrow_queue(tick, tail);
        if (!queue.is_formed()) return;
        if (files_between(formation, leader, reforming_distance(tick)) == 0) return begin_reforming(tick);
        const std::uint32_t wider = files_between(formation, tail, reforming_distance(tick));
        if (wider > queue.files()) return form_queue(tick, wider);
    }
    keep_queue_in_order(tick);
}

/// Whether the leader has yet to get far enough beyond the gap for all to re-form behind it.
[[nodiscard]] inline bool is_making_room(const FormationData& formation) noexcept {
    const std::optional<float> exit = formation.queue.exit();
    return exit && formation.march.along + formation.extent().back < *exit + formation.unit_width();
}

/// How far along the corridor the queue lets the member at `index` go.
[[nodiscard]] inline float queue_along(const FormationData& formation, std::size_t index) noexcept {
    const GapQueue& queue = formation.queue;
    if (index < queue.files()) return formation.march.along;
    const Member& before = formation.members()[index - queue.files()];
    const bool is_out =
        !before.body.is_present || before.has_given_up() || before.target.is_final || !queue.holds(before);
    if (!is_out) return before.target.along - formation.unit_width();
    return queue.exit() ? *queue.exit() + formation.unit_width() : formation.march.along;
}

[[nodiscard]] inline float queue_across(const FormationData& formation, const Section& section,
                                        std::size_t index) noexcept {
    const float unit_width = formation.unit_width();
    const std::uint32_t files = formation.queue.files();
    const float half = static_cast<float>(files - 1) * unit_width / 2;
    return fit_across(section, unit_width, -half, half,
                      half - static_cast<float>(index % files) * unit_width);
}

/// Moves the target of the member at `index` up the queue, and steers for it. Returns how far the member
/// lags.
inline float follow_queue(const Tick& tick, std::size_t index) {
    FormationData& formation = tick.formation;
    Member& member = formation.members()[index];
    Target& target = member.target;
    const float unit_width = formation.unit_width();
    const float top_speed = tick.top_speed_of(member);
    const glm::vec2 before = target.point;
    const TargetAdvance advance = advance_target(tick, member, queue_along(formation, index), 1);
    if (!target.is_waiting && member.goes_straight() && advance.to_go < tuning::pushed_along * unit_width) {
        const float past =
            detail::dot(member.body.position - before, formation.corridor.at(target.along).heading);
        target.along += clamped(past - advance.distance, 0, top_speed * tick.dt);
    }
    const Section section = formation.corridor.at(target.along);
    shift_target(tick.terrain, target, section, queue_across(formation, section, index), advance.distance);

    tick.set_facing(member, direction_or(section.heading, formation.leader.facing));
    if (target.is_waiting) {
        if (formation.march.coasting > 0)
            tick.set_velocity(member, section.heading * (advance.distance / tick.dt));
        return 0;
    }
    steer_toward(tick, member, before, (target.point - before) / tick.dt, top_speed);
    const std::size_t line = index / formation.queue.files();
    // Where it should be from the leader: at its line of the queue, or at its slot once the exit is open.
    const float offset =
        formation.queue.exit() ? member.assigned.slot.offset.x : static_cast<float>(line) * -unit_width;
    return formation.march.along + offset - target.along + advance.to_go;
}

} // namespace TACTICA_NAMESPACE::formation::detail
