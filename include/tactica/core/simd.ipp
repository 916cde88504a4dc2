#pragma once

#include <tactica/core/detail/simd/cpu.hpp>
#include <tactica/core/simd.hpp>

namespace TACTICA_NAMESPACE {

TACTICA_DETAIL_HEAVY const char* active_instruction_set() noexcept {
#ifdef TACTICA_DETAIL_DISPATCHES
    if (detail::widest_allowed() == InstructionSet::avx512) return "AVX-512";
    if (detail::widest_allowed() == InstructionSet::avx2) return "AVX2";
#endif
    return instruction_set;
}

TACTICA_DETAIL_HEAVY void cap_instruction_set([[maybe_unused]] InstructionSet widest) noexcept {
#ifdef TACTICA_DETAIL_DISPATCHES
    detail::allow_up_to(widest);
#endif
}

} // namespace TACTICA_NAMESPACE
