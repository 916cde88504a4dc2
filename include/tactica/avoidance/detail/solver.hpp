#pragma once

// A crowd's tick on plain columns. It sorts the units into a grid, finds each one's nearest few, settles what
// each means to do, and then has each choose the velocity nearest that which its neighbours and the walls
// allow. Last, units with limits move toward that velocity as far as they safely can.

#include <tactica/avoidance/detail/arrival.hpp>
#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/drawing.hpp>
#include <tactica/avoidance/detail/neighbours.hpp>
#include <tactica/avoidance/detail/wall_sets.hpp>
#include <tactica/avoidance/settings.hpp>
#include <tactica/core/executor.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// It holds only scratch memory.
class Solver {
public:
    void reserve(std::size_t count, const Settings& settings) {
        bodies_.reserve(count);
        arrivals_.reserve(count);
        neighbours_.reserve(count, static_cast<std::size_t>(settings.neighbour_cap));
    }

    /// Replaces the velocities of the units that are not skipped with safe ones, and fills the columns of
    /// `extras` that are written. `dt` is above 0.
    TACTICA_DETAIL_HEAVY void run(UnitColumns& units, CrowdColumns& extras, const WallSets& walls,
                                  const Settings& settings, float dt, const ExecutorRef& executor);

    /// Whom each unit avoided in the last run.
    void draw(const DebugDraw& show) const { detail::draw_neighbours(bodies_, neighbours_, show); }

private:
    Bodies bodies_;
    Neighbours neighbours_;
    Arrivals arrivals_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail

#ifndef TACTICA_COMPILED
#include <tactica/avoidance/detail/solver.ipp>
#endif
