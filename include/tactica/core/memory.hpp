#pragma once

#include <tactica/core/config.hpp>

#include <memory>
#include <vector>

/// Where all of Tactica's memory comes from. To use an engine's heap, define it before the first include, and
/// alike in every file, as the name of a standard allocator template that needs no arguments to construct.
#ifndef TACTICA_ALLOCATOR
#define TACTICA_ALLOCATOR std::allocator
#endif

namespace TACTICA_NAMESPACE {

/// Every list that Tactica keeps, takes or returns. It is plain `std::vector<T>` unless TACTICA_ALLOCATOR is
/// defined.
template <class T>
using StdVector = std::vector<T, TACTICA_ALLOCATOR<T>>;

} // namespace TACTICA_NAMESPACE
