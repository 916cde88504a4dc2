#pragma once

// A flock's tick follows Reynolds (1987). The boids are copied into columns (roster.hpp) and sorted by cell
// (sorted_flock.hpp). Each block of nearby boids lists the others that it might see (candidates.hpp), and
// sums separation, alignment and cohesion over them into an *urge* for each boid (kernels/rules.inl). Last,
// each urge is joined with goals, obstacles and bounds, and limited to what the boid can do
// (kernels/pilot.inl). The pushes of many spheres (kernels/spheres.inl) and of a level (level_probe.hpp) are
// summed before that.

#include <tactica/boids/detail/candidates.hpp>
#include <tactica/boids/detail/checks.hpp>
#include <tactica/boids/detail/noise.hpp>
#include <tactica/boids/detail/pushes.hpp>
#include <tactica/boids/detail/rules.hpp>
#include <tactica/boids/detail/sampler.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

namespace TACTICA_NAMESPACE::boids::detail {

/// What the second half of a tick works on.
template <GlmVector Vec>
struct Flight {
    Roster<Vec>& roster;
    const SortedFlock<dimensions<Vec>>& sorted;
    const Urges<dimensions<Vec>>& urges;
    const Settings& settings;
    const Surroundings<Vec>& surroundings;
    /// Whether the surroundings hold a NaN or an infinity.
    bool has_unusable;
    /// False for `Flock::steer`.
    bool moves;
    float dt;
    /// Null unless the pushes of obstacles are summed beforehand.
    Pushes<Vec>* pushes = nullptr;
};

/// Whether no result depends on which boids share a block. Samples do, and so does where remainders are
/// added. With separation off, so does the sign of a zero.
template <int D>
[[nodiscard]] bool allows_wide_blocks(const SortedFlock<D>& flock, const Rules& rules) noexcept {
    return rules.cap == 0 && !flock.has_remainders && rules.elbow_room > 0;
}

} // namespace TACTICA_NAMESPACE::boids::detail

#define TACTICA_DETAIL_MODULE boids
#define TACTICA_DETAIL_KERNELS "tactica/boids/detail/kernels/all.inl"
#include <tactica/core/detail/simd/each_set.inl>
