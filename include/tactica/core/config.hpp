#pragma once

// A missing file stops the compiler at once. After #error it would go on, through hundreds of further errors.
#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) <= 201703L
#include "Tactica needs C++20 or later. Compile with -std=c++20, or with -std:c++20 on MSVC"
#endif

/// The first of the release's three numbers.
#define TACTICA_VERSION_MAJOR 0
/// The second, which rises when a release adds something.
#define TACTICA_VERSION_MINOR 2
/// The third, which rises when a release only corrects something.
#define TACTICA_VERSION_PATCH 0

// Lockstep and ordinary files get different symbols. Otherwise the linker would keep one copy of each inline
// function, and link order would decide whether it fuses.
#ifdef TACTICA_LOCKSTEP
#define TACTICA_DETAIL_ABI tactica::inline lockstep_abi
#else
#define TACTICA_DETAIL_ABI tactica::inline ordinary_abi
#endif

// A game and the compiled library must agree on how lists and vectors are laid out and allocated, and on
// whether refusals are heard. If they do not, the link fails on a name that says what the game uses. MSVC
// checks its own containers in the same way.
#ifdef _GLIBCXX_DEBUG
#define TACTICA_DETAIL_ITERATORS ::inline with_glibcxx_debug
#else
#define TACTICA_DETAIL_ITERATORS
#endif
#ifdef GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#define TACTICA_DETAIL_VECTORS ::inline with_aligned_glm
#else
#define TACTICA_DETAIL_VECTORS
#endif
#ifdef TACTICA_ALLOCATOR
#define TACTICA_DETAIL_HEAP ::inline with_own_allocator
#else
#define TACTICA_DETAIL_HEAP
#endif
#ifdef TACTICA_ON_REFUSAL
#define TACTICA_DETAIL_HOOK ::inline with_refusal_hook
#else
#define TACTICA_DETAIL_HOOK
#endif

#ifdef TACTICA_COMPILED
#define TACTICA_NAMESPACE                                                                                    \
    TACTICA_DETAIL_ABI::inline compiled TACTICA_DETAIL_ITERATORS TACTICA_DETAIL_VECTORS TACTICA_DETAIL_HEAP  \
        TACTICA_DETAIL_HOOK
#else
#define TACTICA_NAMESPACE TACTICA_DETAIL_ABI
#endif

/// Guards the library's own invariants. Define it before the first include to use an engine's assert.
#ifndef TACTICA_ASSERT
#include <cassert>
#define TACTICA_ASSERT(condition) assert(condition)
#endif

// Marks a definition in an .ipp file. Header-only, each public header includes its .ipp file. With
// TACTICA_COMPILED, only the files under compiled/ do, and a game's own files see declarations alone.
#ifdef TACTICA_COMPILED
#define TACTICA_DETAIL_HEAVY
#else
#define TACTICA_DETAIL_HEAVY inline
#endif

// The first is for the small steps of a kernel, whose lanes must stay in registers. The second is for scalar
// work that a kernel calls, which then exists once and not once for each instruction set. The third is for a
// loop whose body is shorter than its own bookkeeping.
#if defined(_MSC_VER) && !defined(__clang__)
#define TACTICA_DETAIL_INLINE __forceinline
#define TACTICA_DETAIL_NOINLINE __declspec(noinline)
#define TACTICA_DETAIL_UNROLL
#else
#define TACTICA_DETAIL_INLINE inline __attribute__((always_inline))
#define TACTICA_DETAIL_NOINLINE __attribute__((noinline))
#define TACTICA_DETAIL_UNROLL _Pragma("GCC unroll 4")
#endif

// These enclose a struct that is aligned on purpose, or holds one that is. MSVC would warn of its padding.
#ifdef _MSC_VER
#define TACTICA_DETAIL_BEGIN_PADDED __pragma(warning(push)) __pragma(warning(disable : 4324))
#define TACTICA_DETAIL_END_PADDED __pragma(warning(pop))
#else
#define TACTICA_DETAIL_BEGIN_PADDED
#define TACTICA_DETAIL_END_PADDED
#endif
