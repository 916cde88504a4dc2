#pragma once

#include <tactica/core/config.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE {

/// The sets of x86-64 that Tactica chooses among at run time.
enum class InstructionSet : std::uint8_t {
    sse2,   ///< Four floats at a time. Every x86-64 CPU has it.
    avx2,   ///< Eight floats at a time.
    avx512, ///< Sixteen floats at a time.
};

} // namespace TACTICA_NAMESPACE
