#pragma once

#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/view.hpp>
#include <tactica/intercept/detail/block.hpp>

#include <algorithm>
#include <cstddef>

namespace TACTICA_NAMESPACE::intercept {

/// Many problems. The inputs are the fields of Problem: each may be a view or one value for all, and those
/// after `speeds` may be left out, as may `target_velocities`. No output may share memory with another
/// entity's input.
template <GlmVector Vec>
struct Batch {
    /// The points that the barrels turn about, in metres.
    View<const Vec> shooters{};
    /// Where the targets are now, in metres.
    View<const Vec> targets{};
    /// In metres per second; zero if not given.
    View<const Vec> target_velocities{};
    /// How fast each shot leaves its barrel, in metres per second; above 0.
    View<const ScalarOf<Vec>> speeds{};
    /// Each shot's acceleration, in metres per second squared.
    View<const Vec> gravities{};
    /// Each target's acceleration, in metres per second squared.
    View<const Vec> target_accelerations{};
    /// In metres per second.
    View<const Vec> shooter_velocities{};
    /// The share of its shooter's velocity that each shot keeps, from 0 to 1.
    View<const ScalarOf<Vec>> inheritances{};
    /// How far from its shooter each shot starts, in metres; 0 or more.
    View<const ScalarOf<Vec>> muzzle_lengths{};
    /// Seconds until each shot is fired; 0 or more.
    View<const ScalarOf<Vec>> delays{};
    /// Seconds of flight after which a hit does not count; 0 or more.
    View<const ScalarOf<Vec>> longest_flights{};
    /// Each shot's linear damping, per second; 0 or more.
    View<const ScalarOf<Vec>> dampings{};
    /// Which hit to give, for all.
    Arc arc = Arc::low;

    /// Written with where each barrel must point. Its size is the number of problems. It and the next three
    /// are the fields of Shot, and are written as zero where there is no shot.
    View<Vec> directions{};
    /// Optional, like the outputs after it: the seconds from firing to the hit.
    View<ScalarOf<Vec>> times{};
    /// What to launch each shot with.
    View<Vec> velocities{};
    /// Where each shot meets its target.
    View<Vec> points{};
    /// Whether there is a shot. Unlike the other outputs it is written for a skipped entity too.
    View<bool> solved{};

    /// The engine's fixed step in seconds, as in Problem; the same for all.
    ScalarOf<Vec> time_step = 0;
    /// How the engine applies `dampings`; the same for all.
    DampingRule damping_rule = DampingRule::linear;
};

/// What a batch came to.
struct Report {
    /// Entities with a NaN, an infinity or a field out of range. Their shots are left as they were.
    std::size_t skipped = 0;
    /// Entities that have a shot.
    std::size_t solved = 0;
};

/// Solves batches, under lockstep with the very results of `solve`. It holds only scratch memory, which stops
/// growing at a few thousand entities; keep one for each thread that calls it.
template <GlmVector Vec>
class BatchSolver {
public:
    /// After this, no batch of up to `count` problems allocates.
    void reserve(std::size_t count) {
        const std::size_t wanted = detail::chunk_count(
            (std::min)(count, detail::most_blocks * detail::block_size), detail::block_size);
        if (blocks_.size() < wanted) blocks_.resize(wanted);
    }

    /// Solves every problem, and writes the outputs. Curved and damped shots are shared out through the
    /// executor. Straight ones are not, since copying them costs more than solving them.
    Result<Report> solve(const Batch<Vec>& batch, ExecutorRef executor = {});

private:
    StdVector<detail::ProblemBlock<Vec>> blocks_;
};

} // namespace TACTICA_NAMESPACE::intercept

#ifndef TACTICA_COMPILED
#include <tactica/intercept/batch.ipp>
#endif
