#pragma once

#include <tactica/core/detail/simd/lanes.hpp>

#include <type_traits>

namespace TACTICA_NAMESPACE::gravity::detail {

using namespace tactica::detail;

} // namespace TACTICA_NAMESPACE::gravity::detail

#define TACTICA_DETAIL_MODULE gravity
#define TACTICA_DETAIL_KERNELS "tactica/gravity/detail/kernels/schemes.inl"
#include <tactica/core/detail/simd/each_set.inl>
