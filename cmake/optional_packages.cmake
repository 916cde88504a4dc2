# The adapters' and peers' packages. Each one found becomes a target optional::NAME; whatever needs a missing
# one is skipped with a message.

function(tactica_optional_package name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HEADER;SUFFIX" "LIBRARIES")
    find_path(TACTICA_${name}_INCLUDE ${ARG_HEADER} PATH_SUFFIXES ${ARG_SUFFIX})
    set(found ${TACTICA_${name}_INCLUDE})
    set(libraries "")
    foreach(library IN LISTS ARG_LIBRARIES)
        find_library(TACTICA_${library}_LIBRARY ${library})
        list(APPEND libraries ${TACTICA_${library}_LIBRARY})
        if(NOT TACTICA_${library}_LIBRARY)
            set(found FALSE)
        endif()
    endforeach()
    if(found)
        add_library(optional::${name} INTERFACE IMPORTED GLOBAL)
        target_include_directories(optional::${name} INTERFACE ${TACTICA_${name}_INCLUDE})
        target_link_libraries(optional::${name} INTERFACE ${libraries})
    endif()
endfunction()

tactica_optional_package(json HEADER nlohmann/json.hpp)
tactica_optional_package(nanoflann HEADER nanoflann.hpp)
tactica_optional_package(odeint HEADER boost/numeric/odeint.hpp)
tactica_optional_package(detour HEADER DetourNavMeshQuery.h SUFFIX recastnavigation
                         LIBRARIES DetourCrowd Detour Recast)
tactica_optional_package(bullet HEADER btBulletDynamicsCommon.h SUFFIX bullet
                         LIBRARIES BulletDynamics BulletCollision LinearMath)

find_package(Threads QUIET)
find_package(OpenMP QUIET COMPONENTS CXX)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
# A find module may define its target even when it finds nothing, as FindMPI does.
foreach(package IN ITEMS "threads;Threads;Threads::Threads" "openmp;OpenMP_CXX;OpenMP::OpenMP_CXX" "mpi;MPI_CXX;MPI::MPI_CXX")
    list(POP_FRONT package name prefix target)
    if(${prefix}_FOUND)
        add_library(optional::${name} INTERFACE IMPORTED GLOBAL)
        target_link_libraries(optional::${name} INTERFACE ${target})
    endif()
endforeach()
