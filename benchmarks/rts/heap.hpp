#pragma once

// How much memory a World holds, by asking the C library. Counting calls of `new` instead would slow the
// other benchmarks of the program.

#include "benchmarks/support/figures.hpp"
#include "benchmarks/support/registry.hpp"

#include <tactica/rts.hpp>

#include <cstdlib>
#include <string>
#include <utility>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
#define BENCH_HAS_MALLINFO
#endif

namespace heap {

/// With the allocator's own overhead, and with room that was reserved and never touched. 0 if it is unknown.
[[nodiscard]] inline double bytes_in_use() {
#ifdef BENCH_HAS_MALLINFO
    const auto info = mallinfo2();
    return static_cast<double>(info.uordblks + info.hblkhd);
#else
    return 0;
#endif
}

/// If not, the benchmark is marked as skipped, and should return.
[[nodiscard]] inline bool can_be_measured(benchmark::State& state) {
    if (bytes_in_use() > 0) return true;
    state.SkipWithError((bench::skipped_mark + std::string("measuring the heap needs glibc")).c_str());
    return false;
}

/// Empties the world, and returns how many bytes that gave back.
[[nodiscard]] inline double bytes_freed_by(tactica::rts::World& world) {
    const double before = bytes_in_use();
    static_cast<void>(tactica::rts::World(std::move(world)));
    return before - bytes_in_use();
}

} // namespace heap
