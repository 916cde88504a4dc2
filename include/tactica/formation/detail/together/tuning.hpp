#pragma once

// The numbers that shape how formations mind each other. As in ../tuning.hpp, lengths are in unit widths.

#include <tactica/core/config.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::formation::detail::tuning {

// Looking around

/// A formation sees this far beyond its own width and depth, which gives it time to shift clear of its like.
inline constexpr float least_sight = 16;
/// Pieces of the corridor that its reach is drawn around; more would hardly change the box.
inline constexpr int reach_pieces = 4;
/// Searches for ground or for another gap in one step, over all formations. The rest wait for their next
/// review, so an order to a whole army is spread over many steps.
inline constexpr int searches_per_step = 10;

// Ground at the goal

/// In sights: how near the goal it claims ground, which leaves room to turn aside in one smooth bend.
inline constexpr float claim_distance = 4;
/// The share of their unit widths within which two formations' slots are on one ground.
inline constexpr float clashing_slots = 0.9f;
/// What it keeps from others' ground when it chooses its own, so that the two can be told apart.
inline constexpr float claim_margin = 1;
/// The lattice's step as a share of the formation's width plus depth, and how many steps it spreads.
inline constexpr float claim_lattice_step = 0.1f;
inline constexpr float claim_lattice_reach = 24;
/// It has as many points as a halt of this many members may use, which covers that reach.
inline constexpr std::size_t claim_lattice_members = 80;
/// Lattices tried, each twice as coarse. The last holds some hundreds of formations.
inline constexpr int claim_lattices = 4;
/// What a metre less to walk is worth, in metres from the goal.
inline constexpr float own_side_share = 0.4f;
/// In widths plus depths, what ground costs: for each other formation that it lies behind; if it is on the
/// way of one that has yet to pass; and for each of eight lines across it that a wall blocks.
inline constexpr float hidden_ground = 1;
inline constexpr float ground_in_way = 0.5f;
inline constexpr float cramped_ground = 0.75f;
/// In widths plus depths: how long before it gets there another must have passed.
inline constexpr float way_past_margin = 0.5f;
/// Moves of a claim for one order, after which it stays where it is, so that two cannot chase each other.
inline constexpr std::uint32_t most_claim_moves = 6;

// What stands in the way

/// Obstacles that a formation knows of at a time, and how many may be firm units. A way round takes their
/// cube.
inline constexpr std::size_t most_boxes = 16;
inline constexpr std::size_t most_firm_boxes = 12;
/// The share of an obstacle's lesser half size by which a way round stands off it, against rounding.
inline constexpr float corner_clearance = 0.05f;
/// In widths of the formation: how much further it walks rather than break ranks between two obstacles.
inline constexpr float narrow_way = 4;
/// Points of a path that a way round may replace, and how many of them lie before the blocked leg's end.
inline constexpr std::size_t path_points_mended = 16;
inline constexpr std::size_t path_points_before = 3;
/// The side of the cells that firm units are gathered in. A narrower gap between them may be overlooked.
inline constexpr float firm_cell = 4;
/// A cell's rectangle is turned only if that leaves this share of its area, so that rounding turns none.
inline constexpr float tighter_fit = 0.99f;
/// Two rectangles are joined if one around both has at most this many times their area.
inline constexpr float joined_area = 1.2f;
/// In sights: how far it looks for the ends of a firm line. It does so at every so-manyth review.
inline constexpr float firm_sight = 3;
inline constexpr std::uint32_t firm_reviews = 4;
/// An obstacle that has moved by less than this is not measured again.
inline constexpr float same_obstacle = 0.5f;
/// New paths that obstacles may cost before the formation must get a sight nearer its goal than it has been.
inline constexpr std::uint32_t most_detours = 8;

// Gaps

/// A gap still counts until the last member is this far beyond it, so that nobody re-forms in its mouth.
inline constexpr float gap_clearing = 6;
/// Two gaps are one if they are this near, beyond their widths.
inline constexpr float same_gap = 8;
/// In sights: how far beyond a gap the ways through it and through others are compared.
inline constexpr float beyond_gap = 1;
/// A queue takes this many times as long as its files would at full speed.
inline constexpr float queue_slowness = 1.5f;
/// Another gap must save this much of the march to be worth turning to.
inline constexpr float least_gap_gain = 6;
/// How far to the left of a gap others are sought, as long as that is within so many times what may be saved.
inline constexpr std::array<float, 8> gap_probes{8, -8, 16, -16, 32, -32, 64, -64};
inline constexpr float gap_probe_reach = 2;
/// The longest extra way that it takes to get round a gap that is closed.
inline constexpr float closed_gap_extra = 128;
/// If more than this share of its members would go through another gap, all do.
inline constexpr float most_sent_share = 0.8f;
/// A member this near its point in another gap heads on.
inline constexpr float gap_reached = 0.5f;

// Passing

/// Moments at which boxes are compared, and the most neighbours that they are compared with.
inline constexpr std::size_t forecasts = 20;
inline constexpr std::size_t most_oncoming = 8;
/// In sights: how far they are played forward, so that a meeting at the edge of sight is seen whole.
inline constexpr float forecast_sights = 1.4f;
/// Seconds for which a formation that is slowed by its own stragglers is expected to stay so.
inline constexpr float lag_lasts = 2;
/// What it keeps from another ahead and behind, and to the sides.
inline constexpr float passing_lead = 1;
inline constexpr float passing_margin = 0.5f;
/// The paces that it chooses from, and the least while it is mixed with another, which would else stay so.
inline constexpr std::array<float, 7> paces{1, 0.9f, 0.75f, 0.6f, 0.4f, 0.2f, 0};
inline constexpr float least_merged_pace = 0.5f;
/// The share of its speed at which it moves sideways. Members keep up within the default `catch_up`.
inline constexpr float shift_share = 0.45f;
/// The most that it shifts is half of both widths plus this.
inline constexpr float spare_shift = 2;
/// The share of that by which a review changes the shift, and the numbers of such steps that it weighs.
inline constexpr float shift_step = 0.125f;
inline constexpr std::array<float, 9> shift_steps{0, -1, 1, -2, 2, -4, 4, -8, 8};
/// A standstill costs 1. These are the costs of the greatest shift, of each step of change, and of an overlap
/// of one unit width at one moment.
inline constexpr float shift_cost = 0.2f;
inline constexpr float change_cost = 0.002f;
inline constexpr float overlap_cost = 0.4f;
/// Any touch counts as this much more overlap, so that a graze is not the cheapest way.
inline constexpr float touch_cost = 0.25f;
/// The cosine of the bend, about 25 degrees, through which a shift is not carried: the inside would fold up.
inline constexpr float straight_cosine = 0.9f;
/// Two are opposed if the cosine between their ways is below this. It takes in a right angle with some to
/// spare.
inline constexpr float opposed_cosine = 0.2f;
/// Their boxes cover the way since the last forecast, and this share of the way to the next.
inline constexpr float swept_ahead = 0.5f;
/// The cost of putting off their meeting until after the last forecast. No loss of pace costs more.
inline constexpr float put_off_cost = 1;
/// It pushes on after these seconds in which nobody that it waits for has gained, or after this many times
/// `Settings::patience` in any case. It does so for these seconds beyond its last touch.
inline constexpr float waits_in_vain = 2;
inline constexpr float longest_wait = 2;
inline constexpr float pushing_time = 4;
/// The share of its patience that a member may use up while others nearby are still getting on.
inline constexpr float borne_stall = 0.6f;

// Merging

/// In sights: how near a gap that it fills by itself a formation stops keeping clear of those before it.
inline constexpr float merging_distance = 0.8f;
/// It times its march to be this near the gap when this much of the queue before it is left.
inline constexpr float gap_wait = 6;
inline constexpr float queue_overlap = 10;
/// In sights: how far from a gap it stays while others come out of it, so that they can re-form and get by.
inline constexpr float opposed_wait = 0.5f;
/// Below this pace it stands.
inline constexpr float least_pace = 0.15f;
/// How far back a member that has lost sight of its target in the crowd looks for the corridor.
inline constexpr int crowd_backtrack = 8;
/// Boxes that overlap by this much are mixed, even if neither meant to merge.
inline constexpr float mixed_overlap = 2;
/// A member heads for a point this far ahead in the corridor, and this far from its sides.
inline constexpr float crowd_lead = 3;
inline constexpr float crowd_margin = 0.25f;
/// One that is this far behind its slot would go at twice the formation's speed, and one as far ahead stands.
inline constexpr float crowd_lag = 4;
/// How far toward its own file that point is moved.
inline constexpr float crowd_drift = 0.5f;

} // namespace TACTICA_NAMESPACE::formation::detail::tuning
