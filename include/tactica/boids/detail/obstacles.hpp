#pragma once

// The kernels that flocks and single agents share.

#include <tactica/boids/detail/tuning.hpp>
#include <tactica/boids/surroundings.hpp>
#include <tactica/core/detail/simd/lanes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::boids::detail {

template <GlmVector Vec>
[[nodiscard]] bool is_usable(const Sphere<Vec>& sphere) noexcept {
    return detail::is_finite(sphere.centre) && detail::is_finite(sphere.radius) &&
           detail::is_finite(sphere.velocity);
}

template <GlmVector Vec>
[[nodiscard]] bool is_usable(const Plane<Vec>& plane) noexcept {
    return detail::is_finite(plane.point) && detail::is_finite(plane.normal);
}

} // namespace TACTICA_NAMESPACE::boids::detail

#define TACTICA_DETAIL_MODULE boids
#define TACTICA_DETAIL_KERNELS "tactica/boids/detail/kernels/obstacles.inl"
#include <tactica/core/detail/simd/each_set.inl>
