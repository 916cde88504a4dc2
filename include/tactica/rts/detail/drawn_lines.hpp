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

[[nodiscard]] inline float largest_radius(const State& state, std::span<const std::uint32_t> units) noexcept {
    float radius = 0;
    for (const std::uint32_t unit : units) radius = greater(radius, state.kind_of(unit).radius);
    return radius;
}

[[nodiscard]] inline float spacing_for(float radius) noexcept {
    return std::clamp(line_spacing_radii * radius, formation::detail::least_spacing, largest_setting);
}

/// How a stroke is cut into pieces. On a long one, all the units end up evenly spaced. One that is too short
/// to have a file for each party is drawn longer.
class LineCutter {
public:
    LineCutter(std::span<const glm::vec2> stroke, std::size_t parties, std::size_t units, float spacing)
        : stroke_(stroke.begin(), stroke.end()), least_(shortest_piece * spacing) {
        const float length = formation::detail::length_of(stroke);
        gap_ = greater(spacing, length / to_float((std::max)(units, std::size_t{2}) - 1) - least_);
        const float spare = length - gap_ * to_float(parties - 1) - least_ * to_float(parties);
        each_ = greater(spare, 0.0f) / to_float((std::max)(units - parties, std::size_t{1}));
        if (spare >= 0 || length > spacing * to_float(units)) return;
        const glm::vec2 middle = (stroke.front() + stroke.back()) / 2.0f;
        const glm::vec2 half =
            direction_or(stroke.back() - stroke.front(), glm::vec2(0, -1)) * ((length - spare) / 2);
        stroke_ = {middle - half, middle + half};
    }

    /// For a party of so many.
    [[nodiscard]] StdVector<glm::vec2> next_piece(std::size_t units) {
        const float to = from_ + least_ + each_ * to_float(units - 1);
        return piece_of(stroke_, std::exchange(from_, to + gap_), to);
    }

private:
    StdVector<glm::vec2> stroke_;
    /// A piece's length for its first unit, and for each further one.
    float least_;
    float each_ = 0;
    float gap_ = 0;
    float from_ = 0;
};

/// The slots of the party before, on the map.
struct LastParty {
    StdVector<glm::vec2> places{};
    float spacing = 0;
};

/// Inside a bend, the rear lines of two parties run into each other, and a group would then move to other
/// ground as a whole. So each slot of `line` that is too near one of `last` moves back. Then `line` becomes
/// `last`.
inline void keep_clear_of(LastParty& last, formation::Placement& line, float radius) {
    const float spacing = spacing_for(radius);
    const float between = neighbour_spacing * (spacing + last.spacing) / 2;
    StdVector<formation::Slot>& slots = line.layout.slots;
    const std::size_t others = last.places.size();
    for (glm::vec2& place : last.places)
        place = formation::detail::in_frame(place - line.order.goal, line.order.facing);
    const auto earlier = [&](std::size_t i) {
        return i < others ? std::pair(last.places[i], between)
                          : std::pair(slots[i - others].offset, 2 * radius);
    };
    for (std::size_t i = 0; others > 0 && i < slots.size(); ++i)
        formation::detail::move_clear(slots[i].offset, -slots[i].facing, others + i, earlier);
    last = {.spacing = spacing};
    for (const formation::Slot& slot : slots)
        last.places.push_back(line.order.goal + rotated(slot.offset, line.order.facing));
}

/// Calls `to_group(index, task, layout)` and `to_unit(unit, task)`. Where a piece leaves the world, its party
/// is only sent to the start of the stroke.
inline void share_line(const State& state, const Selection& selection, std::span<const glm::vec2> stroke,
                       const auto& to_group, const auto& to_unit) {
    if (selection.units().empty()) return;
    StdVector<std::uint32_t> loose = selection.loose;
    const auto parties = parties_of(state, selection.groups, loose,
                                    direction_or(stroke.back() - stroke.front(), glm::vec2(0, -1)));
    LineCutter cutter(stroke, parties.size(), selection.units().size(),
                      spacing_for(largest_radius(state, selection.units())));
    LastParty last;
    for (const LineParty& party : parties) {
        const float radius = largest_radius(state, party.units);
        const auto piece = cutter.next_piece(party.units.size());
        auto line = formation::detail::try_drawn_line(piece, party.units.size(), spacing_for(radius), radius);
        if (line) keep_clear_of(last, *line, radius);
        if (line && !formation::detail::validate(line->layout)) line = Error();
        const glm::vec2 goal = line ? line->order.goal : stroke.front();
        const Task task{.verb = Verb::move,
                        .has_layout = party.group != none && line.has_value(),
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
