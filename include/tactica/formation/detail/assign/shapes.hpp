#pragma once

// The slots of each shape. Slot i is made for a unit of radius `radii[i]`: neighbours are the layout's
// spacing apart, or further where they would otherwise touch. Circles and custom slots, whose neighbours are
// not all known in advance, are then spread until none overlap.

#include <tactica/core/math.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/geometry.hpp>
#include <tactica/formation/detail/tuning.hpp>
#include <tactica/formation/slot.hpp>

#include <functional>
#include <numbers>
#include <utility>

namespace TACTICA_NAMESPACE::formation::detail {

[[nodiscard]] inline bool is_ring(const Layout& layout) noexcept {
    return layout.shape == Shape::circle || layout.shape == Shape::hollow_square;
}

[[nodiscard]] inline bool has_files(const Layout& layout) noexcept {
    return layout.shape == Shape::ranks || layout.shape == Shape::line || layout.shape == Shape::column;
}

[[nodiscard]] inline float largest_of(std::span<const float> radii) noexcept {
    return radii.empty() ? 0 : *std::max_element(radii.begin(), radii.end());
}

[[nodiscard]] inline float gap_between(float radius, float other_radius, float spacing) noexcept {
    return (std::max)(spacing, (radius + other_radius) * tuning::elbow_room);
}

/// Fills the lines from left to right, and the first at x = `front`.
inline void fill_ranks(const Layout& layout, std::size_t per_line, float front, std::span<const float> radii,
                       std::span<Slot> slots) {
    const float largest = largest_of(radii);
    const float least = radii.empty() ? 0 : *std::min_element(radii.begin(), radii.end());
    const float file = gap_between(least, least, layout.spacing);
    const bool is_even = gap_between(largest, largest, layout.spacing) == file;
    const float slope = layout.stagger / file;
    float radius_ahead = 0;
    for (std::size_t first = 0; first < slots.size(); first += per_line) {
        const std::size_t count = (std::min)(per_line, slots.size() - first);
        const float radius = largest_of(radii.subspan(first, count));
        // Slanted lines are nearer than their spacing, which matters unless their files line up.
        const bool lines_up = is_even && (per_line - count) % 2 == 0;
        const float slant = lines_up ? 1 : std::sqrt(1 + slope * slope);
        if (first > 0) front -= gap_between(radius_ahead * slant, radius * slant, layout.line_spacing);
        radius_ahead = radius;

        float width = 0;
        for (std::size_t i = first; i < first + count; ++i) {
            if (i > first) width += gap_between(radii[i - 1], radii[i], layout.spacing);
            slots[i].offset.y = width;
        }
        for (Slot& slot : slots.subspan(first, count)) {
            const float y = width / 2 - slot.offset.y;
            slot.offset = {front - slope * std::abs(y), y};
        }
    }
}

inline void fill_circle(float spacing, float least_reach, std::span<const float> radii,
                        std::span<Slot> slots) {
    const std::size_t count = slots.size();
    const auto gap_after = [&](std::size_t i) {
        return gap_between(radii[i], radii[(i + 1) % count], spacing);
    };
    float around = 0;
    float widest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        around += gap_after(i);
        widest = (std::max)(widest, gap_after(i));
    }
    constexpr float pi = std::numbers::pi_v<float>;
    const float reach =
        (std::max)(least_reach, count < 2 ? 0 : widest / (2 * math::sin(pi * widest / around)));
    float gone = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const float angle = 2 * pi * gone / around;
        slots[i].facing = {math::cos(angle), math::sin(angle)};
        slots[i].offset = slots[i].facing * reach;
        gone += gap_after(i);
    }
}

inline void fill_square(float spacing, float least_reach, std::span<const float> radii,
                        std::span<Slot> slots) {
    const std::size_t count = slots.size();
    const std::size_t per_side = (count + 3) / 4;
    const float gap = gap_between(largest_of(radii), largest_of(radii), spacing);
    const float reach = (std::max)(least_reach, count < 2 ? 0 : gap * static_cast<float>(per_side) / 2);
    glm::vec2 outward(1, 0);
    std::size_t next = 0;
    for (std::size_t side = 0; side < 4; ++side, outward = left_of(outward)) {
        const std::size_t on_side = (count + 3 - side) / 4;
        for (std::size_t i = 0; i < on_side; ++i) {
            const float along = 2 * static_cast<float>(i) / static_cast<float>(on_side) - 1;
            Slot& slot = slots[next++];
            slot.offset = (outward + left_of(outward) * along) * reach;
            slot.facing = i == 0 ? direction_or(slot.offset, outward) : outward;
        }
    }
}

/// The first `inside` slots are a block in the middle, and the rest go round it.
inline void fill_ring(const Layout& layout, std::size_t inside, std::span<const float> radii,
                      std::span<Slot> slots) {
    std::size_t per_line = 1;
    while (per_line * per_line < inside) ++per_line;
    fill_ranks({.spacing = layout.spacing, .line_spacing = layout.line_spacing}, per_line, 0,
               radii.first(inside), slots.first(inside));
    const float half_depth = inside == 0 ? 0 : -slots[inside - 1].offset.x / 2;
    const float ring_radius = largest_of(radii.subspan(inside));
    float reach = 0;
    for (std::size_t i = 0; i < inside; ++i) {
        slots[i].offset.x += half_depth;
        slots[i].role = Role::core;
        const float gap = gap_between(radii[i], ring_radius, layout.spacing);
        reach = (std::max)(reach, detail::length(slots[i].offset) + gap);
    }
    const auto fill = layout.shape == Shape::circle ? fill_circle : fill_square;
    fill(layout.spacing, reach, radii.subspan(inside), slots.subspan(inside));
}

/// Moves `offset` along the unit vector `way` until it is clear of `count` others. `other(i)` gives the
/// offset of one, and the distance at which the two touch.
void move_clear(glm::vec2& offset, glm::vec2 way, std::size_t count, const auto& other) {
    bool has_moved = true;
    for (std::size_t pass = 0; has_moved && pass < count; ++pass) {
        has_moved = false;
        for (std::size_t i = 0; i < count; ++i) {
            const auto [place, touching] = other(i);
            const glm::vec2 to_other = in_frame(place - offset, way);
            if (length_squared(to_other) >= squared(touching)) continue;
            offset +=
                way * (to_other.x + std::sqrt(squared(touching * tuning::elbow_room) - squared(to_other.y)));
            has_moved = true;
        }
    }
}

/// Moves each slot that overlaps one nearer the middle outward, until it is clear.
inline void spread(std::span<const float> radii, std::span<Slot> slots, StdVector<std::uint32_t>& order) {
    if (largest_of(radii) == 0) return;
    glm::vec2 middle(0);
    for (const Slot& slot : slots) middle += slot.offset / static_cast<float>(slots.size());
    number(order, slots.size());
    sort_by(order, [&](std::uint32_t i) { return distance_squared(slots[i].offset, middle); });
    // Slots at the very middle leave in turn by the golden angle, which never repeats a direction.
    const glm::vec2 golden_turn(-0.7373689f, 0.6754903f);
    glm::vec2 spare_way(1, 0);
    for (std::size_t placed = 1; placed < order.size(); ++placed) {
        glm::vec2& offset = slots[order[placed]].offset;
        spare_way = direction_or(rotated(spare_way, golden_turn), spare_way);
        const glm::vec2 way = direction_or(offset - middle, spare_way);
        move_clear(offset, way, placed, [&](std::size_t i) {
            return std::pair(slots[order[i]].offset, radii[order[placed]] + radii[order[i]]);
        });
    }
}

inline void fill_custom(const Layout& layout, std::span<const float> radii, std::span<Slot> slots) {
    const std::size_t given = (std::min)(layout.slots.size(), slots.size());
    const float largest_behind = largest_of(radii.subspan(given));
    float back = 0;
    for (std::size_t i = 0; i < given; ++i) {
        slots[i] = layout.slots[i];
        slots[i].facing = direction_or(slots[i].facing, glm::vec2(1, 0));
        const float behind = slots[i].offset.x - gap_between(radii[i], largest_behind, layout.line_spacing);
        back = i == 0 ? behind : (std::min)(back, behind);
    }
    fill_ranks(layout, static_cast<std::size_t>(layout.units_per_line), back, radii.subspan(given),
               slots.subspan(given));
}

/// `inside` of the units stand within a ring, if the layout is one. `order` is scratch.
inline void fill_slots(const Layout& layout, std::size_t inside, std::span<const float> radii,
                       StdVector<Slot>& slots, StdVector<std::uint32_t>& order) {
    slots.assign(radii.size(), Slot{});
    switch (layout.shape) {
    case Shape::ranks:
        fill_ranks(layout, static_cast<std::size_t>(layout.units_per_line), 0, radii, slots);
        break;
    case Shape::line: fill_ranks(layout, most_members, 0, radii, slots); break;
    case Shape::column: fill_ranks(layout, 1, 0, radii, slots); break;
    case Shape::hollow_square:
    case Shape::circle: fill_ring(layout, inside, radii, slots); break;
    case Shape::custom: fill_custom(layout, radii, slots); break;
    }
    // On a circle of equal units, no two are nearer than neighbours are.
    const bool is_mixed =
        std::adjacent_find(radii.begin(), radii.end(), std::not_equal_to<>()) != radii.end();
    if (layout.shape == Shape::custom || (layout.shape == Shape::circle && is_mixed))
        spread(radii, slots, order);
    for (Slot& slot : slots) slot.offset -= layout.leader_offset;
}

} // namespace TACTICA_NAMESPACE::formation::detail
