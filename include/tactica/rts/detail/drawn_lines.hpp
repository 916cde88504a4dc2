#pragma once

// Shares a drawn line out. Each group, and the loose units together, get a piece whose length follows their
// number. They keep their order from side to side, so that they do not walk through each other.

#include <tactica/formation/assignment.hpp>
#include <tactica/formation/detail/assign/stroke.hpp>
#include <tactica/formation/layout.hpp>
#include <tactica/rts/detail/roster.hpp>
#include <tactica/rts/detail/selection.hpp>

#include <algorithm>
#include <span>
#include <tuple>

namespace TACTICA_NAMESPACE::rts::detail {

/// Those that share one piece of the line.
struct LineParty {
    std::span<const std::uint32_t> units;
    /// Or `none`.
    std::uint32_t group;
    /// How far along the line they stand now.
    float along;
};

/// The part of a stroke between two distances along it.
[[nodiscard]] inline StdVector<glm::vec2> piece_of(std::span<const glm::vec2> stroke, float from, float to) {
    const auto at = [&](float gone) {
        return formation::detail::along_stroke(stroke, gone, glm::vec2(1, 0)).offset;
    };
    StdVector<glm::vec2> piece{at(from)};
    float gone = 0;
    for (std::size_t i = 1; i + 1 < stroke.size(); ++i) {
        gone += detail::distance(stroke[i - 1], stroke[i]);
        if (gone > from && gone < to) piece.push_back(stroke[i]);
    }
    piece.push_back(at(to));
    return piece;
}

/// From side to side. It sorts `loose`, into which they point.
[[nodiscard]] inline StdVector<LineParty> parties_of(const State& state,
                                                     std::span<const std::uint32_t> groups,
                                                     StdVector<std::uint32_t>& loose, glm::vec2 direction) {
    const auto key = [&](std::uint32_t unit) {
        return std::pair(detail::dot(state.bodies[unit].position, direction), unit);
    };
    std::sort(loose.begin(), loose.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
    StdVector<LineParty> parties;
    const auto add = [&](std::span<const std::uint32_t> units, std::uint32_t group) {
        parties.push_back({units, group, detail::dot(middle_of(state, units), direction)});
    };
    for (const std::uint32_t group : groups) add(state.groups[group].units, group);
    const std::size_t count = chunk_count(loose.size(), formation::most_members);
    for (std::size_t i = 0; i < count; ++i)
        add(std::span(loose).first(loose.size() * (i + 1) / count).subspan(loose.size() * i / count), none);
    std::sort(parties.begin(), parties.end(), [](const LineParty& a, const LineParty& b) {
        return std::tuple(a.along, a.units[0]) < std::tuple(b.along, b.units[0]);
    });
    return parties;
}

inline void send_to_slots(const State& state, std::span<const std::uint32_t> units,
                          const formation::Placement& line, glm::vec2 anchor, const auto& to_unit) {
    StdVector<glm::vec2> positions, places;
    for (const std::uint32_t unit : units) positions.push_back(state.bodies[unit].position);
    for (const formation::Slot& slot : line.layout.slots)
        places.push_back(line.order.goal + rotated(slot.offset, line.order.facing));
    const auto matching =
        units.size() <= most_in_pack ? formation::Matching::automatic : formation::Matching::quick;
    const auto slots = formation::detail::try_assign(positions, places, matching, line.order.facing);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const glm::vec2 goal = slots ? places[(*slots)[i]] : anchor;
        const glm::vec2 facing =
            rotated(line.layout.slots[slots ? (*slots)[i] : 0].facing, line.order.facing);
        to_unit(units[i], Task{.verb = Verb::move, .goal = goal, .facing = facing, .anchor = goal});
    }
}

/// Calls `to_group(index, task, layout)` and `to_unit(unit, task)`. Where a piece leaves the world, its party
/// is only sent to its middle.
inline void share_line(const State& state, const Selection& selection, std::span<const glm::vec2> stroke,
                       const auto& to_group, const auto& to_unit) {
    StdVector<std::uint32_t> loose = selection.loose;
    const auto parties = parties_of(state, selection.groups, loose,
                                    direction_or(stroke.back() - stroke.front(), glm::vec2(0)));
    const float length_each =
        formation::detail::length_of(stroke) / to_float((std::max)(selection.units().size(), std::size_t{1}));
    std::size_t placed = 0;
    for (const LineParty& party : parties) {
        float radius = 0;
        for (const std::uint32_t unit : party.units) radius = greater(radius, state.kind_of(unit).radius);
        const float spacing =
            std::clamp(line_spacing_radii * radius, formation::detail::least_spacing, largest_setting);
        const float from = length_each * to_float(placed);
        const float to = length_each * to_float(placed += party.units.size());
        // Neighbours leave one spacing between them.
        const float margin = lesser(greater(spacing, length_each), to - from) / 2;
        const auto piece = piece_of(stroke, from + (&party != &parties.front() ? margin : 0),
                                    to - (&party != &parties.back() ? margin : 0));
        auto line = formation::detail::try_drawn_line(piece, party.units.size(), spacing, radius);
        const glm::vec2 goal = line ? line->order.goal : piece.front();
        const Task task{.verb = Verb::move,
                        .has_layout = party.group != none,
                        .goal = goal,
                        .facing = line ? line->order.facing : glm::vec2(0),
                        .anchor = goal};
        if (party.group != none) {
            to_group(party.group, task, line ? line->layout : formation::Layout{});
        } else if (line) {
            send_to_slots(state, party.units, *line, goal, to_unit);
        } else {
            for (const std::uint32_t unit : party.units) to_unit(unit, task);
        }
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
