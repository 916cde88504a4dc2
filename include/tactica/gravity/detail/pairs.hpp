#pragma once

// Sums the pulls among many attractors with one square root for each pair, since roots and divisions limit
// the speed. Blocks of attractors meet two at a time, and each distance serves both directions. Blocks i and
// j meet in round i + j. So no block is in two meetings of a round, which may run on any threads, and each
// body adds up the others in their own order, which gives the bits of summing every body's pulls separately.

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/gravity/detail/batch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::gravity::detail {

template <GlmVector Vec>
struct AttractorBlock {
    std::size_t count;
    const MassSource<Vec>* masses;
    const BlockVectors<Vec>* positions;
    BlockVectors<Vec>* sums;
};

} // namespace TACTICA_NAMESPACE::gravity::detail

#define TACTICA_DETAIL_MODULE gravity
#define TACTICA_DETAIL_KERNELS "tactica/gravity/detail/kernels/pairs.inl"
#include <tactica/core/detail/simd/each_set.inl>

namespace TACTICA_NAMESPACE::gravity::detail {

/// Whether `masses` lists all `count` attractors, in more than one block, and softens them all alike.
template <GlmVector Vec>
[[nodiscard]] bool can_share_roots(std::span<const MassSource<Vec>> masses, std::size_t count) noexcept {
    const auto is_alike = [&](const MassSource<Vec>& mass) {
        return mass.softening_squared == masses.front().softening_squared;
    };
    return masses.size() == count && count > block_size &&
           std::all_of(masses.begin(), masses.end(), is_alike);
}

/// Adds to each block's accelerations at `stage`. It takes floats, whose lanes can be transposed.
template <GlmVector Vec>
void add_pairs(std::span<const MassSource<Vec>> masses, std::span<KeptStages<Vec>> blocks, std::size_t stage,
               const ExecutorRef& executor) {
    const auto block = [&](std::size_t index) {
        const std::size_t first = index * block_size;
        return AttractorBlock<Vec>{(std::min)(block_size, masses.size() - first), &masses[first],
                                   &blocks[index].positions, &blocks[index].found[stage]};
    };
    const std::size_t last = blocks.size() - 1;
    for (std::size_t round = 0; round <= 2 * last; ++round) {
        const std::size_t earliest = round > last ? round - last : 0;
        executor(round / 2 - earliest + 1, [&](std::size_t task) {
            const std::size_t early = earliest + task;
            // Intel's cores take fewer roots and quotients a second in their widest registers.
            TACTICA_DETAIL_DISPATCH_8(pull_between<Vec>)(block(early), block(round - early));
        });
    }
}

} // namespace TACTICA_NAMESPACE::gravity::detail
