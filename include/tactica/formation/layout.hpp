#pragma once

// Layouts as pure functions. They allocate, so call them when an order is given and not every tick.

#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/view.hpp>
#include <tactica/formation/slot.hpp>

namespace TACTICA_NAMESPACE::formation {

/// The slots for `count` units, ranks from the front left. Slot i has room for a unit of radius `radii[i]`.
[[nodiscard]] Result<StdVector<Slot>> lay_out(const Layout& layout, std::size_t count,
                                              const View<const float>& radii = {});

/// A layout, and the order that puts it on the map where it was made.
struct Placement {
    /// A custom layout, for `Formation::set_layout`.
    Layout layout{};
    /// Where its leader stands and faces, for `Formation::move_to`.
    Order order{};
};

/// The units' present places as a layout that faces `facing`, with the leader at their mean.
[[nodiscard]] Result<Placement> as_they_stand(const View<const glm::vec2>& positions,
                                              glm::vec2 facing = glm::vec2(1, 0));

/// `count` units spread evenly along a stroke that the player drew, facing its left. Those that do not fit
/// `spacing` apart form further lines behind it. With `radii`, one for each unit or one for all, every slot
/// has room for the largest.
[[nodiscard]] Result<Placement> drawn_line(const View<const glm::vec2>& stroke, std::size_t count,
                                           float spacing = 1, const View<const float>& radii = {});

namespace detail {
/// `drawn_line` for a caller inside the library, whose refusal TACTICA_ON_REFUSAL does not hear.
[[nodiscard]] Result<Placement> try_drawn_line(const View<const glm::vec2>& stroke, std::size_t count,
                                               float spacing, const View<const float>& radii);
} // namespace detail

} // namespace TACTICA_NAMESPACE::formation

#ifndef TACTICA_COMPILED
#include <tactica/formation/layout.ipp>
#endif
