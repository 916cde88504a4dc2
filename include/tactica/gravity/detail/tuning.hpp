#pragma once

// The limits on gravity's input, and how its work is cut up.

#include <tactica/core/config.hpp>

#include <cstddef>
#include <limits>

namespace TACTICA_NAMESPACE::gravity::detail {

/// Bodies in one tick.
inline constexpr std::size_t most_bodies = std::size_t{1} << 24;
/// Bodies that attract times all bodies, in one tick: more would take most of a frame. It follows that no
/// more than its square root can attract.
inline constexpr std::size_t most_pairs = std::size_t{1} << 24;
inline constexpr std::size_t most_attractors = 4096;
static_assert(most_attractors * most_attractors == most_pairs);

/// How many times shorter than an even share of the step a substep may be. With the largest cap, a float then
/// still tells all their times apart.
inline constexpr unsigned finest_division = 256;

/// The most that `most_substeps` and `steps_per_point` may be, which bounds the work of a call.
inline constexpr int substeps_limit = 65'536;
inline constexpr int steps_per_point_limit = 65'536;
/// Two results that differ by this share of their size may differ by rounding alone, which shorter substeps
/// would only add to.
template <class T>
inline constexpr T rounding_share = 4 * std::numeric_limits<T>::epsilon();

/// Follow a curve's tangent from either end for the whole step, and add how far the two miss the other end.
/// A cubic strays from its chord by less than this share of that sum, and so does any arc of a circle.
inline constexpr double bend_share = 0.25;
/// The shortest part of a substep that a curved sweep looks at. It bends 65,536 times less than the whole.
inline constexpr double shortest_chord_share = 1.0 / 256;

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

} // namespace TACTICA_NAMESPACE::gravity::detail
