find_program(TACTICA_CLANG_FORMAT NAMES clang-format-19 clang-format REQUIRED)
find_program(TACTICA_CLANG_TIDY NAMES clang-tidy-22 clang-tidy-19 clang-tidy REQUIRED)
find_program(TACTICA_RUN_CLANG_TIDY NAMES run-clang-tidy-22 run-clang-tidy-19 run-clang-tidy REQUIRED)
find_program(TACTICA_TSC tsc REQUIRED)
find_program(TACTICA_SHELLCHECK shellcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     include/*.[chi]pp include/*.inl tests/*.inl tests/*.[ch]pp benchmarks/*.[ch]pp examples/*.[ch]pp)
file(GLOB playground_scripts CONFIGURE_DEPENDS examples/playground/page/*.js)
file(GLOB browser_tests CONFIGURE_DEPENDS tests/examples/browser/*.js)
add_custom_target(lint_text
    COMMAND ${TACTICA_CLANG_FORMAT} --dry-run --Werror ${sources}
    COMMAND ${TACTICA_TSC} --noEmit --allowJs --checkJs --strict --target es2020 examples/support/replay.js
    COMMAND ${TACTICA_TSC} --noEmit --allowJs --checkJs --strict --target es2020 ${playground_scripts}
    COMMAND ${TACTICA_TSC} --noEmit --allowJs --checkJs --strict --target es2020 ${browser_tests}
    COMMAND ${TACTICA_SHELLCHECK} --severity=warning cmake/dev.sh .ci/run tests/portability/wide_instructions.sh
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)

include(cmake/headers_alone.cmake)
tactica_add_headers_alone(lint_headers EXCLUDE_FROM_ALL)
target_link_libraries(lint_headers PRIVATE tactica_settings tactica::lockstep)
# The portability builds compile the wider instruction sets with warnings as errors.
target_compile_definitions(lint_headers PRIVATE TACTICA_NO_DISPATCH)

# Programs that only other builds compile, listed here so that clang-tidy sees them. It reads the compiled
# library and the playground as one file, which is quicker.
set_target_properties(tactica_compiled_lockstep PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
file(GLOB outside_sources CONFIGURE_DEPENDS tests/portability/*.cpp tests/project/packages/*.cpp
     tests/project/consumer/*.cpp benchmarks/build/tick_to_compile.cpp)
add_library(lint_outside OBJECT EXCLUDE_FROM_ALL ${outside_sources})
target_link_libraries(lint_outside PRIVATE tactica_development)
set_target_properties(lint_outside PROPERTIES UNITY_BUILD OFF)
file(GLOB playground_sources CONFIGURE_DEPENDS examples/playground/*.cpp)
add_library(lint_library OBJECT EXCLUDE_FROM_ALL include/tactica/compiled.cpp ${playground_sources})
target_link_libraries(lint_library PRIVATE tactica_development)
set_target_properties(lint_library PROPERTIES UNITY_BUILD ON)

# clang-tidy has no omp.h of its own, so it reads the compiler's.
find_path(TACTICA_OPENMP_INCLUDE omp.h HINTS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
add_custom_target(lint
    COMMAND ${TACTICA_RUN_CLANG_TIDY} -quiet -p ${PROJECT_BINARY_DIR} -clang-tidy-binary ${TACTICA_CLANG_TIDY}
            -config-file ${PROJECT_SOURCE_DIR}/.clang-tidy -checks=clang-diagnostic-*,-bugprone-suspicious-include
            -extra-arg=-idirafter${TACTICA_OPENMP_INCLUDE} "^(?!.*/_deps/)"
    USES_TERMINAL VERBATIM)
add_dependencies(lint lint_text lint_headers)
