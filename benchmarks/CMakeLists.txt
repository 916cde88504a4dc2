tactica_find_benchmark()

set(TACTICA_BENCH_PREFIX "" CACHE STRING "The target `figures` measures those whose id starts so")
set(TACTICA_FIGURES_FILE ${PROJECT_BINARY_DIR}/figures.tsv CACHE FILEPATH "Where it records them")

add_library(tactica_bench_main OBJECT support/main.cpp support/figures.cpp)
target_link_libraries(tactica_bench_main PUBLIC tactica_development benchmark::benchmark)

# Builds bench_MODULE, whose figures are named MODULE.*; takes SOURCES and LIBRARIES as tactica_add_program does.
function(tactica_add_benchmark module)
    tactica_add_program(bench_${module} ${ARGN})
    if(TARGET bench_${module})
        target_link_libraries(bench_${module} PRIVATE tactica_bench_main)
        set_property(GLOBAL APPEND PROPERTY tactica_benchmarks ${module})
    endif()
endfunction()

tactica_add_subfolders()

get_property(modules GLOBAL PROPERTY tactica_benchmarks)
set(commands "")
foreach(module IN LISTS modules)
    string(FIND "${module}." "${TACTICA_BENCH_PREFIX}" prefix_in_module)
    string(FIND "${TACTICA_BENCH_PREFIX}" "${module}." module_in_prefix)
    if(prefix_in_module EQUAL 0 OR module_in_prefix EQUAL 0)
        list(APPEND commands COMMAND bench_${module} --figures=${TACTICA_BENCH_PREFIX} --record=${TACTICA_FIGURES_FILE})
    endif()
endforeach()
if(NOT commands)
    list(JOIN modules ", " modules)
    set(commands COMMAND ${CMAKE_COMMAND} -E echo "No figure starts with '${TACTICA_BENCH_PREFIX}'. Modules: ${modules}"
                 COMMAND ${CMAKE_COMMAND} -E false)
endif()
# One target runs them in turn once all are built, so that nothing else is running.
add_custom_target(figures ${commands} USES_TERMINAL VERBATIM)
