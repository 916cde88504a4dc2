#pragma once

#include <tactica/core/executor.hpp>

#include <omp.h>

#include <cstddef>

#ifndef _OPENMP
#error "tactica/adapters/openmp.hpp needs OpenMP: link OpenMP::OpenMP_CXX or pass -fopenmp"
#endif

namespace TACTICA_NAMESPACE {

/// An Executor on OpenMP's threads.
struct OpenMpExecutor {
    /// How many threads share a batch; 0 or less leaves it to OpenMP, which takes every core.
    int threads = 0;

    /// Runs each task once, and returns when all are done.
    void operator()(std::size_t count, const Task& task) const {
        // MSVC's OpenMP takes only signed loop counters.
        const auto end = static_cast<std::ptrdiff_t>(count);
#pragma omp parallel for schedule(dynamic) num_threads(threads > 0 ? threads : omp_get_max_threads())
        for (std::ptrdiff_t index = 0; index < end; ++index) task(static_cast<std::size_t>(index));
    }
};

} // namespace TACTICA_NAMESPACE
