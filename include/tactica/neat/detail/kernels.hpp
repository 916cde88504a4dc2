#pragma once

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/neat/detail/scratch.hpp>
#include <tactica/neat/detail/tuning.hpp>
#include <tactica/neat/rows.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace TACTICA_NAMESPACE::neat::detail {

struct AgentRows {
    Rows<const float> inputs;
    Rows<float> outputs;
    Rows<float> states;
};

} // namespace TACTICA_NAMESPACE::neat::detail

#define TACTICA_DETAIL_MODULE neat
#define TACTICA_DETAIL_KERNELS "tactica/neat/detail/kernels/tiles.inl"
#include <tactica/core/detail/simd/each_set.inl>
