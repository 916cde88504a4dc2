tactica_find_benchmark()

set(TACTICA_BENCH_PREFIX "" CACHE STRING "The target `figures` measures those whose id starts so")
set(TACTICA_FIGURES_FILE ${PROJECT_BINARY_DIR}/figures.tsv CACHE FILEPATH "Where it records them")

add_library(tactica_bench_main OBJECT support/main.cpp support/figures.cpp)
target_link_libraries(tactica_bench_main PUBLIC tactica_development benchmark::benchmark)

# Tactica is built as a game would build it. The other side gets its best flags for this CPU, and none of lockstep's.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native TACTICA_HAS_MARCH_NATIVE)
add_library(tactica_baseline INTERFACE)
target_link_libraries(tactica_baseline INTERFACE tactica_settings tactica::tactica)
if(NOT MSVC)
    # A square root that may set errno keeps the compiler from vectorising a loop.
    target_compile_options(tactica_baseline INTERFACE -O3 -ffp-contract=fast -fno-math-errno
                           $<$<BOOL:${TACTICA_HAS_MARCH_NATIVE}>:-march=native>)
endif()

# Builds bench_MODULE, whose figures are named MODULE.*; takes what tactica_add_program does. BASELINE lists the files
# with the other side's code, in the folder baseline/.
function(tactica_add_benchmark module)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "BASELINE;LIBRARIES")
    tactica_add_program(bench_${module} ${ARG_UNPARSED_ARGUMENTS} LIBRARIES ${ARG_LIBRARIES})
    if(NOT TARGET bench_${module})
        return()
    endif()
    target_link_libraries(bench_${module} PRIVATE tactica_bench_main)
    set_property(GLOBAL APPEND PROPERTY tactica_benchmarks ${module})
    if(ARG_BASELINE)
        list(TRANSFORM ARG_BASELINE PREPEND baseline/)
        add_library(bench_${module}_baseline OBJECT ${ARG_BASELINE})
        target_link_libraries(bench_${module}_baseline PRIVATE tactica_baseline ${ARG_LIBRARIES})
        target_link_libraries(bench_${module} PRIVATE bench_${module}_baseline)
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
