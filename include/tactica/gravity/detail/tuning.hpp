#pragma once

// The limits on gravity's input, and how its work is cut up.

#include <tactica/core/config.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::gravity::detail {

/// Bodies in one tick. Far fewer may attract one another, since that costs the square of their count.
inline constexpr std::size_t most_bodies = std::size_t{1} << 24;
inline constexpr std::size_t most_mutual_bodies = 4096;

/// The largest size of a setting: its square is finite, and so is its distance from any finite point.
template <class T>
inline constexpr T largest_setting = static_cast<T>(sizeof(T) == 4 ? 1e18 : 1e150);
/// Added to squared distances, so that a source's centre divides nothing by zero. Its power 1.5 is normal.
template <class T>
inline constexpr T least_square = static_cast<T>(sizeof(T) == 4 ? 1e-24 : 1e-200);

/// Bodies that go through each stage together; their arrays then stay in the first-level cache.
inline constexpr std::size_t block_size = 128;
/// Bodies in one task of an executor: enough work to outweigh handing it over.
inline constexpr std::size_t bodies_per_task = 1024;
inline constexpr std::size_t mutual_bodies_per_task = 64;

} // namespace TACTICA_NAMESPACE::gravity::detail
