#pragma once

#include <tactica/core/config.hpp>
#include <tactica/core/memory.hpp>

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::formation {

/// The most units in one formation, layout or assignment.
inline constexpr std::size_t most_members = 4096;

/// Where in a layout a unit belongs.
enum class Role : std::uint8_t {
    any,   ///< Wherever the others leave room.
    front, ///< In the first lines.
    flank, ///< At the sides.
    core,  ///< In the middle, and inside a square or a circle.
    rear,  ///< In the last lines.
};

/// A place in a formation's own frame: x is ahead of the leader and y to its left.
struct Slot {
    /// From the leader, in metres.
    glm::vec2 offset = glm::vec2(0);
    /// The way its unit faces on arrival; any length but 0.
    glm::vec2 facing = glm::vec2(1, 0);
    /// Units of this role get it first.
    Role role = Role::any;

    /// Whether all fields are exactly equal.
    bool operator==(const Slot&) const = default;
};

/// The pattern in which a layout's slots stand.
enum class Shape : std::uint8_t {
    ranks,         ///< Lines one behind another. The leader's place is the middle of the first.
    line,          ///< All abreast.
    column,        ///< Single file.
    hollow_square, ///< Around the leader, facing outward, with core units inside.
    circle,        ///< As the square, but it never turns as it travels.
    custom,        ///< `Layout::slots`.
};

/// A shape for any number of units. Spacings grow wherever units would otherwise touch.
struct Layout {
    /// The pattern of the slots.
    Shape shape = Shape::ranks;
    /// For ranks, and for units beyond the custom slots; 1 or more.
    int units_per_line = 8;
    /// Metres between the centres of neighbours in a line; 0.001 to 1e6.
    float spacing = 1;
    /// Metres from one line to the next; 0.001 to 1e6.
    float line_spacing = 1;
    /// Metres that a unit stands back for each file between it and the centre; -1e6 to 1e6. 0 gives a block,
    /// more a wedge and less a reversed wedge.
    float stagger = 0;
    /// Metres from the shape's own leader's place to where the leader sits; up to 1e6 each way.
    glm::vec2 leader_offset = glm::vec2(0);
    /// Whether the shape turns with the march, or keeps its bearing on the map.
    bool turns = true;
    /// For Shape::custom, filled from the first; offsets up to 1e6 metres. Further units form ranks behind.
    StdVector<Slot> slots{};

    /// Whether all fields are exactly equal.
    bool operator==(const Layout&) const = default;
};

/// Where a formation is sent.
struct Order {
    /// Where its leader ends; up to 1e9 metres each way.
    glm::vec2 goal = glm::vec2(0);
    /// The way it faces there, of any length; zero for the way it came.
    glm::vec2 facing = glm::vec2(0);

    /// Whether both fields are exactly equal.
    bool operator==(const Order&) const = default;
};

/// How units are matched to slots.
enum class Matching : std::uint8_t {
    automatic, ///< `exact` up to 64 units. Above, an auction that comes close to it, then pair swaps.
    quick,     ///< Sort into lines by depth, then along each line.
    swaps,     ///< `quick`, then swap pairs while that lowers the sum of squared distances.
    exact,     ///< The least sum of squared distances. Its time grows with the cube of the count.
};

} // namespace TACTICA_NAMESPACE::formation
