#pragma once

#include <tactica/core/detail/columns/gather.hpp>
#include <tactica/formation/detail/assign/shapes.hpp>
#include <tactica/formation/detail/assign/stroke.hpp>
#include <tactica/formation/detail/validation.hpp>
#include <tactica/formation/layout.hpp>

namespace TACTICA_NAMESPACE::formation {
namespace detail {

/// `count` radii, which are 0 if none are given.
[[nodiscard]] inline Result<StdVector<float>> read_radii(const View<const float>& radii, std::size_t count) {
    Validation validation;
    validation.at_most("count", count, most_members).length_if_given("radii", radii, count);
    if (!validation.result()) return validation.result().error();
    StdVector<float> sizes;
    gather(radii, count, sizes);
    for (const float radius : sizes) validation.within("each radius", radius, 0, size_limit);
    if (!validation.result()) return validation.result().error();
    return sizes;
}

} // namespace detail

TACTICA_DETAIL_HEAVY Result<StdVector<Slot>> lay_out(const Layout& layout, std::size_t count,
                                                     const View<const float>& radii) {
    if (const Result<> valid = detail::validate(layout); !valid) return valid.error();
    const auto sizes = detail::read_radii(radii, count);
    if (!sizes) return sizes.error();

    StdVector<Slot> slots;
    StdVector<std::uint32_t> order;
    detail::fill_slots(layout, 0, *sizes, slots, order);
    return slots;
}

TACTICA_DETAIL_HEAVY Result<Placement> as_they_stand(const View<const glm::vec2>& positions,
                                                     glm::vec2 facing) {
    const auto points = detail::read_points("positions", positions, most_members);
    if (!points) return points.error();
    const glm::vec2 ahead = detail::direction_or(facing, glm::vec2(0));
    if (ahead == glm::vec2(0)) return make_error("facing must be finite and not zero");

    Placement placement{.layout = {.shape = Shape::custom},
                        .order = {.goal = detail::mean_of(*points), .facing = ahead}};
    for (const glm::vec2& point : *points) {
        placement.layout.slots.push_back({.offset = detail::in_frame(point - placement.order.goal, ahead)});
    }
    if (const Result<> valid = detail::validate(placement.layout); !valid) return valid.error();
    return placement;
}

TACTICA_DETAIL_HEAVY auto detail::try_drawn_line(const View<const glm::vec2>& stroke, std::size_t count,
                                                 float spacing, const View<const float>& radii)
    -> Result<Placement> {
    const auto points = detail::read_points("stroke", stroke, most_members);
    if (!points) return points.error();
    const Result<> valid = detail::Validation()
                               .that(!points->empty(), "stroke must have at least one point")
                               .within("spacing", spacing, detail::least_spacing, detail::size_limit)
                               .result();
    if (!valid) return valid.error();
    const auto sizes = detail::read_radii(radii, count);
    if (!sizes) return sizes.error();

    // Any unit may get any slot.
    const float radius = detail::largest_of(*sizes);
    spacing = detail::gap_between(radius, radius, spacing);
    const float length = detail::length_of(*points);
    const Slot middle = detail::middle_of_stroke(*points, glm::vec2(1, 0));
    const glm::vec2 ahead = middle.facing;
    const auto per_line =
        static_cast<std::size_t>(detail::clamped(length / spacing + 1, 1, static_cast<float>(count)));
    Placement placement{.layout = {.shape = Shape::custom, .spacing = spacing, .line_spacing = spacing},
                        .order = {.goal = middle.offset, .facing = ahead}};
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t line = i / per_line;
        const std::size_t in_line = (std::min)(per_line, count - line * per_line);
        const std::size_t file = (per_line - in_line) / 2 + i % per_line;
        const float share =
            per_line == 1 ? 0.5f : static_cast<float>(file) / static_cast<float>(per_line - 1);
        const Slot spot = detail::along_stroke(*points, length * share, ahead);
        const glm::vec2 place = spot.offset - spot.facing * (spacing * static_cast<float>(line));
        Slot slot{.offset = detail::in_frame(place - middle.offset, ahead),
                  .facing = detail::in_frame(spot.facing, ahead)};
        // Inside a bend, the slots are nearer than along the stroke.
        const auto earlier = [&](std::size_t other) {
            return std::pair(placement.layout.slots[other].offset, 2 * radius);
        };
        if (radius > 0) detail::move_clear(slot.offset, -slot.facing, i, earlier);
        placement.layout.slots.push_back(slot);
    }
    if (const Result<> fits = detail::validate(placement.layout); !fits) return fits.error();
    return placement;
}

TACTICA_DETAIL_HEAVY Result<Placement> drawn_line(const View<const glm::vec2>& stroke, std::size_t count,
                                                  float spacing, const View<const float>& radii) {
    return detail::try_drawn_line(stroke, count, spacing, radii);
}

} // namespace TACTICA_NAMESPACE::formation
