#pragma once

// How formations on the march keep out of each other's ranks. Each shows the others a *manoeuvre*: the pace
// that it will keep, and how far it will shift to one side of its corridor. At a review it plays its own
// box and its neighbours' forward to the end of its sight. If they overlap, it tries other manoeuvres
// and takes the cheapest, where overlap costs most, then lost time, then the shift. A shift is taken up in
// small steps, so two that meet share it.
//
// Those bound through one gap the same way do not take turns, which would leave part of it empty. They
// *merge* (move/merging.hpp). So does one that has waited in vain, and pushes on.

#include <tactica/formation/detail/together/gaps.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

struct Manoeuvre {
    float pace = 1;
    float shift = 0;
};

/// What a formation will cover in `seconds`, or nothing once it has come to the end of its way.
[[nodiscard]] inline std::optional<OrientedBox> forecast(const Entry& entry, Manoeuvre manoeuvre,
                                                         float seconds) noexcept {
    const FormationData& formation = *entry.formation;
    const Passing& passing = formation.traffic.passing;
    const float speed = entry.speed * manoeuvre.pace;
    const float soon = (std::min)(seconds, tuning::lag_lasts);
    const float way = (std::min)(speed, formation.march.free_speed) * soon + speed * (seconds - soon);
    if (way > formation.traffic.outlook.way_left) return std::nullopt;
    const float along = formation.march.along + way;
    const float most = tuning::shift_share * entry.speed * seconds;
    const float shift = passing.shift + clamped(manoeuvre.shift - passing.shift, -most, most);
    return body_at(formation, along, allowed_shift(passing, shift, along));
}

/// The forecasts of the neighbours that one formation keeps clear of.
class Oncoming {
public:
    explicit Oncoming(const Entry& own) noexcept
        : own_(own), interval_(own.formation->extent().sight() * tuning::forecast_sights / own.speed /
                               tuning::forecasts) {}

    [[nodiscard]] bool is_empty() const noexcept { return count_ == 0; }

    /// Once it is full, it keeps the nearest.
    void add(const Entry& other) noexcept {
        const auto distance_of = [&](const Entry* entry) {
            return distance_squared(entry->formation->leader.position, own_.formation->leader.position);
        };
        if (count_ < others_.size()) {
            others_[count_++] = &other;
            return;
        }
        const Entry*& furthest = *std::max_element(others_.begin(), others_.end(), [&](auto* a, auto* b) {
            return distance_of(a) < distance_of(b);
        });
        if (distance_of(&other) < distance_of(furthest)) furthest = &other;
    }

    void play_forward() noexcept {
        for (std::size_t i = 0; i < count_; ++i) {
            const Passing& passing = others_[i]->formation->traffic.passing;
            for (std::size_t time = 0; time < tuning::forecasts; ++time)
                bodies_[time][i] =
                    forecast(*others_[i], {passing.pace, passing.wanted_shift}, seconds_at(time));
        }
    }

    /// What the overlaps of a manoeuvre cost, counted until that passes `enough`. Calls `met(other)` for
    /// each.
    [[nodiscard]] float cost_of(Manoeuvre manoeuvre, float enough, const auto& met) const noexcept {
        const float unit_width = own_.formation->unit_width();
        float cost = 0;
        for (std::size_t time = 0; time < tuning::forecasts && cost < enough; ++time) {
            std::optional<OrientedBox> body = forecast(own_, manoeuvre, seconds_at(time));
            if (!body) break;
            body->half += glm::vec2(tuning::passing_lead, tuning::passing_margin) * unit_width;
            for (std::size_t i = 0; i < count_; ++i) {
                const float overlap = bodies_[time][i] ? overlap_of(*body, *bodies_[time][i]) : 0;
                if (overlap <= 0) continue;
                cost += tuning::overlap_cost * (overlap / unit_width + tuning::touch_cost);
                met(*others_[i]);
            }
        }
        return cost;
    }

private:
    [[nodiscard]] float seconds_at(std::size_t time) const noexcept {
        return interval_ * static_cast<float>(time + 1);
    }

    const Entry& own_;
    float interval_;
    std::array<const Entry*, tuning::most_oncoming> others_{};
    std::size_t count_ = 0;
    std::array<std::array<std::optional<OrientedBox>, tuning::most_oncoming>, tuning::forecasts> bodies_{};
};

/// Where the corridor first bends, or else ends.
[[nodiscard]] inline float end_of_straight(const FormationData& formation) noexcept {
    const Corridor& corridor = formation.corridor;
    const std::span<const Section> sections = corridor.sections();
    const std::size_t first = corridor.index_at(formation.march.along);
    for (std::size_t i = first; i < sections.size(); ++i) {
        if (detail::dot(sections[i].heading, sections[first].heading) < tuning::straight_cosine)
            return corridor.along_at(i);
    }
    return formation.march.along + formation.traffic.outlook.way_left;
}

/// `room` is the most that it may shift.
[[nodiscard]] inline Manoeuvre cheapest_manoeuvre(const FormationData& formation, const Oncoming& oncoming,
                                                  float room) noexcept {
    const float now = formation.traffic.passing.wanted_shift;
    const float least_pace = formation.queue.is_merged() ? tuning::least_merged_pace : 0;
    Manoeuvre best;
    float least = world_limit;
    for (const float pace : tuning::paces) {
        for (const float steps : tuning::shift_steps) {
            const Manoeuvre tried{pace, clamped(now + steps * tuning::shift_step * room, -room, room)};
            float cost = 1 - pace + tuning::shift_cost * squared(tried.shift / room) +
                         tuning::change_cost * std::abs(steps);
            if (cost >= least || pace < least_pace) continue;
            cost += oncoming.cost_of(tried, least - cost, [](const Entry&) {});
            if (cost >= least) continue;
            least = cost;
            best = tried;
        }
    }
    return best;
}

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
    if (oncoming.is_empty() && passing.side_room == 0) return void(passing = {.pushing = passing.pushing});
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

/// Whether one has been sent at the other, as in a chase or an attack.
[[nodiscard]] inline bool is_sent_at(const FormationData& formation, const OrientedBox& body) noexcept {
    return body.grown(formation.unit_width()).contains(formation.orders.planned().goal);
}

[[nodiscard]] inline bool share_gap(const FormationData& a, const FormationData& b) noexcept {
    const std::optional<Gap>& first = a.traffic.gaps.next;
    const std::optional<Gap>& second = b.traffic.gaps.next;
    return first && second && is_same_gap(*first, *second, a.extent());
}

/// At a gap for one file, a crowd would jam.
[[nodiscard]] inline bool is_narrow(const FormationData& formation) noexcept {
    return formation.traffic.gaps.next->width < formation.extent().tight_width;
}

/// At a gap that it fills by itself, it keeps its ranks until its turn is near.
[[nodiscard]] inline bool may_merge(const FormationData& formation) noexcept {
    const Gaps& gaps = formation.traffic.gaps;
    if (is_narrow(formation)) return false;
    return gaps.next->width > formation.extent().width() + formation.unit_width() ||
           gaps.distance < tuning::merging_distance * formation.extent().sight();
}

/// Of two that share a gap, whether `a` goes first.
[[nodiscard]] inline bool is_before(const Entry& a, const Entry& b) noexcept {
    return std::pair(a.formation->traffic.gaps.distance, &a) <
           std::pair(b.formation->traffic.gaps.distance, &b);
}

/// The pace at which it gets to its gap as the end of `queue` goes in, which is in metres of its own march.
[[nodiscard]] inline float pace_to_gap(const FormationData& formation, float queue) noexcept {
    const float overlap = tuning::queue_overlap * formation.unit_width();
    const float distance = formation.traffic.gaps.distance - formation.extent().ahead() -
                           tuning::gap_wait * formation.unit_width();
    if (queue - overlap <= (std::max)(distance, 0.0f) || formation.traffic.gaps.distance < 0) return 1;
    const float pace = distance / (queue - overlap);
    return pace < tuning::least_pace ? 0 : pace;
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
    /// How long those before it will take to pass its gap, in metres of its own march.
    float queue = 0;
};

inline void meet(const Entry& own, const OrientedBox& body, const Entry& entry, Encounters& met) noexcept {
    FormationData& formation = *own.formation;
    Passing& passing = formation.traffic.passing;
    const FormationData& other = *entry.formation;
    const OrientedBox other_body = body_of(other);
    const bool is_marching = other.progress.is_marching() && !other.progress.is_still() && entry.speed > 0;
    const bool shares_gap = is_marching && share_gap(formation, other);
    const bool is_later = shares_gap && is_before(entry, own);
    const Gaps& own_gaps = formation.traffic.gaps;
    const bool takes_turns = own_gaps.next && is_narrow(formation) && (shares_gap || (formation.queue.is_formed() && own_gaps.waiting > 0));
    const bool ignores = passing.pushing > 0 || (shares_gap && (!is_later || may_merge(formation)));
    if (is_later) {
        const Gaps& gaps = other.traffic.gaps;
        const float slower = own.speed / (std::max)(entry.speed, own.speed * tuning::least_pace);
        met.queue += static_cast<float>(gaps.waiting) * queue_per_unit(other.extent(), *gaps.next) * slower;
        if (passing.pace == 0) wait_for(formation, other);
    }
    const float allowed = formation.queue.is_merged() || ignores ? 0 : tuning::mixed_overlap;
    if (overlap_of(body, other_body) > allowed * formation.unit_width()) {
        met.is_mixed = met.is_mixed || !takes_turns || passing.pushing > 0;
        if (passing.pushing > 0) passing.pushing = tuning::pushing_time;
        if (is_marching) wait_for(formation, other);
    }
    if (is_marching && !ignores && !is_sent_at(formation, other_body)) met.oncoming.add(entry);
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
    const bool is_in_gap = gaps.next && gaps.distance < 0 && gaps.waiting > 0 && !is_narrow(formation);
    set_merged(tick, met.is_mixed || (formation.queue.is_merged() && is_in_gap));
    // To step out of a queue gains nothing, and its turn will come.
    passing.straight_until = met.queue > 0 ? formation.march.along : end_of_straight(formation);
    choose_manoeuvre(tick, met.oncoming);
    if (met.queue == 0 || passing.pushing > 0) return;
    passing.waited = 0;
    passing.pace = (std::min)(passing.pace, pace_to_gap(formation, met.queue));
}

} // namespace TACTICA_NAMESPACE::formation::detail
