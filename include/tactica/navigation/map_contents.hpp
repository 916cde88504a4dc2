#pragma once

// What a Map is made from, and what an edit reports. The map copies what it needs from these.

#include <tactica/core/memory.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <variant>

namespace TACTICA_NAMESPACE::navigation {

/// A set of teams: bit n stands for team n.
using Teams = std::uint32_t;

/// The set that holds every team.
inline constexpr Teams all_teams = ~Teams{0};

/// The ground of a map. Cell (x, y) covers [x, x + 1] by [y, y + 1] times `cell_size`, plus `origin`.
struct MapGrid {
    /// The number of cells along x; 1 to 4,096.
    int width = 0;
    /// The number of cells along y; 1 to 4,096.
    int height = 0;
    /// `width * height` cells by rows. Each is 0 where blocked, and otherwise the number of its area, such as
    /// grass or road. Cells that touch only at a corner do not connect.
    std::span<const std::uint8_t> areas{};
    /// The side of a cell, in metres; 1e-3 to 1e4.
    float cell_size = 1;
    /// The low corner of cell (0, 0), in metres. The whole map must lie within 32,768 cells of (0, 0) along
    /// each axis.
    glm::vec2 origin = glm::vec2(0);
};

/// How much one kind of unit dislikes one area.
struct AreaCost {
    /// The area's number in the cells; 1 to 255.
    std::uint8_t area = 1;
    /// What a metre of it counts as; 0.01 to 100. A path goes up to twice as far to avoid a cost of 2.
    float cost = 1;
};

/// How one kind of unit sees the ground.
struct UnitKind {
    /// How far its centre stays from whatever blocks it, in metres; from 0 to 8 cells.
    float radius = 0;
    /// Areas that are not listed cost 1.
    std::span<const AreaCost> costs{};
    /// Areas that block it, such as deep water.
    std::span<const std::uint8_t> barred_areas{};
};

/// Whose view of a map is wanted.
struct Traveller {
    /// As `Map::add_kind` gave it.
    std::uint32_t kind = 0;
    /// 0 to 31. It decides which gates are open.
    std::uint32_t team = 0;
};

/// A rectangle of cells.
struct Cells {
    /// The column of its lowest cell.
    int x = 0;
    /// The row of its lowest cell.
    int y = 0;
    /// The number of cells along x; 1 or more.
    int width = 1;
    /// The number of cells along y; 1 or more.
    int height = 1;
};

/// A rectangle at any angle.
struct RotatedRectangle {
    /// Its middle, in metres.
    glm::vec2 centre = glm::vec2(0);
    /// Its whole length along `facing`, and its whole width; each above 0.
    glm::vec2 size = glm::vec2(1);
    /// The direction of its length; any vector but zero.
    glm::vec2 facing = glm::vec2(1, 0);
};

/// Cells, a rotated rectangle, or the 3 to 1,024 corners of a polygon in metres, which may be concave and
/// wind either way. A shape stands for every cell that it reaches into, and may hang over the map's edge.
using Shape = std::variant<Cells, RotatedRectangle, std::span<const glm::vec2>>;

/// What an edit touched.
struct MapChange {
    /// The low corner of a box round its cells, in metres.
    glm::vec2 low = glm::vec2(0);
    /// The high corner of that box.
    glm::vec2 high = glm::vec2(0);
    /// The teams for which anything may have changed.
    Teams teams = 0;
    /// The tiles whose walls may have changed, in rising order.
    StdVector<std::uint32_t> tiles{};
};

} // namespace TACTICA_NAMESPACE::navigation
