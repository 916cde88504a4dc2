#pragma once

// The kernels that single solves and batches share. Seen from a frame that falls with the shot, the places
// that it can reach form a sphere that grows at its speed, and a hit is a time at which the target lies on
// that sphere (kernels/chase.inl). That is a root of a quadratic or, with gravity or acceleration, of a
// quartic. kernels/quick.inl finds it in the caller's precision, and leaves to careful.hpp whatever rounding
// puts in doubt. A damped shot has no polynomial, so flight.hpp samples its gap to the target instead.

#include <tactica/core/detail/simd/lanes.hpp>
#include <tactica/intercept/detail/tuning.hpp>
#include <tactica/intercept/problem.hpp>

#include <concepts>
#include <limits>

#define TACTICA_DETAIL_MODULE intercept
#define TACTICA_DETAIL_KERNELS "tactica/intercept/detail/kernels/quick.inl"
#include <tactica/core/detail/simd/each_set.inl>
