#pragma once

// How formations on the march keep out of each other's ranks. At a review, one that is heading into another
// slows or shifts aside (manoeuvres.hpp). It takes up a shift in small steps, so two that meet share it. At a
// gap they take turns (turns.hpp), and may run into each other on purpose so as to fill it. One that has
// waited in vain *pushes* on. Whenever ranks are mixed, the formations merge (move/merging.hpp).

#include <tactica/formation/detail/together/manoeuvres.hpp>
#include <tactica/formation/detail/together/turns.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Waiting for one that is getting on does not try its patience, so a whole queue waits as long as its head
/// moves. Each link adds a little, so a ring of formations that wait for each other does run out of it.
inline void wait_for(FormationData& formation, const FormationData& other) noexcept {
    float& since_gain = formation.patience.since_gain;
    since_gain = (std::min)(since_gain, other.patience.since_gain + tuning::review_period);
    // Only behind others that are waiting too, since a stream that crosses its way may have no end.
    float& waited = formation.traffic.passing.waited;
    if (other.traffic.passing.pace < 1)
        waited = (std::min)(waited, other.traffic.passing.waited + tuning::review_period);
}

inline void choose_manoeuvre(const Tick& tick, Oncoming& oncoming) {
    FormationData& formation = tick.formation;
    Passing& passing = formation.traffic.passing;
    if (oncoming.is_empty() && passing.side_room == 0) {
        passing.pace = 1;
        return;
    }
    oncoming.play_forward();
    float room = 0;
    const float cost = oncoming.cost_of({}, world_limit, [&](const Entry& other) {
        const float widths = formation.extent().width() + other.formation->extent().width();
        room = (std::max)(room, widths / 2 + tuning::spare_shift * formation.unit_width());
        if (passing.pace == 0) wait_for(formation, *other.formation);
    });
    if (cost == 0) {
        passing.pace = 1;
        passing.wanted_shift = 0;
        if (passing.shift == 0) passing.side_room = 0;
        return;
    }
    if (room > passing.side_room) {
        passing.side_room = room;
        tick.corridor_builder().measure_again();
    }
    const Manoeuvre best = cheapest_manoeuvre(formation, oncoming, passing.side_room);
    const float step = tuning::shift_step * passing.side_room;
    passing.pace = best.pace;
    passing.wanted_shift += clamped(best.shift - passing.wanted_shift, -step, step);
}

/// Whether one has been sent at `other`, which covers `body`, as in a chase or an attack. An opposed
/// formation is only passing over a goal that stays put, as when two change places.
[[nodiscard]] inline bool is_sent_at(const FormationData& formation, const FormationData& other,
                                     const OrientedBox& body) noexcept {
    return body.grown(formation.unit_width()).contains(formation.orders.planned().goal) &&
           (formation.orders.is_chasing() || !are_opposed(formation, other));
}

/// Stops giving way for a while, if it has waited in vain.
inline void review_waiting(FormationData& formation) noexcept {
    Passing& passing = formation.traffic.passing;
    passing.pushing = (std::max)(passing.pushing - tuning::review_period, 0.0f);
    passing.waited = passing.pace == 0 ? passing.waited + tuning::review_period : 0;
    if ((passing.pace == 0 && formation.patience.since_gain > tuning::waits_in_vain) ||
        passing.waited > tuning::longest_wait * formation.settings.patience)
        passing.pushing = tuning::pushing_time;
}

/// What a formation makes of its neighbours.
struct Encounters {
    Oncoming oncoming;
    bool is_mixed = false;
    /// How long those before it will take to pass its gap, from its own side and from the other.
    float queue = 0;
    float opposed_queue = 0;
};

inline void meet(const Entry& own, const OrientedBox& body, const Entry& entry, Encounters& met) noexcept {
    FormationData& formation = *own.formation;
    Passing& passing = formation.traffic.passing;
    const FormationData& other = *entry.formation;
    const bool is_marching = other.progress.is_marching() && !other.progress.is_still() && entry.speed > 0;
    const Sharing sharing = is_marching ? sharing_of(formation, other) : Sharing::none;
    const bool is_later = sharing != Sharing::none && is_before(entry, own);
    if (is_later) {
        (sharing == Sharing::same_way ? met.queue : met.opposed_queue) += queue_of(entry, own);
        if (passing.pace == 0) wait_for(formation, other);
    }
    const bool is_pushing = passing.pushing > 0;
    const bool ignores = is_pushing || (sharing == Sharing::same_way && (!is_later || may_merge(formation)));
    const float allowed = formation.queue.is_merged() || ignores ? 0 : tuning::mixed_overlap;
    const OrientedBox other_body = body_of(other);
    if (overlap_of(body, other_body) > allowed * formation.unit_width()) {
        const bool is_in_file = formation.queue.is_formed() && formation.traffic.gaps.waiting > 0;
        const bool keeps_file = has_narrow_gap(formation) && (sharing == Sharing::same_way || is_in_file);
        met.is_mixed = met.is_mixed || is_pushing || !keeps_file;
        if (is_pushing) passing.pushing = tuning::pushing_time;
        if (is_marching) wait_for(formation, other);
    }
    if (is_marching && !ignores && !is_sent_at(formation, other, other_body)) met.oncoming.add(entry);
}

inline void wait_for_turn(FormationData& formation, const Encounters& met) noexcept {
    Passing& passing = formation.traffic.passing;
    if (passing.pushing > 0 || met.queue + met.opposed_queue == 0) return;
    const float unit_width = formation.unit_width();
    const float queue = met.opposed_queue + (std::max)(met.queue - tuning::queue_overlap * unit_width, 0.0f);
    const float short_of = met.opposed_queue > 0 ? tuning::opposed_wait * formation.extent().sight()
                                                 : tuning::gap_wait * unit_width;
    passing.pace = (std::min)(passing.pace, pace_to_gap(formation, queue, short_of));
    passing.waited = 0;
}

/// At a halt, nobody gives up while a formation nearby is still getting on, since the way may yet clear. Nor
/// does being pushed about by one that marches through try the formation's patience.
inline void bear_with_others(const Entry& own, Neighbours& neighbours) {
    FormationData& formation = *own.formation;
    const float patience = formation.settings.patience;
    const OrientedBox ground = formation.traffic.claim.ground.grown(formation.unit_width());
    bool may_clear = false;
    neighbours.find(own, formation.traffic.outlook.reach);
    for (const Entry* entry : neighbours.found) {
        const FormationData& other = *entry->formation;
        const bool is_marching = other.progress.is_marching();
        if (other.progress.is_still()) continue;
        may_clear = may_clear ||
                    (is_marching ? other.patience.since_gain : other.halt.all_tries.since_gain) < patience;
        if (is_marching && overlap_of(ground, body_of(other)) > 0) formation.halt.restart_patience();
    }
    for (Member& member : formation.members()) {
        if (may_clear)
            member.headway.stalled = (std::min)(member.headway.stalled, tuning::borne_stall * patience);
    }
}

inline void review_passing(const Tick& tick, const Entry& own, Neighbours& neighbours) {
    FormationData& formation = tick.formation;
    Passing& passing = formation.traffic.passing;
    const Gaps& gaps = formation.traffic.gaps;
    review_waiting(formation);
    neighbours.find(own, formation.traffic.outlook.reach);
    if (own.speed == 0 || (neighbours.found.empty() && passing.side_room == 0)) {
        passing = {};
        return set_merged(tick, false);
    }
    const OrientedBox body = body_of(formation);
    Encounters met{Oncoming(own)};
    for (const Entry* other : neighbours.found) meet(own, body, *other, met);
    const bool is_in_gap = gaps.next && gaps.distance < 0 && gaps.waiting > 0 && !has_narrow_gap(formation);
    set_merged(tick, met.is_mixed || (formation.queue.is_merged() && is_in_gap));
    // Rather than fail to get by, it ends its march to one side, and the members step across as they halt.
    const bool may_end_aside = met.oncoming.has_opposed() && !formation.orders.has_next();
    const float beyond = may_end_aside ? passing.side_room / tuning::shift_share : 0;
    // To step out of a queue gains nothing.
    passing.straight_until = met.queue > 0 ? formation.march.along : end_of_straight(formation, beyond);
    choose_manoeuvre(tick, met.oncoming);
    wait_for_turn(formation, met);
}

} // namespace TACTICA_NAMESPACE::formation::detail
