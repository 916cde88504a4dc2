#pragma once

// Each formation on the march shows the others a *manoeuvre*: the pace that it will keep, and how far it will
// shift to one side of its corridor. To weigh one, it plays its own box and its neighbours' forward, and adds
// up their overlaps. It tries a few paces and shifts, and takes the cheapest. Overlap costs most, then lost
// time, and then the shift.
//
// Two that come toward or across each other are *opposed*. Often neither can get clear alone, so each expects
// the other to match a change of its shift. They close fast enough to pass between two forecasts, so their
// boxes are drawn out along their ways.

#include <tactica/formation/detail/together/outlook.hpp>

#include <bit>

namespace TACTICA_NAMESPACE::formation::detail {

struct Manoeuvre {
    float pace = 1;
    float shift = 0;
};

[[nodiscard]] inline bool are_opposed(const FormationData& a, const FormationData& b) noexcept {
    return detail::dot(a.leader.facing, b.leader.facing) < tuning::opposed_cosine;
}

/// What a formation will cover in `seconds`, or nothing once it has come to the end of its way.
[[nodiscard]] TACTICA_DETAIL_INLINE std::optional<OrientedBox>
forecast(const Entry& entry, Manoeuvre manoeuvre, float seconds) noexcept {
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

/// What a box covers as it goes `way` along its axis, backward if that is below 0.
[[nodiscard]] inline OrientedBox swept(const OrientedBox& box, float way) noexcept {
    return {box.centre + box.axis * (way / 2), box.axis, box.half + glm::vec2(std::abs(way) / 2, 0)};
}

/// What a box covers around one forecast, if it goes `stride` from each to the next.
[[nodiscard]] inline OrientedBox swept_by_stride(const OrientedBox& box, float stride) noexcept {
    return swept(swept(box, -stride), tuning::swept_ahead * stride);
}

/// The forecasts of the neighbours that one formation keeps clear of.
class Oncoming {
public:
    explicit Oncoming(const Entry& own) noexcept : own_(own) {
        const float way = own.formation->extent().sight() * tuning::forecast_sights;
        interval_ = way / (std::max)(own.speed, way / size_limit) / tuning::forecasts;
    }

    [[nodiscard]] bool is_empty() const noexcept { return count_ == 0; }

    [[nodiscard]] bool has_opposed() const noexcept { return opposed_ != 0; }

    /// Once it is full, it keeps the nearest.
    void add(const Entry& other) noexcept {
        const auto distance_of = [&](const Entry* entry) {
            return distance_squared(entry->formation->leader.position, own_.formation->leader.position);
        };
        std::size_t place = count_;
        if (count_ < others_.size()) {
            ++count_;
        } else {
            const auto furthest = std::max_element(others_.begin(), others_.end(), [&](auto* a, auto* b) {
                return distance_of(a) < distance_of(b);
            });
            if (distance_of(&other) >= distance_of(*furthest)) return;
            place = static_cast<std::size_t>(furthest - others_.begin());
        }
        others_[place] = &other;
        opposed_ &= ~(1U << place);
        if (are_opposed(*own_.formation, *other.formation)) opposed_ |= 1U << place;
    }

    void play_forward() noexcept {
        for (std::size_t i = 0; i < count_; ++i) play_forward(i, 0);
    }

    /// Expects those that are opposed to change their shifts by as much, each to its own left.
    void expect_shift(float change) noexcept {
        for (std::size_t i = 0; i < count_; ++i) {
            if (has(opposed_, i)) play_forward(i, change);
        }
    }

    /// What the overlaps of a manoeuvre cost, counted until that passes `enough`. Calls `met(other)` for
    /// each.
    [[nodiscard]] float cost_of(Manoeuvre manoeuvre, float enough, const auto& met) const noexcept {
        const FormationData& formation = *own_.formation;
        const float unit_width = formation.unit_width();
        const float end = formation.march.along + formation.traffic.outlook.way_left;
        float cost = 0;
        bool has_halted = false;
        for (std::size_t time = 0; time < tuning::forecasts && cost < enough && !has_halted; ++time) {
            const std::optional<OrientedBox> marching = forecast(own_, manoeuvre, seconds_at(time));
            // It must not step across to its goal while an opposed formation is still going by.
            has_halted = !marching;
            OrientedBox body = marching ? *marching : body_at(formation, end, 0);
            body.half += glm::vec2(tuning::passing_lead, tuning::passing_margin) * unit_width;
            const std::array plain_and_drawn_out{
                body, swept_by_stride(body, own_.speed * manoeuvre.pace * interval_)};
            const auto own_against = [&](std::size_t i) -> const OrientedBox& {
                return plain_and_drawn_out[opposed_ >> i & 1];
            };
            // Which are close cannot be predicted, so they are found without a branch.
            unsigned close = 0;
            for (std::size_t i = 0; i < count_; ++i)
                close |= unsigned{may_overlap(own_against(i), bodies_[time][i])} << i;
            close &= has_halted ? marching_[time] & opposed_ : marching_[time];
            for (; close != 0; close &= close - 1) {
                const auto i = static_cast<std::size_t>(std::countr_zero(close));
                const float overlap = overlap_of(own_against(i), bodies_[time][i]);
                if (overlap <= 0) continue;
                cost += tuning::overlap_cost * (overlap / unit_width + tuning::touch_cost);
                met(*others_[i]);
            }
        }
        return cost;
    }

    /// Slowing can put a meeting off until after the last forecast, but does not get it past an opposed
    /// formation. So this looks at the way that the lower pace leaves it to go.
    [[nodiscard]] bool puts_off_meeting(Manoeuvre manoeuvre) const noexcept {
        if (manoeuvre.pace == 1) return false;
        constexpr std::size_t last = tuning::forecasts - 1;
        const std::optional<OrientedBox> body = forecast(own_, manoeuvre, seconds_at(last));
        if (!body) return false;
        const OrientedBox way = swept(*body, own_.speed * (1 - manoeuvre.pace) * seconds_at(last));
        for (std::size_t i = 0; i < count_; ++i) {
            if (has(marching_[last] & opposed_, i) && overlap_of(way, bodies_[last][i]) > 0) return true;
        }
        return false;
    }

private:
    [[nodiscard]] static bool has(unsigned bits, std::size_t i) noexcept { return (bits >> i & 1) != 0; }

    void play_forward(std::size_t i, float change) noexcept {
        const Passing& passing = others_[i]->formation->traffic.passing;
        const Manoeuvre expected{passing.pace, passing.wanted_shift + change};
        const float stride = others_[i]->speed * passing.pace * interval_;
        for (std::size_t time = 0; time < tuning::forecasts; ++time) {
            const std::optional<OrientedBox> body = forecast(*others_[i], expected, seconds_at(time));
            if (!body) continue;
            marching_[time] |= 1U << i;
            bodies_[time][i] = has(opposed_, i) ? swept_by_stride(*body, stride) : *body;
        }
    }

    [[nodiscard]] float seconds_at(std::size_t time) const noexcept {
        return interval_ * static_cast<float>(time + 1);
    }

    const Entry& own_;
    float interval_ = 0;
    std::array<const Entry*, tuning::most_oncoming> others_{};

    std::size_t count_ = 0;
    /// These have a bit for each of `others_`: those that are opposed, and those still on their way at each
    /// forecast.
    unsigned opposed_ = 0;
    std::array<unsigned, tuning::forecasts> marching_{};
    std::array<std::array<OrientedBox, tuning::most_oncoming>, tuning::forecasts> bodies_{};
};

/// Where the corridor first bends, or else `beyond` its end.
[[nodiscard]] inline float end_of_straight(const FormationData& formation, float beyond) noexcept {
    const Corridor& corridor = formation.corridor;
    const std::span<const Section> sections = corridor.sections();
    const std::size_t first = corridor.index_at(formation.march.along);
    for (std::size_t i = first; i < sections.size(); ++i) {
        if (detail::dot(sections[i].heading, sections[first].heading) < tuning::straight_cosine)
            return corridor.along_at(i);
    }
    return formation.march.along + formation.traffic.outlook.way_left + beyond;
}

/// `room` is the most that it may shift.
[[nodiscard]] inline Manoeuvre cheapest_manoeuvre(const FormationData& formation, Oncoming& oncoming,
                                                  float room) noexcept {
    const float now = formation.traffic.passing.wanted_shift;
    const float least_pace = formation.queue.is_merged() ? tuning::least_merged_pace : 0;
    Manoeuvre best;
    float least = world_limit;
    for (const float steps : tuning::shift_steps) {
        const float shift = clamped(now + steps * tuning::shift_step * room, -room, room);
        const float of_shift =
            tuning::shift_cost * squared(shift / room) + tuning::change_cost * std::abs(steps);
        if (of_shift >= least) continue;
        if (steps != 0) oncoming.expect_shift(shift - now);
        for (const float pace : tuning::paces) {
            const Manoeuvre tried{pace, shift};
            float cost = 1 - pace + of_shift;
            if (cost >= least || pace < least_pace) break;
            if (oncoming.puts_off_meeting(tried)) cost += tuning::put_off_cost;
            cost += oncoming.cost_of(tried, least - cost, [](const Entry&) {});
            if (cost >= least) continue;
            least = cost;
            best = tried;
        }
    }
    return best;
}

} // namespace TACTICA_NAMESPACE::formation::detail
