#pragma once

// Who flies a generation: MPI ranks under mpirun, otherwise OpenMP's threads, otherwise the calling thread.

#include <tactica/neat/evolve.hpp>

#ifdef _OPENMP
#include <tactica/adapters/openmp.hpp>
#endif
#ifdef LANDER_HAS_MPI
#include <tactica/adapters/mpi.hpp>
#endif

#include <cstdlib>

namespace lander {

using Fitness = tactica::FunctionRef<double(tactica::neat::Network&, const tactica::neat::Trial&)>;

/// By the variables that Open MPI, MPICH and Slurm set. MPI is slow to start, so a plain run leaves it alone.
inline bool is_under_mpirun() {
    return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMI_RANK") != nullptr ||
           std::getenv("PMIX_RANK") != nullptr;
}

/// 0 takes every core.
inline tactica::ExecutorRef thread_executor([[maybe_unused]] int threads) {
#ifdef _OPENMP
    return tactica::OpenMpExecutor{threads};
#else
    return {};
#endif
}

/// Rank 0, or the only process, calls `lead(evolve)`, where `evolve(population, stop)` runs generations.
/// Returns the status to exit with.
template <class Lead>
int with_workers(Fitness fitness, tactica::ExecutorRef threads, const Lead& lead) {
    namespace neat = tactica::neat;
#ifdef LANDER_HAS_MPI
    if (is_under_mpirun()) {
        int threading = 0;
        int rank = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        int status = 0;
        if (rank == 0) {
            status = lead([&](neat::Population& population, neat::StopRule stop) {
                return neat::mpi::evolve(population, fitness, stop);
            });
            neat::mpi::dismiss();
        } else if (!neat::mpi::serve(fitness)) {
            MPI_Abort(MPI_COMM_WORLD, 1);
        }
        MPI_Finalize();
        return status;
    }
#endif
    return lead([&](neat::Population& population, neat::StopRule stop) {
        neat::evolve(population, fitness, stop, threads);
        return tactica::Result<>();
    });
}

} // namespace lander
