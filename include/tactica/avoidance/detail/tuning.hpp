#pragma once

// The numbers that shape how units avoid each other, beyond what Settings holds. Most trade flow through
// doors, corridors and standing crowds against overlap and jitter; the tests in crowd_test.cpp hold that
// balance. A unit's share is its part, from 0 to 1, of the effort of keeping clear of one neighbour.

#include <tactica/core/detail/bits.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

using namespace tactica::detail;

// Limits.

/// A slot must fit in the low bits of a float.
inline constexpr std::size_t most_units = std::size_t{1} << 22;
inline constexpr std::size_t most_neighbours = 32;
/// How many walls can limit one unit at once.
inline constexpr std::size_t most_wall_limits = 8;
/// In seconds. `dt` is held between them, so that no product in the kernels overflows.
inline constexpr float shortest_tick = 1e-6f;
inline constexpr float longest_tick = 1e6f;
/// A length or speed that counts as none, and whose square is still a normal number.
inline constexpr float negligible = 1e-15f;

// Finding neighbours.

/// Units look at least this many of the largest radius, or two large ones would touch before they met.
inline constexpr float least_reach_in_radii = 3;
/// Cells of the neighbour grid to the reach along x. More make runs tighter, and the grid larger.
inline constexpr float cells_per_reach = 8;
/// The units that share one list of candidates. Distances are rounded block by block, so this is the same on
/// every instruction set.
inline constexpr std::uint32_t block_size = 8;
/// In reaches. A longer block in a sparse row would look through many units that none of its own can see.
inline constexpr float longest_block = 8;
/// The work in one task of an executor.
inline constexpr std::size_t units_per_task = 256;

// Coming to rest at a shared goal. The first two are squared, and in summed radii.

/// A unit this near another is up against it: about a third more than touching.
inline constexpr float joining_distance_squared = 1.8f;
/// Goals this near each other are the same.
inline constexpr float same_goal_distance_squared = 0.25f;
/// A unit that makes less than this share of the follower's wanted speed gets no further.
inline constexpr float stalled_speed_share = 0.25f;
/// Below this share of its top speed a unit counts as partly idle, and gives way sooner.
inline constexpr float walking_speed_share = 0.6f;

// Right of way among equals.

/// How much being idle counts, beside walking straight at the other.
inline constexpr float idleness_weight = 1.6f;
/// How quickly a small difference settles who gives way.
inline constexpr float decisiveness = 5.5f;
/// How far a share can be from a half, so that both units always do something.
inline constexpr float most_imbalance = 0.35f;
/// Of two firm units, each counts as walking at the other by at least this, so that two that stand share
/// alike.
inline constexpr float least_approach = 0.01f;

// Looking ahead.

/// The share of their closing speed by which both units lean right, so that a head-on pair has a side.
inline constexpr float head_on_lean = 0.1f;
/// Units part only when nearer than this share of their summed radii, so that a packed crowd can be still.
inline constexpr float parting_distance = 0.99f;
/// In seconds: how long an overlap takes to undo.
inline constexpr float parting_time = 0.09f;
/// The effort of driving another backward, per speed. Without it a column sweeps a straggler along for ever.
inline constexpr float driving_effort = 0.05f;
/// The share of its lost speed by which a held-up unit with the right of way may edge in, or it could not
/// part two at its sides.
inline constexpr float edging_share = 0.35f;

// Contact. Bodies give a little, or pressure could not pass through a packed crowd.

/// The share of the summed radii that a unit with a share of 0 keeps clear.
inline constexpr float least_core = 0.83f;
/// What a share of 1 adds. Were they equal, two that are pressed together could never be parted.
inline constexpr float core_per_share = 0.11f;
/// What two firm units keep clear. It is above `parting_distance`, or leaning on an enemy would move it.
inline constexpr float firm_core = 0.995f;

// The compromise, when no velocity meets every limit. A limit's weight is at most about 1.

/// The weight of a distant neighbour, beside 1 for one that touches.
inline constexpr float least_urgency = 0.01f;
/// That weight is scaled by the first plus the unit's share times the second: by 1 among equals.
inline constexpr float urgency_at_no_share = 0.375f;
inline constexpr float urgency_per_share = 1.25f;
/// A compromise that ignored walls would send a unit where it cannot go.
inline constexpr float wall_urgency = 0.75f;
/// The weight of the wanted velocity.
inline constexpr float wanted_urgency = 0.05f;
/// The last allowed velocity is often at full speed in a corner, so the search starts at this share of it.
inline constexpr float compromise_start = 0.35f;
inline constexpr int compromise_steps = 3;
/// The share of each later step that is taken. Full steps would swing between two sets of unmet limits.
inline constexpr float compromise_damping = 0.75f;

// Stepping aside.

/// A held-up unit goes left only if it already slides that way by this share of its wanted speed...
inline constexpr float least_leftward_drift = 0.1f;
/// ...and by this much more in the heaviest oncoming traffic, which rules it out.
inline constexpr float drift_per_traffic = 2;
/// Against traffic it keeps fully right once it has lost 1 part in this many of its speed.
inline constexpr float keep_right_gain = 10;

// Walls. A skin is how far rounding may leave a unit on the wrong side of a line.

/// A skin is this share of the largest coordinate, which is a few steps of a float, plus a share of the
/// radius.
inline constexpr float skin_per_coordinate = 0x1p-21f;
inline constexpr float skin_per_radius = 1e-4f;
/// In skins: how far a wall overhangs a closed joint, which seals even a sharp nook.
inline constexpr float joint_overhang = 64;
/// In skins: how far beyond a unit's move walls are looked up. It covers the overhang.
inline constexpr float lookup_margin = 80;
/// The share of its top speed at which a unit backs out of a wall that it is too near.
inline constexpr float retreat_speed_share = 0.5f;
/// Among more walls than can limit it, a unit halves its speed up to this many times, and then stands.
inline constexpr int most_halvings = 10;
/// The sine of the slightest bend that makes a corner jut.
inline constexpr float least_corner_sine = 1e-4f;

} // namespace TACTICA_NAMESPACE::avoidance::detail
