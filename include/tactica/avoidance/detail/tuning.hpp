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

/// A float must hold a slot exactly.
inline constexpr std::size_t most_units = std::size_t{1} << 22;
inline constexpr std::size_t most_neighbours = 32;
/// How many walls can limit one unit at once.
inline constexpr std::size_t most_wall_limits = 8;
/// In seconds. `dt` is held between them, so that no product in the kernels overflows.
inline constexpr float shortest_tick = 1e-6f;
inline constexpr float longest_tick = 1e6f;
/// A length or speed that counts as none, and whose square is still a normal number.
inline constexpr float negligible = 1e-15f;
/// An acceleration or a turn rate above any that can be given.
inline constexpr float no_limit = 1e10f;
inline constexpr std::uint32_t every_layer = 0xffff'ffff;

// Finding neighbours.

/// Units look at least this many of their own radius, or two large ones would touch before they met.
inline constexpr float least_reach_in_radii = 3;
/// Cells of the neighbour grid to the reach along x. More make runs tighter, and the grid larger.
inline constexpr float cells_per_reach = 8;
/// In metres. With it, no reach needs more levels of the grid than the second.
inline constexpr float smallest_cell = 1e-6f;
inline constexpr std::size_t most_levels = 64;
/// Up to this many neighbours, which is the default, are ranked in a list that fits in registers.
inline constexpr std::size_t few_neighbours = 10;
/// The low bits of a gap that make room for a tag. Gaps that differ by 1 part in 2,000 may then tie.
inline constexpr std::uint32_t tag_bits = 0xfff;
/// Widens a bound on a distance by more than rounding can move it.
inline constexpr float rounding_room = 1.001f;
/// In reaches. A longer block in a sparse row would look through many units that none of its own can see.
inline constexpr float longest_block = 8;
/// Where only some units are steered, up to this many others between two of them are steered too. That costs
/// less than a part-filled register.
inline constexpr std::uint32_t widest_steered_gap = 4;
/// The work in one task of an executor.
inline constexpr std::size_t units_per_task = 256;

// Coming to rest at a shared goal.

/// A unit is up against another if the gap is under this share of the smaller radius.
inline constexpr float joining_gap = 0.68f;
/// How many of those that it is up against a unit may rest behind. No more than three of its size fit in
/// front.
inline constexpr std::uint32_t most_leaders = 3;
/// In summed radii: how much further apart goals may be and count as the same, for a unit whose own is
/// contested.
inline constexpr float contested_slack = 2;
/// In its radii: how near its goal one unit must be for its pack to have got there. At 1, a pack can jam with
/// every unit just off its own.
inline constexpr float beside_goal_radii = 3;
/// How far from its taken goal a unit may rest, in radii of a disc with the area of the contested units in
/// its group. Packed, they fill a disc about 1.2 times as wide, and a goal may lie on its far side.
inline constexpr float resting_distance = 2;
/// Once the first share of a group's area is contested, a unit also gives up a goal that is within the
/// second, in its radii, of being contested. Pushing through to it would stir the group for ever.
inline constexpr float crowded_share = 0.5f;
inline constexpr float crowded_slack = 2;
/// A unit heads for its goal if the cosine between the way there and its wanted velocity is above this.
inline constexpr float heading_cosine = 0.9f;
/// A unit that makes less than this share of the follower's wanted speed gets no further.
inline constexpr float stalled_speed_share = 0.25f;
/// Below this share of its top speed a unit counts as partly idle, and gives way sooner.
inline constexpr float walking_speed_share = 0.6f;
/// A unit is held up below this share of its wanted speed.
inline constexpr float held_up_speed_share = 0.5f;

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
/// Units part only when they overlap by this share of the smaller radius, so that a packed crowd can be
/// still.
inline constexpr float resting_overlap = 0.02f;
/// In seconds: how long an overlap takes to undo.
inline constexpr float parting_time = 0.09f;
/// The effort of driving another backward, per speed. Without it a column sweeps a straggler along for ever.
inline constexpr float driving_effort = 0.05f;
/// The share of its lost speed by which a held-up unit with the right of way may edge in, or it could not
/// part two at its sides.
inline constexpr float edging_share = 0.35f;

// Contact. Bodies give a little, or pressure could not pass through a packed crowd. In radii of the smaller.

/// How far a unit with a share of 0 may press into another.
inline constexpr float most_give = 0.34f;
/// What a share of 1 takes off. Were they equal, two that are pressed together could never be parted.
inline constexpr float give_per_share = 0.22f;
/// Between two firm units. It is under `resting_overlap`, or leaning on an enemy would move it.
inline constexpr float firm_give = 0.01f;
/// In ticks at a unit's top speed: the widest gap that needs a contact. Each of two units may close half of a
/// gap.
inline constexpr float contact_ticks = 2;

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
/// In radians: how much further a unit will turn to go on round a barrier as it began, at its top speed.
inline constexpr float detour_commitment = 4;
/// In radians: a unit keeps along a barrier whose end it does not see, as long as that does not lead back.
/// Otherwise it would turn back to the corner that it has just passed.
inline constexpr float widest_blind_detour = 1.6f;

// An idle unit in a walker's way.

/// A unit is idle if it wants less than this share of a walking speed.
inline constexpr float idle_heading = 0.05f;
/// The share of the walker's speed at which it backs away.
inline constexpr float giving_ground_share = 0.1f;
/// How hard it steps aside from right in front, in the walker's speeds. Above 1, since its neighbours resist.
inline constexpr float dodge_gain = 2;
/// It does so fully once it is asked to give way by 1 part in this many of that speed.
inline constexpr float dodge_readiness = 6;
/// Where a wall is in the way of that step, it goes ahead by this share of it.
inline constexpr float escape_share = 0.5f;

// Units with limits. A stop is the time that a unit needs to brake from its present speed.

/// In seconds. It bounds how far a unit that can hardly brake looks.
inline constexpr float longest_stop = 10;
/// In the distance that it rides in a stop. At 1, two alike that meet head-on would see each other just in
/// time.
inline constexpr float reach_per_stop = 1.5f;
/// What each metre until two units are nearest adds to their gap, when neighbours are ranked.
inline constexpr float gap_per_travel = 0.15f;
/// In stops: the least horizon, and what is added to the horizon for walls. Braking needs 0.5.
inline constexpr float horizon_per_stop = 1.25f;
inline constexpr float wall_horizon_per_stop = 0.75f;
/// The share of its acceleration with which a unit plans to brake for its goal.
inline constexpr float arrival_braking_share = 0.7f;
/// A unit that must both turn and change speed may spend at least this share of its acceleration on turning.
inline constexpr float least_turning_share = 0.5f;
/// Below this share of its top speed, a unit's target hardly says where it should face.
inline constexpr float standing_speed_share = 0.02f;
/// How far units may plan to brake into each other, in radii of the smaller.
inline constexpr float braking_give = 0.12f;
/// The same when they barely move. It is above `most_give`, or a unit could face a target that it may never
/// drive to.
inline constexpr float creeping_give = 0.36f;
/// The shares of its acceleration that a unit spends on turning when it brakes, and when it swerves.
inline constexpr float braking_turn_share = 0.2f;
inline constexpr float swerving_turn_share = 0.8f;
/// The tangent of half a turn that is as good as half a circle.
inline constexpr float widest_half_turn = 1e6f;
/// A unit swerves only if it needs more ticks than this to stop.
inline constexpr float swerve_ticks = 2;
/// Where braking is too late, another move must win back this share of the distance that braking would lose.
inline constexpr float least_improvement = 0.01f;

// Walls. A skin is how far rounding may leave a unit on the wrong side of a line.

/// How many units share one search for the walls near them.
inline constexpr std::size_t units_per_wall_lookup = 8;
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
/// The share of its room that a limited unit may use when a wall stops it, so that rounding leaves it clear.
inline constexpr float wall_stop_share = 0.9f;
/// The sine of the slightest bend that makes a corner jut.
inline constexpr float least_corner_sine = 1e-4f;

} // namespace TACTICA_NAMESPACE::avoidance::detail
