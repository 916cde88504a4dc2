#pragma once

#include <tactica/core/detail/simd/padding.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/neat/detail/general_kernel.hpp>
#include <tactica/neat/detail/program.hpp>

#include <algorithm>
#include <cstddef>

namespace TACTICA_NAMESPACE::neat::detail {

/// What a call may overwrite.
struct Scratch {
    StdVector<float> floats;
    StdVector<double> doubles;

    [[nodiscard]] float* slots() noexcept { return detail::aligned_start(floats); }

    /// One agent's partial sums follow its slots. Both have room for the spare lanes of a last block.
    [[nodiscard]] static std::size_t sums_start(const Program& program) noexcept {
        return padded(program.slot_count()) + block_size;
    }

    /// For up to `width` agents at once.
    void grow(const Program& program, std::size_t width) {
        const std::size_t size = (std::max)(program.slot_count() * width,
                                            sums_start(program) + program.neurons.size() + block_size);
        if (floats.size() < size + alignment_slack) floats.resize(size + alignment_slack);
        if (doubles.size() < general_scratch_size(program)) doubles.resize(general_scratch_size(program));
    }
};

} // namespace TACTICA_NAMESPACE::neat::detail
