#pragma once

// The kernels that search one leaf of the forest, and what they read and write.

#include <tactica/combat/detail/tuning.hpp>
#include <tactica/core/detail/simd/lanes.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

/// Each can be read a register past `count`.
struct LeafColumns {
    const float* xs;
    const float* ys;
    const float* sizes; ///< Radii or reaches.
    std::uint32_t count;
};

struct Disc {
    glm::vec2 centre;
    float radius;
};

/// The ground that a disc covers as it goes straight.
struct Strip {
    Disc start;
    glm::vec2 heading;
    float length;
};

/// The squared distances from a point to the units of a leaf, padded with `beyond_all`.
using LeafDistances = std::array<float, leaf_size>;
inline constexpr float beyond_all = 1e36f;

/// How hard an enemy pushes a unit that withdraws.
enum class Falloff : std::uint8_t {
    /// By the inverse cube of its distance, so that one that is close outweighs a rank several times as far.
    by_nearness,
    /// By how deep the unit stands in its range.
    by_depth,
};

/// A leaf's slots take the parts in turn, so the order of each sum is the same at any SIMD width.
struct PushSums {
    std::array<float, most_lanes> x{}, y{}, total{}, strongest{};
};

} // namespace TACTICA_NAMESPACE::combat::detail

#define TACTICA_DETAIL_MODULE combat
#define TACTICA_DETAIL_KERNELS "tactica/combat/detail/kernels/leaves.inl"
#include <tactica/core/detail/simd/each_set.inl>
