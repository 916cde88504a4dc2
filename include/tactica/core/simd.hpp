#pragma once

// Which instruction set batches run on. Every set gives the same bits.

#include <tactica/core/detail/simd/baseline.hpp>
#include <tactica/core/instruction_set.hpp>

namespace TACTICA_NAMESPACE {

/// The set that this file's flags promise, which batches never fall below: "scalar", "SSE2", "AVX2", "NEON"
/// or "wasm SIMD".
constexpr const char* instruction_set = TACTICA_DETAIL_BASELINE_NAME;

/// What batches run on now: `instruction_set`, or "AVX2" or "AVX-512" where the CPU has it.
[[nodiscard]] TACTICA_DETAIL_HEAVY const char* active_instruction_set() noexcept;

/// Keeps batches on every thread to `widest` or below, as for a CPU that slows its clock under AVX-512. It
/// may be called at any time, and does nothing on other processors.
TACTICA_DETAIL_HEAVY void cap_instruction_set(InstructionSet widest) noexcept;

} // namespace TACTICA_NAMESPACE

#ifndef TACTICA_COMPILED
#include <tactica/core/simd.ipp>
#endif
