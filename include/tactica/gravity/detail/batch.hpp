#pragma once

// Steps bodies that do not pull on one another. With a tolerance, each block is first tried on SIMD, whole
// and in two halves; the bodies whose results disagree are then taken one by one through their own substeps.

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/gravity/detail/columns.hpp>
#include <tactica/gravity/detail/schemes.hpp>
#include <tactica/gravity/detail/sources.hpp>
#include <tactica/gravity/detail/tick.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::gravity::detail {

/// A vector for each body of a block.
template <GlmVector Vec>
using BlockVectors = std::array<std::array<ScalarOf<Vec>, block_size>, dimensions<Vec>>;

/// What a block of bodies that attract keeps from one stage to the next.
template <GlmVector Vec>
struct KeptStages {
    /// The accelerations at each stage so far.
    std::array<BlockVectors<Vec>, Rk4::stages> found;
    /// Where they are listed as masses for this stage. A kernel that may fuse could find itself a rounding
    /// error away, and a body would then pull on itself without bound.
    BlockVectors<Vec> positions;
};

/// Bodies that attract, as point masses where each stage finds them.
template <GlmVector Vec>
using StageMasses = std::array<SourceList<Vec, MassSource<Vec>>, Rk4::stages>;

/// The part of a stage that a call takes, for a caller that adds the pulls of the attractors itself.
enum class StagePart : std::uint8_t { whole, before_attractors, after_attractors };

/// What mutual attraction adds to a step; by default nothing.
template <GlmVector Vec>
struct Attraction {
    const StageMasses<Vec>* masses = nullptr;
    /// If given, the call is for one block, takes only `stage`, and adds its accelerations here.
    KeptStages<Vec>* kept = nullptr;
    int stage = 0;
    StagePart part = StagePart::whole;
};

} // namespace TACTICA_NAMESPACE::gravity::detail

#define TACTICA_DETAIL_MODULE gravity
#define TACTICA_DETAIL_KERNELS "tactica/gravity/detail/kernels/batch.inl"
#include <tactica/core/detail/simd/each_set.inl>

namespace TACTICA_NAMESPACE::gravity::detail {

/// One step with no substeps, on the calling thread.
template <GlmVector Vec>
void step_rows(const Tick<Vec>& tick, const BodyColumns<Vec>& rows, const Attraction<Vec>& attraction = {}) {
    TACTICA_DETAIL_DISPATCH(step_bodies<Vec>)(tick, rows, attraction);
}

TACTICA_DETAIL_BEGIN_PADDED
/// A copy of one block, to try a step on.
template <GlmVector Vec>
class TrialBlock {
public:
    // NOLINTNEXTLINE(*-member-init): the arrays are written before they are read
    explicit TrialBlock(const BodyColumns<Vec>& block) noexcept {
        for (std::size_t axis = 0; axis < positions_.size(); ++axis) {
            columns_.positions[axis] = positions_[axis].data();
            columns_.velocities[axis] = velocities_[axis].data();
        }
        columns_.flags = flags_.data();
        columns_.take_state_of(block);
    }

    TrialBlock(const TrialBlock&) = delete;
    TrialBlock& operator=(const TrialBlock&) = delete;

    [[nodiscard]] const BodyColumns<Vec>& columns() const noexcept { return columns_; }

private:
    alignas(column_alignment) BlockVectors<Vec> positions_;
    BlockVectors<Vec> velocities_;
    std::array<std::uint8_t, block_size> flags_{};
    BodyColumns<Vec> columns_;
};
TACTICA_DETAIL_END_PADDED

template <GlmVector Vec>
void substep_row(const Tick<Vec>& tick, const BodyColumns<Vec>& block, std::size_t row) {
    const Vec thrust = tick.has_thrust ? block.thrust(row) : Vec(0);
    const Flown<Vec> flown = detail::substepped(tick, block.body(row), thrust);
    block.set_body(row, flown.body);
    if (flown.is_capped) block.flags[row] |= capped_flag;
    if (!detail::is_sound(flown.body)) block.flags[row] |= skipped_flag;
}

template <GlmVector Vec>
void substep_block(const Tick<Vec>& tick, const BodyColumns<Vec>& block) {
    const TrialBlock<Vec> whole(block);
    const TrialBlock<Vec> halves(block);
    detail::step_rows(tick, whole.columns());
    detail::step_rows(tick.first_half(), halves.columns());
    detail::step_rows(tick.second_half(), halves.columns());
    for (std::size_t row = 0; row < block.count; ++row) {
        if (block.is_skipped(row)) continue;
        const Body<Vec> end = halves.columns().body(row);
        if (detail::agree(whole.columns().body(row), end, tick.tolerance))
            block.set_body(row, end);
        else
            detail::substep_row(tick, block, row);
    }
}

/// One step with no substeps, in which the bodies also feel `masses`, if given.
template <GlmVector Vec>
void step_all(const Tick<Vec>& tick, const BodyColumns<Vec>& columns, const ExecutorRef& executor,
              const StageMasses<Vec>* masses = nullptr) {
    detail::for_each_chunk(executor, columns.count, bodies_per_task, [&](std::size_t first, std::size_t end) {
        detail::step_rows(tick, columns.slice(first, end - first), {masses});
    });
}

template <GlmVector Vec>
void substep_all(const Tick<Vec>& tick, const BodyColumns<Vec>& columns, const ExecutorRef& executor) {
    detail::for_each_chunk(executor, columns.count, block_size, [&](std::size_t first, std::size_t end) {
        detail::substep_block(tick, columns.slice(first, end - first));
    });
}

} // namespace TACTICA_NAMESPACE::gravity::detail
