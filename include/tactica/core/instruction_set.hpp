#pragma once

#include <tactica/core/config.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE {

/// The sets of x86-64 that Tactica chooses among at run time.
enum class InstructionSet : std::uint8_t { sse2, avx2, avx512 };

} // namespace TACTICA_NAMESPACE
