# A game with its own GLM in GLM_INCLUDE. ../platforms.cmake builds it once for each platform.
cmake_minimum_required(VERSION 3.25...4.0)
project(game LANGUAGES CXX)
enable_testing()
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

add_library(glm::glm INTERFACE IMPORTED)
target_include_directories(glm::glm INTERFACE ${GLM_INCLUDE})
add_subdirectory(${root} tactica)
set_target_properties(tactica PROPERTIES SYSTEM OFF) # so that its warnings show

include_directories(${root})
add_compile_options(-fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    link_libraries(Threads::Threads)
endif()

function(add_checked_program name)
    add_executable(${name})
    target_link_libraries(${name} PRIVATE ${ARGN})
    # Unoptimised or emulated, the hashes take minutes. The order of tasks is left to the other builds.
    if(name STREQUAL hashes AND "${CMAKE_CXX_FLAGS} ${CMAKE_CROSSCOMPILING_EMULATOR}" MATCHES "-O0|qemu")
        set(arguments --in-order)
    endif()
    add_test(NAME ${name} COMMAND ${name} ${arguments})
endfunction()

if(checks_hashes)
    add_library(lockstep_file OBJECT ${root}/tests/determinism/main.cpp)
    target_link_libraries(lockstep_file PUBLIC tactica::lockstep)
    add_checked_program(hashes lockstep_file)
endif()

if(checks_wide_instructions)
    add_test(NAME wide_instructions COMMAND ${root}/tests/portability/wide_instructions.sh $<TARGET_FILE:hashes>)
endif()

if(checks_older_cpus)
    add_test(NAME core_2 COMMAND qemu-x86_64 -cpu core2duo $<TARGET_FILE:hashes> --in-order SSE2)
    add_test(NAME haswell COMMAND qemu-x86_64 -cpu Haswell $<TARGET_FILE:hashes> --in-order AVX2)
endif()

# The game's own flag comes before lockstep's, and then after them, as from a physics library that it links.
foreach(set IN ITEMS fma avx512f)
    if(checks_${set})
        add_library(physics INTERFACE)
        target_compile_options(physics INTERFACE -m${set})
        add_checked_program(${set}_first physics tactica::lockstep)
        add_checked_program(${set}_last tactica::lockstep physics)
        foreach(program IN ITEMS ${set}_first ${set}_last)
            target_sources(${program} PRIVATE ${root}/tests/determinism/main.cpp ../own_fusing.cpp)
        endforeach()
    endif()
endforeach()

if(checks_compiled)
    add_checked_program(compiled tactica::compiled_lockstep)
    target_sources(compiled PRIVATE ${root}/tests/determinism/main.cpp)
endif()

# The compiled library as a build without CMake has it.
if(checks_one_file)
    add_checked_program(one_file tactica::lockstep)
    target_sources(one_file PRIVATE ${root}/tests/determinism/main.cpp ${root}/include/tactica/compiled.cpp)
    target_compile_definitions(one_file PRIVATE TACTICA_COMPILED)
endif()

if(checks_hook AND EXISTS ${PACKAGES}/doctest)
    add_checked_program(hook tactica::lockstep)
    target_sources(hook PRIVATE ${root}/tests/core/hook/refusal_test.cpp ${root}/include/tactica/compiled.cpp
                   ${root}/tests/support/main.cpp ${root}/tests/support/allocations.cpp)
    target_compile_options(hook PRIVATE -fexceptions -frtti)
    target_compile_definitions(hook PRIVATE TACTICA_COMPILED WITH_JSON
                               TACTICA_DATA_DIRECTORY="" TACTICA_SOURCE_DIRECTORY="${root}")
endif()

if(checks_fast_math)
    add_checked_program(fast_math tactica::tactica)
    target_sources(fast_math PRIVATE ../fast_math.cpp)
endif()

if(checks_fusing)
    add_checked_program(fusing tactica::tactica)
    target_sources(fusing PRIVATE ../fusing.cpp)
    target_compile_options(fusing PRIVATE -ffp-contract=fast)
endif()

if(checks_mixed_link)
    # Without inlining, the linker has two copies of every function to choose from.
    add_library(ordinary_file OBJECT ../ordinary_file.cpp)
    target_link_libraries(ordinary_file PRIVATE tactica::tactica)
    target_compile_options(ordinary_file PRIVATE -O2 -ffp-contract=fast -fno-inline)
    target_compile_options(lockstep_file PRIVATE -fno-inline)
    add_checked_program(ordinary_first ordinary_file lockstep_file)
    add_checked_program(ordinary_last lockstep_file ordinary_file)
endif()

if(checks_headers)
    if(CMAKE_CROSSCOMPILING)
        if(EXISTS ${PACKAGES}/nlohmann)
            add_library(optional::json INTERFACE IMPORTED)
        endif()
    else()
        include(${root}/cmake/optional_packages.cmake)
    endif()
    include(${root}/cmake/headers_alone.cmake)
    tactica_add_headers_alone(headers)
    target_link_libraries(headers PRIVATE tactica::tactica)
    target_precompile_headers(headers PRIVATE ../engine_macros.hpp)
    add_test(NAME headers COMMAND headers)
endif()

# The JSON adapter alone has code for each system and standard library.
if(checks_json AND EXISTS ${PACKAGES}/doctest)
    file(GLOB sources ${root}/tests/json/*.cpp)
    add_checked_program(json tactica::lockstep)
    target_sources(json PRIVATE ${sources} ${root}/tests/support/main.cpp ${root}/tests/support/allocations.cpp)
    target_compile_options(json PRIVATE -O1 -fexceptions -frtti)
    target_compile_definitions(json PRIVATE TACTICA_DATA_DIRECTORY="" TACTICA_SOURCE_DIRECTORY="${root}")
endif()
