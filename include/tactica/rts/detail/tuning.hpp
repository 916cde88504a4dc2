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

// Memory.

/// The room that a list takes when it outgrows `count`. Doubling would leave up to half of it unused.
[[nodiscard]] constexpr std::size_t with_spare(std::size_t count) noexcept {
    return count + count / 8 + 16;
}
/// There is always room for so many of the units to be loose, so that a small world can ungroup freely.
inline constexpr std::size_t least_loose_room = 1024;
/// There is room for a pack for each so many members, beside one for each group and each loose unit.
inline constexpr std::size_t members_a_pack = 8;
/// A group has room for a path with so many corners. A longer one allocates, once.
inline constexpr std::size_t usual_corners = 32;

// Updates.

/// The most steps from one update of a unit to its next, however short they are.
inline constexpr std::uint32_t most_steps_an_update = 16;
/// In steps: how much longer than its share of a second an update may last. With none, a frame rate just
/// under 60 Hz would need a third more updates.
inline constexpr float update_rounding = 0.25f;
/// In steps: how long a unit may keep a velocity past the time that it was chosen for, when steps vary.
inline constexpr double overdue_slack = 0.5;
/// In seconds: a shorter step counts as a pause, and a longer one as this long, so that no speed overflows.
inline constexpr float shortest_step = 1e-6f;
inline constexpr float longest_step = 1e6f;

/// The share by which units keep further apart, for each second that they go without an update. It makes up
/// for the later answer to a neighbour, so that they overlap no more than if updated in every step.
inline constexpr float spacing_a_second = 0.2f;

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
/// How many groups a worker takes at a time, to step their formations and to measure their boxes.
inline constexpr std::size_t groups_a_job = 4;
inline constexpr std::size_t groups_a_measuring_job = 64;
/// In so many steps, every group has its members moved together in memory once.
inline constexpr std::size_t steps_to_compact = 128;
/// Testing a few boxes in a row is quicker than testing boxes round them.
inline constexpr std::uint32_t packs_a_leaf = 8;
/// How many units ahead a loop asks the cache for one that lies elsewhere.
inline constexpr std::size_t prefetch_distance = 16;
/// The same for a loop that goes through bodies in their own order and does little with each.
inline constexpr std::uint32_t bodies_fetched_ahead = 64;

// Planning.

/// What a search costs of the budget, beside 1 for each unit that it is for.
inline constexpr std::uint32_t search_cost = 20;
/// Groups plan first, but loose units always get one part in so many of the budget.
inline constexpr std::size_t parts_of_budget = 4;

// Buildings on open ground, and units off the ground.

/// Of a building, as a share of its length.
inline constexpr float least_thickness = 1e-3f;
/// As a share of its coordinates: several steps of a float.
inline constexpr float building_skin = 1e-6f;
/// In skins: a corner that is rounded by less gets no walls of its own.
inline constexpr float least_rounding = 100;
/// The share of its radius that a unit's searches keep from a building. Avoidance keeps all of it, so a unit
/// that touches one is still on the ground.
inline constexpr float clearance_share = 0.98f;
/// In clearances: how much wider a path takes a corner.
inline constexpr float corner_margin = 0.1f;
/// A search takes the way left to be so much longer than a straight line. Its path may be that much longer
/// than the shortest, but it looks at far fewer corners.
inline constexpr float estimate_weight = 1.1f;
/// How many straight lines one search may test. It then gives the way to the nearest place that it has found.
inline constexpr std::uint32_t most_corner_tests = 4000;
/// How many overlapping buildings a search for the nearest ground passes through. It tries five ways for
/// each.
inline constexpr int most_buildings_left = 4;
inline constexpr std::uint32_t buildings_a_leaf = 4;
/// A building that comes or goes has only the walls of its own tile built again.
inline constexpr std::uint32_t wall_tiles_across = 16;
/// Each costs a look at every unit, so any more buildings that change in one step count as one edit.
inline constexpr std::size_t most_single_changes = 8;
/// In radii: how far off the ground a unit counts as stranded. Walls bring back one that is slightly off.
inline constexpr float stranded_radii = 0.01f;
inline constexpr float stranded_radii_with_walls = 0.5f;
/// Each unit is checked once in so many steps, which costs less than 1 % of a step.
inline constexpr std::size_t steps_to_check_footing = 128;
/// What a section of a shared way costs where the ground differs in cost. Elsewhere it is 1.
inline constexpr std::size_t weighted_section_cost = 3;

// Shared ways. A crowd's radius is that of the disc that it fills when packed.

/// A longer way is searched again where its sections end.
inline constexpr std::uint32_t most_sections = 48;
/// How many of a gathering's ways a unit tries before it searches. Neighbours are updated one after another,
/// so the last few that were taken are the likely ones.
inline constexpr std::uint32_t most_offered_ways = 8;
/// A world has room for this many ways, and one more for each so many units.
inline constexpr std::size_t spare_ways = 16;
inline constexpr std::size_t units_a_way = 16;
/// Fewer units than this keep their own places on a patrol, and get no way while half of all are in use.
inline constexpr std::size_t least_crowd = 16;
/// In metres: longer than any way, and shorter than any leg that counts.
inline constexpr float endless_way = 1e18f;
inline constexpr float shortest_leg = 1e-9f;
/// Of any length, area or time that a walker, a way or a gathering holds.
inline constexpr float largest_measure = 1e20f;
/// The share of the ground that a crowd at rest covers.
inline constexpr float packed_density = 0.75f;
/// In the crowd's radii: how wide its way is where there is room. Wider is a longer way round each corner.
inline constexpr float way_width = 1.4f;
/// A way is laid again once its gathering has this many times the area that it was laid for.
inline constexpr float outgrowing_factor = 3;
/// The most that sections are apart: the greater of these, in widths of the way and in radii of a unit.
inline constexpr float section_spacing_widths = 0.25f;
inline constexpr float section_spacing_radii = 16;
/// In widths of the way: a section is square to the chord from this far behind it to this far ahead.
inline constexpr float chord_widths = 0.5f;
/// Sideways metres for each metre ahead: how fast a way's room grows after a gap and shrinks before one, and
/// how fast a unit beside the way closes in.
inline constexpr float widening_slope = 0.75f;
inline constexpr float narrowing_slope = 0.75f;
inline constexpr float joining_slope = 0.5f;
/// In widths of the way: the gap that it leaves to a wall where it can. A crowd bulges, and snags on corners.
inline constexpr float wall_gap_widths = 0.08f;
inline constexpr int straightening_passes = 16;
/// Ground beside a path is used if it costs no more than this many times the path's own. Its edge is found by
/// so many halvings.
inline constexpr float dearest_lane = 1.02f;
inline constexpr int cost_halvings = 5;
/// The share of a straight line that tells what the ground at its start costs.
inline constexpr float first_part = 0.125f;
/// Between two sections that face opposite ways, the line across is at least the root of this long.
inline constexpr float least_across_squared = 0.1f;

// Walking.

/// In seconds: how often a unit checks that it still sees its aim.
inline constexpr float look_interval = 0.75f;
/// A unit turns to the next section this far before it reaches one: in its radii, plus in the distance that
/// it covers in the time that it needs to stop.
inline constexpr float lead_radii = 3;
inline constexpr float lead_stops = 0.2f;
/// In radii: how far a unit on its own may be pushed off its path before it searches again.
inline constexpr float stray_radii = 8;
/// In radii: how near its goal a single unit stops.
inline constexpr float stopping_radii = 0.125f;
/// In radii: how far a unit can be from a goal in the corner between two walls.
inline constexpr float covering_radii = 1.5f;
/// In radii of the whole crowd: how far beyond the goal its first units stop.
inline constexpr float overshoot = 0.8f;
/// In radii of the crowd at rest: within this of the goal, a unit stops as soon as that crowd holds it up.
inline constexpr float lopsidedness = 1.2f;
/// In the crowd's radii: how far from a queued point a unit may pass it.
inline constexpr float passing_radii = 1.5f;
/// In the crowd's radii: units this near its middle patrol back to that, and not to their own places.
inline constexpr float patrol_base_radii = 3;
/// Two directions are opposed if the cosine between them is below this.
inline constexpr float turning_back_cosine = -0.5f;
/// A crowd that meets one of at least this share of its area keeps to this share of its way, on the right,
/// for so many seconds.
inline constexpr float least_oncoming_share = 0.2f;
inline constexpr float right_share = 0.45f;
inline constexpr double keeping_right_time = 6;
/// How many sections a unit may go back to see its way again.
inline constexpr std::uint32_t sections_back = 3;
/// In radii: how far into its way a unit from beside it aims, at most.
inline constexpr float entering_radii = 16;
/// The share of its turn rate at which a unit's goal may swing round it. At 1 it would circle the goal.
inline constexpr float turning_share = 0.3f;
/// The share of its speed at which a unit that has stalled behind other walkers presses on. A crowd that
/// presses less jams less.
inline constexpr float queueing_share = 0.3f;
/// Once this share of a crowd is at rest, the others fan out over the last so many of its radii, by up to
/// this slope. A thin stream would otherwise pile up into a tail.
inline constexpr float fanning_share = 0.5f;
inline constexpr float fanning_radii = 4;
inline constexpr float fanning_slope = 0.4f;
/// A unit gains ground when it gets nearer by its radius, or by what it walks in this many seconds.
inline constexpr float gaining_time = 0.25f;
/// In seconds without a gain: until it settles for a place behind those at rest, and until it is stuck.
inline constexpr float settling_time = 1;
inline constexpr float stuck_time = 4;
/// It is overdue after this many times as long as that, and gives up when so many more ways have not helped.
inline constexpr float overdue_patiences = 3;
inline constexpr std::uint8_t most_setbacks = 2;
/// A unit has got on freely when it has gained this many of its radii at half its speed or more. Once none of
/// a gathering has for this many patiences, each gives up as soon as it is stuck.
inline constexpr float free_run_radii = 8;
inline constexpr float jammed_patiences = 5;
/// A lower acceleration or turn rate counts as this, so that no time overflows.
inline constexpr float slowest_rate = 1e-6f;
/// In radians.
inline constexpr float half_turn = 3.14159265f;

// Orders.

/// In seconds: how long a group has not fought before it takes up its order again. It bridges the moment
/// between one enemy's death and the sight of the next.
inline constexpr float calm_time = 0.5f;
/// How often a group that has got stuck sets off afresh before its order counts as blocked.
inline constexpr std::uint8_t most_retries = 2;
/// In radii: how far the engine may push a unit in one step, beyond what it can run, before that counts as a
/// teleport.
inline constexpr float teleport_radii = 16;
/// In seconds: the step before may have been this long, however short this one is.
inline constexpr float longest_usual_step = 0.25f;
/// In radii of the larger of the two: the gap that a follower leaves to the unit that it follows.
inline constexpr float following_gap = 4;
/// The most that this gap takes of the engage distance, unless that is less than one radius.
inline constexpr float guarding_share = 0.25f;
/// Followers come from one side, so they fill only this share of the ground round their target.
inline constexpr float followers_share = 0.5f;
/// A follower finds a new way once its target has moved by that gap, and by this share of its distance.
inline constexpr float target_drift = 0.2f;
/// In radii of the attacker: combat takes an attack over from at least this far. It is more than the target
/// can be from the end of the attacker's own way.
inline constexpr float closing_radii = 2 * following_gap;
/// In the formation's unit widths: a member that gives up further from its place has not arrived.
inline constexpr float left_behind_widths = 3;
/// In radii of the largest unit: the free ground between groups that are sent to one goal.
inline constexpr float army_gap_radii = 6;
/// In radii: the spacing of loose units along a drawn line.
inline constexpr float line_spacing_radii = 2.8f;
/// In spacings: the piece of a line that one file gets, which is enough to give it a direction.
inline constexpr float shortest_piece = 0.1f;
/// The share of that spacing which is left between two parties on a line. It is just above that at which two
/// formations count as wanting the same ground.
inline constexpr float neighbour_spacing = 0.95f;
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
/// A velocity is along a facing if the cosine between them is above this, which allows for rounding alone.
inline constexpr float forward_cosine = 0.9999f;

} // namespace TACTICA_NAMESPACE::rts::detail
