find_program(TACTICA_CLANG_FORMAT NAMES clang-format-19 clang-format REQUIRED)
find_program(TACTICA_CLANG_TIDY NAMES clang-tidy-19 clang-tidy REQUIRED)
find_program(TACTICA_RUN_CLANG_TIDY NAMES run-clang-tidy-19 run-clang-tidy REQUIRED)
find_program(TACTICA_TSC tsc REQUIRED)
find_program(TACTICA_SHELLCHECK shellcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     include/*.hpp tests/*.[ch]pp benchmarks/*.[ch]pp examples/*.[ch]pp)
add_custom_target(lint_text
    COMMAND ${TACTICA_CLANG_FORMAT} --dry-run --Werror ${sources}
    COMMAND ${TACTICA_TSC} --noEmit --allowJs --checkJs --strict --target es2020 examples/support/replay.js
    COMMAND ${TACTICA_SHELLCHECK} --severity=warning cmake/dev.sh .ci/run
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)

# Each header alone. simd.hpp picks one of the instruction sets' files, which the other platforms cover.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include include/*.hpp)
list(FILTER headers EXCLUDE REGEX "/simd/(sse2|avx2|neon|wasm)")
set(units "")
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/alone/${header}.cpp CONTENT "#include <${header}>\n")
    list(APPEND units ${PROJECT_BINARY_DIR}/alone/${header}.cpp)
endforeach()
# Linking them all shows that no header defines anything twice.
add_executable(lint_headers EXCLUDE_FROM_ALL ${units} tests/portability/every_module.cpp)
target_link_libraries(lint_headers PRIVATE tactica_development optional::json optional::detour optional::openmp optional::mpi)
target_compile_options(lint_headers PRIVATE -Werror -fno-exceptions -fno-rtti)
set_target_properties(lint_headers PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

# Programs that only other builds compile, listed here so that clang-tidy sees them.
file(GLOB outside_sources CONFIGURE_DEPENDS tests/portability/*.cpp tests/project/consumer/*.cpp)
add_library(lint_outside OBJECT EXCLUDE_FROM_ALL ${outside_sources})
target_link_libraries(lint_outside PRIVATE tactica_development)
set_target_properties(lint_outside PROPERTIES UNITY_BUILD OFF)

add_custom_target(lint
    COMMAND ${TACTICA_RUN_CLANG_TIDY} -quiet -p ${PROJECT_BINARY_DIR} -clang-tidy-binary ${TACTICA_CLANG_TIDY}
            -config-file ${PROJECT_SOURCE_DIR}/.clang-tidy -checks=clang-diagnostic-*,-bugprone-suspicious-include
            "^(?!.*/_deps/)"
    USES_TERMINAL VERBATIM)
add_dependencies(lint lint_text lint_headers)
