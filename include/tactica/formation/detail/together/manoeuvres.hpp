#pragma once

// Each formation on the march shows the others a *manoeuvre*: the pace that it will keep, and how far it will
// shift to one side of its corridor. To weigh one, it plays its own box and its neighbours' forward, and adds
// up their overlaps. It tries a few paces and shifts, and takes the cheapest. Overlap costs most, then lost
// time, and then the shift.

#include <tactica/formation/detail/together/outlook.hpp>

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
    explicit Oncoming(const Entry& own) noexcept : own_(own) {
        const float way = own.formation->extent().sight() * tuning::forecast_sights;
        interval_ = way / (std::max)(own.speed, way / size_limit) / tuning::forecasts;
    }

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
                const std::optional<OrientedBox>& other = bodies_[time][i];
                const float overlap = other && may_overlap(*body, *other) ? overlap_of(*body, *other) : 0;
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
    float interval_ = 0;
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

} // namespace TACTICA_NAMESPACE::formation::detail
