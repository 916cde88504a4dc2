#pragma once

// The kernels that run both in lanes and for one unit at a time: the choice of a velocity, which is made
// again among walls, and the gap to a candidate.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/settings.hpp>
#include <tactica/core/detail/simd/lanes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#define TACTICA_DETAIL_MODULE avoidance
#define TACTICA_DETAIL_KERNELS "tactica/avoidance/detail/kernels/limits.inl"
#include <tactica/core/detail/simd/each_set.inl>
