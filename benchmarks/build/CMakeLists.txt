# What the way of building costs. Each other way is a shared library that hides its symbols, so that all can take
# turns in one run without the linker mixing their inline functions.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT TACTICA_HAS_MARCH_NATIVE)
    message(STATUS "Skipping bench_build: it needs Linux and -march=native")
    return()
endif()

tactica_add_benchmark(build SOURCES figures.cpp compile_time.cpp)
tactica_glm_directory(glm_directory)
target_compile_definitions(bench_build PRIVATE COMPILER="${CMAKE_CXX_COMPILER}" GLM_DIRECTORY="${glm_directory}")

# Its SOURCE defines the function `name`.
function(add_variant name source library)
    add_library(bench_${name} SHARED ${source})
    target_link_libraries(bench_${name} PRIVATE tactica_settings ${library} benchmark::benchmark)
    target_compile_definitions(bench_${name} PRIVATE VARIANT=${name})
    target_compile_options(bench_${name} PRIVATE ${ARGN})
    target_link_options(bench_${name} PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
    set_target_properties(bench_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_link_libraries(bench_build PRIVATE bench_${name})
endfunction()

add_variant(plain_batches batches.cpp tactica::lockstep)
add_variant(native_batches batches.cpp tactica::lockstep -march=native)
add_variant(debug_battle battle.cpp tactica::compiled_lockstep -O0)
add_variant(optimised_battle battle.cpp tactica::compiled_lockstep -O2)
set_target_properties(bench_native_batches bench_debug_battle PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
