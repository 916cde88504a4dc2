#pragma once

// The inner loops of matching units to slots, which run on SIMD.

#include <tactica/core/detail/simd/lanes.hpp>

#include <bit>
#include <cstddef>

namespace TACTICA_NAMESPACE::formation::detail {

using namespace tactica::detail;

/// The price of the slots that pad the auction's columns.
inline constexpr float unaffordable = 1e30f;

struct PricedSlots {
    const float* xs;
    const float* ys;
    const float* prices;
};

/// A slot's cost to a unit is their squared distance plus its price.
struct BestSlots {
    float best;
    float second;
    /// The index of the best; of equals, the first.
    float slot;
};

/// Each unit, and the slot that it has now.
struct HeldSlots {
    const float* unit_xs;
    const float* unit_ys;
    const float* slot_xs;
    const float* slot_ys;
};

} // namespace TACTICA_NAMESPACE::formation::detail

#define TACTICA_DETAIL_MODULE formation
#define TACTICA_DETAIL_KERNELS "tactica/formation/detail/assign/kernels/matching.inl"
#include <tactica/core/detail/simd/each_set.inl>
