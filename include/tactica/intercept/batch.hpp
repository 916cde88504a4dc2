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
    View<const Vec> shooters{};
    View<const Vec> targets{};
    View<const Vec> target_velocities{};
    View<const ScalarOf<Vec>> speeds{};
    View<const Vec> gravities{};
    View<const Vec> target_accelerations{};
    View<const Vec> shooter_velocities{};
    View<const ScalarOf<Vec>> inheritances{};
    View<const ScalarOf<Vec>> muzzle_lengths{};
    View<const ScalarOf<Vec>> delays{};
    View<const ScalarOf<Vec>> longest_flights{};
    View<const ScalarOf<Vec>> dampings{};
    Arc arc = Arc::low;

    /// Its size is the number of problems. It and the next three are the fields of Shot, and are written as
    /// zero where there is no shot.
    View<Vec> directions{};
    /// Optional, like the outputs after it.
    View<ScalarOf<Vec>> times{};
    View<Vec> velocities{};
    View<Vec> points{};
    /// Whether there is a shot. Unlike the other outputs it is written for a skipped entity too.
    View<bool> solved{};

    /// As in Problem, and like `arc` the same for all.
    ScalarOf<Vec> time_step = 0;
    DampingRule damping_rule = DampingRule::linear;
};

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

    /// Curved and damped shots are shared out through the executor. Straight ones are not, since copying them
    /// costs more than solving them.
    Result<Report> solve(const Batch<Vec>& batch, ExecutorRef executor = {});

private:
    StdVector<detail::ProblemBlock<Vec>> blocks_;
};

} // namespace TACTICA_NAMESPACE::intercept

#ifndef TACTICA_COMPILED
#include <tactica/intercept/batch.ipp>
#endif
