#pragma once

// The limits of a World, and the numbers that shape its units' conduct and its work beyond what Settings
// holds.

#include <tactica/core/config.hpp>
#include <tactica/core/detail/bits.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::rts::detail {

using namespace tactica::detail;

/// In place of the index of a unit, a group, a pack or a queued task.
inline constexpr std::uint32_t none = 0xffff'ffff;

// Limits.

inline constexpr std::size_t most_units = std::size_t{1} << 22;
inline constexpr std::size_t most_kinds = 4096;
/// As many as a Map has.
inline constexpr std::uint32_t most_map_kinds = 64;
inline constexpr std::size_t most_queued = 64;
/// Of any size, speed or time in a kind's settings.
inline constexpr float largest_setting = 1e6f;
/// In metres, as for formations.
inline constexpr float world_limit = 1e9f;

// Limits on what is loaded.

/// A patrol adds its way back to those that the player has queued.
inline constexpr std::size_t most_waiting_tasks = most_queued + 1;
/// In metres: a place on a line or in an army can lie beyond the world's limit.
inline constexpr float furthest_goal = 2 * world_limit;
/// In seconds: a timer is set at most one update of the longest steps ahead, or as many cooldowns.
inline constexpr double longest_wait = 1e8;
/// In seconds, and as a count: far more than a game reaches, and far from overflow.
inline constexpr double latest_time = 1e15;
inline constexpr std::uint64_t most_groups_made = 1'000'000'000'000'000'000;

// Updates.

/// The most steps from one update of a unit to its next, however short they are.
inline constexpr std::uint32_t most_steps_an_update = 16;
/// In steps: how much longer than its share of a second an update may last. With none, a frame rate just
/// under 60 Hz would need half as many updates again.
inline constexpr float update_rounding = 0.25f;
/// In steps: how long a unit may keep a velocity past the time that it was chosen for, when steps vary.
inline constexpr double overdue_slack = 0.5;
/// In seconds: a shorter step counts as a pause, and a longer one as this long, so that no speed overflows.
inline constexpr float shortest_step = 1e-6f;
inline constexpr float longest_step = 1e6f;

// Packs and batches.

/// A tile is this many cells across, as a power of two. A cell's loose units form a pack.
inline constexpr unsigned tile_bits = 3;
/// A group is cut into several packs if it has more members, or is wider in tiles.
inline constexpr std::uint32_t most_in_pack = 256;
inline constexpr float widest_pack = 0.75f;
/// The most units that one batch updates, and the most that it sees with them. Then its data stays in a
/// core's own cache, and a worker's memory has a bound.
inline constexpr std::size_t most_due_in_batch = 1024;
inline constexpr std::size_t most_in_batch = 4096;
/// The same for packs.
inline constexpr std::size_t most_due_packs_in_batch = 256;
inline constexpr std::size_t most_packs_in_batch = 1024;
/// With an executor there are two workers, and one more for each so many units, up to the most.
inline constexpr std::size_t units_a_worker = 16'384;
inline constexpr std::size_t most_workers = 16;
/// How many formations a worker takes at a time.
inline constexpr std::size_t groups_a_job = 4;
/// In so many steps, every group has its members moved together in memory once.
inline constexpr std::size_t steps_to_compact = 128;
/// Testing a few boxes in a row is quicker than testing boxes round them.
inline constexpr std::uint32_t packs_a_leaf = 8;
/// How many units ahead a loop asks the cache for one that lies elsewhere.
inline constexpr std::size_t prefetch_distance = 16;

// Planning.

/// What a search costs of the budget, beside 1 for each unit that it is for.
inline constexpr std::uint32_t search_cost = 20;

// Orders.

/// In seconds: how long a group has not fought before it takes up its order again. It bridges the moment
/// between one enemy's death and the sight of the next.
inline constexpr float calm_time = 0.5f;
/// How often a group that has got stuck sets off afresh before its order counts as blocked.
inline constexpr std::uint8_t most_retries = 2;
/// In radii of the follower: the gap that it leaves to the unit that it follows.
inline constexpr float following_gap = 4;
/// A follower finds a new way once its target has moved by that gap, and by this share of its distance.
inline constexpr float target_drift = 0.2f;
/// In radii of the largest unit: the free ground between groups that are sent to one goal.
inline constexpr float army_gap_radii = 6;
/// In radii: the spacing of loose units along a drawn line.
inline constexpr float line_spacing_radii = 2.8f;
/// In radii: an idle unit that a fight has left further from its place walks back.
inline constexpr float post_radii = 3;
/// In radii of the attacker: melee minds the friends this near, which take up places and stand in its way.
inline constexpr float melee_friend_radii = 16;
/// Below this share of its wanted speed, a unit asks avoidance who is in its way.
inline constexpr float held_up_share = 0.8f;
/// Below this share of its speed, a unit counts as standing still.
inline constexpr float standing_share = 0.05f;
/// A change of velocity this many times what a unit's acceleration allows comes from a wall, and is made at
/// once.
inline constexpr float sudden_change = 1.02f;

} // namespace TACTICA_NAMESPACE::rts::detail
