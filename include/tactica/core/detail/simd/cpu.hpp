#pragma once

// The widest instruction set that both the CPU and the user allow.

#include <tactica/core/detail/simd/baseline.hpp>
#include <tactica/core/instruction_set.hpp>

#ifdef TACTICA_DETAIL_DISPATCHES

#ifdef _MSC_VER
#include <intrin.h>
#endif

#include <array>
#include <atomic>
#include <cstdint>

// The library's one global, which changes no result. Lockstep and ordinary files share it.
namespace tactica::any_abi {
/// An InstructionSet, or -1 until the CPU has been asked.
inline std::atomic<int> allowed_instruction_set{-1};
} // namespace tactica::any_abi

namespace TACTICA_NAMESPACE::detail {

/// A set counts only with every extension that each_set.inl names for it, and if the system saves its
/// registers.
#if defined(_MSC_VER) && defined(__clang__)
__attribute__((target("xsave")))
#endif
inline InstructionSet
widest_of_cpu() noexcept {
#ifdef _MSC_VER
    const auto has = [](auto word, std::uint32_t bits) {
        return (static_cast<std::uint32_t>(word) & bits) == bits;
    };
    constexpr std::uint32_t popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    constexpr std::uint32_t bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    constexpr std::uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    constexpr std::uint32_t saves_ymm = 0x06;
    constexpr std::uint32_t saves_zmm = 0xe6;
    std::array<int, 4> leaves{}, basic{}, extended{};
    __cpuid(leaves.data(), 0);
    __cpuid(basic.data(), 1);
    if (leaves[0] < 7 || !has(basic[2], popcnt_osxsave_avx)) return InstructionSet::sse2;
    __cpuidex(extended.data(), 7, 0);
    const bool has_avx2 = has(extended[1], bmi_avx2_bmi2) && has(_xgetbv(0), saves_ymm);
    const bool has_avx512 = has(extended[1], avx512_f_dq_bw_vl) && has(_xgetbv(0), saves_zmm);
#else
    __builtin_cpu_init();
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
#endif
    if (!has_avx2) return InstructionSet::sse2;
    return has_avx512 ? InstructionSet::avx512 : InstructionSet::avx2;
}

inline void allow_up_to(InstructionSet cap) noexcept {
    const InstructionSet of_cpu = widest_of_cpu();
    any_abi::allowed_instruction_set.store(static_cast<int>(cap < of_cpu ? cap : of_cpu),
                                           std::memory_order_relaxed);
}

[[nodiscard]] inline InstructionSet widest_allowed() noexcept {
    int allowed = any_abi::allowed_instruction_set.load(std::memory_order_relaxed);
    if (allowed < 0) [[unlikely]] {
        // A cap that another thread sets meanwhile wins.
        const int of_cpu = static_cast<int>(widest_of_cpu());
        if (any_abi::allowed_instruction_set.compare_exchange_strong(allowed, of_cpu)) allowed = of_cpu;
    }
    return static_cast<InstructionSet>(allowed);
}

} // namespace TACTICA_NAMESPACE::detail

#endif
