#pragma once

// The same workloads, built in different ways.

#include "benchmarks/support/figures.hpp"

#include <string>
#include <vector>

#define VARIANT_EXPORT __attribute__((visibility("default")))

struct Batch {
    std::string name;
    bench::Body widest;
    /// Capped to AVX2. It reports a skip on a CPU where that changes nothing.
    bench::Body capped;
};

/// Header-only, with no -march and with -march=native.
VARIANT_EXPORT std::vector<Batch> plain_batches();
VARIANT_EXPORT std::vector<Batch> native_batches();

/// A game at -O0 and at -O2, on the compiled library.
VARIANT_EXPORT bench::Body debug_battle();
VARIANT_EXPORT bench::Body optimised_battle();
