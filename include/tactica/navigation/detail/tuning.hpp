#pragma once

// The limits and tuning constants of meshes and followers. The editable map's are in map/tuning.hpp.

#include <tactica/core/config.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::navigation::detail {

// Limits on input.

/// A grid's outline lies on a lattice of this many steps a side. They stay a few floats apart at the far
/// corner.
inline constexpr int lattice_steps = 1 << 22;
/// In cells. It leaves 512 steps to a cell.
inline constexpr int most_cells_a_side = 8192;
/// In metres. The squares of a step and of the whole grid stay well within floats.
inline constexpr float least_grid_cell = 1e-6f;
inline constexpr float greatest_grid_cell = 1e6f;
/// Keeps the numbers of triangles' sides well within 32 bits.
inline constexpr std::size_t most_vertices = std::size_t{1} << 22;
/// Checking that a face is convex takes the square of this.
inline constexpr std::uint32_t most_corners_a_face = 255;
/// In metres. Squared distances stay finite in floats.
inline constexpr float largest_coordinate = 1e9f;
/// Each costs 4 bytes a vertex, and beyond this they no longer save time.
inline constexpr std::uint32_t most_landmarks = 64;

// Tolerances.

/// Times a mesh's largest coordinate: how far apart two points may lie and count as one. That is 4 to 8 steps
/// between floats, enough for a point that was rounded a few times.
inline constexpr double relative_tolerance = 0x1p-21;
/// In tolerances: how near a result may come to a point where two pieces of ground touch, and how far it then
/// steps back. The second is larger, so that rounding cannot undo the step.
inline constexpr double pinch_reach = 2;
inline constexpr double pinch_retreat = 3;
/// Of the terms of the in-circle determinant: about 50 roundings of a double. A side is flipped only if the
/// gain is beyond this, so no two flips undo each other.
inline constexpr double in_circle_margin = 1e-14;
/// Lengths within this factor are ties.
inline constexpr double tie_factor = 1 + 1e-12;
/// A route is a detour if it loses by this factor. It exceeds `tie_factor`, or two ties could drop each
/// other.
inline constexpr double detour_factor = 1 + 1e-9;

// Building.

/// Flips for each triangle so far, plus a fixed allowance, before a sweep along y is given up for a slanted
/// one. Game maps take about 3; rows of trees take as many as a row is long.
inline constexpr std::uint64_t flips_a_triangle = 24;
inline constexpr std::uint64_t spare_flips = 20'000;
/// The slopes of the second sweep and the last. They are far from any simple fraction, so that no rows of a
/// lattice lie along them, and have few bits, so that their products with floats are exact.
inline constexpr std::array<double, 2> sweep_slants{1565 / 4096.0, -2896 / 4096.0};
/// Wall sides in a leaf of a box tree: testing four costs about as much as testing two more boxes.
inline constexpr std::uint32_t sides_a_leaf = 4;

// Mending.

/// The pieces that sides may be split into: for each side, plus a fixed allowance. More is no export's flaw,
/// and crossings can grow with the square of the faces.
inline constexpr std::size_t pieces_a_side = 4;
inline constexpr std::size_t spare_pieces = std::size_t{1} << 20;
/// Exports take 2 to 4 rounds. Where many sides pass through one spot, mending one can upset another, so the
/// tolerance doubles after this many, until the spot becomes one point.
inline constexpr int rounds_a_tolerance = 12;
inline constexpr int most_mending_rounds = 96;

// Finding the triangle at a point.

/// Buckets grow until the mean triangle crosses no more than this many, which bounds their memory.
inline constexpr double buckets_a_triangle = 12;
/// The factor by which they grow at a time.
inline constexpr double bucket_growth = 1.5;
/// A longer list of triangles is split by a line. Scanning this many takes about as long as a short walk.
inline constexpr std::uint32_t triangles_a_list = 40;
/// How many of its triangles offer their sides as that line. More give better splits and slower builds.
inline constexpr std::uint32_t split_samples = 3;
/// About how many of its triangles each such line is tried on. At most `triangles_a_list`.
inline constexpr std::uint32_t split_judges = 12;
/// A split that leaves more than this share in one part is not made, which keeps the splits shallow.
inline constexpr double largest_part_share = 0.97;

// Queries.

/// Walls that one slide follows. A tick's move meets one or two.
inline constexpr int most_walls_a_slide = 8;
/// Steps for each triangle of the mesh, plus a fixed allowance, before a search settles for any path. Paths
/// across game maps take less than 1.
inline constexpr std::uint64_t search_steps_a_triangle = 32;
inline constexpr std::uint64_t spare_search_steps = 8192;
/// It also settles if more routes than this have been queued for each side that it has reached. A random
/// forest takes fewer than 2. Lanes between long rows of trees take ever more, whose lengths barely differ.
inline constexpr std::uint64_t most_routes_a_side = 3;
/// Steps between two such checks, so that a search of a few milliseconds never settles for this reason.
inline constexpr std::uint64_t steps_between_crowding_checks = 1 << 17;
/// A route is compared with only this many rivals, the newest. Lanes between rows of trees hold hundreds.
inline constexpr std::uint32_t most_rivals = 3;
/// Triangles that a search with a limit follows one corridor for, before it checks that limit again.
inline constexpr std::uint64_t steps_between_checks = 32;
/// Steps that a search takes before it consults landmarks. Shorter ones would not repay measuring the goal.
inline constexpr std::uint64_t steps_before_landmarks = 128;
/// Triangles looked through to measure a goal's distance from the landmarks. A room takes a few dozen.
inline constexpr std::size_t most_triangles_in_sight = 128;
/// Times the longest distance from a landmark: more than storing it in floats and subtracting can round.
inline constexpr float landmark_margin = 0x1p-21f;

// Following.

/// The points of its path that a follower keeps. More makes it larger; fewer makes it plan more often.
inline constexpr std::size_t remembered_points = 12;
/// A follower whose step is blocked plans no more often than this, in seconds. Without it, a navigator whose
/// walks are stricter than its paths would be searched at every tick.
inline constexpr float seconds_between_plans = 0.1f;
/// The share of a tick's step by which a follower must beat its nearest approach so far to count as gaining.
/// Less is jostling.
inline constexpr double least_gain_share = 0.25;

} // namespace TACTICA_NAMESPACE::navigation::detail
