#pragma once

// Who goes where, as pure functions. They allocate, so call them when an order is given and not every tick.

#include <tactica/formation/detail/matcher.hpp>
#include <tactica/formation/slot.hpp>

#include <optional>
#include <tuple>

namespace TACTICA_NAMESPACE::formation {
namespace detail {

inline constexpr std::size_t most_in_army = 1 << 24;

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

} // namespace detail

/// The index in `slots` for each unit. Both are points on the map, and as many of each. `facing` is the
/// formation's, along which Matching::quick measures depth.
[[nodiscard]] inline Result<std::vector<std::uint32_t>> assign(const View<const glm::vec2>& positions,
                                                               const View<const glm::vec2>& slots,
                                                               Matching matching = Matching::automatic,
                                                               glm::vec2 facing = glm::vec2(1, 0)) {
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

    for (std::vector<glm::vec2>* points : {&*units, &*places}) {
        const glm::vec2 mean = detail::mean_of(*points);
        for (glm::vec2& point : *points) point = detail::in_frame(point - mean, ahead);
    }
    detail::Matcher matcher;
    const auto slot_of = matcher.match(*units, *places, matching);
    return std::vector<std::uint32_t>(slot_of.begin(), slot_of.end());
}

/// Splits an army into `count` compact formations whose sizes differ by one at most. Gives each unit's
/// formation, from 0 to `count - 1`.
[[nodiscard]] inline Result<std::vector<std::uint32_t>> split(const View<const glm::vec2>& positions,
                                                              std::size_t count) {
    const auto points = detail::read_points("positions", positions, detail::most_in_army);
    if (!points) return points.error();
    const Result<> valid = detail::Validation().within("count", count, 1, detail::most_in_army).result();
    if (!valid) return valid.error();

    std::vector<std::uint32_t> units;
    detail::number(units, points->size());
    std::vector<std::uint32_t> formation_of(units.size());
    detail::bisect(*points, units, 0, static_cast<std::uint32_t>(count), formation_of);
    return formation_of;
}

/// Sends each unit to the closest of `centres` that has room, the closest pairs first. `vacancies` says how
/// many each can take. Gives each unit's formation, or nothing if all are full.
[[nodiscard]] inline Result<std::vector<std::optional<std::uint32_t>>>
closest_with_room(const View<const glm::vec2>& positions, const View<const glm::vec2>& centres,
                  const View<const int>& vacancies) {
    const auto units = detail::read_points("positions", positions, detail::most_in_army);
    if (!units) return units.error();
    const auto places = detail::read_points("centres", centres, detail::most_in_army);
    if (!places) return places.error();
    detail::Validation validation;
    validation.length("vacancies", vacancies, places->size());
    std::vector<int> room(places->size());
    for (std::size_t i = 0; i < room.size() && validation.result(); ++i) {
        room[i] = vacancies.get(i);
        validation.at_least("each of vacancies", room[i], 0);
    }
    if (!validation.result()) return validation.result().error();

    using Bid = std::tuple<float, std::uint32_t, std::uint32_t>; // Squared distance, unit, formation.
    const auto is_worse = [](const Bid& a, const Bid& b) { return b < a; };
    std::vector<Bid> bids;
    const auto bid_for_closest = [&](std::uint32_t unit) {
        std::optional<Bid> best;
        for (std::uint32_t place = 0; place < room.size(); ++place) {
            const Bid bid{detail::distance_squared((*units)[unit], (*places)[place]), unit, place};
            if (room[place] > 0 && (!best || bid < *best)) best = bid;
        }
        if (!best) return;
        bids.push_back(*best);
        std::push_heap(bids.begin(), bids.end(), is_worse);
    };
    for (std::uint32_t unit = 0; unit < units->size(); ++unit) bid_for_closest(unit);

    std::vector<std::optional<std::uint32_t>> formation_of(units->size());
    while (!bids.empty()) {
        std::pop_heap(bids.begin(), bids.end(), is_worse);
        const auto [distance, unit, place] = bids.back();
        bids.pop_back();
        if (room[place] > 0) {
            --room[place];
            formation_of[unit] = place;
        } else {
            bid_for_closest(unit);
        }
    }
    return formation_of;
}

} // namespace TACTICA_NAMESPACE::formation
