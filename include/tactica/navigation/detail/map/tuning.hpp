#pragma once

// The map's limits and tuning values. A step is the unit of the lattice that walls lie on: about 2^-22 of the
// map's largest coordinate, so two floats or more.

#include <tactica/core/config.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// In cells. It gives 65,536 tiles, as many as avoidance's walls can have.
inline constexpr int largest_side = 4096;
/// In metres. They serve engines that count in anything from millimetres to kilometres.
inline constexpr float least_cell_size = 1e-3f;
inline constexpr float greatest_cell_size = 1e4f;
/// In cells from (0, 0). It leaves at least 128 steps to a cell.
inline constexpr int farthest_cell = 32'768;
/// In cells. A tile is built from the cells within a radius of it, so this bounds an edit's work.
inline constexpr float largest_radius = 8;
/// Within these, the cost of any path through a block fits 31 bits.
inline constexpr float least_cost = 0.01f;
inline constexpr float greatest_cost = 100;
/// An area is a byte.
inline constexpr std::size_t area_count = 256;
/// Each kind has a layer of its own, which every edit rebuilds.
inline constexpr std::size_t most_kinds = 64;
/// One for each bit of `Teams`.
inline constexpr std::size_t most_teams = 32;
/// Of a polygon. Each row of cells tests every side.
inline constexpr std::size_t most_corners = 1024;
/// These two bound the work of removing a building, whose neighbours then shut their cells again.
inline constexpr std::size_t most_buildings = std::size_t{1} << 20;
inline constexpr std::size_t most_cells_a_building = 65'536;

/// In cells. Larger tiles make straighter routes, but their links grow with the square of their corners.
inline constexpr int tile_side = 16;
/// How often tiles are paired to make a block; even. More makes searches quicker and edits slower.
inline constexpr int block_level = 6;
/// In tiles.
inline constexpr int block_side = 1 << (block_level / 2);
/// In cells: how far the tiles' borders are moved off the cells' own, so that a path along one has a clear
/// cost. Common radii put no wall there.
inline constexpr double tile_shift = 7.0 / 16;

/// In cells: the most between two portals of one opening. With 8, paths among roads cost 0.3% less and take
/// a tenth longer to find.
inline constexpr double portal_spacing = 12;
/// In cells. A shorter stretch of a tile's border gets a portal only if it is cheaper than its neighbours.
inline constexpr double shortest_stretch = 2;
/// In cells: where costs change within a square this wide, a path may bend at its cheapest cell.
inline constexpr int sample_spacing = 4;
/// Testing a few walls in a row is quicker than testing boxes round them.
inline constexpr unsigned walls_a_leaf = 8;
/// How many whole units a cell's length of plain ground costs. At the least cost, that still leaves 10.
inline constexpr double cost_resolution = 1024;

/// In steps. It keeps cells that touch at a corner apart, even for a radius of 0.
inline constexpr int least_radius = 2;
/// In steps. A smaller radius gets square corners, since a bevel would be lost in rounding.
inline constexpr int least_bevelled_radius = 32;
/// In steps: how far off the ground a caller's point or line may be. It covers `least_radius` at a corner.
inline constexpr double tolerance = 3;
/// In steps: the same for the lines that a search makes, which are not yet rounded to floats.
inline constexpr double search_tolerance = 1.0 / 64;
/// In steps: how far beyond a tile its walls are kept and tested. It covers `tolerance` in the sharpest nook.
inline constexpr double wall_margin = 16;
/// In cells: less than any step, but more than a double's rounding across the map.
inline constexpr double cell_hair = 1e-9;
/// In steps: a corner that is nearer to a line than this lies on it. It covers rounding, far from the origin.
inline constexpr double line_hair = 1e-5;
/// In cells: how far a shape must reach into a cell to cover it, so that rounding adds no row.
inline constexpr double least_overlap = 1.0 / 128;

/// In cells of plain ground: how much more a path may cost for each corner that it saves. With none,
/// paths would follow each step of a road's edge.
inline constexpr double corner_worth = 0.05;
/// How often one point of a route may lead to another being moved, on average, before straightening stops.
/// It only makes sure of an end.
inline constexpr std::size_t most_pulls_a_point = 64;
/// A leg that has grown this many times longer than the next is left until the next pass of straightening. If
/// it grew on, a long straight would cost the square of its length.
inline constexpr double longest_leg_ratio = 3;
/// How much longer than the finished path a route through portals may be: a factor, and a number of cells.
inline constexpr double route_stretch = 1.25;
inline constexpr double route_slack = 2 * tile_side;
/// How many tiles ahead a unit looks for its next corner in a shared search. More gives straighter ways and
/// slower answers.
inline constexpr int tiles_ahead = 4;

/// The room that is taken ahead of need: for the nodes of a tile or the portals of a region, and for the
/// points of a route before it is straightened. A search that needs more allocates it.
inline constexpr std::size_t usual_nodes = 512;
inline constexpr std::size_t usual_waypoints = 512;

} // namespace TACTICA_NAMESPACE::navigation::detail::map
