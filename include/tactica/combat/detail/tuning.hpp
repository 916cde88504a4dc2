#pragma once

// The numbers that shape how units fight and how their work is cut up, beyond what Settings holds.

#include <tactica/core/detail/bits.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

using namespace tactica::detail;

inline constexpr std::size_t most_units = std::size_t{1} << 22;
/// Larger numbers count as this, so that the square of a sum of a few stays finite.
inline constexpr float largest_number = 1e15f;

/// The units in a leaf of the tree: a formation of ordinary size, and one bit each in a 64-bit mask.
inline constexpr std::uint32_t leaf_size = 64;
/// How many leaves of enemies a group keeps at hand. With more around it, it searches from the top.
inline constexpr std::size_t most_nearby_leaves = 8;

/// Widens a search by this factor, so that rounding drops no enemy that is just within it.
inline constexpr float search_margin = 1.001f;
/// In seconds: the shortest time between shots that focus fire reckons with, so that no score is infinite.
inline constexpr float shortest_cooldown = 1e-4f;
/// Likewise the least health.
inline constexpr float least_health = 1e-12f;
/// Enemies' pushes have cancelled out if their mean is shorter than this share of one push.
inline constexpr float cancelled_push = 0.25f;

/// The sine of the angle within which a unit meets a wall head on, and may go either way along it.
inline constexpr float head_on_sine = 0.01f;
/// How far a unit leans away from a wall per step along it, on each try. Leaning gets past a wall that
/// curves, or that rounding puts in the way.
inline constexpr std::array<float, 2> wall_leans{0, 0.25f};
/// Steps forward per step sideways, on each try at a wall with no normal: turns of about 18 to 90 degrees.
inline constexpr std::array<float, 5> turn_cotangents{3, 1.5f, 0.8f, 0.35f, 0};

/// The work in one task of an executor.
inline constexpr std::size_t groups_per_task = 16;
inline constexpr std::size_t units_per_task = 256;

} // namespace TACTICA_NAMESPACE::combat::detail
