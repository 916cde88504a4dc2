#pragma once

// The numbers that shape how a formation moves. Lengths are in unit widths (`Extent::unit_width`) unless they
// say otherwise, so that ants and elephants march alike. Changing any of them changes the lockstep hash.

#include <tactica/core/config.hpp>
#include <tactica/formation/detail/together/tuning.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::formation::detail::tuning {

/// A factor of one over `parts`, which no float holds exactly.
struct OneIn {
    float parts;

    [[nodiscard]] constexpr float operator*(float whole) const noexcept { return whole / parts; }
};

// Time

/// Seconds between the costlier decisions: sight tests, narrowing, trading slots, new paths in a chase.
inline constexpr float review_period = 0.25f;
/// Formations made together start their reviews at this many different times, to spread the cost.
inline constexpr std::uint64_t review_offsets = 16;
/// Members that one review tests against all others. The rest take their turn, which bounds the pairs.
inline constexpr std::size_t members_per_review = 256;
/// Seconds. A shorter tick counts as a pause, since velocities are found by dividing by it.
inline constexpr float shortest_tick = 1e-6f;
/// Seconds. A longer tick covers only this much of the march, which bounds the corridor that it needs.
inline constexpr float longest_tick = 2;
/// Units that one task steers, which is work enough to be worth a thread's while.
inline constexpr std::size_t units_per_task = 1024;

// Slots

/// Neighbours stand this many times their summed radii apart, or more, so that avoidance lets them rest.
inline constexpr float elbow_room = 1.1f;
/// In a loose layout the unit width is the greater of this many bodies and this share of the spacing, so that
/// tolerances stay near the size of a unit.
inline constexpr float loose_bodies = 2;
inline constexpr float loose_spacing_share = 0.25f;
/// The nearest that files are squeezed, if their bodies allow it.
inline constexpr float tightest_files = 0.5f;
/// The least share of its width that a layout is squeezed to. Below it, a queue looks better.
inline constexpr float least_squeeze = 0.7f;
/// In lines: slots less deep apart than this are in one line.
inline constexpr float same_line = 0.5f;
/// In files: slots less wide apart than this are in one file, even where a short line is centred.
inline constexpr float same_file = 0.75f;
/// In lines and in files: only a direct neighbour fills a vacant slot.
inline constexpr float neighbour_lines = 1.6f;
inline constexpr float neighbour_files = 1.1f;

// Matching

/// Units up to which Matching::automatic is exact, whose time grows with the cube of the count.
inline constexpr std::size_t most_for_exact = 64;
/// Passes of pair swaps; rounding could otherwise keep a cycle of them going.
inline constexpr int most_swap_passes = 64;
/// Bids for each unit after which an auction is given up, so that coincident points cannot stall it.
inline constexpr std::size_t most_bids = 128;
/// In an auction both sets have a spread of 1. The first round's raise is at least the first number, so that
/// prices settle in few bids, and each round's is the second times smaller. The last is the third over the
/// count of units, which is a fraction of the squared distance between neighbouring slots.
inline constexpr float first_raise = 0.03f;
inline constexpr float raise_factor = 4;
inline constexpr float last_raise = 4;

// Places at a halt

/// A point this near walkable ground is on it; a navigator's answers are rounded.
inline constexpr OneIn on_ground{100};
/// A slot out of the leader's sight is kept if the walk to it is at most this many times the straight line,
/// plus the allowance. A longer one means that it is across a wall.
inline constexpr float walk_round_factor = 1.2f;
inline constexpr float walk_round_allowance = 2;
/// A search that finds no way, or one this many times too long, may have covered the whole map.
inline constexpr float far_search = 8;
/// Straight walks then go out by these shares of the furthest that the limit allows; below 0, to the right.
inline constexpr std::array<float, 4> walk_round_shares{0.5f, -0.5f, 1, -1};
/// The share of their spacing that displaced members keep, so that rounding rules out no lattice point.
inline constexpr float displaced_spacing = 0.95f;
/// The edge of the lattice on which free ground is sought: fine enough to pack displaced members closely.
inline constexpr float lattice_step = 0.5f;
/// Lattice points looked at, in all and for each member, which bounds the search in a cramped place.
inline constexpr std::size_t lattice_points = 64;
inline constexpr std::size_t lattice_points_per_member = 24;
/// In lattice steps: how far a point is moved to reach ground, so that it finds a gap narrower than a step;
/// how far it must have moved to count as on the edge; and how far it is then set in from that edge.
inline constexpr float lattice_snap = 0.75f;
inline constexpr OneIn lattice_on_edge{100};
inline constexpr OneIn lattice_inset{5};
/// In lattice steps: neighbouring points are joined by a walk this long, which gets round a corner.
inline constexpr float lattice_walk = 2;
/// The cosine of the turn, about 25 degrees, up to which a halted formation keeps its slots.
inline constexpr float keeps_slots_cosine = 0.9f;

// Orders

/// A goal within half the formation's width, taken between these bounds, is reached without turning.
inline constexpr float least_sidestep = 2;
inline constexpr float most_sidestep = 4;
/// A chase is planned again once the goal has moved by this share of its distance; less hardly bends the way.
inline constexpr float goal_drift = 1.0f / 16;
/// An order that moves the goal by less than that, and the facing by less than this, continues a chase.
inline constexpr float slight_turn = 0.5f;
/// A goal that jumps this many times with no pause is set by a program, and is throttled as a chase is.
inline constexpr std::uint32_t most_jumps = 4;
/// The cosine of the sharpest turn that is wheeled, about 107 degrees. Beyond it an about-turn is quicker.
inline constexpr float sharpest_wheel_cosine = -0.3f;
/// The cosine of a turn, about 45 degrees, beyond which a near goal may lie inside the wheel.
inline constexpr float gentle_wheel_cosine = 0.7f;
/// The last stretch of the corridor that gives "the way it came"; a shorter one would follow every kink.
inline constexpr float approach_length = 3;

// The corridor

/// The turning radius in half widths of the formation, so that the innermost file keeps walking.
inline constexpr float turn_radius = 1.5f;
/// The distance between sections, which finds any gap that a unit fits through.
inline constexpr float section_step = 0.5f;
/// Sections lie further apart if the formation, its turn and a second's march would span more than this many.
inline constexpr float sections_per_formation = 512;
/// A formation sets off afresh once the step that it wants, over the one it has, is outside these bounds.
inline constexpr float least_step_ratio = 0.3f;
inline constexpr float most_step_ratio = 3;
/// In sections: how far the corridor starts behind the last slot, and the look-ahead is beyond a turning
/// radius.
inline constexpr float spare_sections = 2;
/// The route stands off a corner by up to this many turning radii, plus the margin, so that a wheel clears
/// it.
inline constexpr float stand_off_radii = 1.1f;
inline constexpr float stand_off_margin = 0.5f;
/// Metres by which the stand-off may change for each metre of path, so that it makes no new sharp bend.
inline constexpr float stand_off_slope = 0.7f;
/// In stand-offs: how much of a long leg is moved with its corner.
inline constexpr float stand_off_run = 4;
/// A stand-off whose legs are blocked is tried at this share, this many times, and then dropped.
inline constexpr float stand_off_shrink = 0.6f;
inline constexpr int stand_off_tries = 5;
/// Moves of the look-ahead point for one section, which bounds the work on a route that coils.
inline constexpr int most_look_ahead_moves = 4096;
/// In sections: the look-ahead point counts as on the first leg within this, and a last section shorter than
/// the stub keeps the heading before it, since its own is mostly rounding.
inline constexpr float on_leg = 1.0f / 16;
inline constexpr float stub = 0.5f;
/// The cosine of the turn, 120 degrees, beyond which the centre line doubles back in place of curving.
inline constexpr float doubles_back_cosine = -0.5f;
/// How far a measurement starts off a wall's very edge, and the share of that by which it may miss ground.
inline constexpr float edge_nudge = 0.125f;
inline constexpr float edge_nudge_tolerance = 0.125f;
/// An obstacle is small if the way round is at most this many times `Settings::split_size`: a square's is 2.
inline constexpr float way_round_obstacle = 2.2f;
/// Small obstacles that a section looks past on each side, which bounds its searches.
inline constexpr int most_obstacles = 4;
/// Sections are forgotten this many at a time or more, since the rest must be moved up.
inline constexpr std::size_t least_trimmed = 16;
/// Corridor kept behind the last member, for one that is pushed back.
inline constexpr float kept_behind = 4;
/// The most kept behind the leader: this many times the layout or a single file, plus the spare length.
inline constexpr float tail_lengths = 2;
inline constexpr float tail_spare = 48;

// Ground that costs more

/// Ground narrows the corridor only if it costs this many times the path's. Less is not worth a queue.
inline constexpr float much_dearer = 1.4f;
/// What slots keep from such ground, so that a jostled member stays off it.
inline constexpr float cost_margin = 0.25f;
/// Its edge is sought in pieces this long, or longer if there would be more than so many, and the piece that
/// holds it is halved this often, so that the corridor's side is smooth.
inline constexpr float cost_piece = 0.5f;
inline constexpr float most_cost_pieces = 64;
inline constexpr int cost_halvings = 4;
/// The route's ceiling is that of its dearest piece of this many to the corridor's range. They are long, so
/// that a corner which the route only grazes counts for little.
inline constexpr float ceiling_pieces = 4;
/// A line may cost this much extra length, for the centre line and for a member, so that grazing is allowed.
inline constexpr float cost_slack = 0.25f;
inline constexpr float member_cost_slack = 0.5f;
/// A member walks straight to a target this near, whatever the ground. The tether keeps it so on the march.
inline constexpr float short_way = 2;

// The queue at a gap

/// What targets keep from a wall, so that rounding leaves them on the ground.
inline constexpr float wall_margin = 0.05f;
/// The formation narrows this far before a gap, plus what it marches until it next looks.
inline constexpr float narrowing_lead = 2;
/// Wide ground needed beyond the formation's own size to make re-forming worth it.
inline constexpr float reforming_spare = 2;
/// The exit lies this many sections beyond the last narrow one, so that nobody turns into the gatepost.
inline constexpr std::size_t exit_sections = 2;
/// Metres that a member counts as further back for each metre off centre, so that the middle goes first.
inline constexpr float middle_first = 1.0f / 16;
/// About this many members of a queue are matched to files at a time, since that takes their square.
inline constexpr std::size_t queue_piece = 64;
/// The queue is sorted again once a member leads the one before it by this much.
inline constexpr float overtaken = 0.5f;
/// A member pushed past its target takes it along while within this, rather than step back against the queue.
inline constexpr float pushed_along = 2;
/// Sections tried before the nearest, which a doorway may hide.
inline constexpr int hidden_sections = 3;
/// The least share of its speed at which the leader makes room beyond a gap.
inline constexpr float making_room_share = 0.5f;
/// A member leaves a queue that ends in a halt once it sees its place within the formation's size plus this.
inline constexpr float own_place_in_sight = 2;
/// It also leaves once it sees, within this, the place of a member that has left already.
inline constexpr float other_place_in_sight = 1.5f;
/// It also leaves after making no headway for this many seconds.
inline constexpr float queue_stall = 1;

// The march

/// The share of its distance from its target that a member makes up each second.
inline constexpr float steering_gain = 4;
/// A member this near its target is keeping up.
inline constexpr float on_target = 0.5f;
/// A target moves at the share `tether_length - tether_stiffness * lag` of top speed, so that it slows from a
/// lag of 0.75 and stops at 1.25. That keeps it in the member's sight.
inline constexpr float tether_length = 2.5f;
inline constexpr float tether_stiffness = 2;
/// A member further than this from its target no longer holds it back, and heads for its slot.
inline constexpr float stray_distance = 8;
/// A target waits once it is this far past where it belongs; less would make it stop and start.
inline constexpr float waits_beyond = 0.25f;
/// The share of the formation's speed at which a target changes file, on top of its own advance.
inline constexpr float file_change_share = 0.5f;
/// In a bend a target may outrun its member by this many times the bend, since the inside way is shorter.
inline constexpr float bend_overspeed = 2;
/// A bend is measured over this many sections, which smooths out single kinks.
inline constexpr std::size_t bend_sections = 4;
/// Bends are looked for this far ahead of the front, so that the leader slows in time.
inline constexpr float bend_lead = 2;
/// A lesser bend is rounding in the headings of a straight corridor.
inline constexpr float least_bend = 0.001f;
/// The most bend that counts, as a share of the leader's speed, so that a hairpin does not stop the march.
inline constexpr float most_bend = 1.5f;
/// The leader goes at the share `lag_grace - lag / lag_range`: it slows from a lag of 0.75 and stops at 3.75.
inline constexpr float lag_grace = 1.25f;
inline constexpr float lag_range = 3;
/// The leader is at units that hold their ground from this far before them to this far beyond.
inline constexpr float firm_reach = 2;
/// There it slows once it leads all members by the first length and stops at the second, so that it gets past
/// only if a member does.
inline constexpr float firm_lead_slows = 0.25f;
inline constexpr float firm_lead_stops = 0.75f;
/// The least share of its speed that the leader keeps for one far straggler.
inline constexpr float crawl_share = 0.25f;
/// The leader's acceleration in full speeds a second, and how many times harder it brakes.
inline constexpr float acceleration = 2;
inline constexpr float braking = 2;
/// The share of the leader's speed at which targets coast after a change of layout, so that none stops dead.
inline constexpr float reshaping_coast = 0.5f;

// A member's own path

/// A corner nearer than the first is skipped in a new path, and one nearer than the second has been reached.
inline constexpr float corner_skipped = 0.25f;
inline constexpr OneIn corner_reached{5};
/// A path longer than this, or one that failed, is searched again only at every so-manyth review.
inline constexpr float long_detour = 16;
inline constexpr std::uint32_t long_detour_reviews = 8;
/// A longer stride in one tick is tested against walls, since it could cross one.
inline constexpr float long_stride = 0.5f;
/// A member with room for less than this share of its stride is up against a wall.
inline constexpr float against_wall = 1.0f / 64;
/// A point of a path this near a member is where it stands.
inline constexpr OneIn same_point{1000};

// Giving way

/// A member nearer its target than this has nothing to gain from a trade.
inline constexpr OneIn worth_trading{3};
/// Two ways cross if the product of the members' and the targets' offsets is below minus this, in square unit
/// widths. The margin stops a pair from trading back and forth.
inline constexpr float crossing_margin = 1.0f / 16;
/// A member is held up once it has stalled for the seconds, further than the length from its target.
inline constexpr float held_up_time = 2 * review_period;
inline constexpr float held_up_distance = 0.75f;
/// Another is in its way with less than this between their bodies, and within 60 degrees of its way.
inline constexpr float in_way_gap = 0.5f;
inline constexpr float in_way_cosine = 0.5f;
/// Seconds of stalling after which one beside it is in its way too, as where two are wedged in a doorway.
inline constexpr float wedged_time = 4;
/// The share of `Settings::patience` after which a jam counts for more than roles.
inline constexpr float roles_yield_after = 0.5f;
/// A lane is opened this far ahead of a member, plus what it runs in the reviews, to be clear when it comes.
inline constexpr float lane_length = 2;
inline constexpr float lane_reviews = 2;
/// A lane starts this far behind its member and ends this far before its slot.
inline constexpr float lane_margin = 0.5f;
/// The least share by which those beside a lane close up, so that the push dies out within a few files.
inline constexpr float least_give = 0.2f;
/// Seconds of stalling after which a lane is closed, since it has not helped.
inline constexpr float lane_timeout = 3;

// Coming to rest, and giving up

/// A member rests this near its place; or within the second length, once it has stalled for the seconds.
inline constexpr OneIn at_place{50};
inline constexpr float near_place = 0.3f;
inline constexpr float near_place_stall = 1;
/// A resting member that is pushed this far walks back.
inline constexpr float pushed_off_place = 1.0f / 16;
/// The least share of the formation's speed at which a member walks so as to arrive with the others.
inline constexpr float least_closing_share = 0.5f;
/// A member has made headway once it has moved by this length, or by these seconds of marching if less.
inline constexpr float headway = 0.5f;
inline constexpr float headway_time = 0.25f;
/// The most seconds of stalling that one review counts, so that one long tick makes nobody give up.
inline constexpr float most_stall_per_review = 2 * review_period;
/// A formation has gained once its summed way to go falls by this, times the root of the number of members.
inline constexpr float least_gain = 2;
/// A march or a halt with no gain is ended after this many times `Settings::patience`, well after any one
/// member's own. A halt at which all stand still now and then gets the second number.
inline constexpr float halt_patience = 3;
inline constexpr float tries_patience = 4;
/// Seconds for which all must stand still before a push starts a fresh try.
inline constexpr float calm_time = 3;
/// The most lost ground, for each member, that a march must win back before it counts as gaining again.
inline constexpr float most_lost = 8;
/// Reviews between counts of the strangers near members that have given up, since a count reads every unit.
inline constexpr std::uint32_t stranger_reviews = 4;

// Scattered members

/// A group reaches this far beyond the layout, and its members' walks to its middle this many times as far.
inline constexpr float group_spare = 4;
inline constexpr float group_walk = 2;
/// Each group costs a few path searches. Further members count as part of the nearest.
inline constexpr std::size_t most_groups = 16;
/// The corridor starts only at a group with more than one in this many of the largest one's members.
inline constexpr std::size_t sizeable_group = 4;
/// A group walks at most this many metres to a meeting for each metre that it gets nearer the goal.
inline constexpr float meeting_walk = 1.3f;
/// Points of the path that are tried as the meeting, and the most path searches among them.
inline constexpr int meeting_points = 32;
inline constexpr int meeting_searches = 4;

} // namespace TACTICA_NAMESPACE::formation::detail::tuning
