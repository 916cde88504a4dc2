// How a kernel that is written once runs on the best instruction set of the player's CPU.
//
// Kernels live in .inl files, which have no include guard and include no header. A header includes all that
// they need, names one of them in TACTICA_DETAIL_KERNELS and its module in TACTICA_DETAIL_MODULE, and then
// includes this file. That compiles the kernels once for the baseline, the set that the compiler's flags
// promise, in an inline namespace, where ordinary code sees them. On x86-64 it compiles them again in the
// namespaces `avx2` and `avx512`, where a pragma lets the compiler use those instructions. Everything else,
// the standard library included, was read before the pragma, so no function outside those namespaces holds a
// wide instruction. TACTICA_DETAIL_DISPATCH, in dispatch.hpp, then picks one copy of a kernel at run time.
//
// In a kernel's file:
// - `detail::name` and `Lanes<T>` mean this set's own, and otherwise the ordinary ones.
// - Pass lanes to no function from outside, other than by reference: it would expect them in other registers.
// - GCC's pragma passes over friends defined in a class, so mark them TACTICA_DETAIL_TARGET.
// - Whatever crosses from one dispatched call to the next must be laid out alike on every set.

#define TACTICA_DETAIL_SET inline TACTICA_DETAIL_BASELINE
#define TACTICA_DETAIL_REGISTERS TACTICA_DETAIL_BASELINE_REGISTERS
#define TACTICA_DETAIL_TARGET
#include TACTICA_DETAIL_KERNELS
#undef TACTICA_DETAIL_SET
#undef TACTICA_DETAIL_REGISTERS
#undef TACTICA_DETAIL_TARGET

#if defined(TACTICA_DETAIL_DISPATCHES) && !defined(__AVX2__)
#define TACTICA_DETAIL_SET avx2
#define TACTICA_DETAIL_REGISTERS "tactica/core/detail/simd/avx2.inl"
#define TACTICA_DETAIL_FEATURES "avx2,bmi,bmi2,popcnt"
#include <tactica/core/detail/simd/wider_set.inl>
#endif

#ifdef TACTICA_DETAIL_DISPATCHES
#define TACTICA_DETAIL_SET avx512
#define TACTICA_DETAIL_REGISTERS "tactica/core/detail/simd/avx512.inl"
#define TACTICA_DETAIL_FEATURES "avx2,bmi,bmi2,popcnt,avx512f,avx512dq,avx512vl,avx512bw"
#include <tactica/core/detail/simd/wider_set.inl>
#endif

#undef TACTICA_DETAIL_KERNELS
#undef TACTICA_DETAIL_MODULE
