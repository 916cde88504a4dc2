#pragma once

#include <tactica/core/config.hpp>

namespace TACTICA_NAMESPACE {

/// Specialise this, before its first view, for a vector type that views do not know or get wrong:
///
///     static constexpr std::size_t axes = 3;                     // or 2
///     static float get(const Mine& v, std::size_t axis);         // any number type
///     static void set(Mine& v, std::size_t axis, float value);   // only if views write it
///
/// A `get` that returns a reference into the vector is read by the fast copy. One that takes `auto&` and
/// returns `auto&` needs no `set`, and is written by the fast copy too.
template <class V>
struct VectorTraits {};

} // namespace TACTICA_NAMESPACE
