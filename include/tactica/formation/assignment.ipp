#pragma once

#include <tactica/formation/assignment.hpp>
#include <tactica/formation/detail/assign/matcher.hpp>

#include <functional>
#include <limits>
#include <queue>
#include <utility>

namespace TACTICA_NAMESPACE::formation {
namespace detail {

inline constexpr std::size_t most_in_army = 1 << 24;
inline constexpr std::uint64_t most_pairs = 1 << 28;

/// Cuts `units` across their longer extent, again and again, into formations `first` to `first + count - 1`.
inline void bisect(std::span<const glm::vec2> positions, std::span<std::uint32_t> units, std::uint32_t first,
                   std::uint32_t count, std::span<std::uint32_t> formation_of) {
    if (count == 1 || units.empty()) {
        for (const std::uint32_t unit : units) formation_of[unit] = first;
        return;
    }
    glm::vec2 low = positions[units[0]];
    glm::vec2 high = low;
    for (const std::uint32_t unit : units) {
        for (int axis = 0; axis < 2; ++axis) {
            low[axis] = (std::min)(low[axis], positions[unit][axis]);
            high[axis] = (std::max)(high[axis], positions[unit][axis]);
        }
    }
    const int axis = high.y - low.y > high.x - low.x ? 1 : 0;
    sort_by(units, [&](std::uint32_t unit) { return positions[unit][axis]; });
    const std::uint32_t half = count / 2;
    const std::size_t cut = units.size() / count * half + (std::min<std::size_t>)(units.size() % count, half);
    bisect(positions, units.first(cut), first, half, formation_of);
    bisect(positions, units.subspan(cut), first + half, count - half, formation_of);
}

/// Deferred acceptance (Gale and Shapley, 1962). Units and centres rank pairs alike, so the only stable
/// result is that of taking the closest pairs first. A unit passes over every centre that is full of closer
/// ones.
[[nodiscard]] inline StdVector<std::optional<std::uint32_t>>
fill_closest_first(std::span<const glm::vec2> units, std::span<const glm::vec2> centres,
                   StdVector<int> room) {
    using Bid = std::pair<float, std::uint32_t>; // Squared distance, unit.
    constexpr float beyond_all = (std::numeric_limits<float>::max)();
    StdVector<std::priority_queue<Bid, StdVector<Bid>>> held(centres.size());
    StdVector<Bid> to_beat;
    to_beat.reserve(centres.size());
    for (const int vacancies : room) to_beat.emplace_back(vacancies > 0 ? beyond_all : 0, 0);

    // The nearest bid first, so that few are put out again.
    std::priority_queue<Bid, StdVector<Bid>, std::greater<>> waiting;
    const auto closest_for = [&](std::uint32_t unit) {
        std::pair<float, std::uint32_t> closest(beyond_all, 0);
        for (std::uint32_t centre = 0; centre < centres.size(); ++centre) {
            const float distance = distance_squared(units[unit], centres[centre]);
            if (distance < closest.first && Bid(distance, unit) < to_beat[centre])
                closest = {distance, centre};
        }
        return closest;
    };
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) waiting.emplace(closest_for(unit).first, unit);

    StdVector<std::optional<std::uint32_t>> centre_of(units.size());
    while (!waiting.empty()) {
        const std::uint32_t unit = waiting.top().second;
        waiting.pop();
        const auto [distance, centre] = closest_for(unit);
        if (distance == beyond_all) continue;
        if (room[centre] > 0) {
            --room[centre];
        } else {
            centre_of[held[centre].top().second].reset();
            waiting.push(held[centre].top());
            held[centre].pop();
        }
        centre_of[unit] = centre;
        held[centre].emplace(distance, unit);
        if (room[centre] == 0) to_beat[centre] = held[centre].top();
    }
    return centre_of;
}

} // namespace detail

TACTICA_DETAIL_HEAVY auto detail::try_assign(const View<const glm::vec2>& positions,
                                             const View<const glm::vec2>& slots, Matching matching,
                                             glm::vec2 facing) -> Result<StdVector<std::uint32_t>> {
    auto units = detail::read_points("positions", positions, most_members);
    if (!units) return units.error();
    auto places = detail::read_points("slots", slots, most_members);
    if (!places) return places.error();
    const glm::vec2 ahead = detail::direction_or(facing, glm::vec2(0));
    const Result<> valid = detail::Validation()
                               .length("slots", slots, units->size())
                               .known("matching", matching, Matching::exact)
                               .that(ahead != glm::vec2(0), "facing must be finite and not zero")
                               .result();
    if (!valid) return valid.error();

    for (StdVector<glm::vec2>* points : {&*units, &*places}) {
        const glm::vec2 mean = detail::mean_of(*points);
        for (glm::vec2& point : *points) point = detail::in_frame(point - mean, ahead);
    }
    detail::Matcher matcher;
    const auto slot_of = matcher.match(*units, *places, matching);
    return StdVector<std::uint32_t>(slot_of.begin(), slot_of.end());
}

TACTICA_DETAIL_HEAVY Result<StdVector<std::uint32_t>> assign(const View<const glm::vec2>& positions,
                                                             const View<const glm::vec2>& slots,
                                                             Matching matching, glm::vec2 facing) {
    return detail::try_assign(positions, slots, matching, facing);
}

TACTICA_DETAIL_HEAVY Result<StdVector<std::uint32_t>> split(const View<const glm::vec2>& positions,
                                                            std::size_t count) {
    const auto points = detail::read_points("positions", positions, detail::most_in_army);
    if (!points) return points.error();
    const Result<> valid = detail::Validation().within("count", count, 1, detail::most_in_army).result();
    if (!valid) return valid.error();

    StdVector<std::uint32_t> units;
    detail::number(units, points->size());
    StdVector<std::uint32_t> formation_of(units.size());
    detail::bisect(*points, units, 0, static_cast<std::uint32_t>(count), formation_of);
    return formation_of;
}

TACTICA_DETAIL_HEAVY Result<StdVector<std::optional<std::uint32_t>>>
closest_with_room(const View<const glm::vec2>& positions, const View<const glm::vec2>& centres,
                  const View<const int>& vacancies) {
    if (centres.size() > 0 && positions.size() > detail::most_pairs / centres.size()) {
        return make_error("positions times centres must be at most ", detail::most_pairs, ", got ",
                          positions.size(), " times ", centres.size());
    }
    const auto units = detail::read_points("positions", positions, detail::most_in_army);
    if (!units) return units.error();
    const auto places = detail::read_points("centres", centres, detail::most_in_army);
    if (!places) return places.error();
    detail::Validation validation;
    validation.length("vacancies", vacancies, places->size());
    StdVector<int> room(places->size());
    for (std::size_t i = 0; i < room.size() && validation.result(); ++i) {
        room[i] = vacancies.get(i);
        validation.at_least("each of vacancies", room[i], 0);
    }
    if (!validation.result()) return validation.result().error();
    return detail::fill_closest_first(*units, *places, std::move(room));
}

} // namespace TACTICA_NAMESPACE::formation
