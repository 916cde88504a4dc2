#pragma once

// Which instruction set the compiler's flags promise, and whether wider ones are chosen at run time.

#include <tactica/core/config.hpp>

#if defined(TACTICA_NO_SIMD)
#define TACTICA_DETAIL_SCALAR
#elif defined(__AVX2__)
#define TACTICA_DETAIL_BASELINE avx2
#define TACTICA_DETAIL_BASELINE_NAME "AVX2"
#define TACTICA_DETAIL_BASELINE_REGISTERS "tactica/core/detail/simd/avx2.inl"
#define TACTICA_DETAIL_X86
#elif defined(__wasm_simd128__)
#define TACTICA_DETAIL_BASELINE wasm
#define TACTICA_DETAIL_BASELINE_NAME "wasm SIMD"
#define TACTICA_DETAIL_BASELINE_REGISTERS "tactica/core/detail/simd/wasm.inl"
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define TACTICA_DETAIL_BASELINE neon
#define TACTICA_DETAIL_BASELINE_NAME "NEON"
#define TACTICA_DETAIL_BASELINE_REGISTERS "tactica/core/detail/simd/neon.inl"
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define TACTICA_DETAIL_BASELINE sse2
#define TACTICA_DETAIL_BASELINE_NAME "SSE2"
#define TACTICA_DETAIL_BASELINE_REGISTERS "tactica/core/detail/simd/sse2.inl"
#define TACTICA_DETAIL_X86
#else
#define TACTICA_DETAIL_SCALAR
#endif

#ifdef TACTICA_DETAIL_SCALAR
#define TACTICA_DETAIL_BASELINE scalar
#define TACTICA_DETAIL_BASELINE_NAME "scalar"
#define TACTICA_DETAIL_BASELINE_REGISTERS "tactica/core/detail/simd/no_simd.inl"
#endif

// On Windows, GCC does not align the stack for wide registers, and Clang before 19 hides their intrinsics.
#if defined(_WIN32) && defined(__clang__)
#if defined(_MSC_VER) && __clang_major__ < 19
#define TACTICA_DETAIL_CANNOT_DISPATCH
#endif
#elif defined(_WIN32) && defined(__GNUC__)
#define TACTICA_DETAIL_CANNOT_DISPATCH
#endif

// With the compiled target, the game's own files hold no batch kernel.
#if defined(TACTICA_DETAIL_X86) && (defined(__x86_64__) || defined(_M_X64)) &&                               \
    !defined(TACTICA_NO_DISPATCH) && !defined(TACTICA_DETAIL_CANNOT_DISPATCH) &&                             \
    (!defined(TACTICA_COMPILED) || defined(TACTICA_DETAIL_COMPILING))
#define TACTICA_DETAIL_DISPATCHES
#endif
