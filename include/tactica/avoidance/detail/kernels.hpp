#pragma once

#include <tactica/avoidance/detail/lone_search.hpp>
#include <tactica/avoidance/detail/neighbours.hpp>
#include <tactica/avoidance/detail/networks.hpp>
#include <tactica/avoidance/detail/wall_driving.hpp>
#include <tactica/avoidance/detail/wall_steering.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>

#define TACTICA_DETAIL_MODULE avoidance
#define TACTICA_DETAIL_KERNELS "tactica/avoidance/detail/kernels/all.inl"
#include <tactica/core/detail/simd/each_set.inl>
