#pragma once

// The choice of a velocity, which runs in lanes among units and then for one unit at a time among walls.

#include <tactica/avoidance/settings.hpp>
#include <tactica/core/detail/simd/lanes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#define TACTICA_DETAIL_MODULE avoidance
#define TACTICA_DETAIL_KERNELS "tactica/avoidance/detail/kernels/limits.inl"
#include <tactica/core/detail/simd/each_set.inl>
