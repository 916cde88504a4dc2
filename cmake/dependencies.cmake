# Each dependency is an existing target, else an installed package, else a pinned download.

macro(tactica_fetch name repository commit)
    include(FetchContent)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # lets plain variables set the dependency's options
    FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${commit} SYSTEM)
    FetchContent_MakeAvailable(${name})
endmacro()

function(tactica_find_glm out)
    set(candidates glm::glm-header-only glm::glm glm)
    if(NOT TARGET glm::glm-header-only AND NOT TARGET glm::glm AND NOT TARGET glm)
        find_package(glm CONFIG QUIET)
        if(NOT glm_FOUND)
            set(GLM_BUILD_LIBRARY OFF)
            tactica_fetch(glm g-truc/glm 8d1fd52e5ab5590e2c81768ace50c72bae28f2ed) # 1.0.3
        endif()
    endif()
    foreach(candidate IN LISTS candidates)
        if(TARGET ${candidate})
            set(${out} ${candidate} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    message(FATAL_ERROR "GLM was found but defines none of the targets ${candidates}")
endfunction()

function(tactica_find_doctest)
    find_package(doctest CONFIG QUIET GLOBAL)
    if(NOT TARGET doctest::doctest)
        set(DOCTEST_NO_INSTALL ON)
        tactica_fetch(doctest doctest/doctest 6804767ee637789db8a5cb281381cae98dc36906) # v2.5.2
    endif()
endfunction()

function(tactica_find_benchmark)
    find_package(benchmark CONFIG QUIET GLOBAL)
    if(NOT TARGET benchmark::benchmark)
        set(BENCHMARK_ENABLE_TESTING OFF)
        set(BENCHMARK_ENABLE_INSTALL OFF)
        set(BENCHMARK_ENABLE_WERROR OFF)
        tactica_fetch(benchmark google/benchmark 192ef10025eb2c4cdd392bc502f0c852196baa48) # v1.9.5
    endif()
endfunction()
