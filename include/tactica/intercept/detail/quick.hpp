#pragma once

// The kernels that single solves and batches share.

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/intercept/problem.hpp>

#include <concepts>
#include <limits>

#define TACTICA_DETAIL_MODULE intercept
#define TACTICA_DETAIL_KERNELS "tactica/intercept/detail/kernels/quick.inl"
#include <tactica/core/detail/simd/each_set.inl>
