#pragma once

// The phase in which formations mind each other, and the units that hold their ground. A formation takes part
// when a review is due, or it has just made a plan. All of those first show where they are going
// (outlook.hpp). Then each in turn, those with least way to go first:
//
//   1. lists what stands in its way (standing.hpp);
//   2. claims the ground at its goal or neighbouring ground (claims.hpp), and finds a way round to it;
//   3. chooses between the gaps ahead (gaps.hpp);
//   4. slows, shifts aside or merges for those on the march (passing.hpp).
//
// Each changes only itself, and asks only about what is near it (neighbours.hpp). One at rest does nothing.

#include <tactica/formation/detail/together/passing.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

[[nodiscard]] inline bool is_due_to_mind(const FormationData& formation, float dt) noexcept {
    if (formation.traffic.outlook.is_due) return true;
    return formation.reviews.elapsed + dt >= tuning::review_period &&
           !(formation.progress.is_still() && formation.traffic.claim.is_settled &&
             formation.progress.is_halting());
}

inline void mind_others(const Tick& tick, const Entry& own, Neighbours& neighbours) {
    const Progress& progress = tick.formation.progress;
    const ObstacleChange change = list_obstacles(own, neighbours);
    review_claim(tick, own, neighbours);
    go_round_obstacles(tick, own, neighbours, change);
    if (progress.is_marching()) review_gaps(tick, own, neighbours);
    progress.is_marching() ? review_passing(tick, own, neighbours) : bear_with_others(own, neighbours);
}

} // namespace TACTICA_NAMESPACE::formation::detail
