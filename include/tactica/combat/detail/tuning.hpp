#pragma once

// The numbers that shape how units fight and how their work is cut up, beyond what Settings holds.

#include <tactica/core/detail/bits.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

using namespace tactica::detail;

inline constexpr std::size_t most_units = std::size_t{1} << 22;
/// Larger numbers count as this, so that the square of a sum of a few stays finite.
inline constexpr float largest_number = 1e15f;

/// A shorter length counts as none, so that its square and its inverse are ordinary numbers.
inline constexpr float least_length = 1e-15f;

inline constexpr std::uint32_t every_team = 0xffff'ffff;

/// The units in a leaf of the tree: a formation of ordinary size, and one bit each in a 64-bit mask.
inline constexpr std::uint32_t leaf_size = 64;
/// How many leaves of enemies a group keeps at hand. With more around it, it searches from the top.
inline constexpr std::size_t most_nearby_leaves = 8;

/// Widens a search by this factor, so that rounding drops no enemy that is just within it.
inline constexpr float search_margin = 1.001f;
/// In seconds: the shortest time between shots that focus fire reckons with, so that no score is infinite.
inline constexpr float shortest_cooldown = 1e-4f;
/// Likewise the least health.
inline constexpr float least_health = 1e-12f;
/// Enemies' pushes have cancelled out if their mean is shorter than this share of one push.
inline constexpr float cancelled_push = 0.25f;

/// A threat nearer than this share of a unit's sight pushes no harder, so that the sum stays finite.
inline constexpr float least_share_of_sight = 1e-6f;
/// An enemy that touches a unit is in its way within the angle of this cosine, 60 degrees. That takes in
/// both men that it is wedged between in a close line.
inline constexpr float in_the_way_cosine = 0.5f;
/// In radii: how near the edges of two enemies must be to bar a unit's way. Avoidance halts it about there.
inline constexpr float barring_radii = 3;

/// In seconds: how long a unit follows a route before it searches again, in case the map has changed.
inline constexpr float route_lifetime = 1;
/// A route no longer fits once the target has moved by this share of its distance.
inline constexpr float route_drift = 0.25f;
/// Without orders, a unit walks at most this many times as far as it sees. It bounds a search that fails.
inline constexpr float longest_detour = 4;
/// How many of a tick's searches are kept for other units to share, and how many corners of each.
inline constexpr std::size_t most_shared_ways = 16;
inline constexpr std::size_t most_shared_corners = 8;
/// The room reserved for a path. A longer one allocates, once.
inline constexpr std::size_t usual_most_corners = 256;
/// In place of a target that it cannot reach, a unit looks at this many enemies, and searches paths to this
/// many.
inline constexpr std::uint32_t most_substitutes_seen = 128;
inline constexpr std::size_t most_substitutes_searched = 3;
/// How many spots round its target cornered artillery tries: one every 11 degrees.
inline constexpr std::size_t firing_spots = 32;

/// Melee goes round a foe that its group outnumbers by this factor. Between equals that would twist the line.
inline constexpr std::uint32_t surrounding_odds = 2;
/// It also goes round a body with this many times its radius, whatever the odds.
inline constexpr float large_target_ratio = 3;
/// Otherwise only units within this many radii of striking take places, and none farther aside than this many
/// places. That lets the second rank close the holes in the first.
inline constexpr float second_rank_radii = 6;
inline constexpr float widest_side_step = 1;
/// A place is this much wider than the unit, so that it can walk in between two that stand.
inline constexpr float place_slack = 1.04f;
/// The share of a place by which a gap may fall short, since those beside it never stand exactly on theirs.
inline constexpr float place_tolerance = 0.08f;
/// Places are evenly spaced, so that none is wasted, once there are attackers for this share of them.
inline constexpr float crowded_share = 0.5f;
/// In radii: how far outside those that strike a unit walks round to its place. Two would graze them.
inline constexpr float orbit_radii = 2.6f;
/// How much farther out it stays for each step that it is still to the side of its place. That brings it in
/// square, between its neighbours.
inline constexpr float approach_slope = 4;
/// In radii: how far to the side counts as none, where places are evenly spaced and where room is plenty. A
/// target that walks would keep a unit from ever being aligned exactly.
inline constexpr float aligned_radii = 0.1f;
inline constexpr float roughly_aligned_radii = 0.5f;
/// The share of the way round that a unit looks ahead, little enough not to cut through those that stand.
inline constexpr float orbit_look_ahead = 0.125f;
/// A point in a wall takes up this share of the way to the next one, so that two leave nothing between them.
inline constexpr float wall_overlap = 0.75f;
/// Units get no places on a ring that is more than this many of their radii long. Rounding would exceed one.
inline constexpr float longest_ring_radii = 1e5f;
/// The most points round a target at which the navigator is asked for walls.
inline constexpr std::size_t most_wall_samples = 64;

/// In radii: a unit whose range is no longer than this fights in melee. It takes in a pike.
inline constexpr float melee_range_radii = 6;
/// In radii: how far ahead a unit looks for bystanders, so that it turns before it is wedged between two.
inline constexpr float bystander_look_ahead_radii = 16;
/// In radii: how far its centre stays from their edges. At one, avoidance would slow it as it grazed them.
inline constexpr float passing_radii = 1.25f;
/// Nobody looks for the way round a block of more bystanders than this, which bounds the work for each unit.
inline constexpr std::size_t most_in_block = 512;
/// How many enemies a unit that has come round a block tries for a free way: about the front of a company.
inline constexpr std::uint32_t most_lanes_tried = 24;

/// In radii: a unit keeps any gap between these two to the friend ahead. The wider is above that between
/// close ranks, and below that left by one who falls, and it leaves room to walk round those that strike.
inline constexpr float narrowest_queue_gap = 1;
inline constexpr float widest_queue_gap = 3;
/// A unit looks at no more bodies ahead than this, which only a heap on one spot exceeds.
inline constexpr std::uint32_t most_queue_neighbours = 128;
/// A friend is in a unit's way if it would pass within this share of their summed radii. Avoidance takes it
/// past one that it would only graze.
inline constexpr float lane_share = 0.9f;
/// In seconds: the ranks behind expect a unit to slow down over about this long as it meets the enemy.
inline constexpr float braking_time = 1;
/// In seconds: a unit walks up to an enemy that stands as if it had this long for the rest of its way.
inline constexpr float settling_time = 0.4f;
/// In radii: a friend that strikes with its edge this near shows that a large target stands.
inline constexpr float beside_radii = 3;
/// In seconds: the least tick that a step is measured over, so that a `dt` of 0 gives that instant's
/// velocity.
inline constexpr float shortest_step_time = 1e-3f;

/// The sine of the angle within which a unit meets a wall head on, and may go either way along it.
inline constexpr float head_on_sine = 0.01f;
/// How far a unit leans away from a wall per step along it, on each try. Leaning gets past a wall that
/// curves, or that rounding puts in the way.
inline constexpr std::array<float, 2> wall_leans{0, 0.25f};
/// Steps forward per step sideways, on each try at a wall with no normal: turns of about 18 to 90 degrees.
inline constexpr std::array<float, 5> turn_cotangents{3, 1.5f, 0.8f, 0.35f, 0};

/// How many units ahead a loop asks the cache for one that lies elsewhere.
inline constexpr std::size_t prefetch_distance = 12;

/// The work in one task of an executor.
inline constexpr std::size_t groups_per_task = 16;
inline constexpr std::size_t units_per_task = 256;
/// Custom selections run as at most this many tasks, since each needs room for a list of all units.
inline constexpr std::size_t most_selecting_tasks = 8;

} // namespace TACTICA_NAMESPACE::combat::detail
