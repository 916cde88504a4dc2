#pragma once

#define TACTICA_VERSION_MAJOR 0
#define TACTICA_VERSION_MINOR 1
#define TACTICA_VERSION_PATCH 0

// Lockstep and ordinary files get different symbols. Otherwise the linker would keep one copy of each inline
// function, and link order would decide whether it fuses.
#ifdef TACTICA_LOCKSTEP
#define TACTICA_NAMESPACE tactica::inline lockstep_abi
#else
#define TACTICA_NAMESPACE tactica::inline ordinary_abi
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

// For the small steps of a kernel, whose lanes must stay in registers.
#if defined(_MSC_VER) && !defined(__clang__)
#define TACTICA_DETAIL_INLINE __forceinline
#else
#define TACTICA_DETAIL_INLINE inline __attribute__((always_inline))
#endif
